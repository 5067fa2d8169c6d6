#include "conformance/fuzz/steering.h"

/* How many repeats halve the share of sequences that avoid nothing of a fault, and the share that
 * avoid only its very words. Other operations then bring it out, and its neighbours too. */
#define REPEATS_THAT_HALVE_THE_FREE 3.0
#define REPEATS_THAT_HALVE_THE_LOOSE 12.0

/* One sequence in this many keeps clear of all faults but one, to search beside that one. */
enum { NEIGHBOURHOOD_INTERVAL = 32 };

typedef struct steering {
    const fault_log *met;
    rng random;
    /* One for all faults, so that some sequences avoid nothing, however many there are. */
    double draw;
    trait_set avoided, spared;
} steering;

/* The hits of other faults count too, or a library with many would leave no time for the search. */
static bool is_within_share(const steering *self, const fault *one, double repeats_that_halve) {
    uint64_t others = 0;
    for (size_t i = 0; one->repeats && i < self->met->faults.count; i++)
        others += &self->met->faults.items[i] == one ? 0 : self->met->faults.items[i].hits;
    double repeats = (double)one->repeats + (double)others / 2;
    double wear = repeats * self->met->repeat_cost / repeats_that_halve;
    return self->draw < 1 / (1 + wear * wear);
}

/* One need of each case, a different one each time, so that the rest are still searched. */
static void avoid(steering *self, const fault *one) {
    if (is_within_share(self, one, REPEATS_THAT_HALVE_THE_FREE)) return;
    bool is_loose = is_within_share(self, one, REPEATS_THAT_HALVE_THE_LOOSE);
    size_t start = rng_below(&self->random, one->needs.count);
    for (size_t at = 0; at < one->needs.count; at++) {
        trait_set needs = one->needs.items[(start + at) % one->needs.count];
        if (traits_overlap(needs, self->avoided)) continue;
        if (!traits_within(needs, self->spared)) needs = traits_without(needs, self->spared);
        trait_set picked = traits_pick_one(needs, &self->random);
        if (!is_loose) picked = traits_with_stand_ins(picked);
        self->avoided = traits_union(self->avoided, picked);
    }
}

/* Null if there is none. */
static const fault *pick_met_fault(steering *self) {
    const fault *picked = NULL;
    uint64_t seen = 0;
    for (size_t i = 0; i < self->met->faults.count; i++) {
        const fault *one = &self->met->faults.items[i];
        if (one->repeats && one->needs.count && rng_below(&self->random, ++seen) == 0) picked = one;
    }
    return picked;
}

/* A rare fault that is being listed shows its other forms far sooner in sequences like one that
 * met it. */
static void vary_an_origin(steering *self, recipe *order) {
    uint64_t seen = 0, number = order->number;
    for (size_t i = 0; i < self->met->faults.count; i++) {
        const fault *one = &self->met->faults.items[i];
        if (!one->origins.count || rng_below(&self->random, ++seen) != 0) continue;
        order->number = one->origins.items[rng_below(&self->random, one->origins.count)];
        order->variation = number;
    }
}

recipe steer(const fault_log *met, recipe order) {
    steering self = {.met = met, .random = rng_stream(~order.seed, order.number)};
    self.draw = rng_unit(&self.random);
    const fault *beside = order.number % NEIGHBOURHOOD_INTERVAL ? NULL : pick_met_fault(&self);
    if (beside) self.spared = beside->needs.items[rng_below(&self.random, beside->needs.count)];
    if (order.number % 2) vary_an_origin(&self, &order);
    for (size_t i = 0; i < met->faults.count; i++)
        if (&met->faults.items[i] != beside) avoid(&self, &met->faults.items[i]);
    order.avoided = self.avoided;
    return order;
}
