/* A scan is planned whole, under the mutex, and then read with no latch at all: its runs lie in
 * blocks that it has pinned, or in one batch of copies that is its own. */
#include "transactions/scan.h"

#include "query/cache.h"
#include "query/match.h"
#include "storage/rows.h"
#include "transactions/select.h"
#include "transactions/view.h"
#include <recs/scan.h>

/* Each is followed by its columns. */
typedef struct run {
    size_t count;
    const recs_entity *entities;
} run;

typedef struct recs_scan_plan {
    struct recs_scan_plan *next;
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
        columns[i] = recs_term_column(cursor->world, cursor->current, cursor->desc->all[i],
                                      cursor->first_row + first);
    }
    return RECS_OK;
}

static size_t column_bytes(const recs_scan_plan *plan, recs_id id, const recs_type *type) {
    return recs_id_is_wildcard(id) ? 0 : plan->loose.count * type->size;
}

static void copy_column(const recs_tx *tx, const recs_scan_plan *plan, recs_id id,
                        const recs_type *type, unsigned char *column) {
    const recs_entity *entities = plan->loose.items;
    for (size_t i = 0; i < plan->loose.count; i++) {
        recs_layers layers;
        recs_view_find(tx, entities[i], &layers);
        recs_store(column + i * type->size, recs_view_cell(&layers, id, type).cell.value,
                   type->size);
    }
}

static recs_status copy_batch(const recs_tx *tx, recs_scan_plan *plan, const recs_id *terms) {
    recs_world *world = tx->world;
    plan->copy_bytes = plan->copy_alignment = 16;
    RECS_EACH_TERM(term, terms) {
        const recs_type *type = recs_type_of(world, *term);
        plan->copy_bytes += column_bytes(plan, *term, type) + type->alignment;
        if (type->alignment > plan->copy_alignment) plan->copy_alignment = type->alignment;
    }
    plan->copies = recs_allocate(world, plan->copy_bytes, plan->copy_alignment);
    if (!plan->copies) return RECS_NO_MEMORY;
    const void **columns;
    RECS_TRY(add_run(world, plan, (run){plan->loose.count, plan->loose.items}, &columns));
    size_t offset = 0;
    RECS_EACH_TERM(term, terms) {
        const recs_type *type = recs_type_of(world, *term);
        size_t bytes = column_bytes(plan, *term, type);
        offset = recs_round_up(offset, type->alignment);
        if (bytes != 0) copy_column(tx, plan, *term, type, plan->copies + offset);
        *columns++ = plan->copies + offset;
        offset += bytes;
    }
    return RECS_OK;
}

static recs_status fill_plan(const recs_tx *tx, recs_scan_plan *plan, const recs_query_desc *desc,
                             const recs_query *query) {
    /* A pool has no columns to pin, and a direct iteration may be writing to those of a table. */
    bool pins = !recs_world_is_held(tx->world);
    RECS_EACH_TERM(term, desc->all) {
        pins &= !recs_type_of(tx->world, *term)->pool;
        plan->term_count++;
    }
    RECS_TRY(recs_view_select(tx, desc, query, pins ? pin_run : NULL, plan, &plan->loose));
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
    recs_scan_plan *plan = recs_allocate(tx->world, sizeof *plan, RECS_WORD_ALIGNMENT);
    if (!plan) return (recs_scan){.status = RECS_NO_MEMORY};
    *plan = (recs_scan_plan){.next = tx->scans};
    tx->scans = plan;
    recs_lock(tx->world);
    recs_status status = fill_plan(tx, plan, desc, query);
    if (status != RECS_OK) release_plan(tx, plan);
    recs_unlock(tx->world);
    if (status != RECS_OK) return (recs_scan){.status = status};
    return (recs_scan){.tx = tx, .plan = plan, .serial = recs_tx_serial(tx)};
}

recs_scan recs_tx_scan(recs_tx *tx, const recs_query *query) {
    if (query->world != tx->world) return (recs_scan){.status = RECS_INVALID};
    return start(tx, &query->desc, query);
}

recs_scan recs_tx_scan_matching(recs_tx *tx, const recs_query_desc *desc) {
    return start(tx, desc, NULL);
}

/* The end of the transaction has already freed the plan. */
static bool is_under_way(recs_scan *scan) {
    if (scan->plan && (scan->serial != recs_tx_serial(scan->tx) || scan->tx->finished)) {
        *scan = (recs_scan){.status = RECS_FINISHED};
    }
    return scan->plan != NULL;
}

bool recs_scan_next(recs_scan *scan) {
    if (!is_under_way(scan)) return false;
    if (scan->position == scan->plan->runs.count) {
        recs_scan_end(scan);
        return false;
    }
    run *next = run_at(scan->plan, scan->position++);
    scan->count = next->count;
    scan->entities = next->entities;
    scan->columns = columns_of(next);
    return true;
}

void recs_scan_end(recs_scan *scan) {
    if (!is_under_way(scan)) return;
    recs_lock(scan->tx->world);
    release_plan(scan->tx, scan->plan);
    recs_unlock(scan->tx->world);
    *scan = (recs_scan){0};
}
