/* A plug-in's tables, copied to the sizes that this suite knows. What an older plug-in leaves out,
 * and every function of an extension that it lacks, is null. */
#ifndef ECSUITE_HOST_TABLES_H
#define ECSUITE_HOST_TABLES_H

#include "adapters/host/call.h"

#include <ecsuite/caches.h>
#include <ecsuite/growth.h>
#include <ecsuite/masks.h>
#include <ecsuite/pairs.h>
#include <ecsuite/storage.h>

typedef struct plugin_tables {
    ecsuite_adapter core;
    ecsuite_bulk bulk;
    ecsuite_caches caches;
    ecsuite_storage storage;
    ecsuite_masks masks;
    ecsuite_growth growth;
    ecsuite_pairs pairs;
    ecsuite_commands commands;
    ecsuite_transactions transactions;
} plugin_tables;

void tables_read(const ecsuite_adapter *adapter, plugin_tables *tables);

/* Whether the function behind the operation is there. */
bool tables_serve(const plugin_tables *tables, operation op);

#endif
