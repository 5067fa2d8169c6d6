#include "common/random.h"

#include <unistd.h>

#include "common/clock.h"

void rng_shuffle(rng *generator, void *items, size_t count, size_t item_size) {
    for (size_t left = count; left > 1; left--) {
        unsigned char *last = (unsigned char *)items + (left - 1) * item_size;
        unsigned char *chosen = (unsigned char *)items + rng_below(generator, left) * item_size;
        for (size_t i = 0; i < item_size; i++) {
            unsigned char kept = last[i];
            last[i] = chosen[i];
            chosen[i] = kept;
        }
    }
}

uint64_t fresh_seed(void) {
    rng generator = rng_stream(clock_ns(), (uint64_t)getpid());
    return rng_below(&generator, 1000000000);
}
