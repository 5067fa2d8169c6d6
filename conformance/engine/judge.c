#include "conformance/engine/judge.h"

#include <string.h>

#include "adapters/contract/catalogue.h"
#include "conformance/engine/judge_marks.h"

static int64_t value_of(const executor *run, scalar value, result_kind result) {
    if (value.name == NO_LABEL) return value.number;
    const binding *bound = bindings_get(&run->labels, value.name);
    return result == RESULT_ROWS || bound->entity
               ? (int64_t)bindings_entity(&run->labels, value.name)
               : bound->number;
}

/* Ids have no padding, and any order will do. */
static int compare_ids(const void *left, const void *right) {
    return memcmp(left, right, sizeof(ecsuite_id));
}

/* Sorts `expected`, and frees it. */
static bool same_members(void *expected, const void *actual, size_t count, size_t size,
                         int (*compare)(const void *, const void *)) {
    void *sorted = xmemdup(actual, count * size);
    qsort(expected, count, size, compare);
    qsort(sorted, count, size, compare);
    bool same = memcmp(expected, sorted, count * size) == 0;
    free(expected);
    free(sorted);
    return same;
}

static bool numbers_match(const reply *answer, const expectation *expected, bool in_order) {
    size_t count = expected->numbers.count, size = sizeof(int64_t);
    if (count != answer->numbers.count || count == 0) return count == answer->numbers.count;
    if (in_order) return memcmp(expected->numbers.items, answer->numbers.items, count * size) == 0;
    return same_members(xmemdup(expected->numbers.items, count * size), answer->numbers.items,
                        count, size, compare_numbers);
}

static bool ids_match(const executor *run, const expectation *expected) {
    size_t count = expected->ids.count;
    if (count != run->answer.ids.count || count == 0) return count == run->answer.ids.count;
    ecsuite_id *ids = xcalloc(count, sizeof *ids);
    for (size_t i = 0; i < count; i++) ids[i] = bindings_id(&run->labels, &expected->ids.items[i]);
    return same_members(ids, run->answer.ids.items, count, sizeof *ids, compare_ids);
}

/* Starts with a number, so that compare_numbers() sorts it. */
typedef struct row_key {
    int64_t entity;
    size_t index;
} row_key;

static bool values_match(const executor *run, const expected_row *row, size_t index) {
    const reply *answer = &run->answer;
    size_t columns = row->values.count;
    if (columns && answer->numbers.count != columns * answer->entities.count) return false;
    for (size_t i = 0; i < columns; i++)
        if (value_of(run, row->values.items[i], RESULT_ROWS) !=
            answer->numbers.items[index * columns + i])
            return false;
    return true;
}

/* Rows for one entity, as all of `_` are, can pair up in any order. Reorders `given`. */
static bool pair_up(const executor *run, const expectation *expected, const row_key *wanted,
                    row_key *given, size_t count) {
    size_t taken = 0;
    for (size_t i = 0; i < count; i++) {
        const expected_row *row = &expected->rows.items[wanted[i].index];
        if (given[i].entity != wanted[i].entity) return false;
        if (row->values.count == 0) continue;
        size_t at = taken;
        while (at < count && !values_match(run, row, given[at].index)) at++;
        if (at == count) return false;
        given[at].index = given[taken++].index;
    }
    return true;
}

static bool rows_match_in_order(const executor *run, const expectation *expected) {
    for (size_t i = 0; i < expected->rows.count; i++) {
        const expected_row *row = &expected->rows.items[i];
        if (value_of(run, row->entity, RESULT_ROWS) != (int64_t)run->answer.entities.items[i] ||
            !values_match(run, row, i))
            return false;
    }
    return true;
}

/* `wanted` is sorted. A handle that a label once had may since have gone to an unseen spawn. */
static bool may_be_unnamed(const executor *run, const row_key *given, const row_key *wanted,
                           size_t count) {
    if (!bindings_name_of(&run->labels, run->world, (ecsuite_entity)given->entity)) return true;
    return run->handles_may_repeat && run->spawned_unseen &&
           !bsearch(given, wanted, count, sizeof *wanted, compare_numbers);
}

