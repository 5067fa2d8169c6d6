/* Worlds. They share nothing, and each is for one thread at a time unless frozen or shared. */
#ifndef RECS_WORLD_H
#define RECS_WORLD_H

#include <recs/handles.h>
#include <recs/status.h>

#define RECS_MAX_TABLES ((size_t)1 << 22)

/* `allocate` returns null when it cannot. The alignment is at least that of a pointer, and
 * `release` gets the size and alignment that were asked for. Both must be thread-safe if the world
 * is shared, or has command buffers on threads. */
typedef struct recs_allocator {
    void *(*allocate)(void *context, size_t size, size_t alignment);
    void (*release)(void *context, void *block, size_t size, size_t alignment);
    void *context;
} recs_allocator;

typedef enum recs_growth {
    RECS_GROW_DOUBLING, /* add the capacity, or 256 if that is more, until the need fits */
    RECS_GROW_STEP,     /* the need, rounded up to a multiple of growth_step */
    RECS_GROW_FACTOR,   /* multiply by growth_factor, rounding up, until the need fits */
    RECS_GROW_CALLBACK  /* ask growth_callback */
} recs_growth;

/* The next capacity of the slots or of a table. An answer below `required` refuses to grow, and
 * the call that needed the room returns RECS_LIMIT. It must not call into the world. */
typedef size_t recs_growth_callback(void *context, size_t capacity, size_t required);

typedef enum recs_conflicts { RECS_FIRST_COMMITTER_WINS, RECS_LAST_COMMITTER_WINS } recs_conflicts;

/* Zero means the default, and a value below its minimum is raised to it. */
typedef struct recs_world_desc {
    recs_growth growth;
    size_t initial_capacity; /* 256, at least 16 */
    size_t growth_step;      /* 256, at least 32 */
    size_t initial_buckets;  /* 256, at least 16 */
    double growth_factor;    /* 1.5; must be above 1 */
    recs_growth_callback *growth_callback;
    void *growth_context;
    recs_allocator allocator; /* with one, the world never maps memory */
    bool heap_only;           /* use malloc for large arrays too, which are otherwise mapped */
    recs_conflicts conflicts;
} recs_world_desc;

/* `desc` may be null. */
RECS_API recs_status recs_world_create(const recs_world_desc *desc, recs_world **world);

/* The same, with null for any failure. */
RECS_API recs_world *recs_world_new(const recs_world_desc *desc);

/* Also frees the world's queries, archetypes and transactions. Null is allowed. */
RECS_API void recs_world_free(recs_world *world);

/* The settings in force, with defaults and minimums applied. */
RECS_API recs_world_desc recs_world_settings(const recs_world *world);

/* Makes room for `count` more entities. recs_archetype_reserve makes room for their values. */
RECS_API recs_status recs_reserve(recs_world *world, size_t count);

typedef enum recs_reset_mode {
    RECS_RESET_KEEP_CAPACITY,
    RECS_RESET_SHRINK /* to the initial capacity, grown to reach the last component's slot */
} recs_reset_mode;

/* Destroys every entity but the components. Queries and archetypes survive, and old handles stay
 * dead. Refused during an iteration (RECS_ITERATING) or a transaction (RECS_BUSY). */
RECS_API recs_status recs_reset(recs_world *world, recs_reset_mode mode);

/* Gives back the room that the world has no use for now, and keeps every entity: empty tables,
 * spare rows, the slots past the last that is in use, and what pools can spare. It is a structural
 * change, and is refused as a reset is. If it runs out of memory, it has given back a part. */
RECS_API recs_status recs_shrink(recs_world *world);

/* While frozen, a world refuses structural changes with RECS_ITERATING, and any number of threads
 * may read it, iterate it and write values that no other thread touches. The owner freezes and
 * thaws. Freezing is refused with RECS_BUSY if the world is frozen, shared or has a transaction. */
RECS_API recs_status recs_freeze(recs_world *world);
RECS_API void recs_thaw(recs_world *world);

/* Whether a structural change would now be refused with RECS_ITERATING. */
RECS_API bool recs_is_iterating(const recs_world *world);

/* "file:line" of the oldest loop that is still open, or null: the one to look at when a change is
 * refused outside any loop. recs_world_free writes the same to stderr. */
RECS_API const char *recs_iteration_site(const recs_world *world);

/* Walks every invariant. Returns null if all hold, else a description of the first that fails. */
RECS_API const char *recs_validate(const recs_world *world);

#endif
