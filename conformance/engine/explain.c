/* A wrong answer in words. */
#include <inttypes.h>

#include "adapters/contract/catalogue.h"
#include "conformance/engine/judge.h"
#include "conformance/language/writer.h"

enum { LONGEST_ANSWER = 160, MOST_DIFFERENCES = 6 };

static bool write_cut_short(const writer *words, const step *last, const expectation *answer) {
    size_t start = words->out->length;
    write_expectation(words, last, answer);
    if (!answer || words->out->length - start <= LONGEST_ANSWER) return false;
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

/* Names the first rows in which two long lists differ. `seen` is sorted. */
static void write_differences(const writer *words, const expectation *expected,
                              const expectation *seen, arena *memory) {
    size_t count = expected->rows.count;
    expected_row *wanted = arena_copy(memory, expected->rows.items, count, sizeof *wanted);
    qsort(wanted, count, sizeof *wanted, rows_by_label);
    const expected_row *wanted_end = wanted + count;
    const expected_row *given = seen->rows.items, *given_end = given + seen->rows.count;

    for (int shown = 0; shown < MOST_DIFFERENCES && (wanted < wanted_end || given < given_end);) {
        int order = wanted == wanted_end ? 1
                    : given == given_end ? -1
                                         : rows_by_label(wanted, given);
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
    bool is_sorted = verb_table[last->verb].result < RESULT_ORDER;
    if (is_long && has_rows && is_sorted && expected && expected->kind == EXPECT_LIST)
        write_differences(&words, expected, seen, &memory);
    arena_free(&memory);
    return text_take(&text);
}
