/* The operations of the case language. The reader and the writer both go by this table. */
#ifndef CONFORMANCE_VERBS_H
#define CONFORMANCE_VERBS_H

#include "adapters/host/call.h"

/* What may follow `->`, besides a status. */
typedef enum result_kind {
    RESULT_NONE,
    RESULT_TRUTH,
    RESULT_NUMBER,
    RESULT_VALUE, /* a number, or an entity for a link */
    RESULT_STATE,
    RESULT_ENTITIES,
    RESULT_ROWS, /* entities, with or without their values */
    RESULT_IDS,
    RESULT_NUMBERS,  /* in any order */
    RESULT_SEQUENCE, /* numbers in order */
} result_kind;

/* The letters of a verb's form, and the field of a step that each fills:
 *
 *   e  an entity: subject           i  an id: id                 q, r  a query, a reference: object
 *   o  another entity: entities     d  an id with data: id       Q, R  a new one: object
 *   L  a list of them: entities     p  a pair: id                W, H  a new view, handle: object
 *   n  a new label: entities        w  a wildcard: id            #     a count: number
 *   f  an optional one: entities    y  a type: id                s     a 32-bit integer: number
 *   N  a range of them: entities    l  a relation R: id (R,*)    k     what to begin: number, view
 *   v  a value: values              Y  types: types              S     settings: config
 *   V  any number of them: values   M  a mask: types             B     batches: batches
 *   T  terms: terms                 I  `do OPERATION`: inner     !     the word `shrink`
 *
 * X(constant, name, form, the call that it makes, result). Verbs of one name differ in form. */
