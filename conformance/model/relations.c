/* Pairs and the clean-up after a death (REL, ARC-6). */
#include "conformance/model/rules.h"

bool is_exclusive(const rule_call *s, const ecsuite_id *id) {
    if (id->form != ECSUITE_PAIR) return false;
    return (id_traits(id) & ECSUITE_EXCLUSIVE) ||
           declared(s, CHOICE_RELATION_TARGETS) == CHOSEN_ONE;
}

ecsuite_id with_any_target(const ecsuite_id *pair) {
    return (ecsuite_id){pair->type, ECSUITE_PAIR_ANY_TARGET, pair->entity, 0};
}

bool ids_may_meet(const rule_call *s, const ecsuite_id *first, const ecsuite_id *second) {
    if (first->form == ECSUITE_PLAIN || second->form == ECSUITE_PLAIN)
        return id_equal(first, second);
    if (first->type == ECSUITE_ANY_RELATION || second->type == ECSUITE_ANY_RELATION) return true;
    if (first->type != second->type || first->entity != second->entity) return false;
    return id_is_wildcard(first) || id_is_wildcard(second) || first->target == second->target ||
           is_exclusive(s, first);
}

static bool cascades(const ecsuite_id *id) {
    return id_traits(id) & ECSUITE_CASCADING;
}

static bool dies_with(const record *holder, ecsuite_entity target) {
    for (size_t i = 0; i < holder->count; i++) {
        const ecsuite_id *id = &holder->holdings[i].id;
        if (id->target == target && cascades(id)) return true;
    }
    return false;
}

/* Clean-up is never a write. */
static void drop_ids_naming(const rule_call *s, ecsuite_entity entity, ecsuite_entity part) {
    record *holder = state_find(s->state, entity);
    for (size_t i = holder->count; i > 0; i--) {
        const ecsuite_id *id = &holder->holdings[i - 1].id;
        if (id->entity != part && id->target != part) continue;
        holder = journal_edit(s, entity);
        record_drop(holder, &holder->holdings[i - 1]);
    }
}

void clean_up_after(const rule_call *s, entity_list *fallen) {
    for (size_t next = 0; next < fallen->count; next++) {
        ecsuite_entity dead = fallen->items[next];
        const entity_list *holders = &life_of(s->model, dead)->holders;
        for (size_t i = 0; i < holders->count; i++) {
            ecsuite_entity entity = holders->items[i];
            const record *holder = state_find(s->state, entity);
            if (!holder) continue;
            if (dies_with(holder, dead)) {
                end_life(s, entity);
                array_push(fallen, entity);
            } else {
                drop_ids_naming(s, entity, dead);
            }
        }
    }
    array_free(fallen);
}

void destroy_together(const rule_call *s, const ecsuite_entity *entities, size_t count) {
    entity_list fallen = {0};
    for (size_t i = 0; i < count; i++) {
        if (!state_find(s->state, entities[i])) continue;
        end_life(s, entities[i]);
        array_push(&fallen, entities[i]);
    }
    clean_up_after(s, &fallen);
}

ecsuite_status rule_list_pairs(rule_call *s) {
    const ecsuite_id *pattern = &s->request->id;
    if (!id_is_wildcard(pattern)) return not_defined(s, "listing pairs without a wildcard");
    const record *subject;
    TRY(check_sought(s, pattern));
    TRY(subject_to_read(s, &subject));
    for (size_t i = 0; i < subject->count; i++)
        if (id_covers(pattern, &subject->holdings[i].id))
            reply_add_id(s->result, &subject->holdings[i].id);
    return ECSUITE_OK;
}

ecsuite_status rule_destroy_children(rule_call *s) {
    const ecsuite_id *pair = &s->request->id;
    if (pair->form != ECSUITE_PAIR || id_is_wildcard(pair))
        return not_defined(s, "destroying the children of anything but one pair");
    if (!state_find(s->state, pair->target)) return check_added(s, pair);
    TRY(check_sought(s, pair));

    entity_list children = {0};
    const entity_list *holders = &life_of(s->model, pair->target)->holders;
    for (size_t i = 0; i < holders->count; i++) {
        const record *holder = state_find(s->state, holders->items[i]);
        if (holder && record_find(holder, pair)) array_push(&children, holders->items[i]);
    }
    destroy_together(s, children.items, children.count);
    array_free(&children);
    return ECSUITE_OK;
}

