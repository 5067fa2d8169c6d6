/* The notices of a destroy. */
#include "notices/journal.h"
#include "storage/doom.h"
#include "storage/migration.h"

/* `dying` makes sure that each is noticed once, however many ways lead to it. */
static recs_status notice_deaths(recs_world *world, recs_map *dying, const recs_entity *entities,
                                 size_t count) {
    RECS_TRY(recs_map_reserve(world, dying, count));
    for (size_t i = 0; i < count; i++) {
        if (!recs_lives(world, entities[i]) || recs_map_find(dying, entities[i].bits)) continue;
        recs_map_insert(dying, entities[i].bits);
        RECS_TRY(recs_notice_death(world, entities[i]));
    }
    return RECS_OK;
}

static recs_status notice_survivor(recs_world *world, const recs_map *dying, recs_entity holder,
                                   recs_id id) {
    recs_location at;
    if (recs_map_find(dying, holder.bits) || !recs_locate(world, holder, &at)) return RECS_OK;
    return recs_notice_loss(world, &at, id);
}

static recs_status notice_table_losses(recs_world *world, const recs_map *dying,
                                       const recs_table *table) {
    for (uint32_t i = 0; i < table->key_count; i++) {
        recs_id id = recs_id_from_key(world, table->keys[i]);
        if (!recs_key_dies(table, i) || !recs_is_noticed(world, id, recs_type_of(world, id)))
            continue;
        for (uint32_t row = 0; row < table->count; row++)
            RECS_TRY(notice_survivor(world, dying, recs_table_entities(table)[row], id));
    }
    return RECS_OK;
}

static bool relation_dies(const recs_map *dying, const recs_component *relation) {
    return recs_map_find(dying, recs_id_entity(relation->plain.id).bits) != NULL;
}

static recs_status notice_pooled_pair(recs_world *world, const recs_map *dying,
                                      const recs_pair_pool *pool, uint32_t number) {
    return notice_survivor(world, dying, recs_pooled_pair_holder(world, pool, number),
                           recs_pooled_pair_id(world, pool, number));
}

static recs_status notice_pooled_losses(recs_world *world, const recs_map *dying,
                                        const recs_doom *doom) {
    RECS_EACH_PAIR_POOL(pool, world) {
        bool all_go = relation_dies(dying, pool->relation);
        for (uint32_t number = 1; all_go && number <= pool->highest; number++) {
            if (recs_pooled_pair_at(pool, number)->holder != 0)
                RECS_TRY(notice_pooled_pair(world, dying, pool, number));
        }
        for (size_t i = 0; !all_go && i < doom->targets.count; i++) {
            RECS_EACH_PAIR_TARGETING(number, pool, recs_slot_of(recs_doom_target(doom, i)))
            RECS_TRY(notice_pooled_pair(world, dying, pool, number));
        }
    }
    for (size_t i = 0; doom->kills_component && i < world->core.pool_count; i++) {
        const recs_pool *pool = world->core.pools[i];
        if (!recs_map_find(dying, recs_id_entity(pool->type->id).bits)) continue;
        for (size_t slot = 0; (slot = recs_pool_next(pool, slot)) < pool->capacity; slot++)
            RECS_TRY(notice_survivor(world, dying, recs_entity_in(world, slot), pool->type->id));
    }
    return RECS_OK;
}

static recs_status notice_all(recs_world *world, recs_map *dying, const recs_doom *doom,
                              const recs_entity *roots, size_t count) {
    bool spreads = doom->affected || doom->targets.count != 0 || doom->kills_component;
    if (count == 1 && !spreads) return recs_notice_death(world, roots[0]);
    RECS_TRY(notice_deaths(world, dying, roots, count));
    RECS_TRY(notice_deaths(world, dying, doom->orphans.items, doom->orphans.count));
    for (const recs_table *table = doom->affected; table; table = table->next_affected) {
        if (table->fate == RECS_DROPPED)
            RECS_TRY(notice_deaths(world, dying, recs_table_entities(table), table->count));
    }
    for (const recs_table *table = doom->affected; table; table = table->next_affected) {
        if (table->fate != RECS_DROPPED) RECS_TRY(notice_table_losses(world, dying, table));
    }
    return notice_pooled_losses(world, dying, doom);
}

recs_status recs_notice_cascade(recs_world *world, const recs_doom *doom, const recs_entity *roots,
                                size_t count) {
    recs_map dying = {0};
    recs_status status = notice_all(world, &dying, doom, roots, count);
    recs_map_release(world, &dying);
    return status;
}
