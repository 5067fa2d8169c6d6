#include "query/cache.h"

#include "query/cursor.h"
#include "query/iterations.h"
#include "query/match.h"
#include "storage/pair_pool.h"
#include "transactions/latch.h"
#include <recs/detail/copy.h>

static bool have_routes(const recs_world *world, const recs_id *terms) {
    RECS_EACH_TERM(term, terms) {
        if (!recs_route_for(world, *term)) return false;
    }
    return true;
}

static bool goes_by_routes(const recs_query *query) {
    const recs_query_desc *desc = &query->desc;
    unsigned bit = 0;
    for (size_t group = 0; group < RECS_MAX_ANY_GROUPS; group++) {
        if (desc->any[group][0].head != 0) return false;
    }
    return !query->by_row && !recs_mask_seek(&desc->mask, &bit) &&
           have_routes(query->world, desc->all) && have_routes(query->world, desc->none);
}

RECS_INLINE const recs_route *route_of(const recs_query *query, const recs_id *term) {
    return recs_route_at(query->world, recs_route_of(*term));
}

static bool could_match(const recs_query *query, const recs_table *table) {
    if (!query->goes_by_routes) return recs_table_matches(query->world, table, &query->desc, NULL);
    RECS_EACH_TERM(term, query->desc.all) {
        if (!recs_route_reaches(route_of(query, term), table)) return false;
    }
    RECS_EACH_TERM(term, query->desc.none) {
        if (recs_route_reaches(route_of(query, term), table)) return false;
    }
    return true;
}

static void store_columns(const recs_query *query, const recs_table *table, recs_match *match) {
    void **columns = recs_match_columns(match);
    match->entities = recs_table_entities(table);
    for (size_t i = 0; table->block.rows != 0 && i < query->term_count; i++) {
        columns[i] = recs_term_column(query->world, table, query->desc.all[i], 0);
    }
}

void recs_listings_release(recs_world *world, recs_table *table) {
    recs_release(world, table->listings, table->listing_room * sizeof(recs_listing),
                 RECS_WORD_ALIGNMENT);
    table->listings = NULL;
    table->listing_count = table->listing_room = 0;
}

static recs_status reserve_listings(recs_world *world, recs_table *table, size_t extra) {
    size_t count = table->listing_count;
    if (count + extra <= table->listing_room) return RECS_OK;
    size_t room = count + (extra > count / 4 ? extra : count / 4);
    recs_listing *listings = recs_allocate(world, room * sizeof *listings, RECS_WORD_ALIGNMENT);
    if (!listings) return RECS_NO_MEMORY;
    for (size_t i = 0; i < count; i++) listings[i] = table->listings[i];
    recs_listings_release(world, table);
    table->listings = listings;
    table->listing_count = (uint32_t)count;
    table->listing_room = (uint32_t)room;
    return RECS_OK;
}

static recs_status reserve_match(recs_query *query) {
    if (query->matches.count + query->match_bytes <= query->matches.bytes) return RECS_OK;
    return recs_array_reserve(query->world, &query->matches, query->match_bytes, 1);
}

/* Both must have room. */
static void list(recs_query *query, recs_table *table) {
    recs_match *match = recs_match_at(query, query->matches.count);
    *match = (recs_match){.table = recs_table_index(table), .listing = table->listing_count};
    size_t column_count = (query->match_bytes - sizeof *match) / sizeof(void *);
    recs_match_columns(match)[column_count - 1] = recs_match_columns(match)[column_count - 2] =
        NULL;
    store_columns(query, table, match);
    table->listings[table->listing_count++] = (recs_listing){query, query->matches.count};
    query->matches.count += query->match_bytes;
}

static uint64_t key_bit(recs_key key) {
    return UINT64_C(1) << recs_key_first(key) % 64;
}

/* Collects those that could match the table, or with a key that has changed those that may name it.
 */
RECS_INLINE recs_status collect(recs_world *world, const recs_table *table, recs_key changed,
                                recs_key filed_under) {
    recs_array *found = &world->matching_queries;
    recs_query *first = recs_map_pointer(&world->queries_by_key, filed_under), *query = first;
    if (!first) return RECS_OK;
    do {
        if (changed != 0 ? (query->named_keys & key_bit(changed)) == 0 : !could_match(query, table))
            continue;
        RECS_TRY(reserve_match(query));
        if ((found->count + 1) * sizeof query > found->bytes)
            RECS_TRY(recs_array_reserve(world, found, 1, sizeof query));
        ((recs_query **)found->items)[found->count++] = query;
    } while ((query = query->next_filed) != first);
    return RECS_OK;
}

