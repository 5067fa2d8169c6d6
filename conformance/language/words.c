/* The words that operations are made of: labels, ranges, ids, values and terms. */
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "adapters/contract/catalogue.h"
#include "common/numbers.h"
#include "conformance/language/parser.h"

bool read_integer(parser *self, const char *word, int64_t least, int64_t most, int64_t *number) {
    problem why;
    if (!parse_signed(word, number, &why)) return parser_fail(self, "%s", why.message);
    if (*number < least || *number > most)
        return parser_fail(self, "%s is not between %" PRId64 " and %" PRId64, word, least, most);
    return true;
}

bool read_entity(parser *self, const char *word, label *entity) {
    if (strcmp(word, "null") == 0) {
        *entity = LABEL_NULL;
        return true;
    }
    if (strcmp(word, "it") == 0)
        return parser_fail(self, "'it' can only be the subject of the operation after 'do'");
    bool as_placeholder = word[0] == '~';
    if (!find_name(self, SYMBOL_ENTITY, word + as_placeholder, entity)) return false;
    if (as_placeholder) *entity |= AS_PLACEHOLDER;
    return true;
}

bool read_type(parser *self, const char *word, uint32_t *type) {
    const ecsuite_type *found = catalogue_find(word);
    if (!found) return parser_fail(self, "'%s' is not a type of the catalogue", word);
    *type = found->number;
    return true;
}

/* A plain id, or the relation of a pair. */
static bool read_head(parser *self, const char *word, step_id *id) {
    if (islower((uint8_t)word[0])) {
        id->type = ECSUITE_BY_ENTITY;
        return read_entity(self, word, &id->entity);
    }
    return read_type(self, word, &id->type);
}

static bool read_pair(parser *self, char *word, step_id *id) {
    char *comma = strchr(word, ',');
    if (!comma || !ends_with(word, ")"))
        return parser_fail(self, "'%s' is not a pair such as (Likes,p), with no spaces", word);
    word[strlen(word) - 1] = '\0';
    *comma = '\0';
    const char *relation = word + 1, *target = comma + 1;

    if (strcmp(relation, "*") == 0)
        id->type = ECSUITE_ANY_RELATION;
    else if (!read_head(self, relation, id))
        return false;
    if (id->type < ECSUITE_TYPE_END && !type_is_relation(id->type))
        return parser_fail(self, "%s is not a relation", relation);

    id->form = strcmp(target, "*") == 0 ? ECSUITE_PAIR_ANY_TARGET : ECSUITE_PAIR;
    return id->form == ECSUITE_PAIR_ANY_TARGET || read_entity(self, target, &id->target);
}

bool read_id(parser *self, char *word, step_id *id) {
    *id = (step_id){0};
    if (word[0] == '(') return read_pair(self, word, id);
    if (!read_head(self, word, id)) return false;
    if (id->type < ECSUITE_TYPE_END && type_is_relation(id->type))
        return parser_fail(self, "%s is a relation, so it needs a target: (%s,p)", word, word);
    return true;
}

/* The names STEM<first> to STEM<last>, or the one name `stem`. */
typedef struct name_range {
    const char *stem;
    bool numbered;
    uint64_t first, stride, count;
    char name[128];
} name_range;

/* Cuts the number off the end of a name. One with a leading zero could not be put back. */
static bool cut_number(char *name, uint64_t *number) {
    size_t length = strlen(name);
    while (length > 0 && isdigit((uint8_t)name[length - 1])) length--;
    if (name[length] == '0' && name[length + 1]) return false;
    problem ignored;
    if (!parse_unsigned(name + length, number, &ignored) || *number > INT64_MAX) return false;
    name[length] = '\0';
    return true;
}

static bool read_range(parser *self, char *word, name_range *range) {
    *range = (name_range){.stem = word, .stride = 1, .count = 1};
    char *dots = strstr(word, "..");
    if (!dots) return parser_spend(self, 1);

    *dots = '\0';
    char *last_name = dots + 2, *slash = strchr(last_name, '/');
    int64_t stride = 1;
    if (slash) *slash = '\0';
    if (slash && !read_integer(self, slash + 1, 1, INT32_MAX, &stride)) return false;
    uint64_t last;
    if (!cut_number(word, &range->first) || !cut_number(last_name, &last) ||
        strcmp(word, last_name) != 0)
        return parser_fail(self, "a range has two names that differ only in their final number, "
                                 "with no leading zero, as in e0..e99");
    if (last < range->first) return parser_fail(self, "a range must not end before it starts");
    range->numbered = true;
    range->stride = (uint64_t)stride;
    range->count = (last - range->first) / range->stride + 1;
    return parser_spend(self, range->count);
}

static char *range_name(name_range *range, uint64_t index) {
    if (!range->numbered) return (char *)range->stem;
    snprintf(range->name, sizeof range->name, "%.100s%" PRIu64, range->stem,
             range->first + index * range->stride);
    return range->name;
}

