/* Walking one pool, which is far quicker than a query when a system needs nothing else:
 *
 *     for (recs_holders each = recs_pool_holders(world, burning); recs_holders_next(&each);) {
 *         ((Burning *)each.value)->seconds -= step;
 *     }
 *
 * It is a direct iteration, as in recs/query.h: disabled holders come too, structural changes are
 * RECS_ITERATING until it ends, and open snapshots keep their values. */
#ifndef RECS_HOLDERS_H
#define RECS_HOLDERS_H

#include <recs/detail/layout.h>
#include <recs/status.h>

typedef struct recs_holders {
    void *value;        /* null for a tag */
    recs_status status; /* why the walk could not start, if it could not */

    const recs_pool *pool; /* private, as are those below */
    recs_world *world;     /* null once the walk has ended */
    uint64_t serial;
    const uint64_t *words; /* a bit for each place that is taken */
    unsigned char *values;
    size_t size;
    size_t place;
    size_t next_word;
    size_t word_count;
    uint64_t bits; /* the holders of the present word that are still to come */
} recs_holders;

/* RECS_INVALID unless the id is a live component with pool storage; RECS_BUSY in a shared world. */
RECS_INLINE recs_holders recs_pool_holders(recs_world *world, recs_id component);

/* Steps to the next holder. When there is none, ends the walk and returns false.
 * Stops the program if the walk could not start: to handle that, read `status` first. */
RECS_INLINE bool recs_holders_next(recs_holders *holders);

RECS_INLINE recs_entity recs_holders_entity(const recs_holders *holders);

/* Ends a walk that is left early. Harmless on one that has ended. */
RECS_INLINE void recs_holders_end(recs_holders *holders);

#include <recs/detail/holders.h>

#endif
