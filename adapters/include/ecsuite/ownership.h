/* Feature `owned-values`. A value of an owning type crosses the ABI as a plain 32-bit integer, and
 * nothing changes hands. From it the adapter makes a value with a destructor, and from then on the
 * library is answerable for that. A dropped value should read as ECSUITE_DROPPED, so that a later
 * use of it shows. */
#ifndef ECSUITE_OWNERSHIP_H
#define ECSUITE_OWNERSHIP_H

#include <ecsuite/types.h>

#define ECSUITE_OWNERSHIP "ownership/1"

enum { ECSUITE_DROPPED = -0x0DEAD };

/* Told of each value that is made or copied, and of each that is dropped. It passes over a number
 * of 0 or less, which owns nothing, but takes ECSUITE_DROPPED for a value that is dropped twice. */
typedef struct ecsuite_ledger {
    void (*made)(int32_t number);
    void (*dropped)(int32_t number);
} ecsuite_ledger;

typedef struct ecsuite_ownership {
    uint32_t size;

    /* Comes before an owning type is defined, and may come again. The ledger is always the same,
     * and lasts as long as the process. */
    ecsuite_status (*use_ledger)(ecsuite_world *world, const ecsuite_ledger *ledger);
} ecsuite_ownership;

#endif
