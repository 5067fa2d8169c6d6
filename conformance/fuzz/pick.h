/* Random choices for the generator's parts. They look at the model, so that most steps mean
 * something, and at the biases, so that some do not. */
#ifndef FUZZ_PICK_H
#define FUZZ_PICK_H

#include "conformance/fuzz/generator.h"

static inline bool chance(generator *g, unsigned percent) {
    return rng_percent(&g->random, percent);
}

static inline size_t below(generator *g, size_t bound) {
    return (size_t)rng_below(&g->random, bound);
}

/* One of the numbers, each as likely as the next. */
#define ONE_OF(g, ...)                                                                             \
    (((const int64_t[]){__VA_ARGS__})[below(g, COUNT_OF(((const int64_t[]){__VA_ARGS__})))])

static inline bool library_has(const generator *g, feature which) {
    return g->library->features[which];
}

/* Adds the type to the sequence's palette, if the library offers it. */
void offer_type(generator *g, uint32_t type);

/* The model's side of the current view. */
call_object view_object(const generator *g, label view);
label handle_subject(const generator *g, label handle);
label_list live_entities(generator *g);
size_t live_count(const generator *g);
bool is_crowded(generator *g);
size_t held_id_count(const generator *g, label entity);
step_id held_id_at(const generator *g, label entity, size_t index);

/* NO_LABEL from an empty list. Later members are likelier. */
label pick_from(generator *g, const label_array *labels);

/* Now and then, and surely once the list is longer than twice `usual`, lets go of one of its
 * objects with this verb. False if it did not. */
bool thin_out(generator *g, label_array *objects, size_t usual, verb freeing);

/* A view from the list that is still open, and once in a while one that is not. Those that have
 * ended drop out of the list. */
label pick_open(generator *g, label_array *views);

/* Sets `g->view` to the scene's world or, as the biases have it, to one of its transactions. */
void pick_view(generator *g);

label pick_entity(generator *g);
void favour(generator *g, label entity);
label fresh_label(generator *g);
label_list fresh_labels(generator *g, size_t count);
label_list one_label(generator *g, label name);

/* A size for a bulk call: mostly small, and now and then near a power of two. */
size_t pick_batch_size(generator *g);

uint32_t pick_type(generator *g);
step_id pick_id(generator *g);
step_id pick_wildcard(generator *g);

/* Mostly one that the entity holds. A pattern may be a wildcard. */
step_id pick_id_of(generator *g, label entity);
step_id pick_pattern(generator *g, label entity);
step_id pick_data_id(generator *g, label entity);

step_value pick_value(generator *g, step_id id);
void give_value(generator *g, step *draft, step_id id);
void give_two_values(generator *g, step *draft, step_id first, step_id second);
void give_values(generator *g, step *draft);
/* With a holder, they are mostly of the ids that it holds, and may be wildcards. */
void give_distinct_values(generator *g, step *draft, size_t most, label holder);
/* From beyond the palette, which may be too small. */
void give_many_values(generator *g, step *draft, size_t wanted);
void give_terms(generator *g, step *draft);
void give_further_terms(generator *g, step *draft, step_id id);
void give_term(generator *g, step *draft, step_id id);
void give_types(generator *g, step *draft);

/* A spawn, destroy, add, set, remove or clear: what a buffer can record. */
step draft_change(generator *g, verb which, label subject);
verb pick_change(generator *g);

#endif
