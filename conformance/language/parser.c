#include "conformance/language/parser.h"

#include <ctype.h>
#include <string.h>

#include "common/limits.h"
#include "common/numbers.h"

void parser_start(parser *self, script *out, const char *file, uint64_t budget, problem *why) {
    *self = (parser){.out = out, .file = file, .budget = budget, .why = why};
    script_reset_names(out);
    while (self->symbols.count < FIRST_LABEL) array_push(&self->symbols, (symbol){0});
}

void parser_free(parser *self) {
    number_map_free(&self->labels_by_key);
    array_free(&self->symbols);
    array_free(&self->labels);
    array_free(&self->types);
    array_free(&self->ids);
    array_free(&self->values);
    array_free(&self->terms);
    array_free(&self->rows);
    array_free(&self->numbers);
}

bool parser_fail(parser *self, const char *format, ...) {
    text_buffer cause = {0};
    va_list values;
    va_start(values, format);
    text_vformat(&cause, format, values);
    va_end(values);
    problem_set(self->why, "%s:%zu: %s", self->file, self->line, text_string(&cause));
    text_free(&cause);
    return false;
}

bool parser_spend(parser *self, uint64_t amount) {
    if (amount > self->budget - self->spent)
        return parser_fail(self, "the case passes the limit of %s steps and list members",
                           format_grouped(self->budget).text);
    self->spent += amount;
    return true;
}

symbol_kind symbol_kind_of(object_type type) {
    switch (type) {
    case OBJECT_WORLD:
    case OBJECT_VIEW: return SYMBOL_VIEW;
    case OBJECT_QUERY: return SYMBOL_QUERY;
    case OBJECT_REFERENCE: return SYMBOL_REFERENCE;
    case OBJECT_OBSERVER: return SYMBOL_OBSERVER;
    case OBJECT_TRACKER: return SYMBOL_TRACKER;
    case OBJECT_NONE:
    case OBJECT_END: break;
    }
    fatal_broken("a verb names an object that its operation does not have");
}

/* NO_LABEL if the name is new, and `key` is then where it belongs. */
static label label_named(const parser *self, symbol_kind kind, const char *name, uint64_t *key) {
    uint64_t hash = kind;
    for (const char *at = name; *at; at++) hash = (hash ^ (uint8_t)*at) * UINT64_C(0x100000001b3);
    for (*key = number_map_first_key(hash);; *key = number_map_next_key(*key)) {
        const size_t *found = number_map_find(&self->labels_by_key, *key);
        if (!found) return NO_LABEL;
        if (self->symbols.items[*found].kind == kind &&
            strcmp(self->out->names.items[*found], name) == 0)
            return (label)*found;
    }
}

static bool check_spelling(parser *self, const char *name) {
    bool well_formed = islower((uint8_t)name[0]);
    for (const char *at = name; *at; at++)
        well_formed &= isalnum((uint8_t)*at) || *at == '_' || *at == '-';
    if (!well_formed)
        return parser_fail(self,
                           "'%s' is no label: a label starts with a lower-case letter, and goes on "
                           "with letters, digits, _ and -",
                           name);
    if (strlen(name) > LIMIT_CASE_LABEL_BYTES)
        return parser_fail(self, "a label is longer than the limit of %d bytes",
                           LIMIT_CASE_LABEL_BYTES);
    return true;
}

static bool is_reserved(const char *name) {
    static const char *const reserved[] = {
        "null",   "it",      "none",     "do",       "or",   "any",   "ok",         "error",
        "absent", "enabled", "disabled", "conflict", "true", "false", "unsupported"};
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        if (name[0] == reserved[i][0] && strcmp(name, reserved[i]) == 0) return true;
    return false;
}

bool bind_name(parser *self, symbol_kind kind, const char *name, label *bound) {
    if (!check_spelling(self, name)) return false;
    if (is_reserved(name))
        return parser_fail(self, "'%s' is a keyword and cannot be a label", name);
    uint64_t key;
    *bound = label_named(self, kind, name, &key);
    if (*bound == NO_LABEL) {
        *bound = (label)self->symbols.count;
        number_map_put(&self->labels_by_key, key, *bound);
        array_push(&self->symbols, (symbol){0});
        array_push(&self->out->names, arena_string(&self->out->memory, name));
    }
    self->open_transactions -= symbol_of(self, *bound)->is_open_transaction;
    *symbol_of(self, *bound) = (symbol){.kind = kind};
    return true;
}

static const char *lack_of(symbol_kind kind) {
    switch (kind) {
    case SYMBOL_ENTITY: return "no entity has been spawned as";
    case SYMBOL_VIEW: return "no world, transaction or handle has been made as";
    case SYMBOL_QUERY: return "no query has been cached as";
    case SYMBOL_REFERENCE: return "no reference has been made as";
    case SYMBOL_OBSERVER: return "no observer has been made as";
    case SYMBOL_TRACKER: return "no tracker has been made as";
    case SYMBOL_NUMBER: break;
    }
    return "no number has been kept as";
}

bool find_name(parser *self, symbol_kind kind, const char *name, label *found) {
    if (!check_spelling(self, name)) return false;
    uint64_t key;
    *found = label_named(self, kind, name, &key);
    if (*found == NO_LABEL) return parser_fail(self, "%s '%s'", lack_of(kind), name);
    if (self->symbols.items[*found].is_dropped)
        return parser_fail(self, "'%s' is used after it was let go", name);
    return true;
}
