/* Above its entity, a handle carries a seal: the serial of its transaction and, in a debug build,
 * a token of the thread that opened it. */
#ifndef RECS_HANDLE_H
#define RECS_HANDLE_H

#include "transactions/tx.h"
#include <recs/open.h>

#define RECS_SEAL_SHIFT RECS_DETAIL_TABLE_SHIFT

static inline uint64_t recs_seal_of(const recs_tx *tx) {
    uint64_t seal = recs_tx_serial(tx);
#ifndef NDEBUG
    seal += recs_thread_token();
#endif
    return seal << RECS_SEAL_SHIFT;
}

static inline recs_entity recs_entity_behind(recs_handle handle) {
    return recs_entity_from_bits(handle.bits & ((UINT64_C(1) << RECS_SEAL_SHIFT) - 1));
}

static inline recs_status recs_handle_check(recs_handle handle) {
    bool sealed = handle.tx && (handle.bits ^ recs_seal_of(handle.tx)) >> RECS_SEAL_SHIFT == 0;
    return sealed ? RECS_OK : RECS_INVALID;
}

#endif
