#include "storage/image.h"

#include "storage/cell.h"
#include <recs/detail/copy.h>

static size_t bucket_count(size_t rows) {
    return rows + rows / 2 + 1;
}

static size_t alignment_of(const recs_type *type) {
    return type->alignment > RECS_WORD_ALIGNMENT ? type->alignment : RECS_WORD_ALIGNMENT;
}

static recs_image *allocate(recs_world *world, recs_undo head, uint32_t count) {
    const recs_type *type = head.before.type;
    size_t values = recs_round_up(sizeof(recs_image), alignment_of(type));
    size_t entities = recs_round_up(values + (size_t)count * type->size, RECS_WORD_ALIGNMENT);
    size_t written = entities + count * sizeof(recs_entity);
    size_t buckets = written + ((size_t)count + 63) / 64 * sizeof(uint64_t);
    size_t bytes = buckets + bucket_count(count) * sizeof(uint32_t);
    unsigned char *block = recs_allocate(world, bytes, alignment_of(type));
    if (!block) return NULL;
    recs_image *image = (recs_image *)(void *)block;
    *image = (recs_image){.head = head,
                          .bytes = bytes,
                          .count = count,
                          .indexed_from = count,
                          .values = block + values,
                          .entities = (recs_entity *)(void *)(block + entities),
                          .written = memset(block + written, 0, buckets - written),
                          .buckets = (uint32_t *)(void *)(block + buckets)};
    return image;
}

static void copy_pool(const recs_world *world, recs_image *image, const recs_type *type) {
    const recs_pool *pool = type->pool;
    size_t slot = 0, size = type->size;
    for (uint32_t row = 0; row < image->count; row++, slot++) {
        slot = recs_pool_next(pool, slot);
        image->entities[row] = recs_entity_in(world, slot);
        recs_copy(image->values + row * size, recs_pool_value(pool, slot), size);
    }
}

static void copy_column(recs_image *image, const recs_table *table, recs_id id, size_t size) {
    image->lane = recs_table_link(table, recs_key_of(id))->lane;
    memcpy(image->entities, recs_table_entities(table), image->count * sizeof(recs_entity));
    memcpy(image->values, recs_table_value(table, image->lane, 0), image->count * size);
}

recs_image *recs_image_take(recs_world *world, const recs_table *table, recs_id id,
                            recs_type *type) {
    if (recs_map_reserve(world, &world->history.by_home, 1) != RECS_OK) return NULL;
    recs_undo head = {.entity = recs_entity_from_bits(recs_home_of(table, type)),
                      .event = RECS_IMAGED,
                      .before = {.id = id, .type = type}};
    recs_image *image = allocate(world, head, type->pool ? type->pool->count : table->count);
    if (!image) return NULL;
    if (type->pool) {
        copy_pool(world, image, type);
    } else {
        copy_column(image, table, id, type->size);
    }
    world->history.stamp++;
    world->history.bytes += image->bytes;
    recs_undo_link_image(world, &image->head);
    return image;
}

void recs_image_discard(recs_world *world, recs_image *image) {
    recs_undo_unlink(world, &image->head);
    world->history.bytes -= image->bytes;
    recs_release(world, image, image->bytes, alignment_of(image->head.before.type));
}

void recs_image_mark_written(recs_image *image, uint32_t first, size_t count) {
    for (size_t row = first, end = row + count; row < end; row = (row | 63) + 1) {
        uint64_t bits = end - row < 64 ? (UINT64_C(1) << (end - row)) - 1 : UINT64_MAX;
        image->written[row / 64] |= bits << row % 64;
    }
}

recs_image *recs_image_find(recs_undo *head, recs_id id, uint64_t from) {
    RECS_EACH_UNDO(each, head, RECS_BY_ENTITY, from) {
        if (recs_id_equals(each->before.id, id)) return recs_image_of(each);
    }
    return NULL;
}

