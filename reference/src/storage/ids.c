#include "storage/ids.h"

#include "storage/marks.h"
#include "storage/types.h"

/* A component needs no mark: destroying one always looks for its ids. */
static recs_status mark_mentioned(recs_world *world, uint32_t slot) {
    if (slot == 0 || slot == RECS_ANY_SLOT) return RECS_OK;
    if (recs_record_table(world->core.records[slot]) == RECS_DETAIL_COMPONENT_TABLE) return RECS_OK;
    RECS_TRY(recs_marks_reserve(world, slot));
    world->core.marks[slot] |= RECS_MARK_MENTIONED;
    return RECS_OK;
}

recs_status recs_ids_link(recs_world *world, recs_key key, recs_link *link) {
    recs_id_record *record = recs_ids_find(world, key);
    if (!record) {
        RECS_TRY(mark_mentioned(world, recs_key_first(key)));
        RECS_TRY(mark_mentioned(world, recs_key_target(key)));
        RECS_TRY(recs_map_reserve(world, &world->ids, 1));
        record = recs_allocate(world, sizeof *record, RECS_WORD_ALIGNMENT);
        if (!record) return RECS_NO_MEMORY;
        *record = (recs_id_record){.key = key};
        recs_map_insert(&world->ids, key)->pointer = record;
    }
    link->record = record;
    link->next = record->first;
    if (link->next) link->next->previous = link;
    record->first = link;
    record->table_count++;
    return RECS_OK;
}

void recs_ids_unlink(recs_world *world, recs_link *link) {
    recs_id_record *record = link->record;
    if (!record) return;
    *(link->previous ? &link->previous->next : &record->first) = link->next;
    if (link->next) link->next->previous = link->previous;
    if (--record->table_count != 0) return;
    recs_map_remove(&world->ids, record->key);
    recs_release(world, record, sizeof *record, RECS_WORD_ALIGNMENT);
}
