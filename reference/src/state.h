/* A world, as the library sees it. */
#ifndef RECS_STATE_H
#define RECS_STATE_H

#include "base/array.h"
#include "base/map.h"
#include "base/platform.h"
#include "base/stop.h"
#include "base/try.h"
#include "memory.h"
#include <recs/component.h>
#include <recs/detail/layout.h>
#include <recs/world.h>

/* Entities tend to take an edge one after another. It holds while the world's layout does. */
typedef struct recs_recent_edge {
    recs_table *from;
    recs_table *to;
    size_t lane;
    uint64_t layout;
} recs_recent_edge;

/* How the holders of one id are stored. A component has one for itself and one for its pairs. */
typedef struct recs_type {
    recs_slot_set disabled; /* these two are a recs_type_head, for the inline paths */
    struct recs_mark_group *write_marks;
    uint32_t size;
    uint32_t alignment;
    bool exclusive;
    bool cascade;
    bool in_place;
    bool has_enabled_bit;
    bool checked;  /* may be noticed, or have lists: the inline paths only read */
    bool switched; /* has had a disabled holder: they look at its bits */
    size_t element_size;
    recs_pool *pool;
    struct recs_pair_pool *pair_pool;
    recs_map lists; /* slot -> recs_list */
    recs_id id;
    recs_recent_edge recent_edges[2]; /* that removed it, and that added it */
    /* With any of these, its changes are noticed. */
    struct recs_listener *listeners;
    recs_map listeners_by_key; /* see notices/listener.h */
    struct recs_owner *owner;
    struct recs_order *order;
    size_t write_observers; /* among the listeners */
} recs_type;

#define RECS_AUDIENCE_ROOM 4

/* Those who hear of one change: see notices/audience.h. */
typedef struct recs_audience {
    const recs_table *table; /* that of a table holds while the world's layout does */
    uint64_t layout;
    bool needs_journal;
    size_t observer_count, tracker_count;
    struct {
        struct recs_observer *observer;
        size_t lane;
    } observers[RECS_AUDIENCE_ROOM];
    struct recs_tracker *trackers[RECS_AUDIENCE_ROOM];
} recs_audience;

/* What a world keeps for observers, trackers, owning types and ordered relations. */
typedef struct recs_noticing {
    bool is_on; /* once it has had any of them */
    atomic_bool has_owners;
    size_t write_trackers;
    recs_array journal;              /* of bytes: the notices of the present call */
    uint64_t serial;                 /* of the last notice to be delivered */
    struct recs_listener *listeners; /* all of them */
    struct recs_listener *of_any_relation;
    struct recs_owner *owners;
    size_t graves;                     /* of all owners */
    uint16_t epoch;                    /* changes when more is noticed; 0 until anything is */
    uint32_t noticed_marks;            /* of the pools and pooled pairs that may be noticed */
    recs_audience recent_audiences[2]; /* of a spawn, and of a destroy */
    uint64_t observers_made;
    struct recs_observer *next_to_react; /* the top of a heap of those with events waiting */
    uint64_t reactions_owed;             /* since the world was made */
    size_t reaction_holds;               /* a reaction that is running has one */
    const struct recs_observer *reacting;
} recs_noticing;

/* What open transactions need of the past. */
typedef struct recs_history {
    uint64_t stamp; /* raised by each begin, and for each image */
    bool recording; /* a snapshot is open, and these two are set */
    uint64_t oldest_snapshot, newest_snapshot;
    struct recs_undo *oldest;
    struct recs_undo *newest;
    struct recs_undo *call_start; /* the newest when the present call began */
    recs_map by_entity;
    recs_map by_part;
    recs_map by_home;
    size_t single_rows; /* that loops have kept in records, since the last begin or image */
    size_t bytes;
} recs_history;

/* A direct iteration that is open. Copies of its recs_rows or recs_holders share the serial. */
typedef struct recs_iteration {
    uint64_t serial;
    const char *site;
    const struct recs_query *query; /* its tables come from this cache, */
    const recs_pool *pool;          /* or it walks this pool, or it may reach any table */
} recs_iteration;

#define RECS_INLINE_ITERATIONS 16
#define RECS_WATCHED_COLUMNS 16

typedef struct recs_iterations {
    size_t count;
    uint64_t last_serial;
    uint64_t freeze_serial; /* shared by all that open while the world is frozen; else 0 */
    uint64_t flips;         /* of enabled bits, while any was open */
    recs_iteration first[RECS_INLINE_ITERATIONS];
    recs_array more;

    /* The last columns to be watched, so that asking for one again in each row stays cheap. */
    struct {
        const void *start;
        size_t count;
    } watched[RECS_WATCHED_COLUMNS];
    size_t watched_count;
} recs_iterations;

#define RECS_SPARE_MAPPINGS 4
#define RECS_PAIR_MARKS 32U

struct recs_world {
    recs_core core; /* first, for the inline paths */

    recs_block record_block; /* its rows are the capacity */
    recs_block mark_block;
    uint32_t retired_count;
    uint32_t claimed_count; /* slots of spawns that are not yet committed */
    recs_array dormant;     /* generations of the slots that a shrinking reset dropped */

