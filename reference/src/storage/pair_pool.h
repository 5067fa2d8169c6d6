/* The pairs of one relation, kept outside the tables. Each pair is on two lists: that of its
 * holder, and that of its target, which is a ring in the order of adding. Pairs are numbered
 * from 1. */
#ifndef RECS_PAIR_POOL_H
#define RECS_PAIR_POOL_H

#include "storage/lineage.h"
#include "storage/types.h"

typedef struct recs_pooled_pair {
    uint32_t holder; /* 0 if it is free */
    uint32_t target;
    uint32_t next_held;     /* or the next free one */
    uint32_t previous_held; /* 0 in the first */
    uint32_t next_targeting;
    uint32_t previous_targeting;
} recs_pooled_pair;

typedef struct recs_pair_lists {
    uint32_t first_held;
    uint32_t first_targeting;
} recs_pair_lists;

typedef struct recs_pair_pool {
    recs_lane lanes[2]; /* the pairs, and their values */
    recs_lane lists;    /* by slot */
    recs_slot_set holders;
    recs_block block;
    recs_block list_block;
    uint32_t count;
    uint32_t highest; /* the last number that was ever used */
    uint32_t first_free;
    recs_lineage lineage;
    recs_component *relation;
    struct recs_pair_pool *next;
    struct recs_pair_pool *next_of_mark;
    uint32_t mark; /* 0 in the first few */
} recs_pair_pool;

/* The first few pools are always looked at. A later one marks the slots that it has pairs of, as
 * holder or target, so that a destroy passes it over otherwise. A mark may be set needlessly. */
#define RECS_UNMARKED_PAIR_POOLS 4U

static inline uint32_t recs_pair_marks_of(const recs_world *world, uint64_t slot) {
    uint32_t always = world->pair_pool_count < RECS_UNMARKED_PAIR_POOLS ? world->pair_pool_count
                                                                        : RECS_UNMARKED_PAIR_POOLS;
    return (slot < world->pair_mark_block.rows ? world->pair_marks[slot] : 0) |
           ((UINT32_C(1) << always) - 1);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): an argument is the name of a variable */
#define RECS_EACH_PAIR_POOL(pool, world)                                                           \
    for (recs_pair_pool *pool = (world)->pair_pools; pool; pool = pool->next)

/* Those that may have a pair with the slot. It is two loops, so `break` will not do. */
#define RECS_EACH_PAIR_POOL_OF(pool, world, slot)                                                  \
    for (uint32_t marks = recs_pair_marks_of(world, slot); marks != 0; marks &= marks - 1)         \
        for (recs_pair_pool *pool = (world)->pair_pools_by_mark[recs_lowest_bit(marks)]; pool;     \
             pool = pool->next_of_mark)

#define RECS_EACH_PAIR_TARGETING(number, pool, slot)                                               \
    for (uint32_t number = recs_pair_pool_lists(pool, slot).first_targeting; number != 0;          \
         number = recs_pair_pool_next_targeting(pool, number))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline recs_pooled_pair *recs_pooled_pair_at(const recs_pair_pool *pool, uint32_t number) {
    return (recs_pooled_pair *)(void *)pool->lanes[0].data + number;
}

static inline unsigned char *recs_pooled_pair_value(const recs_pair_pool *pool, uint32_t number) {
    size_t size = pool->lanes[1].size;
    return size != 0 ? pool->lanes[1].data + number * size : NULL;
}

static inline recs_entity recs_pooled_pair_holder(const recs_world *world,
                                                  const recs_pair_pool *pool, uint32_t number) {
    return recs_entity_in(world, recs_pooled_pair_at(pool, number)->holder);
}

static inline recs_id recs_pooled_pair_id(const recs_world *world, const recs_pair_pool *pool,
                                          uint32_t number) {
    return recs_pair(pool->relation->plain.id,
                     recs_entity_in(world, recs_pooled_pair_at(pool, number)->target));
}

