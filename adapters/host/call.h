/* One operation as data, and its answer. A plug-in, a pipe and the model all take the same calls,
 * so nothing above them knows which it talks to. Values are numbers here (see catalogue.h). */
#ifndef ECSUITE_HOST_CALL_H
#define ECSUITE_HOST_CALL_H

#include "adapters/host/claims.h"
#include "common/memory.h"

#include <ecsuite/commands.h>
#include <ecsuite/transactions.h>

/* The fields of a call that an operation reads. All but world-new read `world` too. */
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

/* The fields of a reply that an operation fills when it answers OK. */
enum {
    OUT_FLAG = 1 << 0,   /* number is 0 or 1 */
    OUT_NUMBER = 1 << 1, /* number */
    OUT_ENTITY = 1 << 2, /* number holds a handle */
    OUT_OBJECT = 1 << 3, /* number holds a world, view, query or reference */
    OUT_ENTITIES = 1 << 4,
    OUT_ROWS = 1 << 5, /* entities, runs, and in numbers each entity's column values in turn */
    OUT_IDS = 1 << 6,
    OUT_NUMBERS = 1 << 7
};

#define REQUIRED FEATURE_END

/* X(constant, name, feature, in, out). Where a line has no comment, the ABI function of that name
 * says what it does. `set` takes its id and value from values[0]. */
