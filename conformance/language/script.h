/* A case as data. Steps name entities by label, never by handle, so it runs on any backend. */
#ifndef CONFORMANCE_SCRIPT_H
#define CONFORMANCE_SCRIPT_H

#include "conformance/language/arena.h"
#include "conformance/language/verbs.h"

/* An entity, an object or a kept number. */
typedef uint32_t label;
enum { NO_LABEL, LABEL_NULL, LABEL_IT, FIRST_LABEL };

/* Set in an entity's label: its placeholder, even after a flush. */
#define AS_PLACEHOLDER (UINT32_C(1) << 31)

typedef LIST(label) label_list;

/* As ecsuite_id. */
typedef struct step_id {
    uint32_t type, form;
    label entity, target;
} step_id;

/* What the label stands for, or with NO_LABEL the number. */
typedef struct scalar {
    int64_t number;
    label name;
} scalar;

typedef struct step_value {
    step_id id;
    scalar value;
    bool counts_up;
} step_value;

typedef struct step_term {
    step_id id;
    uint32_t match, group;
} step_term;

typedef struct expected_row {
    scalar entity;
    LIST(scalar) values; /* not compared if empty */
    bool is_optional;
    label follows; /* an entity that must come earlier */
    bool has_id;   /* of an event */
    step_id id;
} expected_row;

typedef enum expectation_kind {
    EXPECT_ANY,
    EXPECT_STATUS,
    EXPECT_REFUSAL, /* for any reason */
    EXPECT_EQUAL,
    EXPECT_BELOW,
    EXPECT_AT_MOST,
    EXPECT_ABOVE,
    EXPECT_AT_LEAST,
    EXPECT_KEEP,
    EXPECT_LIST, /* rows, ids or numbers, as the verb's result says */
} expectation_kind;

typedef struct expectation {
    expectation_kind kind;
    ecsuite_status status;
    scalar value;
    LIST(expected_row) rows;
    LIST(step_id) ids;
    LIST(int64_t) numbers;
    bool allows_others; /* than those listed */
    const struct expectation *otherwise;
} expectation;

/* verbs.h says which fields a verb uses. */
typedef struct step {
    verb verb;
    uint32_t line;
    label view; /* NO_LABEL: the case's own world */
    bool recorded;
    int32_t system;

    label subject; /* NO_LABEL on a handle: the handle's entity */
    label object;
    step_id id;
    int64_t number;
    label_list entities;
    LIST(step_value) values;
    LIST(step_term) terms;
    LIST(uint32_t) types;
    LIST(ecsuite_system_batch) batches;
    const ecsuite_world_config *config;
    unsigned zeroed_settings;
    const struct step *inner;

    const expectation *expected; /* null: it must succeed */
} step;

typedef ARRAY(step) step_array;

/* The zero value is empty. */
typedef struct script {
    step_array steps;
    ARRAY(const char *) names; /* by label */
    arena memory;
} script;

void script_free(script *self);

/* Leaves only the names of the labels below FIRST_LABEL. */
void script_reset_names(script *self);

/* Calls `visit` with every label that the step's operation holds, which it may change. The step's
 * lists are visited in place, so give a step that shares them to step_copy() first. */
typedef void label_visitor(void *context, label *name, bool binds);
void step_visit_labels(step *self, label_visitor *visit, void *context);

/* The same for every catalogue type. */
typedef void type_visitor(void *context, uint32_t *type);
void step_visit_types(step *self, type_visitor *visit, void *context);

/* Whether the step asks for the order of children, which a library may keep only on request. */
bool step_orders_children(const step *self);

/* Shares nothing with the original but its expectation. */
step step_copy(arena *memory, const step *original);

/* What goes before the set of an `insert`, in a library whose set does not add. */
step step_add_before(const step *insert);

bool type_is_relation(uint32_t type);

static inline step_id plain_id(uint32_t type) {
    return (step_id){.type = type, .form = ECSUITE_PLAIN};
}

static inline bool step_id_equal(const step_id *a, const step_id *b) {
    return a->type == b->type && a->form == b->form && a->entity == b->entity &&
           a->target == b->target;
}

/* The id's catalogue type; null for an entity, and for the * of (*,t) and (*,*). */
const ecsuite_type *step_id_type(const step_id *id);
bool step_id_is_wildcard(const step_id *id);
bool step_id_is_link(const step_id *id);
size_t step_id_size(const step_id *id);
bool step_term_has_column(const step_term *term);

/* For qsort(), on expected rows. */
int rows_by_label(const void *left, const void *right);

#endif
