/* What the suite knows of each operation. The rows are in operations.def. */
#ifndef ECSUITE_CONTRACT_OPERATIONS_H
#define ECSUITE_CONTRACT_OPERATIONS_H

#include "adapters/contract/claims.h"

#define REQUIRED FEATURE_END

typedef enum operation {
#define OPERATION(constant, ...) OP_##constant,
#include "adapters/contract/operations.def"
    OP_END
} operation;

/* What a backend makes, and must be told to free. */
typedef enum object_type {
    OBJECT_NONE,
    OBJECT_WORLD,
    OBJECT_VIEW,
    OBJECT_QUERY,
    OBJECT_REFERENCE,
    OBJECT_OBSERVER,
    OBJECT_TRACKER,
    OBJECT_END
} object_type;

/* A call names these as its `world`, and all others as its `object`. */
static inline bool object_acts_as_world(object_type type) {
    return type == OBJECT_WORLD || type == OBJECT_VIEW;
}

/* What a call may do to a world's entities. */
enum {
    EFFECT_NONE = 0,
    EFFECT_WRITES = 1 << 0,                     /* a read-only view refuses it */
    EFFECT_STRUCTURAL = 1 << 1 | EFFECT_WRITES, /* an iteration may refuse it */
    EFFECT_MAY_KILL = 1 << 2,                   /* so a later spawn may reuse a slot */
    EFFECT_RESETS = 1 << 3 | EFFECT_MAY_KILL,
    EFFECT_REMOVES_ID = 1 << 4, /* which may be a wildcard, under `wildcard-remove` */
    EFFECT_DRAINS = 1 << 5      /* it only reads the world, but a second call answers otherwise */
};

/* The fields of a call that an argument fills, beside `world`. */
enum {
    IN_ENTITY = 1 << 0,
    IN_ID = 1 << 1,
    IN_VALUES = 1 << 2,
    IN_TERMS = 1 << 3,
    IN_ENTITIES = 1 << 4,
    IN_TYPES = 1 << 5,
    IN_NUMBER = 1 << 6,
    IN_OBJECT = 1 << 7,
    IN_CONFIG = 1 << 8,
    IN_INNER = 1 << 9,
    IN_BATCHES = 1 << 10
};

/* X(constant, fields, its keys on the pipe as docs/pipe.md gives them) */
#define ARGUMENT_TYPES(X)                                                                          \
    X(WORLD, 0, "") /* or a view that takes the call */                                            \
    X(VIEW, 0, "")                                                                                 \
    X(OBJECT, IN_OBJECT, "`object`")                                                               \
    X(CONFIG, IN_CONFIG, "")                                                                       \
    X(ENTITY, IN_ENTITY, "`entity`")                                                               \
    X(ENTITIES, IN_ENTITIES, "`entities`")                                                         \
    X(ID, IN_ID, "`id`")                                                                           \
    X(ID_AGAIN, IN_ID, "the `id` again") /* that the object was made with */                       \
    X(IDS, IN_VALUES, "`ids`")           /* values with no number */                               \
    X(TYPE, IN_ID, "`id`")                                                                         \
    X(DEFINITION, IN_ID, "`id`, `size`, `alignment`, `traits`")                                    \
    X(TYPES, IN_TYPES, "`types`")                                                                  \
    X(VALUE, IN_VALUES, "`id`, `value`")                                                           \
    X(VALUES, IN_VALUES, "`values`")                                                               \
    X(BATCH, IN_NUMBER | IN_VALUES, "`count`, `values`")                                           \
    X(COUNT, IN_NUMBER, "`count`") /* unsigned */                                                  \
    X(TERMS, IN_TERMS, "`terms`")                                                                  \
    X(TERMS_AGAIN, IN_TERMS, "the `terms` again")                                                  \
    X(INNER, IN_INNER, "`do`") /* run for each match, and on it if its entity is 0 */              \
    X(COMMAND, IN_INNER, "`do`")                                                                   \
    X(SYSTEM, IN_NUMBER, "`system`")                                                               \
    X(BATCHES, IN_BATCHES, "`batches`")                                                            \
    X(BEGIN_KIND, IN_NUMBER, "`kind`")                                                             \
    X(OPEN_MODE, IN_NUMBER, "`mode`")                                                              \
    X(ITEM, IN_NUMBER, "`item`")                                                                   \
    X(EVENT_KIND, IN_NUMBER, "`kind`")                                                             \
    X(EVENT_KIND_AGAIN, IN_NUMBER, "the `kind` again")                                             \
    X(REACTION, IN_INNER, "") /* which may be missing */                                           \
    X(CHANGE_KIND, IN_NUMBER, "`kind`")                                                            \
    X(FURTHER_TERMS, IN_TERMS, "`terms`") /* beside the call's id */                               \
    X(INDEX, IN_NUMBER, "`index`")                                                                 \
    X(SHARED, IN_NUMBER, "`shared`") /* 1 to share the world, 0 to take it back */

