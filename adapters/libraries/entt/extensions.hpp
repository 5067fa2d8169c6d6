#ifndef ADAPTERS_ENTT_EXTENSIONS_HPP
#define ADAPTERS_ENTT_EXTENSIONS_HPP

#include <ecsuite/bulk.h>
#include <ecsuite/caches.h>
#include <ecsuite/changes.h>
#include <ecsuite/events.h>
#include <ecsuite/game.h>
#include <ecsuite/growth.h>
#include <ecsuite/storage.h>
#include <ecsuite/timed.h>

extern const ecsuite_bulk bulk_extension;
extern const ecsuite_caches caches_extension;
extern const ecsuite_changes changes_extension;
extern const ecsuite_events events_extension;
extern const ecsuite_game_steps game_extension;
extern const ecsuite_growth growth_extension;
extern const ecsuite_timed timed_extension;

#endif
