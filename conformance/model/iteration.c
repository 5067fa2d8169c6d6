/* Calls from inside an iteration (QRY-10, QRY-11 and `iteration-changes`). The library chooses the
 * order of the matches, so an iteration is defined only if every order gives the same world. */
#include "conformance/model/rules.h"

static bool changes_one_entity(operation op) {
    return op == OP_ADD || op == OP_SET || op == OP_REMOVE || op == OP_CLEAR || op == OP_DESTROY ||
           op == OP_ADD_SEVERAL || op == OP_REMOVE_SEVERAL;
}

ecsuite_status check_structural(const rule_call *s) {
    if (s->world->iterated != s->state) return ECSUITE_OK;
    if (s->transaction) return not_defined(s, "a structural call inside a transaction's iteration");

    choice_value changes = follow(s, CHOICE_ITERATION_CHANGES);
    if (changes == CHOSEN_ERROR) return ECSUITE_ITERATING;
    operation op = s->request->op;
    if (changes == CHOSEN_ANY && (op == OP_SPAWN || changes_one_entity(op))) return ECSUITE_OK;
    bool changes_the_match = changes_one_entity(op) && s->request->entity == s->world->visited;
    if (changes_the_match && changes != CHOSEN_NON_STRUCTURAL) return ECSUITE_OK;
    return not_defined(s, "a structural call that the library does not take during an iteration");
}

/* Looks at what one visit did to entities other than the visited one. */
static ecsuite_status check_bystanders(const rule_call *s, journal_mark start) {
    for (size_t i = start.changes; i < s->model->changes.count; i++) {
        const change *made = &s->model->changes.items[i];
        if (made->state != s->state || made->entity == s->world->visited) continue;
        const record *before = made->before;
        const record *after = state_find(s->state, made->entity);
        bool matched = before && query_matches(s, before);
        bool matches = after && query_matches(s, after);
        bool moved =
            !before || !after || before->count != after->count || before->table != after->table;

        if (moved && declared(s, CHOICE_ITERATION_CHANGES) != CHOSEN_ANY)
            return not_defined(s, "a destroy that changes another entity during an iteration");
        if (matched != matches || (moved && matched))
            return not_defined(s, "a change to an entity that the iteration may still visit");
    }
    return ECSUITE_OK;
}

static ecsuite_status visit(const rule_call *s, ecsuite_entity match, bool is_alone,
                            reply *scratch) {
    call inner = *s->request->inner;
    call recorded;
    if (inner.entity == 0) inner.entity = match;
    if (inner.op == OP_RECORD && inner.inner->entity == 0) {
        recorded = *inner.inner;
        recorded.entity = match;
        inner.inner = &recorded;
    }

    rule_call through_view = *s;
    if (inner.world) enter_view(&through_view, object_named(s->model, inner.world));
    /* An entity that the call names outright may be reached while another is being visited. */
    s->world->visited = s->request->inner->entity == 0 || is_alone ? match : 0;
    journal_mark start = journal_here(s);
    ecsuite_status status = run_inner_rule(&through_view, &inner, s->named_at, scratch);
    return status == ECSUITE_OK ? check_bystanders(s, start) : status;
}

/* What such a change does depends on whether its subject has been visited yet. */
static bool changes_one_of_many(const rule_call *s, const entity_list *matches) {
    const call *inner = s->request->inner;
    choice_value changes = declared(s, CHOICE_ITERATION_CHANGES);
    if (changes == CHOSEN_ERROR || changes == CHOSEN_NON_STRUCTURAL ||
        !changes_one_entity(inner->op))
        return false;
    for (size_t i = 0; matches->count > 1 && i < matches->count; i++)
        if (matches->items[i] == inner->entity) return true;
    return false;
}

static bool has_a_parent(const record *child) {
    for (size_t i = 0; i < child->count; i++)
        if (id_traits(&child->holdings[i].id) & ECSUITE_CASCADING) return true;
    return false;
}

/* Any ancestor above a parent is taken for a match, which spares a walk that may meet cycles. */
static bool may_die_with_a_match(const rule_call *s, const record *child) {
    for (size_t i = 0; i < child->count; i++) {
        const ecsuite_id *id = &child->holdings[i].id;
        const record *parent =
            id_traits(id) & ECSUITE_CASCADING ? state_find(s->state, id->target) : NULL;
        if (parent && (query_matches(s, parent) || has_a_parent(parent))) return true;
    }
    return false;
}

/* check_bystanders sees such a death only if the model visits the ancestor first. */
static bool cascade_may_overtake(const rule_call *s, const entity_list *matches) {
    if (s->request->inner->op != OP_DESTROY || matches->count < 2) return false;
    for (size_t i = 0; i < matches->count; i++)
        if (may_die_with_a_match(s, state_find(s->state, matches->items[i])))
            return follow(s, CHOICE_ITERATION_CHANGES) == CHOSEN_ANY;
    return false;
}

static ecsuite_status visit_all(const rule_call *s, const entity_list *matches, reply *scratch) {
    for (size_t t = 0; t < s->request->term_count; t++)
        if (match_is_about_ancestors(s->request->terms[t].match) &&
            changes_one_entity(s->request->inner->op) &&
            follow(s, CHOICE_ITERATION_CHANGES) != CHOSEN_ERROR)
            return not_defined(s, "a change during an iteration that has an ancestor term");
    if (changes_one_of_many(s, matches))
        return not_defined(s, "a change to one match while the others are visited");
    if (cascade_may_overtake(s, matches))
        return not_defined(s, "a cascade that may reach a match before the iteration does");
    ecsuite_status first_refusal = ECSUITE_OK;
    bool refusals_differ = false;
    for (size_t i = 0; i < matches->count; i++) {
        if (i > 0 && matches->items[i] == matches->items[i - 1])
            return not_defined(s, "an iteration that visits an entity for each of its pairs");
        ecsuite_status status = visit(s, matches->items[i], matches->count == 1, scratch);
        if (status == NOT_DEFINED) return status;
        if (first_refusal == ECSUITE_OK) first_refusal = status;
        if (status != ECSUITE_OK && status != first_refusal) refusals_differ = true;
        reply_add_entity(s->result, matches->items[i]);
    }
    s->result->number = first_refusal;
    s->model->verdict = (model_verdict){.number_unknown = refusals_differ};
    return ECSUITE_OK;
}

static ecsuite_status check_inner(const rule_call *s) {
    operation op = s->request->inner->op;
    if (declared(s, CHOICE_ITERATION_CHANGES) == CHOSEN_UNDEFINED)
        return permitted(s, CHOICE_ITERATION_CHANGES, ECSUITE_OK, "a call during an iteration");
    const object *view = object_named(s->model, s->request->inner->world);
    if (s->request->inner->world && !(view && view->world == s->world))
        return not_defined(s, "a call on another world during an iteration");
    if (!runs_inside_iteration(op) || (op == OP_RENT && !s->model->features[FEATURE_COMMAND_POOL]))
        return not_defined(s, "a call that cannot be repeated for each match");
    return ECSUITE_OK;
}

ecsuite_status rule_iterate(rule_call *s) {
    TRY(check_inner(s));
    entity_list matches = {0};
    reply scratch = {0};
    ecsuite_status status = query_collect(s, &matches);
    if (status == ECSUITE_OK) {
        s->world->iterated = s->state;
        s->world->attaches_in_any_order = matches.count > 1;
        status = visit_all(s, &matches, &scratch);
        s->world->attaches_in_any_order = false;
        s->world->iterated = NULL;
    }
    reply_free(&scratch);
    array_free(&matches);
    return status;
}
