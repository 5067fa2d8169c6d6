#include "conformance/fuzz/ledger.h"

#include <string.h>

#include "conformance/battery/battery.h"
#include "conformance/fuzz/casefile.h"

/* A battery case is shrunk like a finding, to learn what its fault needs. */
static trait_set traits_of_listed_case(const testbed *bed, const char *id) {
    battery cases = battery_bundled();
    trait_set traits = 0;
    for (size_t i = 0; i < cases.count; i++) {
        sequence steps;
        finding shrunk;
        if (strcmp(cases.items[i].id, id) != 0 || cases.items[i].threaded ||
            !sequence_from_case(&cases.items[i].written, bed->rules, &steps) ||
            !investigate(bed, &steps, &shrunk))
            continue;
        traits = shrunk.traits;
        finding_free(&shrunk);
    }
    battery_free(&cases);
    return traits;
}

/* Shrinking takes seconds over a pipe, so a listed case waits until a finding needs it. */
static const known_failure *find_listed_case(ledger *self, const testbed *bed, trait_set traits) {
    for (size_t i = 0; i < self->known.entries.count; i++) {
        const known_failure *entry = &self->known.entries.items[i];
        if (i == self->listed_traits.count) {
            bool is_telling = !known_is_finding(entry) && !entry->unstable;
            array_push(&self->listed_traits,
                       is_telling ? traits_of_listed_case(bed, entry->name) : 0);
        }
        if (traits_explain(self->listed_traits.items[i], traits)) return entry;
    }
    return NULL;
}

static const known_failure *find_excuse(ledger *self, const testbed *bed, const finding *found) {
    const known_failure *by_name = known_find(&self->known, found->name);
    if (by_name) return by_name;
    for (size_t i = 0; i < self->known.entries.count; i++) {
        const known_failure *entry = &self->known.entries.items[i];
        if (known_is_finding(entry) && traits_explain(traits_from_name(entry->name), found->traits))
            return entry;
    }
    return find_listed_case(self, bed, found->traits);
}

fault *ledger_enter(ledger *self, const testbed *bed, finding found) {
    const known_failure *known = find_excuse(self, bed, &found);
    for (fault *met = self->faults.items; met && met < self->faults.items + self->faults.count;
         met++) {
        bool is_alike = met->first.outcome == found.outcome &&
                        traits_are_alike(met->first.traits, found.traits);
        if (met->known != known || !(known || is_alike)) continue;
        met->hits++;
        met->common_traits &= found.traits;
        finding_free(&found);
        return NULL;
    }
    array_push(&self->faults,
               (fault){.first = found, .common_traits = found.traits, .known = known, .hits = 1});
    return &self->faults.items[self->faults.count - 1];
}

static trait_set avoid_mostly(trait_set traits, uint64_t hits, rng *random) {
    return rng_below(random, 1 + hits * hits) > 0 ? traits_pick_one(traits, random) : 0;
}

/* The more often a fault was met, the fewer sequences are free to meet it again. */
trait_set ledger_avoided(const ledger *self, uint64_t seed, uint64_t number) {
    rng random = rng_stream(~seed, number);
    trait_set avoided = 0;
    for (size_t i = 0; i < self->faults.count; i++) {
        const fault *met = &self->faults.items[i];
        avoided |= avoid_mostly(met->common_traits, met->hits, &random);
    }
    enum { HITS_OF_A_LISTED_FINDING = 8 };
    for (size_t i = 0; self->shuns_listed && i < self->known.entries.count; i++) {
        const known_failure *entry = &self->known.entries.items[i];
        if (known_is_finding(entry))
            avoided |=
                avoid_mostly(traits_from_name(entry->name), HITS_OF_A_LISTED_FINDING, &random);
    }
    return avoided;
}

size_t ledger_new_faults(const ledger *self) {
    size_t count = 0;
    for (size_t i = 0; i < self->faults.count; i++) count += !self->faults.items[i].known;
    return count;
}

void ledger_free(ledger *self) {
    for (size_t i = 0; i < self->faults.count; i++) {
        finding_free(&self->faults.items[i].first);
        free(self->faults.items[i].file);
        free(self->faults.items[i].replay);
    }
    array_free(&self->faults);
    array_free(&self->listed_traits);
    known_free(&self->known);
}
