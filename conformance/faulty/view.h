/* A view is the store itself, or the store as a transaction sees it: its own drafts, else the undo
 * records that are newer than its snapshot, else the present row. */
#ifndef FAULTY_VIEW_H
#define FAULTY_VIEW_H

#include "conformance/faulty/store.h"

typedef struct image_entry {
    key key;
    bool disabled;
    void *stored;
    uint64_t attachment; /* which of its transaction's it was, from 1; or 0 */
} image_entry;

/* A copy of all that an entity holds. */
typedef struct image {
    bool alive;
    ARRAY(image_entry) entries;
} image;

/* An entity as it was before the changes stamped `time`. */
typedef struct revision {
    uint64_t time;
    image before;
    struct revision *older;
} revision;

typedef struct written_key {
    key key;
    bool only_the_bit;
} written_key;

/* An entity as one transaction has changed it. */
typedef struct draft {
    const struct transaction *owner;
    image now;
    bool spawned;
    ARRAY(written_key) written;
    struct draft *next;
} draft;

typedef struct transaction {
    uint64_t snapshot;
    bool read_only;
    bool finished;
    bool conflicted;
    uint64_t attachments;
    slot_list drafted;
} transaction;

typedef struct ecsuite_world {
    store *store;
    transaction *transaction; /* null for the world */
    uint64_t lag;             /* how far before its snapshot it reads: 0 unless at fault */
    bool owns_transaction;
    bool is_handle;
    bool hides_spawns;  /* an accessor */
    bool only_in_place; /* a worker, or its handle */
} view;

#define TRY(expression)                                                                            \
    do {                                                                                           \
        ecsuite_status tried = (expression);                                                       \
        if (tried != ECSUITE_OK) return tried;                                                     \
    } while (0)

/* history.c */

image image_of_row(store *self, uint32_t index);
image image_copy(const store *self, const image *original);
image_entry *image_find(const image *self, key pattern);
void image_drop(const store *self, image *from, key pattern);
void image_free(const store *self, image *freed);

/* Frees it without the drop hooks. */
void image_forget(image *freed);

/* Null if the present row is what the snapshot sees. */
const image *history_at(const store *self, uint32_t index, uint64_t snapshot);

/* Comes before any change to the store's entity. */
void history_keep(store *self, uint32_t index);
void history_stamp(store *self, uint32_t index, key written);
void history_release_slot(store *self, uint32_t index, bool new_generation);

/* Comes before a spawn takes a slot. */
void history_offer_held_slot(store *self);
void history_reclaim(store *self);
uint64_t history_bytes(const store *self);

/* view.c */

draft *draft_of(const view *v, uint32_t index);
draft *draft_begin(const view *v, uint32_t index);

/* Null where the view sees the present row. */
const image *view_image(const view *v, uint32_t index);
bool view_sees(const view *v, uint32_t index);

/* 0 if the entity is dead in the view. */
uint32_t view_slot(const view *v, ecsuite_entity entity);

/* False if a part is dead in the view. */
bool view_key(const view *v, const ecsuite_id *id, key *k);
bool view_holds(const view *v, uint32_t index, key pattern);

/* The caller frees the list. */
key_list view_keys(const view *v, uint32_t index, key pattern);
#define EVERY_KEY 0

/* These take a key that is held. */
void *view_stored(const view *v, uint32_t index, key k);
void *view_value(const view *v, uint32_t index, key k);
void *view_stored_to_write(const view *v, uint32_t index, key k);
bool view_is_disabled(const view *v, uint32_t index, key k);
void view_set_disabled(const view *v, uint32_t index, key k, bool disabled);
void view_detach(const view *v, uint32_t index, key k);

/* Gives the place of the new value, which is not yet initialised. */
void *view_attach(const view *v, uint32_t index, key k);

/* Comes after a value is written. True if the world's own value is that one. */
bool view_wrote_through(const view *v, uint32_t index, key k);
void view_give_life(const view *v, uint32_t index);
void view_note_write(const view *v, uint32_t index, key k, bool only_the_bit);

/* cascade.c */

typedef enum destroy_mode {
    DESTROY_USUALLY,
    DESTROY_BY_QUERY,
    DESTROY_BY_RESET,
    DESTROY_ALONE
} destroy_mode;

/* Destroys live entities and what cascades from them. Frees the list. */
void destroy_slots(const view *v, slot_list *doomed, destroy_mode mode);

/* Frees the tables that hold such keys, and moves their entities out. */
void drop_tables_of_type(store *self, uint32_t type);

#endif
