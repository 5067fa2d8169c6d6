/* A best-first search: the edit that looks most like a goal is run next, and the edits of each one
 * that fails join the queue. When that runs dry, it tries two edits at once. */
#include "conformance/fuzz/reduce.h"

#include <string.h>

#include "common/clock.h"
#include "common/interrupt.h"
#include "common/terminal.h"
#include "conformance/fuzz/casefile.h"
#include "conformance/fuzz/changes.h"
#include "conformance/fuzz/shrink.h"
#include "conformance/language/writer.h"

#define REDUCE_SECONDS 20.0

enum {
    MOST_GUIDES = 16, /* the goals that the search makes for; it still ends at any */
    MOST_SEARCHED_BACKWARDS = 4,
    MOST_TRIES = 6000,
    TRIES_PER_LINK = 30,
    LONGEST_SEARCHED = 64,
};

typedef struct candidate {
    sequence steps;
    trait_set exchanged; /* what the start needs, and what was exchanged on the way here */
    size_t distance, order;
    bool may_be_halfway;
} candidate;

typedef struct chain_search {
    const testbed *bed;
    const finding *found;
    const goal_array *goals;
    ARRAY(const reduction_goal *) guides;
    ARRAY(candidate) queue;
    ARRAY(candidate) halfway; /* these passed, but a second edit may make them fail again */
    json_t *seen;
    const candidate *edited;
    bool edited_fails;
    double deadline;
} chain_search;

static const reduction_goal *goal_reached(const chain_search *self, const candidate *link) {
    form shape = form_of(&link->steps);
    const reduction_goal *reached = NULL;
    for (size_t i = 0; i < self->goals->count && !reached; i++) {
        const reduction_goal *goal = &self->goals->items[i];
        if (form_equal(&shape, &goal->shape) && traits_within(link->exchanged, goal->ingredients))
            reached = goal;
    }
    array_free(&shape);
    return reached;
}

static size_t distance_to(const reduction_goal *goal, const form *shape, trait_set exchanged) {
    return traits_within(exchanged, goal->ingredients) ? form_distance(shape, &goal->shape)
                                                       : SIZE_MAX;
}

static void choose_guides(chain_search *self, const sequence *start, trait_set exchanged) {
    form shape = form_of(start);
    size_t *distances = xcalloc(self->goals->count, sizeof *distances);
    for (size_t i = 0; i < self->goals->count; i++)
        distances[i] = distance_to(&self->goals->items[i], &shape, exchanged);
    while (self->guides.count < MOST_GUIDES && self->guides.count < self->goals->count) {
        size_t nearest = 0;
        for (size_t i = 0; i < self->goals->count; i++)
            if (distances[i] < distances[nearest]) nearest = i;
        if (distances[nearest] == SIZE_MAX) break;
        distances[nearest] = SIZE_MAX;
        array_push(&self->guides, &self->goals->items[nearest]);
    }
    free(distances);
    array_free(&shape);
}

static size_t distance_to_guides(const chain_search *self, const sequence *steps,
                                 trait_set exchanged) {
    form shape = form_of(steps);
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < self->guides.count; i++) {
        size_t distance = distance_to(self->guides.items[i], &shape, exchanged);
        if (distance < least) least = distance;
    }
    array_free(&shape);
    return least;
}

static bool is_first_sight(chain_search *self, sequence *steps) {
    text_buffer text = {0};
    sequence_name_labels(steps);
    for (size_t i = 0; i < steps->script.steps.count; i++)
        write_operation(&(writer){&text, &steps->script}, &steps->script.steps.items[i]);
    text_append(&text, steps->last_wins ? "+" : "-");
    bool is_first = !json_object_get(self->seen, text.bytes);
    if (is_first) json_object_set_new_nocheck(self->seen, text.bytes, json_null());
    text_free(&text);
    /* Without names, a failure is not explained. */
    steps->script.names.count = 0;
    return is_first;
}

static bool enqueue(void *context, sequence *steps) {
    chain_search *self = context;
    if (!is_first_sight(self, steps)) return false;
    candidate next = {
        *steps,
        traits_union(self->edited->exchanged, changes_exchanged(&self->edited->steps, steps)),
        SIZE_MAX, json_object_size(self->seen), false};
    next.distance = distance_to_guides(self, steps, next.exchanged);
    bool is_nearer = next.distance < self->edited->distance;
    if (next.distance == SIZE_MAX ||
        (!self->edited_fails && next.distance > self->edited->distance))
        return false;
    /* A sequence that passes for lack of a change could only go on to fail by another fault. */
    next.may_be_halfway =
        self->edited_fails && is_nearer && keeps_the_changes(&self->edited->steps, steps);
    array_push(&self->queue, next);
    *steps = (sequence){0};
    return false;
}

