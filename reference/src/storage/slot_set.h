/* Sets of slots. Their layout is in recs/detail/layout.h. */
#ifndef RECS_SLOT_SET_H
#define RECS_SLOT_SET_H

#include "state.h"
#include "storage/growth.h"
#include <string.h>

static inline void recs_slot_set_release(recs_world *world, recs_slot_set *set) {
    recs_release(world, set->words, set->word_count * sizeof *set->words, RECS_WORD_ALIGNMENT);
    *set = (recs_slot_set){0};
}

static inline recs_status recs_slot_set_reserve(recs_world *world, recs_slot_set *set,
                                                size_t slot) {
    if (slot / 64 < set->word_count) return RECS_OK;
    recs_slot_set grown = {NULL, (uint32_t)(recs_pool_capacity_for(slot) / 64), set->count};
    grown.words = recs_allocate(world, grown.word_count * sizeof *grown.words, RECS_WORD_ALIGNMENT);
    if (!grown.words) return RECS_NO_MEMORY;
    for (uint32_t i = 0; i < grown.word_count; i++) {
        grown.words[i] = i < set->word_count ? set->words[i] : 0;
    }
    recs_slot_set_release(world, set);
    *set = grown;
    return RECS_OK;
}

/* There must be room for the slot, whose bit must be the opposite. */
static inline void recs_slot_set_flip(recs_slot_set *set, uint64_t slot, bool sets) {
    set->words[slot / 64] ^= UINT64_C(1) << slot % 64;
    set->count += sets ? 1 : UINT32_MAX;
}

/* The first member from `slot` on, or else 64 times the words. */
static inline size_t recs_slot_set_next(const recs_slot_set *set, size_t slot) {
    for (; slot / 64 < set->word_count; slot = (slot | 63) + 1) {
        uint64_t bits = set->words[slot / 64] >> slot % 64;
        if (bits != 0) return slot + recs_lowest_bit(bits);
    }
    return (size_t)set->word_count * 64;
}

static inline void recs_slot_set_clear(recs_slot_set *set) {
    if (set->count != 0) memset(set->words, 0, set->word_count * sizeof *set->words);
    set->count = 0;
}

#endif
