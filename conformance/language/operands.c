/* What follows a verb: one reader for each kind of operand. */
#include <string.h>

#include "adapters/contract/catalogue.h"
#include "common/limits.h"
#include "common/numbers.h"
#include "conformance/language/parser.h"

static bool next_is(const word_cursor *words, const char *word) {
    return words_left(words) && strcmp(*words->next, word) == 0;
}

static bool read_mask(parser *self, char *word, step *out) {
    if (word[0] != '{' || !ends_with(word, "}"))
        return parser_fail(self, "'%s' is not a mask such as {A,B}, with no spaces", word);
    word[strlen(word) - 1] = '\0';
    self->types.count = 0;
    char *members = word[1] ? word + 1 : NULL;
    for (char *member; (member = strsep(&members, ","));)
        if (!read_types(self, member)) return false;
    list_copy(&self->out->memory, &out->types, &self->types);
    return true;
}

static bool read_count(parser *self, const char *word, uint64_t most, uint64_t *count) {
    problem why;
    if (!parse_unsigned(word, count, &why)) return parser_fail(self, "%s", why.message);
    return *count <= most ||
           parser_fail(self, "%s is past the limit of %s", word, format_grouped(most).text);
}

static bool read_setting(parser *self, const char *word, ecsuite_world_config *config,
                         unsigned *zeroed) {
    const char *value = strchr(word, '=');
    uint64_t buckets = 0;
    if (strcmp(word, "growth=doubling") == 0) {
        config->growth = ECSUITE_GROW_DOUBLING;
    } else if (strcmp(word, "growth=step") == 0) {
        config->growth = ECSUITE_GROW_STEP;
    } else if (starts_with(word, "capacity=")) {
        if (!read_count(self, value + 1, UINT64_MAX, &config->initial_capacity)) return false;
        if (!config->initial_capacity) *zeroed |= ZEROED_CAPACITY;
    } else if (starts_with(word, "step=")) {
        if (!read_count(self, value + 1, UINT64_MAX, &config->growth_step)) return false;
        if (!config->growth_step) *zeroed |= ZEROED_STEP;
    } else if (starts_with(word, "buckets=")) {
        if (!read_count(self, value + 1, UINT32_MAX, &buckets)) return false;
        config->pool_buckets = (uint32_t)buckets;
        if (!buckets) *zeroed |= ZEROED_BUCKETS;
    } else {
        return parser_fail(self,
                           "'%s' is none of growth=doubling, growth=step, capacity=N, step=N and "
                           "buckets=N",
                           word);
    }
    return true;
}

static bool read_settings(parser *self, word_cursor *words, step *out) {
    ecsuite_world_config *config = arena_take(&self->out->memory, 1, sizeof *config);
    out->config = config;
    for (char **first = words->next; words_left(words); words->next++) {
        if (!read_setting(self, *words->next, config, &out->zeroed_settings)) return false;
        size_t length = strcspn(*words->next, "=");
        for (char **earlier = first; earlier < words->next; earlier++)
            if (strncmp(*earlier, *words->next, length + 1) == 0)
                return parser_fail(self, "%.*s is set twice", (int)length, *earlier);
    }
    return true;
}

static bool read_batch(parser *self, word_cursor *words, ecsuite_system_batch *batch) {
    static const char *const form = "a batch is a list of system ids in brackets, as in [1 3]";
    if (**words->next != '[') return parser_fail(self, "%s", form);
    ++*words->next;
    self->numbers.count = 0;
    for (bool closed = false; !closed;) {
        if (!words_left(words)) return parser_fail(self, "%s", form);
        char *word = *words->next++;
        closed = ends_with(word, "]");
        if (closed) word[strlen(word) - 1] = '\0';
        if (!*word) continue;
        int64_t system;
        if (!read_integer(self, word, INT32_MIN, INT32_MAX, &system)) return false;
        array_push(&self->numbers, system);
    }
    int32_t *systems = arena_take(&self->out->memory, self->numbers.count, sizeof *systems);
    for (size_t i = 0; i < self->numbers.count; i++) systems[i] = (int32_t)self->numbers.items[i];
    *batch = (ecsuite_system_batch){systems, self->numbers.count};
    return true;
}

static bool read_batches(parser *self, word_cursor *words, step *out) {
    list_make(&self->out->memory, &out->batches, word_count(*words));
    for (out->batches.count = 0; words_left(words); out->batches.count++)
        if (!read_batch(self, words, &out->batches.items[out->batches.count])) return false;
    return true;
}

static bool read_begin(parser *self, word_cursor *words, step *out) {
    for (size_t kind = 0; begin_kind_names[kind]; kind++) {
        if (!next_is(words, begin_kind_names[kind])) continue;
        out->number = (int64_t)kind;
        words->next++;
        break;
    }
    if (!next_is(words, "in") || word_count(*words) < 2) return true;
    words->next += 2;
    return find_name(self, SYMBOL_VIEW, words->next[-1], &out->view);
}

