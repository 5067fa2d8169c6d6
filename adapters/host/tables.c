#include "adapters/host/tables.h"

#include <string.h>

static void copy_prefix(void *to, size_t known_size, const void *from, uint32_t its_size) {
    memcpy(to, from, its_size < known_size ? its_size : known_size);
}

static void read_extension(const ecsuite_adapter *core, const char *id, void *table, size_t size) {
    const uint32_t *found = core->extension ? core->extension(id) : NULL;
    if (found) copy_prefix(table, size, found, *found);
}

void tables_read(const ecsuite_adapter *adapter, plugin_tables *tables) {
    memset(tables, 0, sizeof *tables);
    copy_prefix(&tables->core, sizeof tables->core, adapter, adapter->size);
    const ecsuite_adapter *core = &tables->core;
    read_extension(core, ECSUITE_BULK, &tables->bulk, sizeof tables->bulk);
    read_extension(core, ECSUITE_CACHES, &tables->caches, sizeof tables->caches);
    read_extension(core, ECSUITE_STORAGE, &tables->storage, sizeof tables->storage);
    read_extension(core, ECSUITE_MASKS, &tables->masks, sizeof tables->masks);
    read_extension(core, ECSUITE_GROWTH, &tables->growth, sizeof tables->growth);
    read_extension(core, ECSUITE_PAIRS, &tables->pairs, sizeof tables->pairs);
    read_extension(core, ECSUITE_COMMANDS, &tables->commands, sizeof tables->commands);
    read_extension(core, ECSUITE_TRANSACTIONS, &tables->transactions, sizeof tables->transactions);
}

bool tables_serve(const plugin_tables *tables, operation op) {
    switch (op) {
    case OP_WORLD_NEW: return tables->core.world_new;
    case OP_WORLD_FREE: return tables->core.world_free;
    case OP_DEFINE: return tables->core.define;
    case OP_SPAWN: return tables->core.spawn;
    case OP_DESTROY: return tables->core.destroy;
    case OP_ALIVE: return tables->core.alive;
    case OP_SET: return tables->core.set;
    case OP_GET: return tables->core.get;
    case OP_HAS: return tables->core.has;
    case OP_REMOVE: return tables->core.remove;
    case OP_QUERY:
    case OP_ITERATE: return tables->core.query;
    case OP_ADD: return tables->core.add;
    case OP_COUNT: return tables->bulk.count;
    case OP_CLEAR: return tables->bulk.clear;
    case OP_SPAWN_MANY: return tables->bulk.spawn_many;
    case OP_DESTROY_MANY: return tables->bulk.destroy_many;
    case OP_DESTROY_MATCHING: return tables->bulk.destroy_matching;
    case OP_REMOVE_MATCHING: return tables->bulk.remove_matching;
    case OP_QUERY_NEW: return tables->caches.query_new;
    case OP_QUERY_RUN: return tables->caches.query_run;
    case OP_QUERY_FREE: return tables->caches.query_free;
    case OP_REFERENCE_NEW: return tables->caches.reference_new;
    case OP_REFERENCE_GET: return tables->caches.reference_get;
    case OP_REFERENCE_FREE: return tables->caches.reference_free;
    case OP_LIST_IDS: return tables->storage.list_ids;
    case OP_ADDRESS: return tables->storage.address;
    case OP_TABLE_OF: return tables->storage.table_of;
    case OP_MASK_SPAWN: return tables->masks.spawn;
    case OP_MASK_READ: return tables->masks.read;
    case OP_MASK_TEST: return tables->masks.test;
    case OP_MASK_QUERY: return tables->masks.query;
    case OP_CAPACITY:
    case OP_SLOTS:
    case OP_POOL_BUCKETS: return tables->growth.capacity;
    case OP_POOL_CAPACITY: return tables->growth.pool_capacity;
    case OP_BYTES: return tables->growth.bytes;
    case OP_RESERVE: return tables->growth.reserve;
    case OP_RESET:
    case OP_RESET_SHRINK: return tables->growth.reset;
    case OP_LIST_PAIRS: return tables->pairs.list_pairs;
    case OP_DESTROY_CHILDREN: return tables->pairs.destroy_children;
    case OP_DESTROY_TYPE: return tables->pairs.destroy_type;
    case OP_RENT: return tables->commands.rent;
    case OP_RECORD: return tables->commands.record;
    case OP_FLUSH_ALL: return tables->commands.flush_all;
    case OP_FLUSH_BATCHES: return tables->commands.flush_batches;
    case OP_RENTED: return tables->commands.rented;
    case OP_QUEUED: return tables->commands.queued;
    case OP_BUFFER_ID: return tables->commands.buffer_id;
    case OP_RETURN: return tables->commands.give_back;
    case OP_CLEAR_BUFFERS: return tables->commands.clear;
    case OP_BEGIN: return tables->transactions.begin;
    case OP_COMMIT: return tables->transactions.commit;
    case OP_ROLLBACK: return tables->transactions.rollback;
    case OP_RELEASE: return tables->transactions.release;
    case OP_ENABLE_WITH:
    case OP_ENABLE: return tables->transactions.enable;
    case OP_DISABLE: return tables->transactions.disable;
    case OP_STATE: return tables->transactions.state;
    case OP_OPEN: return tables->transactions.open;
    case OP_SPAWN_AS: return tables->transactions.spawn_as;
    case OP_ACCESSOR: return tables->transactions.accessor;
    case OP_WORKER: return tables->transactions.worker;
    case OP_APPEND: return tables->transactions.append;
    case OP_ITEMS: return tables->transactions.items;
    case OP_RETAINED_BYTES: return tables->transactions.retained_bytes;
    case OP_SHARE: return tables->transactions.share;
    case OP_END: break;
    }
    return false;
}
