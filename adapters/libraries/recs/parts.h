/* The functions and tables that adapter.c puts together. */
#ifndef ADAPTER_RECS_PARTS_H
#define ADAPTER_RECS_PARTS_H

#include "adapters/contract/growth_lab.h"
#include "probe.h"
#include "view.h"

#include <ecsuite/bulk.h>
#include <ecsuite/caches.h>
#include <ecsuite/changes.h>
#include <ecsuite/events.h>
#include <ecsuite/growth.h>
#include <ecsuite/hierarchy.h>
#include <ecsuite/masks.h>
#include <ecsuite/ownership.h>
#include <ecsuite/pairs.h>
#include <ecsuite/storage.h>
#include <ecsuite/transactions.h>

/* worlds.c */
ecsuite_status world_new(const ecsuite_world_config *config, ecsuite_world **view);
void world_free(ecsuite_world *view);
ecsuite_status world_define(ecsuite_world *view, const ecsuite_type *type);
extern const ecsuite_growth growth_table;
extern const recs_probe_table probe_table;

/* entities.c */
ecsuite_status entity_spawn(ecsuite_world *view, const ecsuite_value *values, size_t count,
                            ecsuite_entity *entity);
ecsuite_status entity_destroy(ecsuite_world *view, ecsuite_entity entity);
ecsuite_status entity_alive(ecsuite_world *view, ecsuite_entity entity, bool *alive);
ecsuite_status entity_add(ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *id);
ecsuite_status entity_set(ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *id,
                          const void *data);
ecsuite_status entity_get(ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *id,
                          void *data);
ecsuite_status entity_has(ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *id,
                          bool *has);
ecsuite_status entity_remove(ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *id);
recs_status entity_probe(const ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *id);
extern const ecsuite_bulk bulk_table;

/* queries.c */
ecsuite_status query_once(ecsuite_world *view, const ecsuite_term *terms, size_t count,
                          const ecsuite_visitor *visitor);
ecsuite_status destroy_matching(ecsuite_world *view, const ecsuite_term *terms, size_t count);
ecsuite_status remove_matching(ecsuite_world *view, const ecsuite_term *terms, size_t count,
                               const ecsuite_id *id);
/* False if the terms are more than a description holds. With `first`, that is the first all-of
 * term. */
bool describe_terms(const ecsuite_world *view, const ecsuite_id *first, const ecsuite_term *terms,
                    size_t count, recs_query_desc *desc);
extern const ecsuite_caches caches_table;

/* ids.c */
extern const ecsuite_storage storage_table;
extern const ecsuite_pairs pairs_table;

/* transactions.c */
extern const ecsuite_transactions transactions_table;

/* masks.c */
extern const ecsuite_masks masks_table;

/* commands.c */
struct rentals *rentals_new(recs_command_pool *pool); /* takes over the pool */
void rentals_free(struct rentals *rentals);
extern const ecsuite_commands commands_table;

/* events.c, changes.c, hierarchy.c and ownership.c */
extern const ecsuite_events events_table;
extern const ecsuite_changes changes_table;
extern const ecsuite_hierarchy hierarchy_table;
extern const ecsuite_ownership ownership_table;
void drop_owned(void *value, void *context);

/* growth_lab.c */
extern const growth_lab lab_table;

#endif
