#include "storage/pair_pool.h"

#include "storage/marks.h"
#include "storage/slot_set.h"
#include <string.h>

#define MOST_PAIRS ((size_t)1 << 30)

static recs_pair_lists *lists_at(const recs_pair_pool *pool, uint64_t slot) {
    return (recs_pair_lists *)(void *)pool->lists.data + slot;
}

void recs_pair_pool_register(recs_world *world, recs_pair_pool *pool, recs_component *relation) {
    recs_type *type = &relation->paired;
    *pool = (recs_pair_pool){
        .lanes = {{NULL, sizeof(recs_pooled_pair), 4}, {NULL, type->size, type->alignment}},
        .lists = {NULL, sizeof(recs_pair_lists), 4},
        .relation = relation,
        .next = world->pair_pools};
    type->pair_pool = world->pair_pools = pool;
    uint32_t bit = world->pair_pool_count++;
    if (bit >= RECS_UNMARKED_PAIR_POOLS) {
        bit = RECS_UNMARKED_PAIR_POOLS + bit % (RECS_PAIR_MARKS - RECS_UNMARKED_PAIR_POOLS);
        pool->mark = UINT32_C(1) << bit;
    }
    pool->next_of_mark = world->pair_pools_by_mark[bit];
    world->pair_pools_by_mark[bit] = pool;
    for (size_t i = 0; !pool->next && i < world->tables.count; i++) {
        world->core.tables[i]->may_omit_pairs = true;
    }
}

static recs_status reserve_pair_marks(recs_world *world, size_t slot) {
    recs_block *block = &world->pair_mark_block;
    if (slot < block->rows) return RECS_OK;
    recs_lane lane = {(unsigned char *)world->pair_marks, sizeof *world->pair_marks, 4};
    recs_block_shape shape = {&lane, 1, block->rows, true};
    RECS_TRY(recs_block_grow(world, block, shape, recs_pool_capacity_for(slot)));
    world->pair_marks = (uint32_t *)(void *)lane.data;
    return RECS_OK;
}

recs_status recs_pair_pool_reserve(recs_world *world, recs_pair_pool *pool, size_t count,
                                   uint64_t holder, recs_id pair) {
    size_t target = recs_entity_index(recs_pair_target(pair));
    size_t slot = holder > target ? (size_t)holder : target;
    RECS_TRY(recs_marks_reserve(world, slot));
    if (pool->mark != 0) RECS_TRY(reserve_pair_marks(world, slot));
    RECS_TRY(recs_slot_set_reserve(world, &pool->holders, slot));
    if (slot >= pool->list_block.rows) {
        recs_block_shape shape = {&pool->lists, 1, pool->list_block.rows, true};
        RECS_TRY(recs_block_grow(world, &pool->list_block, shape, recs_pool_capacity_for(slot)));
    }
    if (count > MOST_PAIRS - 1 - pool->count) return RECS_LIMIT;
    if (pool->count + count < pool->block.rows) return RECS_OK;
    recs_block_shape shape = {pool->lanes, pool->lanes[1].size != 0 ? 2 : 1,
                              pool->block.rows != 0 ? pool->highest + 1 : 0, false};
    RECS_TRY(
        recs_block_grow(world, &pool->block, shape, recs_pool_capacity_for(pool->count + count)));
    world->array_resizes++;
    return RECS_OK;
}

static void join_ring(recs_pair_pool *pool, uint32_t number) {
    recs_pooled_pair *added = recs_pooled_pair_at(pool, number);
    uint32_t *first = &lists_at(pool, added->target)->first_targeting;
    if (*first == 0) *first = added->previous_targeting = number;
    added->next_targeting = *first;
    added->previous_targeting = recs_pooled_pair_at(pool, *first)->previous_targeting;
    recs_pooled_pair_at(pool, added->previous_targeting)->next_targeting = number;
    recs_pooled_pair_at(pool, *first)->previous_targeting = number;
}

uint32_t recs_pair_pool_link(recs_world *world, recs_pair_pool *pool, uint64_t holder,
                             uint32_t target) {
    uint32_t number = pool->first_free != 0 ? pool->first_free : ++pool->highest;
    recs_pooled_pair *added = recs_pooled_pair_at(pool, number);
    if (pool->first_free != 0) pool->first_free = added->next_held;
    *added = (recs_pooled_pair){.holder = (uint32_t)holder,
                                .target = target,
                                .next_held = lists_at(pool, holder)->first_held};
    if (added->next_held == 0) {
        recs_slot_set_flip(&pool->holders, holder, true);
    } else {
        recs_pooled_pair_at(pool, added->next_held)->previous_held = number;
    }
    lists_at(pool, holder)->first_held = number;
    join_ring(pool, number);
    pool->count++;
    if (pool->lineage.room != 0) {
        recs_lineage_append(&pool->lineage,
                            (recs_descent_step){recs_entity_in(world, holder), target, number});
    }
    if (pool->mark != 0) {
        world->pair_marks[holder] |= pool->mark;
        world->pair_marks[target] |= pool->mark;
    }
    world->core.marks[holder] |= RECS_MARK_PAIRED;
    if (recs_record_table(world->core.records[target]) != RECS_DETAIL_COMPONENT_TABLE) {
        world->core.marks[target] |= RECS_MARK_MENTIONED;
    }
    return number;
}

