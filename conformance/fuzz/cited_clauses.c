#include "conformance/fuzz/cited_clauses.h"

#include <string.h>

#include "adapters/contract/catalogue.h"

static const char *clause_of_terms(const step *query) {
    if (query->terms.count == 0) return "QRY-12";
    for (size_t i = 0; i < query->terms.count; i++) {
        const step_term *term = &query->terms.items[i];
        if (match_is_about_ancestors(term->match)) return "HIE-8";
        if (step_id_is_wildcard(&term->id)) return "REL-6";
        if (term->match == ECSUITE_NONE_OF) return "QRY-2";
        if (term->match == ECSUITE_ANY_OF) return "QRY-3";
        if (term->match != ECSUITE_ALL_OF) return "TXN-29";
    }
    return verb_clause(query->verb);
}

static const char *clause_of(const step *source) {
    ecsuite_status expected = source->expected ? source->expected->status : ECSUITE_OK;
    if (expected == ECSUITE_CONFLICT) return "TXN-8";
    if (expected == ECSUITE_DEAD) return "ENT-8";
    if (source->recorded) return operation_describe(OP_RECORD)->clause;
    if (source->verb == VERB_QUERY) return clause_of_terms(source);
    if (source->verb == VERB_HAS && step_id_is_wildcard(&source->id)) return "REL-5";
    if (source->verb == VERB_REMOVE && step_id_is_wildcard(&source->id)) return "REL-7";
    if (source->verb == VERB_ADD && source->id.form == ECSUITE_PAIR) return "REL-1";
    return verb_clause(source->verb);
}

/* What a log or a poll must hold depends on the kind that it was made with. */
static const char *clause_of_last(const step_array *steps) {
    static const char *const of_events[] = {"EVT-1", "EVT-3", "EVT-2"};
    static const char *const of_changes[] = {"CHG-2", "CHG-1", "CHG-3", "HIE-7"};
    const step *last = &steps->items[steps->count - 1];
    bool drains = verb_operation(last->verb)->effects & EFFECT_DRAINS;
    for (const step *maker = last; drains && maker-- > steps->items;)
        if (maker->object == last->object && verb_makes_object(maker->verb))
            return (last->verb == VERB_EVENTS ? of_events : of_changes)[maker->number];
    return clause_of(last);
}

void write_cited_clauses(const step_array *steps, text_buffer *out) {
    if (steps->count == 0) return;
    size_t change = steps->count - 1;
    while (change > 0 && verb_only_reads(steps->items[change].verb)) change--;
    const char *first = clause_of(&steps->items[change]);
    const char *second = clause_of_last(steps);
    verb last = steps->items[steps->count - 1].verb;
    /* A spawn is the last change in many a sequence whose fault lies elsewhere. */
    if (steps->items[change].verb == VERB_SPAWN && last != VERB_GET && last != VERB_HAS &&
        last != VERB_IDS)
        first = NULL;
    if (first && second && strcmp(first, second) != 0)
        text_format(out, "spec %s %s\n", first, second);
    else if (first || second)
        text_format(out, "spec %s\n", first ? first : second);
}
