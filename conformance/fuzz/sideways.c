/* Edits that leave a sequence about as simple as it was. Shrinking has no use for them, but they
 * lead from one shortest case of a fault to another. */
#include "conformance/fuzz/shrink.h"

static void move_steps(shrinker *self) {
    enum { LONGEST_SEARCHED = 12 };
    size_t length = best_length(self), reach = length > LONGEST_SEARCHED ? 1 : length;
    for (size_t from = 0; from < length; from++) {
        for (size_t to = from > reach ? from - reach : 0; to < length && to <= from + reach; to++) {
            if (to == from || to + 1 == from) continue;
            draft_start(self);
            draft_remove(self, from, 1);
            draft_insert(self, to, *best_step(self, from));
            draft_try(self);
        }
    }
}

static void swap_values(shrinker *self, size_t index) {
    for (size_t at = 1; at < best_step(self, index)->values.count; at++) {
        draft_start(self);
        step_value *values = draft_edit(self, index)->values.items, moved = values[at];
        values[at] = values[at - 1];
        values[at - 1] = moved;
        draft_try(self);
    }
}

static void vary_terms(shrinker *self, size_t index, const mentions *mentioned) {
    const step *old = best_step(self, index);
    for (size_t at = 0; at < old->terms.count; at++) {
        for (size_t other = 0; other < at; other++) {
            draft_start(self);
            step_term *terms = draft_edit(self, index)->terms.items;
            terms[at].id = old->terms.items[other].id;
            terms[other].id = old->terms.items[at].id;
            draft_try(self);
        }
        for (int wider = 0; wider < 2 && old->terms.items[at].id.form != ECSUITE_PLAIN; wider++) {
            draft_start(self);
            step_id *id = &draft_edit(self, index)->terms.items[at].id;
            *id = (step_id){wider ? ECSUITE_ANY_RELATION : id->type, ECSUITE_PAIR_ANY_TARGET,
                            wider ? NO_LABEL : id->entity, NO_LABEL};
            draft_try(self);
        }
        if (old->terms.items[at].match != ECSUITE_ALL_OF) continue;
        draft_start(self);
        draft_edit(self, index)->terms.items[at].match = ECSUITE_NONE_OF;
        draft_try(self);
    }
    for (size_t i = 0; old->terms.count && i < mentioned->id_count; i++) {
        draft_start(self);
        step *edited = draft_edit(self, index);
        edited->terms.items[0] = (step_term){mentioned->ids[i], ECSUITE_ALL_OF, 0};
        edited->terms.count = 1;
        draft_try(self);
    }
    if (old->terms.count < 2) return;
    draft_start(self);
    step_term *terms = draft_edit(self, index)->terms.items;
    for (size_t at = 0; at < old->terms.count; at++)
        terms[at] = old->terms.items[old->terms.count - 1 - at];
    draft_try(self);
}

static step_id *id_at(step *source, size_t place) {
    if (place < source->values.count) return &source->values.items[place].id;
    place -= source->values.count;
    if (place < source->terms.count) return &source->terms.items[place].id;
    return place == source->terms.count && verb_has(source->verb, ID_OF_ANY_FORM) ? &source->id
                                                                                  : NULL;
}

static void vary_ids(shrinker *self, size_t index, const mentions *mentioned) {
    for (size_t place = 0; id_at((step *)best_step(self, index), place); place++) {
        for (size_t i = 0; i < mentioned->id_count; i++) {
            draft_start(self);
            step *edited = draft_edit(self, index);
            *id_at(edited, place) = mentioned->ids[i];
            fit_values(edited);
            draft_try(self);
        }
    }
}

/* A link and a pair are two ways to point at an entity. */
static void link_by_pair(shrinker *self, size_t index) {
    for (size_t at = 0; at < best_step(self, index)->values.count; at++) {
        label target = best_step(self, index)->values.items[at].value.name;
        if (!target) continue;
        step_id pair = {ECSUITE_TYPE_LIKES, ECSUITE_PAIR, NO_LABEL, target};
        draft_start(self);
        step *edited = draft_edit(self, index);
        if (verb_spawns(edited->verb)) {
            edited->values.items[at] = (step_value){.id = pair};
        } else {
            edited->verb = VERB_ADD;
            edited->id = pair;
            edited->values.count = 0;
        }
        draft_try(self);
    }
}

