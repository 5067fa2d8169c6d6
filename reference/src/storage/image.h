/* An image is a copy of one column of a table, or of a pool, that stands for an undo record of each
 * row. It is found by its home: the table, or the one home that all pools share.
 *
 * Before an entity changes in any other way, its rows are spilled into records of its own. So the
 * images that count for an entity are in its present homes, and are newer than all its records.
 * Only a direct iteration makes images, so they are never in a shared world. */
#ifndef RECS_IMAGE_H
#define RECS_IMAGE_H

#include "storage/table.h"
#include "storage/undo.h"

#define RECS_POOLS_HOME UINT64_MAX
#define RECS_NO_ROW UINT32_MAX

typedef struct recs_image {
    recs_undo head; /* first. It has the id and the type, and a stamp that no earlier record has */
    size_t bytes;
    uint32_t lane; /* in its table */
    uint32_t count;
    uint32_t indexed_from; /* rows from this one on are in `buckets` */
    unsigned char *values;
    recs_entity *entities;
    uint64_t *written; /* a bit for each row */
    uint32_t *buckets; /* 1 + row, by the hash of the entity */
} recs_image;

static inline recs_image *recs_image_of(recs_undo *head) {
    return (recs_image *)(void *)head;
}

static inline uint64_t recs_home_of(const recs_table *table, const recs_type *type) {
    return type->pool ? RECS_POOLS_HOME : recs_table_index(table);
}

/* The head of the home's newest image. */
static inline recs_undo *recs_images_in(const recs_world *world, uint64_t home) {
    return recs_map_pointer(&world->history.by_home, home);
}

static inline bool recs_world_has_images(const recs_world *world) {
    return world->history.by_home.count != 0;
}

/* The first stamp, from `snapshot` on, of the images that count for the entity. */
static inline uint64_t recs_images_count_from(const recs_world *world, recs_entity entity,
                                              uint64_t snapshot) {
    const recs_undo *newest = recs_history_of(world, entity, snapshot);
    return newest ? newest->stamp + 1 : snapshot;
}

static inline unsigned char *recs_image_value(const recs_image *image, uint32_t row) {
    return image->values + (size_t)row * image->head.before.type->size;
}

static inline bool recs_image_is_written(const recs_image *image, uint32_t row) {
    return (image->written[row / 64] >> row % 64 & 1) != 0;
}

void recs_image_mark_written(recs_image *image, uint32_t first, size_t count);

/* Copies the id's column in the table, or its pool, which has no need of `table`. Null when out of
 * memory. */
recs_image *recs_image_take(recs_world *world, const recs_table *table, recs_id id,
                            recs_type *type);
void recs_image_discard(recs_world *world, recs_image *image);

/* The newest image of the id among those from `head` back to the stamp `from`; or null. */
recs_image *recs_image_find(recs_undo *head, recs_id id, uint64_t from);

/* The row that has this live entity, or RECS_NO_ROW. */
uint32_t recs_image_row(recs_image *image, const recs_location *at);

/* The entity's value in the oldest image that the snapshot must undo; or null. */
unsigned char *recs_images_value(const recs_world *world, const recs_location *at, recs_id id,
                                 const recs_type *type, uint64_t snapshot);

/* The oldest image of a table's lane that the snapshot must undo; or null. */
const recs_image *recs_images_of_lane(const recs_world *world, const recs_table *table,
                                      uint32_t lane, uint64_t snapshot);

/* A failure leaves some rows spilled, which changes nothing that a snapshot sees. */
recs_status recs_images_spill(recs_world *world, const recs_location *at);

#endif
