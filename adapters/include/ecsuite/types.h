/* The values that cross the adapter ABI. These layouts and numbers never change. */
#ifndef ECSUITE_TYPES_H
#define ECSUITE_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The adapter's own world, or a view of one (see transactions.h). Adapters cast to and from it. */
typedef struct ecsuite_world ecsuite_world;

/* Zero is never alive, so an adapter re-encodes the handles of a library that uses it. */
typedef uint64_t ecsuite_entity;

/* Numbered from 0 in this order; new ones are added at the end. REFUSED stands for any named error
 * from DEAD on, in a library that does not tell them apart. UNSUPPORTED says that the library has
 * no way to do this, and changes nothing. docs/spec/README.md says what the errors mean. */
#define ECSUITE_STATUSES(X)                                                                        \
    X(OK, "ok")                                                                                    \
    X(UNSUPPORTED, "unsupported")                                                                  \
    X(ABSENT, "absent")                                                                            \
    X(DISABLED, "disabled")                                                                        \
    X(CONFLICT, "conflict")                                                                        \
    X(REFUSED, "refused")                                                                          \
    X(DEAD, "dead")                                                                                \
    X(INVALID, "invalid")                                                                          \
    X(WILDCARD, "wildcard")                                                                        \
    X(ITERATING, "iterating")                                                                      \
    X(BUSY, "busy")                                                                                \
    X(LIMIT, "limit")                                                                              \
    X(OVERFLOW, "overflow")                                                                        \
    X(NO_MEMORY, "no-memory")                                                                      \
    X(ALREADY_RENTED, "already-rented")                                                            \
    X(NOT_RENTED, "not-rented")                                                                    \
    X(READ_ONLY, "read-only")                                                                      \
    X(FINISHED, "finished")

typedef int32_t ecsuite_status;
enum {
#define ECSUITE_STATUS_CONSTANT(constant, name) ECSUITE_##constant,
    ECSUITE_STATUSES(ECSUITE_STATUS_CONSTANT) ECSUITE_STATUS_COUNT
#undef ECSUITE_STATUS_CONSTANT
};

/* Values of ecsuite_id.type that are not in the catalogue. */
enum {
    ECSUITE_ANY_RELATION = 0x7FFFFFFF, /* the * of (*,t) and (*,*) */
    ECSUITE_BY_ENTITY = 0x7FFFFFFE     /* an ordinary entity serves as the tag or relation */
};

/* Values of ecsuite_id.form. */
enum { ECSUITE_PLAIN, ECSUITE_PAIR, ECSUITE_PAIR_ANY_TARGET };

/* Something that an entity can hold. An adapter that claims neither `pairs` nor `entity-ids` is
 * only ever sent plain catalogue types, and reads `type` alone. */
typedef struct ecsuite_id {
    uint32_t type;
    uint32_t form;
    ecsuite_entity entity; /* when type is ECSUITE_BY_ENTITY, else 0 */
    ecsuite_entity target; /* when form is ECSUITE_PAIR, else 0 */
} ecsuite_id;

/* An id and the bytes of its value, aligned for its type. `data` is null for a tag, and only then.
 * Like every pointer that the suite passes, it is valid during the call alone. */
typedef struct ecsuite_value {
    ecsuite_id id;
    const void *data;
} ecsuite_value;

/* Values of ecsuite_term.match. The last two follow ChildOf, under the feature `ancestor-terms`. */
enum {
    ECSUITE_ALL_OF,
    ECSUITE_NONE_OF,
    ECSUITE_ANY_OF,
    ECSUITE_IS_ENABLED,
    ECSUITE_IS_DISABLED,
    ECSUITE_AN_ANCESTOR_HAS,
    ECSUITE_NO_ANCESTOR_HAS
};

/* Any-of terms with the same `group` are adjacent, and an entity must hold one id of each group. */
typedef struct ecsuite_term {
    ecsuite_id id;
    uint32_t match;
    uint32_t group;
} ecsuite_term;

/* Takes a query's matches while the library's own iteration is open, a run at a time. A run may be
 * one entity long; under the `tables` feature it is all that the library hands out at once.
 *
 * `columns` has an entry for each term: `count` adjacent values for an all-of or is-enabled term
 * whose id has data and is no wildcard. Other entries are not read. */
typedef struct ecsuite_visitor {
    void *context;
    void (*rows)(void *context, size_t count, const ecsuite_entity *entities,
                 const void *const *columns);
} ecsuite_visitor;

/* Takes a list of ids, in any order. */
typedef struct ecsuite_id_sink {
    void *context;
    void (*id)(void *context, const ecsuite_id *id);
} ecsuite_id_sink;

/* Takes a list of entities, in order. */
typedef struct ecsuite_entity_sink {
    void *context;
    void (*entity)(void *context, ecsuite_entity entity);
} ecsuite_entity_sink;

#endif