typedef enum argument_type {
    ARGUMENT_END,
#define ARGUMENT_CONSTANT(constant, fields, keys) ARGUMENT_##constant,
    ARGUMENT_TYPES(ARGUMENT_CONSTANT)
#undef ARGUMENT_CONSTANT
} argument_type;

/* What an answer of OK comes with: X(constant, the result as docs/pipe.md gives it). It is in the
 * reply's `number` unless a comment says otherwise. */
#define RETURN_TYPES(X)                                                                            \
    X(VOID, "")   /* nothing, and it cannot fail */                                                \
    X(STATUS, "") /* nothing */                                                                    \
    X(FLAG, "true or false")                                                                       \
    X(NUMBER, "number")                                                                            \
    X(SIGNED_NUMBER, "number")                                                                     \
    X(CAPACITY, "number")                                                                          \
    X(SLOTS, "number")                                                                             \
    X(POOL_BUCKETS, "number")                                                                      \
    X(VALUE, "number, or the status `absent`")                                                     \
    X(ENTITY, "entity")                                                                            \
    X(PLACEHOLDER, "for a spawn, its placeholder")                                                 \
    X(OBJECT, "object")                                                                            \
    X(NEW_ENTITIES, "list of entities") /* `entities` */                                           \
    X(ENTITIES, "list of entities")     /* `entities` */                                           \
    X(LEDGER, "list of numbers")        /* `numbers` */                                            \
    /* `entities`, `ids` and, if they have values, `numbers` */                                    \
    X(EVENTS, "list of `[entity,id,value]`")                                                       \
    X(IDS, "list of ids")       /* `ids` */                                                        \
    X(ITEMS, "list of numbers") /* `numbers` */                                                    \
    /* `entities` and `runs`, and in `numbers` each entity's column values in turn */              \
    X(ROWS, "list of rows")                                                                        \
    /* `entities`, and in `number` the first status of an inner call that was not OK */            \
    X(VISITS, "`{\"visited\":[entities],\"status\":\"ok\"}`")                                      \
    /* placeholder numbers[i] became entities[i], and `number` commands were skipped */            \
    X(FLUSH, "`{\"spawned\":[[placeholder,entity]],\"skipped\":0}`")

typedef enum return_type {
#define RETURN_CONSTANT(constant, description) RETURNS_##constant,
    RETURN_TYPES(RETURN_CONSTANT)
#undef RETURN_CONSTANT
} return_type;

enum { MOST_ARGUMENTS = 6 };

typedef struct operation_info {
    const char *name;
    feature needs;
    const char *clause;
    unsigned effects;
    object_type makes, uses, frees; /* what it frees, it uses */
    bool can_be_recorded;
    uint32_t command_kind;
    return_type returns;
    argument_type arguments[MOST_ARGUMENTS + 1]; /* they end at ARGUMENT_END */
    const char *note;
} operation_info;

const operation_info *operation_describe(operation op);

/* The IN_ bits of all its arguments. */
unsigned operation_fields(operation op);
bool operation_takes(operation op, argument_type type);
bool operation_has_effect(operation op, unsigned effect);
operation operation_that_frees(object_type type);

/* By ECSUITE_BEGIN_, ECSUITE_ON_ and ECSUITE_TRACK_ constant, and then a null. */
extern const char *const begin_kind_names[], *const event_kind_names[], *const change_kind_names[];

#endif
