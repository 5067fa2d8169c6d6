#include "notices/order.h"
#include "query/cache.h"
#include "query/match.h"
#include "storage/cell.h"
#include "storage/edges.h"
#include "storage/marks.h"
#include "storage/migration.h"
#include "storage/tables.h"
#include "transactions/tx.h"

#define REQUIRE(condition, fault)                                                                  \
    if (!(condition)) return fault

#define REQUIRE_NO_FAULT(check)                                                                    \
    do {                                                                                           \
        const char *found = (check);                                                               \
        if (found) return found;                                                                   \
    } while (0)

static const char *check_slots(const recs_world *world, size_t rows) {
    const recs_core *core = &world->core;
    REQUIRE(core->fresh_slot <= world->record_block.rows, "slots are issued beyond the capacity");
    size_t listed = 0, retired = 0, dead = 0;
    for (uint32_t slot = core->free_slot; slot != 0; slot = recs_record_row(core->records[slot])) {
        REQUIRE(slot < core->fresh_slot && ++listed <= core->free_count, "the free list runs on");
        REQUIRE(recs_record_table(core->records[slot]) == 0, "a live slot is on the free list");
    }
    for (uint32_t slot = 1; slot < core->fresh_slot; slot++) {
        if (recs_record_table(core->records[slot]) != RECS_DETAIL_DEAD_TABLE) continue;
        dead++;
        retired += (uint16_t)core->records[slot] == RECS_RETIRED;
        REQUIRE(recs_marks_of(world, recs_entity_in(world, slot)) == 0, "a dead slot has marks");
    }
    REQUIRE(listed == core->free_count && retired == world->retired_count &&
                dead == listed + retired + world->claimed_count,
            "dead slots are miscounted");
    REQUIRE(rows == recs_entity_count(world), "the tables do not hold every entity once");
    return NULL;
}

static bool is_known_part(const recs_world *world, uint32_t slot) {
    recs_entity part = recs_entity_in(world, slot);
    return recs_component_of(world, part) ||
           (recs_lives(world, part) && (recs_marks_of(world, part) & RECS_MARK_MENTIONED) != 0);
}

static const char *check_key(const recs_world *world, const recs_table *table, uint32_t position) {
    recs_key key = table->keys[position], before = position != 0 ? table->keys[position - 1] : 0;
    REQUIRE(before < key, "a table's keys are out of order");
    REQUIRE(is_known_part(world, recs_key_first(key)) &&
                (recs_key_target(key) == 0 || is_known_part(world, recs_key_target(key))),
            "a table holds an id with a dead or unmarked part");
    const recs_type *type = recs_type_of(world, recs_id_from_key(world, key));
    const recs_link *link = recs_table_link(table, key);
    REQUIRE(link == &table->links[position] && !recs_type_is_pooled(type),
            "a table cannot find its own key");
    REQUIRE((link->lane != 0 ? recs_table_lanes(table)[link->lane].size : 0) == type->size,
            "a lane has the wrong size");
    REQUIRE(!type->exclusive || recs_key_target(before) == 0 ||
                recs_key_first(before) != recs_key_first(key),
            "an exclusive relation has two targets");
    const recs_route *route = recs_route_for(world, type->id);
    if (!route || !recs_route_stops_at(route, table)) return NULL;
    const recs_route_stop *stop = recs_route_home(route, recs_table_index(table));
    recs_route_stop wanted = recs_route_stop_for(route, table, link->lane);
    REQUIRE(stop->origin == wanted.origin && stop->for_reads == wanted.for_reads &&
                stop->for_writes == wanted.for_writes,
            "a route has a stale stop");
    return NULL;
}

static const char *check_edges(const recs_world *world, const recs_table *table) {
    for (uint32_t i = 0; i < table->edges.capacity; i++) {
        const recs_map_entry *edge = &table->edges.entries[i];
        if (edge->key == 0) continue;
        const recs_table *other = recs_edge_end(world, edge);
        const recs_map_entry *back = recs_map_find(&other->edges, edge->key);
        REQUIRE(back && recs_edge_end(world, back) == table, "an edge does not lead back");
        recs_key key = recs_key_first(edge->key) != 0
                           ? edge->key
                           : recs_key_of(recs_route_at(world, (uint32_t)edge->key)->type->id);
        bool adds = (edge->number & RECS_EDGE_ADDS) != 0;
        const recs_link *link = recs_table_link(adds ? other : table, key);
        REQUIRE(link && link->lane == edge->number >> 32 &&
                    !recs_table_link(adds ? table : other, key),
                "an edge does not add or remove its id");
    }
    return NULL;
}

