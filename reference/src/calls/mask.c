#include "calls/spawn.h"
#include "query/match.h"
#include "storage/cell.h"
#include "transactions/latch.h"

static recs_status bit_of(const recs_world *world, recs_id id, unsigned *bit) {
    recs_location at;
    RECS_TRY(recs_id_check(world, id));
    if (recs_id_is_pair(id) || !recs_locate(world, recs_id_entity(id), &at)) return RECS_INVALID;
    if (!recs_is_component_at(&at)) return RECS_INVALID;
    if (at.row >= RECS_MAX_MASK_BITS) return RECS_LIMIT;
    *bit = at.row;
    return RECS_OK;
}

static void set_bit(recs_mask *mask, unsigned bit) {
    mask->words[bit / 64] |= UINT64_C(1) << bit % 64;
}

recs_status recs_component_bit(const recs_world *world, recs_id component, unsigned *bit) {
    recs_lock(world);
    recs_status status = bit_of(world, component, bit);
    recs_unlock(world);
    return status;
}

recs_status recs_mask_add(const recs_world *world, recs_mask *mask, recs_id component) {
    unsigned bit;
    RECS_TRY(recs_component_bit(world, component, &bit));
    set_bit(mask, bit);
    return RECS_OK;
}

recs_status recs_mask_of(const recs_world *world, recs_entity entity, recs_mask *mask) {
    *mask = (recs_mask){0};
    recs_lock(world);
    recs_location at;
    bool lives = recs_locate(world, entity, &at);
    if (lives) {
        recs_id_walk walk = recs_id_walk_start(world, &at);
        unsigned bit;
        for (recs_id id; recs_id_walk_next(world, &walk, &id);) {
            if (bit_of(world, id, &bit) == RECS_OK) set_bit(mask, bit);
        }
    }
    recs_unlock(world);
    return lives ? RECS_OK : RECS_DEAD;
}

recs_status recs_probe_mask(const recs_world *world, recs_entity entity, const recs_mask *mask) {
    recs_mask held;
    RECS_TRY(recs_mask_of(world, entity, &held));
    for (size_t i = 0; i < RECS_MAX_MASK_BITS / 64; i++) {
        if ((mask->words[i] & ~held.words[i]) != 0) return RECS_ABSENT;
    }
    return RECS_OK;
}

static recs_status values_of(recs_world *world, const recs_mask *mask, recs_array *values) {
    for (unsigned bit = 0; recs_mask_seek(mask, &bit); bit++) {
        if (bit >= world->components.count) return RECS_INVALID;
        recs_value value = {.id = recs_id_of_bit(world, bit)};
        RECS_TRY(recs_array_append(world, values, &value, 1, sizeof value));
    }
    return RECS_OK;
}

recs_status recs_spawn_mask(recs_world *world, const recs_mask *mask, size_t count,
                            recs_entity *entities) {
    if (recs_world_is_held(world)) return RECS_ITERATING;
    recs_write_begin(world);
    recs_array values = {0};
    recs_status status = values_of(world, mask, &values);
    if (status == RECS_OK) {
        status =
            recs_spawn_values(world, count, (recs_values){values.items, values.count}, entities);
    }
    recs_array_release(world, &values);
    return recs_write_end(world, status);
}
