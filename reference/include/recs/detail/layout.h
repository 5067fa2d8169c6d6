/* The storage that the inline paths read. A change here changes the library's soname. */
#ifndef RECS_DETAIL_LAYOUT_H
#define RECS_DETAIL_LAYOUT_H

#include <recs/detail/checks.h>
#include <recs/handles.h>

/* Open addressing from a key that is not zero to a word. */
typedef struct recs_map {
    struct recs_map_entry *entries;
    uint32_t count;
    uint32_t capacity;
} recs_map;

/* One array in a block. */
typedef struct recs_lane {
    unsigned char *data;
    uint32_t size;
    uint32_t alignment;
} recs_lane;

/* Parallel arrays in one piece of memory: from the heap, or a mapped range with room to grow. */
typedef struct recs_block {
    unsigned char *start;
    size_t bytes;
    size_t mapped_bytes; /* 0 on the heap */
    uint32_t rows;
    uint32_t alignment;
    uint32_t row_limit; /* rows that fit without a move */
    uint32_t lead;      /* how far before a huge page its mapped lanes start */
} recs_block;

/* Three tables are always there. */
enum { RECS_DETAIL_DEAD_TABLE, RECS_DETAIL_COMPONENT_TABLE, RECS_DETAIL_ROOT_TABLE };

/* The entities that hold one set of ids. Its lanes follow it in memory: first the entities, then
 * one for each id with data. */
typedef struct recs_table {
    uint32_t count;
    uint32_t lane_count;
    uint64_t place; /* the table's index, shifted as in a record */
    recs_map edges; /* see storage/edges.h */

    /* The pairs with their generations, each at its home. A table goes when a part of one dies, so
     * a pair that is found here needs no other check. */
    uint8_t pair_shift;
    bool may_omit_pairs;  /* two share a home, or the world keeps some in pools */
    uint16_t quiet_epoch; /* see notices/audience.h */
    uint32_t key_count;
    uint64_t pair_factor;
    recs_id *pairs;
    recs_id sole_pair; /* the only home, in the many tables that have one pair at most */
    recs_block block;

    recs_key *keys;          /* ascending */
    struct recs_link *links; /* one for each key, then one for each wildcard that matches */
    recs_key *lookup;        /* a hash set of the keys, wildcards included */
    uint32_t *lookup_links;  /* beside `lookup` */
    uint32_t link_count;
    uint32_t bytes;
    struct recs_pin *pin; /* set while a scan reads the block */
    uint64_t hash;
    struct recs_table *same_hash;
    struct recs_archetype *archetypes; /* that point here */
    struct recs_listing *listings;     /* its places in cached queries */
    uint32_t listing_count, listing_room;

    /* Scratch for a call that changes many tables. */
    struct recs_table *next_affected;
    struct recs_table *destination;
    uint32_t incoming;
    uint8_t fate;
    uint8_t lookup_shift;
    uint8_t idle_sweeps; /* how many running have found it empty */
} recs_table;

/* A bit for each slot, up to some slot. */
typedef struct recs_slot_set {
    uint64_t *words;
    uint32_t word_count;
    uint32_t count; /* of those that are set */
} recs_slot_set;

/* One component, stored outside the tables. A value has a place, which is its holder's slot unless
 * the pool is packed. */
typedef struct recs_pool {
    recs_lane values;
    uint64_t *present;
    uint16_t *owners; /* 1 + the holder's generation, or 0: a lookup needs no record */
    size_t capacity;
    size_t inline_capacity; /* within the records too; 0 once only the checked path knows enough */
    uint32_t mark;
    uint32_t marks_kept; /* all but `mark`, unless another pool shares that */
    uint32_t count;
    recs_block value_block;
    recs_block present_block;
    recs_block owner_block;
    struct recs_type *type;

    /* Large values with few holders are packed. They keep their places while others come and go. */
    recs_entity *holders; /* by place; null unless it is packed. A free place has the next one */
    recs_slot_set taken;  /* of places */
    recs_map places;      /* by slot */
    uint32_t first_free;  /* 1 + a place, or 0 */
    uint32_t fresh_place;
} recs_pool;

