/* The library's storage: an index of slots, tables of columns, and pools. It holds the newest
 * committed state, and knows nothing of views or statuses. */
#ifndef FAULTY_STORE_H
#define FAULTY_STORE_H

#include "common/memory.h"
#include "conformance/faulty/faults.h"

#include <ecsuite/adapter.h>

/* An id without generations. The high half is a catalogue number plus 1, or KEY_ENTITY and a slot;
 * the low half is a target's slot, or 0. Either may be KEY_ANY. */
typedef uint64_t key;
#define KEY_ENTITY UINT32_C(0x80000000)
#define KEY_ANY UINT32_C(0xFFFFFFFF)

typedef ARRAY(key) key_list;
typedef ARRAY(uint32_t) slot_list;

enum { SET_WORDS = (ECSUITE_TYPE_END + 31) / 32, MASK_BITS = 64, GENERATIONS = 1 << 16 };

typedef struct bit_set {
    uint32_t words[SET_WORDS];
} bit_set;

/* A collection's last item. Items never change, so revisions share them. */
typedef struct item {
    int32_t number;
    const struct item *previous;
} item;

/* What is stored for a Versioned collection, and pointed to for an in-place component. */
typedef struct cell {
    int32_t value;
    uint32_t sharers; /* in place: the rows and images that point to it */
    const item *last;
} cell;

/* When an id was gained and last written, by store.tick. */
typedef struct ticks {
    uint32_t added;
    uint32_t changed;
} ticks;

typedef struct column {
    size_t size;
    size_t alignment;
    void *block;
    char *data;
    ticks *ticks;
    uint32_t newest_tick; /* no row has a later one */
} column;

/* A cache's note of one table. */
typedef struct watch {
    struct table *table; /* null once the table or the cache has gone */
    bool emptied;        /* since the cache last ran */
    bool asleep;
    bool ancestors_match;
    uint64_t ancestry; /* the store's, when `ancestors_match` was worked out */
} watch;

typedef struct edge {
    key key;
    struct table *to;
    uint64_t serial;
} edge;

enum { EDGES = 8 };

typedef struct table {
    uint64_t serial; /* 0 while the struct waits to be used again */
    size_t place;    /* in store.tables */
    struct table *next_in_bucket;
    key_list keys; /* ascending */
    bit_set signature;
    column *columns; /* one for each key */
    ecsuite_entity *entities;
    size_t count;
    size_t capacity;
    size_t allocated; /* what the capacity should be: rows are checked against it */
    edge edges[EDGES];
    unsigned observed; /* a bit for each kind of event that is observed on one of its keys */
    ARRAY(watch *) watches;
} table;

typedef struct table_link {
    table *table;
    uint64_t serial;
} table_link;

/* A sparse set. */
typedef struct pool {
    ARRAY(uint32_t *) pages; /* by slot: the member's place plus 1 */
    slot_list members;
    slot_list holes; /* of a stable pool, whose members never move */
    ARRAY(char) values;
    ARRAY(ticks) ticks;
    uint64_t capacity;
} pool;

typedef struct type_entry {
    const ecsuite_type *type; /* null while it is not defined */
    uint32_t bit;
    uint64_t destroyed_at;
    pool pool;
} type_entry;

typedef struct stamp {
    key key;
    uint64_t time;
} stamp;

typedef struct slot {
    uint32_t generation; /* goes up when the slot is freed, which may be after the death */
    bool alive;
    bool dying;
    table *table;
    size_t row;
    bit_set disabled;            /* by catalogue number */
    ARRAY(table_link) naming_it; /* the tables that have it as a part, and freed ones */
    slot_list children;          /* kept only in a world that orders them */
    uint32_t children_tick;

    struct revision *history;
    struct draft *drafts;
    ARRAY(stamp) stamps;
    uint32_t added_by_buffer;
} slot;

typedef struct held_slot {
    uint32_t index;
    uint64_t time;
} held_slot;

typedef struct due_reaction {
    const struct ecsuite_observer *observer;
    ecsuite_entity entity;
} due_reaction;

typedef ARRAY(due_reaction) reaction_list;

typedef struct store {
    ecsuite_world_config config;
    ARRAY(slot) slots;
    uint32_t handed_out;
    uint64_t capacity;
    slot_list free;
    uint64_t live;

    type_entry types[ECSUITE_TYPE_END];
    bit_set bits_taken;
    uint64_t types_destroyed;

    table *root;
    ARRAY(table *) tables;
    ARRAY(table *) buckets;
    ARRAY(table *) spare_tables;
    uint64_t last_serial;

    ARRAY(struct ecsuite_query *) caches;
    unsigned iterations;
    struct buffer_pool *buffers;

    ARRAY(struct ecsuite_observer *) observers;
    reaction_list reactions; /* that wait for the end of the call */
    ARRAY(struct ecsuite_tracker *) trackers;
    uint32_t tick;     /* above that of every tracker's last poll */
    uint64_t ancestry; /* goes up when what may be an ancestor gains or loses an id */

    /* Cells, items and watches last as long as the world. */
    ARRAY(void *) arena;
    cell *spare_cell;

    uint64_t clock; /* above every snapshot; changes are stamped with it */
    ARRAY(struct transaction *) open;
    slot_list with_history;
    ARRAY(held_slot) held;
    bool flushing;
    bool committing;
} store;

