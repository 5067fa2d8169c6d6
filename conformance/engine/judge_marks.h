/* Judges the lists that say more than who is in them: what is optional, and what comes first. */
#ifndef CONFORMANCE_JUDGE_MARKS_H
#define CONFORMANCE_JUDGE_MARKS_H

#include "conformance/engine/executor.h"

/* With no map, a recorded spawn's label is as good as none. */
static inline bool is_unnamed(const executor *run, label name) {
    return name == NO_LABEL ||
           (!run->flush_has_map && bindings_get(&run->labels, name)->is_pending);
}

bool some_match(const executor *run, const expectation *expected);
bool order_matches(const executor *run, const expectation *expected);
/* For an answer that has the right members. */
bool lineage_matches(const executor *run, const expectation *expected);
bool events_match(const executor *run, const expectation *expected);
bool resources_match(const executor *run, const expectation *expected);

#endif
