/* The live are marked by slot, in bits with a summary, so that a poll skips what is quiet. Those
 * that lose an id may die, and are kept by handle. */
#include "notices/trackers.h"

#include "calls/entities.h"
#include "notices/order.h"
#include "query/cursor.h"
#include "query/match.h"
#include "transactions/latch.h"

_Static_assert(offsetof(recs_type, write_marks) == offsetof(recs_type_head, write_marks),
               "a type starts with its head");
_Static_assert(sizeof(_Atomic uint32_t) == sizeof(uint32_t), "threads mark plain words");

static size_t tracker_bytes(bool has_terms) {
    return sizeof(recs_tracker) + (has_terms ? sizeof(recs_query_desc) : 0);
}

static recs_status cover(recs_world *world, recs_array *groups, uint64_t slot) {
    if (slot / RECS_GROUP_SLOTS < groups->count) return RECS_OK;
    size_t more = (size_t)(slot / RECS_GROUP_SLOTS) + 1 - groups->count;
    RECS_TRY(recs_array_reserve(world, groups, more, sizeof(recs_mark_group)));
    memset((unsigned char *)groups->items + groups->count * sizeof(recs_mark_group), 0,
           more * sizeof(recs_mark_group));
    groups->count += more;
    return RECS_OK;
}

static void set_bits(uint32_t *word, uint32_t bits, bool has_rivals) {
    _Atomic uint32_t *contested = (_Atomic uint32_t *)word;
    if (!has_rivals) {
        *word |= bits;
    } else if ((atomic_load_explicit(contested, memory_order_relaxed) & bits) != bits) {
        atomic_fetch_or_explicit(contested, bits, memory_order_relaxed);
    }
}

/* `word` counts over all groups. */
static void mark_word(const recs_tracker *tracker, uint64_t word, uint32_t bits) {
    recs_mark_group *around =
        (recs_mark_group *)tracker->groups.items + word / RECS_DETAIL_MARK_BITS;
    bool has_rivals = tracker->listener.world->frozen;
    set_bits(&around->words[word % RECS_DETAIL_MARK_BITS], bits, has_rivals);
    set_bits(&around->summary, recs_mark_bit(word), has_rivals);
}

static void mark(const recs_tracker *tracker, recs_entity entity) {
    mark_word(tracker, recs_slot_of(entity) / RECS_DETAIL_MARK_BITS,
              recs_mark_bit(recs_slot_of(entity)));
}

/* Follows the making or freeing of a tracker, or a move of its groups. */
static void publish_write_marks(const recs_tracker *changed) {
    if (changed->kind != RECS_TRACK_CHANGED) return;
    recs_type *type = changed->listener.type;
    type->write_marks = NULL;
    if (recs_id_is_null(type->id)) return;
    const recs_tracker *sole = NULL;
    for (const recs_listener *next = type->listeners; next; next = next->of_type.next) {
        if (!next->is_tracker || !recs_listener_hears(next, RECS_NOTICE_WRITE)) continue;
        if (sole) return;
        sole = (const recs_tracker *)next;
    }
    if (sole) type->write_marks = sole->groups.items;
}

static recs_status cover_holder(recs_tracker *tracker, recs_entity holder) {
    if (recs_tracker_covers(tracker, holder)) return RECS_OK;
    RECS_TRY(cover(tracker->listener.world, &tracker->groups, recs_slot_of(holder)));
    publish_write_marks(tracker);
    return RECS_OK;
}

recs_status recs_tracker_promise(recs_tracker *tracker, const recs_notice *notice) {
    recs_world *world = tracker->listener.world;
    if (tracker->kind == RECS_TRACK_CHILDREN)
        return cover(world, &tracker->groups, recs_slot_of(recs_pair_target(notice->id)));
    if (tracker->kind != RECS_TRACK_REMOVED) return cover_holder(tracker, notice->entity);
    if (notice->kind != RECS_NOTICE_LOSS) return RECS_OK;
    size_t promised = ++tracker->listener.promised;
    RECS_TRY(recs_map_reserve(world, &tracker->has_lost, promised));
    return recs_array_reserve(world, &tracker->losers, promised, sizeof(recs_entity));
}

