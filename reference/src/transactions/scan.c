/* A scan is planned whole, under the mutex, and then read with no latch at all: its runs lie in
 * blocks that it has pinned, in images that its snapshot keeps, or in one batch of copies that is
 * its own. */
#include "transactions/scan.h"

#include "query/cache.h"
#include "query/match.h"
#include "storage/rows.h"
#include "transactions/select.h"
#include "transactions/view.h"
#include <recs/holders.h>
#include <recs/scan.h>

/* Each is followed by its columns. */
typedef struct run {
    size_t count;
    const recs_entity *entities;
} run;

typedef struct recs_scan_plan {
    struct recs_scan_plan *next;
    uint64_t number;
    uint64_t snapshot;
    size_t term_count;
    recs_array runs;
    recs_array pins;
    recs_array loose; /* the entities of the batch */
    unsigned char *copies;
    size_t copy_bytes;
    size_t copy_alignment;
} recs_scan_plan;

static size_t run_bytes(const recs_scan_plan *plan) {
    return sizeof(run) + plan->term_count * sizeof(void *);
}

static run *run_at(const recs_scan_plan *plan, size_t position) {
    return (run *)(void *)((unsigned char *)plan->runs.items + position * run_bytes(plan));
}

static const void **columns_of(run *rows) {
    return (const void **)(void *)(rows + 1);
}

static recs_status add_run(recs_world *world, recs_scan_plan *plan, run rows,
                           const void ***columns) {
    RECS_TRY(recs_array_reserve(world, &plan->runs, 1, run_bytes(plan)));
    run *added = run_at(plan, plan->runs.count++);
    *added = rows;
    *columns = columns_of(added);
    return RECS_OK;
}

static recs_status pin_table(recs_world *world, recs_scan_plan *plan, recs_table *table) {
    recs_pin **pins = plan->pins.items;
    if (plan->pins.count != 0 && pins[plan->pins.count - 1] == table->pin) return RECS_OK;
    RECS_TRY(recs_array_reserve(world, &plan->pins, 1, sizeof(recs_pin *)));
    recs_pin *pin = recs_pin_take(world, table);
    if (!pin) return RECS_NO_MEMORY;
    ((recs_pin **)plan->pins.items)[plan->pins.count++] = pin;
    return RECS_OK;
}

static recs_status pin_run(void *context, const recs_rows *rows, size_t first, size_t count) {
    recs_scan_plan *plan = context;
    const recs_cursor *cursor = &rows->cursor;
    const void **columns;
    RECS_TRY(pin_table(cursor->world, plan, (recs_table *)cursor->current));
    RECS_TRY(add_run(cursor->world, plan, (run){count, rows->entities + first}, &columns));
    for (size_t i = 0; i < plan->term_count; i++) {
        recs_id id = cursor->desc->all[i];
        columns[i] =
            !recs_id_has_any_relation(id)
                ? recs_term_column(cursor->world, cursor->current, id, cursor->first_row + first)
                : NULL;
    }
    return RECS_OK;
}

/* Null where the table has the snapshot's values. Says if any is not. */
static bool find_images(const recs_scan_plan *plan, const recs_cursor *cursor,
                        const recs_image **images) {
    bool found = false;
    for (size_t i = 0; i < plan->term_count; i++) {
        recs_id id = cursor->desc->all[i];
        const recs_link *link = !recs_id_has_any_relation(id)
                                    ? recs_table_link(cursor->current, recs_key_of(id))
                                    : NULL;
        images[i] =
            link ? recs_images_of_lane(cursor->world, cursor->current, link->lane, plan->snapshot)
                 : NULL;
        found |= images[i] != NULL;
    }
    return found;
}

static bool is_in_place(const recs_scan_plan *plan, const recs_image **images, size_t row,
                        recs_entity entity) {
    for (size_t i = 0; i < plan->term_count; i++) {
        const recs_image *image = images[i];
        if (image && (row >= image->count || !recs_entity_equals(image->entities[row], entity)))
            return false;
    }
    return true;
}

