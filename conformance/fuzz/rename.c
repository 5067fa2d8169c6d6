/* Passes that change one thing wherever it appears. */
#include <string.h>

#include "adapters/contract/catalogue.h"
#include "conformance/fuzz/shrink.h"

/* Beyond this, trying every pair of entities takes too long. */
enum { LONGEST_SEARCHED = 30 };

typedef struct renaming {
    uint32_t from, to;
} renaming;

static void rename_type(void *change, uint32_t *type) {
    if (*type == ((renaming *)change)->from) *type = ((renaming *)change)->to;
}

static void rename_label(void *change, label *name, bool binds) {
    if (!binds && *name == ((renaming *)change)->from) *name = ((renaming *)change)->to;
}

static void mark_type(void *used, uint32_t *type) {
    ((bool *)used)[*type] = true;
}

void fit_values(step *edited) {
    for (size_t i = 0; i < edited->values.count; i++) {
        step_value *value = &edited->values.items[i];
        size_t size = step_id_size(&value->id);
        if (step_id_is_link(&value->id)) continue;
        if (size == 0)
            *value = (step_value){.id = value->id};
        else if (value->value.name || !value->value.number ||
                 !value_fits(size, value->value.number))
            value->value = (scalar){1 + (int64_t)i, NO_LABEL};
    }
    if (edited->inner) fit_values((step *)edited->inner);
}

static bool try_type(shrinker *self, renaming change) {
    draft_start(self);
    for (size_t i = 0; i < self->draft.count; i++) {
        step_visit_types(draft_edit(self, i), rename_type, &change);
        fit_values(&self->draft.items[i]);
    }
    return draft_try(self);
}

/* Tries the simpler types that are in use, and of each kind the first that is not. */
static bool replace_type(shrinker *self, uint32_t type, const bool *used) {
    static const uint32_t kinds[][2] = {{ECSUITE_TYPE_A, ECSUITE_TYPE_H},
                                        {ECSUITE_TYPE_T, ECSUITE_TYPE_V},
                                        {ECSUITE_TYPE_P, ECSUITE_TYPE_Q},
                                        {ECSUITE_TYPE_LIKES, ECSUITE_TYPE_EATS},
                                        {ECSUITE_TYPE_PART_OF, ECSUITE_TYPE_PART_OF},
                                        {ECSUITE_TYPE_CHILD_OF, ECSUITE_TYPE_CHILD_OF},
                                        {ECSUITE_TYPE_OWES, ECSUITE_TYPE_OWES},
                                        {ECSUITE_TYPE_POOL_LIKES, ECSUITE_TYPE_POOL_OWES},
                                        {ECSUITE_TYPE_SINGLE, ECSUITE_TYPE_SINGLE},
                                        {ECSUITE_TYPE_POOL_TAG, ECSUITE_TYPE_POOL_TAG},
                                        {ECSUITE_TYPE_OWN, ECSUITE_TYPE_OWN_B}};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        for (uint32_t other = kinds[kind][0]; other <= kinds[kind][1]; other++) {
            if (type_cost(other) >= type_cost(type) ||
                type_is_relation(other) != type_is_relation(type) ||
                !claims_for(self->rules, self->best)->types[other])
                break;
            if (try_type(self, (renaming){type, other})) return true;
            if (!used[other]) break;
        }
    }
    return false;
}

static bool replace_types(shrinker *self) {
    bool progressed = false;
    for (uint32_t type = 0; type < ECSUITE_TYPE_END; type++) {
        bool used[ECSUITE_TYPE_END] = {0};
        for (size_t i = 0; i < best_length(self); i++)
            if (best_step(self, i)->verb != VERB_DEFINE)
                step_visit_types((step *)best_step(self, i), mark_type, used);
        progressed |= used[type] && replace_type(self, type, used);
    }
    return progressed;
}

typedef struct id_change {
    step_id from, to;
} id_change;

static void change_id(step_id *id, const id_change *change) {
    if (step_id_equal(id, &change->from)) *id = change->to;
}

static void change_ids(step *edited, const id_change *change) {
    if (verb_has(edited->verb, ID_OF_ANY_FORM)) change_id(&edited->id, change);
    for (size_t i = 0; i < edited->values.count; i++)
        change_id(&edited->values.items[i].id, change);
    for (size_t i = 0; i < edited->terms.count; i++) change_id(&edited->terms.items[i].id, change);
    if (edited->inner) change_ids((step *)edited->inner, change);
}

/* A pair, or an entity that serves as an id, becomes a component, a tag or a plainer pair. */
static bool replace_id(shrinker *self, step_id id) {
    if (id.form == ECSUITE_PLAIN && id.type != ECSUITE_BY_ENTITY) return false;
    const step_id stand_ins[] = {plain_id(ECSUITE_TYPE_H),
                                 plain_id(ECSUITE_TYPE_V),
                                 {ECSUITE_TYPE_LIKES, ECSUITE_PAIR, NO_LABEL, id.entity},
                                 {ECSUITE_TYPE_LIKES, id.form, NO_LABEL, id.target}};
    size_t count = id.type != ECSUITE_BY_ENTITY ? 2 : id.form == ECSUITE_PLAIN ? 3 : 4;
    for (size_t at = 0; at < count; at++) {
        draft_start(self);
        for (size_t i = 0; i < self->draft.count; i++) {
            change_ids(draft_edit(self, i), &(id_change){id, stand_ins[at]});
            fit_values(&self->draft.items[i]);
        }
        if (draft_try(self)) return true;
    }
    return false;
}