static void note_loser(recs_tracker *tracker, recs_entity entity) {
    if (recs_map_find(&tracker->has_lost, entity.bits)) return;
    recs_map_insert(&tracker->has_lost, entity.bits);
    ((recs_entity *)tracker->losers.items)[tracker->losers.count++] = entity;
}

void recs_tracker_tell(recs_tracker *tracker, const recs_notice *notice) {
    bool gains = notice->kind <= RECS_NOTICE_GAIN, loses = notice->kind == RECS_NOTICE_LOSS;
    if (tracker->kind == RECS_TRACK_CHILDREN) {
        if (gains || loses) mark(tracker, recs_pair_target(notice->id));
    } else if (tracker->kind == RECS_TRACK_REMOVED) {
        if (loses) note_loser(tracker, notice->entity);
    } else if (loses) {
        recs_tracker_unmark(tracker, notice->entity);
    } else if (gains ||
               (notice->kind == RECS_NOTICE_WRITE && tracker->kind == RECS_TRACK_CHANGED)) {
        mark(tracker, notice->entity);
    }
}

static bool tracks_writes(const recs_listener *listener, recs_id id) {
    return listener->is_tracker && ((const recs_tracker *)listener)->kind == RECS_TRACK_CHANGED &&
           recs_id_matches(id, listener->id);
}

/* Neighbours in a table tend to be neighbours by slot, so bits are gathered by the word. */
static void mark_all(const recs_tracker *tracker, const recs_entity *entities, size_t count) {
    for (size_t i = 0; i < count;) {
        uint64_t word = recs_slot_of(entities[i]) / RECS_DETAIL_MARK_BITS;
        uint32_t bits = 0;
        for (; i < count && recs_slot_of(entities[i]) / RECS_DETAIL_MARK_BITS == word; i++)
            bits |= recs_mark_bit(recs_slot_of(entities[i]));
        mark_word(tracker, word, bits);
    }
}

void recs_trackers_mark_written(const recs_type *type, recs_id id, const recs_entity *holders,
                                size_t count) {
    RECS_EACH_LISTENER(listener, type->listeners, id) {
        if (tracks_writes(listener, id)) mark_all((const recs_tracker *)listener, holders, count);
    }
}

void recs_trackers_mark_pool(const recs_world *world, const recs_pool *pool) {
    RECS_EACH_LISTENER(listener, pool->type->listeners, pool->type->id) {
        if (!tracks_writes(listener, pool->type->id)) continue;
        for (size_t slot = 0; (slot = recs_pool_next(pool, slot)) < pool->capacity; slot++)
            mark((const recs_tracker *)listener, recs_entity_in(world, slot));
    }
}

void recs_trackers_mark_reordered(const recs_type *relation, recs_entity parent) {
    for (const recs_listener *listener = relation->listeners; listener && !listener->is_filed;
         listener = listener->of_type.next) {
        const recs_tracker *tracker = (const recs_tracker *)listener;
        if (listener->is_tracker && tracker->kind == RECS_TRACK_CHILDREN) mark(tracker, parent);
    }
}

static recs_status check(const recs_world *world, const recs_tracker_desc *desc, recs_id *id) {
    if (recs_world_is_held(world)) return RECS_ITERATING;
    if (!desc || (unsigned)desc->kind > RECS_TRACK_CHILDREN) return RECS_INVALID;
    if (desc->terms) RECS_TRY(recs_terms_check(world, desc->terms));
    *id = desc->kind == RECS_TRACK_CHILDREN ? recs_pair(desc->id, RECS_ANY) : desc->id;
    const recs_type *type = recs_type_of(world, *id);
    if (desc->kind == RECS_TRACK_CHILDREN) return type->order ? RECS_OK : RECS_INVALID;
    return recs_id_is_wildcard(*id) ? RECS_WILDCARD : RECS_OK;
}

