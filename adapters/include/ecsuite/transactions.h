/* Transactions, and what is opened from them. Each is a *view*: an ecsuite_world pointer that the
 * other tables take in place of the world, and that then act through it.
 *
 *   view             takes
 *   transaction      the core table's entity calls and query; query_run, count, clear, spawn_many,
 *                    destroy_many, list_ids, list_pairs; and all below that takes a view
 *   point in time    worker
 *   worker           alive, open
 *   accessor         alive, open
 *   bulk load        spawn, spawn_many, spawn_as, open (writable), commit, rollback
 *   handle           get, has, state, items; if writable also set, enable, disable, append
 *
 * A call on a handle names the handle's own entity. The suite releases every view, and those made
 * from a view before it. It may use a transaction after its end, but not what was made from it. */
#ifndef ECSUITE_TRANSACTIONS_H
#define ECSUITE_TRANSACTIONS_H

#include <ecsuite/bulk.h>

#define ECSUITE_TRANSACTIONS "transactions/1"

/* What `begin` starts. The last two need features `workers` and `bulk-load`. */
enum {
    ECSUITE_BEGIN_READ_WRITE,
    ECSUITE_BEGIN_READ_ONLY,
    ECSUITE_BEGIN_POINT_IN_TIME,
    ECSUITE_BEGIN_BULK_LOAD
};

/* Bits of open's `mode`. */
enum { ECSUITE_OPEN_WRITABLE = 1 << 0, ECSUITE_OPEN_TRY = 1 << 1 };

/* Takes a collection's items, in order. */
typedef struct ecsuite_item_sink {
    void *context;
    void (*item)(void *context, int32_t item);
} ecsuite_item_sink;

typedef struct ecsuite_transactions {
    uint32_t size;

    /* Feature `transactions`. Releasing an open transaction drops it. */
    ecsuite_status (*begin)(ecsuite_world *world, uint32_t kind, ecsuite_world **view);
    ecsuite_status (*commit)(ecsuite_world *view);
    ecsuite_status (*rollback)(ecsuite_world *view);
    void (*release)(ecsuite_world *view);

    /* Feature `enabled`, on a world too. `data` is null to enable without a value. `state` answers
     * OK for an enabled component, else DISABLED or ABSENT. */
    ecsuite_status (*enable)(ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *id,
                             const void *data);
    ecsuite_status (*disable)(ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *id);
    ecsuite_status (*state)(ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *id);

    /* Feature `handles`. A try form that finds no entity answers OK and a null handle. */
    ecsuite_status (*open)(ecsuite_world *view, ecsuite_entity entity, uint32_t mode,
                           ecsuite_world **handle);

    /* Feature `archetype-spawn`. An archetype is a set of catalogue types, which the adapter
     * declares to the library when it first meets it. A batch of one is the single spawn. */
    ecsuite_status (*spawn_as)(ecsuite_world *view, const uint32_t *types, size_t type_count,
                               const ecsuite_batch *batch, ecsuite_entity *entities);

    /* Feature `accessors`. */
    ecsuite_status (*accessor)(ecsuite_world *transaction, const uint32_t *types, size_t type_count,
                               ecsuite_world **accessor);

    /* Feature `workers`. */
    ecsuite_status (*worker)(ecsuite_world *point_in_time, ecsuite_world **worker);

    /* Feature `collections`, on a handle. `append` opens an editor, appends and closes it. */
    ecsuite_status (*append)(ecsuite_world *handle, ecsuite_entity entity, const ecsuite_id *id,
                             int32_t item);
    ecsuite_status (*items)(ecsuite_world *handle, ecsuite_entity entity, const ecsuite_id *id,
                            const ecsuite_item_sink *sink);

    /* Feature `retained-bytes`. */
    ecsuite_status (*retained_bytes)(ecsuite_world *world, uint64_t *bytes);

    /* Feature `threads`. While a world is shared, any thread may begin a transaction on it or call
     * it directly. The suite switches with no view open, and defines its types beforehand. */
    ecsuite_status (*share)(ecsuite_world *world, bool shared);
} ecsuite_transactions;

#endif
