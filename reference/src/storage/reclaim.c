#include "storage/reclaim.h"

#include "storage/history.h"
#include "storage/image.h"
#include <string.h>

static void discard(recs_world *world, recs_undo *undo) {
    if (undo->event == RECS_IMAGED) {
        recs_image_discard(world, recs_image_of(undo));
    } else {
        recs_undo_discard(world, undo);
    }
}

void recs_history_abandon_call(recs_world *world) {
    recs_history *history = &world->history;
    while (history->newest != history->call_start) discard(world, history->newest);
}

/* Leaves all that one row says to `kept`, or to its entity's records. */
static recs_status fold_row(recs_world *world, const recs_image *image, uint32_t row,
                            recs_image *kept, uint64_t snapshot) {
    const recs_undo *head = &image->head;
    recs_location at;
    if (!recs_locate(world, image->entities[row], &at)) return RECS_OK;
    uint64_t from = recs_images_count_from(world, at.entity, snapshot);
    if (head->stamp < from || recs_home_of(at.table, head->before.type) != head->entity.bits)
        return RECS_OK;
    bool written = recs_image_is_written(image, row);
    if (recs_history_covers(recs_history_of(world, at.entity, snapshot), snapshot, head->before.id,
                            RECS_KEEP_VALUE | RECS_KEEP_HELD | (written ? RECS_KEEP_WRITE : 0))) {
        return RECS_OK;
    }
    uint32_t kept_row = kept->head.stamp >= from ? recs_image_row(kept, &at) : RECS_NO_ROW;
    if (kept_row == RECS_NO_ROW) return recs_images_spill(world, &at);
    if (written) recs_image_mark_written(kept, kept_row, 1);
    return RECS_OK;
}

/* Whether `kept` has the same entities in these rows of one word of bits, and no fewer writes. */
static bool repeats(const recs_image *image, const recs_image *kept, uint32_t first, uint32_t end) {
    return end <= kept->count && (image->written[first / 64] & ~kept->written[first / 64]) == 0 &&
           memcmp(image->entities + first, kept->entities + first,
                  (end - first) * sizeof(recs_entity)) == 0;
}

/* Says if the image may go. It stays if it is the epoch's first, or if memory runs out. */
static bool fold_image(recs_world *world, const recs_image *image, uint64_t snapshot) {
    const recs_undo *head = &image->head;
    recs_image *kept = recs_image_find(head->older[RECS_BY_ENTITY], head->before.id, snapshot);
    for (uint32_t first = 0; kept && first < image->count; first += 64) {
        uint32_t end = image->count - first < 64 ? image->count : first + 64;
        if (repeats(image, kept, first, end)) continue;
        for (uint32_t row = first; row < end; row++) {
            if (repeats(image, kept, row, row + 1)) continue;
            if (fold_row(world, image, row, kept, snapshot) != RECS_OK) return false;
        }
    }
    return kept != NULL;
}

static bool is_redundant(recs_world *world, recs_undo *undo, uint64_t snapshot) {
    recs_undo *older = recs_undo_older(undo, RECS_BY_ENTITY, snapshot);
    if (!older) return false;
    if (undo->event == RECS_IMAGED) return fold_image(world, recs_image_of(undo), snapshot);
    if (undo->event != RECS_CHANGED) return recs_history_settles(older, snapshot);
    return recs_history_covers(older, snapshot, undo->before.id,
                               (undo->written ? RECS_KEEP_WRITE : 0U) |
                                   (undo->before.has_value ? RECS_KEEP_VALUE : 0U) |
                                   (undo->listed ? 0U : RECS_KEEP_HELD));
}

/* Drops the records of the later epoch, along one list, that the earlier one makes needless. */
static void prune_each(recs_world *world, recs_epoch later, int list, uint64_t snapshot) {
    for (recs_undo *undo = later.newest, *next; undo; undo = next) {
        bool goes = is_redundant(world, undo, snapshot);
        next = recs_undo_older(undo, list, later.snapshot);
        if (!goes) continue;
        const recs_undo *older = undo->older[RECS_BY_ENTITY];
        recs_entity entity = undo->entity;
        bool was_last = undo->event != RECS_IMAGED && !undo->newer[RECS_BY_ENTITY] &&
                        older->stamp < later.snapshot;
        discard(world, undo);
        /* Its death has gone too, so it was born in the earlier epoch, and nobody sees it. */
        if (was_last && !recs_lives(world, entity)) recs_undo_discard_all(world, entity);
    }
}

/* The newest record, from `undo` back in time, that is the last of its entity before `start`. */
static recs_undo *last_before(recs_undo *undo, uint64_t snapshot, uint64_t start) {
    RECS_EACH_UNDO(each, undo, RECS_BY_TIME, snapshot) {
        const recs_undo *newer = each->newer[RECS_BY_ENTITY];
        if (!newer || newer->stamp >= start) return each;
    }
    return NULL;
}

/* The same from the other side: only what the earlier epoch has records of can be repeated. */
static void prune_successors(recs_world *world, recs_epoch earlier, uint64_t start, uint64_t end) {
    for (recs_undo *undo = earlier.newest, *next; undo; undo = next) {
        next = last_before(undo->older[RECS_BY_TIME], earlier.snapshot, start);
        recs_epoch later = {start, NULL};
        for (recs_undo *newer = undo->newer[RECS_BY_ENTITY]; newer && newer->stamp < end;
             newer = newer->newer[RECS_BY_ENTITY]) {
            later.newest = recs_undo_since(newer, start);
        }
        prune_each(world, later, RECS_BY_ENTITY, earlier.snapshot);
    }
}

static bool is_shorter(recs_epoch a, recs_epoch b) {
    while (a.newest && b.newest) {
        a.newest = recs_undo_older(a.newest, RECS_BY_TIME, a.snapshot);
        b.newest = recs_undo_older(b.newest, RECS_BY_TIME, b.snapshot);
    }
    return b.newest != NULL;
}

/* Walks the shorter of the two, so that snapshots may end in any order at little cost. */
recs_undo *recs_epochs_join(recs_world *world, recs_epoch earlier, recs_epoch later, uint64_t end) {
    if (!earlier.newest || !later.newest) return later.newest ? later.newest : earlier.newest;
    const recs_undo *next = later.newest->newer[RECS_BY_TIME];
    if (is_shorter(earlier, later)) {
        prune_successors(world, earlier, later.snapshot, end);
    } else {
        prune_each(world, later, RECS_BY_TIME, earlier.snapshot);
    }
    recs_undo *newest = next ? next->older[RECS_BY_TIME] : world->history.newest;
    while (newest && newest->stamp >= end) newest = newest->older[RECS_BY_TIME];
    return recs_undo_since(newest, earlier.snapshot);
}

void recs_history_reclaim(recs_world *world) {
    recs_history *history = &world->history;
    uint64_t needed_from = history->recording ? history->oldest_snapshot : UINT64_MAX;
    while (history->oldest && history->oldest->stamp < needed_from) discard(world, history->oldest);
    history->call_start = history->newest;
    if (history->oldest) return;
    recs_map_release(world, &history->by_entity);
    recs_map_release(world, &history->by_part);
    recs_map_release(world, &history->by_home);
}