static const char *check_match(const recs_query *query, const recs_table *table) {
    const recs_match *match = NULL;
    for (uint32_t i = 0; i < table->listing_count; i++) {
        if (table->listings[i].query != query) continue;
        REQUIRE(!match && table->listings[i].offset < query->matches.count,
                "a table has a stray listing");
        match = recs_match_at(query, table->listings[i].offset);
        REQUIRE(match->table == recs_table_index(table) && match->listing == i,
                "a cached query lost a table's position");
    }
    if (!recs_query_lists_its_tables(query)) return NULL;
    bool matches = recs_table_matches(query->world, table, &query->desc, NULL);
    /* A table stays listed when the pool that it might have matched by is destroyed. */
    REQUIRE(match ? matches || query->by_row : !matches, "a cached query is out of date");
    if (!match || table->block.rows == 0) return NULL;
    REQUIRE(match->entities == recs_table_entities(table), "a cached query has stale entities");
    for (size_t i = 0; i < query->term_count; i++) {
        REQUIRE(recs_match_columns(match)[i] ==
                    recs_term_column(query->world, table, query->desc.all[i], 0),
                "a cached query has a stale column");
    }
    return NULL;
}

static const char *check_route(const recs_world *world, const recs_route *route) {
    size_t stops = 0;
    for (size_t i = 0; i <= route->mask; i++) {
        if (route->stops[i].for_reads == UINT32_MAX) continue;
        size_t table = route->stops[i].for_reads & RECS_DETAIL_TABLE_BITS;
        REQUIRE(table < world->tables.count && (table & route->mask) == i &&
                    recs_route_is_held_in(route, world->core.tables[table]),
                "a route stops at a table that lacks its component");
        stops++;
    }
    const recs_id_record *record = recs_id_is_current(world, route->type->id)
                                       ? recs_ids_find(world, recs_key_of(route->type->id))
                                       : NULL;
    REQUIRE(stops + route->omitted == route->table_count &&
                route->table_count == (record ? record->table_count : 0),
            "a route is miscounted");
    return NULL;
}

static const char *check_pairs(const recs_world *world, const recs_table *table) {
    REQUIRE(table->may_omit_pairs || !world->pair_pools, "an inline path is blind to pooled pairs");
    for (uint32_t i = 0; !table->may_omit_pairs && i < table->key_count; i++) {
        recs_id id = recs_id_from_key(world, table->keys[i]);
        REQUIRE(!recs_id_is_pair(id) || recs_id_equals(table->pairs[recs_pair_home(table, id)], id),
                "a pair is not at its home");
    }
    return NULL;
}

static const char *check_table(const recs_world *world, const recs_table *table) {
    REQUIRE(table->count <= table->block.rows, "a table is over its capacity");
    REQUIRE(table->fate == RECS_UNAFFECTED && !table->destination && table->incoming == 0,
            "a finished call left its plan in a table");
    for (uint32_t row = 0; row < table->count; row++) {
        recs_location at;
        REQUIRE(recs_locate(world, recs_table_entities(table)[row], &at) && at.table == table &&
                    at.row == row,
                "a row and its record disagree");
    }
    for (uint32_t i = 0; table->block.rows != 0 && i < table->lane_count; i++) {
        const recs_lane *lane = &recs_table_lanes(table)[i];
        REQUIRE((uintptr_t)lane->data % lane->alignment == 0, "a lane is misaligned");
    }
    for (uint32_t i = 0; i < table->key_count; i++) REQUIRE_NO_FAULT(check_key(world, table, i));
    const recs_table *known = recs_tables_with_hash(world, table->hash);
    while (known && known != table) known = known->same_hash;
    REQUIRE(known || table->key_count == 0, "a table cannot be found by its keys");
    for (const recs_query *query = world->queries; query; query = query->next) {
        REQUIRE_NO_FAULT(check_match(query, table));
    }
    REQUIRE_NO_FAULT(check_pairs(world, table));
    return check_edges(world, table);
}

static const char *check_id_index(const recs_world *world, size_t links) {
    for (uint32_t i = 0; i < world->ids.capacity; i++) {
        const recs_id_record *record = world->ids.entries[i].pointer;
        if (!record) continue;
        size_t count = 0;
        for (const recs_link *link = record->first; link; link = link->next, count++) {
            REQUIRE(link->record == record && recs_table_link(link->table, record->key) == link,
                    "the id index lists a table that lacks the id");
        }
        REQUIRE(count != 0 && count == record->table_count && !record->dying,
                "an id record is dead or miscounted");
        links -= count;
    }
    REQUIRE(links == 0, "the id index misses a table");
    return NULL;
}

