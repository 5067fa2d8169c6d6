#include "adapters/contract/operations.h"

#include <ecsuite/commands.h>

const char *const begin_kind_names[] = {"read-write", "read-only", "point-in-time", "bulk-load",
                                        NULL};
const char *const event_kind_names[] = {"add", "set", "remove", NULL};
const char *const change_kind_names[] = {"added", "changed", "removed", "children", NULL};

#define PLAIN .makes = OBJECT_NONE
#define MAKES(type) .makes = OBJECT_##type
#define USES(type) .uses = OBJECT_##type
#define FREES(type) .uses = OBJECT_##type, .frees = OBJECT_##type
#define RECORDED_AS(kind) .can_be_recorded = true, .command_kind = ECSUITE_DO_##kind

const operation_info *operation_describe(operation op) {
    static const operation_info operations[] = {
#define ARG(type) ARGUMENT_##type,
#define FIXED(value)
#define OPERATION(constant, its_name, slot, its_feature, its_clause, its_effects, role, result,    \
                  its_arguments, its_note)                                                         \
    {.name = (its_name),                                                                           \
     .needs = (its_feature),                                                                       \
     .clause = (its_clause),                                                                       \
     .effects = (its_effects),                                                                     \
     role,                                                                                         \
     .returns = RETURNS_##result,                                                                  \
     .arguments = {its_arguments ARGUMENT_END},                                                    \
     .note = (its_note)},
#include "adapters/contract/operations.def"
    };
    return &operations[op];
}

unsigned operation_fields(operation op) {
    enum {
#define FIELDS_OF(constant, fields, keys) FIELDS_OF_##constant = (fields),
        ARGUMENT_TYPES(FIELDS_OF)
    };
    static const unsigned fields[] = {
#define ARG(type) | FIELDS_OF_##type
#define FIXED(value)
#define OPERATION(constant, name, slot, needs, clause, effects, role, result, arguments, note)     \
    0 arguments, /* NOLINT(bugprone-macro-parentheses): each argument brings its operator */
#include "adapters/contract/operations.def"
    };
    return fields[op];
}

bool operation_takes(operation op, argument_type type) {
    for (const argument_type *next = operation_describe(op)->arguments; *next; next++)
        if (*next == type) return true;
    return false;
}

bool operation_has_effect(operation op, unsigned effect) {
    return (operation_describe(op)->effects & effect) == effect;
}

operation operation_that_frees(object_type type) {
    for (operation op = 0; op < OP_END; op++)
        if (operation_describe(op)->frees == type) return op;
    fatal_broken("no operation frees an object of type %d", type);
}
