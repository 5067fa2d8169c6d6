#include "transactions/watch.h"

#include "query/cache.h"
#include "query/iterations.h"
#include "query/match.h"
#include "storage/cell.h"
#include "storage/image.h"

static bool was_watched(const recs_iterations *open, const void *values, size_t count) {
    for (size_t i = 0; i < open->watched_count && i < RECS_WATCHED_COLUMNS; i++) {
        if (open->watched[i].start == values && open->watched[i].count >= count) return true;
    }
    return false;
}

recs_status recs_watch_column(recs_world *world, const void *values, const recs_entity *entities,
                              size_t count, recs_id id) {
    recs_iterations *open = &world->iterations;
    if (was_watched(open, values, count)) return RECS_OK;
    RECS_TRY(recs_history_keep_values(world, entities, count, id, RECS_KEEP_VALUE));
    if (count == 1) return RECS_OK;
    size_t at = open->watched_count++ % RECS_WATCHED_COLUMNS;
    open->watched[at].start = values;
    open->watched[at].count = count;
    return RECS_OK;
}

recs_status recs_watch_pool(recs_world *world, const recs_pool *pool) {
    return world->history.recording ? recs_history_keep_pool(world, pool) : RECS_OK;
}

static recs_status watch_pair_pools(recs_world *world) {
    RECS_EACH_PAIR_POOL(pool, world) {
        for (uint32_t number = 1; pool->lanes[1].size != 0 && number <= pool->highest; number++) {
            if (recs_pooled_pair_at(pool, number)->holder == 0) continue;
            recs_entity holder = recs_pooled_pair_holder(world, pool, number);
            RECS_TRY(recs_history_keep_values(
                world, &holder, 1, recs_pooled_pair_id(world, pool, number), RECS_KEEP_VALUE));
        }
    }
    return RECS_OK;
}

/* Every column, since recs_column_of reaches those that no term names. */
static recs_status watch_table(recs_world *world, const recs_table *table) {
    for (uint32_t i = 0; table->count != 0 && i < table->key_count; i++) {
        RECS_TRY(recs_history_keep_values(world, recs_table_entities(table), table->count,
                                          recs_id_from_key(world, table->keys[i]),
                                          RECS_KEEP_VALUE));
    }
    return RECS_OK;
}

static recs_status watch_query(recs_world *world, const recs_query *query) {
    for (size_t offset = 0; offset < query->matches.count; offset += query->match_bytes) {
        RECS_TRY(watch_table(world, world->core.tables[recs_match_at(query, offset)->table]));
    }
    for (size_t i = 0; query->by_row && i < world->core.pool_count; i++) {
        const recs_pool *pool = world->core.pools[i];
        if (recs_terms_name(world, &query->desc, pool->type->id))
            RECS_TRY(recs_watch_pool(world, pool));
    }
    return query->by_row ? watch_pair_pools(world) : RECS_OK;
}

static recs_status watch_world(recs_world *world) {
    for (size_t i = RECS_DETAIL_ROOT_TABLE; i < world->tables.count; i++) {
        RECS_TRY(watch_table(world, world->core.tables[i]));
    }
    for (size_t i = 0; i < world->core.pool_count; i++) {
        RECS_TRY(recs_watch_pool(world, world->core.pools[i]));
    }
    return watch_pair_pools(world);
}

recs_status recs_watch_open_iterations(recs_world *world) {
    world->iterations.watched_count = 0;
    for (size_t i = 0; i < world->iterations.count; i++) {
        const recs_iteration *open = recs_iteration_at(world, i);
        /* An uncached query's terms are the caller's, and gone if the loop was left early. */
        if (!open->pool && !(open->query && recs_query_lists_its_tables(open->query)))
            return watch_world(world);
        RECS_TRY(open->query ? watch_query(world, open->query)
                             : recs_watch_pool(world, open->pool));
    }
    return RECS_OK;
}

static bool differs(const recs_world *world, const recs_location *at, const recs_version *key,
                    const void *before) {
    if (!recs_id_is_current(world, key->id)) return false;
    const unsigned char *now = recs_cell_at(at, key->id, key->type).value;
    return now && memcmp(now, before, key->type->size) != 0;
}

bool recs_watched_value_changed(const recs_world *world, const recs_undo *undo) {
    recs_location at;
    return undo->before.has_value && recs_locate(world, undo->entity, &at) &&
           differs(world, &at, &undo->before, recs_version_value(&undo->before));
}

bool recs_watched_column_changed(const recs_world *world, recs_entity entity,
                                 const recs_version *key, uint64_t snapshot) {
    recs_location at;
    if (!recs_world_has_images(world) || !recs_locate(world, entity, &at)) return false;
    uint64_t from = recs_images_count_from(world, entity, snapshot);
    const uint64_t homes[] = {recs_table_index(at.table), RECS_POOLS_HOME};
    for (size_t i = 0; i < sizeof homes / sizeof *homes; i++) {
        RECS_EACH_UNDO(head, recs_images_in(world, homes[i]), RECS_BY_ENTITY, from) {
            if (key && !recs_same_key(key, &head->before)) continue;
            recs_image *image = recs_image_of(head);
            uint32_t row = recs_image_row(image, &at);
            if (row == RECS_NO_ROW) continue;
            if (recs_image_is_written(image, row) ||
                differs(world, &at, &head->before, recs_image_value(image, row))) {
                return true;
            }
        }
    }
    return false;
}
