#include "bench/round/inputs.h"
#include "common/tests/testing.h"

enum { PAGE_BYTES = 4096, ROUNDS = 15 };

static ecsuite_job job_for(uint64_t seed) {
    ecsuite_job job;
    inputs_make(&(round_request){.entities = 1000, .seed = seed}, &job);
    return job;
}

static uintptr_t place_in_page(const void *address) {
    return (uintptr_t)address % PAGE_BYTES;
}

static void every_library_finds_a_rounds_values_at_the_same_place(void **state) {
    (void)state;
    const ecsuite_job first = job_for(7), second = job_for(7);
    assert_int_equal(place_in_page(first.positions), place_in_page(second.positions));
    assert_int_equal(place_in_page(first.velocities), place_in_page(second.velocities));
    assert_memory_equal(first.positions, second.positions, first.entities * sizeof(ecsuite_vec3));
}

static void no_one_place_can_decide_a_median(void **state) {
    (void)state;
    int positions_at[PAGE_BYTES] = {0}, velocities_at[PAGE_BYTES] = {0};
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        const ecsuite_job job = job_for(seed);
        assert_in_range(++positions_at[place_in_page(job.positions)], 1, ROUNDS / 2);
        assert_in_range(++velocities_at[place_in_page(job.velocities)], 1, ROUNDS / 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_library_finds_a_rounds_values_at_the_same_place),
        cmocka_unit_test(no_one_place_can_decide_a_median),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
