#include "storage/table.h"

#include "storage/types.h"
#include <string.h>

#define FACTOR_TRIES 8

static const recs_type *type_of_key(const recs_world *world, recs_key key) {
    recs_record first = world->core.records[recs_key_first(key)];
    if (recs_record_table(first) != RECS_DETAIL_COMPONENT_TABLE) return &world->tag_type;
    const recs_component *component = recs_component_at(world, recs_record_row(first));
    return recs_key_target(key) != 0 ? &component->paired : &component->plain;
}

/* Tries for a factor that gives each pair a home of its own. A pair that finds its home taken is
 * left to the checked path. */
static void place_pairs(const recs_world *world, recs_table *table, size_t homes) {
    for (uint64_t attempt = 1;; attempt++) {
        memset(table->pairs, 0, homes * sizeof *table->pairs);
        table->pair_factor = homes == 1 ? 0 : recs_hash(attempt) | 1;
        table->may_omit_pairs = false;
        for (uint32_t i = 0; i < table->key_count; i++) {
            if (recs_key_target(table->keys[i]) == 0) continue;
            recs_id pair = recs_id_from_key(world, table->keys[i]);
            recs_id *home = &table->pairs[recs_pair_home(table, pair)];
            table->may_omit_pairs |= !recs_id_is_null(*home);
            *home = pair;
        }
        if (!table->may_omit_pairs || attempt == FACTOR_TRIES || table->key_count > 64) return;
    }
}

/* The bits that index at least this many places. Never 0, which a shift could not express. */
static unsigned index_bits(size_t places) {
    unsigned bits = 1;
    while (((size_t)1 << bits) < places) bits++;
    return bits;
}

static void add_wildcard(recs_table *table, recs_key wildcard, const recs_link *pair) {
    size_t at = recs_table_probe(table, wildcard);
    if (table->lookup[at] == 0) {
        table->lookup[at] = wildcard;
        table->lookup_links[at] = table->link_count;
        table->links[table->link_count++] = (recs_link){.table = table, .lane = pair->lane};
    }
    table->links[table->lookup_links[at]].cascades |= pair->cascades;
}

static void describe_key(const recs_world *world, recs_table *table, uint32_t position) {
    recs_key key = table->keys[position];
    const recs_type *type = type_of_key(world, key);
    recs_link *link = &table->links[position];
    *link = (recs_link){.table = table, .cascades = type->cascade};
    if (type->size != 0) {
        link->lane = table->lane_count++;
        recs_table_lanes(table)[link->lane] = (recs_lane){NULL, type->size, type->alignment};
    }
    size_t at = recs_table_probe(table, key);
    table->lookup[at] = key;
    table->lookup_links[at] = position;
    if (recs_key_target(key) != 0) {
        add_wildcard(table, recs_key_make(recs_key_first(key), RECS_ANY_SLOT), link);
        add_wildcard(table, recs_key_make(RECS_ANY_SLOT, recs_key_target(key)), link);
        add_wildcard(table, recs_key_make(RECS_ANY_SLOT, RECS_ANY_SLOT), link);
        return;
    }
    link->route = (uint16_t)recs_route_of(type->id);
}

recs_table *recs_table_new(recs_world *world, const recs_key *keys, size_t count) {
    size_t lanes = 1, pairs = 0;
    for (size_t i = 0; i < count; i++) {
        lanes += type_of_key(world, keys[i])->size != 0;
        pairs += recs_key_target(keys[i]) != 0;
    }
    size_t links = count + 2 * pairs + (pairs != 0);
    unsigned bits = index_bits(links + links / 3 + 1), pair_bits = index_bits(2 * pairs);
    size_t places = (size_t)1 << bits, extra_homes = pairs <= 1 ? 0 : (size_t)1 << pair_bits;

    size_t lane_bytes = recs_round_up(lanes * sizeof(recs_lane), RECS_WORD_ALIGNMENT);
    size_t bytes = sizeof(recs_table) + lane_bytes + links * sizeof(recs_link) +
                   extra_homes * sizeof(recs_id) + (count + places) * sizeof(recs_key) +
                   places * sizeof(uint32_t);
    if (bytes > UINT32_MAX) return NULL;
    recs_table *table = recs_allocate(world, bytes, RECS_WORD_ALIGNMENT);
    if (!table) return NULL;
    *table = (recs_table){.bytes = (uint32_t)bytes,
                          .lookup_shift = (uint8_t)(64 - bits),
                          .pair_shift = (uint8_t)(64 - pair_bits)};
    recs_id *homes = (recs_id *)(void *)((unsigned char *)recs_table_lanes(table) + lane_bytes);
    table->pairs = extra_homes != 0 ? homes : &table->sole_pair;
    table->lookup = (recs_key *)(void *)(homes + extra_homes);
    memset(table->lookup, 0, places * sizeof *table->lookup);
    table->keys = table->lookup + places;
    table->links = (recs_link *)(void *)(table->keys + count);
    table->lookup_links = (uint32_t *)(void *)(table->links + links);

    table->key_count = table->link_count = (uint32_t)count;
    if (count != 0) memcpy(table->keys, keys, count * sizeof *keys);
    recs_table_lanes(table)[table->lane_count++] = (recs_lane){NULL, sizeof(recs_entity), 8};
    place_pairs(world, table, extra_homes != 0 ? extra_homes : 1);
    table->may_omit_pairs |= world->pair_pools != NULL;
    for (uint32_t i = 0; i < count; i++) describe_key(world, table, i);
    return table;
}

recs_status recs_table_join_index(recs_world *world, recs_table *table) {
    for (size_t at = 0; at <= UINT64_MAX >> table->lookup_shift; at++) {
        recs_key key = table->lookup[at];
        if (key != 0) RECS_TRY(recs_ids_link(world, key, &table->links[table->lookup_links[at]]));
    }
    return RECS_OK;
}

void recs_table_free(recs_world *world, recs_table *table) {
    for (uint32_t i = 0; i < table->link_count; i++) recs_ids_unlink(world, &table->links[i]);
    recs_release(world, table, table->bytes, RECS_WORD_ALIGNMENT);
}

recs_key recs_table_first_pair(const recs_table *table, uint32_t relation) {
    recs_key least = recs_key_make(relation, 1);
    size_t low = 0, high = table->key_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (table->keys[middle] < least) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool found = low < table->key_count && recs_key_first(table->keys[low]) == relation;
    return found ? table->keys[low] : 0;
}
