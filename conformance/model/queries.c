/* Queries (QRY). A cached query is only its terms: every run looks at every entity. */
#include "conformance/model/rules.h"

static bool term_is_met(const rule_call *s, const record *candidate, const ecsuite_term *term) {
    if (match_is_about_ancestors(term->match))
        return an_ancestor_holds(s, candidate, &term->id) ==
               (term->match == ECSUITE_AN_ANCESTOR_HAS);
    const holding *held = find_held(s, candidate, &term->id);
    switch (term->match) {
    case ECSUITE_NONE_OF: return !held || is_hidden(s, held);
    case ECSUITE_IS_ENABLED: return held && !held->disabled;
    case ECSUITE_IS_DISABLED: return held && held->disabled;
    default: return held && !is_hidden(s, held);
    }
}

static bool in_one_group(const ecsuite_term *a, const ecsuite_term *b) {
    return a->match == ECSUITE_ANY_OF && b->match == ECSUITE_ANY_OF && a->group == b->group;
}

bool query_matches(const rule_call *s, const record *candidate) {
    const ecsuite_term *terms = s->request->terms;
    size_t count = s->request->term_count;
    for (size_t i = 0; i < count; i++) {
        bool met = term_is_met(s, candidate, &terms[i]);
        for (; i + 1 < count && in_one_group(&terms[i], &terms[i + 1]); i++)
            met = met || term_is_met(s, candidate, &terms[i + 1]);
        if (!met) return false;
    }
    return true;
}

static ecsuite_status check_term(const rule_call *s, const ecsuite_term *term) {
    if (has_dead_part(s, &term->id)) {
        TRY(permitted(s, CHOICE_DEAD_QUERY_ID, ECSUITE_OK, "a query term with a dead part"));
        TRY(check_sought(s, &term->id));
    }
    if (term->match == ECSUITE_IS_DISABLED &&
        follow(s, CHOICE_DISABLED_COMPONENTS) == CHOSEN_HIDDEN)
        return not_defined(s, "a disabled term");
    if (match_is_about_ancestors(term->match)) TRY(check_ancestor_term(s, term));
    if (!id_is_wildcard(&term->id)) return ECSUITE_OK;
    if (match_is_about_bit(term->match))
        return not_defined(s, "a wildcard in an enabled or disabled term");
    if (term->match == ECSUITE_ANY_OF && follow(s, CHOICE_WILDCARD_ROWS) == CHOSEN_PER_PAIR)
        return not_defined(s, "a wildcard in an any-of group");
    return ECSUITE_OK;
}

static bool repeats_an_id(const ecsuite_term *terms, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (size_t earlier = 0; earlier < i; earlier++)
            if (id_equal(&terms[i].id, &terms[earlier].id) &&
                match_is_about_ancestors(terms[i].match) ==
                    match_is_about_ancestors(terms[earlier].match))
                return true;
    return false;
}

ecsuite_status check_terms(const rule_call *s) {
    const ecsuite_term *terms = s->request->terms;
    size_t count = s->request->term_count;
    if (s->request->op != OP_MASK_QUERY)
        TRY(within_limit(s, DECLARED_QUERY_TERMS, count, "too many terms"));
    if (repeats_an_id(terms, count))
        TRY(permitted(s, CHOICE_REPEATED_TERMS, ECSUITE_OK, "a query that names an id twice"));
    for (size_t i = 0; i < count; i++) TRY(check_term(s, &terms[i]));
    for (size_t i = 0; i < count; i++)
        if (match_is_about_bit(terms[i].match) && !has_enabled_bit(&terms[i].id))
            return ECSUITE_INVALID;
    return ECSUITE_OK;
}

/* How often a match is yielded. */
static size_t rows_of(const rule_call *s, const record *match) {
    size_t rows = 1;
    for (size_t t = 0; t < s->request->term_count; t++) {
        const ecsuite_term *term = &s->request->terms[t];
        if (term->match != ECSUITE_ALL_OF || !id_is_wildcard(&term->id)) continue;
        size_t pairs = 0;
        for (size_t i = 0; i < match->count; i++)
            pairs += id_covers(&term->id, &match->holdings[i].id);
        if (pairs > 1 && follow(s, CHOICE_WILDCARD_ROWS) == CHOSEN_PER_PAIR) rows *= pairs;
    }
    return rows;
}

ecsuite_status query_collect(const rule_call *s, entity_list *matches) {
    TRY(check_terms(s));
    if (query_matches(s, &(record){0}) && queued_spawns_may_show(s))
        return not_defined(s, "a query that a queued spawn may match");

    bool yields = operation_describe(s->request->op)->returns != RETURNS_STATUS;
    if (!yields && bits_may_split_tables(s))
        return not_defined(s, "a change by query in a world with enabled bits");
    for (size_t i = 0; i < s->state->entities.count; i++) {
        const record *candidate = s->state->records.items[i];
        if (!query_matches(s, candidate)) continue;
        for (size_t rows = yields ? rows_of(s, candidate) : 1; rows > 0; rows--)
            array_push(matches, s->state->entities.items[i]);
    }
    return ECSUITE_OK;
}

static void answer_values(const rule_call *s, const record *match) {
    for (size_t t = 0; t < s->request->term_count; t++) {
        const ecsuite_term *term = &s->request->terms[t];
        if (!term_has_column(term)) continue;
        const cell *value = record_find(match, &term->id)->value;
        reply_add_number(s->result, value->number);
        array_push(&s->model->unknown_numbers, value_is_unknown(s, value));
    }
}