/* Beside a table's index, in a route's stop. */
#define RECS_DETAIL_TABLE_BITS 0xFFFFFFU
#define RECS_DETAIL_SWITCHED 0x1000000U /* a holder may be disabled */
#define RECS_DETAIL_CHECKED 0x2000000U  /* only the checked path knows enough */

/* One table on a route. A column's origin is its address less the recs_route_offset of its first
 * row. The others are the table's index, with what stands in the way of a read and of a write. */
typedef struct recs_route_stop {
    uintptr_t origin;
    uint32_t for_reads;
    uint32_t for_writes;
} recs_route_stop;

/* One table component. Each table has a home among the stops, by the low bits of its index, so that
 * a type with few tables takes little room. One that finds its home taken is omitted, and left to
 * the checked path. */
typedef struct recs_route {
    recs_route_stop *stops;
    uint32_t mask;
    uint32_t size;
    uint32_t table_count;
    uint32_t omitted;
    struct recs_type *type; /* which starts with the recs_slot_set of its disabled holders */
} recs_route;

/* The start of a world. Each bound is the capacity, or 0 while such a call needs the checked path,
 * so one comparison covers the range, iterations, transactions and sharing. */
typedef struct recs_core {
    recs_record *records;
    recs_table **tables; /* a free index leads to the dead table */
    size_t read_slots;
    size_t write_slots;
    size_t change_slots;
    uint32_t read_pools;
    uint32_t change_pools;
    /* These three are read before any bound is checked. A shared world leaves them unwritten, and
     * its routes are one that leads nowhere. */
    const recs_record *read_records;
    const recs_route *read_routes;
    size_t route_mask;
    recs_pool **pools;
    uint32_t *marks; /* by slot: what a destroy must look at beside the table */
    uint32_t mark_count;
    uint32_t pool_count;
    uint32_t free_slot;  /* the head of the free list, or 0 */
    uint32_t fresh_slot; /* the first slot that was never used */
    uint32_t free_count;
    uint64_t layout;           /* counts the changes that could make a cached address wrong */
    uint64_t stamp;            /* in the ids of this world's components */
    uint64_t newest_iteration; /* the serial of the last to open of those still open, or 0 */
    uint64_t step_key;         /* stands for that one, and for the state of the enabled bits */
} recs_core;

RECS_INLINE const recs_core *recs_core_of(const recs_world *world) {
    return (const recs_core *)(const void *)world;
}

/* Not cut to 32 bits, so that a made-up handle fails the range check. */
RECS_INLINE uint64_t recs_slot_of(recs_entity entity) {
    return entity.bits >> RECS_DETAIL_INDEX_SHIFT;
}

RECS_INLINE uint32_t recs_route_of(recs_id id) {
    return (uint32_t)(id.head >> RECS_DETAIL_ROUTE_SHIFT);
}

RECS_INLINE bool recs_id_is_foreign(const recs_core *core, recs_id id) {
    return (id.target | RECS_DETAIL_HAS_DATA) != core->stamp && id.target != 0 &&
           !recs_id_is_pair(id);
}

RECS_API void recs_detail_stop_for_foreign_id(void);

RECS_INLINE void recs_debug_check_id(const recs_core *core, recs_id id) {
#ifdef RECS_DETAIL_DEBUG_CHECKS
    if (recs_id_is_foreign(core, id)) recs_detail_stop_for_foreign_id();
#else
    (void)core;
    (void)id;
#endif
}

RECS_INLINE recs_key recs_key_of(recs_id id) {
    return recs_slot_of(recs_id_entity(id)) << 32 |
           (uint32_t)(id.target >> RECS_DETAIL_INDEX_SHIFT);
}

RECS_INLINE bool recs_record_holds(recs_record record, recs_entity entity) {
    return (uint16_t)record == (uint16_t)entity.bits && recs_record_table(record) != 0;
}

/* True if the slot is below `bound` and the generation matches. The table may still be 0. */
RECS_INLINE bool recs_core_find(const recs_core *core, size_t bound, recs_entity entity,
                                recs_record *record) {
    if (RECS_UNLIKELY(recs_slot_of(entity) >= bound)) return false;
    *record = core->records[recs_slot_of(entity)];
    return RECS_LIKELY((uint16_t)*record == (uint16_t)entity.bits);
}

