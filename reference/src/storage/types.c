#include "storage/types.h"

#include "notices/order.h"
#include "notices/owners.h"
#include "storage/ids.h"
#include "storage/list.h"
#include "storage/pair_pool.h"
#include "storage/pool.h"
#include "storage/routes.h"
#include "storage/slot_set.h"

void recs_detail_stop_for_foreign_id(void) {
    recs_stop("a component id from another world was used: each world registers its own");
}

recs_id recs_id_from_key(const recs_world *world, recs_key key) {
    recs_entity first = recs_entity_in(world, recs_key_first(key));
    if (recs_key_target(key) != 0) {
        return recs_pair(recs_id_of(first), recs_entity_in(world, recs_key_target(key)));
    }
    const recs_component *component = recs_component_of(world, first);
    return component ? component->plain.id : recs_id_of(first);
}

recs_status recs_id_check_enabled_bit(const recs_world *world, recs_id id) {
    if (recs_id_is_wildcard(id)) return RECS_WILDCARD;
    if (recs_type_of(world, id)->has_enabled_bit) return RECS_OK;
    if (recs_id_is_pair(id) || recs_id_lives(world, id)) return RECS_INVALID;
    for (size_t i = 0; i < world->components.count; i++) {
        const recs_type *type = &recs_component_at(world, i)->plain;
        if (type->has_enabled_bit && recs_id_equals(type->id, id)) return RECS_OK;
    }
    return RECS_INVALID;
}

void recs_type_mark_checked(recs_world *world, recs_type *type) {
    if (type->checked) return;
    type->checked = true;
    world->core.layout++;
    if (type->pool) type->pool->inline_capacity = 0;
    recs_route_refresh(world, type);
}

void recs_component_clear(recs_world *world, recs_component *component, bool release) {
    recs_type *type = &component->plain;
    for (uint32_t i = 0; i < type->lists.capacity; i++) {
        recs_list_release(world, type->lists.entries[i].pointer);
    }
    recs_map_release(world, &type->lists);
    recs_slot_set_release(world, &type->disabled);
    if (type->pool) recs_pool_clear(world, type->pool, release);
    if (component->paired.pair_pool)
        recs_pair_pool_clear(world, component->paired.pair_pool, release);
}

static void free_noticing(recs_world *world, recs_type *type) {
    if (type->owner) recs_queue_release(world, &type->owner->graves);
    recs_map_release(world, &type->listeners_by_key);
    if (type->order) recs_array_release(world, &type->order->kin);
    recs_release(world, type->owner, sizeof *type->owner, RECS_WORD_ALIGNMENT);
    recs_release(world, type->order, sizeof *type->order, RECS_WORD_ALIGNMENT);
}

void recs_component_free(recs_world *world, recs_component *component) {
    recs_component_clear(world, component, true);
    free_noticing(world, &component->plain);
    free_noticing(world, &component->paired);
    recs_release(world, component->paired.pair_pool, sizeof(recs_pair_pool), RECS_WORD_ALIGNMENT);
    recs_release(world, component, recs_component_bytes(component->desc.entity_field_count),
                 RECS_WORD_ALIGNMENT);
}
