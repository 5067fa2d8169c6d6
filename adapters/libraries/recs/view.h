/* What the parts of the recs adapter share: its worlds, and the translation of ids and statuses. */
#ifndef ADAPTER_RECS_VIEW_H
#define ADAPTER_RECS_VIEW_H

#include <ecsuite/adapter.h>
#include <recs/recs.h>

/* A type that was destroyed, which an event may still name. */
typedef struct former_type {
    recs_entity entity;
    uint32_t type;
    struct former_type *next;
} former_type;

typedef struct world_state {
    recs_world *world;
    recs_id ids[ECSUITE_TYPE_END];
    const ecsuite_type *types[ECSUITE_TYPE_END];
    struct rentals *rentals;
    former_type *former_types;
    bool orders_children;
} world_state;

typedef enum view_kind {
    VIEW_WORLD,
    VIEW_TRANSACTION,
    VIEW_LOAD,
    VIEW_ACCESSOR,
    VIEW_HANDLE
} view_kind;

struct ecsuite_world {
    world_state *state;
    view_kind kind;
    recs_tx *tx; /* null for the world itself */
    recs_archetype *archetype;
    recs_accessor accessor;
    recs_handle_mut handle; /* the suite never writes through one that it opened read-only */
};

static inline recs_world *world_of(const ecsuite_world *view) {
    return view->state->world;
}

/* recs_NAME on the world, or recs_tx_NAME in a transaction. */
#define IN_VIEW(view, name, ...)                                                                   \
    ((view)->tx ? recs_tx_##name((view)->tx, __VA_ARGS__)                                          \
                : recs_##name(world_of(view), __VA_ARGS__))

static inline recs_entity to_entity(ecsuite_entity entity) {
    return recs_entity_from_bits(entity);
}

ecsuite_status from_status(recs_status status);
recs_id to_id(const ecsuite_world *view, const ecsuite_id *id);
ecsuite_id from_id(const ecsuite_world *view, recs_id id);

/* Null for an entity used as an id, and for any relation. */
const ecsuite_type *type_of(const ecsuite_world *view, const ecsuite_id *id);
size_t size_of(const ecsuite_world *view, const ecsuite_id *id);

/* A new array. Unless `uniform`, each value has data for every entity of a batch, as one that owns
 * always has. */
recs_value *to_values(const ecsuite_world *view, const ecsuite_value *values, size_t count,
                      bool uniform);

/* ownership.c. The ledger hears of `count` of each value before a call is given them, and takes
 * them back if that failed. */
void values_made(const ecsuite_world *view, const ecsuite_value *values, size_t value_count,
                 size_t count);
ecsuite_status values_settled(const ecsuite_world *view, const ecsuite_value *values,
                              size_t value_count, size_t count, recs_status status);

/* Answers for `call`, which is given those values. */
#define GIVING(view, values, value_count, count, call)                                             \
    (values_made(view, values, value_count, count),                                                \
     values_settled(view, values, value_count, count, call))
#define GIVING_ONE(view, id, data, call) GIVING(view, (&(ecsuite_value){*(id), data}), 1, 1, call)

/* Hands a list to the sink, frees it, and answers for the call that filled it. */
ecsuite_status hand_over_list(const ecsuite_world *view, recs_status status, recs_entities *list,
                              const ecsuite_entity_sink *sink);

/* Zeroed, and never null: the adapter's own memory is not under test. */
void *allocate(size_t count, size_t size);

#endif