/* False for any other kind of id, and for a pool at or past `bound`. */
RECS_INLINE bool recs_core_pool(const recs_core *core, uint32_t bound, recs_id id,
                                recs_pool **pool) {
    recs_debug_check_id(core, id);
    uint32_t number = recs_route_of(id) - RECS_DETAIL_FIRST_POOL_ROUTE;
    RECS_ASSUME(bound <= RECS_DETAIL_POOL_ROUTES);
    if (number >= bound) return false;
    *pool = core->pools[number];
    return true;
}

/* Six bits of the table come with the row. The origin cancels them, which spares a mask. */
RECS_INLINE uintptr_t recs_route_offset(const recs_route *route, const recs_record *record) {
    return (uintptr_t)recs_record_part(record, RECS_DETAIL_INDEX_SHIFT) * route->size;
}

RECS_INLINE const recs_route_stop *recs_route_home(const recs_route *route, uint32_t table) {
    return &route->stops[table & route->mask];
}

RECS_INLINE bool recs_slot_set_has(const recs_slot_set *set, uint64_t slot) {
    return slot / 64 < set->word_count && (set->words[slot / 64] >> slot % 64 & 1) != 0;
}

RECS_INLINE recs_lane *recs_table_lanes(const recs_table *table) {
    return (recs_lane *)(void *)((recs_table *)table + 1);
}

RECS_INLINE recs_entity *recs_table_entities(const recs_table *table) {
    return (recs_entity *)(void *)recs_table_lanes(table)->data;
}

/* There must be a free or a fresh slot. The caller writes its record. */
RECS_INLINE recs_entity recs_core_take_slot(recs_core *core) {
    uint64_t slot = core->free_slot;
    if (slot == 0) {
        return recs_entity_from_bits((uint64_t)core->fresh_slot++ << RECS_DETAIL_INDEX_SHIFT);
    }
    recs_record record = core->records[slot];
    core->free_slot = recs_record_row(record);
    core->free_count--;
    return recs_entity_from_bits(slot << RECS_DETAIL_INDEX_SHIFT | (uint16_t)record);
}

/* Puts the entity in a new last row, for which there must be room. Leaves the values unset. */
RECS_INLINE uint32_t recs_core_place(recs_core *core, recs_table *table, recs_entity entity) {
    uint32_t row = table->count++;
    recs_table_entities(table)[row] = entity;
    core->records[recs_slot_of(entity)] =
        recs_record_make(table->place, row, (uint16_t)entity.bits);
    return row;
}

RECS_INLINE size_t recs_pair_home(const recs_table *table, recs_id pair) {
    return (size_t)((pair.target + (pair.head << 16)) * table->pair_factor >> table->pair_shift);
}

RECS_INLINE bool recs_pool_holds(const recs_pool *pool, uint64_t slot) {
    return slot < pool->capacity && (pool->present[slot / 64] >> slot % 64 & 1) != 0;
}

RECS_INLINE uint32_t recs_owner_of(recs_entity entity) {
    return (uint32_t)(uint16_t)entity.bits + 1;
}

/* The slot must be below the capacity, in all of these, which know nothing of packing. */
RECS_INLINE bool recs_pool_is_held_by(const recs_pool *pool, recs_entity entity) {
    return pool->owners[recs_slot_of(entity)] == recs_owner_of(entity);
}

RECS_INLINE void recs_pool_insert(recs_core *core, recs_pool *pool, recs_entity entity) {
    uint64_t slot = recs_slot_of(entity);
    if (RECS_UNLIKELY(pool->owners[slot] != 0)) return;
    pool->owners[slot] = (uint16_t)recs_owner_of(entity);
    pool->present[slot / 64] |= UINT64_C(1) << slot % 64;
    pool->count++;
    core->marks[slot] |= pool->mark;
}

/* The slot must be held. */
RECS_INLINE void recs_pool_vacate(recs_core *core, recs_pool *pool, uint64_t slot) {
    pool->owners[slot] = 0;
    pool->present[slot / 64] ^= UINT64_C(1) << slot % 64;
    pool->count--;
    core->marks[slot] &= pool->marks_kept;
}

#endif