/* Reads a column from its image, but for the rows that have moved since, which are copied. */
static recs_status pin_imaged_run(void *context, const recs_rows *rows, size_t first,
                                  size_t count) {
    recs_scan_plan *plan = context;
    const recs_cursor *cursor = &rows->cursor;
    const recs_image *images[RECS_MAX_TERMS] = {0};
    if (!find_images(plan, cursor, images)) return pin_run(plan, rows, first, count);
    for (size_t end = first + count, next; first < end; first = next + 1) {
        next = first;
        while (next < end &&
               is_in_place(plan, images, cursor->first_row + next, rows->entities[next]))
            next++;
        if (next < end) {
            RECS_TRY(recs_array_append(cursor->world, &plan->loose, &rows->entities[next], 1,
                                       sizeof(recs_entity)));
        }
        if (next == first) continue;
        RECS_TRY(pin_run(plan, rows, first, next - first));
        const void **columns = columns_of(run_at(plan, plan->runs.count - 1));
        for (size_t i = 0; i < plan->term_count; i++) {
            if (images[i])
                columns[i] = recs_image_value(images[i], cursor->first_row + (uint32_t)first);
        }
    }
    return RECS_OK;
}

static void copy_column(const recs_tx *tx, const recs_scan_plan *plan, recs_id id,
                        const recs_type *type, unsigned char *column) {
    const recs_entity *entities = plan->loose.items;
    for (size_t i = 0; i < plan->loose.count; i++) {
        recs_layers layers;
        recs_view_find(tx, entities[i], &layers);
        recs_id held = id;
        if (recs_id_is_wildcard(id)) {
            recs_view_walk walk = recs_view_walk_start(&layers);
            recs_view_walk_next(&walk, &id, &held);
        }
        recs_store(column + i * type->size, recs_view_cell(&layers, held, type).cell.value,
                   type->size);
    }
}

static recs_status copy_batch(const recs_tx *tx, recs_scan_plan *plan, const recs_id *terms) {
    recs_world *world = tx->world;
    plan->copy_bytes = plan->copy_alignment = 16;
    RECS_EACH_TERM(term, terms) {
        const recs_type *type = recs_type_of(world, *term);
        plan->copy_bytes += plan->loose.count * type->size + type->alignment;
        if (type->alignment > plan->copy_alignment) plan->copy_alignment = type->alignment;
    }
    plan->copies = recs_allocate(world, plan->copy_bytes, plan->copy_alignment);
    if (!plan->copies) return RECS_NO_MEMORY;
    const void **columns;
    RECS_TRY(add_run(world, plan, (run){plan->loose.count, plan->loose.items}, &columns));
    size_t offset = 0;
    RECS_EACH_TERM(term, terms) {
        const recs_type *type = recs_type_of(world, *term);
        size_t bytes = plan->loose.count * type->size;
        offset = recs_round_up(offset, type->alignment);
        if (bytes != 0) copy_column(tx, plan, *term, type, plan->copies + offset);
        *columns++ = !recs_id_has_any_relation(*term) ? plan->copies + offset : NULL;
        offset += bytes;
    }
    return RECS_OK;
}

static recs_status fill_plan(recs_tx *tx, recs_scan_plan *plan, const recs_query_desc *desc,
                             const recs_query *query) {
    /* A pool has no columns to pin, and a direct iteration may be writing to those of a table. */
    bool pins = !recs_world_is_held(tx->world);
    RECS_EACH_TERM(term, desc->all) {
        pins &= !recs_type_is_pooled(recs_type_of(tx->world, *term));
        plan->term_count++;
    }
    recs_run_sink *sink = recs_world_has_images(tx->world) ? pin_imaged_run : pin_run;
    RECS_TRY(recs_view_select(tx, desc, query, pins ? sink : NULL, plan, &plan->loose));
    return plan->loose.count != 0 ? copy_batch(tx, plan, desc->all) : RECS_OK;
}

