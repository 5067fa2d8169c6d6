/* Passes that reach the same state by plainer means. */
#include <string.h>

#include "conformance/fuzz/changes.h"
#include "conformance/fuzz/shrink.h"

/* What was spawned in a transaction that does not commit is spawned directly, and destroyed. */
static bool undo_directly(shrinker *self, size_t index) {
    const step *end = best_step(self, index);
    if (!end->view ||
        (end->verb != VERB_ROLLBACK && end->verb != VERB_DROP && end->verb != VERB_COMMIT))
        return false;
    draft_start(self);
    draft_remove(self, index, 1);
    label outer = NO_LABEL;
    for (size_t at = 0; at < index; at++) {
        step *inside = &self->draft.items[at];
        if (inside->verb == VERB_BEGIN && inside->object == end->view) outer = inside->view;
        if (inside->view != end->view || !verb_spawns(inside->verb)) continue;
        inside->view = outer;
        step undo = {.verb = VERB_DESTROY_MANY, .view = outer, .entities = inside->entities};
        if (undo.entities.count == 1)
            undo = (step){.verb = VERB_DESTROY, .view = outer, .subject = undo.entities.items[0]};
        draft_insert(self, index, undo);
    }
    for (size_t at = self->draft.count; at-- > 0;)
        if (self->draft.items[at].view == end->view || self->draft.items[at].object == end->view)
            draft_remove(self, at, 1);
    return draft_try(self);
}

/* What follows a commit, up to and in the next transaction, is done before that commit. */
static bool stay_in_transaction(shrinker *self, size_t index) {
    const step *later = best_step(self, index);
    size_t at = index;
    while (at > 0 && best_step(self, at)->verb != VERB_COMMIT) at--;
    if (later->verb != VERB_BEGIN || best_step(self, at)->verb != VERB_COMMIT) return false;
    draft_start(self);
    for (size_t i = at; i < self->draft.count; i++)
        if (self->draft.items[i].view == (i < index ? later->view : later->object))
            self->draft.items[i].view = best_step(self, at)->view;
    draft_remove(self, index, 1);
    draft_remove(self, at, 1);
    return draft_try(self);
}

/* Two entities that die by a query, by their parent or with the world are destroyed by name. */
static bool destroy_by_name(shrinker *self, size_t index) {
    const step *old = best_step(self, index);
    if (!traits_have(change_of_step(old), VERB_DESTROY) || old->inner ||
        old->verb == VERB_DESTROY || old->verb == VERB_DESTROY_MANY)
        return false;
    mentions mentioned = mentions_of(self->best);
    for (size_t i = 0; i < mentioned.entity_count * mentioned.entity_count; i++) {
        label both[] = {mentioned.entities[i / mentioned.entity_count],
                        mentioned.entities[i % mentioned.entity_count]};
        step named = {.verb = VERB_DESTROY_MANY, .view = old->view, .entities = {both, 2}};
        if (both[0] != both[1] && try_in_place_of(self, index, named)) return true;
    }
    return false;
}

/* A call for several ids that names one is the call for one. */
static bool change_one_id(shrinker *self, size_t index) {
    const step *old = best_step(self, index);
    if (!verb_lists_ids(old->verb) || verb_spawns(old->verb) || old->values.count != 1)
        return false;
    step single = {.verb = old->verb == VERB_ADD_SEVERAL ? VERB_ADD : VERB_REMOVE,
                   .view = old->view,
                   .subject = old->subject,
                   .id = old->values.items->id};
    step set = {
        .verb = VERB_SET, .view = old->view, .subject = old->subject, .values = old->values};
    bool gives_value = single.verb == VERB_ADD && step_id_size(&single.id) > 0;
    return (gives_value && try_in_place_of(self, index, set)) ||
           try_in_place_of(self, index, single);
}

static bool dies_with(const step_id *id, label parent) {
    const ecsuite_type *type = step_id_type(id);
    return type && type->traits & ECSUITE_CASCADING && id->target == parent;
}

