/* Edits to one step. Each takes a number that says which of its variants is wanted, and is false
 * when there is no such variant. draft_try() turns down those that are no simpler. */
#include <string.h>

#include "conformance/fuzz/shrink.h"

typedef bool edit(shrinker *self, step *edited, size_t variant);

/* Variants cut ever smaller pieces out of a list: all of it, each half, each quarter and so on. */
static bool cut_piece(void *items, size_t *count, size_t size, size_t variant) {
    for (size_t length = *count; length > 0; length /= 2) {
        size_t pieces = (*count + length - 1) / length;
        if (variant >= pieces) {
            variant -= pieces;
            continue;
        }
        size_t end = *count - variant * length, start = end > length ? end - length : 0;
        memmove((char *)items + start * size, (char *)items + end * size, (*count - end) * size);
        *count -= end - start;
        return true;
    }
    return false;
}

#define CUT_PIECE(list, variant)                                                                   \
    cut_piece((list).items, &(list).count, sizeof *(list).items, variant)

static bool fewer_entities(shrinker *self, step *edited, size_t variant) {
    (void)self;
    /* In a long list it is the length that matters, and the first variants find that. */
    enum { MOST_VARIANTS = 24, LONGEST_CUT_ANYWHERE = 32 };
    size_t count = edited->entities.count;
    if (!verb_has(edited->verb, MANY_ENTITIES)) return false;
    if (count <= LONGEST_CUT_ANYWHERE) return CUT_PIECE(edited->entities, variant);
    if (variant >= MOST_VARIANTS) return false;
    size_t cut = count >> (variant / 2 + 1);
    if (variant % 2) edited->entities.items += cut;
    edited->entities.count -= cut;
    return cut > 0;
}

static bool fewer_values(shrinker *self, step *edited, size_t variant) {
    (void)self;
    return verb_lists_ids(edited->verb) && CUT_PIECE(edited->values, variant);
}

static bool fewer_terms(shrinker *self, step *edited, size_t variant) {
    (void)self;
    return CUT_PIECE(edited->terms, variant);
}

static bool fewer_types(shrinker *self, step *edited, size_t variant) {
    (void)self;
    return CUT_PIECE(edited->types, variant);
}

static bool fewer_batches(shrinker *self, step *edited, size_t variant) {
    (void)self;
    if (variant >= 2 * edited->batches.count)
        return CUT_PIECE(edited->batches, variant - 2 * edited->batches.count);
    ecsuite_system_batch *batch = &edited->batches.items[variant / 2];
    if (batch->count > 0 && variant % 2) batch->systems++;
    if (batch->count > 0) batch->count--;
    return true;
}

static bool plainer_term(shrinker *self, step *edited, size_t variant) {
    (void)self;
    if (variant >= edited->terms.count) return false;
    edited->terms.items[variant].match = ECSUITE_ALL_OF;
    edited->terms.items[variant].group = 0;
    return true;
}

static bool plainer_value(shrinker *self, step *edited, size_t variant) {
    (void)self;
    if (variant >= edited->values.count) return false;
    edited->values.items[variant].counts_up = false;
    return true;
}

static bool fewer_settings(shrinker *self, step *edited, size_t variant) {
    if (!edited->config) return false;
    ecsuite_world_config *config = arena_copy(&self->scratch, edited->config, 1, sizeof *config);
    if (variant == 0) config->pool_buckets = 0;
    if (variant == 1) config->growth_step = 0;
    if (variant == 2) config->growth = 0;
    if (variant == 3) config->initial_capacity = 0;
    edited->config = config;
    return variant < 4;
}

static bool smaller_number(shrinker *self, step *edited, size_t variant) {
    (void)self;
    edited->number = variant == 0 ? 0 : (int64_t)((uint64_t)edited->number / 2);
    return ((edited->verb == VERB_RESERVE || edited->verb == VERB_PLACE) && variant < 2) ||
           (edited->verb == VERB_BEGIN && variant == 0);
}

static bool without_reaction(shrinker *self, step *edited, size_t variant) {
    (void)self;
    if (edited->verb != VERB_OBSERVE || variant > 0) return false;
    edited->inner = NULL;
    return true;
}

/* The step that bound a query, a reference or a view. */
static const step *maker_of(const shrinker *self, label object) {
    for (size_t i = 0; i < best_length(self); i++)
        if (best_step(self, i)->object == object && verb_makes_object(best_step(self, i)->verb))
            return best_step(self, i);
    return NULL;
}

