/* What follows `->`. */
#include <ctype.h>
#include <string.h>

#include "adapters/contract/catalogue.h"
#include "common/numbers.h"
#include "conformance/language/parser.h"

static bool read_refusal(parser *self, word_cursor words, expectation *out) {
    out->kind = word_count(words) == 1 ? EXPECT_REFUSAL : EXPECT_STATUS;
    if (out->kind == EXPECT_REFUSAL) return true;
    if (word_count(words) > 2) return parser_fail(self, "unexpected '%s'", words.next[2]);
    if (!status_find(words.next[1], &out->status) || out->status <= ECSUITE_REFUSED)
        return parser_fail(self, "'%s' is not the name of an error", words.next[1]);
    return true;
}

static bool is_plain_status(const char *word, result_kind result, ecsuite_status *status) {
    if (result == RESULT_STATE && strcmp(word, "enabled") == 0) word = "ok";
    return status_find(word, status) && *status != ECSUITE_UNSUPPORTED && *status < ECSUITE_REFUSED;
}

static bool read_scalar(parser *self, const char *word, symbol_kind kind, scalar *out) {
    if (!islower((uint8_t)word[0]))
        return read_integer(self, word, INT64_MIN, INT64_MAX, &out->number);
    return kind == SYMBOL_ENTITY ? read_entity(self, word, &out->name)
                                 : find_name(self, kind, word, &out->name);
}

static bool read_comparison(parser *self, word_cursor words, expectation *out) {
    static const struct {
        const char *sign;
        expectation_kind kind;
    } signs[] = {{"<", EXPECT_BELOW},
                 {"<=", EXPECT_AT_MOST},
                 {">", EXPECT_ABOVE},
                 {">=", EXPECT_AT_LEAST},
                 {"keep", EXPECT_KEEP}};
    out->kind = EXPECT_EQUAL;
    for (size_t i = 0; i < COUNT_OF(signs) && word_count(words) == 2; i++) {
        if (strcmp(*words.next, signs[i].sign) != 0) continue;
        out->kind = signs[i].kind;
        words.next++;
    }
    if (word_count(words) != 1) return parser_fail(self, "one number must follow '->'");
    if (out->kind == EXPECT_KEEP)
        return bind_name(self, SYMBOL_NUMBER, *words.next, &out->value.name);
    return read_scalar(self, *words.next, SYMBOL_NUMBER, &out->value);
}

static bool read_truth(parser *self, word_cursor words, expectation *out) {
    out->kind = EXPECT_EQUAL;
    out->value.number = strcmp(*words.next, "true") == 0;
    if (word_count(words) == 1 && (out->value.number || strcmp(*words.next, "false") == 0))
        return true;
    return parser_fail(self, "the answer is true or false, not '%s'", words.end[-1]);
}

static size_t column_count(const parser *self, const step *owner) {
    if (owner->verb == VERB_RUN || owner->verb == VERB_EVENTS)
        return self->symbols.items[owner->object].columns;
    size_t count = 0;
    for (size_t i = 0; owner->verb == VERB_QUERY && i < owner->terms.count; i++)
        count += step_term_has_column(&owner->terms.items[i]);
    return count;
}

/* Gives the rows from `first` on their values in one column. */
static bool read_column(parser *self, char *word, size_t first, size_t column) {
    bool counts_up = cut_counting_mark(word);
    scalar value = {0};
    if (!read_scalar(self, word, SYMBOL_ENTITY, &value)) return false;
    if (counts_up && value.name) return parser_fail(self, "a link cannot count up");
    for (size_t row = first; row < self->rows.count; row++) {
        self->rows.items[row].values.items[column] = value;
        value.number = (int64_t)((uint64_t)value.number + counts_up);
    }
    return true;
}

/* Cuts off what this kind of result lets a row have beside its labels: ?e, e^parent or e:ID. */
static bool read_marks(parser *self, char **word, result_kind result, expected_row *row) {
    row->is_optional = result == RESULT_SOME && **word == '?';
    *word += row->is_optional;
    if (result != RESULT_LINEAGE && result != RESULT_EVENTS) return true;
    char *mark = strchr(*word, result == RESULT_LINEAGE ? '^' : ':');
    if (!mark) return true;
    *mark++ = '\0';
    row->has_id = result == RESULT_EVENTS;
    return row->has_id ? read_id(self, mark, &row->id) : read_entity(self, mark, &row->follows);
}

