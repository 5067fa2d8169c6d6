/* A plug-in's tables, copied to the sizes that this suite knows. What an older plug-in leaves out,
 * and every function of an extension that it lacks, is null. */
#ifndef ECSUITE_HOST_TABLES_H
#define ECSUITE_HOST_TABLES_H

#include "adapters/contract/call.h"

#include <ecsuite/caches.h>
#include <ecsuite/growth.h>
#include <ecsuite/hierarchy.h>
#include <ecsuite/masks.h>
#include <ecsuite/pairs.h>
#include <ecsuite/storage.h>

/* X(name, id): the extension with that id has a table of the type ecsuite_<name>. */
#define EXTENSIONS(X)                                                                              \
    X(bulk, ECSUITE_BULK)                                                                          \
    X(caches, ECSUITE_CACHES)                                                                      \
    X(storage, ECSUITE_STORAGE)                                                                    \
    X(masks, ECSUITE_MASKS)                                                                        \
    X(growth, ECSUITE_GROWTH)                                                                      \
    X(pairs, ECSUITE_PAIRS)                                                                        \
    X(commands, ECSUITE_COMMANDS)                                                                  \
    X(transactions, ECSUITE_TRANSACTIONS)                                                          \
    X(events, ECSUITE_EVENTS)                                                                      \
    X(changes, ECSUITE_CHANGES)                                                                    \
    X(hierarchy, ECSUITE_HIERARCHY)                                                                \
    X(ownership, ECSUITE_OWNERSHIP)

typedef struct plugin_tables {
    ecsuite_adapter core;
#define EXTENSION_TABLE(name, id) ecsuite_##name name;
    EXTENSIONS(EXTENSION_TABLE)
} plugin_tables;

void tables_read(const ecsuite_adapter *adapter, plugin_tables *tables);

/* Whether the function behind the operation is there. */
bool tables_serve(const plugin_tables *tables, operation op);

#endif