typedef struct label_change {
    size_t place; /* among the uses of labels; counts down */
    label to;
    bool is_made;
} label_change;

static void change_label(void *context, label *name, bool binds) {
    label_change *change = context;
    if (binds || change->is_made || change->place-- > 0) return;
    *name = change->to;
    change->is_made = true;
}

static void vary_entities(shrinker *self, size_t index, const mentions *mentioned) {
    if (best_step(self, index)->entities.count > LARGEST_UNROLLED_BATCH) return;
    for (size_t i = 0; i <= mentioned->entity_count; i++) {
        for (size_t place = 0;; place++) {
            draft_start(self);
            step *edited = draft_edit(self, index);
            label view = edited->view, object = edited->object;
            label_change change = {
                place, i < mentioned->entity_count ? mentioned->entities[i] : LABEL_NULL, false};
            step_visit_labels(edited, change_label, &change);
            if (!change.is_made) break;
            if (edited->view == view && edited->object == object) draft_try(self);
        }
    }
}

static void swap_type(void *pair, uint32_t *type) {
    const uint32_t *types = pair;
    if (*type == types[0] || *type == types[1]) *type = types[0] + types[1] - *type;
}

static void swap_types(shrinker *self, const mentions *mentioned) {
    for (size_t i = 0; i < mentioned->id_count * mentioned->id_count; i++) {
        const step_id *a = &mentioned->ids[i / mentioned->id_count];
        const step_id *b = &mentioned->ids[i % mentioned->id_count];
        if (a->type >= b->type || !step_id_type(b) || a->form != b->form) continue;
        draft_start(self);
        for (size_t at = 0; at < self->draft.count; at++) {
            step_visit_types(draft_edit(self, at), swap_type, (uint32_t[]){a->type, b->type});
            fit_values(&self->draft.items[at]);
        }
        draft_try(self);
    }
}

/* An add or a set, done in the view or buffer of `place`. It points to `value`. */
static step step_that_gives(const step *place, label subject, step_value *value) {
    step given = {.view = place->view,
                  .recorded = place->recorded,
                  .system = place->system,
                  .subject = subject};
    if (step_id_size(&value->id) == 0) {
        given.verb = VERB_ADD;
        given.id = value->id;
    } else {
        given.verb = VERB_SET;
        given.values = (__typeof__(given.values)){value, 1};
        fit_values(&given);
    }
    return given;
}

/* The reverse of shrinking's fold: an id of a spawn is given in a step of its own. */
static void unfold_spawn(shrinker *self, size_t index) {
    const step *spawn = best_step(self, index);
    for (size_t at = 0; spawn->verb == VERB_SPAWN && at < spawn->values.count; at++) {
        step_value value = spawn->values.items[at];
        step given = step_that_gives(spawn, spawn->entities.items[0], &value);
        draft_start(self);
        step *bare = draft_edit(self, index);
        bare->values.items[at] = bare->values.items[--bare->values.count];
        draft_insert(self, index + 1, given);
        draft_try(self);
    }
}

static void pass_label(void *unused, label *name, bool binds) {
    if (binds && *name >= *(label *)unused) *(label *)unused = *name + 1;
}

/* What an entity is given, a new one is spawned with. */
static void give_to_another(shrinker *self, size_t index) {
    const step *old = best_step(self, index);
    if ((old->verb != VERB_ADD && old->verb != VERB_SET) || is_on_handle(old)) return;
    label unused = FIRST_LABEL;
    for (size_t i = 0; i < best_length(self); i++)
        step_visit_labels((step *)best_step(self, i), pass_label, &unused);
    step_value value = old->verb == VERB_SET ? old->values.items[0] : (step_value){.id = old->id};
    try_in_place_of(self, index,
                    (step){.verb = VERB_SPAWN,
                           .view = old->view,
                           .recorded = old->recorded,
                           .system = old->system,
                           .entities = {&unused, 1},
                           .values = {&value, 1}});
}

static void vary_reserve(shrinker *self, size_t index) {
    for (int more = -1; best_step(self, index)->verb == VERB_RESERVE && more <= 1; more += 2) {
        step edited = *best_step(self, index);
        edited.number = (int64_t)((uint64_t)edited.number + (uint64_t)more);
        try_in_place_of(self, index, edited);
    }
}