/* The entity's bucket, or the empty one where it would go. */
static uint32_t *probe(const recs_image *image, recs_entity entity) {
    size_t buckets = bucket_count(image->count);
    size_t at = (size_t)((recs_hash(entity.bits) >> 32) * buckets >> 32);
    while (image->buckets[at] != 0 &&
           !recs_entity_equals(image->entities[image->buckets[at] - 1], entity)) {
        if (++at == buckets) at = 0;
    }
    return &image->buckets[at];
}

/* A table fills a gap with its last row, so the index starts there and goes as far as it must. */
static uint32_t search(recs_image *image, recs_entity entity) {
    if (image->indexed_from == image->count)
        memset(image->buckets, 0, bucket_count(image->count) * sizeof(uint32_t));
    uint32_t known = *probe(image, entity);
    if (known != 0) return known - 1;
    while (image->indexed_from != 0) {
        uint32_t row = --image->indexed_from;
        *probe(image, image->entities[row]) = row + 1;
        if (recs_entity_equals(image->entities[row], entity)) return row;
    }
    return RECS_NO_ROW;
}

uint32_t recs_image_row(recs_image *image, const recs_location *at) {
    const recs_pool *pool = image->head.before.type->pool;
    if (pool && !recs_pool_holds(pool, recs_slot_of(at->entity))) return RECS_NO_ROW;
    if (at->row < image->count && recs_entity_equals(image->entities[at->row], at->entity))
        return at->row;
    return search(image, at->entity);
}

static recs_undo *oldest_in(const recs_world *world, uint64_t home, uint64_t from) {
    recs_undo *oldest = NULL;
    RECS_EACH_UNDO(head, recs_images_in(world, home), RECS_BY_ENTITY, from) oldest = head;
    return oldest;
}

unsigned char *recs_images_value(const recs_world *world, const recs_location *at, recs_id id,
                                 const recs_type *type, uint64_t snapshot) {
    uint64_t from = recs_images_count_from(world, at->entity, snapshot);
    for (recs_undo *head = oldest_in(world, recs_home_of(at->table, type), from); head;
         head = head->newer[RECS_BY_ENTITY]) {
        if (!recs_id_equals(head->before.id, id)) continue;
        uint32_t row = recs_image_row(recs_image_of(head), at);
        if (row != RECS_NO_ROW) return recs_image_value(recs_image_of(head), row);
    }
    return NULL;
}

const recs_image *recs_images_of_lane(const recs_world *world, const recs_table *table,
                                      uint32_t lane, uint64_t snapshot) {
    recs_undo *head = oldest_in(world, recs_table_index(table), snapshot);
    while (head && recs_image_of(head)->lane != lane) head = head->newer[RECS_BY_ENTITY];
    return recs_image_of(head);
}

/* The enabled bit and the list are as they were, since a change to either would have spilled. */
static recs_status spill(recs_world *world, recs_image *image, const recs_location *at) {
    uint32_t row = recs_image_row(image, at);
    if (row == RECS_NO_ROW) return RECS_OK;
    recs_undo draft = {.entity = at->entity,
                       .written = recs_image_is_written(image, row),
                       .before = image->head.before};
    draft.before.present = draft.before.has_value = true;
    draft.before.disabled = recs_is_disabled(draft.before.type, recs_slot_of(at->entity));
    return recs_undo_keep(world, &draft, recs_image_value(image, row), &image->head);
}

recs_status recs_images_spill(recs_world *world, const recs_location *at) {
    uint64_t from = recs_images_count_from(world, at->entity, 0);
    recs_undo *of_table = oldest_in(world, recs_table_index(at->table), from);
    recs_undo *of_pool = oldest_in(world, RECS_POOLS_HOME, from);
    while (of_table || of_pool) {
        recs_undo **oldest =
            !of_pool || (of_table && of_table->stamp < of_pool->stamp) ? &of_table : &of_pool;
        RECS_TRY(spill(world, recs_image_of(*oldest), at));
        *oldest = (*oldest)->newer[RECS_BY_ENTITY];
    }
    return RECS_OK;
}
