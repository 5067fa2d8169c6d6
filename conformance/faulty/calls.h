/* The functions of the adapter's tables, by file. */
#ifndef FAULTY_CALLS_H
#define FAULTY_CALLS_H

#include "conformance/faulty/view.h"

#include <ecsuite/bulk.h>
#include <ecsuite/caches.h>
#include <ecsuite/commands.h>
#include <ecsuite/growth.h>
#include <ecsuite/masks.h>
#include <ecsuite/pairs.h>
#include <ecsuite/storage.h>
#include <ecsuite/transactions.h>

extern const ecsuite_bulk faulty_bulk;
extern const ecsuite_caches faulty_caches;
extern const ecsuite_commands faulty_commands;
extern const ecsuite_growth faulty_growth;
extern const ecsuite_masks faulty_masks;
extern const ecsuite_pairs faulty_pairs;
extern const ecsuite_storage faulty_storage;
extern const ecsuite_transactions faulty_transactions;

/* worlds.c */

ecsuite_status world_new(const ecsuite_world_config *config, view **world);
void world_free(view *world);
ecsuite_status world_define(view *world, const ecsuite_type *type);
ecsuite_status world_destroy_type(view *world, uint32_t type);

/* Whether the id's type has been destroyed since store.types_destroyed was `epoch`. */
bool type_is_stale(const store *self, const ecsuite_id *id, uint64_t epoch);

/* entities.c */

ecsuite_status may_read(const view *v);
ecsuite_status may_write(const view *v);
ecsuite_status may_restructure(const view *v);

/* The slot of a call's subject. */
ecsuite_status subject_of(const view *v, ecsuite_entity entity, uint32_t *index);

/* The key of an id that is to be added. */
ecsuite_status key_to_add(const view *v, const ecsuite_id *id, key *k);
void attach_value(const view *v, uint32_t index, key k, const void *data);
void write_value(const view *v, uint32_t index, key k, const void *data);
void detach_matching(const view *v, uint32_t index, key pattern);

/* OK, DISABLED or ABSENT. */
ecsuite_status held_state(const view *v, uint32_t index, key k);

ecsuite_status entity_spawn(view *v, const ecsuite_value *values, size_t count,
                            ecsuite_entity *entity);
ecsuite_status entity_spawn_many(view *v, const ecsuite_batch *batch, ecsuite_entity *entities);
ecsuite_status entity_destroy(view *v, ecsuite_entity entity);
ecsuite_status entity_alive(view *v, ecsuite_entity entity, bool *alive);
ecsuite_status entity_add(view *v, ecsuite_entity entity, const ecsuite_id *id);
ecsuite_status entity_set(view *v, ecsuite_entity entity, const ecsuite_id *id, const void *data);
ecsuite_status entity_get(view *v, ecsuite_entity entity, const ecsuite_id *id, void *data);
ecsuite_status entity_has(view *v, ecsuite_entity entity, const ecsuite_id *id, bool *has);
ecsuite_status entity_remove(view *v, ecsuite_entity entity, const ecsuite_id *id);
ecsuite_status entity_clear(view *v, ecsuite_entity entity);

/* queries.c */

typedef struct filter_term {
    key key;
    uint32_t match;
    bool dead;
    bool joins_next; /* in one any-of group with the next term */
} filter_term;

typedef struct filter {
    filter_term *terms;
    size_t count;
    bool by_row; /* it has a pool or enabled term */
} filter;

/* The caller frees `terms`, whatever the status. */
ecsuite_status filter_make(const view *v, const ecsuite_term *terms, size_t count, uint64_t epoch,
                           filter *made);
bool filter_takes_table(const store *self, const filter *by, const table *candidate);
void filter_visit_table(view *v, const filter *by, table *matched, const ecsuite_visitor *visitor);
ecsuite_status query_since(view *v, const ecsuite_term *terms, size_t count, uint64_t epoch,
                           const ecsuite_visitor *visitor);
ecsuite_status query_run(view *v, const ecsuite_term *terms, size_t count,
                         const ecsuite_visitor *visitor);

/* buffers.c */

void buffers_free(store *self);

/* commit.c */

ecsuite_status transaction_commit(view *v);
void transaction_end(const view *v, bool committed);

#endif