static inline recs_pair_lists recs_pair_pool_lists(const recs_pair_pool *pool, uint64_t slot) {
    if (slot >= pool->list_block.rows) return (recs_pair_lists){0};
    return ((const recs_pair_lists *)(const void *)pool->lists.data)[slot];
}

/* 0 after the last. */
static inline uint32_t recs_pair_pool_next_targeting(const recs_pair_pool *pool, uint32_t number) {
    const recs_pooled_pair *pair = recs_pooled_pair_at(pool, number);
    uint32_t first = recs_pair_pool_lists(pool, pair->target).first_targeting;
    return pair->next_targeting != first ? pair->next_targeting : 0;
}

/* The holder's pair with the target of a current id, or for a wildcard with any. Else 0. The pair
 * would be on both lists, so they are walked side by side until the shorter ends. */
static inline uint32_t recs_pair_pool_find(const recs_pair_pool *pool, uint64_t holder,
                                           recs_id pair) {
    uint32_t target = recs_entity_index(recs_pair_target(pair));
    uint32_t held = recs_pair_pool_lists(pool, holder).first_held;
    if (held == 0 || target == RECS_ANY_SLOT) return held;
    for (uint32_t targeting = 0;;) {
        if (recs_pooled_pair_at(pool, held)->target == target) return held;
        held = recs_pooled_pair_at(pool, held)->next_held;
        if (held == 0) return 0;
        targeting = targeting == 0 ? recs_pair_pool_lists(pool, target).first_targeting
                                   : recs_pair_pool_next_targeting(pool, targeting);
        if (targeting == 0 || recs_pooled_pair_at(pool, targeting)->holder == holder)
            return targeting;
    }
}

static inline bool recs_id_has_any_relation(recs_id id) {
    return recs_id_is_pair(id) && recs_id_entity(id).bits == RECS_DETAIL_ANY;
}

/* Whether the id, which has this type, is or covers a pair that no table would show. */
static inline bool recs_id_reaches_pair_pool(const recs_world *world, recs_id id,
                                             const recs_type *type) {
    return world->pair_pools && (type->pair_pool || recs_id_has_any_relation(id));
}

/* Takes over the memory of `pool`, which then lasts as long as the world. */
void recs_pair_pool_register(recs_world *world, recs_pair_pool *pool, recs_component *relation);

/* Makes room for `count` more pairs, with holders up to this slot and the pair's target. */
recs_status recs_pair_pool_reserve(recs_world *world, recs_pair_pool *pool, size_t count,
                                   uint64_t holder, recs_id pair);

/* Whether one more pair fits, with its holder and its target up to this slot. */
static inline bool recs_pair_pool_has_room(const recs_pair_pool *pool, uint64_t slot) {
    return slot < pool->list_block.rows && pool->count + 1 < pool->block.rows;
}

/* Adds a pair that the holder lacks, and returns its number. */
uint32_t recs_pair_pool_link(recs_world *world, recs_pair_pool *pool, uint64_t holder,
                             uint32_t target);

/* The pair's value, which is unset if the pair is new. No other target is displaced. */
unsigned char *recs_pair_pool_insert(recs_world *world, recs_pair_pool *pool, uint64_t holder,
                                     recs_id pair);

void recs_pair_pool_erase(recs_pair_pool *pool, uint32_t number);
void recs_pair_pool_clear(recs_world *world, recs_pair_pool *pool, bool release);

/* These take any pattern. */
bool recs_pair_pools_hold(const recs_world *world, uint64_t holder, recs_id pattern);
void recs_pair_pools_drop_held(recs_world *world, uint64_t holder, const recs_id *pattern);
void recs_pair_pools_drop_all_held(recs_world *world, uint64_t holder);

bool recs_pair_pools_target(const recs_world *world, uint64_t slot);
void recs_pair_pools_drop_targeting(recs_world *world, uint64_t slot);

#endif
