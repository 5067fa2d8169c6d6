// One line of a case as a step.
#include <string.h>

#include "common/limits.h"
#include "common/numbers.h"
#include "conformance/language/parser.h"

static bool next_is(const word_cursor *words, const char *word) {
    return words_left(words) && strcmp(*words->next, word) == 0;
}

static symbol *symbol_of(parser *self, label name) {
    return &self->symbols.items[name];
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

static bool read_setting(parser *self, const char *word, ecsuite_world_config *config) {
    const char *value = strchr(word, '=');
    uint64_t buckets = 0;
    if (strcmp(word, "growth=doubling") == 0) {
        config->growth = ECSUITE_GROW_DOUBLING;
    } else if (strcmp(word, "growth=step") == 0) {
        config->growth = ECSUITE_GROW_STEP;
    } else if (starts_with(word, "capacity=")) {
        return read_count(self, value + 1, UINT64_MAX, &config->initial_capacity);
    } else if (starts_with(word, "step=")) {
        return read_count(self, value + 1, UINT64_MAX, &config->growth_step);
    } else if (starts_with(word, "buckets=")) {
        if (!read_count(self, value + 1, UINT32_MAX, &buckets)) return false;
        config->pool_buckets = (uint32_t)buckets;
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
    while (words_left(words))
        if (!read_setting(self, *words->next++, config)) return false;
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
    list_make(&self->out->memory, &out->batches, (size_t)(words->end - words->next));
    for (out->batches.count = 0; words_left(words); out->batches.count++)
        if (!read_batch(self, words, &out->batches.items[out->batches.count])) return false;
    return true;
}

static bool read_begin(parser *self, word_cursor *words, step *out) {
    for (size_t kind = 0; kind < COUNT_OF(begin_kind_names); kind++) {
        if (!next_is(words, begin_kind_names[kind])) continue;
        out->number = (int64_t)kind;
        words->next++;
        break;
    }
    if (!next_is(words, "in") || words->end - words->next < 2) return true;
    words->next += 2;
    return find_name(self, SYMBOL_VIEW, words->next[-1], &out->view);
}

static bool read_inner(parser *self, word_cursor *words, step *out) {
    if (!next_is(words, "do") || words->next + 1 == words->end)
        return parser_fail(self, "iterate needs 'do' and an operation after its terms");
    if (self->in_iteration) return parser_fail(self, "iterate cannot nest; use 'do query'");
    step *inner = arena_take(&self->out->memory, 1, sizeof *inner);
    self->in_iteration = true;
    bool read = read_statement(self, (word_cursor){words->next + 1, words->end}, inner);
    self->in_iteration = false;
    words->next = words->end;
    out->inner = inner;
    if (!read) return false;

    bool is_one_call = verb_table[inner->verb].op != OP_END && inner->verb != VERB_FILL &&
                       inner->verb != VERB_SAME_TABLE && inner->verb != VERB_DEFINE &&
                       inner->verb != VERB_UNCACHE && inner->verb != VERB_DROP;
    if (!is_one_call || verb_takes(inner->verb, "QRWHkS"))
        return parser_fail(self, "'%s' cannot follow 'do'", verb_table[inner->verb].name);
    if (inner->subject == LABEL_NULL) return parser_fail(self, "'null' cannot follow 'do'");
    for (size_t i = 0; verb_spawns(inner->verb) && i < inner->entities.count; i++)
        if (inner->entities.items[i] != NO_LABEL)
            return parser_fail(self, "a spawn after 'do' has the label _");
    return true;
}

static bool read_value_list(parser *self, word_cursor *words, step *out) {
    self->values.count = 0;
    while (words_left(words))
        if (!read_values(self, *words->next++)) return false;
    for (size_t i = 0; i < self->values.count; i++)
        if (self->values.items[i].counts_up && !verb_takes(out->verb, "N"))
            return parser_fail(self, "only a batch's values can count up");
    list_copy(&self->out->memory, &out->values, &self->values);
    return true;
}

static bool read_term_list(parser *self, word_cursor *words, step *out) {
    self->terms.count = 0;
    while (words_left(words) && !next_is(words, "do"))
        if (!read_terms(self, *words->next++)) return false;
    list_copy(&self->out->memory, &out->terms, &self->terms);
    return out->terms.count > 0 || parser_fail(self, "a query needs at least one term");
}

static bool read_entity_list(parser *self, word_cursor *words, step *out) {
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
    self->types.count = 0;
    while (words_left(words))
        if (!read_types(self, *words->next++)) return false;
    list_copy(&self->out->memory, &out->types, &self->types);
    return true;
}

static bool read_new_labels(parser *self, char *word, bool many, step *out) {
    self->labels.count = 0;
    if (!(many && strcmp(word, "none") == 0) && !read_labels(self, word, true)) return false;
    list_copy(&self->out->memory, &out->entities, &self->labels);
    return many || out->entities.count == 1 || parser_fail(self, "a range needs spawn-many");
}

static bool read_one_value(parser *self, char *word, step *out) {
    if (!read_value_list(self, &(word_cursor){&word, &word + 1}, out)) return false;
    const step_id *id = &out->values.items->id;
    if (out->values.count == 1 && (step_id_size(id) > 0 || step_id_is_wildcard(id))) return true;
    return parser_fail(self, "%s takes one value, such as A=1", verb_table[out->verb].name);
}

static bool read_shaped_id(parser *self, char letter, char *word, step *out) {
    if (letter == 'y') return read_type(self, word, &out->id.type);
    if (letter == 'l') {
        char *wildcard = xformat("(%s,*)", word);
        bool read = read_id(self, wildcard, &out->id);
        free(wildcard);
        return read;
    }
    const char *name = verb_table[out->verb].name;
    if (!read_id(self, word, &out->id)) return false;
    if (letter == 'd' && step_id_size(&out->id) == 0)
        return parser_fail(self, "%s needs an id that has data", name);
    if (letter == 'p' && out->id.form == ECSUITE_PLAIN)
        return parser_fail(self, "%s needs a pair", name);
    if (letter == 'w' && !step_id_is_wildcard(&out->id))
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
    if (!read_count(self, word, out->verb == VERB_FILL ? LIMIT_ENTITIES : UINT64_MAX, &count))
        return false;
    out->number = (int64_t)count;
    return true;
}

static bool read_operand(parser *self, char letter, char *word, step *out) {
    switch (letter) {
    case 'e': return read_subject(self, word, out);
    case 'o':
        list_make(&self->out->memory, &out->entities, 1);
        return read_entity(self, word, out->entities.items);
    case 'v': return read_one_value(self, word, out);
    case 'M': return read_mask(self, word, out);
    case '#': return read_number(self, word, out);
    case 's': return read_integer(self, word, INT32_MIN, INT32_MAX, &out->number);
    case 'q': return find_name(self, SYMBOL_QUERY, word, &out->object);
    case 'r': return find_name(self, SYMBOL_REFERENCE, word, &out->object);
    case '!':
        return strcmp(word, "shrink") == 0 || parser_fail(self, "only 'shrink' can follow reset");
    default: return read_shaped_id(self, letter, word, out);
    }
}

static const char *operand_name(char letter) {
    if (strchr("eo", letter)) return "an entity";
    if (strchr("nNQRWHqr", letter)) return "a label";
    if (strchr("#s", letter)) return "a number";
    if (letter == 'v') return "a value, such as A=1";
    if (letter == 'M') return "a mask, such as {A,B}";
    return strchr("yl", letter) ? "a type" : "an id";
}

// A label is bound last, so that the rest of its line sees what it stood for before.
static bool bind_result(parser *self, char *word, step *out) {
    verb which = out->verb;
    if (verb_spawns(which)) return read_new_labels(self, word, verb_takes(which, "N"), out);
    symbol made = {.kind = SYMBOL_VIEW,
                   .is_handle = verb_takes(which, "H"),
                   .is_world = which == VERB_WORLD,
                   .reads_link = step_id_is_link(&out->id)};
    if (which == VERB_CACHE) made.kind = SYMBOL_QUERY;
    if (which == VERB_REFERENCE) made.kind = SYMBOL_REFERENCE;
    for (size_t i = 0; i < out->terms.count; i++)
        made.columns += step_term_has_column(&out->terms.items[i]);
    if (!bind_name(self, made.kind, word, &out->object)) return false;
    if (out->object == out->view) return parser_fail(self, "'%s' cannot be made from itself", word);
    made.is_open_transaction = which == VERB_BEGIN;
    *symbol_of(self, out->object) = made;
    self->open_transactions += made.is_open_transaction;
    return self->open_transactions <= LIMIT_OPEN_TRANSACTIONS ||
           parser_fail(self, "the case passes the limit of %d open transactions",
                       LIMIT_OPEN_TRANSACTIONS);
}

static bool read_part(parser *self, char letter, word_cursor *words, step *out, char **new_name) {
    switch (letter) {
    case 'V': return read_value_list(self, words, out);
    case 'T': return read_term_list(self, words, out);
    case 'L': return read_entity_list(self, words, out);
    case 'Y': return read_type_list(self, words, out);
    case 'S': return read_settings(self, words, out);
    case 'B': return read_batches(self, words, out);
    case 'I': return read_inner(self, words, out);
    case 'k': return read_begin(self, words, out);
    default: break;
    }
    if (letter == 'e' && symbol_of(self, out->view)->is_handle) return true;
    if (!words_left(words))
        return letter == 'f' ||
               parser_fail(self, "%s needs %s", verb_table[out->verb].name, operand_name(letter));
    char *word = *words->next++;
    if (!strchr("nNfQRWH", letter)) return read_operand(self, letter, word, out);
    *new_name = word;
    return true;
}

// Whether the words call for this verb rather than for an earlier one of the same name.
static bool is_called_for(verb which, word_cursor words) {
    if (verb_takes(which, "B!")) return words_left(&words);
    char mark = verb_takes(which, "M") ? '{' : '=';
    for (; words_left(&words); words.next++)
        if (strchr(*words.next, mark)) return true;
    return false;
}

static bool read_verb(parser *self, word_cursor *words, step *out) {
    if (!words_left(words)) return parser_fail(self, "an operation is missing");
    const char *name = *words->next++;
    out->verb = VERB_END;
    for (verb which = 0; which < VERB_END; which++) {
        if (name[0] != verb_table[which].name[0] || strcmp(name, verb_table[which].name) != 0)
            continue;
        if (out->verb == VERB_END || is_called_for(which, *words)) out->verb = which;
    }
    return out->verb != VERB_END || parser_fail(self, "unknown operation '%s'", name);
}

static char *take_prefix(word_cursor *words, bool of_buffer) {
    if (!words_left(words) || !ends_with(*words->next, ":") || (**words->next == '@') != of_buffer)
        return NULL;
    char *prefix = *words->next++;
    prefix[strlen(prefix) - 1] = '\0';
    return prefix + of_buffer;
}

static bool check_place(parser *self, const step *out) {
    const char *name = verb_table[out->verb].name;
    operation op = verb_table[out->verb].op;
    if (out->recorded && !verb_can_be_recorded(out->verb))
        return parser_fail(self, "a buffer cannot record '%s'", name);
    if (out->verb == VERB_CONFIG && (self->out->steps.count > 0 || out->view))
        return parser_fail(self, "config must come before every other operation");
    bool needs_view = op == OP_COMMIT || op == OP_ROLLBACK || op == OP_OPEN || op == OP_ACCESSOR ||
                      op == OP_WORKER || op == OP_APPEND || op == OP_ITEMS;
    bool has_view = out->view && !symbol_of(self, out->view)->is_world;
    if ((needs_view && !has_view && !self->in_iteration) || (op == OP_RELEASE && !out->view))
        return parser_fail(self, "%s needs a view in front, as in 't: %s'", name, name);
    return true;
}

static void note_endings(parser *self, const step *out) {
    symbol *view = symbol_of(self, out->view);
    if (out->verb == VERB_UNCACHE) symbol_of(self, out->object)->is_dropped = true;
    if (out->verb == VERB_DROP) view->is_dropped = true;
    if (out->verb != VERB_DROP && out->verb != VERB_COMMIT && out->verb != VERB_ROLLBACK) return;
    self->open_transactions -= view->is_open_transaction;
    view->is_open_transaction = false;
}

static bool read_operation(parser *self, word_cursor words, step *out) {
    char *view = take_prefix(&words, false), *system = take_prefix(&words, true), *new_name = NULL;
    int64_t system_id = 0;
    if (system && !read_integer(self, system, INT32_MIN, INT32_MAX, &system_id)) return false;
    out->recorded = system != NULL;
    out->system = (int32_t)system_id;
    if (!read_verb(self, &words, out)) return false;

    if (out->verb == VERB_BEGIN && !view)
        return parser_fail(self, "begin needs a label in front, as in 't: begin'");
    if (out->verb == VERB_BEGIN)
        new_name = view;
    else if (view && !find_name(self, SYMBOL_VIEW, view, &out->view))
        return false;
    if (!check_place(self, out)) return false;

    for (const char *letter = verb_table[out->verb].form; *letter; letter++)
        if (!read_part(self, *letter, &words, out, &new_name)) return false;
    if (words_left(&words))
        return parser_fail(self, "unexpected '%s' in %s", *words.next, verb_table[out->verb].name);
    note_endings(self, out);
    return !new_name || bind_result(self, new_name, out);
}

bool read_statement(parser *self, word_cursor words, step *out) {
    *out = (step){.line = (uint32_t)self->line};
    char **arrow = words.next;
    while (arrow < words.end && strcmp(*arrow, "->") != 0) arrow++;
    if (!read_operation(self, (word_cursor){words.next, arrow}, out)) return false;
    return arrow == words.end || read_expectation(self, (word_cursor){arrow + 1, words.end}, out);
}
