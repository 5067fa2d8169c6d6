#include "conformance/engine/judge_marks.h"

#include "adapters/contract/catalogue.h"

/* A handle that a label once had may since have gone to an unseen spawn. */
static bool may_lack_a_name(const executor *run, ecsuite_entity entity) {
    return !bindings_name_of(&run->labels, run->world, entity) ||
           (run->handles_may_repeat && run->spawned_unseen);
}

static bool row_names(const executor *run, const expected_row *row, ecsuite_entity entity) {
    if (is_unnamed(run, row->entity.name)) return may_lack_a_name(run, entity);
    return bindings_entity(&run->labels, row->entity.name) == entity;
}

/* False if the answer has an entity twice, or handle 0. */
static bool map_places(const reply *answer, number_map *places) {
    for (size_t i = 0; i < answer->entities.count; i++) {
        ecsuite_entity entity = answer->entities.items[i];
        if (entity == 0 || number_map_find(places, entity)) return false;
        number_map_put(places, entity, i);
    }
    return true;
}

static const size_t *place_of(const executor *run, const number_map *places, label name) {
    ecsuite_entity entity = bindings_entity(&run->labels, name);
    return entity ? number_map_find(places, entity) : NULL;
}

/* Takes the listed entities out of `left`. False if one that is required is not there. */
static bool take_listed(const executor *run, const expectation *expected, number_map *left,
                        size_t *unnamed) {
    for (size_t i = 0; i < expected->rows.count; i++) {
        const expected_row *row = &expected->rows.items[i];
        if (!row->is_optional && is_unnamed(run, row->entity.name))
            ++*unnamed;
        else if (!row->is_optional && !place_of(run, left, row->entity.name))
            return false;
    }
    for (size_t i = 0; i < expected->rows.count; i++) {
        label name = expected->rows.items[i].entity.name;
        if (place_of(run, left, name)) number_map_remove(left, bindings_entity(&run->labels, name));
    }
    return true;
}

bool some_match(const executor *run, const expectation *expected) {
    number_map left = {0};
    size_t unnamed = 0;
    bool matches = map_places(&run->answer, &left) && take_listed(run, expected, &left, &unnamed) &&
                   (expected->allows_others ? left.count >= unnamed : left.count == unnamed);
    for (size_t i = 0; matches && !expected->allows_others && i < left.capacity; i++)
        matches = !left.entries[i].key || may_lack_a_name(run, left.entries[i].key);
    number_map_free(&left);
    return matches;
}

bool order_matches(const executor *run, const expectation *expected) {
    if (expected->rows.count != run->answer.entities.count) return false;
    for (size_t i = 0; i < expected->rows.count; i++)
        if (!row_names(run, &expected->rows.items[i], run->answer.entities.items[i])) return false;
    return true;
}

bool lineage_matches(const executor *run, const expectation *expected) {
    number_map places = {0};
    bool matches = map_places(&run->answer, &places);
    for (size_t i = 0; matches && i < expected->rows.count; i++) {
        const expected_row *row = &expected->rows.items[i];
        const size_t *later = place_of(run, &places, row->entity.name);
        if (!later || is_unnamed(run, row->follows)) continue;
        const size_t *earlier = place_of(run, &places, row->follows);
        matches = earlier && *earlier < *later;
    }
    number_map_free(&places);
    return matches;
}

static bool event_is(const executor *run, const expected_row *row, size_t index) {
    const reply *answer = &run->answer;
    if (!row_names(run, row, answer->entities.items[index])) return false;
    ecsuite_id id = bindings_id(&run->labels, &row->id);
    if (row->has_id && !id_equal(&id, &answer->ids.items[index])) return false;
    if (row->values.count == 0) return true;
    scalar value = row->values.items[0];
    int64_t number = value.name ? (int64_t)bindings_entity(&run->labels, value.name) : value.number;
    return index < answer->numbers.count && answer->numbers.items[index] == number;
}

/* Whether no earlier event of the same entity and id is still to be matched. */
static bool is_next_in_line(const reply *answer, const bool *taken, size_t first, size_t index) {
    for (size_t i = first; i < index; i++)
        if (!taken[i] && answer->entities.items[i] == answer->entities.items[index] &&
            id_equal(&answer->ids.items[i], &answer->ids.items[index]))
            return false;
    return true;
}

/* `first` is the first event that is not taken. */
static bool take_event(const executor *run, const expected_row *row, bool *taken, size_t *first) {
    const reply *answer = &run->answer;
    while (taken[*first]) ++*first;
    for (size_t i = *first; i < answer->entities.count; i++) {
        if (taken[i] || !event_is(run, row, i) || !is_next_in_line(answer, taken, *first, i))
            continue;
        taken[i] = true;
        return true;
    }
    return false;
}

static bool is_observed(const ecsuite_id *observed, const ecsuite_id *id) {
    if (!id_is_wildcard(observed)) return id_equal(observed, id);
    return id_covers(observed, id) && !id_is_wildcard(id);
}

bool events_match(const executor *run, const expectation *expected) {
    size_t count = expected->rows.count, first = 0;
    bool matches = count == run->answer.entities.count;
    for (size_t i = 0; matches && i < count; i++)
        matches = is_observed(&run->request->id, &run->answer.ids.items[i]);
    bool *taken = xcalloc(count + 1, sizeof *taken);
    /* The rows with labels choose first, since `_` may also fit their events. */
    for (int unnamed = 0; unnamed < 2; unnamed++)
        for (size_t i = 0; matches && i < count; i++)
            if (is_unnamed(run, expected->rows.items[i].entity.name) == unnamed)
                matches = take_event(run, &expected->rows.items[i], taken, &first);
    free(taken);
    return matches;
}

bool resources_match(const executor *run, const expectation *expected) {
    for (size_t i = 0; i < expected->numbers.count; i++) {
        int64_t resource = expected->numbers.items[i];
        if (resource <= 0 || !number_map_find(&run->owners, (uint64_t)resource)) return false;
    }
    return expected->allows_others || expected->numbers.count == run->owners.count;
}