/* Each has room for the table then. */
RECS_INLINE recs_status collect_all(recs_world *world, const recs_table *table, recs_key changed) {
    world->matching_queries.count = 0;
    RECS_TRY(collect(world, table, changed, RECS_NO_REQUIRED_KEY));
    for (uint32_t i = 0; i < table->link_count; i++) {
        RECS_TRY(collect(world, table, changed, table->links[i].record->key));
    }
    return RECS_OK;
}

recs_status recs_queries_add_table(recs_world *world, recs_table *table) {
    const recs_array *found = &world->matching_queries;
    RECS_TRY(collect_all(world, table, 0));
    RECS_TRY(reserve_listings(world, table, found->count));
    for (size_t i = 0; i < found->count; i++) list(((recs_query **)found->items)[i], table);
    return RECS_OK;
}

static void drop_match(recs_listing gone) {
    recs_query *query = gone.query;
    query->matches.count -= query->match_bytes;
    const recs_match *last = recs_match_at(query, query->matches.count);
    query->world->core.tables[last->table]->listings[last->listing].offset = gone.offset;
    recs_copy((unsigned char *)recs_match_at(query, gone.offset), (const unsigned char *)last,
              query->match_bytes);
}

static void drop_listing(recs_table *table, uint32_t number) {
    const recs_listing last = table->listings[--table->listing_count];
    if (number == table->listing_count) return;
    table->listings[number] = last;
    recs_match_at(last.query, last.offset)->listing = number;
}

void recs_queries_remove_table(recs_table *table) {
    while (table->listing_count != 0) drop_match(table->listings[--table->listing_count]);
}

recs_status recs_queries_prepare_reshape(recs_world *world, recs_table *table, recs_key changed) {
    RECS_TRY(collect_all(world, table, changed));
    if (!recs_table_link(table, changed)) RECS_TRY(collect(world, table, changed, changed));
    return reserve_listings(world, table, world->matching_queries.count);
}

void recs_queries_follow_reshape(recs_world *world, recs_table *table, recs_key changed) {
    for (uint32_t number = table->listing_count; number-- > 0;) {
        if ((table->listings[number].query->named_keys & key_bit(changed)) == 0) continue;
        drop_match(table->listings[number]);
        drop_listing(table, number);
    }
    for (size_t i = 0; i < world->matching_queries.count; i++) {
        recs_query *query = ((recs_query **)world->matching_queries.items)[i];
        if (could_match(query, table)) list(query, table);
    }
}

void recs_queries_update_table(const recs_table *table) {
    for (uint32_t i = 0; i < table->listing_count; i++) {
        const recs_listing *listing = &table->listings[i];
        store_columns(listing->query, table, recs_match_at(listing->query, listing->offset));
    }
}

static void leave_tables(const recs_query *query) {
    for (size_t offset = 0; offset < query->matches.count; offset += query->match_bytes) {
        const recs_match *match = recs_match_at(query, offset);
        recs_table *table = query->world->core.tables[match->table];
        drop_listing(table, match->listing);
        if (table->listing_count == 0) recs_listings_release(query->world, table);
    }
}

static recs_status offer(recs_query *query, recs_table *table) {
    if (!could_match(query, table)) return RECS_OK;
    RECS_TRY(reserve_match(query));
    RECS_TRY(reserve_listings(query->world, table, 1));
    list(query, table);
    return RECS_OK;
}

/* Before there are tables to go by, an id that many queries are filed under is taken to be common.
 */
static void consider_filing(recs_query *query, recs_id id, uint64_t *least_cost) {
    const recs_world *world = query->world;
    if (recs_type_is_pooled(recs_type_of(world, id)) || recs_id_has_any_relation(id) ||
        !recs_id_is_current(world, id))
        return;
    const recs_id_record *record = recs_ids_find(world, recs_key_of(id));
    const recs_query *filed = recs_map_pointer(&world->queries_by_key, recs_key_of(id));
    uint64_t cost =
        (uint64_t)(record ? record->table_count + 1 : 1) * (filed ? filed->filed_count + 1 : 1);
    if (cost > *least_cost) return;
    *least_cost = cost;
    query->filed_under = recs_key_of(id);
}

static void file(recs_query *query) {
    uint64_t least_cost = UINT64_MAX;
    query->filed_under = RECS_NO_REQUIRED_KEY;
    for (unsigned bit = 0; recs_mask_seek(&query->desc.mask, &bit); bit++) {
        consider_filing(query, recs_id_of_bit(query->world, bit), &least_cost);
    }
    RECS_EACH_TERM(term, query->desc.enabled) consider_filing(query, *term, &least_cost);
    RECS_EACH_TERM(term, query->desc.disabled) consider_filing(query, *term, &least_cost);
    RECS_EACH_TERM(term, query->desc.all) consider_filing(query, *term, &least_cost);

    recs_map_entry *entry = recs_map_insert(&query->world->queries_by_key, query->filed_under);
    if (!entry->pointer) entry->pointer = query->previous_filed = query;
    recs_query *first = entry->pointer;
    query->next_filed = first;
    query->previous_filed = first->previous_filed;
    query->previous_filed->next_filed = query;
    first->previous_filed = query;
    first->filed_count++;
}

