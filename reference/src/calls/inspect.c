/* Counting, and listing what an entity holds. */
#include "query/iterate.h"
#include "storage/cell.h"
#include "transactions/latch.h"
#include <recs/entity.h>
#include <recs/relations.h>

size_t recs_count_all(const recs_world *world) {
    recs_lock(world);
    size_t count = recs_entity_count(world);
    recs_unlock(world);
    return count;
}

static size_t count_holders(const recs_world *world, recs_id id) {
    if (!recs_id_is_current(world, id)) return 0;
    const recs_type *type = recs_type_of(world, id);
    if (type->pool) return type->pool->count;
    size_t count = 0;
    if (recs_id_reaches_pair_pool(world, id, type)) {
        recs_query_desc holders = {.all = {id}};
        recs_rows rows;
        for (recs_runs_start(&rows, world, &holders, NULL); recs_runs_next(&rows);)
            count += rows.count;
        return count;
    }
    for (const recs_link *link = recs_ids_tables(world, recs_key_of(id)); link; link = link->next) {
        count += link->table->count;
    }
    return count;
}

size_t recs_count(const recs_world *world, recs_id id) {
    recs_lock(world);
    size_t count = count_holders(world, id);
    recs_unlock(world);
    return count;
}

recs_status recs_table_of(const recs_world *world, recs_entity entity, uint32_t *table) {
    recs_lock(world);
    recs_location at;
    bool lives = recs_locate(world, entity, &at);
    if (lives && table) *table = recs_table_index(at.table);
    recs_unlock(world);
    return lives ? RECS_OK : RECS_DEAD;
}

/* Where a listing goes: as ids, or as their targets. */
typedef struct listing {
    const recs_id *pattern; /* null for every id */
    recs_id *ids;
    recs_entity *targets;
    size_t capacity;
} listing;

static recs_status list(const recs_world *world, recs_entity entity, listing into, size_t *count) {
    size_t found = 0;
    recs_lock(world);
    recs_location at;
    bool lives = recs_locate(world, entity, &at);
    if (lives) {
        recs_id_walk walk = recs_id_walk_start(world, &at);
        for (recs_id id; recs_id_walk_next(world, &walk, &id);) {
            if (into.pattern && !recs_id_matches(id, *into.pattern)) continue;
            if (into.ids && found < into.capacity) into.ids[found] = id;
            if (into.targets && found < into.capacity) into.targets[found] = recs_pair_target(id);
            found++;
        }
    }
    recs_unlock(world);
    if (count) *count = found;
    return lives ? RECS_OK : RECS_DEAD;
}

recs_status recs_ids(const recs_world *world, recs_entity entity, recs_id *ids, size_t capacity,
                     size_t *count) {
    return list(world, entity, (listing){.ids = ids, .capacity = capacity}, count);
}

recs_status recs_pairs(const recs_world *world, recs_entity entity, recs_id pattern, recs_id *pairs,
                       size_t capacity, size_t *count) {
    return list(world, entity, (listing){&pattern, pairs, NULL, capacity}, count);
}

recs_status recs_targets(const recs_world *world, recs_entity entity, recs_id relation,
                         recs_entity *targets, size_t capacity, size_t *count) {
    recs_id pattern = recs_pair(relation, RECS_ANY);
    return list(world, entity, (listing){&pattern, NULL, targets, capacity}, count);
}

static RECS_NOINLINE recs_entity target_checked(const recs_world *world, recs_entity entity,
                                                recs_id relation) {
    recs_lock(world);
    recs_location at;
    recs_id pair;
    bool has_one = recs_locate(world, entity, &at) && recs_lives(world, recs_id_entity(relation)) &&
                   recs_first_pair(world, &at, relation, &pair);
    recs_unlock(world);
    return has_one ? recs_pair_target(pair) : RECS_NULL;
}

/* The pool of a dead relation is empty, and so are the lists of a dead slot. */
recs_entity recs_target(const recs_world *world, recs_entity entity, recs_id relation) {
    const recs_type *type = recs_pairs_by_route(world, entity, relation);
    const recs_pair_pool *pool = type ? type->pair_pool : NULL;
    if (!pool) return target_checked(world, entity, relation);
    uint32_t number = recs_pair_pool_lists(pool, recs_slot_of(entity)).first_held;
    return number != 0 ? recs_entity_in(world, recs_pooled_pair_at(pool, number)->target)
                       : RECS_NULL;
}
