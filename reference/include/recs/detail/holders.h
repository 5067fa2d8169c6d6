/* The inline paths of recs/holders.h. No call gets the walk's address, so it stays in registers. */
#ifndef RECS_DETAIL_HOLDERS_H
#define RECS_DETAIL_HOLDERS_H

RECS_API recs_holders recs_detail_open_holders(const char *site, recs_world *world,
                                               recs_id component);

/* Does nothing if the iteration has ended. */
RECS_API void recs_detail_end_iteration(recs_world *world, uint64_t serial);

/* Stops the program if it has. */
RECS_API void recs_detail_require_iteration(const recs_world *world, uint64_t serial);
RECS_API void recs_detail_stop_for_failed_start(const char *step, recs_status status);

RECS_INLINE recs_holders recs_detail_pool_holders(const char *site, recs_world *world,
                                                  recs_id component) {
    const recs_holders holders = recs_detail_open_holders(site, world, component);
    return holders;
}

RECS_INLINE recs_holders recs_pool_holders(recs_world *world, recs_id component) {
    return recs_detail_pool_holders(RECS_DETAIL_NOWHERE, world, component);
}

#define recs_pool_holders(...) recs_detail_pool_holders(RECS_DETAIL_HERE, __VA_ARGS__)

RECS_INLINE void recs_holders_end(recs_holders *holders) {
    if (holders->world) recs_detail_end_iteration(holders->world, holders->serial);
    holders->world = NULL;
    holders->bits = holders->word_count = 0;
}

RECS_INLINE bool recs_holders_next(recs_holders *holders) {
    while (RECS_UNLIKELY(holders->bits == 0)) {
        if (holders->next_word >= holders->word_count) {
            if (holders->status != RECS_OK) {
                recs_detail_stop_for_failed_start("recs_holders_next", holders->status);
            }
            recs_holders_end(holders);
            return false;
        }
        if (RECS_UNLIKELY(holders->serial != recs_core_of(holders->world)->newest_iteration)) {
            recs_detail_require_iteration(holders->world, holders->serial);
        }
        holders->bits = holders->words[holders->next_word++];
    }
    holders->place = (holders->next_word - 1) * 64 + recs_lowest_bit(holders->bits);
    holders->bits &= holders->bits - 1;
    holders->value = holders->values ? holders->values + holders->place * holders->size : NULL;
    return true;
}

RECS_INLINE recs_entity recs_holders_entity(const recs_holders *holders) {
    if (holders->pool->holders) return holders->pool->holders[holders->place];
    uint16_t generation = (uint16_t)(holders->pool->owners[holders->place] - 1);
    return recs_entity_from_bits((uint64_t)holders->place << RECS_DETAIL_INDEX_SHIFT | generation);
}

#endif
