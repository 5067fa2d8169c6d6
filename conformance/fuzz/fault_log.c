#include "conformance/fuzz/fault_log.h"

#include "conformance/fuzz/changes.h"
#include "conformance/fuzz/siblings.h"

/* Over a pipe, meeting a fault costs seconds of shrinking. */
enum { COST_OF_A_PIPED_REPEAT = 8 };

static void add_need(fault *met, trait_set traits) {
    for (size_t i = 0; i < met->needs.count; i++)
        if (traits_equal(met->needs.items[i], traits)) return;
    array_push(&met->needs, traits);
}

/* The goals of one fault share their ingredients. Those of a listed case add to them. */
static void add_goal(const testbed *bed, goal_array *goals, size_t which, const sequence *steps,
                     bool is_listed) {
    array_push(goals, goal_make(bed->rules, steps, which));
    if (!is_listed) goals->items[goals->count - 1].ingredients = NO_TRAITS;
    trait_set ingredients = NO_TRAITS;
    for (size_t i = 0; i < goals->count; i++)
        if (goals->items[i].fault == which)
            ingredients = traits_union(ingredients, goals->items[i].ingredients);
    for (size_t i = 0; i < goals->count; i++)
        if (goals->items[i].fault == which) goals->items[i].ingredients = ingredients;
}

/* The known faults come first, in the order of the list. */
static void add_listed_case(fault_log *self, const testbed *bed, const known_failure *entry,
                            const sequence *steps) {
    size_t which = (size_t)(entry - self->listed.known.entries.items);
    add_goal(bed, &self->known_goals, which, steps, true);
    add_need(&self->faults.items[which], traits_of_sequence(steps));
}

void fault_log_open(fault_log *self, const testbed *bed, known_list known) {
    self->listed = listing_replay(bed, known);
    self->repeat_cost = bed->subject->piped ? COST_OF_A_PIPED_REPEAT : 1;
    for (size_t i = 0; i < self->listed.known.entries.count; i++)
        array_push(&self->faults, (fault){.known = &self->listed.known.entries.items[i],
                                          .repeats = bed->subject->piped ? 1 : 0});
    for (size_t i = 0; i < self->listed.failing.count; i++) {
        const listed_case *failing = &self->listed.failing.items[i];
        if (known_is_finding(failing->entry))
            add_listed_case(self, bed, failing->entry, &failing->steps);
    }
}

/* A battery case has steps that its fault does not need. Shrinking takes seconds over a pipe, so
 * it waits for a finding that it could cover. */
static void add_battery_goals(fault_log *self, const testbed *bed, const finding *found) {
    for (size_t i = 0; i < self->listed.failing.count; i++) {
        listed_case *failing = &self->listed.failing.items[i];
        if (known_is_finding(failing->entry) || failing->steps.script.steps.count == 0 ||
            !traits_within(ingredients_of(&found->steps), ingredients_of(&failing->steps)))
            continue;
        sequence steps = failing->steps;
        failing->steps = (sequence){0};
        finding shrunk;
        if (!investigate(bed, &steps, &shrunk)) continue;
        if (shrunk.is_shrunk) add_listed_case(self, bed, failing->entry, &shrunk.steps);
        finding_free(&shrunk);
    }
}

/* The finding's own form then becomes a goal, which saves the next one like it the search. */
static fault *reduce(fault_log *self, const testbed *bed, const finding *found, goal_array *goals,
                     reduction_effort effort) {
    const reduction_goal *reached = reduce_to_a_goal(bed, found, goals, effort);
    if (!reached) return NULL;
    size_t which = reached->fault;
    form shape = form_of(&found->steps);
    if (goals == &self->known_goals && !form_equal(&shape, &reached->shape))
        add_goal(bed, goals, which, &found->steps, false);
    array_free(&shape);
    return &self->faults.items[which];
}

/* While listing: of the lines that have no case, the one whose name says most about the finding. */
static const known_failure *find_bare_line(const fault_log *self, const finding *found) {
    const known_failure *best = NULL;
    int most = 0;
    for (size_t i = 0; self->gathers_cases && i < self->listed.known.entries.count; i++) {
        const known_failure *entry = &self->listed.known.entries.items[i];
        trait_set named = known_lacks_cases(entry) ? traits_from_name(entry->name) : NO_TRAITS;
        if (!traits_explain(named, found->traits) || traits_count(named) <= most) continue;
        most = traits_count(named);
        best = entry;
    }
    return best;
}

