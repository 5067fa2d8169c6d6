#include "conformance/check/verdicts.h"

#include <string.h>

bool result_is_new_failure(const case_result *result) {
    return outcome_is_failure(result->outcome) && !result->known;
}

bool result_is_unexpected_pass(const case_result *result) {
    return result->outcome == OUTCOME_PASS && result->known && !result->known->unstable;
}

tally tally_profile(const check_run *run, size_t subject, profile which) {
    tally counts = {0};
    for (size_t i = 0; i < run->shard.count; i++) {
        const case_result *result = &results_of(run, subject)[i];
        if (result->tried->profile != which) continue;
        counts.cases++;
        counts.passed += result->outcome == OUTCOME_PASS;
        counts.unsupported += result->outcome == OUTCOME_UNSUPPORTED && !result->is_other_choice;
        counts.other_choice += result->is_other_choice;
        counts.errors += result->outcome == OUTCOME_ERROR;
        counts.failed += result_is_new_failure(result);
        counts.known += outcome_is_failure(result->outcome) && result->known;
    }
    return counts;
}

const char *tally_verdict(tally counts) {
    if (counts.failed) return "fails";
    if (counts.errors) return "error";
    if (counts.known) return "known-failures";
    if (!counts.passed) return "unsupported";
    return counts.unsupported ? "partial" : "conforms";
}

static bool has_case(const battery *cases, const char *id) {
    for (size_t i = 0; i < cases->count; i++)
        if (strcmp(cases->items[i].id, id) == 0) return true;
    return false;
}

bool known_is_stale(const check_run *run, const known_failure *entry) {
    return !known_is_finding(entry) && !has_case(&run->bundled, entry->name) &&
           !has_case(&run->own, entry->name);
}

int run_status(const check_run *run) {
    bool fell_short = false;
    for (size_t i = 0; i < run->result_count; i++) {
        const case_result *result = &run->results[i];
        if (result->outcome == OUTCOME_ERROR) return STATUS_BROKEN;
        fell_short |= result_is_new_failure(result) || result_is_unexpected_pass(result);
    }
    for (size_t subject = 0; subject < run->subjects.count; subject++)
        for (size_t i = 0; i < run->known[subject].entries.count; i++)
            fell_short |= known_is_stale(run, &run->known[subject].entries.items[i]);
    return fell_short ? STATUS_FELL_SHORT : STATUS_OK;
}