static void unfile(recs_query *query) {
    recs_map *filed = &query->world->queries_by_key;
    recs_map_entry *entry = recs_map_probe(filed, query->filed_under);
    size_t left = ((recs_query *)entry->pointer)->filed_count - 1;
    query->previous_filed->next_filed = query->next_filed;
    query->next_filed->previous_filed = query->previous_filed;
    entry->pointer = query->next_filed;
    query->next_filed->filed_count = left;
    if (left == 0) recs_map_remove(filed, query->filed_under);
    if (filed->count == 0) recs_map_release(query->world, filed);
}

static void release(recs_query *query) {
    query->live_mark = 0;
    recs_array_release(query->world, &query->matches);
    recs_release(query->world, query, sizeof *query, RECS_WORD_ALIGNMENT);
}

static uint64_t bits_of(const recs_id *terms) {
    uint64_t bits = 0;
    RECS_EACH_TERM(term, terms) bits |= key_bit(recs_key_of(*term));
    return bits;
}

static uint64_t named_keys(const recs_world *world, const recs_query_desc *desc) {
    uint64_t bits =
        bits_of(desc->all) | bits_of(desc->none) | bits_of(desc->enabled) | bits_of(desc->disabled);
    for (size_t group = 0; group < RECS_MAX_ANY_GROUPS; group++) bits |= bits_of(desc->any[group]);
    for (unsigned bit = 0; recs_mask_seek(&desc->mask, &bit); bit++) {
        bits |= key_bit(recs_key_of(recs_id_of_bit(world, bit)));
    }
    return bits;
}

static recs_status create(recs_world *world, const recs_query_desc *desc, recs_query **created) {
    if (world->frozen) return RECS_ITERATING;
    RECS_TRY(recs_terms_check(world, desc));
    RECS_TRY(recs_map_reserve(world, &world->queries_by_key, 1));
    recs_query *query = recs_allocate(world, sizeof *query, RECS_WORD_ALIGNMENT);
    if (!query) return RECS_NO_MEMORY;
    recs_cursor cursor;
    recs_cursor_start(&cursor, world, desc, NULL);
    *query = (recs_query){.world = world, .term_count = cursor.term_count, .desc = *desc};
    query->by_row = cursor.by_row;
    query->has_any_relation = recs_terms_have_any_relation(desc);
    query->goes_by_routes = goes_by_routes(query);
    query->gives_any_runs = recs_terms_run_limit(world, desc) == RUN_ANY_ROWS;
    query->named_keys = named_keys(world, desc);
    query->live_mark = RECS_LIVE_MARK;
    size_t column_count = cursor.term_count == 0 ? 2 : recs_round_up(cursor.term_count, 2);
    query->match_bytes = sizeof(recs_match) + column_count * sizeof(void *);
    for (size_t i = 0; i < query->term_count; i++) {
        query->sizes[i] = recs_type_of(world, desc->all[i])->size;
    }

    for (recs_table *table; (table = recs_cursor_next_table(&cursor));) {
        recs_status status = offer(query, table);
        if (status == RECS_OK) continue;
        leave_tables(query);
        release(query);
        return status;
    }
    file(query);
    query->next = world->queries;
    if (query->next) query->next->previous = query;
    *created = world->queries = query;
    return RECS_OK;
}

recs_status recs_query_create(recs_world *world, const recs_query_desc *desc, recs_query **query) {
    *query = NULL;
    recs_write_begin(world);
    return recs_write_end(world, create(world, desc, query));
}

recs_query *recs_query_new(recs_world *world, const recs_query_desc *desc) {
    recs_query *query;
    recs_query_create(world, desc, &query);
    return query;
}

void recs_query_destroy(recs_query *query) {
    recs_world *world = query->world;
    recs_lock(world);
    *(query->previous ? &query->previous->next : &world->queries) = query->next;
    if (query->next) query->next->previous = query->previous;
    unfile(query);
    leave_tables(query);
    recs_unlock(world);
    release(query);
}

void recs_query_free(recs_query *query) {
    if (!query) return;
    recs_query_require_live(query, "recs_query_free of a query");
    query->free_when_unused = true;
    if (!query->world->frozen && !recs_iterations_use(query->world, query))
        recs_query_destroy(query);
}

void recs_queries_destroy_unused(recs_world *world) {
    for (recs_query *query = world->queries, *next; query; query = next) {
        next = query->next;
        if (query->free_when_unused && !recs_iterations_use(world, query))
            recs_query_destroy(query);
    }
}

const recs_query_desc *recs_query_terms(const recs_query *query) {
    recs_query_require_live(query, "recs_query_terms of a query");
    return &query->desc;
}
