/* What each kind of entry in a typed world's list expands to. */
#ifndef RECS_DETAIL_TYPED_H
#define RECS_DETAIL_TYPED_H

#include <recs/recs.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names */

#ifdef __GNUC__
#define RECS_DETAIL_GENERATED static inline __attribute__((unused))
#else
#define RECS_DETAIL_GENERATED static inline
#endif

/* Types get their mask bits in the order of registration, which is the order of this enum. */
#define RECS_DETAIL_BIT(w, kind, type, name) RECS_DETAIL_BIT_##kind(w, name)
#define RECS_DETAIL_BIT_component(w, name) w##_bit_##name,
#define RECS_DETAIL_BIT_described RECS_DETAIL_BIT_component
#define RECS_DETAIL_BIT_owner RECS_DETAIL_BIT_component
#define RECS_DETAIL_BIT_hierarchy RECS_DETAIL_BIT_component
#define RECS_DETAIL_BIT_pool RECS_DETAIL_BIT_component
#define RECS_DETAIL_BIT_tag RECS_DETAIL_BIT_component
#define RECS_DETAIL_BIT_resource(w, name)

#define RECS_DETAIL_MEMBER(w, kind, type, name) RECS_DETAIL_MEMBER_##kind(type, name)
#define RECS_DETAIL_MEMBER_component(type, name) recs_id name;
#define RECS_DETAIL_MEMBER_described RECS_DETAIL_MEMBER_component
#define RECS_DETAIL_MEMBER_owner RECS_DETAIL_MEMBER_component
#define RECS_DETAIL_MEMBER_hierarchy RECS_DETAIL_MEMBER_component
#define RECS_DETAIL_MEMBER_pool RECS_DETAIL_MEMBER_component
#define RECS_DETAIL_MEMBER_tag RECS_DETAIL_MEMBER_component
#define RECS_DETAIL_MEMBER_resource(type, name) type name;

RECS_DETAIL_GENERATED recs_component_desc recs_detail_stored_in(recs_storage storage) {
    recs_component_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.storage = storage;
    return desc;
}

RECS_DETAIL_GENERATED recs_component_desc recs_detail_dropped_by(void (*drop)(void *, void *)) {
    recs_component_desc desc = recs_detail_stored_in(RECS_STORAGE_TABLE);
    desc.drop = drop;
    return desc;
}

RECS_DETAIL_GENERATED recs_component_desc recs_detail_hierarchy(void) {
    recs_component_desc desc = recs_detail_stored_in(RECS_STORAGE_TABLE);
    desc.exclusive = desc.cascade = desc.ordered = desc.pooled_pairs = true;
    return desc;
}

/* Gives an owner's function the type that recs_component_desc has. */
#define RECS_DETAIL_DROP(w, kind, type, name) RECS_DETAIL_DROP_##kind(w, type, name)
#define RECS_DETAIL_DROP_owner(w, type, name)                                                      \
    RECS_DETAIL_GENERATED void w##_drop_any_##name(void *value, void *context) {                   \
        (void)context;                                                                             \
        w##_drop_##name((type *)value);                                                            \
    }
#define RECS_DETAIL_DROP_component(w, type, name)
#define RECS_DETAIL_DROP_described RECS_DETAIL_DROP_component
#define RECS_DETAIL_DROP_hierarchy RECS_DETAIL_DROP_component
#define RECS_DETAIL_DROP_pool RECS_DETAIL_DROP_component
#define RECS_DETAIL_DROP_tag RECS_DETAIL_DROP_component
#define RECS_DETAIL_DROP_resource RECS_DETAIL_DROP_component

/* Does nothing after a failure, and passes it on. */
RECS_DETAIL_GENERATED recs_status recs_detail_register(recs_status status, recs_world *world,
                                                       recs_component_desc desc, size_t size,
                                                       size_t alignment, recs_id *id) {
    desc.size = size;
    desc.alignment = alignment;
    return status == RECS_OK ? recs_component_create(world, &desc, id) : status;
}

#define RECS_DETAIL_REGISTER(w, kind, type, name) RECS_DETAIL_REGISTER_##kind(w, type, name)
#define RECS_DETAIL_REGISTER_AS(desc, size, alignment, name)                                       \
    status = recs_detail_register(status, self->world, desc, size, alignment, &self->name);
#define RECS_DETAIL_REGISTER_component(w, type, name)                                              \
    RECS_DETAIL_REGISTER_AS(recs_detail_stored_in(RECS_STORAGE_TABLE), sizeof(type),               \
                            RECS_ALIGNOF(type), name)
