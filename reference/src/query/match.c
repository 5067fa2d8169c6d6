#include "query/match.h"

#include "query/ancestors.h"
#include "storage/cell.h"

typedef enum row_test { HELD, NOT_HELD, ENABLED, DISABLED, ANY, LAST_ANY } row_test;

/* Beside a row_test, whose subject is then a term and not a type. */
#define OF_POOLED_PAIR 0x80U

/* A zeroed id before others may be meant as the list's end, or be a variable that was never set. */
static bool has_gap(const recs_id *terms) {
    static const recs_id unused[RECS_MAX_TERMS];
    size_t count = 0;
    RECS_EACH_TERM(term, terms) count++;
    return memcmp(terms + count, unused, (RECS_MAX_TERMS - count) * sizeof *terms) != 0;
}

static recs_status check_enabled_bits(const recs_world *world, const recs_id *terms) {
    RECS_EACH_TERM(term, terms) {
        if (!recs_id_is_null(*term)) RECS_TRY(recs_id_check_enabled_bit(world, *term));
    }
    return has_gap(terms) ? RECS_INVALID : RECS_OK;
}

static recs_status check_ancestors(const recs_world *world, const recs_query_desc *desc) {
    bool is_exclusive = recs_type_of(world, recs_pair(desc->parent, RECS_ANY))->exclusive;
    return is_exclusive && !has_gap(desc->above) && !has_gap(desc->not_above) ? RECS_OK
                                                                              : RECS_INVALID;
}

recs_status recs_terms_check(const recs_world *world, const recs_query_desc *desc) {
    if (!desc || has_gap(desc->all) || has_gap(desc->none)) return RECS_INVALID;
    for (size_t group = 0; group < RECS_MAX_ANY_GROUPS; group++) {
        if (has_gap(desc->any[group])) return RECS_INVALID;
    }
    RECS_TRY(check_enabled_bits(world, desc->enabled));
    RECS_TRY(check_enabled_bits(world, desc->disabled));
    if (recs_terms_have_ancestors(desc)) RECS_TRY(check_ancestors(world, desc));
    unsigned unknown = world->components.count < RECS_MAX_MASK_BITS
                           ? (unsigned)world->components.count
                           : RECS_MAX_MASK_BITS;
    return recs_mask_seek(&desc->mask, &unknown) ? RECS_INVALID : RECS_OK;
}

bool recs_terms_name_pool(const recs_world *world, const recs_id *terms) {
    RECS_EACH_TERM(term, terms) {
        const recs_type *type = recs_type_of(world, *term);
        if (type->pool || recs_id_reaches_pair_pool(world, *term, type)) return true;
    }
    return false;
}

static bool has_any_relation(const recs_id *terms) {
    RECS_EACH_TERM(term, terms) {
        if (recs_id_has_any_relation(*term)) return true;
    }
    return false;
}

bool recs_terms_have_any_relation(const recs_query_desc *desc) {
    for (size_t group = 0; group < RECS_MAX_ANY_GROUPS; group++) {
        if (has_any_relation(desc->any[group])) return true;
    }
    return has_any_relation(desc->all) || has_any_relation(desc->none);
}

bool recs_terms_go_by_row(const recs_world *world, const recs_query_desc *desc) {
    if (desc->enabled[0].head != 0 || desc->disabled[0].head != 0) return true;
    if (recs_terms_have_ancestors(desc)) return true;
    if (recs_terms_name_pool(world, desc->all) || recs_terms_name_pool(world, desc->none))
        return true;
    for (size_t group = 0; group < RECS_MAX_ANY_GROUPS; group++) {
        if (recs_terms_name_pool(world, desc->any[group])) return true;
    }
    for (unsigned bit = 0; recs_mask_seek(&desc->mask, &bit); bit++) {
        if (recs_type_of(world, recs_id_of_bit(world, bit))->pool) return true;
    }
    return false;
}