    recs_array components;             /* of recs_component *, dead ones too */
    recs_array pools;                  /* behind core.pools */
    struct recs_pair_pool *pair_pools; /* those of dead relations too */
    uint32_t pair_pool_count;
    struct recs_pair_pool *pair_pools_by_mark[RECS_PAIR_MARKS]; /* see storage/pair_pool.h */
    recs_block pair_mark_block;
    uint32_t *pair_marks;
    uint32_t live_component_count;
    recs_array routes; /* its room is a power of two, and route 0 leads nowhere */
    recs_route no_route;
    recs_route_stop no_stop;
    recs_type tag_type; /* of plain entities and their pairs */

    recs_array tables;       /* behind core.tables */
    recs_array free_indexes; /* of uint32_t, with room for every table */
    recs_map tables_by_hash;
    recs_map ids;                              /* key -> recs_id_record */
    recs_array matching_queries;               /* scratch, for a new table */
    recs_array keys;                           /* scratch, for the keys of a table to find */
    recs_array doomed_targets, doomed_orphans; /* scratch, for a destroy */

    recs_array reshaped; /* of uint16_t: traces of the hashes that tables have lately given up */
    size_t sweep_at;     /* the number of tables at which the empty ones are next freed */
    size_t idle_visits;  /* of loops to empty tables, since then */

    struct recs_query *queries;
    recs_map queries_by_key; /* see query/cache.h */
    struct recs_archetype *archetypes;
    atomic_size_t command_pool_count; /* they keep this structure when the world is freed */
    uint32_t live_mark;
    bool frozen;
    bool shared;
    bool is_latched; /* shared, or frozen with notices that threads could race to keep */
    bool sweep_is_due;
    bool ends_writes;       /* shared, noticing, or due for a sweep */
    size_t unnoticed_slots; /* core.change_slots, or 0 in a world that is noticing */

    struct recs_tx *oldest_tx; /* the open ones, in order of snapshot */
    struct recs_tx *newest_tx;
    struct recs_tx *made_tx;         /* every one that was ever made */
    struct recs_tx *oldest_spare_tx; /* the freed ones */
    struct recs_tx *newest_spare_tx;
    struct recs_tx *oldest_stocked_tx; /* the spares from this one on have working memory */
    size_t spare_tx_count;
    size_t tx_count;
    size_t pin_count;
    recs_history history;
    struct recs_reader *readers; /* those that a writer must wait for */
    atomic_uint latch_turns;
    atomic_bool writing;
    recs_mutex mutex;

    recs_world_desc settings;
    recs_allocator allocator;
    bool may_map;
    recs_usage usage;
    size_t reserved_bytes;
    size_t mapping_count;
    recs_block spare_mappings[RECS_SPARE_MAPPINGS];
    size_t resizes;
    size_t array_resizes;
    size_t bytes_moved;

    recs_noticing noticing;
    recs_iterations iterations;
};

/* Frees the structure itself, if the world was freed and its last command pool is gone. */
void recs_world_release_if_unused(recs_world *world);

static inline bool recs_world_is_held(const recs_world *world) {
    return world->iterations.count != 0 || world->frozen;
}

/* Stands for an iteration together with the state of the enabled bits. It is never 0. */
static inline uint64_t recs_step_key(const recs_world *world, uint64_t serial) {
    return (serial << 1 ^ world->iterations.flips << 33) | 1;
}

/* Makes each open loop look at the enabled bits again. */
static inline void recs_iterations_note_flip(recs_world *world) {
    world->iterations.flips++;
    world->core.step_key = recs_step_key(world, world->core.newest_iteration);
}

static inline bool recs_world_has_pools(const recs_world *world) {
    return world->core.pool_count != 0 || world->pair_pools;
}

/* A smaller world mostly stays in a core's own caches, where fetching ahead is a waste. */
static inline bool recs_world_is_large(const recs_world *world) {
    return world->core.fresh_slot > UINT32_C(1) << 17;
}

/* Follows a change to `shared`, `frozen`, `sweep_is_due` or `noticing.is_on`. */
static inline void recs_world_update_latch(recs_world *world) {
    world->is_latched = world->shared || (world->frozen && world->noticing.is_on);
    world->ends_writes = world->shared || world->noticing.is_on || world->sweep_is_due;
}

/* Whether a loop must ask for each column that it may write. */
static inline bool recs_world_watches_columns(const recs_world *world) {
    return world->history.recording | (world->noticing.write_trackers != 0);
}

/* Follows a change to `shared`, or to where the routes lie. */
static inline void recs_world_publish_routes(recs_world *world) {
    bool is_open = !world->shared && world->routes.count != 0;
    world->core.read_routes = is_open ? world->routes.items : &world->no_route;
    world->core.route_mask = is_open ? world->routes.bytes / sizeof(recs_route) - 1 : 0;
}

/* Opens or closes the inline paths. A shared world's stay closed, and unwritten. */
static inline void recs_world_update_bounds(recs_world *world) {
    if (world->shared) return;
    world->core.read_slots = world->record_block.rows;
    world->core.read_records = world->core.records;
    world->core.read_pools = world->core.pool_count;
    world->core.write_slots = world->tx_count != 0 ? 0 : world->core.read_slots;
    world->core.change_slots = recs_world_is_held(world) ? 0 : world->core.write_slots;
    world->core.change_pools = world->core.change_slots != 0 ? world->core.pool_count : 0;
    world->unnoticed_slots = world->noticing.is_on ? 0 : world->core.change_slots;
}

#endif