static bool rows_match(const executor *run, const expectation *expected) {
    size_t count = expected->rows.count;
    if (count != run->answer.entities.count) return false;
    if (rows_match_in_order(run, expected)) return true;
    row_key *wanted = xcalloc(2 * count, sizeof *wanted), *given = wanted + count;
    bool allows_unnamed = false;
    for (size_t i = 0; i < count; i++) {
        allows_unnamed |= is_unnamed(run, expected->rows.items[i].entity.name);
        wanted[i] = (row_key){value_of(run, expected->rows.items[i].entity, RESULT_ROWS), i};
        given[i] = (row_key){(int64_t)run->answer.entities.items[i], i};
    }
    qsort(wanted, count, sizeof *wanted, compare_numbers);
    /* `_` stands for any entity that has no label. */
    for (size_t i = 0; allows_unnamed && i < count; i++)
        if (may_be_unnamed(run, &given[i], wanted, count)) given[i].entity = 0;
    qsort(given, count, sizeof *given, compare_numbers);
    bool same = true;
    for (size_t first = 0, end = 0; same && first < count; first = end) {
        while (end < count && wanted[end].entity == wanted[first].entity) end++;
        same = pair_up(run, expected, wanted + first, given + first, end - first);
    }
    free(wanted);
    return same;
}

static bool list_matches(const executor *run, result_kind result, const expectation *expected) {
    switch (result) {
    case RESULT_IDS: return ids_match(run, expected);
    case RESULT_ENTITIES:
    case RESULT_ROWS: return rows_match(run, expected);
    case RESULT_SOME: return some_match(run, expected);
    case RESULT_ORDER: return order_matches(run, expected);
    case RESULT_LINEAGE: return rows_match(run, expected) && lineage_matches(run, expected);
    case RESULT_EVENTS: return events_match(run, expected);
    case RESULT_RESOURCES: return resources_match(run, expected);
    default: return numbers_match(&run->answer, expected, result == RESULT_SEQUENCE);
    }
}

/* To a read, `absent` and `disabled` are answers. To anything else they are refusals. */
static bool is_refusal(ecsuite_status status, result_kind result) {
    bool reads = result == RESULT_VALUE || result == RESULT_STATE || result == RESULT_SEQUENCE;
    return status >= ECSUITE_REFUSED ||
           (!reads && (status == ECSUITE_ABSENT || status == ECSUITE_DISABLED));
}

static bool meets(executor *run, result_kind result, const expectation *expected) {
    ecsuite_status status = run->answer.status;
    if (expected->kind == EXPECT_ANY) return true;
    if (expected->kind == EXPECT_REFUSAL) return is_refusal(status, result);
    if (expected->kind == EXPECT_STATUS)
        return status == expected->status ||
               (status == ECSUITE_REFUSED && is_refusal(expected->status, result));
    if (status != ECSUITE_OK) return false;

    int64_t number = run->answer.number, bound = value_of(run, expected->value, result);
    switch (expected->kind) {
    case EXPECT_EQUAL: return number == bound;
    case EXPECT_BELOW: return number < bound;
    case EXPECT_AT_MOST: return number <= bound;
    case EXPECT_ABOVE: return number > bound;
    case EXPECT_AT_LEAST: return number >= bound;
    case EXPECT_KEEP:
        *bindings_edit(&run->labels, expected->value.name) =
            (binding){.is_bound = true, .number = number};
        return true;
    default: return list_matches(run, result, expected);
    }
}

bool judge_passes(executor *run, const step *last) {
    if (run->answer.fault[0] || run->answer.status == ECSUITE_UNSUPPORTED) return false;
    bool lacks_the_list = verb_flushes(last->verb) && !run->flush_has_map && last->expected &&
                          last->expected->kind == EXPECT_LIST;
    if (!last->expected || lacks_the_list) return run->answer.status == ECSUITE_OK;
    for (const expectation *expected = last->expected; expected; expected = expected->otherwise)
        if (meets(run, verb_table[last->verb].result, expected)) return true;
    return false;
}
