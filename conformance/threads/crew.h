/* Threads that call one world, and the calls that they have in common.
 *
 * The first failure is kept, and from then on no member makes a call but to let go of a view. So a
 * case reads as if all went well, and asks crew_is_well() where it loops. */
#ifndef CONFORMANCE_CREW_H
#define CONFORMANCE_CREW_H

#include <stdatomic.h>

#include "adapters/host/call.h"
#include "common/random.h"

typedef struct crew {
    backend *target;
    call_object world;
    problem *why;
    atomic_bool has_failed;
} crew;

/* One thread's part. The zero value with a `crew` serves the main thread. */
typedef struct member {
    crew *crew;
    size_t index;
    rng random;
    reply answer;
    void *shared;
} member;

/* Makes a world in which the first committer wins, and defines A, B and C. */
void crew_make_world(member *self, const claims *library);
void crew_free_world(member *self);
void crew_share_world(member *self, bool shared);

/* Starts `count` threads together, and waits for them all. */
void crew_run(crew *self, size_t count, uint64_t seed, void (*work)(member *), void *shared);
bool crew_is_well(crew *self);
void crew_fail(crew *self, const char *format, ...) PRINTF_LIKE(2, 3);

/* The call must answer OK. Gives the reply's number. */
int64_t must(member *self, call request);

/* It must answer OK or `tolerated`. True for OK. */
bool may(member *self, call request, ecsuite_status tolerated);

call_object begin(member *self, int kind);
void release(member *self, call_object view);
ecsuite_entity spawn_with(member *self, call_object view, uint32_t type, int64_t number);
int64_t get_value(member *self, call_object view, ecsuite_entity entity, uint32_t type);
void set_value(member *self, call_object view, ecsuite_entity entity, uint32_t type,
               int64_t number);

/* Leaves the holders and their values in the member's answer. */
void query_holders(member *self, call_object view, uint32_t type);

/* Fails the crew if an entity is in the list twice. Sorts the list. */
void require_distinct(crew *self, ecsuite_entity *entities, size_t count, const char *what);

/* Now and then yields or sleeps for a moment, so that threads meet in ever new orders. */
void dawdle(member *self);

#endif