#define RECS_DETAIL_REGISTER_described(w, type, name)                                              \
    RECS_DETAIL_REGISTER_AS(w##_describe_##name(), sizeof(type), RECS_ALIGNOF(type), name)
#define RECS_DETAIL_REGISTER_owner(w, type, name)                                                  \
    RECS_DETAIL_REGISTER_AS(recs_detail_dropped_by(w##_drop_any_##name), sizeof(type),             \
                            RECS_ALIGNOF(type), name)
#define RECS_DETAIL_REGISTER_hierarchy(w, type, name)                                              \
    RECS_DETAIL_REGISTER_AS(recs_detail_hierarchy(), 0, 0, name)
#define RECS_DETAIL_REGISTER_pool(w, type, name)                                                   \
    RECS_DETAIL_REGISTER_AS(recs_detail_stored_in(RECS_STORAGE_POOL), sizeof(type),                \
                            RECS_ALIGNOF(type), name)
#define RECS_DETAIL_REGISTER_tag(w, type, name)                                                    \
    RECS_DETAIL_REGISTER_AS(recs_detail_stored_in(RECS_STORAGE_TABLE), 0, 0, name)
#define RECS_DETAIL_REGISTER_resource(w, type, name)

/* A flagged type becomes the next all-of term, while there is room. The mask has every one. */
RECS_DETAIL_GENERATED void recs_detail_add_term(recs_query_desc *desc, unsigned bit, recs_id id) {
    size_t term = 0;
    while (term < RECS_MAX_TERMS && desc->all[term].head != 0) term++;
    if (term < RECS_MAX_TERMS && recs_mask_test(&desc->mask, bit)) desc->all[term] = id;
}

#define RECS_DETAIL_TERM(w, kind, type, name) RECS_DETAIL_TERM_##kind(w, name)
#define RECS_DETAIL_TERM_component(w, name) recs_detail_add_term(&desc, w##_bit_##name, self->name);
#define RECS_DETAIL_TERM_described RECS_DETAIL_TERM_component
#define RECS_DETAIL_TERM_owner RECS_DETAIL_TERM_component
#define RECS_DETAIL_TERM_hierarchy RECS_DETAIL_TERM_component
#define RECS_DETAIL_TERM_pool RECS_DETAIL_TERM_component
#define RECS_DETAIL_TERM_tag RECS_DETAIL_TERM_component
#define RECS_DETAIL_TERM_resource(w, name)

#define RECS_DETAIL_ACCESSORS(w, kind, type, name) RECS_DETAIL_ACCESSORS_##kind(w, type, name)
#define RECS_DETAIL_ACCESSORS_resource(w, type, name)

#define RECS_DETAIL_ACCESSORS_tag(w, type, name)                                                   \
    RECS_INLINE recs_status w##_add_##name(struct w *self, recs_entity entity) {                   \
        return recs_add(self->world, entity, self->name);                                          \
    }                                                                                              \
    RECS_INLINE recs_status w##_remove_##name(struct w *self, recs_entity entity) {                \
        return recs_remove(self->world, entity, self->name);                                       \
    }                                                                                              \
    RECS_INLINE bool w##_has_##name(const struct w *self, recs_entity entity) {                    \
        return recs_has(self->world, entity, self->name);                                          \
    }                                                                                              \
    RECS_DETAIL_GENERATED recs_observer *w##_observe_##name(struct w *self,                        \
                                                            recs_event_kind kind) {                \
        return recs_observe(self->world, kind, self->name);                                        \
    }                                                                                              \
    RECS_DETAIL_GENERATED recs_tracker *w##_track_##name(struct w *self, recs_change_kind kind) {  \
        return recs_track(self->world, kind, self->name);                                          \
    }
#define RECS_DETAIL_ACCESSORS_hierarchy(w, type, name)                                             \
    RECS_DETAIL_GENERATED recs_status w##_place_##name(struct w *self, recs_entity child,          \
                                                       recs_entity parent, size_t index) {         \
        return recs_place(self->world, child, self->name, parent, index);                          \
    }                                                                                              \
    RECS_DETAIL_GENERATED recs_entity w##_parent_##name(const struct w *self, recs_entity child) { \
        return recs_target(self->world, child, self->name);                                        \
    }                                                                                              \
    RECS_DETAIL_GENERATED recs_status w##_children_##name(struct w *self, recs_entity parent,      \
                                                          recs_entities *children) {               \
        return recs_children(self->world, self->name, parent, children);                           \
    }

#define RECS_DETAIL_ACCESSORS_pool(w, type, name)                                                  \
    RECS_DETAIL_ACCESSORS_tag(w, type, name)                                                       \
        RECS_INLINE const type *w##_get_##name(const struct w *self, recs_entity entity) {         \
        return (const type *)recs_get(self->world, entity, self->name);                            \
    }                                                                                              \
    RECS_INLINE type *w##_get_mut_##name(struct w *self, recs_entity entity) {                     \
        return (type *)recs_get_mut(self->world, entity, self->name);                              \
    }                                                                                              \
    RECS_INLINE recs_status w##_set_##name(struct w *self, recs_entity entity, type value) {       \
        return recs_set(self->world, entity, self->name, &value, sizeof value);                    \
    }

#define RECS_DETAIL_ACCESSORS_owner RECS_DETAIL_ACCESSORS_component
#define RECS_DETAIL_ACCESSORS_described RECS_DETAIL_ACCESSORS_component
#define RECS_DETAIL_ACCESSORS_component(w, type, name)                                             \
    RECS_DETAIL_ACCESSORS_pool(w, type, name)                                                      \
        RECS_INLINE type *w##_column_##name(const struct w *self, const recs_rows *rows) {         \
        return (type *)recs_column_of(rows, self->name);                                           \
    }

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