static bool read_rows(parser *self, char *word, result_kind result, size_t columns) {
    char *values = strchr(word, '=');
    if (values) *values++ = '\0';
    expected_row row = {0};
    if (!read_marks(self, &word, result, &row)) return false;
    if (row.is_optional && strcmp(word, "_") == 0)
        return parser_fail(self, "only a label can be optional; '?' alone allows any others");
    self->labels.count = 0;
    if (strcmp(word, "_") == 0)
        array_push(&self->labels, NO_LABEL);
    else if (!read_labels(self, word, false))
        return false;
    if (values && !parser_spend(self, self->labels.count * columns)) return false;

    size_t first = self->rows.count, given = 0;
    for (size_t i = 0; i < self->labels.count; i++) {
        row.entity.name = self->labels.items[i];
        if (values) list_make(&self->out->memory, &row.values, columns);
        array_push(&self->rows, row);
    }
    if (!values) return true;
    for (char *value; (value = strsep(&values, ",")); given++)
        if (given < columns && !read_column(self, value, first, given)) return false;
    return given == columns ||
           parser_fail(self, "the operation hands out %s for each entity, not %zu",
                       format_amount(columns, "value").text, given);
}

/* N, or FIRST..LAST. */
static bool read_numbers(parser *self, char *word) {
    char *dots = strstr(word, "..");
    if (dots) *dots = '\0';
    int64_t first, last;
    if (!read_integer(self, word, INT32_MIN, UINT32_MAX, &first) ||
        !read_integer(self, dots ? dots + 2 : word, first, UINT32_MAX, &last) ||
        !parser_spend(self, (uint64_t)(last - first) + 1))
        return false;
    for (int64_t number = first; number <= last; number++) array_push(&self->numbers, number);
    return true;
}

static bool read_list(parser *self, word_cursor words, const step *owner, expectation *out) {
    result_kind result = verb_table[owner->verb].result;
    out->kind = EXPECT_LIST;
    if (word_count(words) == 1 && strcmp(*words.next, "none") == 0) return true;
    self->rows.count = self->ids.count = self->numbers.count = 0;
    size_t columns = column_count(self, owner);
    for (; words_left(&words); words.next++) {
        bool read = true;
        if (strcmp(*words.next, "?") == 0 && (result == RESULT_SOME || result == RESULT_RESOURCES))
            out->allows_others = true;
        else if (result == RESULT_IDS)
            read = read_ids(self, *words.next);
        else if (result >= RESULT_RESOURCES)
            read = read_numbers(self, *words.next);
        else
            read = read_rows(self, *words.next, result, columns);
        if (!read) return false;
    }
    list_copy(&self->out->memory, &out->rows, &self->rows);
    list_copy(&self->out->memory, &out->ids, &self->ids);
    list_copy(&self->out->memory, &out->numbers, &self->numbers);
    return true;
}

static bool gives_link(const parser *self, const step *owner) {
    return owner->verb == VERB_READ ? self->symbols.items[owner->object].reads_link
                                    : owner->verb == VERB_GET && step_id_is_link(&owner->id);
}

static bool read_alternative(parser *self, word_cursor words, const step *owner, expectation *out) {
    if (!words_left(&words)) return parser_fail(self, "an answer must follow '->' and 'or'");
    result_kind result = verb_table[owner->verb].result;
    const char *first = *words.next;
    bool alone = word_count(words) == 1;
    if (strcmp(first, "error") == 0) return read_refusal(self, words, out);
    if (alone && strcmp(first, "any") == 0) return true;
    if (alone && is_plain_status(first, result, &out->status)) {
        out->kind = EXPECT_STATUS;
        return true;
    }
    if (alone && gives_link(self, owner)) {
        out->kind = EXPECT_EQUAL;
        return read_entity(self, first, &out->value.name);
    }
    switch (result) {
    case RESULT_NONE:
    case RESULT_STATE:
        return parser_fail(self, "%s cannot answer '%s'", verb_table[owner->verb].name, first);
    case RESULT_TRUTH: return read_truth(self, words, out);
    case RESULT_NUMBER:
    case RESULT_VALUE: return read_comparison(self, words, out);
    default: return read_list(self, words, owner, out);
    }
}

bool read_expectation(parser *self, word_cursor words, step *owner) {
    const expectation **slot = &owner->expected;
    for (;;) {
        char **end = words.next;
        while (end < words.end && strcmp(*end, "or") != 0) end++;
        expectation *alternative = arena_take(&self->out->memory, 1, sizeof *alternative);
        if (!parser_spend(self, 1) ||
            !read_alternative(self, (word_cursor){words.next, end}, owner, alternative))
            return false;
        *slot = alternative;
        slot = &alternative->otherwise;
        if (end == words.end) return true;
        words.next = end + 1;
    }
}