/* Takes the pair off what the draft's step gives, and destroys its holders at `index`. */
static bool try_orphans(shrinker *self, size_t index, size_t giver, size_t value) {
    draft_start(self);
    step *given = draft_edit(self, giver), *death = &self->draft.items[index];
    bool spawns = verb_spawns(given->verb);
    death->subject = spawns ? given->entities.items[0] : given->subject;
    if (given->entities.count > 1) {
        death->verb = VERB_DESTROY_MANY;
        death->subject = NO_LABEL;
        death->entities = given->entities;
    }
    if (spawns)
        given->values.items[value] = given->values.items[--given->values.count];
    else
        draft_remove(self, giver, 1);
    return draft_try(self);
}

/* Children that die with their parent are destroyed themselves. */
static bool destroy_without_cascade(shrinker *self, size_t index) {
    if (best_step(self, index)->verb != VERB_DESTROY) return false;
    const label parent = best_step(self, index)->subject;
    for (size_t at = 0; at < index; at++) {
        const step *giver = best_step(self, at);
        if (giver->verb == VERB_ADD && dies_with(&giver->id, parent) &&
            try_orphans(self, index, at, 0))
            return true;
        for (size_t i = 0; giver->entities.count && i < giver->values.count; i++)
            if (dies_with(&giver->values.items[i].id, parent) && try_orphans(self, index, at, i))
                return true;
    }
    return false;
}

/* What a transaction of a special kind does through workers and handles, a plain one does itself.
 */
static bool use_plain_transaction(shrinker *self, size_t index) {
    const step *begin = best_step(self, index);
    if (begin->verb != VERB_BEGIN || begin->number == ECSUITE_BEGIN_READ_WRITE) return false;
    draft_start(self);
    self->draft.items[index].number = ECSUITE_BEGIN_READ_WRITE;
    for (size_t at = index + 1; at < self->draft.count; at++) {
        step opener = self->draft.items[at];
        if (opener.view != begin->object || !verb_takes(opener.verb, OPERAND_NEW_OBJECT) ||
            verb_operation(opener.verb)->makes != OBJECT_VIEW)
            continue;
        draft_remove(self, at--, 1);
        for (step *use = self->draft.items + at + 1; use < self->draft.items + self->draft.count;
             use++) {
            if (use->view != opener.object) continue;
            if (is_on_handle(use)) use->subject = opener.subject;
            use->view = begin->object;
        }
    }
    return draft_try(self);
}

typedef struct label_use {
    label name;
    bool is_used;
} label_use;

static void note_use(void *context, label *name, bool binds) {
    label_use *use = context;
    use->is_used |= !binds && (*name & ~AS_PLACEHOLDER) == use->name;
}

static bool is_named_later(const shrinker *self, size_t index, label name) {
    label_use use = {name, false};
    for (size_t at = index + 1; at < best_length(self); at++)
        if (best_step(self, at)->entities.count <= LARGEST_UNROLLED_BATCH)
            step_visit_labels((step *)best_step(self, at), note_use, &use);
    return use.is_used;
}

/* Cutting a batch by halves keeps all that lie between two members that matter. */
static bool keep_named_members(shrinker *self, size_t index) {
    enum { LARGEST_SEARCHED = 2000 };
    const step *batch = best_step(self, index);
    if (!verb_takes(batch->verb, OPERAND_NEW_ENTITIES) || batch->entities.count > LARGEST_SEARCHED)
        return false;
    draft_start(self);
    label_list *kept = &draft_edit(self, index)->entities;
    kept->count = 0;
    for (size_t i = 0; i < batch->entities.count; i++)
        if (is_named_later(self, index, batch->entities.items[i]))
            kept->items[kept->count++] = batch->entities.items[i];
    return kept->count > 0 && kept->count < batch->entities.count && draft_try(self);
}

typedef struct type_order {
    bool is_listed[ECSUITE_TYPE_END];
    uint32_t types[ECSUITE_TYPE_END];
    size_t count;
} type_order;

static void list_type(void *context, uint32_t *type) {
    type_order *order = context;
    if (!order->is_listed[*type]) order->types[order->count++] = *type;
    order->is_listed[*type] = true;
}

