/* The faults that a search has met, each once, and those that were known before it. */
#ifndef FUZZ_LEDGER_H
#define FUZZ_LEDGER_H

#include "conformance/cli/known.h"
#include "conformance/fuzz/investigate.h"

typedef struct fault {
    finding first;
    trait_set common_traits;    /* of all its findings */
    const known_failure *known; /* or null */
    uint64_t hits;
    uint64_t operations; /* when it was first met */
    double seconds;
    char *file, *replay; /* null for a known one */
} fault;

typedef struct ledger {
    known_list known;
    bool shuns_listed; /* findings from the start, because meeting one costs seconds of shrinking */
    ARRAY(trait_set)
    listed_traits; /* of the known entries' cases, as far as they have been shrunk */
    ARRAY(fault) faults;
} ledger;

/* Takes over the finding. Gives its fault if that is new to this search, else null. */
fault *ledger_enter(ledger *self, const testbed *bed, finding found);

/* What a sequence should keep clear of, so that the search gets past the faults that it has met. */
trait_set ledger_avoided(const ledger *self, uint64_t seed, uint64_t number);

size_t ledger_new_faults(const ledger *self);
void ledger_free(ledger *self);

#endif
