/* Undo records, and the lists that they are found by. history.h says when one is kept. */
#ifndef RECS_UNDO_H
#define RECS_UNDO_H

#include "storage/slots.h"
#include "storage/version.h"

/* A RECS_IMAGED record is the head of a recs_image, and stands for a whole column. */
typedef enum recs_undo_kind { RECS_CHANGED, RECS_BORN, RECS_DIED, RECS_IMAGED } recs_undo_kind;

/* Each list runs from the newest to the oldest. Images are listed by home instead of by entity. */
enum { RECS_BY_TIME, RECS_BY_ENTITY, RECS_BY_PART, RECS_UNDO_LISTS };

typedef struct recs_undo {
    struct recs_undo *older[RECS_UNDO_LISTS];
    struct recs_undo *newer[RECS_UNDO_LISTS];
    uint64_t stamp;
    recs_entity entity; /* of an image, its home */
    recs_undo_kind event;
    bool written;        /* counts in conflicts, as clean-up and watching do not */
    bool listed;         /* by part, since the entity may have lost the id */
    size_t list_bytes;   /* as counted in the retained bytes */
    recs_version before; /* last, since its value follows */
} recs_undo;

/* Keeps a copy of the draft as the newest record of its entity. It takes the present stamp, or
 * that of the image that it is spilled from. */
recs_status recs_undo_keep(recs_world *world, const recs_undo *draft, const void *value,
                           recs_undo *image);

/* Lists an image's head as the newest record. There must be room in `by_home`. */
void recs_undo_link_image(recs_world *world, recs_undo *image);

void recs_undo_unlink(recs_world *world, recs_undo *undo);

/* Unlinks and frees a record that is not an image. */
void recs_undo_discard(recs_world *world, recs_undo *undo);
void recs_undo_discard_all(recs_world *world, recs_entity entity);

/* The record, if the snapshot must undo it. */
static inline recs_undo *recs_undo_since(recs_undo *undo, uint64_t snapshot) {
    return undo && undo->stamp >= snapshot ? undo : NULL;
}

static inline recs_undo *recs_undo_older(const recs_undo *undo, int list, uint64_t snapshot) {
    return recs_undo_since(undo->older[list], snapshot);
}

/* Loops over the records of one list that the snapshot must undo, from `newest` back. */
/* NOLINTBEGIN(bugprone-macro-parentheses): an argument is the name of a variable */
#define RECS_EACH_UNDO(undo, newest, list, snapshot)                                               \
    for (recs_undo *undo = recs_undo_since(newest, snapshot); undo;                                \
         undo = recs_undo_older(undo, list, snapshot))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline recs_undo *recs_history_of(const recs_world *world, recs_entity entity,
                                         uint64_t snapshot) {
    return recs_undo_since(recs_map_pointer(&world->history.by_entity, entity.bits), snapshot);
}

/* The newest listed record of an id with this recs_version_part. Among these a snapshot finds the
 * holders that an id has lost since. */
static inline recs_undo *recs_history_of_part(const recs_world *world, uint64_t part) {
    return recs_map_pointer(&world->history.by_part, part);
}

#endif
