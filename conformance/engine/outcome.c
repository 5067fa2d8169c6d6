#include "conformance/engine/outcome.h"

const char *outcome_name(outcome which) {
    static const char *const names[OUTCOME_END] = {"pass",  "fail",    "unsupported",
                                                   "crash", "timeout", "error"};
    return names[which];
}

const char *outcome_heading(outcome which) {
    static const char *const headings[OUTCOME_END] = {"PASS",  "FAIL",    "UNSUPPORTED",
                                                      "CRASH", "TIMEOUT", "ERROR"};
    return headings[which];
}

bool outcome_is_failure(outcome which) {
    return which == OUTCOME_FAIL || which == OUTCOME_CRASH || which == OUTCOME_TIMEOUT;
}

outcome outcome_of_ending(isolate_outcome ending) {
    return ending == ISOLATE_TIMEOUT ? OUTCOME_TIMEOUT : OUTCOME_CRASH;
}

static bool is_required_id(const step_id *id) {
    return id->form == ECSUITE_PLAIN && id->type <= ECSUITE_TYPE_H;
}

/* One term, or `A B`. */
static bool has_basic_shape(const step *query) {
    const step_term *terms = query->terms.items;
    return query->terms.count == 1 ||
           (query->terms.count == 2 && terms[0].id.type == ECSUITE_TYPE_A &&
            terms[1].id.type == ECSUITE_TYPE_B);
}

bool step_is_required(const step *next, const claims *library) {
    verb which = next->verb;
    if (which == VERB_QUERY && claims_choice_is(library, CHOICE_QUERY_SHAPES, "fixed") &&
        !has_basic_shape(next))
        return false;
    bool required = which == VERB_SPAWN || which == VERB_DESTROY || which == VERB_ALIVE ||
                    which == VERB_SET || which == VERB_GET || which == VERB_HAS ||
                    which == VERB_REMOVE || (which == VERB_QUERY && next->terms.count > 0);
    required &= !next->recorded && !next->view && is_required_id(&next->id);
    for (size_t i = 0; i < next->values.count; i++)
        required &= is_required_id(&next->values.items[i].id);
    for (size_t i = 0; i < next->terms.count; i++)
        required &= is_required_id(&next->terms.items[i].id) &&
                    next->terms.items[i].match == ECSUITE_ALL_OF;
    return required;
}