static bool holds_with_mark(const recs_world *world, const recs_type *type, size_t slot,
                            uint32_t mark) {
    recs_location at;
    return slot < world->core.fresh_slot && recs_locate(world, recs_entity_in(world, slot), &at) &&
           recs_cell_at(&at, type->id, type).present && (recs_marks_of(world, at.entity) & mark);
}

static const char *check_packing(const recs_world *world, const recs_pool *pool) {
    REQUIRE(pool->inline_capacity == 0, "an inline path is open to a packed pool");
    REQUIRE(pool->places.count == pool->count && pool->taken.count == pool->count &&
                pool->fresh_place <= pool->value_block.rows,
            "a packed pool is miscounted");
    for (size_t slot = 0; (slot = recs_pool_next(pool, slot)) < pool->capacity; slot++) {
        const recs_map_entry *place = recs_map_find(&pool->places, slot);
        REQUIRE(place && recs_slot_set_has(&pool->taken, place->number) &&
                    recs_entity_equals(pool->holders[place->number], recs_entity_in(world, slot)),
                "a holder and its packed value disagree");
    }
    return NULL;
}

static const char *check_type(const recs_world *world, const recs_type *type) {
    const recs_pool *pool = type->pool;
    if (pool) {
        size_t count = 0;
        for (size_t slot = 0; (slot = recs_pool_next(pool, slot)) < pool->capacity; slot++) {
            REQUIRE(holds_with_mark(world, type, slot, pool->mark), "a pool has a stray holder");
            count++;
        }
        REQUIRE(count == pool->count, "a pool is miscounted");
        REQUIRE(pool->inline_capacity <= pool->capacity &&
                    pool->inline_capacity <= world->record_block.rows,
                "an inline path reaches past a pool or the records");
        for (size_t slot = 0; slot < pool->capacity; slot++) {
            bool held = recs_pool_holds(pool, slot);
            REQUIRE(pool->owners[slot] == (held ? recs_owner_of(recs_entity_in(world, slot)) : 0),
                    "a pool's owners differ from its bits");
        }
    }
    if (pool && pool->holders) REQUIRE_NO_FAULT(check_packing(world, pool));
    size_t disabled = 0;
    for (size_t slot = 0; slot / 64 < type->disabled.word_count; slot++) {
        if (!recs_is_disabled(type, slot)) continue;
        REQUIRE(type->switched && holds_with_mark(world, type, slot, RECS_MARK_EXTRAS),
                "an enabled bit outlived its component");
        REQUIRE(!pool || pool->inline_capacity == 0, "an inline path is blind to enabled bits");
        disabled++;
    }
    REQUIRE(disabled == type->disabled.count, "disabled holders are miscounted");
    for (uint32_t i = 0; i < type->lists.capacity; i++) {
        uint64_t slot = type->lists.entries[i].key;
        REQUIRE(slot == 0 || holds_with_mark(world, type, slot, RECS_MARK_EXTRAS),
                "a list outlived its component");
    }
    return NULL;
}

static const char *check_pair_pool(const recs_world *world, const recs_pair_pool *pool) {
    const recs_type *type = &pool->relation->paired;
    size_t held = 0, targeting = 0, vacant = 0;
    for (uint32_t slot = 0; slot < pool->list_block.rows; slot++) {
        uint32_t first = recs_pair_pool_lists(pool, slot).first_held;
        REQUIRE(recs_slot_set_has(&pool->holders, slot) == (first != 0),
                "the holders of pooled pairs differ from their bits");
        REQUIRE((recs_pair_marks_of(world, slot) & pool->mark) == pool->mark ||
                    (first == 0 && recs_pair_pool_lists(pool, slot).first_targeting == 0),
                "a slot lacks the mark of its pooled pairs");
        for (uint32_t number = first; number != 0;) {
            const recs_pooled_pair *pair = recs_pooled_pair_at(pool, number);
            recs_entity holder = recs_entity_in(world, slot);
            REQUIRE(++held <= pool->count && pair->holder == slot && recs_lives(world, holder) &&
                        (recs_marks_of(world, holder) & RECS_MARK_PAIRED) != 0,
                    "a pooled pair has a stray holder");
            REQUIRE(is_known_part(world, pair->target),
                    "a pooled pair has a dead or unmarked target");
            REQUIRE(!type->exclusive || number == first, "an exclusive relation has two targets");
            REQUIRE((number == first) == (pair->previous_held == 0) &&
                        (pair->next_held == 0 ||
                         recs_pooled_pair_at(pool, pair->next_held)->previous_held == number),
                    "a holder's list of pairs is broken");
            number = pair->next_held;
        }
        RECS_EACH_PAIR_TARGETING(number, pool, slot) {
            const recs_pooled_pair *pair = recs_pooled_pair_at(pool, number);
            REQUIRE(++targeting <= pool->count && pair->target == slot &&
                        recs_pooled_pair_at(pool, pair->next_targeting)->previous_targeting ==
                            number,
                    "a target's ring of pairs is broken");
        }
    }
    for (uint32_t number = pool->first_free; number != 0 && vacant <= pool->highest; vacant++) {
        number = recs_pooled_pair_at(pool, number)->next_held;
    }
    REQUIRE(held == pool->count && targeting == held && held + vacant == pool->highest,
            "pooled pairs are miscounted");
    return NULL;
}

