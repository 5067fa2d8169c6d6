#include "notices/owners.h"

#include "notices/observers.h"
#include "storage/cell.h"

/* Its value follows it. */
typedef struct grave {
    uint64_t stamp;  /* snapshots up to this one may see the value */
    uint64_t serial; /* and so may events up to this one */
} grave;

static size_t grave_bytes(const recs_type *type) {
    return sizeof(grave) + recs_round_up(type->size, RECS_WORD_ALIGNMENT);
}

static RECS_NOINLINE void drop_aligned_copy(const recs_type *type, const void *value) {
    _Alignas(RECS_MAX_OWNER_ALIGNMENT) unsigned char copy[RECS_MAX_ALIGNED_OWNER_SIZE];
    type->owner->drop(memcpy(copy, value, type->size), type->owner->context);
}

void recs_drop(const recs_type *type, void *value) {
    if (!type->owner) return;
    if (((uintptr_t)value & (type->alignment - 1)) == 0) {
        type->owner->drop(value, type->owner->context);
    } else {
        drop_aligned_copy(type, value);
    }
}

recs_status recs_owner_promise(recs_world *world, const recs_type *type) {
    if (world->tx_count == 0 && !type->listeners) return RECS_OK;
    type->owner->promised += grave_bytes(type);
    return recs_queue_reserve(world, &type->owner->graves, type->owner->promised);
}

static bool is_out_of_sight(const recs_world *world, const recs_type *type, grave lost) {
    return (world->tx_count == 0 || world->history.oldest_snapshot > lost.stamp) &&
           !recs_logs_reach_back_to(type, lost.serial);
}

void recs_owner_let_go(recs_world *world, const recs_type *type, void *value) {
    grave lost = {world->history.stamp, world->noticing.serial};
    if (is_out_of_sight(world, type, lost)) {
        recs_drop(type, value);
        return;
    }
    grave *dug = recs_queue_push(&type->owner->graves, grave_bytes(type));
    *dug = lost;
    world->noticing.graves++;
    memcpy(dug + 1, value, type->size);
}

void recs_owner_reclaim(recs_world *world, const recs_type *type) {
    recs_queue *graves = &type->owner->graves;
    for (grave *oldest;
         (oldest = recs_queue_oldest(graves)) && is_out_of_sight(world, type, *oldest);) {
        recs_drop(type, oldest + 1);
        recs_queue_pop(graves, grave_bytes(type));
        world->noticing.graves--;
    }
}

const recs_type *recs_owning_type(const recs_world *world, recs_id id) {
    for (const recs_owner *owner = world->noticing.owners; owner; owner = owner->next) {
        if (recs_entity_equals(owner->component, recs_id_entity(id))) return owner->type;
    }
    return NULL;
}

void recs_owners_drop_all(recs_world *world) {
    for (uint32_t slot = 1; world->noticing.owners && slot < world->core.fresh_slot; slot++) {
        recs_location at;
        if (!recs_locate(world, recs_entity_in(world, slot), &at)) continue;
        recs_id_walk walk = recs_id_walk_start(world, &at);
        for (recs_id id; recs_id_walk_next(world, &walk, &id);) {
            const recs_type *type = recs_type_of(world, id);
            if (type->owner) recs_drop(type, recs_cell_at(&at, id, type).value);
        }
    }
}
