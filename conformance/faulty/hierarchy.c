/* The calls on children, and walks that put parents first. */
#include "conformance/faulty/calls.h"

/* Depths count from 1, which is that of a root and of each member of a cycle. */
#define DEPTH_UNKNOWN UINT32_C(0)
#define DEPTH_ON_PATH UINT32_MAX

static void hand_out(const store *self, const slot_list *slots, const ecsuite_entity_sink *sink) {
    for (size_t i = 0; i < slots->count; i++)
        sink->entity(sink->context, handle_at(self, slots->items[i]));
}

static ecsuite_status children(view *world, const ecsuite_id *pair,
                               const ecsuite_entity_sink *sink) {
    uint32_t parent;
    TRY(subject_of(world, pair->target, &parent));
    hand_out(world->store, &slot_at(world->store, parent)->children, sink);
    return ECSUITE_OK;
}

static ecsuite_status place(view *world, ecsuite_entity entity, const ecsuite_id *pair,
                            uint64_t index) {
    uint32_t child;
    key k;
    TRY(may_restructure(world));
    TRY(subject_of(world, entity, &child));
    TRY(key_to_add(world, pair, &k));
    if (!view_holds(world, child, k)) attach_value(world, child, k, NULL);
    siblings_place(world->store, child, index);
    return react(world);
}

/* By the tables, since the world may keep no order. */
static void append_children(const store *self, uint32_t parent, uint32_t root, slot_list *into) {
    const slot *named = slot_at(self, parent);
    for (size_t i = 0; i < named->naming_it.count; i++) {
        const table_link *link = &named->naming_it.items[i];
        const table *holders = link->table;
        /* A table is listed once for each key that names the entity. */
        if (i > 0 && link->serial == link[-1].serial) continue;
        if (holders->serial != link->serial ||
            table_search(holders, key_make(key_first(ANY_PARENT), parent)) < 0)
            continue;
        for (size_t row = 0; row < holders->count; row++)
            if ((uint32_t)holders->entities[row] != root)
                array_push(into, (uint32_t)holders->entities[row]);
    }
}

static ecsuite_status descendants(view *world, const ecsuite_id *pair,
                                  const ecsuite_entity_sink *sink) {
    uint32_t root;
    TRY(subject_of(world, pair->target, &root));
    slot_list found = {0};
    if (is_in_cycle(world, root))
        array_push(&found, root);
    else
        append_children(world->store, root, root, &found);
    for (size_t i = 0; i < found.count; i++)
        append_children(world->store, found.items[i], root, &found);
    hand_out(world->store, &found, sink);
    array_free(&found);
    return ECSUITE_OK;
}

/* Fills in the depths of the entity and its ancestors, by slot. */
static void measure_depth(const view *world, uint32_t index, uint32_t *depths) {
    slot_list path = {0};
    uint32_t top = index;
    for (; top && depths[top] == DEPTH_UNKNOWN; top = parent_of(world, top)) {
        depths[top] = DEPTH_ON_PATH;
        array_push(&path, top);
    }
    bool in_cycle = depths[top] == DEPTH_ON_PATH;
    uint32_t depth = in_cycle ? 1 : depths[top];
    while (path.count > 0) {
        uint32_t next = path.items[--path.count];
        depths[next] = in_cycle ? depth : ++depth;
        if (next == top && !FAULT(WALK_FLATTENS_CYCLE_TAIL)) in_cycle = false;
    }
    array_free(&path);
}

static int ascending(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void sort_by_depth(const view *world, slot_list *slots) {
    uint32_t *depths = xcalloc(world->store->handed_out, sizeof *depths);
    uint64_t *ranks = xcalloc(slots->count + 1, sizeof *ranks);
    for (size_t i = 0; i < slots->count; i++) {
        uint32_t index = slots->items[i];
        measure_depth(world, index, depths);
        uint64_t depth = FAULT(WALK_DEPTH_WRAPS) ? (uint8_t)depths[index] : depths[index];
        ranks[i] = depth << 32 | index;
    }
    qsort(ranks, slots->count, sizeof *ranks, ascending);
    for (size_t i = 0; i < slots->count; i++) slots->items[i] = (uint32_t)ranks[i];
    free(ranks);
    free(depths);
}

static ecsuite_status walk(view *world, const ecsuite_term *terms, size_t count,
                           const ecsuite_entity_sink *sink) {
    slot_list matches = {0};
    TRY(query_collect(world, terms, count, &matches));
    sort_by_depth(world, &matches);
    hand_out(world->store, &matches, sink);
    array_free(&matches);
    return ECSUITE_OK;
}

const ecsuite_hierarchy faulty_hierarchy = {
    .size = sizeof faulty_hierarchy,
    .children = children,
    .place = place,
    .descendants = descendants,
    .walk = walk,
};