#define VERBS(X)                                                                                   \
    X(SPAWN, "spawn", "nV", SPAWN, NONE)                                                           \
    X(DESTROY, "destroy", "e", DESTROY, NONE)                                                      \
    X(CLEAR, "clear", "e", CLEAR, NONE)                                                            \
    X(SPAWN_MANY, "spawn-many", "NV", SPAWN_MANY, NONE)                                            \
    X(DESTROY_MANY, "destroy-many", "L", DESTROY_MANY, NONE)                                       \
    X(DESTROY_MATCHING, "destroy-matching", "T", DESTROY_MATCHING, NONE)                           \
    X(REMOVE_MATCHING, "remove-matching", "iT", REMOVE_MATCHING, NONE)                             \
    X(ADD, "add", "ei", ADD, NONE)                                                                 \
    X(SET, "set", "ev", SET, NONE)                                                                 \
    X(INSERT, "insert", "ev", SET, NONE)                                                           \
    X(REMOVE, "remove", "ei", REMOVE, NONE)                                                        \
    X(ALIVE, "alive", "e", ALIVE, TRUTH)                                                           \
    X(HAS, "has", "ei", HAS, TRUTH)                                                                \
    X(GET, "get", "ed", GET, VALUE)                                                                \
    X(COUNT, "count", "", COUNT, NUMBER)                                                           \
    X(IDS, "ids", "e", LIST_IDS, IDS)                                                              \
    X(ALIGNED, "aligned", "ei", ADDRESS, TRUTH)                                                    \
    X(QUERY, "query", "T", QUERY, ROWS)                                                            \
    X(CACHE, "cache", "QT", QUERY_NEW, NONE)                                                       \
    X(RUN, "run", "q", QUERY_RUN, ROWS)                                                            \
    X(UNCACHE, "uncache", "q", QUERY_FREE, NONE)                                                   \
    X(REFERENCE, "reference", "Red", REFERENCE_NEW, NONE)                                          \
    X(READ, "read", "r", REFERENCE_GET, VALUE)                                                     \
    X(ITERATE, "iterate", "TI", ITERATE, ENTITIES)                                                 \
    X(DEFINE, "define", "Y", DEFINE, NONE)                                                         \
    X(WORLD, "world", "WS", WORLD_NEW, NONE)                                                       \
    X(DROP, "drop", "", RELEASE, NONE)                                                             \
    X(SAME_TABLE, "same-table", "eo", TABLE_OF, TRUTH)                                             \
    X(RUNS, "runs", "T", QUERY, NUMBERS)                                                           \
    X(SPAWN_MASK, "spawn-mask", "NM", MASK_SPAWN, NONE)                                            \
    X(MASK, "mask", "e", MASK_READ, IDS)                                                           \
    X(HAS_MASK, "has", "eM", MASK_TEST, TRUTH)                                                     \
    X(QUERY_MASK, "query", "M", MASK_QUERY, ENTITIES)                                              \
    X(CONFIG, "config", "S", WORLD_NEW, NONE)                                                      \
    X(CAPACITY, "capacity", "", CAPACITY, NUMBER)                                                  \
    X(SLOTS, "slots", "", SLOTS, NUMBER)                                                           \
    X(POOL_BUCKETS, "pool-buckets", "", POOL_BUCKETS, NUMBER)                                      \
    X(POOL_CAPACITY, "pool-capacity", "y", POOL_CAPACITY, NUMBER)                                  \
    X(BYTES, "bytes", "", BYTES, NUMBER)                                                           \
    X(FILL, "fill", "#f", SPAWN, NONE)                                                             \
    X(RESERVE, "reserve", "#", RESERVE, NONE)                                                      \
    X(RESET, "reset", "", RESET, NONE)                                                             \
    X(RESET_SHRINK, "reset", "!", RESET_SHRINK, NONE)                                              \
    X(TARGETS, "targets", "el", LIST_PAIRS, ENTITIES)                                              \
    X(PAIRS, "pairs", "ew", LIST_PAIRS, IDS)                                                       \
    X(DESTROY_CHILDREN, "destroy-children", "p", DESTROY_CHILDREN, NONE)                           \
    X(DESTROY_TYPE, "destroy-type", "y", DESTROY_TYPE, NONE)                                       \
    X(RENT, "rent", "s", RENT, NONE)                                                               \
    X(RETURN, "return", "s", RETURN, NONE)                                                         \
    X(CLEAR_BUFFERS, "clear-buffers", "", CLEAR_BUFFERS, NONE)                                     \
    X(FLUSH, "flush", "", FLUSH_ALL, ENTITIES)                                                     \
    X(FLUSH_BATCHES, "flush", "B", FLUSH_BATCHES, ENTITIES)                                        \
    X(SKIPPED, "skipped", "", END, NUMBER)                                                         \
    X(RENTED, "rented", "", RENTED, NUMBER)                                                        \
    X(QUEUED, "queued", "", QUEUED, NUMBER)                                                        \
    X(BUFFER_ID, "buffer-id", "s", BUFFER_ID, NUMBER)                                              \
    X(PLACEHOLDER, "placeholder", "e", END, SEQUENCE)                                              \
    X(BEGIN, "begin", "k", BEGIN, NONE)                                                            \
    X(COMMIT, "commit", "", COMMIT, NONE)                                                          \
    X(ROLLBACK, "rollback", "", ROLLBACK, NONE)                                                    \
    X(ENABLE, "enable", "ei", ENABLE, NONE)                                                        \
    X(ENABLE_WITH, "enable", "ev", ENABLE_WITH, NONE)                                              \
    X(DISABLE, "disable", "ei", DISABLE, NONE)                                                     \
    X(STATE, "state", "ei", STATE, STATE)                                                          \
    X(SPAWN_AS, "spawn", "nMV", SPAWN_AS, NONE)                                                    \
    X(SPAWN_MANY_AS, "spawn-many", "NMV", SPAWN_AS, NONE)                                          \
    X(OPEN, "open", "He", OPEN, NONE)                                                              \
    X(OPEN_MUT, "open-mut", "He", OPEN, NONE)                                                      \
    X(TRY_OPEN, "try-open", "He", OPEN, TRUTH)                                                     \
    X(TRY_OPEN_MUT, "try-open-mut", "He", OPEN, TRUTH)                                             \
    X(APPEND, "append", "eys", APPEND, NONE)                                                       \
    X(ITEMS, "items", "ey", ITEMS, SEQUENCE)                                                       \
    X(ACCESSOR, "accessor", "WM", ACCESSOR, NONE)                                                  \
    X(WORKER, "worker", "W", WORKER, NONE)                                                         \
    X(RETAINED_BYTES, "retained-bytes", "", RETAINED_BYTES, NUMBER)

typedef enum verb {
#define VERB_CONSTANT(constant, name, form, op, result) VERB_##constant,
    VERBS(VERB_CONSTANT) VERB_END
#undef VERB_CONSTANT
} verb;

typedef struct verb_info {
    const char *name;
    const char *form;
    operation op; /* OP_END if it makes no call */
    result_kind result;
} verb_info;

extern const verb_info verb_table[VERB_END];

/* Whether the verb's form has any of these letters. */
static inline bool verb_takes(verb which, const char *letters) {
    for (const char *part = verb_table[which].form; *part; part++)
        for (const char *letter = letters; *letter; letter++)
            if (*part == *letter) return true;
    return false;
}

/* Whether it binds the labels in a step's `entities`. */
bool verb_spawns(verb which);
/* Whether it binds a step's `object`. */
bool verb_makes_object(verb which);
bool verb_can_be_recorded(verb which);
bool verb_flushes(verb which);
bool verb_only_reads(verb which);
/* The feature that a verb needs though none of its calls does, or REQUIRED. */
feature verb_unseen_need(verb which);

/* By ECSUITE_BEGIN_ constant. */
extern const char *const begin_kind_names[4];

#endif
