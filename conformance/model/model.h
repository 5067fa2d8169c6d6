/* The spec as a program. It answers calls as a library with the given claims must, and says where
 * the spec or the library's declarations leave the answer open.
 *
 * Its handles count up from 1 across all of its worlds, and are never reused. Its placeholders are
 * the global ones of the spec. It does not check that a call's features and types are claimed:
 * call_lacks does. It needs `define` before a type's first use, as a library does. Where
 * any error will do, it answers REFUSED. */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "adapters/contract/call.h"

typedef struct model model;

/* What a list may have beside the members in the reply. */
typedef struct list_slack {
    const ecsuite_entity *optional;
    size_t optional_count;
    bool allows_others;
} list_slack;

/* What the model knows about the last call, beside its reply. */
typedef struct model_verdict {
    /* Null, or why the call has no defined outcome in this library. The call then changed nothing,
     * its reply is UNSUPPORTED, and it must not be sent to the library. A constant string. */
    const char *undefined;

    /* reply.number is a stand-in: an uninitialised value, bytes, an address, a capacity, a buffer
     * id or placeholder after a refused rent, an uncounted `skipped`. It is still an answer that
     * the spec allows, so written cases can run on the model. table-of's number is not unknown, but
     * means something only beside another from the same backend. For events, a poll, children or
     * the ledger, it is the whole list that is unknown. */
    bool number_unknown;

    /* Null, or a flag for each of reply.numbers: true where a query's value is uninitialised. */
    const bool *numbers_unknown;

    /* reply.runs is the only right multiset of run lengths (ARC-3). */
    bool runs_known;
    list_slack slack;
} model_verdict;

/* Copies the claims. Closing frees every world and object that is left. */
model *model_open(const claims *library);
void model_close(model *self);

/* Its `close` is model_close. */
backend *model_backend(model *self);

/* The pointer lasts as long as the model; what it holds, until the next call. */
const model_verdict *model_last(const model *self);

/* Null, or why nothing can be said of the values and memory that the library still holds. `ledger`
 * is then undefined. A constant string. */
const char *model_why_stock_is_open(const model *self);

/* Whether any call so far, undefined ones included, went otherwise than it would have under another
 * value of this choice. That is always noted where the library's value departs from the default. A
 * value that is unknown counts when `get` reads it, and not when a query yields it. */
bool model_ran_into(const model *self, choice topic);

/* The smallest value of this limit that admits every call so far. For slot-reuses it is the most
 * reuses that a dead handle's slot can have had by the time that a call named the handle.
 * cascade-depth is measured only for a library that declares one. */
uint64_t model_peak(const model *self, declared_limit topic);

/* Questions for a generator. They change nothing, not even the verdict. `view` is a world or any
 * view of one; a view that has ended holds nothing. */

bool model_is_alive(const model *self, call_object view, ecsuite_entity entity);

/* The view's live entities, in no order. The array lasts until the next call. */
const ecsuite_entity *model_entities(const model *self, call_object view, size_t *count);

/* The ids that an entity holds: none if it is dead. `index` is below the count. */
size_t model_id_count(const model *self, call_object view, ecsuite_entity entity);
ecsuite_id model_id_at(const model *self, call_object view, ecsuite_entity entity, size_t index);

bool model_is_rented(const model *self, call_object view, int32_t system);

/* False for a transaction that has ended, and for what was made from one. */
bool model_is_open(const model *self, call_object view);

#endif
