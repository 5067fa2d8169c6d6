#include "conformance/fuzz/governing.h"

#include <string.h>

static const char *const clause_of_verb[VERB_END] = {
    [VERB_SPAWN] = "ENT-2",
    [VERB_DESTROY] = "ENT-3",
    [VERB_CLEAR] = "CMP-10",
    [VERB_SPAWN_MANY] = "ENT-9",
    [VERB_DESTROY_MANY] = "ENT-10",
    [VERB_DESTROY_MATCHING] = "QRY-8",
    [VERB_REMOVE_MATCHING] = "QRY-9",
    [VERB_ADD] = "CMP-3",
    [VERB_SET] = "CMP-1",
    [VERB_REMOVE] = "CMP-6",
    [VERB_ALIVE] = "ENT-4",
    [VERB_HAS] = "CMP-5",
    [VERB_GET] = "CMP-1",
    [VERB_COUNT] = "ENT-11",
    [VERB_IDS] = "CMP-9",
    [VERB_ALIGNED] = "TAB-6",
    [VERB_QUERY] = "QRY-1",
    [VERB_CACHE] = "QRY-7",
    [VERB_RUN] = "QRY-7",
    [VERB_UNCACHE] = "QRY-7",
    [VERB_REFERENCE] = "CMP-12",
    [VERB_READ] = "CMP-12",
    [VERB_ITERATE] = "QRY-10",
    [VERB_DEFINE] = "CMP-11",
    [VERB_WORLD] = "WLD-1",
    [VERB_SAME_TABLE] = "ARC-1",
    [VERB_RUNS] = "ARC-3",
    [VERB_SPAWN_MASK] = "MSK-1",
    [VERB_MASK] = "MSK-2",
    [VERB_HAS_MASK] = "MSK-3",
    [VERB_QUERY_MASK] = "MSK-4",
    [VERB_CONFIG] = "GRO-2",
    [VERB_CAPACITY] = "GRO-5",
    [VERB_POOL_CAPACITY] = "GRO-9",
    [VERB_BYTES] = "GRO-16",
    [VERB_RESERVE] = "GRO-6",
    [VERB_RESET] = "GRO-11",
    [VERB_RESET_SHRINK] = "GRO-13",
    [VERB_TARGETS] = "REL-9",
    [VERB_PAIRS] = "REL-9",
    [VERB_DESTROY_CHILDREN] = "REL-14",
    [VERB_DESTROY_TYPE] = "ARC-6",
    [VERB_RENT] = "CMD-6",
    [VERB_RETURN] = "CMD-7",
    [VERB_CLEAR_BUFFERS] = "CMD-8",
    [VERB_FLUSH] = "CMD-2",
    [VERB_FLUSH_BATCHES] = "CMD-14",
    [VERB_SKIPPED] = "CMD-16",
    [VERB_RENTED] = "CMD-9",
    [VERB_QUEUED] = "CMD-9",
    [VERB_BUFFER_ID] = "CMD-10",
    [VERB_PLACEHOLDER] = "CMD-18",
    [VERB_BEGIN] = "TXN-1",
    [VERB_COMMIT] = "TXN-4",
    [VERB_ROLLBACK] = "TXN-5",
    [VERB_ENABLE] = "TXN-26",
    [VERB_ENABLE_WITH] = "TXN-27",
    [VERB_DISABLE] = "TXN-26",
    [VERB_STATE] = "TXN-26",
    [VERB_SPAWN_AS] = "TXN-21",
    [VERB_SPAWN_MANY_AS] = "TXN-21",
    [VERB_OPEN] = "TXN-31",
    [VERB_OPEN_MUT] = "TXN-31",
    [VERB_TRY_OPEN] = "TXN-31",
    [VERB_TRY_OPEN_MUT] = "TXN-31",
    [VERB_APPEND] = "TXN-37",
    [VERB_ITEMS] = "TXN-37",
    [VERB_ACCESSOR] = "TXN-34",
    [VERB_WORKER] = "TXN-35",
    [VERB_RETAINED_BYTES] = "TXN-24",
};

static const char *clause_of_terms(const step *query) {
    for (size_t i = 0; i < query->terms.count; i++) {
        const step_term *term = &query->terms.items[i];
        if (step_id_is_wildcard(&term->id)) return "REL-6";
        if (term->match == ECSUITE_NONE_OF) return "QRY-2";
        if (term->match == ECSUITE_ANY_OF) return "QRY-3";
        if (term->match != ECSUITE_ALL_OF) return "TXN-29";
    }
    return clause_of_verb[query->verb];
}

static const char *clause_of(const step *source) {
    ecsuite_status expected = source->expected ? source->expected->status : ECSUITE_OK;
    if (expected == ECSUITE_CONFLICT) return "TXN-8";
    if (expected == ECSUITE_DEAD) return "ENT-8";
    if (source->recorded) return "CMD-1";
    if (source->verb == VERB_QUERY) return clause_of_terms(source);
    if (source->verb == VERB_HAS && step_id_is_wildcard(&source->id)) return "REL-5";
    if (source->verb == VERB_REMOVE && step_id_is_wildcard(&source->id)) return "REL-7";
    if (source->verb == VERB_ADD && source->id.form == ECSUITE_PAIR) return "REL-1";
    return clause_of_verb[source->verb];
}

void write_governing_clauses(const step_array *steps, text_buffer *out) {
    if (steps->count == 0) return;
    size_t change = steps->count - 1;
    while (change > 0 && verb_only_reads(steps->items[change].verb)) change--;
    const char *first = clause_of(&steps->items[change]);
    const char *second = clause_of(&steps->items[steps->count - 1]);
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
