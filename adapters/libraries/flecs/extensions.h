/* The extension tables, each defined in the file or folder of its name. */
#ifndef ADAPTERS_FLECS_EXTENSIONS_H
#define ADAPTERS_FLECS_EXTENSIONS_H

#include <ecsuite/bulk.h>
#include <ecsuite/caches.h>
#include <ecsuite/changes.h>
#include <ecsuite/commands.h>
#include <ecsuite/events.h>
#include <ecsuite/game.h>
#include <ecsuite/growth.h>
#include <ecsuite/hierarchy.h>
#include <ecsuite/ownership.h>
#include <ecsuite/pairs.h>
#include <ecsuite/storage.h>
#include <ecsuite/timed.h>
#include <ecsuite/transactions.h>

extern const ecsuite_bulk bulk_extension;
extern const ecsuite_caches caches_extension;
extern const ecsuite_changes changes_extension;
extern const ecsuite_commands commands_extension;
extern const ecsuite_events events_extension;
extern const ecsuite_game_steps game_extension;
extern const ecsuite_growth growth_extension;
extern const ecsuite_hierarchy hierarchy_extension;
extern const ecsuite_ownership ownership_extension;
extern const ecsuite_pairs pairs_extension;
extern const ecsuite_storage storage_extension;
extern const ecsuite_timed timed_extension;
extern const ecsuite_transactions toggles_extension;

#endif