/* Counts a match into the run of its table. */
static void answer_run(const rule_call *s, number_map *run_of_table, const record *match) {
    uint64_t table = match->table | 1;
    const size_t *run = number_map_find(run_of_table, table);
    if (run) {
        s->result->runs.items[*run]++;
        return;
    }
    number_map_put(run_of_table, table, s->result->runs.count);
    reply_add_run(s->result, 1);
}

static bool has_met_pooled_relation(const rule_call *s) {
    for (uint32_t type = 0; type < ECSUITE_NAMED_TYPE_COUNT; type++) {
        bool was_defined = s->world->types[type].defined || s->world->types[type].destroyed_at;
        if (was_defined && type_is_pooled_relation(catalogue_type(type))) return true;
    }
    return false;
}

static bool hands_out_whole_tables(const rule_call *s) {
    if (s->transaction || !s->model->features[FEATURE_TABLES]) return false;
    if (bits_may_split_tables(s) || pairs_may_move_tables(s)) return false;
    /* A later step may yet ask for the order of children, which is then kept from the start. */
    if (declared(s, CHOICE_BOOKKEEPING) == CHOSEN_ON_ENTITIES && !s->model->shows_hidden_ids)
        return false;
    for (size_t t = 0; t < s->request->term_count; t++) {
        const ecsuite_term *term = &s->request->terms[t];
        if (match_is_about_bit(term->match) || (id_traits(&term->id) & ECSUITE_POOLED))
            return false;
        if (match_is_about_ancestors(term->match)) return false;
        if (term->id.type == ECSUITE_ANY_RELATION && has_met_pooled_relation(s)) return false;
        if (id_is_wildcard(&term->id) && declared(s, CHOICE_WILDCARD_ROWS) == CHOSEN_PER_PAIR)
            return false;
    }
    return true;
}

static void answer_rows(const rule_call *s, const entity_list *matches, bool with_values) {
    model *m = s->model;
    number_map run_of_table = {0};
    m->unknown_numbers.count = 0;
    for (size_t i = 0; i < matches->count; i++) {
        const record *match = state_find(s->state, matches->items[i]);
        reply_add_entity(s->result, matches->items[i]);
        if (with_values) answer_values(s, match);
        answer_run(s, &run_of_table, match);
    }
    number_map_free(&run_of_table);

    for (size_t i = 0; i < m->unknown_numbers.count; i++)
        if (m->unknown_numbers.items[i]) m->verdict.numbers_unknown = m->unknown_numbers.items;
    m->verdict.runs_known = hands_out_whole_tables(s);
}

ecsuite_status query_answer(const rule_call *s, bool with_values) {
    entity_list matches = {0};
    ecsuite_status status = query_collect(s, &matches);
    if (status == ECSUITE_OK) answer_rows(s, &matches, with_values);
    array_free(&matches);
    return status;
}

ecsuite_status rule_query(rule_call *s) {
    return query_answer(s, true);
}

static void count_cached_id(const rule_call *s, const ecsuite_id *id, bool cached) {
    ecsuite_entity parts[] = {id->entity, id->target};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i] == 0) continue;
        size_t *terms = &life_of(s->model, parts[i])->cached_terms;
        *terms = cached ? *terms + 1 : *terms - 1;
    }
}

void count_cached_ids(const rule_call *s, const object *keeper, bool cached) {
    count_cached_id(s, &keeper->id, cached);
    for (size_t t = 0; t < keeper->term_count; t++)
        count_cached_id(s, &keeper->terms[t].id, cached);
}

static bool awaits_commit(const rule_call *s, ecsuite_entity part) {
    return part != 0 && !state_find(s->state, part) && !life_of(s->model, part)->has_died;
}

ecsuite_status check_kept_id(const rule_call *s, const ecsuite_id *id) {
    if (awaits_commit(s, id->entity) || awaits_commit(s, id->target))
        return not_defined(s, "a cached query that names an uncommitted spawn");
    return check_term(s, &(ecsuite_term){.id = *id});
}

ecsuite_status check_kept_terms(const rule_call *s) {
    for (size_t t = 0; t < s->request->term_count; t++)
        TRY(check_kept_id(s, &s->request->terms[t].id));
    return check_terms(s);
}

void keep_terms(const rule_call *s, object *keeper) {
    keeper->terms = xmemdup(s->request->terms, s->request->term_count * sizeof *keeper->terms);
    keeper->term_count = s->request->term_count;
    count_cached_ids(s, keeper, true);
}

ecsuite_status rule_query_new(rule_call *s) {
    TRY(check_kept_terms(s));
    keep_terms(s, object_new(s, KIND_QUERY));
    return ECSUITE_OK;
}

ecsuite_status rule_query_run(rule_call *s) {
    const object *query = object_requested(s, KIND_QUERY);
    if (!query) return not_defined(s, "a query that this world does not have");
    call fresh = {.op = OP_QUERY, .terms = query->terms, .term_count = query->term_count};
    return run_inner_rule(s, &fresh, query->made_at, s->result);
}

ecsuite_status rule_query_free(rule_call *s) {
    object *query = object_requested(s, KIND_QUERY);
    if (!query) return not_defined(s, "a query that this world does not have");
    count_cached_ids(s, query, false);
    object_free(s->model, query);
    return ECSUITE_OK;
}

ecsuite_status rule_destroy_matching(rule_call *s) {
    entity_list matches = {0};
    ecsuite_status status = query_collect(s, &matches);
    destroy_together(s, matches.items, matches.count);
    array_free(&matches);
    return status;
}

ecsuite_status rule_remove_matching(rule_call *s) {
    TRY(check_sought(s, &s->request->id));
    entity_list matches = {0};
    ecsuite_status status = query_collect(s, &matches);
    for (size_t i = 0; i < matches.count; i++) detach(s, matches.items[i], &s->request->id);
    array_free(&matches);
    return status;
}
