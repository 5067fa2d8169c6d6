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
    free(self->buckets);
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

static label *bucket_of(const parser *self, symbol_kind kind, const char *name) {
    uint64_t hash = kind;
    for (const char *at = name; *at; at++) hash = (hash ^ (uint8_t)*at) * UINT64_C(0x100000001b3);
    for (size_t at = hash ^ (hash >> 29);; at++) {
        label *bucket = &self->buckets[at & (self->bucket_count - 1)];
        if (*bucket == NO_LABEL) return bucket;
        if (self->symbols.items[*bucket].kind == kind &&
            strcmp(self->out->names.items[*bucket], name) == 0)
            return bucket;
    }
}

static void make_room(parser *self) {
    if (2 * self->symbols.count < self->bucket_count) return;
    free(self->buckets);
    self->bucket_count = self->bucket_count ? 2 * self->bucket_count : 64;
    self->buckets = xcalloc(self->bucket_count, sizeof *self->buckets);
    for (label name = FIRST_LABEL; name < self->symbols.count; name++)
        *bucket_of(self, self->symbols.items[name].kind, self->out->names.items[name]) = name;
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
    make_room(self);
    label *bucket = bucket_of(self, kind, name);
    if (*bucket == NO_LABEL) {
        *bucket = (label)self->symbols.count;
        array_push(&self->symbols, (symbol){0});
        array_push(&self->out->names, arena_string(&self->out->memory, name));
    }
    self->open_transactions -= self->symbols.items[*bucket].is_open_transaction;
    self->symbols.items[*bucket] = (symbol){.kind = kind};
    *bound = *bucket;
    return true;
}

bool find_name(parser *self, symbol_kind kind, const char *name, label *found) {
    static const char *const missing[] = {
        [SYMBOL_ENTITY] = "no entity has been spawned as",
        [SYMBOL_VIEW] = "no world, transaction or handle has been made as",
        [SYMBOL_QUERY] = "no query has been cached as",
        [SYMBOL_REFERENCE] = "no reference has been made as",
        [SYMBOL_NUMBER] = "no number has been kept as",
    };
    if (!check_spelling(self, name)) return false;
    make_room(self);
    *found = *bucket_of(self, kind, name);
    if (*found == NO_LABEL) return parser_fail(self, "%s '%s'", missing[kind], name);
    if (self->symbols.items[*found].is_dropped)
        return parser_fail(self, "'%s' is used after it was let go", name);
    return true;
}