static uint8_t kinds_heard(recs_change_kind kind) {
    return (uint8_t)(RECS_HEARS_LOSSES | (kind != RECS_TRACK_REMOVED ? RECS_HEARS_GAINS : 0) |
                     (kind == RECS_TRACK_CHANGED ? RECS_HEARS_WRITES : 0));
}

static recs_status create(recs_world *world, const recs_tracker_desc *desc,
                          recs_tracker **created) {
    recs_id id;
    RECS_TRY(check(world, desc, &id));
    RECS_TRY(recs_listener_reserve(world, id));
    recs_array groups = {0};
    if (desc->kind != RECS_TRACK_REMOVED) RECS_TRY(cover(world, &groups, world->core.fresh_slot));
    recs_tracker *tracker = recs_allocate(world, tracker_bytes(desc->terms), RECS_WORD_ALIGNMENT);
    if (!tracker) {
        recs_array_release(world, &groups);
        return RECS_NO_MEMORY;
    }
    *tracker = (recs_tracker){.listener = {.kinds = kinds_heard(desc->kind),
                                           .is_tracker = true,
                                           .is_direct = desc->kind <= RECS_TRACK_CHANGED},
                              .kind = desc->kind,
                              .groups = groups,
                              .has_terms = desc->terms};
    if (desc->terms) tracker->terms[0] = *desc->terms;
    world->noticing.write_trackers += desc->kind == RECS_TRACK_CHANGED;
    recs_listener_link(world, &tracker->listener, id);
    publish_write_marks(tracker);
    *created = tracker;
    return RECS_OK;
}

recs_status recs_tracker_create(recs_world *world, const recs_tracker_desc *desc,
                                recs_tracker **tracker) {
    *tracker = NULL;
    recs_write_begin(world);
    return recs_write_end(world, create(world, desc, tracker));
}

recs_tracker *recs_track(recs_world *world, recs_change_kind kind, recs_id id) {
    recs_tracker *tracker;
    recs_tracker_create(world, &(recs_tracker_desc){.kind = kind, .id = id}, &tracker);
    return tracker;
}

void recs_tracker_free(recs_tracker *tracker) {
    if (!tracker) return;
    recs_require_live(tracker->listener.live_mark, "recs_tracker_free of a tracker");
    recs_world *world = tracker->listener.world;
    if (world->frozen)
        recs_stop("recs_tracker_free in a frozen world, whose threads may be marking it");
    recs_write_begin(world);
    recs_listener_unlink(&tracker->listener);
    publish_write_marks(tracker);
    world->noticing.write_trackers -= tracker->kind == RECS_TRACK_CHANGED;
    recs_array_release(world, &tracker->groups);
    recs_map_release(world, &tracker->has_lost);
    recs_array_release(world, &tracker->losers);
    recs_release(world, tracker, tracker_bytes(tracker->has_terms), RECS_WORD_ALIGNMENT);
    recs_write_end(world, RECS_OK);
}

/* Writes the entities of one word's slots, and returns their end. */
static recs_entity *list_word(recs_entity *restrict to, const recs_record *restrict records,
                              uint64_t first_slot, uint32_t bits) {
    const uint64_t first = first_slot << RECS_DETAIL_INDEX_SHIFT;
    records += first_slot;
    if (bits == UINT32_MAX) {
        for (uint64_t i = 0; i < RECS_DETAIL_MARK_BITS; i++)
            to[i].bits = first + (i << RECS_DETAIL_INDEX_SHIFT) + (records[i] & UINT16_MAX);
        return to + RECS_DETAIL_MARK_BITS;
    }
    for (; bits != 0; bits &= bits - 1) {
        unsigned i = recs_lowest_bit(bits);
        (to++)->bits = first + (i << RECS_DETAIL_INDEX_SHIFT | (uint16_t)records[i]);
    }
    return to;
}

