/* The id index: from each key, wildcards too, to the tables that hold it. A record lasts exactly
 * as long as some table links to it. */
#ifndef RECS_IDS_H
#define RECS_IDS_H

#include "state.h"

typedef struct recs_link {
    struct recs_id_record *record;
    recs_table *table;
    struct recs_link *next;
    struct recs_link *previous;
    uint32_t lane;  /* 0 if there is no data; for a wildcard, that of its first pair */
    uint16_t route; /* of a table component; else 0 */
    bool cascades;  /* one of the pairs that it stands for does */
} recs_link;

typedef struct recs_id_record {
    recs_key key;
    recs_link *first;
    struct recs_id_record *next_dying;
    uint32_t table_count;
    bool dying;
} recs_id_record;

static inline recs_id_record *recs_ids_find(const recs_world *world, recs_key key) {
    return recs_map_pointer(&world->ids, key);
}

static inline recs_link *recs_ids_tables(const recs_world *world, recs_key key) {
    const recs_id_record *record = recs_ids_find(world, key);
    return record ? record->first : NULL;
}

recs_status recs_ids_link(recs_world *world, recs_key key, recs_link *link);

/* `link` takes the place of `old`, which is then as if it was never made. */
static inline void recs_ids_relink(recs_link *old, recs_link *link) {
    link->record = old->record;
    link->next = old->next;
    link->previous = old->previous;
    *(link->previous ? &link->previous->next : &link->record->first) = link;
    if (link->next) link->next->previous = link;
    old->record = NULL;
}

/* Does nothing to a link that was never made. */
void recs_ids_unlink(recs_world *world, recs_link *link);

#endif
