#include "conformance/threads/threaded.h"

#include <string.h>

const threaded_case *const threaded_cases[] = {&parallel_recording, &parallel_transfers,
                                               &parallel_spawners, &parallel_workers, NULL};

static bool lists(const char *words, const char *word) {
    char *padded_words = xformat(" %s ", words), *padded_word = xformat(" %s ", word);
    bool listed = strstr(padded_words, padded_word) != NULL;
    free(padded_word);
    free(padded_words);
    return listed;
}

const char *threaded_case_lacks(const threaded_case *self, const claims *library) {
    for (feature which = 0; which < FEATURE_END; which++)
        if (!library->features[which] &&
            (which == FEATURE_THREADS || lists(self->needs, feature_name(which))))
            return feature_name(which);
    bool first_can_win = library->features[FEATURE_CONFLICT_POLICIES] ||
                         claims_choice_is(library, CHOICE_CONFLICTS, "first");
    return self->needs_first_wins && !first_can_win ? "conflicts=first" : NULL;
}