#define OPERATIONS(X)                                                                              \
    X(WORLD_NEW, "world-new", REQUIRED, IN_CONFIG, OUT_OBJECT)                                     \
    X(WORLD_FREE, "world-free", REQUIRED, 0, 0)                                                    \
    X(DEFINE, "define", REQUIRED, IN_ID, 0)                                                        \
    X(SPAWN, "spawn", REQUIRED, IN_VALUES, OUT_ENTITY)                                             \
    X(DESTROY, "destroy", REQUIRED, IN_ENTITY, 0)                                                  \
    X(ALIVE, "alive", REQUIRED, IN_ENTITY, OUT_FLAG)                                               \
    X(SET, "set", REQUIRED, IN_ENTITY | IN_VALUES, 0)                                              \
    X(GET, "get", REQUIRED, IN_ENTITY | IN_ID, OUT_NUMBER)                                         \
    X(HAS, "has", REQUIRED, IN_ENTITY | IN_ID, OUT_FLAG)                                           \
    X(REMOVE, "remove", REQUIRED, IN_ENTITY | IN_ID, 0)                                            \
    X(QUERY, "query", REQUIRED, IN_TERMS, OUT_ROWS)                                                \
    /* Runs `inner` for each match from inside the iteration, on that match if inner->entity is 0. \
     * number is the first status but OK that it gave, else OK. */                                 \
    X(ITERATE, "iterate", REQUIRED, IN_TERMS | IN_INNER, OUT_ENTITIES | OUT_NUMBER)                \
    X(ADD, "add", FEATURE_ADD, IN_ENTITY | IN_ID, 0)                                               \
    X(COUNT, "count", FEATURE_COUNT, 0, OUT_NUMBER)                                                \
    X(CLEAR, "clear", FEATURE_CLEAR, IN_ENTITY, 0)                                                 \
    /* number: how many. */                                                                        \
    X(SPAWN_MANY, "spawn-many", FEATURE_SPAWN_MANY, IN_NUMBER | IN_VALUES, OUT_ENTITIES)           \
    X(DESTROY_MANY, "destroy-many", FEATURE_DESTROY_MANY, IN_ENTITIES, 0)                          \
    X(DESTROY_MATCHING, "destroy-matching", FEATURE_DESTROY_MATCHING, IN_TERMS, 0)                 \
    X(REMOVE_MATCHING, "remove-matching", FEATURE_REMOVE_MATCHING, IN_TERMS | IN_ID, 0)            \
    X(QUERY_NEW, "query-new", FEATURE_CACHED_QUERIES, IN_TERMS, OUT_OBJECT)                        \
    /* terms: those that the query was made with, which say how to read its columns. */            \
    X(QUERY_RUN, "query-run", FEATURE_CACHED_QUERIES, IN_OBJECT | IN_TERMS, OUT_ROWS)              \
    X(QUERY_FREE, "query-free", FEATURE_CACHED_QUERIES, IN_OBJECT, 0)                              \
    X(REFERENCE_NEW, "reference-new", FEATURE_REFERENCES, IN_ENTITY | IN_ID, OUT_OBJECT)           \
    /* id: the one that the reference was made with. */                                            \
    X(REFERENCE_GET, "reference-get", FEATURE_REFERENCES, IN_OBJECT | IN_ID, OUT_NUMBER)           \
    X(REFERENCE_FREE, "reference-free", FEATURE_REFERENCES, IN_OBJECT, 0)                          \
    X(LIST_IDS, "list-ids", FEATURE_LIST_IDS, IN_ENTITY, OUT_IDS)                                  \
    X(ADDRESS, "address", FEATURE_ADDRESSES, IN_ENTITY | IN_ID, OUT_NUMBER)                        \
    X(TABLE_OF, "table-of", FEATURE_TABLES, IN_ENTITY, OUT_NUMBER)                                 \
    /* number: how many. */                                                                        \
    X(MASK_SPAWN, "mask-spawn", FEATURE_MASKS, IN_NUMBER | IN_TYPES, OUT_ENTITIES)                 \
    X(MASK_READ, "mask-read", FEATURE_MASKS, IN_ENTITY, OUT_IDS)                                   \
    X(MASK_TEST, "mask-test", FEATURE_MASKS, IN_ENTITY | IN_TYPES, OUT_FLAG)                       \
    X(MASK_QUERY, "mask-query", FEATURE_MASKS, IN_TYPES, OUT_ROWS)                                 \
    X(CAPACITY, "capacity", FEATURE_CAPACITY, 0, OUT_NUMBER)                                       \
    X(SLOTS, "slots", FEATURE_CAPACITY, 0, OUT_NUMBER)                                             \
    X(POOL_BUCKETS, "pool-buckets", FEATURE_CAPACITY, 0, OUT_NUMBER)                               \
    X(POOL_CAPACITY, "pool-capacity", FEATURE_POOL_CAPACITY, IN_ID, OUT_NUMBER)                    \
    X(BYTES, "bytes", FEATURE_MEMORY, 0, OUT_NUMBER)                                               \
    /* number: the bits of an unsigned count. */                                                   \
    X(RESERVE, "reserve", FEATURE_RESERVE, IN_NUMBER, 0)                                           \
    X(RESET, "reset", FEATURE_RESET, 0, 0)                                                         \
    X(RESET_SHRINK, "reset-shrink", FEATURE_RESET_SHRINK, 0, 0)                                    \
    X(LIST_PAIRS, "list-pairs", FEATURE_LIST_PAIRS, IN_ENTITY | IN_ID, OUT_IDS)                    \
    X(DESTROY_CHILDREN, "destroy-children", FEATURE_DESTROY_CHILDREN, IN_ID, 0)                    \
    X(DESTROY_TYPE, "destroy-type", FEATURE_DESTROY_TYPE, IN_ID, 0)                                \
    /* number, here and in record, return and buffer-id: the system. */                            \
    X(RENT, "rent", FEATURE_COMMANDS, IN_NUMBER, 0)                                                \
    /* inner: a spawn, destroy, add, set, remove or clear. A spawn answers its placeholder. */     \
    X(RECORD, "record", FEATURE_COMMANDS, IN_NUMBER | IN_INNER, OUT_ENTITY)                        \
    /* number: commands skipped. Placeholder numbers[i] became entities[i]. */                     \
    X(FLUSH_ALL, "flush-all", FEATURE_COMMANDS, 0, OUT_NUMBER | OUT_NUMBERS | OUT_ENTITIES)        \
    X(FLUSH_BATCHES, "flush-batches", FEATURE_COMMAND_BATCHES, IN_BATCHES,                         \
      OUT_NUMBER | OUT_NUMBERS | OUT_ENTITIES)                                                     \
    X(RETURN, "return", FEATURE_COMMAND_POOL, IN_NUMBER, 0)                                        \
    X(CLEAR_BUFFERS, "clear-buffers", FEATURE_COMMAND_POOL, 0, 0)                                  \
    X(RENTED, "rented", FEATURE_COMMAND_POOL, 0, OUT_NUMBER)                                       \
    X(QUEUED, "queued", FEATURE_COMMAND_POOL, 0, OUT_NUMBER)                                       \
    X(BUFFER_ID, "buffer-id", FEATURE_COMMAND_POOL, IN_NUMBER, OUT_NUMBER)                         \
    /* number: the kind. */                                                                        \
    X(BEGIN, "begin", FEATURE_TRANSACTIONS, IN_NUMBER, OUT_OBJECT)                                 \
    X(COMMIT, "commit", FEATURE_TRANSACTIONS, 0, 0)                                                \
    X(ROLLBACK, "rollback", FEATURE_TRANSACTIONS, 0, 0)                                            \
    X(RELEASE, "release", FEATURE_TRANSACTIONS, 0, 0)                                              \
    X(ENABLE, "enable", FEATURE_ENABLED, IN_ENTITY | IN_ID, 0)                                     \
    /* Enables values[0] with its value. */                                                        \
    X(ENABLE_WITH, "enable-with", FEATURE_ENABLED, IN_ENTITY | IN_VALUES, 0)                       \
    X(DISABLE, "disable", FEATURE_ENABLED, IN_ENTITY | IN_ID, 0)                                   \
    X(STATE, "state", FEATURE_ENABLED, IN_ENTITY | IN_ID, 0)                                       \
    /* number: the mode. A try form that finds nothing answers object 0. */                        \
    X(OPEN, "open", FEATURE_HANDLES, IN_ENTITY | IN_NUMBER, OUT_OBJECT)                            \
    /* number: how many. */                                                                        \
    X(SPAWN_AS, "spawn-as", FEATURE_ARCHETYPE_SPAWN, IN_NUMBER | IN_TYPES | IN_VALUES,             \
      OUT_ENTITIES)                                                                                \
    X(ACCESSOR, "accessor", FEATURE_ACCESSORS, IN_TYPES, OUT_OBJECT)                               \
    X(WORKER, "worker", FEATURE_WORKERS, 0, OUT_OBJECT)                                            \
    /* number: the item. */                                                                        \
    X(APPEND, "append", FEATURE_COLLECTIONS, IN_ENTITY | IN_ID | IN_NUMBER, 0)                     \
    X(ITEMS, "items", FEATURE_COLLECTIONS, IN_ENTITY | IN_ID, OUT_NUMBERS)                         \
    X(RETAINED_BYTES, "retained-bytes", FEATURE_RETAINED_BYTES, 0, OUT_NUMBER)                     \
    /* number: 1 to share the world, 0 to take it back. */                                         \
    X(SHARE, "share", FEATURE_THREADS, IN_NUMBER, 0)