unsigned char *recs_pair_pool_insert(recs_world *world, recs_pair_pool *pool, uint64_t holder,
                                     recs_id pair) {
    uint32_t number = recs_pair_pool_find(pool, holder, pair);
    if (number == 0)
        number =
            recs_pair_pool_link(world, pool, holder, recs_entity_index(recs_pair_target(pair)));
    return recs_pooled_pair_value(pool, number);
}

void recs_pair_pool_erase(recs_pair_pool *pool, uint32_t number) {
    if (number == 0) return;
    recs_pooled_pair *gone = recs_pooled_pair_at(pool, number);
    *(gone->previous_held != 0 ? &recs_pooled_pair_at(pool, gone->previous_held)->next_held
                               : &lists_at(pool, gone->holder)->first_held) = gone->next_held;
    if (gone->next_held != 0)
        recs_pooled_pair_at(pool, gone->next_held)->previous_held = gone->previous_held;
    if (lists_at(pool, gone->holder)->first_held == 0)
        recs_slot_set_flip(&pool->holders, gone->holder, false);

    recs_pooled_pair_at(pool, gone->previous_targeting)->next_targeting = gone->next_targeting;
    recs_pooled_pair_at(pool, gone->next_targeting)->previous_targeting = gone->previous_targeting;
    uint32_t *first = &lists_at(pool, gone->target)->first_targeting;
    if (*first == number) *first = gone->next_targeting != number ? gone->next_targeting : 0;

    recs_lineage_erase(&pool->lineage, number);
    *gone = (recs_pooled_pair){.next_held = pool->first_free};
    pool->first_free = number;
    pool->count--;
}

void recs_pair_pool_clear(recs_world *world, recs_pair_pool *pool, bool release) {
    pool->lineage.room = 0;
    if (release) {
        recs_lineage_release(world, &pool->lineage);
        recs_block_release(world, &pool->block);
        recs_block_release(world, &pool->list_block);
        recs_slot_set_release(world, &pool->holders);
        pool->lanes[0].data = pool->lanes[1].data = pool->lists.data = NULL;
    } else if (pool->count != 0) {
        memset(pool->lists.data, 0, pool->list_block.rows * sizeof(recs_pair_lists));
        recs_slot_set_clear(&pool->holders);
    }
    pool->count = pool->highest = pool->first_free = 0;
}

static bool covers(const recs_pair_pool *pool, recs_id pattern) {
    return recs_id_matches(recs_pair(pool->relation->plain.id, recs_pair_target(pattern)), pattern);
}

bool recs_pair_pools_hold(const recs_world *world, uint64_t holder, recs_id pattern) {
    if (!recs_id_is_current(world, pattern)) return false;
    RECS_EACH_PAIR_POOL_OF(pool, world, holder) {
        if (covers(pool, pattern) && recs_pair_pool_find(pool, holder, pattern) != 0) return true;
    }
    return false;
}

void recs_pair_pools_drop_held(recs_world *world, uint64_t holder, const recs_id *pattern) {
    recs_id dropped = *pattern;
    if (!recs_id_is_current(world, dropped)) return;
    RECS_EACH_PAIR_POOL_OF(pool, world, holder) {
        if (!covers(pool, dropped)) continue;
        for (uint32_t number; (number = recs_pair_pool_find(pool, holder, dropped)) != 0;) {
            recs_pair_pool_erase(pool, number);
        }
    }
}

static void renew_marks(recs_world *world, uint64_t slot) {
    uint32_t needed = 0;
    RECS_EACH_PAIR_POOL_OF(pool, world, slot) {
        recs_pair_lists lists = recs_pair_pool_lists(pool, slot);
        if (lists.first_held != 0 || lists.first_targeting != 0) needed |= pool->mark;
    }
    world->pair_marks[slot] = needed;
}

void recs_pair_pools_drop_all_held(recs_world *world, uint64_t holder) {
    RECS_EACH_PAIR_POOL_OF(pool, world, holder) {
        for (uint32_t number; (number = recs_pair_pool_lists(pool, holder).first_held) != 0;) {
            recs_pair_pool_erase(pool, number);
        }
    }
    if (holder < world->pair_mark_block.rows) renew_marks(world, holder);
}

bool recs_pair_pools_target(const recs_world *world, uint64_t slot) {
    RECS_EACH_PAIR_POOL_OF(pool, world, slot) {
        if (recs_pair_pool_lists(pool, slot).first_targeting != 0) return true;
    }
    return false;
}

void recs_pair_pools_drop_targeting(recs_world *world, uint64_t slot) {
    RECS_EACH_PAIR_POOL_OF(pool, world, slot) {
        for (uint32_t number; (number = recs_pair_pool_lists(pool, slot).first_targeting) != 0;) {
            recs_pair_pool_erase(pool, number);
        }
    }
    if (slot < world->pair_mark_block.rows) renew_marks(world, slot);
}
