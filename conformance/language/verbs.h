/* The verbs of the case language, and the operands that follow them. The rows are in verbs.def. */
#ifndef CONFORMANCE_VERBS_H
#define CONFORMANCE_VERBS_H

#include "adapters/contract/call.h"

/* What may follow `->`, besides a status. */
typedef enum result_kind {
    RESULT_NONE,
    RESULT_TRUTH,
    RESULT_NUMBER,
    RESULT_VALUE, /* a number, or an entity for a link */
    RESULT_STATE,
    RESULT_ENTITIES,
    RESULT_ROWS,    /* entities, with or without their values */
    RESULT_SOME,    /* entities, of which some may be optional */
    RESULT_ORDER,   /* entities in order */
    RESULT_LINEAGE, /* entities, of which some must follow others */
    RESULT_EVENTS,
    RESULT_IDS,
    RESULT_RESOURCES, /* numbers in any order, and perhaps others */
    RESULT_NUMBERS,   /* in any order */
    RESULT_SEQUENCE,  /* numbers in order */
} result_kind;

/* What an operand is, where several are alike. */
typedef enum operand_property {
    NO_PROPERTY = 0,
    BINDS_ENTITIES = 1 << 0, /* the labels in `entities` are new */
    BINDS_OBJECT = 1 << 1,
    ONE_ENTITY = 1 << 2, /* how many `entities` holds */
    MANY_ENTITIES = 1 << 3,
    FILLS_ID = 1 << 4,
    WHOLE_ID = 1 << 5,      /* it is written as an id, and not as a type */
    ID_OF_ANY_FORM = 1 << 6 /* a type or a pair, as one likes */
} operand_property;

/* X(constant, properties, what a message calls it), by the field of a step that it fills. One that
 * has no such name is not a single word. */
#define OPERANDS(X)                                                                                \
    /* subject */                                                                                  \
    X(SUBJECT, NO_PROPERTY, "an entity")                                                           \
    /* entities */                                                                                 \
    X(OTHER_ENTITY, ONE_ENTITY, "an entity")                                                       \
    X(ENTITIES, MANY_ENTITIES, NULL)                                                               \
    X(NEW_ENTITY, BINDS_ENTITIES | ONE_ENTITY, "a label")                                          \
    X(OPTIONAL_NEW_ENTITY, BINDS_ENTITIES, "a label")                                              \
    X(NEW_ENTITIES, BINDS_ENTITIES | MANY_ENTITIES, "a label")                                     \
    /* object, of the type that the verb's operation uses or makes */                              \
    X(OBJECT, NO_PROPERTY, "a label")                                                              \
    X(NEW_OBJECT, BINDS_OBJECT, "a label")                                                         \
    /* id */                                                                                       \
    X(ID, FILLS_ID | WHOLE_ID | ID_OF_ANY_FORM, "an id")                                           \
    X(DATA_ID, FILLS_ID | WHOLE_ID | ID_OF_ANY_FORM, "an id")                                      \
    X(PAIR, FILLS_ID | WHOLE_ID, "an id")                                                          \
    X(WILDCARD, FILLS_ID | WHOLE_ID, "an id")                                                      \
    X(TYPE, FILLS_ID, "a type")                                                                    \
    X(PARENT, FILLS_ID, "a parent") /* a pair, or p for (ChildOf,p) */                             \
    X(RELATION, FILLS_ID, "a type") /* R, for (R,*) */                                             \
    /* values */                                                                                   \
    X(VALUE, NO_PROPERTY, "a value, such as A=1")                                                  \
    X(VALUES, NO_PROPERTY, NULL)                                                                   \
    X(IDS, NO_PROPERTY, NULL) /* with no numbers */                                                \
    /* types */                                                                                    \
    X(TYPES, NO_PROPERTY, NULL)                                                                    \
    X(MASK, NO_PROPERTY, "a mask, such as {A,B}")                                                  \
    /* number */                                                                                   \
    X(COUNT, NO_PROPERTY, "a number")                                                              \
    X(SYSTEM, NO_PROPERTY, "a number")                                                             \
    X(ITEM, NO_PROPERTY, "a number")                                                               \
    X(EVENT_KIND, NO_PROPERTY, "add, set or remove")                                               \
    X(CHANGE_KIND, NO_PROPERTY, "added, changed, removed or children")                             \
    X(BEGIN_KIND, BINDS_OBJECT, NULL) /* and `view`. The label in front is the new object */       \
    /* terms, inner, config, batches, and none */                                                  \
    X(TERMS, NO_PROPERTY, NULL)                                                                    \
    X(FURTHER_TERMS, NO_PROPERTY, NULL)                                                            \
    X(REACTION, NO_PROPERTY, NULL) /* an inner step, or none */                                    \
    X(INNER, NO_PROPERTY, NULL)                                                                    \
    X(SETTINGS, NO_PROPERTY, NULL)                                                                 \
    X(BATCHES, NO_PROPERTY, NULL)                                                                  \
    X(SHRINK, NO_PROPERTY, "'shrink'")

typedef enum operand {
    OPERAND_END,
#define OPERAND_CONSTANT(constant, properties, name) OPERAND_##constant,
    OPERANDS(OPERAND_CONSTANT)
#undef OPERAND_CONSTANT
} operand;

const char *operand_name(operand which);

typedef enum verb {
#define VERB(constant, ...) VERB_##constant,
#include "conformance/language/verbs.def"
    VERB_END
} verb;

enum { MOST_OPERANDS = 4 };

typedef struct verb_info {
    const char *name;
    operation op; /* OP_END if it makes no call */
    result_kind result;
    operand operands[MOST_OPERANDS + 1]; /* they end at OPERAND_END */

    /* The rest are set only where the verb is more than its operation. */
    const char *clause;
    const char *finding_word; /* for a verb that shares its name with an earlier one */
    bool has_own_need;
    feature own_need;
    int64_t mode; /* the call's number */
    bool cannot_be_recorded, cannot_follow_do;
} verb_info;

extern const verb_info verb_table[VERB_END];

static inline bool verb_takes(verb which, operand wanted) {
    for (const operand *next = verb_table[which].operands; *next; next++)
        if (*next == wanted) return true;
    return false;
}

/* Whether one of its operands has the property. */
bool verb_has(verb which, operand_property property);

/* For a verb that makes no call, a row with no effect and no role. */
const operation_info *verb_operation(verb which);

bool verb_spawns(verb which);
bool verb_makes_object(verb which);
bool verb_can_be_recorded(verb which);
bool verb_can_follow_do(verb which);
bool verb_lists_ids(verb which); /* in `values`, however many */
bool verb_needs_a_term(verb which);
bool verb_flushes(verb which);
bool verb_only_reads(verb which); /* the world, though it may drain a log */

/* The feature that a verb needs though none of its calls does, or REQUIRED. */
feature verb_unseen_need(verb which);

/* Null for a verb that only sets the scene. */
const char *verb_clause(verb which);

/* What stands for it in the name of a finding. */
const char *verb_finding_word(verb which);

#endif
