#include "storage/history.h"

#include "storage/cell.h"
#include "storage/image.h"

/* An image of so many rows costs about as much time as one record. */
#define ROWS_PER_RECORD 64

/* Records that every open transaction undoes. No snapshot sees a state that came after one. */
static recs_undo *recent(const recs_world *world, recs_entity entity) {
    return recs_history_of(world, entity, world->history.newest_snapshot);
}

bool recs_history_settles(recs_undo *undo, uint64_t snapshot) {
    RECS_EACH_UNDO(each, undo, RECS_BY_ENTITY, snapshot) {
        if (each->event != RECS_CHANGED) return true;
    }
    return false;
}

bool recs_history_covers(recs_undo *undo, uint64_t snapshot, recs_id id, unsigned keep) {
    RECS_EACH_UNDO(each, undo, RECS_BY_ENTITY, snapshot) {
        if (each->event != RECS_CHANGED) return true;
        if (!recs_id_equals(each->before.id, id)) continue;
        if (each->written) keep &= ~(unsigned)RECS_KEEP_WRITE;
        if (each->before.has_value || !each->before.present) keep &= ~(unsigned)RECS_KEEP_VALUE;
        if (each->listed || !each->before.present) keep |= RECS_KEEP_HELD;
        if (keep == RECS_KEEP_HELD) return true;
    }
    return false;
}

static bool is_settled(const recs_world *world, recs_entity entity) {
    return recs_history_settles(recent(world, entity), world->history.newest_snapshot);
}

recs_status recs_history_record(recs_world *world, recs_entity entity, recs_id id, unsigned keep) {
    recs_location at;
    if (!recs_locate(world, entity, &at)) return RECS_OK;
    if (recs_world_has_images(world) && !is_settled(world, entity))
        RECS_TRY(recs_images_spill(world, &at));
    if (recs_history_covers(recent(world, entity), world->history.newest_snapshot, id, keep))
        return RECS_OK;
    recs_type *type = recs_type_of(world, id);
    recs_cell cell = recs_id_is_current(world, id) ? recs_cell_at(&at, id, type) : (recs_cell){0};
    recs_undo draft = {.entity = entity,
                       .written = (keep & RECS_KEEP_WRITE) != 0,
                       .listed = cell.present && (keep & RECS_KEEP_HELD) == 0};
    draft.before = (recs_version){.id = id,
                                  .type = type,
                                  .present = cell.present,
                                  .disabled = cell.disabled,
                                  .has_value = cell.present && (keep & RECS_KEEP_VALUE) != 0};
    return recs_undo_keep(world, &draft, cell.value, NULL);
}

recs_status recs_history_keep_add(recs_world *world, const recs_location *at, recs_id id,
                                  const recs_type *type) {
    if (!world->history.recording) return RECS_OK;
    RECS_TRY(recs_history_record(world, at->entity, id, RECS_KEEP_WRITE));
    recs_id displaced;
    if (!type->exclusive || !recs_first_pair(world, at, id, &displaced)) return RECS_OK;
    return recs_history_record(world, at->entity, displaced, RECS_KEEP_WRITE | RECS_KEEP_VALUE);
}

static recs_image *recent_image(const recs_world *world, uint64_t home, recs_id id) {
    return recs_image_find(recs_images_in(world, home), id, world->history.newest_snapshot);
}

/* The entity's row, if the image still counts for it. */
static uint32_t row_in(const recs_world *world, recs_image *image, recs_entity entity) {
    recs_location at;
    if (recs_history_of(world, entity, image->head.stamp) || !recs_locate(world, entity, &at))
        return RECS_NO_ROW;
    return recs_image_row(image, &at);
}

