#include "transactions/select.h"

#include "query/ancestors.h"
#include "query/iterate.h"
#include "query/match.h"
#include "transactions/changes.h"
#include "transactions/view.h"

static size_t count_held(const recs_layers *layers, const recs_id *terms, size_t *term_count) {
    size_t held = *term_count = 0;
    RECS_EACH_TERM(term, terms) {
        held += recs_view_probe(layers, *term) != RECS_ABSENT;
        ++*term_count;
    }
    return held;
}

static bool view_matches(const recs_tx *tx, recs_entity entity, const recs_query_desc *desc) {
    recs_layers layers;
    if (!recs_view_find(tx, entity, &layers)) return false;
    size_t terms, held = count_held(&layers, desc->all, &terms);
    if (held != terms || count_held(&layers, desc->none, &terms) != 0) return false;
    for (size_t group = 0; group < RECS_MAX_ANY_GROUPS; group++) {
        if (count_held(&layers, desc->any[group], &terms) == 0 && terms != 0) return false;
    }
    RECS_EACH_TERM(term, desc->enabled) {
        if (recs_view_probe(&layers, *term) != RECS_OK) return false;
    }
    RECS_EACH_TERM(term, desc->disabled) {
        if (recs_view_probe(&layers, *term) != RECS_DISABLED) return false;
    }
    for (unsigned bit = 0; recs_mask_seek(&desc->mask, &bit); bit++) {
        if (recs_view_probe(&layers, recs_id_of_bit(tx->world, bit)) == RECS_ABSENT) return false;
    }
    return true;
}

static size_t first_change_from(const recs_array *changes, uint64_t row) {
    const recs_change *listed = changes->items;
    size_t low = 0, high = changes->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (listed[middle].row < row) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Gives the sink what is left of a run between its changed rows. */
static recs_status split_run(const recs_rows *rows, const recs_array *changes, recs_run_sink *sink,
                             void *context) {
    const recs_change *listed = changes->items;
    uint64_t start = recs_record_make(rows->cursor.current->place, rows->cursor.first_row, 0) >>
                     RECS_DETAIL_INDEX_SHIFT;
    size_t first = 0;
    for (size_t i = first_change_from(changes, start);
         i < changes->count && listed[i].row < start + rows->count; i++) {
        size_t skipped = (size_t)(listed[i].row - start);
        if (skipped > first) RECS_TRY(sink(context, rows, first, skipped - first));
        first = skipped + 1;
    }
    return first < rows->count ? sink(context, rows, first, rows->count - first) : RECS_OK;
}

static recs_status append_run(void *entities, const recs_rows *rows, size_t first, size_t count) {
    return recs_array_append(rows->cursor.world, entities, rows->entities + first, count,
                             sizeof(recs_entity));
}

static recs_status test_changes(const recs_tx *tx, const recs_query_desc *desc,
                                const recs_array *changes, recs_array *loose) {
    const recs_change *listed = changes->items;
    for (size_t i = 0; i < changes->count; i++) {
        recs_entity entity = listed[i].entity;
        if (i != 0 && recs_entity_equals(listed[i - 1].entity, entity)) continue;
        if (!view_matches(tx, entity, desc)) continue;
        RECS_TRY(recs_array_append(tx->world, loose, &entity, 1, sizeof entity));
    }
    return RECS_OK;
}

recs_status recs_view_select(recs_tx *tx, const recs_query_desc *desc, const recs_query *query,
                             recs_run_sink *sink, void *context, recs_array *loose) {
    recs_rows rows;
    if (desc && recs_terms_have_ancestors(desc)) return RECS_INVALID;
    recs_runs_start(&rows, tx->world, desc, query);
    RECS_TRY(rows.status);
    recs_array changes = {0};
    recs_status status = recs_changes_list(tx, desc, &changes);
    while (status == RECS_OK && recs_runs_next(&rows)) {
        status = split_run(&rows, &changes, sink ? sink : append_run, sink ? context : loose);
    }
    if (status == RECS_OK) status = test_changes(tx, desc, &changes, loose);
    recs_array_release(tx->world, &changes);
    return status;
}

static recs_status count_run(void *total, const recs_rows *rows, size_t first, size_t count) {
    (void)rows;
    (void)first;
    *(size_t *)total += count;
    return RECS_OK;
}

recs_status recs_tx_count_matching(recs_tx *tx, const recs_query_desc *desc, size_t *count) {
    *count = 0;
    RECS_TRY(recs_tx_check_open(tx));
    recs_tx_read_begin(tx);
    recs_array loose = {0};
    recs_status status = recs_view_select(tx, desc, NULL, count_run, count, &loose);
    *count += loose.count;
    recs_array_release(tx->world, &loose);
    return recs_tx_read_end(tx, status);
}