bool read_labels(parser *self, char *word, bool binds) {
    name_range range;
    if (!read_range(self, word, &range)) return false;
    for (uint64_t i = 0; i < range.count; i++) {
        const char *name = range_name(&range, i);
        label entity = NO_LABEL;
        if (binds && strcmp(name, "_") != 0 && !bind_name(self, SYMBOL_ENTITY, name, &entity))
            return false;
        if (!binds && !read_entity(self, name, &entity)) return false;
        array_push(&self->labels, entity);
    }
    return true;
}

bool read_types(parser *self, char *word) {
    name_range range;
    if (!read_range(self, word, &range)) return false;
    for (uint64_t i = 0; i < range.count; i++) {
        uint32_t type = 0;
        if (!read_type(self, range_name(&range, i), &type)) return false;
        array_push(&self->types, type);
    }
    return true;
}

/* (R,t0..t9) */
static bool read_pair_range(parser *self, char *word) {
    char *comma = strchr(word, ',');
    word[strlen(word) - 1] = '\0';
    *comma = '\0';
    name_range targets;
    if (!read_range(self, comma + 1, &targets)) return false;
    for (uint64_t i = 0; i < targets.count; i++) {
        char *pair = xformat("%s,%s)", word, range_name(&targets, i));
        step_id id;
        bool read = read_id(self, pair, &id);
        free(pair);
        if (!read) return false;
        array_push(&self->ids, id);
    }
    return true;
}

bool read_ids(parser *self, char *word) {
    const char *comma = strchr(word, ',');
    if (word[0] == '(' && comma && strstr(comma, "..") && ends_with(word, ")"))
        return read_pair_range(self, word);
    name_range range;
    if (!read_range(self, word, &range)) return false;
    for (uint64_t i = 0; i < range.count; i++) {
        step_id id;
        if (!read_id(self, range_name(&range, i), &id)) return false;
        array_push(&self->ids, id);
    }
    return true;
}

bool cut_counting_mark(char *word) {
    if (!ends_with(word, "..")) return false;
    word[strlen(word) - 2] = '\0';
    return true;
}

static bool read_value_of(parser *self, const char *text, step_value *value) {
    size_t size = step_id_size(&value->id);
    const ecsuite_type *type = step_id_type(&value->id);
    if (!text)
        return size == 0 ||
               parser_fail(self, "%s has data, so it needs '=' and a value", type->name);
    if (step_id_is_link(&value->id)) {
        if (value->counts_up) return parser_fail(self, "a link cannot count up");
        return read_entity(self, text, &value->value.name);
    }
    /* A wildcard may have one, so that a case can check its refusal. */
    if (step_id_is_wildcard(&value->id))
        return read_integer(self, text, INT32_MIN, INT32_MAX, &value->value.number);
    if (size == 0) return parser_fail(self, "a tag, or a pair without data, cannot have a value");
    if (!read_integer(self, text, INT64_MIN, INT64_MAX, &value->value.number)) return false;
    return value_fits(size, value->value.number) ||
           parser_fail(self, "%s does not fit in %s", text, type->name);
}

bool read_values(parser *self, char *word) {
    char *text = strchr(word, '=');
    if (text) *text++ = '\0';
    bool counts_up = text && cut_counting_mark(text);
    self->ids.count = 0;
    if (!read_ids(self, word)) return false;
    for (size_t i = 0; i < self->ids.count; i++) {
        step_value value = {.id = self->ids.items[i], .counts_up = counts_up};
        if (!read_value_of(self, text, &value)) return false;
        array_push(&self->values, value);
    }
    return true;
}

static uint32_t next_group(const parser *self) {
    for (size_t i = self->terms.count; i-- > 0;)
        if (self->terms.items[i].match == ECSUITE_ANY_OF) return self->terms.items[i].group + 1;
    return 0;
}

bool read_terms(parser *self, char *word) {
    step_term term = {.match = ECSUITE_ALL_OF};
    if (word[0] == '!') term.match = ECSUITE_NONE_OF;
    if (word[0] == '+') term.match = ECSUITE_IS_ENABLED;
    if (word[0] == '-') term.match = ECSUITE_IS_DISABLED;
    word += term.match != ECSUITE_ALL_OF;
    if (word[0] == '^' && !match_is_about_bit(term.match)) {
        term.match =
            term.match == ECSUITE_ALL_OF ? ECSUITE_AN_ANCESTOR_HAS : ECSUITE_NO_ANCESTOR_HAS;
        word++;
    }
    if (strchr(word, '|')) {
        if (term.match != ECSUITE_ALL_OF)
            return parser_fail(self, "an any-of group cannot have '!', '+', '-' or '^'");
        term = (step_term){.match = ECSUITE_ANY_OF, .group = next_group(self)};
        /* `A|` is a group of one. */
        if (ends_with(word, "|")) word[strlen(word) - 1] = '\0';
    }

    self->ids.count = 0;
    for (char *member; (member = strsep(&word, "|"));)
        if (!read_ids(self, member)) return false;
    for (size_t i = 0; i < self->ids.count; i++) {
        term.id = self->ids.items[i];
        array_push(&self->terms, term);
    }
    return true;
}
