#include "conformance/fuzz/ledger.h"

#include <string.h>

#include "conformance/check/battery.h"
#include "conformance/fuzz/casefile.h"

// A battery case is shrunk like a finding, to learn what its fault needs.
static trait_set traits_of_listed_case(const battery *cases, const testbed *bed, const char *id) {
    for (size_t i = 0; i < cases->count; i++) {
        sequence steps;
        finding shrunk;
        if (strcmp(cases->items[i].id, id) != 0 || cases->items[i].threaded ||
            !sequence_from_case(&cases->items[i].written, bed->rules, &steps) ||
            !investigate(bed, &steps, &shrunk))
            continue;
        finding_free(&shrunk);
        return shrunk.traits;
    }
    return 0;
}

static void read_known(ledger *self, const testbed *bed) {
    self->has_read_known = true;
    if (self->known.entries.count == 0) return;
    battery cases = battery_bundled();
    for (size_t i = 0; i < self->known.entries.count; i++) {
        const known_failure *entry = &self->known.entries.items[i];
        trait_set traits = starts_with(entry->name, FINDING_PREFIX)
                               ? traits_from_name(entry->name)
                               : traits_of_listed_case(&cases, bed, entry->name);
        array_push(&self->excused, (known_traits){entry, traits});
    }
    battery_free(&cases);
}

static const known_failure *find_excuse(ledger *self, const testbed *bed, const finding *found) {
    const known_failure *by_name = known_find(&self->known, found->name);
    if (by_name) return by_name;
    if (!self->has_read_known) read_known(self, bed);
    for (size_t i = 0; i < self->excused.count; i++)
        if (traits_explain(self->excused.items[i].traits, found->traits))
            return self->excused.items[i].entry;
    return NULL;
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

// The more often a fault was met, the fewer sequences are free to meet it again.
trait_set ledger_avoided(const ledger *self, uint64_t seed, uint64_t number) {
    rng random = rng_stream(~seed, number);
    trait_set avoided = 0;
    for (size_t i = 0; i < self->faults.count; i++) {
        const fault *met = &self->faults.items[i];
        if (rng_below(&random, 1 + met->hits * met->hits) > 0)
            avoided |= traits_pick_one(met->common_traits, &random);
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
    array_free(&self->excused);
    known_free(&self->known);
}
