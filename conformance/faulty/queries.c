/* Matching tables and rows, and handing them out. */
#include "conformance/faulty/calls.h"

#include <string.h>

static bool asks_about_bit(uint32_t match) {
    return match == ECSUITE_IS_ENABLED || match == ECSUITE_IS_DISABLED;
}

static bool asks_about_ancestors(uint32_t match) {
    return match == ECSUITE_AN_ANCESTOR_HAS || match == ECSUITE_NO_ANCESTOR_HAS;
}

static bool in_one_group(const ecsuite_term *a, const ecsuite_term *b) {
    return a->match == ECSUITE_ANY_OF && b->match == ECSUITE_ANY_OF &&
           (a->group == b->group || FAULT(ANY_OF_GROUPS_MERGED));
}

ecsuite_status filter_make(const view *v, const ecsuite_term *terms, size_t count, uint64_t epoch,
                           filter *made) {
    *made = (filter){.terms = xcalloc(count + 1, sizeof *made->terms), .count = count};
    for (size_t i = 0; i < count; i++) {
        filter_term *term = &made->terms[i];
        term->match = terms[i].match;
        term->dead =
            !view_key(v, &terms[i].id, &term->key) || type_is_stale(v->store, &terms[i].id, epoch);
        term->joins_next = i + 1 < count && in_one_group(&terms[i], &terms[i + 1]);
        if (asks_about_bit(term->match) || pool_of(v->store, term->key)) made->by_row = true;
        if (asks_about_ancestors(term->match)) {
            /* It follows the ChildOf that was registered when it was made. */
            ecsuite_id followed = {.type = ECSUITE_TYPE_CHILD_OF};
            term->dead = term->dead || type_is_stale(v->store, &followed, epoch);
            made->has_ancestor_term = true;
        }

        bool is_component =
            terms[i].id.form == ECSUITE_PLAIN &&
            (value_size(v->store, term->key) > 0 || type_is_stale(v->store, &terms[i].id, epoch));
        if (asks_about_bit(term->match) && !is_component) return ECSUITE_INVALID;
    }
    return ECSUITE_OK;
}

static bool term_takes_table(const store *self, const filter_term *term, const table *candidate) {
    if (asks_about_ancestors(term->match)) return true;
    if (!term->dead && key_has_trait(self, term->key, ECSUITE_POOLED)) return true;
    bool held = !term->dead && table_holds(self, candidate, term->key);
    return term->match == ECSUITE_NONE_OF ? !held : held;
}

static bool is_wide(const table *candidate) {
    for (size_t word = 1; word < SET_WORDS; word++)
        if (candidate->signature.words[word]) return true;
    return false;
}

bool filter_takes_table(const store *self, const filter *by, const table *candidate) {
    bool met = false;
    bool has_any_of = false;
    for (const filter_term *term = by->terms; term < by->terms + by->count; term++) {
        has_any_of = has_any_of || term->match == ECSUITE_ANY_OF;
        met = met || term_takes_table(self, term, candidate);
        if (term->joins_next) continue;
        if (!met) return false;
        met = false;
    }
    if (FAULT(NO_TERM_SKIPS_THE_EMPTY) && by->count == 0) return candidate->keys.count > 0;
    return !(FAULT(EMPTY_ANY_OF_PAST_32) && !has_any_of && is_wide(candidate));
}

static bool term_takes_row(const view *v, const filter_term *term, uint32_t index) {
    if (asks_about_ancestors(term->match)) return true;
    bool held = !term->dead && view_holds(v, index, term->key);
    if (!asks_about_bit(term->match)) return term->match == ECSUITE_NONE_OF ? !held : held;
    return held && view_is_disabled(v, index, term->key) == (term->match == ECSUITE_IS_DISABLED);
}

bool filter_takes_row(const view *v, const filter *by, uint32_t index) {
    bool met = false;
    for (const filter_term *term = by->terms; term < by->terms + by->count; term++) {
        met = met || term_takes_row(v, term, index);
        if (term->joins_next) continue;
        if (!met) return false;
        met = false;
    }
    return true;
}

bool filter_takes_ancestors(const view *v, const filter *by, uint32_t index) {
    for (const filter_term *term = by->terms; term < by->terms + by->count; term++) {
        if (!asks_about_ancestors(term->match)) continue;
        bool held = !term->dead && an_ancestor_holds(v, index, term->key);
        if (held != (term->match == ECSUITE_AN_ANCESTOR_HAS)) return false;
    }
    return true;
}

static bool has_column(const store *self, const filter_term *term) {
    return (term->match == ECSUITE_ALL_OF || term->match == ECSUITE_IS_ENABLED) &&
           !key_is_wildcard(term->key) && value_size(self, term->key) > 0;
}

