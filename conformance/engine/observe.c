/* An answer in terms of labels: for the fuzzer to expect, and for a failure to show. */
#include "adapters/contract/catalogue.h"
#include "conformance/engine/judge.h"

static scalar entity_scalar(const executor *run, ecsuite_entity entity) {
    label name = bindings_name_of(&run->labels, run->world, entity);
    return (scalar){name ? 0 : (int64_t)entity, name};
}

static scalar value_scalar(const executor *run, const ecsuite_id *id, int64_t number) {
    return id->type == ECSUITE_TYPE_LINK ? entity_scalar(run, (ecsuite_entity)number)
                                         : (scalar){number, NO_LABEL};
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
    /* The model's rows are mostly in order already. */
    const expected_row *rows = seen->rows.items;
    size_t sorted = 1;
    while (sorted < seen->rows.count && rows_by_label(&rows[sorted - 1], &rows[sorted]) <= 0)
        sorted++;
    if (sorted < seen->rows.count)
        qsort(seen->rows.items, seen->rows.count, sizeof *rows, rows_by_label);
}

static step_id observe_id(const executor *run, const ecsuite_id *id) {
    step_id seen = {id->type, id->form, NO_LABEL, NO_LABEL};
    if (id->entity) seen.entity = entity_scalar(run, id->entity).name;
    if (id->target) seen.target = entity_scalar(run, id->target).name;
    return seen;
}

static void observe_ids(const executor *run, expectation *seen, arena *memory) {
    list_make(memory, &seen->ids, run->answer.ids.count);
    for (size_t i = 0; i < seen->ids.count; i++)
        seen->ids.items[i] = observe_id(run, &run->answer.ids.items[i]);
    qsort(seen->ids.items, seen->ids.count, sizeof *seen->ids.items, compare_ids);
}

/* Only the model tells whom each entity of a lineage follows, in `numbers`. */
static void observe_in_order(const executor *run, result_kind result, expectation *seen,
                             arena *memory) {
    const reply *answer = &run->answer;
    list_make(memory, &seen->rows, answer->entities.count);
    for (size_t i = 0; i < seen->rows.count; i++) {
        expected_row *row = &seen->rows.items[i];
        row->entity = entity_scalar(run, answer->entities.items[i]);
        int64_t number = i < answer->numbers.count ? answer->numbers.items[i] : 0;
        if (result == RESULT_LINEAGE && number)
            row->follows = entity_scalar(run, (ecsuite_entity)number).name;
        if (result != RESULT_EVENTS) continue;
        row->id = observe_id(run, &answer->ids.items[i]);
        row->has_id = !id_equal(&run->request->id, &answer->ids.items[i]);
        if (i >= answer->numbers.count) continue;
        list_make(memory, &row->values, 1);
        row->values.items[0] = value_scalar(run, &run->request->id, number);
    }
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
        else if (result >= RESULT_RESOURCES)
            list_copy(memory, &seen->numbers, &answer->numbers);
        else if (result >= RESULT_ORDER)
            observe_in_order(run, result, seen, memory);
        else
            observe_rows(run, result == RESULT_ROWS, seen, memory);
    }
    return seen;
}
