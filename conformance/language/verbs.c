#include "conformance/language/verbs.h"

#define TAKES(...) .operands = {__VA_ARGS__}
#define NEEDS(its_feature) .has_own_need = true, .own_need = (its_feature)
#define NO_CLAUSE ""

const verb_info verb_table[VERB_END] = {
#define VERB(constant, its_name, its_operation, its_result, ...)                                   \
    {.name = (its_name), .op = OP_##its_operation, .result = RESULT_##its_result, __VA_ARGS__},
#include "conformance/language/verbs.def"
};

static const struct {
    unsigned properties;
    const char *name;
} operands[] = {
#define OPERAND_INFO(constant, properties, name) [OPERAND_##constant] = {properties, name},
    OPERANDS(OPERAND_INFO)};

const char *operand_name(operand which) {
    return operands[which].name;
}

bool verb_has(verb which, operand_property property) {
    for (const operand *next = verb_table[which].operands; *next; next++)
        if (operands[*next].properties & property) return true;
    return false;
}

const operation_info *verb_operation(verb which) {
    static const operation_info none = {.needs = REQUIRED, .returns = RETURNS_STATUS};
    return verb_table[which].op == OP_END ? &none : operation_describe(verb_table[which].op);
}

bool verb_spawns(verb which) {
    return verb_has(which, BINDS_ENTITIES);
}

bool verb_makes_object(verb which) {
    return verb_has(which, BINDS_OBJECT);
}

bool verb_can_be_recorded(verb which) {
    return verb_operation(which)->can_be_recorded && !verb_table[which].cannot_be_recorded;
}

bool verb_can_follow_do(verb which) {
    const operation_info *called = verb_operation(which);
    return called->name && !called->makes && !called->frees && !verb_table[which].cannot_follow_do;
}

bool verb_lists_ids(verb which) {
    return verb_takes(which, OPERAND_VALUES) || verb_takes(which, OPERAND_IDS);
}

/* A change of every entity is more likely a slip than meant. */
bool verb_needs_a_term(verb which) {
    return verb_takes(which, OPERAND_TERMS) && (verb_operation(which)->effects & EFFECT_WRITES);
}

bool verb_flushes(verb which) {
    return verb_operation(which)->returns == RETURNS_FLUSH;
}

bool verb_only_reads(verb which) {
    const operation_info *called = verb_operation(which);
    bool has_effects = called->effects & ~(unsigned)EFFECT_DRAINS;
    return verb_table[which].result != RESULT_NONE && !has_effects && !called->makes;
}

feature verb_unseen_need(verb which) {
    return verb_table[which].has_own_need ? verb_table[which].own_need : REQUIRED;
}

const char *verb_clause(verb which) {
    const char *own = verb_table[which].clause;
    if (!own) return verb_operation(which)->clause;
    return *own ? own : NULL;
}

const char *verb_finding_word(verb which) {
    return verb_table[which].finding_word ? verb_table[which].finding_word : verb_table[which].name;
}
