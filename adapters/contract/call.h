/* One operation as data, and its answer. A plug-in, a pipe and the model all take the same calls,
 * so nothing above them knows which it talks to. Values are numbers here (see catalogue.h). */
#ifndef ECSUITE_CONTRACT_CALL_H
#define ECSUITE_CONTRACT_CALL_H

#include "adapters/contract/operations.h"
#include "common/memory.h"

#include <ecsuite/changes.h>
#include <ecsuite/events.h>
#include <ecsuite/ownership.h>
#include <ecsuite/transactions.h>

/* An object of any object_type, as its backend knows it. Never 0. */
typedef uint64_t call_object;

typedef struct call_value {
    ecsuite_id id;
    int64_t number;   /* 0 for a tag; a Link's is a handle */
    bool counts_up;   /* in a batch, entity i gets call_value_at(i) */
    uint32_t pending; /* in a recorded command: ECSUITE_PENDING_ bits */
} call_value;

/* number + index when the value counts up, wrapped to what its type holds. */
int64_t call_value_at(const call_value *value, size_t index);

/* Settings that a case gives as 0. The ABI cannot tell them from those left out, but the pipe can.
 */
enum { ZEROED_CAPACITY = 1 << 0, ZEROED_STEP = 1 << 1, ZEROED_BUCKETS = 1 << 2 };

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
    unsigned zeroed_settings;
    const struct call *inner; /* where its `world` is 0, it has this call's */
} call;

/* The size of the value in each event of an observer of this kind and id. */
size_t event_value_size(int64_t kind, const ecsuite_id *observed);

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

#define EVENT_WITHOUT_VALUE "an event came without its value"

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