static recs_status list_group(recs_world *world, const recs_mark_group *marks, uint64_t group_slot,
                              recs_entities *list) {
    for (uint32_t words = marks->summary; words != 0; words &= words - 1) {
        unsigned word = recs_lowest_bit(words);
        uint64_t slot = group_slot + (uint64_t)word * RECS_DETAIL_MARK_BITS;
        uint32_t bits = marks->words[word];
        /* The mark of a parent may outlast a reset. */
        if (RECS_UNLIKELY(slot + RECS_DETAIL_MARK_BITS > world->core.fresh_slot)) {
            if (slot >= world->core.fresh_slot) break;
            bits &= recs_mark_bit(world->core.fresh_slot) - 1;
        }
        RECS_TRY(recs_entities_reserve(world, list, RECS_DETAIL_MARK_BITS));
        recs_entity *end = list_word(list->items + list->count, world->core.records, slot, bits);
        list->count = (size_t)(end - list->items);
    }
    return RECS_OK;
}

static bool is_wanted(const recs_tracker *tracker, recs_cursor *filter, recs_entity entity) {
    const recs_world *world = tracker->listener.world;
    if (tracker->kind == RECS_TRACK_CHILDREN &&
        recs_kin_of(tracker->listener.type->order, recs_slot_of(entity)).first_child == 0)
        return false;
    recs_location at;
    return !tracker->has_terms || (recs_locate(world, entity, &at) &&
                                   recs_table_matches(world, at.table, tracker->terms, filter) &&
                                   recs_row_matches(filter, recs_slot_of(entity)));
}

static void keep_wanted(const recs_tracker *tracker, recs_entities *list) {
    recs_cursor filter;
    if (tracker->has_terms)
        recs_cursor_start(&filter, tracker->listener.world, tracker->terms, NULL);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (is_wanted(tracker, &filter, list->items[i])) list->items[kept++] = list->items[i];
    }
    list->count = kept;
}

static void forget(recs_tracker *tracker, size_t first_group) {
    recs_mark_group *groups = tracker->groups.items;
    for (size_t i = first_group; i < tracker->groups.count; i++) {
        for (uint32_t words = groups[i].summary; words != 0; words &= words - 1)
            groups[i].words[recs_lowest_bit(words)] = 0;
        groups[i].summary = 0;
    }
    for (const recs_entity *losers = tracker->losers.items; tracker->losers.count != 0;)
        recs_map_remove(&tracker->has_lost, losers[--tracker->losers.count].bits);
}

static recs_status poll_tracker(recs_tracker *tracker, recs_entities *list) {
    recs_world *world = tracker->listener.world;
    RECS_TRY(recs_entities_append(world, list, tracker->losers.items, tracker->losers.count));
    const recs_mark_group *groups = tracker->groups.items;
    size_t first = 0;
    while (first < tracker->groups.count && groups[first].summary == 0) first++;
    for (size_t i = first; i < tracker->groups.count; i++)
        RECS_TRY(list_group(world, &groups[i], (uint64_t)i * RECS_GROUP_SLOTS, list));
    if (tracker->has_terms || tracker->kind == RECS_TRACK_CHILDREN) keep_wanted(tracker, list);
    forget(tracker, first);
    return RECS_OK;
}

recs_status recs_poll(recs_tracker *tracker, recs_entities *changed) {
    recs_require_live(tracker->listener.live_mark, "recs_poll of a tracker");
    recs_world *world = tracker->listener.world;
    changed->count = 0;
    if (recs_world_is_held(world)) return RECS_ITERATING;
    recs_lock(world);
    recs_status status = recs_entities_end(changed, poll_tracker(tracker, changed));
    recs_unlock(world);
    return status;
}
