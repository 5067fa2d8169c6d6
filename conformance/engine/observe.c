// An answer in terms of labels: for the fuzzer to expect, and for a failure to show.
#include <inttypes.h>
#include <string.h>

#include "adapters/host/catalogue.h"
#include "conformance/engine/judge.h"
#include "conformance/language/writer.h"

static scalar entity_scalar(const executor *run, ecsuite_entity entity) {
    label name = bindings_name_of(&run->labels, run->world, entity);
    return (scalar){name ? 0 : (int64_t)entity, name};
}

static scalar value_scalar(const executor *run, const ecsuite_id *id, int64_t number) {
    return id->type == ECSUITE_TYPE_LINK ? entity_scalar(run, (ecsuite_entity)number)
                                         : (scalar){number, NO_LABEL};
}

static int compare_rows(const void *left, const void *right) {
    label a = ((const expected_row *)left)->entity.name;
    label b = ((const expected_row *)right)->entity.name;
    return (a > b) - (a < b);
}

static int compare_ids(const void *left, const void *right) {
    const step_id *a = left, *b = right;
    if (a->type != b->type) return a->type < b->type ? -1 : 1;
    if (a->entity != b->entity) return a->entity < b->entity ? -1 : 1;
    return (a->target > b->target) - (a->target < b->target);
}

static void observe_values(const executor *run, expectation *seen, arena *memory) {
    const call *query = run->request;
    size_t columns = 0;
    for (size_t i = 0; i < query->term_count; i++) columns += term_has_column(&query->terms[i]);
    if (columns == 0 || run->answer.numbers.count != columns * seen->rows.count) return;

    scalar *values = arena_take(memory, run->answer.numbers.count, sizeof *values);
    for (size_t i = 0, column = 0; i < query->term_count; i++) {
        if (!term_has_column(&query->terms[i])) continue;
        for (size_t at = column++; at < run->answer.numbers.count; at += columns)
            values[at] = value_scalar(run, &query->terms[i].id, run->answer.numbers.items[at]);
    }
    for (size_t row = 0; row < seen->rows.count; row++) {
        seen->rows.items[row].values.items = values + row * columns;
        seen->rows.items[row].values.count = columns;
    }
}

static void observe_rows(const executor *run, bool with_values, expectation *seen, arena *memory) {
    list_make(memory, &seen->rows, run->answer.entities.count);
    for (size_t i = 0; i < seen->rows.count; i++)
        seen->rows.items[i].entity = entity_scalar(run, run->answer.entities.items[i]);
    if (with_values) observe_values(run, seen, memory);
    // The model's rows are mostly in order already.
    const expected_row *rows = seen->rows.items;
    size_t sorted = 1;
    while (sorted < seen->rows.count && compare_rows(&rows[sorted - 1], &rows[sorted]) <= 0)
        sorted++;
    if (sorted < seen->rows.count)
        qsort(seen->rows.items, seen->rows.count, sizeof *rows, compare_rows);
}

static void observe_ids(const executor *run, expectation *seen, arena *memory) {
    list_make(memory, &seen->ids, run->answer.ids.count);
    for (size_t i = 0; i < seen->ids.count; i++) {
        const ecsuite_id *id = &run->answer.ids.items[i];
        seen->ids.items[i] = (step_id){id->type, id->form, NO_LABEL, NO_LABEL};
        if (id->entity) seen->ids.items[i].entity = entity_scalar(run, id->entity).name;
        if (id->target) seen->ids.items[i].target = entity_scalar(run, id->target).name;
    }
    qsort(seen->ids.items, seen->ids.count, sizeof *seen->ids.items, compare_ids);
}

expectation *judge_observe(const executor *run, const step *last, arena *memory) {
    const reply *answer = &run->answer;
    result_kind result = verb_table[last->verb].result;
    if (answer->status == ECSUITE_OK && result == RESULT_NONE) return NULL;

    expectation *seen = arena_take(memory, 1, sizeof *seen);
    seen->status = answer->status;
    if (answer->status != ECSUITE_OK || result == RESULT_STATE) {
        seen->kind = answer->status == ECSUITE_REFUSED ? EXPECT_REFUSAL : EXPECT_STATUS;
    } else if (result == RESULT_TRUTH || result == RESULT_NUMBER) {
        seen->kind = EXPECT_EQUAL;
        seen->value.number = answer->number;
    } else if (result == RESULT_VALUE) {
        seen->kind = EXPECT_EQUAL;
        seen->value = value_scalar(run, &run->request->id, answer->number);
    } else {
        seen->kind = EXPECT_LIST;
        if (result == RESULT_IDS)
            observe_ids(run, seen, memory);
        else if (result >= RESULT_NUMBERS)
            list_copy(memory, &seen->numbers, &answer->numbers);
        else
            observe_rows(run, result == RESULT_ROWS, seen, memory);
    }
    return seen;
}

