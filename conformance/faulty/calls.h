/* The functions of the adapter's tables, by file. */
#ifndef FAULTY_CALLS_H
#define FAULTY_CALLS_H

#include "conformance/faulty/notices.h"

#include <ecsuite/bulk.h>
#include <ecsuite/caches.h>
#include <ecsuite/changes.h>
#include <ecsuite/commands.h>
#include <ecsuite/events.h>
#include <ecsuite/growth.h>
#include <ecsuite/hierarchy.h>
#include <ecsuite/masks.h>
#include <ecsuite/ownership.h>
#include <ecsuite/pairs.h>
#include <ecsuite/storage.h>
#include <ecsuite/transactions.h>

extern const ecsuite_bulk faulty_bulk;
extern const ecsuite_caches faulty_caches;
extern const ecsuite_changes faulty_changes;
extern const ecsuite_commands faulty_commands;
extern const ecsuite_events faulty_events;
extern const ecsuite_growth faulty_growth;
extern const ecsuite_hierarchy faulty_hierarchy;
extern const ecsuite_masks faulty_masks;
extern const ecsuite_ownership faulty_ownership;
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
    bool has_ancestor_term;
} filter;

/* The caller frees `terms`, whatever the status. */
ecsuite_status filter_make(const view *v, const ecsuite_term *terms, size_t count, uint64_t epoch,
                           filter *made);
bool filter_takes_table(const store *self, const filter *by, const table *candidate);

/* These two share the terms out. The second gives one answer for all rows of a table. */
bool filter_takes_row(const view *v, const filter *by, uint32_t index);
bool filter_takes_ancestors(const view *v, const filter *by, uint32_t index);
void filter_visit_table(view *v, const filter *by, table *matched, const ecsuite_visitor *visitor);
ecsuite_status query_since(view *v, const ecsuite_term *terms, size_t count, uint64_t epoch,
                           const ecsuite_visitor *visitor);
ecsuite_status query_run(view *v, const ecsuite_term *terms, size_t count,
                         const ecsuite_visitor *visitor);

/* Adds the slots of the matches to the list. */
ecsuite_status query_collect(view *v, const ecsuite_term *terms, size_t count, slot_list *into);

/* reactions.c */

/* Ends a call that may have given events, by running the reactions to them. Always OK. */
ecsuite_status react(const view *v);

/* buffers.c */

void buffers_free(store *self);

/* commit.c */

ecsuite_status transaction_commit(view *v);
void transaction_end(const view *v, bool committed);

#endif