static int by_promise(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void enqueue_edits(chain_search *self, candidate *link, bool fails) {
    trait_set exchangeable = NO_TRAITS, reads = NO_TRAITS;
    for (size_t i = 0; i < self->guides.count; i++) {
        exchangeable = traits_union(exchangeable, self->guides.items[i]->ingredients);
        reads = traits_union(reads, self->guides.items[i]->last_read);
    }
    self->edited = link;
    self->edited_fails = fails;
    offer_edits(&(shrinker){.rules = self->bed->rules,
                            .best = &link->steps,
                            .deadline = self->deadline,
                            .exchangeable = exchangeable,
                            .wanted_reads = reads,
                            .still_fails = enqueue,
                            .context = self});
    if (self->queue.count)
        qsort(self->queue.items, self->queue.count, sizeof *self->queue.items, by_promise);
}

/* One fault can crash in one case and answer wrongly in the next. A busy machine is no hang. */
static bool counts_as_failing(const chain_search *self, const trial_record *record) {
    return outcome_is_failure(record->outcome) &&
           record->lacks_operation == self->found->lacks_operation &&
           (record->outcome != OUTCOME_TIMEOUT || self->found->outcome == OUTCOME_TIMEOUT);
}

static void set_aside(chain_search *self, candidate *passed) {
    if (passed->may_be_halfway)
        array_push(&self->halfway, *passed);
    else
        script_free(&passed->steps.script);
}

static void spend(size_t *tries_left, size_t tries) {
    *tries_left -= tries < *tries_left ? tries : *tries_left;
}

static bool refill(chain_search *self, size_t *tries_left) {
    while (self->queue.count == 0 && self->halfway.count && *tries_left) {
        qsort(self->halfway.items, self->halfway.count, sizeof *self->halfway.items, by_promise);
        candidate nearest = self->halfway.items[0];
        self->halfway.items[0] = self->halfway.items[--self->halfway.count];
        enqueue_edits(self, &nearest, false);
        script_free(&nearest.steps.script);
        spend(tries_left, TRIES_PER_LINK);
    }
    return self->queue.count > 0 && *tries_left;
}

/* Takes candidates off the queue until one fails. */
static bool find_link(chain_search *self, size_t *tries_left, candidate *link) {
    while (!interrupted() && clock_seconds() < self->deadline && refill(self, tries_left)) {
        size_t count = self->queue.count < *tries_left ? self->queue.count : *tries_left;
        sequence **batch = xcalloc(count, sizeof(sequence *));
        for (size_t i = 0; i < count; i++) batch[i] = &self->queue.items[i].steps;
        trial_record record;
        size_t last = trial_run_until_failure(self->bed->subject, self->bed->rules,
                                              impatient_caps(self->bed), batch, count, &record);
        free(batch);
        bool fails = counts_as_failing(self, &record);
        if (fails) *link = self->queue.items[last];
        for (size_t i = 0; i < last + !fails; i++) set_aside(self, &self->queue.items[i]);
        self->queue.count -= last + 1;
        memmove(self->queue.items, self->queue.items + last + 1,
                self->queue.count * sizeof *self->queue.items);
        spend(tries_left, last + TRIES_PER_LINK);
        if (fails) return true;
    }
    return false;
}

static bool has_plain_operands(verb which) {
    for (const operand *next = verb_table[which].operands; *next; next++)
        if (*next != OPERAND_SUBJECT && *next != OPERAND_ID && *next != OPERAND_DATA_ID &&
            *next != OPERAND_TERMS)
            return false;
    return true;
}

reduction_goal goal_make(const rulebook *rules, const sequence *steps, size_t fault) {
    verb last = steps->script.steps.items[steps->script.steps.count - 1].verb;
    bool is_plain_read = (verb_only_reads(last) || last == VERB_FLUSH) && has_plain_operands(last);
    return (reduction_goal){sequence_copy(rules, steps), form_of(steps), fault,
                            traits_union(changes_of_sequence(steps), ingredients_of(steps)),
                            is_plain_read ? TRAITS(last) : NO_TRAITS};
}

void goals_free(goal_array *goals) {
    for (size_t i = 0; i < goals->count; i++) {
        script_free(&goals->items[i].steps.script);
        array_free(&goals->items[i].shape);
    }
    array_free(goals);
}

/* Each link that leads to no goal joins `dead_ends`, with all that it made or exchanged. */
static const reduction_goal *find_chain(chain_search self, const sequence *start, size_t most_tries,
                                        goal_array *dead_ends) {
    self.seen = json_object();
    candidate link = {.steps = sequence_copy(self.bed->rules, start),
                      .exchanged = ingredients_of(start)};
    choose_guides(&self, &link.steps, link.exchanged);
    link.distance = distance_to_guides(&self, &link.steps, link.exchanged);
    is_first_sight(&self, &link.steps);
    const reduction_goal *reached;
    do {
        progress_show("comparing with the known faults");
        reached = goal_reached(&self, &link);
        if (!reached && most_tries && self.guides.count &&
            link.steps.script.steps.count <= LONGEST_SEARCHED) {
            enqueue_edits(&self, &link, true);
            if (dead_ends) {
                array_push(dead_ends, goal_make(self.bed->rules, &link.steps, 0));
                dead_ends->items[dead_ends->count - 1].ingredients =
                    traits_union(ingredients_of(&link.steps), link.exchanged);
            }
        }
        script_free(&link.steps.script);
    } while (!reached && find_link(&self, &most_tries, &link));

    for (size_t i = 0; i < self.queue.count; i++) script_free(&self.queue.items[i].steps.script);
    for (size_t i = 0; i < self.halfway.count; i++)
        script_free(&self.halfway.items[i].steps.script);
    array_free(&self.queue);
    array_free(&self.halfway);
    array_free(&self.guides);
    json_decref(self.seen);
    return reached;
}

/* With a step or a type to spare, a listed case could be edited into any smaller fault. */
static bool has_parts_to_spare(const reduction_goal *listed, const sequence *found) {
    form shape = form_of(found);
    bool has_more_types = form_type_count(&listed->shape) > form_type_count(&shape);
    array_free(&shape);
    return has_more_types || listed->steps.script.steps.count > found->script.steps.count;
}

/* Most edits go one way, so the finding and the listed case may only meet in a third form. */
static bool meets_from(chain_search self, const reduction_goal *listed, const goal_array *dead_ends,
                       size_t most_tries) {
    if (has_parts_to_spare(listed, &self.found->steps)) return false;
    goal_array allowed = {0};
    for (size_t i = 0; i < dead_ends->count; i++) {
        if (!traits_within(dead_ends->items[i].ingredients, listed->ingredients)) continue;
        array_push(&allowed, dead_ends->items[i]);
        allowed.items[allowed.count - 1].ingredients = listed->ingredients;
    }
    self.goals = &allowed;
    bool meets = allowed.count && find_chain(self, &listed->steps, most_tries, NULL);
    array_free(&allowed);
    return meets;
}

const reduction_goal *reduce_to_a_goal(const testbed *bed, const finding *found,
                                       const goal_array *goals, reduction_effort effort) {
    if (!found->is_shrunk || goals->count == 0) return NULL;
    size_t most_tries = effort == FULL_SEARCH    ? MOST_TRIES
                        : effort == BRIEF_SEARCH ? MOST_TRIES / 10
                                                 : 0;
    const chain_search fresh = {bed, found, goals, .deadline = clock_seconds() + REDUCE_SECONDS};
    goal_array dead_ends = {0};
    const reduction_goal *reached = find_chain(fresh, &found->steps, most_tries, &dead_ends);

    chain_search nearest = fresh;
    if (!reached && effort == FULL_SEARCH)
        choose_guides(&nearest, &found->steps, ingredients_of(&found->steps));
    for (size_t i = 0; !reached && i < nearest.guides.count && i < MOST_SEARCHED_BACKWARDS; i++)
        if (meets_from(fresh, nearest.guides.items[i], &dead_ends,
                       most_tries / MOST_SEARCHED_BACKWARDS))
            reached = nearest.guides.items[i];
    array_free(&nearest.guides);
    goals_free(&dead_ends);
    return reached;
}
