#include "notices/audience.h"
#include "query/iterate.h"
#include "storage/cascade.h"
#include "storage/cell.h"
#include "storage/marks.h"
#include "storage/rows.h"
#include "transactions/latch.h"
#include <recs/entity.h>
#include <recs/relations.h>

recs_status recs_destroy_many(recs_world *world, const recs_entity *entities, size_t count) {
    if (recs_world_is_held(world)) return RECS_ITERATING;
    if (count != 0 && !entities) return RECS_INVALID;
    recs_write_begin(world);
    return recs_write_end(world, recs_cascade(world, entities, count));
}

RECS_INLINE recs_status remove_row(recs_world *world, recs_entity entity, recs_record record) {
    recs_core *core = &world->core;
    recs_slot_free(world, entity);
    recs_rows_remove(core, core->tables[recs_record_table(record)], recs_record_row(record));
    return RECS_OK;
}

static RECS_NOINLINE recs_status destroy_marked(recs_world *world, recs_entity entity,
                                                recs_record record) {
    if ((recs_marks_of(world, entity) & RECS_MARK_MENTIONED) != 0) {
        return recs_destroy_many(world, &entity, 1);
    }
    recs_table *table = world->core.tables[recs_record_table(record)];
    recs_marked_drop(world, &(recs_location){entity, table, recs_record_row(record)});
    return remove_row(world, entity, record);
}

static RECS_NOINLINE recs_status destroy_checked(recs_world *world, recs_entity entity) {
    return recs_destroy_many(world, &entity, 1);
}

/* A world that is noticing comes here for every entity, though most may hold nothing of note. */
static RECS_NOINLINE recs_status destroy_noticing(recs_world *world, recs_entity entity) {
    recs_record record;
    if (!recs_core_find(&world->core, world->core.change_slots, entity, &record) ||
        recs_record_table(record) < RECS_DETAIL_ROOT_TABLE)
        return destroy_checked(world, entity);
    uint32_t marks = recs_marks_of(world, entity);
    if (marks != 0 && (marks & (world->noticing.noticed_marks | RECS_MARK_MENTIONED)) != 0)
        return destroy_checked(world, entity);
    recs_table *table = world->core.tables[recs_record_table(record)];
    if (!recs_table_is_known_quiet(world, table)) {
        const recs_audience *audience = recs_audience_of_table(world, table, true);
        if (!recs_audience_is_ready(audience, entity)) return destroy_checked(world, entity);
        recs_audience_tell(audience, (recs_location){entity, table, recs_record_row(record)}, true);
    }
    return marks != 0 ? destroy_marked(world, entity, record) : remove_row(world, entity, record);
}

recs_status recs_destroy(recs_world *world, recs_entity entity) {
    recs_record record;
    if (!recs_core_find(&world->core, world->unnoticed_slots, entity, &record) ||
        RECS_UNLIKELY(recs_record_table(record) < RECS_DETAIL_ROOT_TABLE)) {
        return destroy_noticing(world, entity);
    }
    if (RECS_UNLIKELY(recs_marks_of(world, entity) != 0)) {
        return destroy_marked(world, entity, record);
    }
    return remove_row(world, entity, record);
}

static recs_status destroy_matching(recs_world *world, const recs_query_desc *desc) {
    if (recs_world_is_held(world)) return RECS_ITERATING;
    recs_array matches = {0};
    recs_status status = recs_collect_matches(world, desc, &matches);
    if (status == RECS_OK) status = recs_cascade(world, matches.items, matches.count);
    recs_array_release(world, &matches);
    return status;
}

recs_status recs_destroy_matching(recs_world *world, const recs_query_desc *desc) {
    recs_write_begin(world);
    return recs_write_end(world, destroy_matching(world, desc));
}

recs_status recs_destroy_children(recs_world *world, recs_id relation, recs_entity parent) {
    if (recs_world_is_held(world)) return RECS_ITERATING;
    recs_query_desc children = {.all = {recs_pair(relation, parent)}};
    recs_write_begin(world);
    bool lives = recs_lives(world, parent);
    return recs_write_end(world, lives ? destroy_matching(world, &children) : RECS_DEAD);
}