static bool read_inner(parser *self, word_cursor *words, step *out) {
    if (!next_is(words, "do") || words->next + 1 == words->end)
        return parser_fail(self, out->verb == VERB_ITERATE
                                     ? "iterate needs 'do' and an operation after its terms"
                                     : "only 'do' and an operation can follow the id");
    if (self->in_iteration) return parser_fail(self, "'do' cannot nest; use 'do query'");
    step *inner = arena_take(&self->out->memory, 1, sizeof *inner);
    self->in_iteration = true;
    bool read = read_statement(self, (word_cursor){words->next + 1, words->end}, inner);
    self->in_iteration = false;
    words->next = words->end;
    out->inner = inner;
    if (!read) return false;

    if (!verb_can_follow_do(inner->verb))
        return parser_fail(self, "'%s' cannot follow 'do'", verb_table[inner->verb].name);
    if (inner->subject == LABEL_NULL) return parser_fail(self, "'null' cannot follow 'do'");
    for (size_t i = 0; verb_spawns(inner->verb) && i < inner->entities.count; i++)
        if (inner->entities.items[i] != NO_LABEL)
            return parser_fail(self, "a spawn after 'do' has the label _");
    return true;
}

static bool read_reaction(parser *self, word_cursor *words, step *out) {
    if (!words_left(words)) return true;
    if (!read_inner(self, words, out)) return false;
    const step *inner = out->inner;
    if (verb_can_be_recorded(inner->verb) && !inner->recorded && !inner->view) return true;
    return parser_fail(self, "a reaction is a spawn, destroy, add, set, remove or clear, with "
                             "nothing in front");
}

static bool read_kind(parser *self, operand which, const char *word, step *out) {
    const char *const *names = which == OPERAND_EVENT_KIND ? event_kind_names : change_kind_names;
    for (out->number = 0; names[out->number]; out->number++)
        if (strcmp(word, names[out->number]) == 0) return true;
    return parser_fail(self, "%s needs %s, not '%s'", verb_table[out->verb].name,
                       operand_name(which), word);
}

static bool read_parent(parser *self, char *word, step *out) {
    out->id = (step_id){.type = ECSUITE_TYPE_CHILD_OF, .form = ECSUITE_PAIR};
    if (word[0] != '(') return read_entity(self, word, &out->id.target);
    if (!read_id(self, word, &out->id)) return false;
    return (id_type_has_children(out->id.type) && out->id.form == ECSUITE_PAIR) ||
           parser_fail(self, "a parent is an entity, or a pair such as (PoolChildOf,p)");
}

static bool read_value_list(parser *self, word_cursor *words, step *out) {
    self->values.count = 0;
    while (words_left(words))
        if (!read_values(self, *words->next++)) return false;
    for (size_t i = 0; i < self->values.count; i++)
        if (self->values.items[i].counts_up && !verb_takes(out->verb, OPERAND_NEW_ENTITIES))
            return parser_fail(self, "only a batch's values can count up");
    list_copy(&self->out->memory, &out->values, &self->values);
    return out->values.count > 0 || verb_spawns(out->verb) ||
           parser_fail(self, "%s needs a value or a tag", verb_table[out->verb].name);
}

static bool read_id_list(parser *self, word_cursor *words, step *out) {
    if (!words_left(words)) return parser_fail(self, "%s needs an id", verb_table[out->verb].name);
    self->ids.count = 0;
    while (words_left(words))
        if (!read_ids(self, *words->next++)) return false;
    list_make(&self->out->memory, &out->values, self->ids.count);
    for (size_t i = 0; i < self->ids.count; i++) out->values.items[i].id = self->ids.items[i];
    return true;
}

static bool read_term_list(parser *self, word_cursor *words, step *out) {
    self->terms.count = 0;
    while (words_left(words) && !next_is(words, "do"))
        if (!read_terms(self, *words->next++)) return false;
    list_copy(&self->out->memory, &out->terms, &self->terms);
    return out->terms.count > 0 || !verb_needs_a_term(out->verb) ||
           parser_fail(self, "%s needs at least one term", verb_table[out->verb].name);
}

static bool read_entity_list(parser *self, word_cursor *words, step *out) {
    if (!words_left(words))
        return parser_fail(self, "%s needs labels, or 'none'", verb_table[out->verb].name);
    self->labels.count = 0;
    if (next_is(words, "none"))
        words->next++;
    else
        while (words_left(words))
            if (!read_labels(self, *words->next++, false)) return false;
    list_copy(&self->out->memory, &out->entities, &self->labels);
    return true;
}

static bool read_type_list(parser *self, word_cursor *words, step *out) {
    if (!words_left(words)) return parser_fail(self, "%s needs a type", verb_table[out->verb].name);
    self->types.count = 0;
    while (words_left(words))
        if (!read_types(self, *words->next++)) return false;
    list_copy(&self->out->memory, &out->types, &self->types);
    return true;
}