static fault *find_known(fault_log *self, const testbed *bed, const finding *found) {
    /* One that was just found to be new is not searched for again. */
    if (reduce(self, bed, found, &self->new_goals, SAME_FORM_ONLY)) return NULL;
    fault *known = reduce(self, bed, found, &self->known_goals, BRIEF_SEARCH);
    /* A battery case must not keep a line from the cases that it is waiting for. */
    if (find_bare_line(self, found)) return known && known_is_finding(known->known) ? known : NULL;
    if (known) return known;
    add_battery_goals(self, bed, found);
    return reduce(self, bed, found, &self->known_goals, FULL_SEARCH);
}

static fault *find_alike(fault_log *self, const finding *found) {
    for (size_t i = 0; i < self->faults.count; i++) {
        fault *met = &self->faults.items[i];
        if (!met->known && met->first.outcome == found->outcome &&
            met->first.is_shrunk == found->is_shrunk &&
            met->bare_line == find_bare_line(self, found) &&
            traits_are_alike(met->first.traits, found->traits))
            return met;
    }
    return NULL;
}

static const known_failure *find_resemblance(const fault_log *self, const finding *found) {
    form shape = form_of(&found->steps);
    const known_failure *nearest = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; found->is_shrunk && i < self->known_goals.count; i++) {
        const reduction_goal *goal = &self->known_goals.items[i];
        const fault *known = &self->faults.items[goal->fault];
        bool is_alike = false;
        for (size_t at = 0; at < known->needs.count; at++)
            is_alike |= traits_are_alike(known->needs.items[at], found->traits);
        size_t distance = is_alike ? form_distance(&shape, &goal->shape) : SIZE_MAX;
        if (distance >= least) continue;
        least = distance;
        nearest = known->known;
    }
    array_free(&shape);
    return nearest;
}

static void add_new_case(fault_log *self, const testbed *bed, fault *met, const finding *found) {
    if (!found->is_shrunk) return;
    add_goal(bed, &self->new_goals, (size_t)(met - self->faults.items), &found->steps, true);
    if (!self->gathers_cases) return;
    array_push(&met->cases, xstrdup(found->text));
    met->is_unstable |= !finding_always_fails(bed, found);
    /* There may be more forms to come. */
    met->repeats = 0;
    met->changes = traits_union(met->changes, changes_of_sequence(&found->steps));
    finding sibling;
    while (find_sibling(bed, found, met->changes, &sibling)) {
        add_new_case(self, bed, met, &sibling);
        add_need(met, sibling.traits);
        finding_free(&sibling);
    }
}

static fault *find_new(fault_log *self, const testbed *bed, const finding *found) {
    /* One that is hard to reduce gets listed itself, so that later runs have tries to spare. */
    fault *met = reduce(self, bed, found, &self->new_goals,
                        self->gathers_cases ? BRIEF_SEARCH : SAME_FORM_ONLY);
    if (met) return met;
    met = find_alike(self, found);
    if (!met) {
        array_push(&self->faults, (fault){.resembles = find_resemblance(self, found),
                                          .bare_line = find_bare_line(self, found)});
        met = &self->faults.items[self->faults.count - 1];
    }
    add_new_case(self, bed, met, found);
    return met;
}

fault *fault_log_enter(fault_log *self, const testbed *bed, finding found, recipe origin) {
    fault *met = find_known(self, bed, &found);
    if (!met) met = find_new(self, bed, &found);
    add_need(met, found.traits);
    met->repeats++;
    if (met->cases.count && !origin.variation) array_push(&met->origins, origin.number);
    if (met->hits++ > 0) {
        finding_free(&found);
        return NULL;
    }
    met->first = found;
    return met;
}

size_t fault_log_new_faults(const fault_log *self) {
    return self->faults.count - self->listed.known.entries.count;
}

size_t fault_log_faults_met(const fault_log *self) {
    size_t count = 0;
    for (size_t i = 0; i < self->faults.count; i++) count += self->faults.items[i].hits > 0;
    return count;
}

void fault_log_free(fault_log *self) {
    for (size_t i = 0; i < self->faults.count; i++) {
        fault *met = &self->faults.items[i];
        finding_free(&met->first);
        array_free(&met->needs);
        array_free(&met->origins);
        string_array_free(&met->cases);
        free(met->file);
        free(met->replay);
    }
    array_free(&self->faults);
    goals_free(&self->known_goals);
    goals_free(&self->new_goals);
    listing_free(&self->listed);
}
