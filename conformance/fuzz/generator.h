/* Makes random sequences. Each profile is a part that plugs in: it brings moves, which write steps
 * with the help of pick.h. A move may be careless, as what makes no sense is left out. */
#ifndef FUZZ_GENERATOR_H
#define FUZZ_GENERATOR_H

#include "conformance/cli/settings.h"
#include "conformance/fuzz/traits.h"

typedef struct recipe {
    uint64_t seed, number;
    profile_set profiles; /* beside core */
    uint32_t
        conflicts; /* ECSUITE_CONFLICTS_DEFAULT: each policy that the library offers, by turns */
    trait_set avoided;  /* no step has any of these */
    uint64_t variation; /* other than 0: the same biases and mix of moves, but other moves */
} recipe;

/* The same recipe and claims give the same sequence. */
sequence generate(const rulebook *rules, recipe order);

/* The profiles that a library has anything of, among those wanted. */
profile_set profiles_to_fuzz(const claims *library, profile_set wanted);

typedef ARRAY(label) label_array;
typedef ARRAY(uint32_t) type_palette;

/* What the sequence has made in one world. */
typedef struct scene {
    label world;
    label_array entities, placeholders, queries, references, observers, trackers;
    label_array transactions; /* plain ones, which the moves of every part can run in */
    label_array openers;      /* bulk loads, accessors and workers */
    label_array snapshots, loads, handles;
    label favourites[4]; /* entities that were picked of late */
} scene;

/* Empties the scene, for another world. */
void scene_reset(scene *self, label world);

/* What sets one sequence apart from the next. The chances are in percent. */
typedef struct biases {
    size_t population; /* spawns grow rare beyond it */
    size_t most_values;
    unsigned dead, favourite, pair, wildcard, entity_id, in_transaction, enabled_term,
        ancestor_term;
    int32_t systems[4];
    size_t system_count;
} biases;

enum { MOST_WORLDS = 3 };

typedef struct generator {
    rng random;
    const claims *library;
    annotator notes;
    trait_set avoided;
    profile_set profiles;
    biases biases;
    type_palette types, relations;

    scene scenes[MOST_WORLDS], *scene;
    size_t scene_count;
    label view;     /* where the step that is being written will run */
    bool recording; /* so placeholders can be picked */
    label next_label;
    int64_t next_value;
    arena scratch; /* for the lists of steps that are being written */
} generator;

typedef struct move {
    void (*make)(generator *g);
    unsigned weight;
    feature needs;
} move;

typedef struct part {
    const move *moves; /* ends at a null function */

    /* Each may be null. `prepare` sets the biases and writes the first steps, and `open`
     * those that need every part's types. `settle` ends what
     * is under way, before the last audit. `audit` reads all that the part can show of one entity,
     * and `audit_world` what belongs to none.
     * `conclude` writes steps in the case's own world that nothing else may follow. */
    void (*prepare)(generator *g);
    void (*open)(generator *g);
    void (*settle)(generator *g);
    void (*audit)(generator *g, label entity);
    void (*audit_world)(generator *g);
    void (*conclude)(generator *g);
} part;

#define DECLARE_PART(constant, name) extern const part name##_part;
PROFILES(DECLARE_PART)
extern const part *const parts[PROFILE_END];

/* Appends the step, to run in `g->view` unless it names its own. False if it was left out. */
bool emit(generator *g, step next);

/* Whether it was appended, and the model answered OK. */
bool emit_succeeds(generator *g, step next);

/* Compares the whole visible state of the current view. */
void audit_view(generator *g);

#endif