typedef enum operation {
#define OPERATION_CONSTANT(constant, name, needs, in, out) OP_##constant,
    OPERATIONS(OPERATION_CONSTANT) OP_END
#undef OPERATION_CONSTANT
} operation;

typedef struct operation_info {
    const char *name;
    feature needs;
    unsigned in;
    unsigned out;
} operation_info;

const operation_info *operation_describe(operation op);

/* A world, view, query or reference, as its backend knows it. Never 0. */
typedef uint64_t call_object;

typedef struct call_value {
    ecsuite_id id;
    int64_t number;   /* 0 for a tag; a Link's is a handle */
    bool counts_up;   /* in a batch, entity i gets call_value_at(i) */
    uint32_t pending; /* in a recorded command: ECSUITE_PENDING_ bits */
} call_value;

/* number + index when the value counts up, wrapped to what its type holds. */
int64_t call_value_at(const call_value *value, size_t index);

typedef struct call {
    operation op;
    call_object world; /* or a view */
    call_object object;
    ecsuite_entity entity;
    ecsuite_id id;
    int64_t number;

    /* In a recorded command, `entity` or `id.target` may be a placeholder. */
    bool entity_is_pending;
    bool target_is_pending;

    const call_value *values;
    size_t value_count;
    const ecsuite_term *terms;
    size_t term_count;
    const ecsuite_entity *entities;
    size_t entity_count;
    const uint32_t *types;
    size_t type_count;
    const ecsuite_system_batch *batches;
    size_t batch_count;
    const ecsuite_world_config *config;
    const struct call *inner; /* where its `world` is 0, it has this call's */
} call;

enum { REPLY_FAULT_SIZE = 512 };

/* Starts as zeros, and can be used for call after call. */
typedef struct reply {
    ecsuite_status status;
    int64_t number;
    ARRAY(ecsuite_entity) entities;
    ARRAY(int64_t) numbers;
    ARRAY(size_t) runs; /* the length of each run that was not empty */
    ARRAY(ecsuite_id) ids;

    /* Not empty when the answer is wrong whatever was expected: a null column, say. */
    char fault[REPLY_FAULT_SIZE];
} reply;

void reply_clear(reply *self);
void reply_free(reply *self);
void reply_add_entity(reply *self, ecsuite_entity entity);
void reply_add_number(reply *self, int64_t number);
void reply_add_run(reply *self, size_t length);
void reply_add_id(reply *self, const ecsuite_id *id);

/* Keeps the first fault. */
void reply_fault(reply *self, const char *format, ...) PRINTF_LIKE(2, 3);

/* Something that answers calls. `answer` gets a cleared reply. */
typedef struct backend {
    void (*answer)(struct backend *self, const call *request, reply *result);
    void (*close)(struct backend *self);
} backend;

static inline void backend_call(backend *self, const call *request, reply *result) {
    reply_clear(result);
    self->answer(self, request, result);
}

#endif