static void visit_row(view *v, const filter *by, uint32_t index, const ecsuite_visitor *visitor) {
    if (!filter_takes_row(v, by, index)) return;
    if (v->transaction && !filter_takes_ancestors(v, by, index)) return;
    const void **columns = xcalloc(by->count + 1, sizeof *columns);
    for (size_t t = 0; t < by->count; t++) {
        key k = by->terms[t].key;
        if (has_column(v->store, &by->terms[t]))
            columns[t] = value_in(v->store, k, view_stored(v, index, k));
    }
    ecsuite_entity entity = handle_at(v->store, index);
    visitor->rows(visitor->context, 1, &entity, columns);
    free(columns);
}

/* The values of a column of cells, side by side. */
static void *gather(const store *self, const table *from, size_t column_index) {
    key k = from->keys.items[column_index];
    size_t size = value_size(self, k);
    char *values = xmalloc(from->count * size);
    for (size_t row = 0; row < from->count; row++)
        memcpy(values + row * size, value_in(self, k, row_value(from, column_index, row)), size);
    return values;
}

static void visit_whole(const store *self, const filter *by, const table *matched,
                        const ecsuite_visitor *visitor) {
    const void **columns = xcalloc(by->count + 1, sizeof *columns);
    string_array gathered = {0};
    for (size_t t = 0; t < by->count; t++) {
        key k = by->terms[t].key;
        ptrdiff_t found = has_column(self, &by->terms[t]) ? table_search(matched, k) : -1;
        if (found < 0) continue;
        columns[t] = row_value(matched, (size_t)found, 0);
        if (FAULT(NINTH_COLUMN_REPEATS) && t >= 8 && columns[t - 1] &&
            value_size(self, k) == value_size(self, by->terms[t - 1].key))
            columns[t] = columns[t - 1];
        if (stored_size(self, k) == value_size(self, k)) continue;
        array_push(&gathered, gather(self, matched, (size_t)found));
        columns[t] = gathered.items[gathered.count - 1];
    }
    visitor->rows(visitor->context, matched->count, matched->entities, columns);
    string_array_free(&gathered);
    free(columns);
}

void filter_visit_table(view *v, const filter *by, table *matched, const ecsuite_visitor *visitor) {
    v->store->iterations++;
    if (!by->by_row && matched->count > 0) visit_whole(v->store, by, matched, visitor);
    for (size_t row = 0; by->by_row && row < matched->count; row++)
        visit_row(v, by, (uint32_t)matched->entities[row], visitor);
    v->store->iterations--;
}

/* A scan walks the rows that the tables have, then the entities that only the snapshot sees. The
 * world may change under it, so it takes the list of rows first. */
static void scan(view *v, const filter *by, const ecsuite_visitor *visitor) {
    store *self = v->store;
    slot_list pinned = {0};
    for (uint32_t index = 1; index < self->handed_out; index++)
        if (!slot_at(self, index)->alive && view_sees(v, index)) array_push(&pinned, index);

    for (size_t t = 0; t < self->tables.count; t++) {
        const table *walked = self->tables.items[t];
        for (size_t row = 0; row < walked->count; row++) {
            uint32_t index = (uint32_t)walked->entities[row];
            if (!view_sees(v, index)) continue;
            if (FAULT(SCAN_NOT_PINNED))
                visit_row(v, by, index, visitor);
            else
                array_push(&pinned, index);
        }
    }
    for (size_t i = 0; i < pinned.count; i++) visit_row(v, by, pinned.items[i], visitor);
    array_free(&pinned);
}

ecsuite_status query_since(view *v, const ecsuite_term *terms, size_t count, uint64_t epoch,
                           const ecsuite_visitor *visitor) {
    TRY(may_read(v));
    filter by;
    ecsuite_status status = filter_make(v, terms, count, epoch, &by);
    if (status == ECSUITE_OK && v->transaction) {
        view scanning = *v;
        scanning.lag = FAULT(SCAN_READS_OLD_REVISION);
        scan(&scanning, &by, visitor);
    } else if (status == ECSUITE_OK) {
        for (size_t i = 0; i < v->store->tables.count; i++) {
            table *candidate = v->store->tables.items[i];
            if (candidate->count > 0 && filter_takes_table(v->store, &by, candidate) &&
                filter_takes_ancestors(v, &by, (uint32_t)candidate->entities[0]))
                filter_visit_table(v, &by, candidate, visitor);
        }
    }
    free(by.terms);
    return status;
}

ecsuite_status query_run(view *v, const ecsuite_term *terms, size_t count,
                         const ecsuite_visitor *visitor) {
    return query_since(v, terms, count, v->store->types_destroyed, visitor);
}

static void collect_rows(void *context, size_t count, const ecsuite_entity *entities,
                         const void *const *columns) {
    (void)columns;
    slot_list *matches = context;
    for (size_t i = 0; i < count; i++) array_push(matches, (uint32_t)entities[i]);
}

ecsuite_status query_collect(view *v, const ecsuite_term *terms, size_t count, slot_list *into) {
    return query_run(v, terms, count, &(ecsuite_visitor){into, collect_rows});
}
