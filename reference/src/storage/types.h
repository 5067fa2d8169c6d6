/* Registered components, and what an id means. */
#ifndef RECS_TYPES_H
#define RECS_TYPES_H

#include "storage/slots.h"

#define RECS_ANY_SLOT UINT32_MAX

/* It stays until the world is freed, even once its entity is dead. Its number is its mask bit. */
typedef struct recs_component {
    recs_type plain;
    recs_type paired;
    recs_pool pool;
    recs_component_desc desc;
    size_t entity_fields[];
} recs_component;

static inline recs_component *recs_component_at(const recs_world *world, size_t number) {
    return ((recs_component **)world->components.items)[number];
}

static inline const recs_component *recs_component_with(const recs_type *plain) {
    return (const recs_component *)(const void *)plain;
}

/* Null unless the entity is a live component. */
static inline recs_component *recs_component_of(const recs_world *world, recs_entity entity) {
    recs_location at;
    if (!recs_locate(world, entity, &at) || !recs_is_component_at(&at)) return NULL;
    return recs_component_at(world, at.row);
}

static inline void recs_require_own_id(const recs_world *world, recs_id id) {
    if (RECS_UNLIKELY(recs_id_is_foreign(&world->core, id))) recs_detail_stop_for_foreign_id();
}

/* Anything but a live component, or a pair of one, is a tag. */
static inline recs_type *recs_type_of(const recs_world *world, recs_id id) {
    recs_require_own_id(world, id);
    recs_component *component = recs_component_of(world, recs_id_entity(id));
    if (!component) return (recs_type *)&world->tag_type;
    return recs_id_is_pair(id) ? &component->paired : &component->plain;
}

static inline bool recs_type_is_pooled(const recs_type *type) {
    return type->pool || type->pair_pool;
}

static inline recs_key recs_key_make(uint32_t first, uint32_t target) {
    return (uint64_t)first << 32 | target;
}

static inline uint32_t recs_key_first(recs_key key) {
    return (uint32_t)(key >> 32);
}

/* 0 if the key is not a pair's. */
static inline uint32_t recs_key_target(recs_key key) {
    return (uint32_t)key;
}

/* Whether the key names this id now: each part is a wildcard, or the owner of its slot. */
static inline bool recs_id_is_current(const recs_world *world, recs_id id) {
    recs_require_own_id(world, id);
    recs_entity first = recs_id_entity(id), target = recs_pair_target(id);
    if (!recs_id_is_pair(id)) return recs_slot_is_current(world, first);
    return (first.bits == RECS_DETAIL_ANY || recs_slot_is_current(world, first)) &&
           (target.bits == RECS_DETAIL_ANY || recs_slot_is_current(world, target));
}

static inline bool recs_id_lives(const recs_world *world, recs_id id) {
    recs_require_own_id(world, id);
    return recs_lives(world, recs_id_entity(id)) &&
           (!recs_id_is_pair(id) || recs_lives(world, recs_pair_target(id)));
}

/* Whether an exact id is the pattern, or a pair that the pattern's wildcards cover. */
static inline bool recs_id_matches(recs_id id, recs_id pattern) {
    if (!recs_id_is_pair(id) || !recs_id_is_pair(pattern)) return recs_id_equals(id, pattern);
    uint64_t relation = recs_id_entity(pattern).bits;
    return (relation == RECS_DETAIL_ANY || relation == recs_id_entity(id).bits) &&
           (pattern.target == RECS_DETAIL_ANY || pattern.target == id.target);
}

/* The full id of a key that is no wildcard. */
recs_id recs_id_from_key(const recs_world *world, recs_key key);

/* RECS_OK if the id can be added to an entity. */
static inline recs_status recs_id_check(const recs_world *world, recs_id id) {
    if (recs_id_is_wildcard(id)) return RECS_WILDCARD;
    return recs_id_lives(world, id) ? RECS_OK : RECS_DEAD;
}

/* RECS_OK if the id is, or was, a component that can be enabled and disabled. */
recs_status recs_id_check_enabled_bit(const recs_world *world, recs_id id);

/* RECS_OK if `size` bytes at `value` can be stored for this type. */
static inline recs_status recs_type_check_value(const recs_type *type, const void *value,
                                                size_t size) {
    return type->size != 0 && (size == type->size || !value) ? RECS_OK : RECS_INVALID;
}

/* Closes the inline paths to writes of a component, for good. */
void recs_type_mark_checked(recs_world *world, recs_type *type);

/* Forgets all that its holders keep outside the tables. */
void recs_component_clear(recs_world *world, recs_component *component, bool release);

void recs_component_free(recs_world *world, recs_component *component);

static inline size_t recs_component_bytes(size_t entity_field_count) {
    return sizeof(recs_component) + entity_field_count * sizeof(size_t);
}

#endif