/* A change just after a commit is made just before it, by the transaction. */
static void join_transaction(shrinker *self, size_t index) {
    const step *commit = best_step(self, index ? index - 1 : 0);
    if (commit->verb != VERB_COMMIT || !verb_can_be_recorded(best_step(self, index)->verb)) return;
    draft_start(self);
    self->draft.items[index - 1] = *best_step(self, index);
    self->draft.items[index - 1].view = commit->view;
    self->draft.items[index] = *commit;
    draft_try(self);
}

/* Values that differ show a mix-up without a step to set one apart. */
static void count_values_up(shrinker *self, size_t index) {
    if (best_step(self, index)->verb != VERB_SPAWN_MANY) return;
    draft_start(self);
    step *edited = draft_edit(self, index);
    for (size_t v = 0; v < edited->values.count; v++) {
        step_value *value = &edited->values.items[v];
        value->counts_up = step_id_size(&value->id) > 0 && !value->value.name;
    }
    draft_try(self);
}

/* The same target, by another of the sequence's relations. */
static void vary_relation(shrinker *self, size_t index, const mentions *mentioned) {
    const step *old = best_step(self, index);
    if (old->verb != VERB_ADD && old->verb != VERB_SET) return;
    step_id given = old->verb == VERB_ADD ? old->id : old->values.items[0].id;
    for (size_t i = 0; given.form == ECSUITE_PAIR && i < mentioned->id_count; i++) {
        step_value value = {.id = mentioned->ids[i]};
        if (value.id.form != ECSUITE_PAIR) continue;
        value.id.target = given.target;
        try_in_place_of(self, index, step_that_gives(old, old->subject, &value));
    }
}

/* Two steps change places in who does them: in which view, or into which buffer. */
static void swap_doers(shrinker *self, size_t index) {
    const step *later = best_step(self, index);
    for (size_t at = 0; at < index; at++) {
        const step *earlier = best_step(self, at);
        if (!verb_can_be_recorded(earlier->verb) || !verb_can_be_recorded(later->verb)) continue;
        draft_start(self);
        step *first = &self->draft.items[at], *second = &self->draft.items[index];
        first->view = later->view, first->recorded = later->recorded, first->system = later->system;
        second->view = earlier->view, second->recorded = earlier->recorded,
        second->system = earlier->system;
        draft_try(self);
    }
}

/* The last step may be there only to show the damage, which other reads would show too. */
static void vary_last_read(shrinker *self, const mentions *mentioned) {
    size_t last = best_length(self) - 1;
    for (verb which = 0; which < VERB_END; which++) {
        if (!traits_have(self->wanted_reads, (int)which)) continue;
        size_t subjects = verb_takes(which, OPERAND_SUBJECT) ? mentioned->entity_count : 1;
        size_t ids = verb_has(which, ID_OF_ANY_FORM) || verb_takes(which, OPERAND_TERMS)
                         ? mentioned->id_count
                         : 1;
        for (size_t i = 0; i < subjects * ids; i++) {
            step_term term = {mentioned->ids[i % ids], ECSUITE_ALL_OF, 0};
            step read = {.verb = which, .view = best_step(self, last)->view};
            if (verb_takes(which, OPERAND_SUBJECT)) read.subject = mentioned->entities[i / ids];
            if (verb_has(which, ID_OF_ANY_FORM)) read.id = term.id;
            if (verb_takes(which, OPERAND_TERMS)) read.terms = (__typeof__(read.terms)){&term, 1};
            try_in_place_of(self, last, read);
        }
    }
}

void edit_sideways(shrinker *self) {
    mentions mentioned = mentions_of(self->best);
    move_steps(self);
    swap_types(self, &mentioned);
    vary_last_read(self, &mentioned);
    for (size_t index = 0; index < best_length(self); index++) {
        swap_values(self, index);
        link_by_pair(self, index);
        swap_doers(self, index);
        unfold_spawn(self, index);
        count_values_up(self, index);
        vary_relation(self, index, &mentioned);
        join_transaction(self, index);
        give_to_another(self, index);
        vary_reserve(self, index);
        vary_terms(self, index, &mentioned);
        vary_ids(self, index, &mentioned);
        vary_entities(self, index, &mentioned);
    }
}