static recs_run_limit run_limit_of(const recs_world *world, recs_id id) {
    const recs_type *type = recs_type_of(world, id);
    if (!recs_type_is_pooled(type) || type->size == 0) return RUN_ANY_ROWS;
    return type->pool && !type->pool->holders ? RUN_ADJACENT_SLOTS : RUN_ONE_ROW;
}

static recs_run_limit stricter(recs_run_limit a, recs_run_limit b) {
    return a > b ? a : b;
}

static recs_run_limit run_limit_of_all(const recs_world *world, const recs_id *terms) {
    recs_run_limit limit = RUN_ANY_ROWS;
    RECS_EACH_TERM(term, terms) limit = stricter(limit, run_limit_of(world, *term));
    return limit;
}

recs_run_limit recs_terms_run_limit(const recs_world *world, const recs_query_desc *desc) {
    for (size_t group = 0; group < RECS_MAX_ANY_GROUPS; group++) {
        if (run_limit_of_all(world, desc->any[group]) != RUN_ANY_ROWS) return RUN_ONE_ROW;
    }
    recs_run_limit limit =
        stricter(run_limit_of_all(world, desc->enabled), run_limit_of_all(world, desc->disabled));
    for (unsigned bit = 0; recs_mask_seek(&desc->mask, &bit); bit++) {
        limit = stricter(limit, run_limit_of(world, recs_id_of_bit(world, bit)));
    }
    return stricter(limit, run_limit_of_all(world, desc->all));
}

bool recs_terms_list(const recs_id *terms, recs_id id) {
    RECS_EACH_TERM(term, terms) {
        if (recs_id_equals(*term, id)) return true;
    }
    return false;
}

bool recs_terms_name(const recs_world *world, const recs_query_desc *desc, recs_id component) {
    if (recs_terms_list(desc->all, component)) return true;
    for (size_t group = 0; group < RECS_MAX_ANY_GROUPS; group++) {
        if (recs_terms_list(desc->any[group], component)) return true;
    }
    for (unsigned bit = 0; recs_mask_seek(&desc->mask, &bit); bit++) {
        if (recs_id_equals(recs_id_of_bit(world, bit), component)) return true;
    }
    return recs_terms_list(desc->enabled, component) || recs_terms_list(desc->disabled, component);
}

static bool holds(const recs_world *world, const recs_table *table, recs_id id) {
    const recs_route *route = recs_route_for(world, id);
    if (route) return recs_route_reaches(route, table);
    return recs_id_is_current(world, id) && recs_table_link(table, recs_key_of(id));
}

static void add_test(recs_cursor *filter, unsigned test, const void *subject) {
    if (!filter) return;
    filter->tests.filter.tests[filter->tests.filter.count] = (uint8_t)test;
    filter->tests.filter.subjects[filter->tests.filter.count++] = subject;
}

/* For a term that the table does not hold. False if no pool can hold it either. */
static bool test_pools(const recs_world *world, const recs_id *term, row_test test,
                       recs_cursor *filter) {
    const recs_type *type = recs_type_of(world, *term);
    bool is_pooled_pair = recs_id_reaches_pair_pool(world, *term, type);
    if (is_pooled_pair) add_test(filter, test | OF_POOLED_PAIR, term);
    if (type->pool) add_test(filter, test, type);
    return is_pooled_pair || type->pool;
}

static bool match_all(const recs_world *world, const recs_table *table, const recs_id *terms,
                      row_test test, recs_cursor *filter) {
    RECS_EACH_TERM(term, terms) {
        const recs_route *route = test == HELD ? recs_route_for(world, *term) : NULL;
        if (route && !recs_id_is_foreign(&world->core, *term)) {
            if (!recs_route_reaches(route, table)) return false;
            continue;
        }
        const recs_type *type = recs_type_of(world, *term);
        if (type->pool || !holds(world, table, *term)) {
            if (!test_pools(world, term, test, filter)) return false;
        } else if (test == DISABLED || (test == ENABLED && type->disabled.count != 0)) {
            add_test(filter, test, type);
        }
    }
    return true;
}