/* The variants drop the step, all values but one, one value, or one type. False past the last. */
static bool cut_from_draft(shrinker *self, size_t index, size_t variant) {
    step *edited = draft_edit(self, index);
    size_t values = edited->values.count, at = variant - 1;
    if (variant == 0) {
        draft_remove(self, index, 1);
    } else if (at < values) {
        edited->values.items += at;
        edited->values.count = 1;
    } else if (at < 2 * values) {
        edited->values.items[at - values] = edited->values.items[--edited->values.count];
    } else if (edited->verb != VERB_DEFINE && at < 2 * values + edited->types.count) {
        edited->types.items[at - 2 * values] = edited->types.items[--edited->types.count];
    } else {
        return false;
    }
    return true;
}

/* A word may be needed only because it is the first to name a type. One `define` at the start
 * keeps the order of the types without it. */
static bool define_types_first(shrinker *self, size_t index) {
    type_order order = {0};
    for (size_t at = 0; at <= index; at++)
        step_visit_types((step *)best_step(self, at), list_type, &order);
    step define = {.verb = VERB_DEFINE, .types = {order.types, order.count}};
    for (size_t variant = index + 1 == best_length(self); order.count > 1; variant++) {
        draft_start(self);
        if (!cut_from_draft(self, index, variant)) break;
        for (size_t at = index; at-- > 0;)
            if (self->draft.items[at].verb == VERB_DEFINE && !self->draft.items[at].view)
                draft_remove(self, at, 1);
        draft_insert(self, self->draft.items[0].verb == VERB_CONFIG, define);
        if (draft_try(self)) return true;
    }
    return false;
}

/* Some libraries number a type when it is first held, and not when it is defined. There a spawn
 * that has many types already can take one over from a term, or all from another spawn. */
static bool hold_types_together(shrinker *self, size_t index) {
    enum { CROWD = 10 };
    size_t crowded = 0;
    for (size_t at = 0; at < best_length(self); at++)
        if (best_step(self, at)->values.count > best_step(self, crowded)->values.count)
            crowded = at;
    const step *spawn = best_step(self, crowded), *old = best_step(self, index);
    if (crowded == index || spawn->values.count < CROWD) return false;
    size_t variants = verb_spawns(old->verb) ? 2 : 2 * old->terms.count;
    for (size_t variant = 0; variant < variants; variant++) {
        draft_start(self);
        step *edited = draft_edit(self, index), *host = draft_edit(self, crowded);
        step_value of_term = {0};
        __typeof__(host->values) moved = old->values;
        if (!verb_spawns(old->verb)) {
            step_term *term = &edited->terms.items[variant / 2];
            of_term.id = term->id;
            moved = (__typeof__(moved)){&of_term, 1};
            memmove(term, term + 1, (--edited->terms.count - variant / 2) * sizeof *term);
        }
        edited->values.count = 0;
        list_make(&self->scratch, &host->values, spawn->values.count + moved.count);
        for (size_t at = 0; at < host->values.count; at++) {
            size_t from = (at + (variant % 2 ? spawn->values.count : 0)) % host->values.count;
            host->values.items[at] = from < spawn->values.count
                                         ? spawn->values.items[from]
                                         : moved.items[from - spawn->values.count];
        }
        fit_values(host);
        if (verb_spawns(old->verb)) draft_remove(self, index, 1);
        if (draft_try(self)) return true;
    }
    return false;
}

static bool only_define_types(shrinker *self, size_t index) {
    type_order order = {0};
    step_visit_types((step *)best_step(self, index), list_type, &order);
    step define = {.verb = VERB_DEFINE,
                   .view = best_step(self, index)->view,
                   .types = {order.types, order.count}};
    return define.view && index + 1 < best_length(self) && try_in_place_of(self, index, define);
}

bool use_plainer_means(shrinker *self) {
    enum { LONGEST_SEARCHED = 40 };
    for (size_t index = best_length(self); best_length(self) <= LONGEST_SEARCHED && index-- > 0;)
        if (undo_directly(self, index) || use_plain_transaction(self, index) ||
            stay_in_transaction(self, index) || keep_named_members(self, index) ||
            destroy_without_cascade(self, index) || change_one_id(self, index) ||
            (self->offers_all && destroy_by_name(self, index)) || define_types_first(self, index) ||
            only_define_types(self, index) || hold_types_together(self, index))
            return true;
    return false;
}
