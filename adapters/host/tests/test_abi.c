/* The adapter ABI as plug-ins were built against it, on a 64-bit machine. Add to this file when the
 * ABI grows. Any line but an ENDS_WITH that has to change means that a plug-in somewhere has
 * stopped working. */
#include <ecsuite/adapter.h>
#include <ecsuite/bulk.h>
#include <ecsuite/caches.h>
#include <ecsuite/catalogue.h>
#include <ecsuite/changes.h>
#include <ecsuite/claims.h>
#include <ecsuite/commands.h>
#include <ecsuite/events.h>
#include <ecsuite/game.h>
#include <ecsuite/growth.h>
#include <ecsuite/hierarchy.h>
#include <ecsuite/masks.h>
#include <ecsuite/ownership.h>
#include <ecsuite/pairs.h>
#include <ecsuite/storage.h>
#include <ecsuite/timed.h>
#include <ecsuite/transactions.h>
#include <ecsuite/types.h>

#include "adapters/contract/catalogue.h"
#include "adapters/contract/claims.h"
#include "common/tests/testing.h"
#include "common/text.h"

#define FIELD(owner, name, offset, type)                                                           \
    _Static_assert(                                                                                \
        offsetof(ecsuite_##owner, name) == (offset) &&                                             \
            __builtin_types_compatible_p(__typeof__(((ecsuite_##owner *)0)->name), type),          \
        #owner "." #name " has changed")
/* For a struct that has no `size`, and so cannot grow. */
#define SIZE(owner, bytes) _Static_assert(sizeof(ecsuite_##owner) == (bytes), #owner " has grown")
/* For one that grows: a field after this one has not been pinned. */
#define ENDS_WITH(owner, name)                                                                     \
    _Static_assert(offsetof(ecsuite_##owner, name) + 8 == sizeof(ecsuite_##owner),                 \
                   #owner " has a new field")
#define VALUE(name, value) _Static_assert(ECSUITE_##name == (value), #name " has changed")

_Static_assert(sizeof(ecsuite_status) == 4 && sizeof(ecsuite_entity) == 8 &&
                   sizeof(ecsuite_placeholder) == 8,
               "a scalar has changed");
_Static_assert(ECSUITE_NAMED_TYPE_COUNT <= ECSUITE_TYPE_C0, "the named types have run into C0");

FIELD(id, type, 0, uint32_t);
FIELD(id, form, 4, uint32_t);
FIELD(id, entity, 8, ecsuite_entity);
FIELD(id, target, 16, ecsuite_entity);
SIZE(id, 24);

FIELD(value, id, 0, ecsuite_id);
FIELD(value, data, 24, const void *);
SIZE(value, 32);

FIELD(term, id, 0, ecsuite_id);
FIELD(term, match, 24, uint32_t);
FIELD(term, group, 28, uint32_t);
SIZE(term, 32);

FIELD(visitor, context, 0, void *);
FIELD(visitor, rows, 8, void (*)(void *, size_t, const ecsuite_entity *, const void *const *));
SIZE(visitor, 16);

FIELD(id_sink, context, 0, void *);
FIELD(id_sink, id, 8, void (*)(void *, const ecsuite_id *));
SIZE(id_sink, 16);

FIELD(entity_sink, context, 0, void *);
FIELD(entity_sink, entity, 8, void (*)(void *, ecsuite_entity));
SIZE(entity_sink, 16);

FIELD(type, name, 0, const char *);
FIELD(type, number, 8, uint32_t);
FIELD(type, size, 12, uint32_t);
FIELD(type, alignment, 16, uint32_t);
FIELD(type, traits, 20, uint32_t);
SIZE(type, 24);

FIELD(declaration, topic, 0, const char *);
FIELD(declaration, value, 8, const char *);
FIELD(declaration, source, 16, const char *);
SIZE(declaration, 24);

FIELD(world_config, size, 0, uint32_t);
FIELD(world_config, conflicts, 4, uint32_t);
FIELD(world_config, growth, 8, uint32_t);
FIELD(world_config, pool_buckets, 12, uint32_t);
FIELD(world_config, initial_capacity, 16, uint64_t);
FIELD(world_config, growth_step, 24, uint64_t);
FIELD(world_config, orders_children, 32, bool);
ENDS_WITH(world_config, orders_children);

FIELD(adapter, abi_version, 0, uint32_t);
FIELD(adapter, size, 4, uint32_t);
FIELD(adapter, name, 8, const char *);
FIELD(adapter, version, 16, const char *);
FIELD(adapter, build, 24, const char *);
FIELD(adapter, features, 32, const char *);
FIELD(adapter, declarations, 40, const ecsuite_declaration *);
FIELD(adapter, extension, 48, const void *(*)(const char *));
FIELD(adapter, offers, 56, bool (*)(const ecsuite_type *));
FIELD(adapter, world_new, 64, ecsuite_status (*)(const ecsuite_world_config *, ecsuite_world **));
FIELD(adapter, world_free, 72, void (*)(ecsuite_world *));
FIELD(adapter, define, 80, ecsuite_status (*)(ecsuite_world *, const ecsuite_type *));
FIELD(adapter, spawn, 88,
      ecsuite_status (*)(ecsuite_world *, const ecsuite_value *, size_t, ecsuite_entity *));
FIELD(adapter, destroy, 96, ecsuite_status (*)(ecsuite_world *, ecsuite_entity));
FIELD(adapter, alive, 104, ecsuite_status (*)(ecsuite_world *, ecsuite_entity, bool *));
FIELD(adapter, set, 112,
      ecsuite_status (*)(ecsuite_world *, ecsuite_entity, const ecsuite_id *, const void *));
FIELD(adapter, get, 120,
      ecsuite_status (*)(ecsuite_world *, ecsuite_entity, const ecsuite_id *, void *));
FIELD(adapter, has, 128,
      ecsuite_status (*)(ecsuite_world *, ecsuite_entity, const ecsuite_id *, bool *));
FIELD(adapter, remove, 136,
      ecsuite_status (*)(ecsuite_world *, ecsuite_entity, const ecsuite_id *));
FIELD(adapter, query, 144,
      ecsuite_status (*)(ecsuite_world *, const ecsuite_term *, size_t, const ecsuite_visitor *));
FIELD(adapter, add, 152, ecsuite_status (*)(ecsuite_world *, ecsuite_entity, const ecsuite_id *));
FIELD(adapter, end_frame, 160, ecsuite_status (*)(ecsuite_world *));
ENDS_WITH(adapter, end_frame);

FIELD(batch, count, 0, size_t);
FIELD(batch, values, 8, const ecsuite_value *);
FIELD(batch, value_count, 16, size_t);
FIELD(batch, uniform, 24, bool);
SIZE(batch, 32);

FIELD(bulk, size, 0, uint32_t);
FIELD(bulk, count, 8, ecsuite_status (*)(ecsuite_world *, uint64_t *));
FIELD(bulk, clear, 16, ecsuite_status (*)(ecsuite_world *, ecsuite_entity));
FIELD(bulk, spawn_many, 24,
      ecsuite_status (*)(ecsuite_world *, const ecsuite_batch *, ecsuite_entity *));
FIELD(bulk, destroy_many, 32, ecsuite_status (*)(ecsuite_world *, const ecsuite_entity *, size_t));
FIELD(bulk, destroy_matching, 40,
      ecsuite_status (*)(ecsuite_world *, const ecsuite_term *, size_t));
FIELD(bulk, remove_matching, 48,
      ecsuite_status (*)(ecsuite_world *, const ecsuite_term *, size_t, const ecsuite_id *));
FIELD(bulk, add_several, 56,
      ecsuite_status (*)(ecsuite_world *, ecsuite_entity, const ecsuite_value *, size_t));
FIELD(bulk, remove_several, 64,
      ecsuite_status (*)(ecsuite_world *, ecsuite_entity, const ecsuite_id *, size_t));
ENDS_WITH(bulk, remove_several);

FIELD(caches, size, 0, uint32_t);
FIELD(caches, query_new, 8,
      ecsuite_status (*)(ecsuite_world *, const ecsuite_term *, size_t, ecsuite_query **));
FIELD(caches, query_run, 16,
      ecsuite_status (*)(ecsuite_world *, ecsuite_query *, const ecsuite_visitor *));
FIELD(caches, query_free, 24, void (*)(ecsuite_world *, ecsuite_query *));
FIELD(caches, reference_new, 32,
      ecsuite_status (*)(ecsuite_world *, ecsuite_entity, const ecsuite_id *,
                         ecsuite_reference **));
FIELD(caches, reference_get, 40, ecsuite_status (*)(ecsuite_world *, ecsuite_reference *, void *));
FIELD(caches, reference_free, 48, void (*)(ecsuite_world *, ecsuite_reference *));
ENDS_WITH(caches, reference_free);

FIELD(storage, size, 0, uint32_t);
FIELD(storage, list_ids, 8,
      ecsuite_status (*)(ecsuite_world *, ecsuite_entity, const ecsuite_id_sink *));
FIELD(storage, address, 16,
      ecsuite_status (*)(ecsuite_world *, ecsuite_entity, const ecsuite_id *, uint64_t *));
FIELD(storage, table_of, 24, ecsuite_status (*)(ecsuite_world *, ecsuite_entity, uint64_t *));
ENDS_WITH(storage, table_of);

FIELD(masks, size, 0, uint32_t);
FIELD(masks, spawn, 8,
      ecsuite_status (*)(ecsuite_world *, const uint32_t *, size_t, size_t, ecsuite_entity *));
FIELD(masks, read, 16,
      ecsuite_status (*)(ecsuite_world *, ecsuite_entity, const ecsuite_id_sink *));
FIELD(masks, test, 24,
      ecsuite_status (*)(ecsuite_world *, ecsuite_entity, const uint32_t *, size_t, bool *));
FIELD(masks, query, 32,
      ecsuite_status (*)(ecsuite_world *, const uint32_t *, size_t, const ecsuite_visitor *));
ENDS_WITH(masks, query);

FIELD(capacity, capacity, 0, uint64_t);
FIELD(capacity, slots, 8, uint64_t);
FIELD(capacity, pool_buckets, 16, uint64_t);
SIZE(capacity, 24);

FIELD(growth, size, 0, uint32_t);
FIELD(growth, capacity, 8, ecsuite_status (*)(ecsuite_world *, ecsuite_capacity *));
FIELD(growth, pool_capacity, 16, ecsuite_status (*)(ecsuite_world *, uint32_t, uint64_t *));
FIELD(growth, bytes, 24, ecsuite_status (*)(ecsuite_world *, uint64_t *));
FIELD(growth, reserve, 32, ecsuite_status (*)(ecsuite_world *, uint64_t));
FIELD(growth, reset, 40, ecsuite_status (*)(ecsuite_world *, bool));
ENDS_WITH(growth, reset);

FIELD(pairs, size, 0, uint32_t);
FIELD(pairs, list_pairs, 8,
      ecsuite_status (*)(ecsuite_world *, ecsuite_entity, const ecsuite_id *,
                         const ecsuite_id_sink *));
FIELD(pairs, destroy_children, 16, ecsuite_status (*)(ecsuite_world *, const ecsuite_id *));
FIELD(pairs, destroy_type, 24, ecsuite_status (*)(ecsuite_world *, uint32_t));
ENDS_WITH(pairs, destroy_type);

FIELD(command, kind, 0, uint32_t);
FIELD(command, entity_is_pending, 4, bool);
FIELD(command, entity, 8, ecsuite_entity);
FIELD(command, values, 16, const ecsuite_value *);
FIELD(command, pending, 24, const uint32_t *);
FIELD(command, value_count, 32, size_t);
SIZE(command, 40);

FIELD(spawn_sink, context, 0, void *);
FIELD(spawn_sink, spawned, 8, void (*)(void *, ecsuite_placeholder, ecsuite_entity));
SIZE(spawn_sink, 16);

FIELD(system_batch, systems, 0, const int32_t *);
FIELD(system_batch, count, 8, size_t);
SIZE(system_batch, 16);

FIELD(commands, size, 0, uint32_t);
FIELD(commands, rent, 8, ecsuite_status (*)(ecsuite_world *, int32_t));
FIELD(commands, record, 16,
      ecsuite_status (*)(ecsuite_world *, int32_t, const ecsuite_command *, ecsuite_placeholder *));
FIELD(commands, flush_all, 24,
      ecsuite_status (*)(ecsuite_world *, const ecsuite_spawn_sink *, uint64_t *));
FIELD(commands, flush_batches, 32,
      ecsuite_status (*)(ecsuite_world *, const ecsuite_system_batch *, size_t,
                         const ecsuite_spawn_sink *, uint64_t *));
FIELD(commands, give_back, 40, ecsuite_status (*)(ecsuite_world *, int32_t));
FIELD(commands, clear, 48, ecsuite_status (*)(ecsuite_world *));
FIELD(commands, rented, 56, ecsuite_status (*)(ecsuite_world *, uint64_t *));
FIELD(commands, queued, 64, ecsuite_status (*)(ecsuite_world *, uint64_t *));
FIELD(commands, buffer_id, 72, ecsuite_status (*)(ecsuite_world *, int32_t, int64_t *));
ENDS_WITH(commands, buffer_id);

FIELD(item_sink, context, 0, void *);
FIELD(item_sink, item, 8, void (*)(void *, int32_t));
SIZE(item_sink, 16);

FIELD(transactions, size, 0, uint32_t);
FIELD(transactions, begin, 8, ecsuite_status (*)(ecsuite_world *, uint32_t, ecsuite_world **));
FIELD(transactions, commit, 16, ecsuite_status (*)(ecsuite_world *));
FIELD(transactions, rollback, 24, ecsuite_status (*)(ecsuite_world *));
FIELD(transactions, release, 32, void (*)(ecsuite_world *));
FIELD(transactions, enable, 40,
      ecsuite_status (*)(ecsuite_world *, ecsuite_entity, const ecsuite_id *, const void *));
FIELD(transactions, disable, 48,
      ecsuite_status (*)(ecsuite_world *, ecsuite_entity, const ecsuite_id *));
FIELD(transactions, state, 56,
      ecsuite_status (*)(ecsuite_world *, ecsuite_entity, const ecsuite_id *));
FIELD(transactions, open, 64,
      ecsuite_status (*)(ecsuite_world *, ecsuite_entity, uint32_t, ecsuite_world **));
FIELD(transactions, spawn_as, 72,
      ecsuite_status (*)(ecsuite_world *, const uint32_t *, size_t, const ecsuite_batch *,
                         ecsuite_entity *));
FIELD(transactions, accessor, 80,
      ecsuite_status (*)(ecsuite_world *, const uint32_t *, size_t, ecsuite_world **));
FIELD(transactions, worker, 88, ecsuite_status (*)(ecsuite_world *, ecsuite_world **));
FIELD(transactions, append, 96,
      ecsuite_status (*)(ecsuite_world *, ecsuite_entity, const ecsuite_id *, int32_t));
FIELD(transactions, items, 104,
      ecsuite_status (*)(ecsuite_world *, ecsuite_entity, const ecsuite_id *,
                         const ecsuite_item_sink *));
FIELD(transactions, retained_bytes, 112, ecsuite_status (*)(ecsuite_world *, uint64_t *));
FIELD(transactions, share, 120, ecsuite_status (*)(ecsuite_world *, bool));
ENDS_WITH(transactions, share);

FIELD(event_sink, context, 0, void *);
FIELD(event_sink, event, 8, void (*)(void *, ecsuite_entity, const ecsuite_id *, const void *));
SIZE(event_sink, 16);

FIELD(events, size, 0, uint32_t);
FIELD(events, observe, 8,
      ecsuite_status (*)(ecsuite_world *, uint32_t, const ecsuite_id *, const ecsuite_command *,
                         ecsuite_observer **));
FIELD(events, drain, 16,
      ecsuite_status (*)(ecsuite_world *, ecsuite_observer *, const ecsuite_event_sink *));
FIELD(events, unobserve, 24, void (*)(ecsuite_world *, ecsuite_observer *));
ENDS_WITH(events, unobserve);

FIELD(changes, size, 0, uint32_t);
FIELD(changes, track, 8,
      ecsuite_status (*)(ecsuite_world *, uint32_t, const ecsuite_id *, const ecsuite_term *,
                         size_t, ecsuite_tracker **));
FIELD(changes, poll, 16,
      ecsuite_status (*)(ecsuite_world *, ecsuite_tracker *, const ecsuite_entity_sink *));
FIELD(changes, untrack, 24, void (*)(ecsuite_world *, ecsuite_tracker *));
FIELD(changes, write_matching, 32,
      ecsuite_status (*)(ecsuite_world *, const ecsuite_id *, const void *, const ecsuite_term *,
                         size_t));
FIELD(changes, write_named, 40,
      ecsuite_status (*)(ecsuite_world *, ecsuite_entity, const ecsuite_id *, const void *));
ENDS_WITH(changes, write_named);

FIELD(hierarchy, size, 0, uint32_t);
FIELD(hierarchy, children, 8,
      ecsuite_status (*)(ecsuite_world *, const ecsuite_id *, const ecsuite_entity_sink *));
FIELD(hierarchy, place, 16,
      ecsuite_status (*)(ecsuite_world *, ecsuite_entity, const ecsuite_id *, uint64_t));
FIELD(hierarchy, descendants, 24,
      ecsuite_status (*)(ecsuite_world *, const ecsuite_id *, const ecsuite_entity_sink *));
FIELD(hierarchy, walk, 32,
      ecsuite_status (*)(ecsuite_world *, const ecsuite_term *, size_t,
                         const ecsuite_entity_sink *));
ENDS_WITH(hierarchy, walk);

FIELD(ledger, made, 0, void (*)(int32_t));
FIELD(ledger, dropped, 8, void (*)(int32_t));
SIZE(ledger, 16);

FIELD(ownership, size, 0, uint32_t);
FIELD(ownership, use_ledger, 8, ecsuite_status (*)(ecsuite_world *, const ecsuite_ledger *));
ENDS_WITH(ownership, use_ledger);

FIELD(vec3, x, 0, float);
FIELD(vec3, y, 4, float);
FIELD(vec3, z, 8, float);
SIZE(vec3, 12);

FIELD(picks, numbers, 0, const uint32_t *);
FIELD(picks, count, 8, uint64_t);
SIZE(picks, 16);

FIELD(frame, lookups, 0, ecsuite_picks);
FIELD(frame, toggles, 16, ecsuite_picks);
FIELD(frame, deaths, 32, ecsuite_picks);
SIZE(frame, 48);

FIELD(job, size, 0, uint32_t);
FIELD(job, entities, 4, uint32_t);
FIELD(job, archetypes, 8, uint32_t);
FIELD(job, component_size, 12, uint32_t);
FIELD(job, threads, 16, uint32_t);
FIELD(job, reserved, 20, uint32_t);
FIELD(job, loop, 24, const char *);
FIELD(job, workload, 32, const char *);
FIELD(job, positions, 40, const ecsuite_vec3 *);
FIELD(job, velocities, 48, const ecsuite_vec3 *);
FIELD(job, order, 56, const uint32_t *);
FIELD(job, frame, 64, const ecsuite_frame *);
FIELD(job, handles, 72, uint64_t *);
FIELD(job, next, 80, bool (*)(const ecsuite_job *));
FIELD(job, start, 88, void (*)(const ecsuite_job *));
FIELD(job, stop, 96, bool (*)(const ecsuite_job *, uint64_t));
FIELD(job, show, 104,
      void (*)(const ecsuite_job *, const ecsuite_vec3 *, const ecsuite_vec3 *, uint64_t));
FIELD(job, tick, 112, void (*)(const ecsuite_job *));
FIELD(job, parallel, 120, void (*)(const ecsuite_job *, void (*)(void *, uint32_t), void *));
FIELD(job, writes, 128, uint32_t);
FIELD(job, queries, 136, uint64_t);
ENDS_WITH(job, queries);

FIELD(timed, size, 0, uint32_t);
FIELD(timed, run, 8, const char *(*)(const ecsuite_job *));
ENDS_WITH(timed, run);

VALUE(GAME_LARGEST_TYPE, 4096);
VALUE(GAME_MOST_WITH, 6);
VALUE(GAME_MOST_WITHOUT, 16);
VALUE(GAME_MOST_RELATIONS, 8);
VALUE(GAME_MOST_DEPTH, 32);
VALUE(GAME_TOGGLED, 1);
VALUE(GAME_CHURNS, 2);
VALUE(GAME_SWITCHED, 4);

FIELD(game_type, size, 0, uint32_t);
FIELD(game_type, flags, 4, uint32_t);
SIZE(game_type, 8);
FIELD(game_types, items, 0, const uint32_t *);
FIELD(game_types, count, 8, uint64_t);
FIELD(game_shape, types, 0, ecsuite_game_types);
FIELD(game_shape, depth, 16, uint64_t);
SIZE(game_shape, 24);
FIELD(game_system, with, 0, ecsuite_game_types);
FIELD(game_system, without, 16, ecsuite_game_types);
FIELD(game_system, reads, 32, uint64_t);
SIZE(game_system, 40);
FIELD(game_birth, entity, 0, uint32_t);
FIELD(game_birth, parent, 4, uint32_t);
FIELD(game_birth, value, 8, uint32_t);
FIELD(game_birth, position, 12, ecsuite_vec3);
FIELD(game_birth, velocity, 24, ecsuite_vec3);
SIZE(game_birth, 36);
FIELD(game_change, entity, 0, uint32_t);
FIELD(game_change, to, 4, uint32_t);
SIZE(game_change, 8);

FIELD(game, size, 0, uint32_t);
FIELD(game, entities, 4, uint32_t);
FIELD(game, depth, 8, uint32_t);
FIELD(game, relations, 12, uint32_t);
FIELD(game, capacity, 16, uint32_t);
FIELD(game, type_count, 20, uint32_t);
FIELD(game, shape_count, 24, uint32_t);
FIELD(game, system_count, 28, uint32_t);
FIELD(game, types, 32, const ecsuite_game_type *);
FIELD(game, shapes, 40, const ecsuite_game_shape *);
FIELD(game, systems, 48, const ecsuite_game_system *);
FIELD(game, handles, 56, uint64_t *);
ENDS_WITH(game, handles);

FIELD(game_steps, size, 0, uint32_t);
FIELD(game_steps, open, 8, const char *(*)(const ecsuite_game *, void **));
FIELD(game_steps, spawn, 16, void (*)(void *, uint32_t, const ecsuite_game_birth *, uint32_t));
FIELD(game_steps, destroy, 24, void (*)(void *, bool, const uint32_t *, uint32_t));
FIELD(game_steps, add, 32, void (*)(void *, uint32_t, const ecsuite_game_change *, uint32_t));
FIELD(game_steps, remove, 40, void (*)(void *, uint32_t, const uint32_t *, uint32_t));
FIELD(game_steps, move, 48, uint64_t (*)(void *));
FIELD(game_steps, run_system, 56, uint64_t (*)(void *, uint32_t));
FIELD(game_steps, look_up, 64, uint64_t (*)(void *, const uint32_t *, uint32_t));
FIELD(game_steps, read, 72, uint64_t (*)(void *, uint32_t, const uint32_t *, uint32_t));
FIELD(game_steps, reparent, 80, void (*)(void *, const ecsuite_game_change *, uint32_t));
FIELD(game_steps, propagate, 88, uint64_t (*)(void *));
FIELD(game_steps, retarget, 96, void (*)(void *, uint32_t, const ecsuite_game_change *, uint32_t));
FIELD(game_steps, follow, 104, uint64_t (*)(void *, uint32_t, const uint32_t *, uint32_t));
FIELD(game_steps, end_frame, 112, void (*)(void *));
FIELD(game_steps, relations_note, 120, const char *);
FIELD(game_steps, reserve, 128, void (*)(void *, uint32_t));
FIELD(game_steps, reserve_code, 136, const char *);
FIELD(game_steps, language, 144, const char *);
ENDS_WITH(game_steps, language);

VALUE(ANY_RELATION, 0x7fffffff);
VALUE(BY_ENTITY, 0x7ffffffe);
VALUE(PLAIN, 0);
VALUE(PAIR, 1);
VALUE(PAIR_ANY_TARGET, 2);
VALUE(ALL_OF, 0);
VALUE(NONE_OF, 1);
VALUE(ANY_OF, 2);
VALUE(IS_ENABLED, 3);
VALUE(IS_DISABLED, 4);
VALUE(AN_ANCESTOR_HAS, 5);
VALUE(NO_ANCESTOR_HAS, 6);
VALUE(POOLED, 1);
VALUE(STABLE, 2);
VALUE(RELATION, 4);
VALUE(CASCADING, 8);
VALUE(EXCLUSIVE, 16);
VALUE(LINK, 32);
VALUE(SINGLE_VERSION, 64);
VALUE(TRANSIENT, 128);
VALUE(COLLECTION, 256);
VALUE(OWNING, 512);
VALUE(TYPE_C0, 128);
VALUE(WIDE_TYPE_COUNT, 300);
VALUE(TYPE_END, 428);
VALUE(LARGEST_SIZE, 512);
VALUE(LARGEST_ALIGNMENT, 64);
VALUE(GROW_DEFAULT, 0);
VALUE(GROW_DOUBLING, 1);
VALUE(GROW_STEP, 2);
VALUE(CONFLICTS_DEFAULT, 0);
VALUE(CONFLICTS_FIRST, 1);
VALUE(CONFLICTS_LAST, 2);
VALUE(DO_SPAWN, 0);
VALUE(DO_DESTROY, 1);
VALUE(DO_ADD, 2);
VALUE(DO_SET, 3);
VALUE(DO_REMOVE, 4);
VALUE(DO_CLEAR, 5);
VALUE(PENDING_TARGET, 1);
VALUE(PENDING_LINK, 2);
VALUE(BEGIN_READ_WRITE, 0);
VALUE(BEGIN_READ_ONLY, 1);
VALUE(BEGIN_POINT_IN_TIME, 2);
VALUE(BEGIN_BULK_LOAD, 3);
VALUE(OPEN_WRITABLE, 1);
VALUE(OPEN_TRY, 2);
VALUE(ON_ADD, 0);
VALUE(ON_SET, 1);
VALUE(ON_REMOVE, 2);
VALUE(TRACK_ADDED, 0);
VALUE(TRACK_CHANGED, 1);
VALUE(TRACK_REMOVED, 2);
VALUE(TRACK_CHILDREN, 3);
VALUE(DROPPED, -0xDEAD);
VALUE(TIMED_TAGS, 10);
VALUE(TIMED_TARGETS, 16);
VALUE(TIMED_CHILDREN, 100);
VALUE(TIMED_BRANCHES, 4);
VALUE(TIMED_STAGES, 20);
VALUE(TIMED_SURVIVORS, 100);
VALUE(TIMED_WORLD_SIZE, 5000);
VALUE(ABI_VERSION, 1);

static void assert_only_grew(text_buffer *now, const char *before) {
    text_truncate(now, strlen(before));
    assert_string_equal(text_string(now), before);
    text_free(now);
}

static void statuses_keep_their_numbers(void **state) {
    (void)state;
    text_buffer names = {0};
    for (ecsuite_status status = 0; status < ECSUITE_STATUS_COUNT; status++)
        text_format(&names, "%s ", status_name(status));
    assert_only_grew(
        &names,
        "ok unsupported absent disabled conflict refused dead invalid wildcard iterating busy "
        "limit overflow no-memory already-rented not-rented read-only finished ");
}

static void types_keep_their_numbers_and_layouts(void **state) {
    (void)state;
    text_buffer types = {0};
    for (uint32_t number = 0; number < ECSUITE_NAMED_TYPE_COUNT; number++) {
        const ecsuite_type *type = catalogue_type(number);
        assert_true(type->size <= ECSUITE_LARGEST_SIZE &&
                    type->alignment <= ECSUITE_LARGEST_ALIGNMENT);
        text_format(&types, "%s:%u:%u:%u ", type->name, type->size, type->alignment, type->traits);
    }
    assert_only_grew(
        &types,
        "A:4:4:0 B:4:4:0 C:4:4:0 D:4:4:0 E:4:4:0 F:4:4:0 G:4:4:0 H:4:4:0 T:0:1:0 U:0:1:0 V:0:1:0 "
        "Byte:1:1:0 Odd:3:1:0 Long:8:8:0 Vec:12:4:0 Big:512:8:0 Align16:16:16:0 Align64:64:64:0 "
        "Align64b:64:64:0 Align64c:64:64:0 Align32Tag:0:32:0 P:4:4:1 Q:4:4:1 PoolVec:12:4:1 "
        "PoolTag:0:1:1 S:4:4:3 Likes:0:1:4 Eats:0:1:4 PartOf:0:1:12 ChildOf:0:1:28 Owes:4:4:4 "
        "DockedAt:0:1:20 Link:8:8:32 Single:4:4:64 Transient:4:4:128 List:4:4:256 "
        "SingleList:4:4:320 TransientList:4:4:384 PoolLikes:0:1:5 PoolOwes:4:4:5 "
        "PoolChildOf:0:1:29 PoolTagB:0:1:1 Own:4:4:512 OwnB:4:4:512 PoolOwn:4:4:513 "
        "SingleOwn:4:4:576 Keeps:4:4:516 PoolKeeps:4:4:517 ");
}

static void every_feature_and_declaration_is_still_taken(void **state) {
    (void)state;
    char features[] =
        "add none-of any-of any-of-groups bare-queries cached-queries count clear spawn-many "
        "destroy-many destroy-matching remove-matching list-ids addresses references tables masks "
        "entity-ids capacity pool-capacity memory reserve reset reset-shrink pairs any-target "
        "any-relation any-pair wildcard-remove list-pairs destroy-children destroy-type commands "
        "command-pool command-batches placeholders skip-count transactions conflict-policies "
        "enabled handles archetype-spawn accessors workers bulk-load collections retained-bytes "
        "threads several-buffers empty-queries add-several remove-several pooled-pairs "
        "observers set-events reactions trackers track-added track-removed tracker-terms "
        "write-matching write-named children place track-children ancestor-terms walk descendants "
        "owned-values ";
    char declarations[] =
        "add-existing=keeps add-existing=overwrites add-existing=error add-existing=undefined "
        "set-missing=adds set-missing=ignored set-missing=error set-missing=undefined "
        "remove-missing=ignored remove-missing=error remove-missing=undefined new-value=zeroed "
        "new-value=uninitialised dead-read=error dead-read=ignored dead-read=undefined "
        "dead-write=error dead-write=ignored dead-write=undefined dead-destroy=ignored "
        "dead-destroy=error dead-destroy=undefined dead-deferred=skipped dead-deferred=undefined "
        "handles-after-reset=dead handles-after-reset=may-repeat iteration-changes=error "
        "iteration-changes=current iteration-changes=any iteration-changes=undefined "
        "deferred-order=recorded deferred-order=batched deferred-spawn=hidden "
        "deferred-spawn=reserved relation-targets=many relation-targets=one stale-target=checked "
        "stale-target=aliases stale-target=undefined dead-query-id=unmatched "
        "dead-query-id=undefined wildcard-add=error wildcard-add=undefined "
        "wildcard-rows=per-entity wildcard-rows=per-pair cascade-cycles=allowed "
        "cascade-cycles=undefined conflicts=first conflicts=last disabled-components=present "
        "disabled-components=hidden slot-reuses=1 worlds=1 entities=1 component-types=1 "
        "mask-bits=1 query-terms=1 alignment=1 cascade-depth=1 composition=free "
        "composition=fixed-at-spawn "
        "repeated-terms=allowed repeated-terms=undefined query-shapes=any query-shapes=fixed "
        "deaths=at-once deaths=end-of-frame dead-has=as-get dead-has=error dead-has=ignored "
        "dead-has=undefined dead-remove=as-set dead-remove=error dead-remove=ignored "
        "dead-remove=undefined iteration-changes=non-structural deferred-opposites=in-order "
        "deferred-opposites=undefined failed-command=skipped failed-command=stops "
        "flush-map=complete flush-map=none stale-placeholder=unresolved "
        "stale-placeholder=undefined ids-per-entity=1 pair-tables=by-target "
        "pair-tables=unspecified first-set=given first-set=always first-set=never "
        "query-writes=silent query-writes=observed reaction-time=after-call "
        "reaction-time=after-each-id reaction-time=at-once reset-events=removes "
        "reset-events=silent granularity=entity granularity=table first-poll=since-made "
        "first-poll=all gains=changed gains=added-only undone-changes=yielded "
        "undone-changes=unspecified dead-removals=yielded dead-removals=left-out "
        "bookkeeping=apart bookkeeping=on-entities "
        "unflushed-commands=freed unflushed-commands=unspecified ";
    claims claimed;
    problem why;
    claims_init(&claimed, "", "", "");
    for (char *rest = features, *name; *(name = strsep(&rest, " "));)
        if (!claims_add_feature(&claimed, name, &why)) fail_msg("%s", why.message);
    for (char *rest = declarations, *value; *(value = strsep(&rest, " "));) {
        const char *topic = strsep(&value, "=");
        if (!claims_declare(&claimed, topic, value, NULL, &why)) fail_msg("%s", why.message);
    }
}

static void the_entry_and_the_extensions_keep_their_names(void **state) {
    (void)state;
    assert_string_equal(ECSUITE_ENTRY_SYMBOL, "ecsuite_adapter_entry");
    assert_string_equal(ECSUITE_BULK, "bulk/1");
    assert_string_equal(ECSUITE_CACHES, "caches/1");
    assert_string_equal(ECSUITE_STORAGE, "storage/1");
    assert_string_equal(ECSUITE_MASKS, "masks/1");
    assert_string_equal(ECSUITE_GROWTH, "growth/1");
    assert_string_equal(ECSUITE_PAIRS, "pairs/1");
    assert_string_equal(ECSUITE_COMMANDS, "commands/1");
    assert_string_equal(ECSUITE_TRANSACTIONS, "transactions/1");
    assert_string_equal(ECSUITE_EVENTS, "events/1");
    assert_string_equal(ECSUITE_CHANGES, "changes/1");
    assert_string_equal(ECSUITE_HIERARCHY, "hierarchy/1");
    assert_string_equal(ECSUITE_OWNERSHIP, "ownership/1");
    assert_string_equal(ECSUITE_TIMED, "timed/1");
    assert_string_equal(ECSUITE_GAME, "game/1");
}

static void what_lies_past_an_older_config_is_not_read(void **state) {
    (void)state;
    ecsuite_world_config config = {.size = sizeof config, .orders_children = true};
    assert_true(ecsuite_orders_children(&config));
    config.size = offsetof(ecsuite_world_config, orders_children);
    assert_false(ecsuite_orders_children(&config));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statuses_keep_their_numbers),
        cmocka_unit_test(types_keep_their_numbers_and_layouts),
        cmocka_unit_test(every_feature_and_declaration_is_still_taken),
        cmocka_unit_test(the_entry_and_the_extensions_keep_their_names),
        cmocka_unit_test(what_lies_past_an_older_config_is_not_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