/* Entities that must share a table can only lose an id together. */
static bool drop_from_spawns(shrinker *self, step_id id) {
    draft_start(self);
    size_t dropped = 0;
    for (size_t i = 0; i < self->draft.count; i++) {
        step *spawn = verb_spawns(self->draft.items[i].verb) ? draft_edit(self, i) : NULL;
        for (size_t at = 0; spawn && at < spawn->values.count; at++) {
            if (!step_id_equal(&spawn->values.items[at].id, &id)) continue;
            memmove(spawn->values.items + at, spawn->values.items + at + 1,
                    (--spawn->values.count - at) * sizeof *spawn->values.items);
            dropped++;
        }
    }
    return dropped > 1 && draft_try(self);
}

static bool replace_an_id_of(shrinker *self, const step *source) {
    for (size_t i = 0; i < source->values.count; i++)
        if (drop_from_spawns(self, source->values.items[i].id) ||
            replace_id(self, source->values.items[i].id))
            return true;
    for (size_t i = 0; i < source->terms.count; i++)
        if (replace_id(self, source->terms.items[i].id)) return true;
    return replace_id(self, source->id) || (source->inner && replace_an_id_of(self, source->inner));
}

/* Drops the step that binds a label, and lets another label do its work. */
static bool try_label(shrinker *self, size_t binder, renaming change) {
    draft_start(self);
    draft_remove(self, binder, 1);
    for (size_t i = 0; i < self->draft.count; i++)
        step_visit_labels(draft_edit(self, i), rename_label, &change);
    return draft_try(self);
}

/* The label that the step binds, if it is of a kind that another can stand in for. */
static label bound_by(const step *binder) {
    if (verb_spawns(binder->verb))
        return binder->entities.count ? binder->entities.items[0] : NO_LABEL;
    return verb_makes_object(binder->verb) && binder->verb != VERB_REFERENCE ? binder->object
                                                                             : NO_LABEL;
}

static bool bind_alike(const step *first, const step *second) {
    return verb_spawns(first->verb) ? verb_spawns(second->verb)
                                    : verb_table[first->verb].op == verb_table[second->verb].op;
}

static bool replace_binder(shrinker *self, size_t index) {
    const step *binder = best_step(self, index);
    label name = bound_by(binder);
    bool is_view =
        binder->verb == VERB_WORLD || binder->verb == VERB_BEGIN || binder->verb == VERB_ACCESSOR;
    if (is_view && try_label(self, index, (renaming){name, binder->view})) return true;
    if (!name || binder->entities.count > 1 || best_length(self) > LONGEST_SEARCHED) return false;
    for (size_t i = 0; i < index; i++) {
        label other = bound_by(best_step(self, i));
        if (other && bind_alike(binder, best_step(self, i)) &&
            try_label(self, index, (renaming){name, other}))
            return true;
    }
    return false;
}

bool replace_names(shrinker *self) {
    draft_start(self);
    self->draft_last_wins = false;
    bool progressed = draft_try(self);
    for (size_t index = 0; index < best_length(self); index++)
        progressed |= replace_binder(self, index);
    for (size_t index = 0; index < best_length(self) && best_length(self) <= LONGEST_SEARCHED;
         index++)
        progressed |= replace_an_id_of(self, best_step(self, index));
    return replace_types(self) || progressed;
}

static void number_step(step *edited, int64_t *next) {
    for (size_t i = 0; i < edited->values.count; i++) {
        step_value *value = &edited->values.items[i];
        size_t size = step_id_size(&value->id);
        if (size == 0 || value->value.name) continue;
        value->value.number = value_fits(size, *next) ? *next : 1;
        *next += value->counts_up ? (int64_t)edited->entities.count : 1;
    }
    if (edited->verb == VERB_APPEND) edited->number = (*next)++;
    if (edited->inner) number_step((step *)edited->inner, next);
}

static bool names_system(const step *source) {
    return source->recorded || verb_takes(source->verb, OPERAND_SYSTEM);
}

static int32_t system_of(const step *source) {
    return source->recorded ? source->system : (int32_t)source->number;
}

/* The system's place, from 1, among those that rent a buffer. */
static int32_t rank_of(const shrinker *self, int32_t system) {
    int32_t rank = 1;
    for (size_t i = 0; i < best_length(self); i++) {
        const step *rent = best_step(self, i);
        bool counts = rent->verb == VERB_RENT && rent->number < system;
        for (size_t at = 0; counts && at < i; at++)
            counts = best_step(self, at)->verb != VERB_RENT ||
                     best_step(self, at)->number != rent->number;
        rank += counts;
    }
    return rank;
}

static void number_systems(shrinker *self) {
    draft_start(self);
    for (size_t i = 0; i < self->draft.count; i++) {
        step *edited = draft_edit(self, i);
        for (size_t at = 0; at < edited->batches.count; at++) {
            int32_t *systems = (int32_t *)edited->batches.items[at].systems;
            for (size_t n = 0; n < edited->batches.items[at].count; n++)
                systems[n] = rank_of(self, systems[n]);
        }
        if (edited->inner) edited = (step *)edited->inner;
        if (!names_system(edited)) continue;
        if (edited->recorded)
            edited->system = rank_of(self, system_of(edited));
        else
            edited->number = rank_of(self, system_of(edited));
    }
    draft_try_as_good(self);
}

void number_values(shrinker *self) {
    if (best_length(self) <= LONGEST_SEARCHED) number_systems(self);
    draft_start(self);
    int64_t next = 1;
    for (size_t i = 0; i < self->draft.count; i++) number_step(draft_edit(self, i), &next);
    draft_try_as_good(self);
}
