/* One line of a case as a step. */
#include <string.h>

#include "common/limits.h"
#include "conformance/language/parser.h"

/* Whether the words call for this verb rather than for an earlier one of the same name. */
static bool is_called_for(verb which, word_cursor words) {
    if (verb_takes(which, OPERAND_BATCHES) || verb_takes(which, OPERAND_SHRINK))
        return words_left(&words);
    char mark = verb_takes(which, OPERAND_MASK) ? '{' : '=';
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
    if ((out->verb == VERB_WORLD || out->verb == VERB_LEAKS) && out->view)
        return parser_fail(self, "%s cannot have a view in front", name);
    const step_array *before = &self->out->steps;
    if (before->count > 0 && before->items[before->count - 1].verb == VERB_LEAKS)
        return parser_fail(self, "leaks frees everything, so nothing can follow it");
    bool needs_view = op != OP_END && op != OP_RELEASE && operation_takes(op, ARGUMENT_VIEW);
    bool has_view = out->view && !symbol_of(self, out->view)->is_world;
    if ((needs_view && !has_view && !self->in_iteration) || (op == OP_RELEASE && !out->view))
        return parser_fail(self, "%s needs a view in front, as in 't: %s'", name, name);
    return true;
}

static void note_endings(parser *self, const step *out) {
    symbol *view = symbol_of(self, out->view);
    if (out->object && verb_operation(out->verb)->frees)
        symbol_of(self, out->object)->is_dropped = true;
    if (out->verb == VERB_DROP) view->is_dropped = true;
    if (out->verb != VERB_DROP && out->verb != VERB_COMMIT && out->verb != VERB_ROLLBACK) return;
    self->open_transactions -= view->is_open_transaction;
    view->is_open_transaction = false;
}

static bool read_new_labels(parser *self, char *word, bool many, step *out) {
    self->labels.count = 0;
    if (!(many && strcmp(word, "none") == 0) && !read_labels(self, word, true)) return false;
    list_copy(&self->out->memory, &out->entities, &self->labels);
    return many || out->entities.count == 1 || parser_fail(self, "a range needs spawn-many");
}

/* A label is bound last, so that the rest of its line sees what it stood for before. */
static bool bind_result(parser *self, char *word, step *out) {
    verb which = out->verb;
    if (verb_spawns(which)) return read_new_labels(self, word, verb_has(which, MANY_ENTITIES), out);
    symbol made = {.kind = symbol_kind_of(verb_operation(which)->makes),
                   .is_handle = verb_table[which].op == OP_OPEN,
                   .is_world = which == VERB_WORLD,
                   .reads_link = step_id_is_link(&out->id)};
    for (size_t i = 0; i < out->terms.count; i++)
        made.columns += step_term_has_column(&out->terms.items[i]);
    if (which == VERB_OBSERVE)
        made.columns = event_value_size(out->number, &(ecsuite_id){.type = out->id.type}) > 0;
    if (!bind_name(self, made.kind, word, &out->object)) return false;
    if (out->object == out->view) return parser_fail(self, "'%s' cannot be made from itself", word);
    made.is_open_transaction = which == VERB_BEGIN;
    *symbol_of(self, out->object) = made;
    self->open_transactions += made.is_open_transaction;
    return self->open_transactions <= LIMIT_OPEN_TRANSACTIONS ||
           parser_fail(self, "the case passes the limit of %d open transactions",
                       LIMIT_OPEN_TRANSACTIONS);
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

    for (const operand *next = verb_table[out->verb].operands; *next; next++)
        if (!read_operand(self, *next, &words, out, &new_name)) return false;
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
