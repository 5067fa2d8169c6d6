/* Removing ids: one, several, all that a wildcard matches, or every one. */
#include "notices/audience.h"
#include "query/iterate.h"
#include "storage/cell.h"
#include "storage/edges.h"
#include "storage/history.h"
#include "storage/marks.h"
#include "storage/migration.h"
#include "storage/reshape.h"
#include "storage/tables.h"
#include "transactions/latch.h"
#include <recs/access.h>

/* In this file a null list selects every id. */
typedef struct pattern_list {
    const recs_id *items;
    size_t count;
} pattern_list;

static bool selects(const pattern_list *patterns, recs_id id) {
    for (size_t i = 0; patterns && i < patterns->count; i++) {
        if (recs_id_matches(id, patterns->items[i])) return true;
    }
    return !patterns;
}

static recs_status find_destination(recs_world *world, recs_table *table,
                                    const pattern_list *patterns) {
    table->destination = table;
    if (patterns && patterns->count == 1) {
        recs_id only = patterns->items[0];
        if (!recs_id_is_current(world, only) || !recs_table_link(table, recs_key_of(only))) {
            return RECS_OK;
        }
        if (!recs_id_is_wildcard(only)) {
            return recs_edges_follow(world, table, recs_key_of(only), recs_type_of(world, only),
                                     &table->destination);
        }
    }
    RECS_TRY(recs_keys_start(world, table->key_count));
    for (uint32_t i = 0; patterns && i < table->key_count; i++) {
        recs_key key = table->keys[i];
        if (!selects(patterns, recs_id_from_key(world, key))) recs_keys_push(world, key);
    }
    return table->key_count == 0 ? RECS_OK : recs_tables_find(world, &table->destination);
}

static recs_status prepare(recs_world *world, const recs_location *at, const pattern_list *patterns,
                           recs_table **affected) {
    recs_table *table = at->table;
    recs_migration_add(affected, table);
    if (!table->destination) RECS_TRY(find_destination(world, table, patterns));
    if (table->destination != table) {
        RECS_TRY(recs_rows_unpin(world, table));
        RECS_TRY(recs_migration_reserve(world, table, 1));
    }
    if (!world->history.recording && !world->noticing.is_on) return RECS_OK;
    recs_id_walk walk = recs_id_walk_start(world, at);
    for (recs_id id; recs_id_walk_next(world, &walk, &id);) {
        if (!selects(patterns, id)) continue;
        RECS_TRY(recs_history_keep(world, at->entity, id, RECS_KEEP_WRITE | RECS_KEEP_VALUE));
        RECS_TRY(recs_notice_loss(world, at, id));
    }
    return RECS_OK;
}

static void apply(recs_world *world, const recs_location *at, const pattern_list *patterns) {
    uint64_t slot = recs_slot_of(at->entity);
    if (!patterns) {
        uint32_t mentioned = recs_marks_of(world, at->entity) & RECS_MARK_MENTIONED;
        if (recs_marks_of(world, at->entity) != mentioned) {
            recs_marked_drop(world, at);
            world->core.marks[slot] = mentioned;
        }
    }
    for (size_t i = 0; patterns && i < patterns->count; i++) {
        const recs_id *pattern = &patterns->items[i];
        recs_type *type = recs_type_of(world, *pattern);
        recs_extras_drop(world, type, at->entity);
        if (type->pool) recs_pool_erase(&world->core, type->pool, slot);
        if (recs_id_reaches_pair_pool(world, *pattern, type)) {
            recs_pair_pools_drop_held(world, slot, pattern);
        }
    }
    if (at->table->destination != at->table) recs_rows_move(world, at, at->table->destination);
}

/* The entities must be distinct. */
static recs_status strip(recs_world *world, const recs_entity *entities, size_t count,
                         const pattern_list *patterns) {
    recs_table *affected = NULL;
    recs_status status = RECS_OK;
    recs_location at;
    for (size_t i = 0; status == RECS_OK && i < count; i++) {
        bool lives = recs_locate(world, entities[i], &at);
        status = lives ? prepare(world, &at, patterns, &affected) : RECS_DEAD;
    }
    for (size_t i = count; status == RECS_OK && i-- > 0;) {
        if (recs_locate(world, entities[i], &at)) apply(world, &at, patterns);
    }
    recs_migration_end(affected);
    return status;
}