static void release_plan(recs_tx *tx, recs_scan_plan *plan) {
    recs_world *world = tx->world;
    recs_scan_plan **link = &tx->scans;
    while (*link != plan) link = &(*link)->next;
    *link = plan->next;
    for (size_t i = 0; i < plan->pins.count; i++) {
        recs_pin_drop(world, ((recs_pin **)plan->pins.items)[i]);
    }
    recs_array_release(world, &plan->runs);
    recs_array_release(world, &plan->pins);
    recs_array_release(world, &plan->loose);
    recs_release(world, plan->copies, plan->copy_bytes, plan->copy_alignment);
    recs_release(world, plan, sizeof *plan, RECS_WORD_ALIGNMENT);
}

void recs_scans_release(recs_tx *tx) {
    while (tx->scans) release_plan(tx, tx->scans);
}

static recs_scan start(recs_tx *tx, const recs_query_desc *desc, const recs_query *query) {
    if (tx->finished) return (recs_scan){.status = RECS_FINISHED};
    if (!desc) return (recs_scan){.status = RECS_INVALID};
    recs_scan_plan *plan = recs_allocate(tx->world, sizeof *plan, RECS_WORD_ALIGNMENT);
    if (!plan) return (recs_scan){.status = RECS_NO_MEMORY};
    *plan =
        (recs_scan_plan){.next = tx->scans, .number = ++tx->scans_begun, .snapshot = tx->snapshot};
    tx->scans = plan;
    recs_lock(tx->world);
    recs_status status = fill_plan(tx, plan, desc, query);
    if (status != RECS_OK) release_plan(tx, plan);
    recs_unlock(tx->world);
    if (status != RECS_OK) return (recs_scan){.status = status};
    return (recs_scan){
        .tx = tx, .plan = plan, .number = plan->number, .serial = recs_tx_serial(tx)};
}

recs_scan recs_tx_scan(recs_tx *tx, const recs_query *query) {
    if (query) recs_query_require_live(query, "recs_tx_scan of a query");
    if (!query || query->world != tx->world) return (recs_scan){.status = RECS_INVALID};
    return start(tx, &query->desc, query);
}

recs_scan recs_tx_scan_matching(recs_tx *tx, const recs_query_desc *desc) {
    return start(tx, desc, NULL);
}

/* The end of the transaction has already freed the plan. */
static bool is_under_way(recs_scan *scan) {
    if (scan->plan && (scan->serial != recs_tx_serial(scan->tx) || scan->tx->finished)) {
        *scan = (recs_scan){.status = RECS_FINISHED, .number = scan->number};
    }
    return scan->plan != NULL;
}

static bool was_ended_by_a_copy(const recs_scan *scan) {
    const recs_scan_plan *plan = scan->tx->scans;
    while (plan && plan->number != scan->number) plan = plan->next;
    return !plan;
}

bool recs_scan_next(recs_scan *scan) {
    if (scan->number == 0 && scan->status != RECS_OK) {
        recs_detail_stop_for_failed_start("recs_scan_next", scan->status);
    }
    if (!is_under_way(scan)) return false;
    if (was_ended_by_a_copy(scan)) {
        recs_stop("a scan was continued after a copy of it had ended: pass recs_scan by address");
    }
    if (scan->position == scan->plan->runs.count) {
        recs_scan_end(scan);
        return false;
    }
    run *next = run_at(scan->plan, scan->position++);
    scan->count = next->count;
    scan->entities = next->entities;
    scan->columns = columns_of(next);
    scan->column_count = scan->plan->term_count;
    return true;
}

void recs_scan_end(recs_scan *scan) {
    if (!is_under_way(scan)) return;
    if (!was_ended_by_a_copy(scan)) {
        recs_lock(scan->tx->world);
        release_plan(scan->tx, scan->plan);
        recs_unlock(scan->tx->world);
    }
    *scan = (recs_scan){0};
}

void recs_detail_stop_for_scan_column(const recs_scan *scan, size_t term) {
    if (scan->count == 0) {
        recs_stop("a column was asked for before recs_scan_next, or after the scan had ended");
    }
    recs_stop_for_column(term, scan->column_count);
}