/* Lists an entity's neighbours along cascading pairs, in one direction. */
typedef void kin_finder(const rule_call *s, ecsuite_entity entity, entity_list *found);

static void find_parents(const rule_call *s, ecsuite_entity entity, entity_list *found) {
    const record *child = state_find(s->state, entity);
    for (size_t i = 0; i < child->count; i++)
        if (cascades(&child->holdings[i].id)) array_push(found, child->holdings[i].id.target);
}

static void find_children(const rule_call *s, ecsuite_entity entity, entity_list *found) {
    const entity_list *holders = &life_of(s->model, entity)->holders;
    for (size_t i = 0; i < holders->count; i++) {
        const record *holder = state_find(s->state, holders->items[i]);
        if (holder && dies_with(holder, entity)) array_push(found, holders->items[i]);
    }
}

/* Leaves out the members that have been seen, and notes the others. */
static void keep_unseen(entity_list *list, number_map *seen) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (number_map_find(seen, list->items[i])) continue;
        number_map_put(seen, list->items[i], 0);
        list->items[kept++] = list->items[i];
    }
    list->count = kept;
}

static void next_generation(const rule_call *s, kin_finder *find, entity_list *generation,
                            number_map *seen) {
    entity_list next = {0};
    for (size_t i = 0; i < generation->count; i++) find(s, generation->items[i], &next);
    keep_unseen(&next, seen);
    array_free(generation);
    *generation = next;
}

static bool is_own_descendant(const rule_call *s, ecsuite_entity entity) {
    entity_list generation = {0};
    number_map seen = {0};
    array_push(&generation, entity);
    while (generation.count > 0) next_generation(s, find_children, &generation, &seen);
    bool found = number_map_find(&seen, entity);
    array_free(&generation);
    number_map_free(&seen);
    return found;
}

/* The pairs in the longest chain from an entity, counted to just past the limit. A cycle is a chain
 * that goes on until it has more pairs than there are entities. */
static uint64_t longest_chain(const rule_call *s, ecsuite_entity entity, kin_finder *find) {
    entity_list generation = {0};
    array_push(&generation, entity);
    uint64_t pairs = 0;
    while (pairs <= s->model->limits[DECLARED_CASCADE_DEPTH] && pairs < s->state->entities.count) {
        number_map seen = {0};
        next_generation(s, find, &generation, &seen);
        number_map_free(&seen);
        if (generation.count == 0) break;
        pairs++;
    }
    array_free(&generation);
    return pairs;
}

static bool gained_a_parent(const record *before, const record *after) {
    for (size_t i = 0; after && i < after->count; i++) {
        const ecsuite_id *id = &after->holdings[i].id;
        if (cascades(id) && !(before && record_find(before, id))) return true;
    }
    return false;
}

/* The walks are slow, so they are made only for a library whose declarations need them. */
ecsuite_status check_hierarchy(const rule_call *s, const change *made) {
    bool bars_cycles = declared(s, CHOICE_CASCADE_CYCLES) == CHOSEN_UNDEFINED;
    bool limits_depth = s->model->limits[DECLARED_CASCADE_DEPTH] != NO_LIMIT;
    if (!bars_cycles && !limits_depth) return ECSUITE_OK;
    if (!gained_a_parent(made->before, state_find(s->state, made->entity))) return ECSUITE_OK;

    if (bars_cycles && is_own_descendant(s, made->entity))
        return permitted(s, CHOICE_CASCADE_CYCLES, ECSUITE_OK, "a cycle of cascading pairs");
    if (!limits_depth) return ECSUITE_OK;
    uint64_t depth = longest_chain(s, made->entity, find_parents) +
                     longest_chain(s, made->entity, find_children);
    return within_limit(s, DECLARED_CASCADE_DEPTH, depth, "too long a chain of cascading pairs");
}
