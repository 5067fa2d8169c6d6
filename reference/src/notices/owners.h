/* Values that own something. A move copies their bytes, so only their end is seen here: each value
 * leaves the world by recs_owner_let_go, a transaction or a buffer by recs_drop. */
#ifndef RECS_OWNERS_H
#define RECS_OWNERS_H

#include "notices/queue.h"
#include "state.h"

/* Of one type. Undo records and logs borrow the bytes of values that have left the world, so those
 * wait here until nothing can have them. */
typedef struct recs_owner {
    recs_entity component;
    recs_type *type;
    void (*drop)(void *value, void *context);
    void *context;
    recs_queue graves;
    size_t promised;
    struct recs_owner *next;
} recs_owner;

/* Drops a value at once, if its type owns. It need be aligned only to 8 bytes. Needs no latch. */
void recs_drop(const recs_type *type, void *value);

/* The first makes sure that the second cannot fail. These three need the lock. */
recs_status recs_owner_promise(recs_world *world, const recs_type *type);
void recs_owner_let_go(recs_world *world, const recs_type *type, void *value);
void recs_owner_reclaim(recs_world *world, const recs_type *type);

/* For recs_drop: a type of this component or relation, dead or alive. Null unless it owns. */
const recs_type *recs_owning_type(const recs_world *world, recs_id id);

/* Drops all that a world holds, which is about to be freed. It has no transaction or listener. */
void recs_owners_drop_all(recs_world *world);

#endif
