/* The bits of handles, records and keys, from high to low:
 *
 *   entity     slot 48   | generation 16
 *   record     table 22  | row 26 | generation 16    a free slot has table 0, and links by its row
 *   id.head    route 16  | entity 48
 *   id.target  a pair's target, a component's world stamp, or 0
 *   key        slot 32   | target's slot 32          no generations: a key goes when a part dies
 *
 * A route tells the inline paths where a component is stored. Routes are never given out twice,
 * so a stale id finds nothing there and falls to the checked path, as route 0 always does. */
#ifndef RECS_DETAIL_ENCODING_H
#define RECS_DETAIL_ENCODING_H

#include <recs/detail/compiler.h>
#include <string.h>

#define RECS_DETAIL_INDEX_SHIFT 16
#define RECS_DETAIL_TABLE_SHIFT 42
#define RECS_DETAIL_ROUTE_SHIFT 48
#define RECS_DETAIL_ROW_MASK ((UINT32_C(1) << 26) - 1)
#define RECS_DETAIL_ENTITY_MASK ((UINT64_C(1) << RECS_DETAIL_ROUTE_SHIFT) - 1)

#define RECS_DETAIL_ANY (UINT64_C(0xFFFFFFFF) << RECS_DETAIL_INDEX_SHIFT)
#define RECS_DETAIL_ANY_BIT (UINT64_C(1) << 47) /* set in a wildcard, and in no live handle */

/* The head of a null id that a call made. It is not 0, so it does not end a list of terms. */
#define RECS_DETAIL_NOTHING (UINT64_C(0x7FFF) << RECS_DETAIL_ROUTE_SHIFT)

/* A world's stamp stays clear of the bits that make a key, and of a pending entity's mark. It is
 * odd in the world itself and in the id of a component with data, and even in that of a tag. */
#define RECS_DETAIL_STAMP_MASK UINT64_C(0x7FFF00000000FFFF)
#define RECS_DETAIL_HAS_DATA UINT64_C(1)

#define RECS_DETAIL_TABLE_ROUTES 0x4000U
#define RECS_DETAIL_FIRST_POOL_ROUTE 0x8000U
#define RECS_DETAIL_POOL_ROUTES 0x4000U
#define RECS_DETAIL_PAIR_BITS (UINT64_C(0xFFFF) << RECS_DETAIL_ROUTE_SHIFT)

typedef uint64_t recs_record;
typedef uint64_t recs_key;

RECS_INLINE uint32_t recs_record_row(recs_record record) {
    return (uint32_t)(record >> RECS_DETAIL_INDEX_SHIFT) & RECS_DETAIL_ROW_MASK;
}

RECS_INLINE size_t recs_record_table(recs_record record) {
    return (size_t)(record >> RECS_DETAIL_TABLE_SHIFT);
}

/* The 32 bits from `bit` up, which is a multiple of 8. They are loaded by themselves: arithmetic
 * that waits for a cache miss limits how many misses can overlap, and a load does not. */
RECS_INLINE uint32_t recs_record_part(const recs_record *record, unsigned bit) {
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    uint32_t part;
    memcpy(&part, (const unsigned char *)record + bit / 8, sizeof part);
    return part;
#else
    return (uint32_t)(*record >> bit);
#endif
}

/* `place` is a table's index, already shifted. */
RECS_INLINE recs_record recs_record_make(uint64_t place, uint32_t row, uint16_t generation) {
    return place | (uint64_t)row << RECS_DETAIL_INDEX_SHIFT | generation;
}

#endif