static bool match_none(const recs_world *world, const recs_table *table, const recs_id *terms,
                       recs_cursor *filter) {
    RECS_EACH_TERM(term, terms) {
        if (holds(world, table, *term)) return false;
        test_pools(world, term, NOT_HELD, filter);
    }
    return true;
}

static bool match_any(const recs_world *world, const recs_table *table, const recs_id *terms,
                      recs_cursor *filter) {
    if (terms[0].head == 0) return true;
    RECS_EACH_TERM(term, terms) {
        if (holds(world, table, *term)) return true;
    }
    bool possible = false;
    RECS_EACH_TERM(term, terms) possible |= test_pools(world, term, ANY, filter);
    if (possible && filter) {
        uint8_t *last = &filter->tests.filter.tests[filter->tests.filter.count - 1];
        *last = (uint8_t)(LAST_ANY | (*last & OF_POOLED_PAIR));
    }
    return possible;
}

static bool match_mask(const recs_world *world, const recs_table *table, const recs_mask *mask,
                       recs_cursor *filter) {
    for (unsigned bit = 0; recs_mask_seek(mask, &bit); bit++) {
        recs_id id = recs_id_of_bit(world, bit);
        if (recs_type_of(world, id)->pool) {
            if (filter) filter->tests.filter.by_terms = true;
        } else if (!holds(world, table, id)) {
            return false;
        }
    }
    return true;
}

bool recs_table_matches(const recs_world *world, const recs_table *table,
                        const recs_query_desc *desc, recs_cursor *filter) {
    if (filter) {
        filter->tests.filter.count = 0;
        filter->tests.filter.by_terms = recs_terms_have_ancestors(desc);
    }
    if (!match_all(world, table, desc->all, HELD, filter)) return false;
    if (!match_none(world, table, desc->none, filter)) return false;
    for (size_t group = 0; group < RECS_MAX_ANY_GROUPS; group++) {
        if (!match_any(world, table, desc->any[group], filter)) return false;
    }
    return match_all(world, table, desc->enabled, ENABLED, filter) &&
           match_all(world, table, desc->disabled, DISABLED, filter) &&
           match_mask(world, table, &desc->mask, filter);
}

static bool row_meets_terms(const recs_cursor *filter, uint64_t slot) {
    for (unsigned bit = 0; recs_mask_seek(&filter->desc->mask, &bit); bit++) {
        const recs_pool *pool = recs_component_at(filter->world, bit)->plain.pool;
        if (pool && !recs_pool_holds(pool, slot)) return false;
    }
    return recs_ancestors_match(filter->world, filter->desc, slot);
}

bool recs_row_matches(const recs_cursor *filter, uint64_t slot) {
    bool any = false;
    for (size_t i = 0; i < filter->tests.filter.count; i++) {
        const recs_id *term = filter->tests.filter.subjects[i];
        const recs_type *type = filter->tests.filter.subjects[i];
        bool held = RECS_UNLIKELY(filter->tests.filter.tests[i] & OF_POOLED_PAIR)
                        ? recs_pair_pools_hold(filter->world, slot, *term)
                        : !type->pool || recs_pool_holds(type->pool, slot);
        bool passes = true;
        switch ((row_test)(filter->tests.filter.tests[i] & ~OF_POOLED_PAIR)) {
        case HELD: passes = held; break;
        case NOT_HELD: passes = !held; break;
        case ENABLED: passes = held && !recs_is_disabled(type, slot); break;
        case DISABLED: passes = recs_is_disabled(type, slot); break;
        case ANY: any |= held; break;
        case LAST_ANY:
            passes = any || held;
            any = false;
            break;
        }
        if (!passes) return false;
    }
    return !filter->tests.filter.by_terms || row_meets_terms(filter, slot);
}

unsigned char *recs_term_column_by_key(const recs_world *world, const recs_table *table, recs_id id,
                                       size_t row) {
    if (!recs_id_is_current(world, id)) return NULL;
    const recs_link *link = recs_table_link(table, recs_key_of(id));
    if (!link) return NULL;
    if (link->lane == 0) return recs_no_value(recs_type_of(world, id)->alignment);
    return recs_table_value(table, link->lane, row);
}