static bool read_one_value(parser *self, char *word, step *out) {
    if (!read_value_list(self, &(word_cursor){&word, &word + 1}, out)) return false;
    const step_id *id = &out->values.items->id;
    if (out->values.count == 1 && (step_id_size(id) > 0 || step_id_is_wildcard(id))) return true;
    return parser_fail(self, "%s takes one value, such as A=1", verb_table[out->verb].name);
}

static bool read_shaped_id(parser *self, operand shape, char *word, step *out) {
    if (shape == OPERAND_TYPE) return read_type(self, word, &out->id.type);
    if (shape == OPERAND_RELATION) {
        char *wildcard = xformat("(%s,*)", word);
        bool read = read_id(self, wildcard, &out->id);
        free(wildcard);
        return read;
    }
    const char *name = verb_table[out->verb].name;
    if (!read_id(self, word, &out->id)) return false;
    if (shape == OPERAND_DATA_ID && step_id_size(&out->id) == 0)
        return parser_fail(self, "%s needs an id that has data", name);
    if (shape == OPERAND_PAIR && out->id.form == ECSUITE_PLAIN)
        return parser_fail(self, "%s needs a pair", name);
    if (shape == OPERAND_WILDCARD && !step_id_is_wildcard(&out->id))
        return parser_fail(self, "%s needs a wildcard", name);
    return true;
}

static bool read_subject(parser *self, const char *word, step *out) {
    if (!self->in_iteration || strcmp(word, "it") != 0)
        return read_entity(self, word, &out->subject);
    out->subject = LABEL_IT;
    return true;
}

static bool read_number(parser *self, const char *word, step *out) {
    uint64_t count = 0;
    bool may_spawn = out->verb == VERB_FILL || out->verb == VERB_MAKE_ROOM;
    if (!read_count(self, word, may_spawn ? LIMIT_ENTITIES : UINT64_MAX, &count)) return false;
    out->number = (int64_t)count;
    return true;
}

bool read_operand(parser *self, operand which, word_cursor *words, step *out, char **new_name) {
    if (which == OPERAND_SUBJECT && symbol_of(self, out->view)->is_handle) return true;
    const char *single_word = operand_name(which);
    if (single_word && !words_left(words))
        return which == OPERAND_OPTIONAL_NEW_ENTITY ||
               parser_fail(self, "%s needs %s", verb_table[out->verb].name, single_word);
    char *word = single_word ? *words->next++ : "";
    switch (which) {
    case OPERAND_SUBJECT: return read_subject(self, word, out);
    case OPERAND_OTHER_ENTITY:
        list_make(&self->out->memory, &out->entities, 1);
        return read_entity(self, word, out->entities.items);
    case OPERAND_ENTITIES: return read_entity_list(self, words, out);
    case OPERAND_OBJECT:
        return find_name(self, symbol_kind_of(verb_operation(out->verb)->uses), word, &out->object);
    case OPERAND_ID:
    case OPERAND_DATA_ID:
    case OPERAND_PAIR:
    case OPERAND_WILDCARD:
    case OPERAND_TYPE:
    case OPERAND_RELATION: return read_shaped_id(self, which, word, out);
    case OPERAND_VALUE: return read_one_value(self, word, out);
    case OPERAND_VALUES: return read_value_list(self, words, out);
    case OPERAND_IDS: return read_id_list(self, words, out);
    case OPERAND_TYPES: return read_type_list(self, words, out);
    case OPERAND_MASK: return read_mask(self, word, out);
    case OPERAND_COUNT: return read_number(self, word, out);
    case OPERAND_SYSTEM:
    case OPERAND_ITEM: return read_integer(self, word, INT32_MIN, INT32_MAX, &out->number);
    case OPERAND_BEGIN_KIND: return read_begin(self, words, out);
    case OPERAND_PARENT: return read_parent(self, word, out);
    case OPERAND_EVENT_KIND:
    case OPERAND_CHANGE_KIND: return read_kind(self, which, word, out);
    case OPERAND_REACTION: return read_reaction(self, words, out);
    case OPERAND_FURTHER_TERMS:
    case OPERAND_TERMS: return read_term_list(self, words, out);
    case OPERAND_INNER: return read_inner(self, words, out);
    case OPERAND_SETTINGS: return read_settings(self, words, out);
    case OPERAND_BATCHES: return read_batches(self, words, out);
    case OPERAND_SHRINK:
        return strcmp(word, "shrink") == 0 || parser_fail(self, "only 'shrink' can follow reset");
    case OPERAND_NEW_ENTITY:
    case OPERAND_OPTIONAL_NEW_ENTITY:
    case OPERAND_NEW_ENTITIES:
    case OPERAND_NEW_OBJECT: *new_name = word; break;
    case OPERAND_END: break;
    }
    return true;
}