static recs_status keep_beside(recs_world *world, recs_image *image, const recs_entity *entities,
                               size_t count, uint32_t first_row, unsigned keep) {
    bool writes = (keep & RECS_KEEP_WRITE) != 0;
    for (size_t i = 0, row = first_row; i < count; i++, row++) {
        /* A row that was spilled has left its value in a record, but would not pass on a write. */
        if (row < image->count && recs_entity_equals(image->entities[row], entities[i]) &&
            (!writes || recs_image_is_written(image, (uint32_t)row))) {
            continue;
        }
        if (row_in(world, image, entities[i]) != RECS_NO_ROW) continue;
        RECS_TRY(
            recs_history_record(world, entities[i], image->head.before.id, keep | RECS_KEEP_HELD));
    }
    /* Only now, since a call that fails must make no commit conflict. */
    for (size_t i = 0; writes && i < count; i++) {
        uint32_t row = row_in(world, image, entities[i]);
        if (row != RECS_NO_ROW) recs_image_mark_written(image, row, 1);
    }
    return RECS_OK;
}

static recs_status keep_singly(recs_world *world, const recs_entity *entities, size_t count,
                               recs_id id, unsigned keep) {
    for (size_t i = 0; i < count; i++) {
        const recs_undo *newest = world->history.newest;
        RECS_TRY(recs_history_record(world, entities[i], id, keep | RECS_KEEP_HELD));
        world->history.single_rows += world->history.newest != newest;
    }
    return RECS_OK;
}

static bool is_versioned(const recs_type *type) {
    return !type->in_place && type->size != 0;
}

/* Runs may be short and many, so records are kept until an image would have been cheaper. */
recs_status recs_history_keep_values(recs_world *world, const recs_entity *entities, size_t count,
                                     recs_id id, unsigned keep) {
    recs_type *type = recs_type_of(world, id);
    recs_location at;
    if (!is_versioned(type) || count == 0 || !recs_locate(world, entities[0], &at)) return RECS_OK;
    if (type->pair_pool) return keep_singly(world, entities, count, id, keep);
    recs_image *image = recent_image(world, recs_home_of(at.table, type), id);
    if (image) return keep_beside(world, image, entities, count, at.row, keep);
    size_t rows = type->pool ? type->pool->count : at.table->count;
    if (world->history.single_rows + count < rows / ROWS_PER_RECORD)
        return keep_singly(world, entities, count, id, keep);
    image = recs_image_take(world, at.table, id, type);
    if (!image) return RECS_NO_MEMORY;
    world->history.single_rows = 0;
    if ((keep & RECS_KEEP_WRITE) == 0) return RECS_OK;
    if (type->pool) return keep_beside(world, image, entities, count, at.row, keep);
    recs_image_mark_written(image, at.row, count);
    return RECS_OK;
}

recs_status recs_history_keep_pool(recs_world *world, const recs_pool *pool) {
    recs_id id = pool->type->id;
    if (!is_versioned(pool->type) || pool->count == 0) return RECS_OK;
    recs_image *image = recent_image(world, RECS_POOLS_HOME, id);
    if (!image)
        return recs_image_take(world, NULL, id, recs_type_of(world, id)) ? RECS_OK : RECS_NO_MEMORY;
    uint32_t row = 0;
    for (size_t slot = 0; (slot = recs_pool_next(pool, slot)) < pool->capacity; slot++) {
        recs_entity holder = recs_entity_in(world, slot);
        RECS_TRY(keep_beside(world, image, &holder, 1, row++, RECS_KEEP_VALUE));
    }
    return RECS_OK;
}

recs_status recs_history_keep_entity(recs_world *world, recs_entity entity) {
    recs_location at;
    if (!recs_locate(world, entity, &at) || is_settled(world, entity)) return RECS_OK;
    recs_id_walk walk = recs_id_walk_start(world, &at);
    for (recs_id id; recs_id_walk_next(world, &walk, &id);) {
        RECS_TRY(recs_history_record(world, entity, id, RECS_KEEP_VALUE));
    }
    return recs_undo_keep(world, &(recs_undo){.entity = entity, .event = RECS_DIED}, NULL, NULL);
}

recs_status recs_history_keep_birth(recs_world *world, recs_entity entity) {
    return recs_undo_keep(world, &(recs_undo){.entity = entity, .event = RECS_BORN}, NULL, NULL);
}

void recs_history_forget_unseen(recs_world *world, recs_entity entity) {
    const recs_undo *newest = recent(world, entity);
    if (newest && newest->event != RECS_DIED && is_settled(world, entity))
        recs_undo_discard_all(world, entity);
}