/* Out of its buffer, or out of its view into what that was made from. */
static bool more_direct(shrinker *self, step *edited, size_t variant) {
    if (variant > 0) return false;
    if (edited->recorded) {
        edited->recorded = false;
        return true;
    }
    const step *maker = edited->view ? maker_of(self, edited->view) : NULL;
    operation op = verb_table[edited->verb].op;
    if (!maker || op == OP_RELEASE || op == OP_APPEND || op == OP_ITEMS) return false;
    if (!edited->subject && verb_takes(edited->verb, OPERAND_SUBJECT))
        edited->subject = maker->subject;
    edited->view = maker->view;
    return true;
}

static bool without_cache(shrinker *self, step *edited, size_t variant) {
    const step *maker = edited->verb == VERB_RUN || edited->verb == VERB_READ
                            ? maker_of(self, edited->object)
                            : NULL;
    if (!maker || variant > 0) return false;
    label view = edited->view ? edited->view : maker->view;
    *edited = *maker;
    edited->verb = maker->verb == VERB_CACHE ? VERB_QUERY : VERB_GET;
    edited->object = NO_LABEL;
    edited->view = view;
    return true;
}

static void give_values_of_mask(shrinker *self, step *spawn) {
    __typeof__(spawn->values) given = spawn->values;
    list_make(&self->scratch, &spawn->values, spawn->types.count);
    for (size_t at = 0; at < spawn->types.count; at++) {
        spawn->values.items[at].id = plain_id(spawn->types.items[at]);
        for (size_t i = 0; i < given.count; i++)
            if (given.items[i].id.type == spawn->types.items[at])
                spawn->values.items[at] = given.items[i];
    }
    fit_values(spawn);
}

static bool plainer_verb(shrinker *self, step *edited, size_t variant) {
    static const verb plainer[][2] = {{VERB_SPAWN_AS, VERB_SPAWN},
                                      {VERB_SPAWN_MANY_AS, VERB_SPAWN_MANY},
                                      {VERB_SPAWN_MANY_AS, VERB_SPAWN_AS},
                                      {VERB_SPAWN_MASK, VERB_SPAWN_MANY},
                                      {VERB_RESET_SHRINK, VERB_RESET},
                                      {VERB_FLUSH_BATCHES, VERB_FLUSH},
                                      {VERB_ENABLE_WITH, VERB_SET},
                                      {VERB_ITERATE, VERB_QUERY},
                                      {VERB_WRITE_TO, VERB_SET},
                                      {VERB_WALK, VERB_QUERY},
                                      {VERB_PLACE, VERB_ADD},
                                      {VERB_RUNS, VERB_QUERY},
                                      {VERB_TRY_OPEN, VERB_OPEN},
                                      {VERB_OPEN_MUT, VERB_OPEN},
                                      {VERB_TRY_OPEN_MUT, VERB_OPEN_MUT},
                                      {VERB_ROLLBACK, VERB_COMMIT},
                                      {VERB_PAIRS, VERB_HAS},
                                      {VERB_TARGETS, VERB_HAS},
                                      {VERB_REMOVE_MATCHING, VERB_DESTROY_MATCHING}};
    for (size_t i = 0; i < COUNT_OF(plainer); i++) {
        if (plainer[i][0] != edited->verb || variant-- > 0) continue;
        if (verb_spawns(edited->verb) && !verb_takes(plainer[i][1], OPERAND_MASK))
            give_values_of_mask(self, edited);
        edited->verb = plainer[i][1];
        if (!verb_takes(edited->verb, OPERAND_MASK)) edited->types.count = 0;
        if (!verb_takes(edited->verb, OPERAND_ID)) edited->id = (step_id){0};
        edited->batches.count = 0;
        edited->inner = NULL;
        if (edited->verb == VERB_ADD) edited->number = 0;
        return true;
    }
    return false;
}

static bool apply_everywhere(shrinker *self, edit *change, bool to_inner) {
    bool progressed = false;
    for (size_t index = 0; index < best_length(self); index++) {
        for (size_t variant = 0; index < best_length(self);) {
            if (to_inner && !best_step(self, index)->inner) break;
            arena_free(&self->scratch);
            step edited = step_copy(&self->scratch, best_step(self, index));
            if (!change(self, to_inner ? (step *)edited.inner : &edited, variant)) break;
            bool is_worth_trying =
                self->offers_all || step_cost(&edited) < step_cost(best_step(self, index));
            bool improved = is_worth_trying && try_in_place_of(self, index, edited);
            progressed |= improved;
            variant = improved ? 0 : variant + 1;
        }
    }
    return progressed;
}

bool simplify_steps(shrinker *self) {
    static edit *const edits[] = {fewer_entities,  fewer_values,  fewer_terms,    fewer_types,
                                  more_direct,     plainer_verb,  without_cache,  plainer_term,
                                  plainer_value,   fewer_batches, fewer_settings, smaller_number,
                                  without_reaction};
    bool progressed = false;
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        progressed |= apply_everywhere(self, edits[i], false);
        progressed |= apply_everywhere(self, edits[i], true);
    }
    return progressed;
}
