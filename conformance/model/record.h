/* All that one entity holds. Snapshots share records and cells, which count their users. */
#ifndef MODEL_RECORD_H
#define MODEL_RECORD_H

#include "adapters/contract/catalogue.h"
#include "common/memory.h"

/* Bits of cell.doubts: why a library that declares so may hold another value. */
enum { DOUBT_NEW_VALUE = 1 << 0, DOUBT_BATCHED = 1 << 1 };

/* A value and its collection. A Versioned one is copied before it is written; an in-place one is
 * written where it is, for every view that shares it. */
typedef struct cell {
    size_t users;
    int64_t number;
    unsigned doubts;
    ARRAY(int32_t) list;
} cell;

typedef struct holding {
    ecsuite_id id;
    cell *value; /* null for an id without data */
    bool disabled;
    /* Of a child: the time of its attachment in the high half, and a serial number in the low. */
    uint64_t rank;
    bool rank_unknown;
} holding;

/* A key is an id, or (R,*) for all pairs of an exclusive relation. */
typedef struct written_key {
    ecsuite_id key;
    bool only_the_bit;
} written_key;

typedef struct record {
    size_t users;
    uint64_t made_in_step;
    holding *holdings;
    size_t count;
    uint64_t table;             /* a hash of the table-stored ids, whatever their order */
    ARRAY(written_key) written; /* by the transaction that has this record, or the present call */
} record;

/* The ECSUITE_ trait bits of the id's type; none for a plain entity or *. */
uint32_t id_traits(const ecsuite_id *id);
bool id_is_in_place(const ecsuite_id *id);

cell *cell_new(int64_t number, unsigned doubts);

/* Gives the holding a cell that nothing else uses. */
void holding_unshare(holding *self);

record *record_new(void);
record *record_copy(const record *original);
void record_release(record *self);

/* The first holding that the pattern covers, or null. */
holding *record_find(const record *self, const ecsuite_id *pattern);

/* The record becomes a user of the holding's cell. */
holding *record_add(record *self, holding added);

/* Moves the last holding into the gap. */
void record_drop(record *self, holding *dropped);

#endif
