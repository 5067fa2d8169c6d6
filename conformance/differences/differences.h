/* Where two libraries differ, going by their claims. reports/ecsuite_reports/differences.py finds
 * the same from result files, and a test holds the two together. */
#ifndef CONFORMANCE_DIFFERENCES_H
#define CONFORMANCE_DIFFERENCES_H

#include "adapters/host/library.h"

typedef struct difference {
    const char *name;    /* the topic or feature */
    const char *profile; /* of a feature */
    char *sentence;

    /* No steps where no case runs on both libraries and tells them apart. */
    string_array steps;
    const char *answers[2]; /* to the last step. A feature has the first alone */
} difference;

typedef ARRAY(difference) difference_array;

/* The choices and limits that apply to both. */
difference_array differences_in_behaviour(const library *first, const library *second);

/* What `owner` claims and `other` does not, by profile. What builds on another feature that `other`
 * lacks has no case, since that feature's says it all. */
difference_array differences_in_features(const claims *owner, const claims *other);

void differences_free(difference_array *found);

#endif
