#include "storage/lineage.h"

#include "storage/pair_pool.h"
#include <string.h>

#define UNPLACED UINT32_MAX
#define SPARE_STEPS 64U

/* With more gaps than this, stepping over them costs more than closing them. */
#define STEPS_A_GAP 12U

void recs_lineage_release(recs_world *world, recs_lineage *lineage) {
    recs_release(world, lineage->steps, lineage->bytes, RECS_WORD_ALIGNMENT);
    *lineage = (recs_lineage){0};
}

static recs_status make_room(recs_world *world, recs_lineage *lineage, const recs_pair_pool *pool) {
    uint64_t room = (uint64_t)pool->highest + pool->highest / 2 + SPARE_STEPS;
    uint64_t bytes = room * (sizeof *lineage->steps + sizeof *lineage->places);
    if (bytes > PTRDIFF_MAX) return RECS_NO_MEMORY;
    if (bytes > lineage->bytes) {
        recs_lineage_release(world, lineage);
        lineage->steps = recs_allocate(world, (size_t)bytes, RECS_WORD_ALIGNMENT);
        if (!lineage->steps) return RECS_NO_MEMORY;
        lineage->bytes = (size_t)bytes;
    }
    lineage->room = (uint32_t)room;
    lineage->places = (uint32_t *)(void *)(lineage->steps + room);
    return RECS_OK;
}

/* Climbs from each pair to one that is placed, and lists that path from the top. A cycle starts
 * wherever a climb enters it. Number 0 stands for the pair that a root lacks. */
static void list_anew(const recs_world *world, recs_lineage *lineage, const recs_pair_pool *pool) {
    uint32_t *places = lineage->places, count = 0;
    memset(places, 0xFF, (pool->highest + (size_t)1) * sizeof *places);
    places[0] = 0;
    for (uint32_t start = 1; start <= pool->highest; start++) {
        if (recs_pooled_pair_at(pool, start)->holder == 0) continue;
        uint32_t end = count;
        for (uint32_t pair = start; places[pair] == UNPLACED; end++) {
            places[pair] = 0;
            pair = recs_pair_pool_lists(pool, recs_pooled_pair_at(pool, pair)->target).first_held;
        }
        for (uint32_t pair = start, place = end; place-- > count;) {
            uint32_t parent = recs_pooled_pair_at(pool, pair)->target;
            lineage->steps[place] =
                (recs_descent_step){recs_pooled_pair_holder(world, pool, pair), parent, pair};
            places[pair] = place;
            pair = recs_pair_pool_lists(pool, parent).first_held;
        }
        count = end;
    }
    lineage->count = lineage->settled = count;
    lineage->gaps = 0;
}

/* Moves the children of each new step behind it, which makes them new steps too. A cycle goes round
 * until there is no room. */
static void move_descendants(recs_lineage *lineage, const recs_pair_pool *pool) {
    for (; lineage->room != 0 && lineage->settled < lineage->count; lineage->settled++) {
        uint64_t slot = recs_slot_of(lineage->steps[lineage->settled].child);
        RECS_EACH_PAIR_TARGETING(pair, pool, slot) {
            if (lineage->places[pair] > lineage->settled) continue;
            recs_descent_step step = lineage->steps[lineage->places[pair]];
            recs_lineage_erase(lineage, pair);
            recs_lineage_append(lineage, step);
        }
    }
}

static void close_gaps(recs_lineage *lineage) {
    recs_descent_step *steps = lineage->steps;
    uint32_t *places = lineage->places, kept = 0;
    for (const recs_descent_step *at = steps, *end = steps + lineage->count; at != end; at++) {
        const recs_descent_step step = *at;
        steps[kept] = step;
        places[step.pair] = kept;
        kept += step.pair != 0;
    }
    lineage->count = lineage->settled = kept;
    lineage->gaps = 0;
}

recs_status recs_lineage_settle(recs_world *world, recs_lineage *lineage,
                                const recs_pair_pool *pool) {
    move_descendants(lineage, pool);
    if (lineage->room == 0) {
        RECS_TRY(make_room(world, lineage, pool));
        list_anew(world, lineage, pool);
    } else if (lineage->gaps > lineage->count / STEPS_A_GAP) {
        close_gaps(lineage);
    }
    return RECS_OK;
}