enum { LONGEST_ANSWER = 160, MOST_DIFFERENCES = 6 };

static bool write_cut_short(const writer *words, const step *last, const expectation *answer) {
    size_t start = words->out->length;
    write_expectation(words, last, answer);
    if (words->out->length - start <= LONGEST_ANSWER) return false;
    size_t end = start + LONGEST_ANSWER;
    while (end > start && words->out->bytes[end] != ' ') end--;
    text_truncate(words->out, end);
    size_t count = answer->rows.count + answer->ids.count + answer->numbers.count;
    text_format(words->out, " ... (%zu in all)", count);
    return true;
}

static bool same_values(const expected_row *wanted, const expected_row *given) {
    for (size_t i = 0; i < wanted->values.count; i++)
        if (i >= given->values.count ||
            wanted->values.items[i].name != given->values.items[i].name ||
            wanted->values.items[i].number != given->values.items[i].number)
            return false;
    return true;
}

// Names the first rows in which two long lists differ. `seen` is sorted.
static void write_differences(const writer *words, const expectation *expected,
                              const expectation *seen, arena *memory) {
    size_t count = expected->rows.count;
    expected_row *wanted = arena_copy(memory, expected->rows.items, count, sizeof *wanted);
    qsort(wanted, count, sizeof *wanted, compare_rows);
    const expected_row *wanted_end = wanted + count;
    const expected_row *given = seen->rows.items, *given_end = given + seen->rows.count;

    for (int shown = 0; shown < MOST_DIFFERENCES && (wanted < wanted_end || given < given_end);) {
        int order = wanted == wanted_end ? 1
                    : given == given_end ? -1
                                         : compare_rows(wanted, given);
        if (order != 0 || !same_values(wanted, given)) {
            text_append(words->out, shown++ ? ", " : "; first differences: ");
            text_append(words->out, order < 0 ? "missing " : order > 0 ? "extra " : "wrong ");
            write_row(words, order < 0 ? wanted : given);
        }
        wanted += order <= 0;
        given += order >= 0;
    }
}

static bool compares_values(const expectation *expected) {
    for (size_t i = 0; expected && i < expected->rows.count; i++)
        if (expected->rows.items[i].values.count) return true;
    return false;
}

static bool can_be_torn(const ecsuite_id *id) {
    return id_size(id) > 0 && !value_fits(id_size(id), TORN_VALUE);
}

static bool has_torn_value(const executor *run) {
    if (!run->request || run->answer.status != ECSUITE_OK) return false;
    if (run->request->term_count == 0)
        return can_be_torn(&run->request->id) && run->answer.number == TORN_VALUE;
    bool any_can_be = false, any_is = false;
    for (size_t i = 0; i < run->request->term_count; i++)
        any_can_be |= can_be_torn(&run->request->terms[i].id);
    for (size_t i = 0; i < run->answer.numbers.count; i++)
        any_is |= run->answer.numbers.items[i] == TORN_VALUE;
    return any_can_be && any_is;
}

char *judge_explain(const executor *run, const step *last, const script *names) {
    if (run->answer.fault[0]) return xstrdup(run->answer.fault);
    arena memory = {0};
    text_buffer text = {0};
    writer words = {&text, names};
    const expectation *expected = last->expected;
    expectation *seen = judge_observe(run, last, &memory);
    if (seen && !compares_values(expected))
        for (size_t i = 0; i < seen->rows.count; i++) seen->rows.items[i].values.count = 0;

    text_append(&text, "expected ");
    bool is_long = write_cut_short(&words, last, expected);
    const binding *kept = bindings_get(&run->labels, expected ? expected->value.name : NO_LABEL);
    if (kept->is_bound && !kept->entity && !kept->is_pending)
        text_format(&text, " (%" PRId64 ")", kept->number);
    text_append(&text, ", got ");
    is_long |= write_cut_short(&words, last, seen);
    if (has_torn_value(run))
        text_format(&text, " (%d stands for bytes that were never stored)", TORN_VALUE);
    bool has_rows = seen && seen->rows.count > 0;
    if (is_long && has_rows && expected && expected->kind == EXPECT_LIST)
        write_differences(&words, expected, seen, &memory);
    arena_free(&memory);
    return text_take(&text);
}