static recs_status strip_one(recs_world *world, recs_entity entity, const pattern_list *patterns) {
    if (recs_world_is_held(world)) return RECS_ITERATING;
    recs_write_begin(world);
    bool lives = recs_lives(world, entity);
    return recs_write_end(world, lives ? strip(world, &entity, 1, patterns) : RECS_DEAD);
}

RECS_INLINE bool step_from_pair(recs_world *world, const size_t *bound, recs_entity entity,
                                recs_id pair) {
    recs_location at;
    recs_table *to = recs_locate_movable(world, entity, &at)
                         ? recs_edges_known_pair(world, bound, at.table, pair)
                         : NULL;
    if (!to || to->key_count > at.table->key_count || to->lane_count != at.table->lane_count)
        return false;
    recs_rows_step(&world->core, &at, to, 0, 0);
    return true;
}

static RECS_NOINLINE bool remove_directly(recs_world *world, recs_entity entity, recs_id id) {
    if (!recs_id_is_pair(id))
        return recs_step_directly(world, entity, id, RECS_NOTICE_LOSS, NULL, 0);
    return !recs_is_noticed(world, id, recs_type_of(world, id)) &&
           step_from_pair(world, &world->core.change_slots, entity, id);
}

static RECS_NOINLINE recs_status remove_checked(recs_world *world, recs_entity entity, recs_id id) {
    if (recs_may_tell_directly(world) && remove_directly(world, entity, id)) return RECS_OK;
    recs_status status;
    if (recs_reshape(world, entity, &(recs_value){.id = id}, false, &status)) return status;
    return strip_one(world, entity, &(pattern_list){&id, 1});
}

static RECS_NOINLINE recs_status remove_pair(recs_world *world, recs_entity entity, recs_id pair) {
    if (step_from_pair(world, &world->unnoticed_slots, entity, pair)) return RECS_OK;
    return remove_checked(world, entity, pair);
}

recs_status recs_detail_remove(recs_world *world, recs_entity entity, recs_id id) {
    if (recs_id_is_pair(id)) return remove_pair(world, entity, id);
    recs_location at;
    recs_edge edge;
    if (!recs_locate_movable(world, entity, &at)) return remove_checked(world, entity, id);
    recs_pool *pool;
    if (recs_core_pool(&world->core, world->core.change_pools, id, &pool) &&
        recs_pool_is_unchecked(pool) && recs_table_index(at.table) >= RECS_DETAIL_ROOT_TABLE) {
        recs_pool_erase(&world->core, pool, recs_slot_of(entity));
        return RECS_OK;
    }
    if (recs_edges_known(world, at.table, id, false, &edge)) {
        recs_rows_step(&world->core, &at, edge.to, 0, edge.lost);
        return RECS_OK;
    }
    const recs_route *route = recs_route_for(world, id);
    bool absent = route && recs_table_index(at.table) >= RECS_DETAIL_ROOT_TABLE &&
                  !recs_id_is_foreign(&world->core, id) && !recs_route_reaches(route, at.table);
    return absent ? RECS_OK : remove_checked(world, entity, id);
}

recs_status recs_remove_ids(recs_world *world, recs_entity entity, const recs_id *ids,
                            size_t count) {
    if (count != 0 && !ids) return RECS_INVALID;
    return strip_one(world, entity, &(pattern_list){ids, count});
}

recs_status recs_clear(recs_world *world, recs_entity entity) {
    return strip_one(world, entity, NULL);
}

recs_status recs_remove_matching(recs_world *world, const recs_query_desc *desc, recs_id id) {
    if (recs_world_is_held(world)) return RECS_ITERATING;
    recs_write_begin(world);
    recs_array matches = {0};
    recs_status status = recs_collect_matches(world, desc, &matches);
    if (status == RECS_OK)
        status = strip(world, matches.items, matches.count, &(pattern_list){&id, 1});
    recs_array_release(world, &matches);
    return recs_write_end(world, status);
}