/* A failed internal check, as a safe language or an assertion would report it. */
void require(bool condition, const char *what);

/* keys.c */

static inline key key_make(uint32_t first, uint32_t target) {
    return (uint64_t)first << 32 | target;
}

static inline key key_of_type(uint32_t type) {
    return key_make(type + 1, 0);
}

static inline uint32_t key_first(key k) {
    return (uint32_t)(k >> 32);
}

static inline uint32_t key_target(key k) {
    return (uint32_t)k;
}

/* The slot of the entity that serves as the tag or relation, or 0. */
uint32_t key_entity(key k);
bool key_is_wildcard(key k);
bool key_covers(key pattern, key k);
bool key_names(key k, uint32_t index);

/* Null for a plain entity and for *. */
const ecsuite_type *key_type(const store *self, key k);
bool key_has_trait(const store *self, key k, uint32_t traits);

/* (R,*) for a pair of an exclusive relation, else the key itself. */
key key_displacing(const store *self, key k);
ecsuite_id key_to_id(const store *self, key k);

/* Compares whole handles, so it can be asked while a part of the id is dying. */
bool id_covers(const ecsuite_id *pattern, const ecsuite_id *id);

bool bit_test(const bit_set *set, uint32_t bit);
void bit_put(bit_set *set, uint32_t bit, bool value);

/* values.c */

enum { IN_PLACE = ECSUITE_SINGLE_VERSION | ECSUITE_TRANSIENT };

void *arena_new(store *self, size_t size);
size_t value_size(const store *self, key k);
size_t stored_size(const store *self, key k);

/* The user's bytes within what is stored; for a collection, its cell. */
void *value_in(const store *self, key k, void *stored);

/* `data` is null for zeros. */
void value_start(store *self, key k, void *stored, const void *data);

/* Replaces the user's bytes. */
void value_assign(const store *self, key k, void *stored, const void *data);

/* The copy and drop hooks. A move is a copy of bytes, and has none. */
void value_copy(const store *self, key k, void *stored, const void *original);
void value_drop(const store *self, key k, void *stored);

/* resources.c: these take the user's bytes, and do nothing unless the key's type is owning. */

void resource_take(const store *self, key k, const void *value);
void resource_drop(const store *self, key k, void *value);

/* For a value that a call was given and does not store. */
void resource_discard(const store *self, key k, const void *value);
void resource_release(int32_t number);

/* slots.c */

static inline slot *slot_at(const store *self, uint32_t index) {
    return &self->slots.items[index];
}

ecsuite_entity handle_at(const store *self, uint32_t index);

/* The slot that the handle is or was the owner of, and 0 once that has been freed. */
uint32_t slot_of(const store *self, ecsuite_entity entity);
void slots_start(store *self);
ecsuite_status slots_reserve(store *self, uint64_t more);
uint32_t slot_take(store *self);
void slots_take_many(store *self, size_t count, slot_list *taken);
void slot_release(store *self, uint32_t index, bool new_generation);

/* tables.c */

table *table_find(store *self, const key *keys, size_t count);

/* The table with the key added if it is missing, and removed if it is held. */
table *table_toggle(store *self, table *from, key k);
void table_free(store *self, table *freed);

/* The column of the first key that the pattern covers, or -1. */
ptrdiff_t table_search(const table *self, key pattern);
bool table_holds(const store *self, const table *holder, key pattern);

/* Gives a component or tag the lowest bit that is free. */
void signature_assign(store *self, uint32_t type);

/* rows.c */

void *row_value(const table *self, size_t column_index, size_t row);
void rows_reserve_for_move(table *self, const table *from);
void row_append(store *self, table *into, uint32_t index);
void row_remove(store *self, uint32_t index);
void row_move(store *self, uint32_t index, table *into);

/* pools.c */

pool *pool_of(store *self, key k);
void *pool_find(store *self, key k, uint32_t index);
ticks *pool_ticks(store *self, key k, uint32_t index);
void *pool_add(store *self, key k, uint32_t index);
void pool_remove(store *self, key k, uint32_t index);
void pools_leave(store *self, uint32_t index);
void pool_free(pool *freed);

/* caches.c */

void caches_offer(store *self, table *made);

#endif
