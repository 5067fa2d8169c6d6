/* Why a call was refused. A call that returns anything but RECS_OK has changed nothing. */
#ifndef RECS_STATUS_H
#define RECS_STATUS_H

#include <recs/detail/compiler.h>

#define RECS_STATUSES(X)                                                                           \
    X(RECS_OK, "ok")                                                                               \
    X(RECS_DEAD, "dead")           /* an entity, or a part of an id, is not alive */               \
    X(RECS_ABSENT, "absent")       /* the entity does not hold the id */                           \
    X(RECS_DISABLED, "disabled")   /* the entity holds the id, switched off */                     \
    X(RECS_INVALID, "invalid")     /* an argument makes no sense, such as a wrong size */          \
    X(RECS_WILDCARD, "wildcard")   /* the call needs one exact id */                               \
    X(RECS_ITERATING, "iterating") /* a structural change during a direct iteration */             \
    X(RECS_BUSY, "busy")           /* open transactions, or a shared world, rule the call out */   \
    X(RECS_LIMIT, "limit")         /* one of the RECS_MAX_ limits */                               \
    X(RECS_OVERFLOW, "overflow")   /* a size or count does not fit its type */                     \
    X(RECS_NO_MEMORY, "no-memory")                                                                 \
    X(RECS_ALREADY_RENTED, "already-rented")                                                       \
    X(RECS_NOT_RENTED, "not-rented")                                                               \
    X(RECS_CONFLICT, "conflict") /* another transaction committed first */                         \
    X(RECS_READ_ONLY, "read-only")                                                                 \
    X(RECS_FINISHED, "finished") /* the transaction has committed or rolled back */

#define RECS_STATUS_CONSTANT(constant, name) constant,
typedef enum recs_status { RECS_STATUSES(RECS_STATUS_CONSTANT) } recs_status;
#undef RECS_STATUS_CONSTANT

/* The name in the table above, or "unknown". */
RECS_API const char *recs_status_name(recs_status status);

#endif