static const char *check_lineage(const recs_world *world, const recs_pair_pool *pool) {
    const recs_lineage *lineage = &pool->lineage;
    if (lineage->room == 0) return NULL;
    REQUIRE(lineage->count - lineage->gaps == pool->count, "a lineage is miscounted");
    for (uint32_t place = 0; place < lineage->count; place++) {
        const recs_descent_step *step = &lineage->steps[place];
        REQUIRE(
            step->pair == 0 ||
                (lineage->places[step->pair] == place &&
                 step->parent == recs_pooled_pair_at(pool, step->pair)->target &&
                 recs_entity_equals(step->child, recs_pooled_pair_holder(world, pool, step->pair))),
            "a lineage has a stale step");
    }
    return NULL;
}

static const char *check_order(const recs_world *world, const recs_component *relation) {
    const recs_order *order = relation->paired.order;
    bool lives = recs_lives(world, recs_id_entity(relation->plain.id));
    size_t children = 0, in_rings = 0;
    for (uint32_t slot = 1; slot < world->core.fresh_slot || slot < order->kin.count; slot++) {
        recs_location at;
        recs_id pair = {0};
        bool is_child = lives && slot < world->core.fresh_slot &&
                        recs_locate(world, recs_entity_in(world, slot), &at) &&
                        recs_first_pair(world, &at, relation->plain.id, &pair);
        REQUIRE(recs_kin_of(order, slot).parent == recs_entity_index(recs_pair_target(pair)),
                "a child is not in its parent's order");
        children += is_child;
        RECS_EACH_CHILD(child, order, slot) {
            recs_kin kin = recs_kin_of(order, child);
            REQUIRE(kin.parent == slot && recs_kin_of(order, kin.next).previous == child &&
                        ++in_rings < order->kin.count,
                    "a ring of children is broken");
        }
    }
    REQUIRE(children == in_rings, "ordered children are miscounted");
    return NULL;
}

static const char *check_history(const recs_world *world) {
    REQUIRE(world->tx_count != 0 ||
                (world->history.bytes == 0 && world->pin_count == 0 && world->claimed_count == 0),
            "something is kept for transactions, and none is open");
    uint64_t stamp = world->oldest_tx ? world->oldest_tx->snapshot : UINT64_MAX;
    for (const recs_undo *undo = world->history.oldest; undo; undo = undo->newer[RECS_BY_TIME]) {
        REQUIRE(undo->stamp >= stamp, "an undo record is out of order, or not needed");
        stamp = undo->stamp;
    }
    return NULL;
}

static const char *check_world(const recs_world *world) {
    size_t rows = 0, links = 0;
    for (size_t i = RECS_DETAIL_ROOT_TABLE; i < world->tables.count; i++) {
        const recs_table *table = world->core.tables[i];
        if (recs_table_index(table) != i) continue;
        REQUIRE_NO_FAULT(check_table(world, table));
        rows += table->count;
        links += table->link_count;
    }
    REQUIRE_NO_FAULT(check_slots(world, rows));
    REQUIRE_NO_FAULT(check_id_index(world, links));
    for (uint32_t i = 1; i < world->routes.count; i++) {
        REQUIRE_NO_FAULT(check_route(world, recs_route_at(world, i)));
    }
    for (size_t i = 0; i < world->components.count; i++) {
        REQUIRE_NO_FAULT(check_type(world, &recs_component_at(world, i)->plain));
        if (recs_component_at(world, i)->paired.order)
            REQUIRE_NO_FAULT(check_order(world, recs_component_at(world, i)));
    }
    RECS_EACH_PAIR_POOL(pool, world) {
        REQUIRE_NO_FAULT(check_pair_pool(world, pool));
        REQUIRE_NO_FAULT(check_lineage(world, pool));
    }
    return check_history(world);
}

const char *recs_validate(const recs_world *world) {
    recs_lock(world);
    const char *fault = check_world(world);
    recs_unlock(world);
    return fault;
}
