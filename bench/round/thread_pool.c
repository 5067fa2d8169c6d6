#include "bench/round/thread_pool.h"

#include <string.h>

#include "bench/gauges.h"
#include "common/status.h"

/* The instructions of threads that overlap depend on the scheduler, so while they are counted the
 * members take turns. The caller's own are being counted already. */
static void do_share(thread_pool *members, uint32_t number) {
    const bool counted = members->count_instructions, toggles = counted && number != 0;
    for (uint32_t turn = 0; turn < (counted ? members->size : 1); turn++) {
        if (!counted || turn == number) {
            if (toggles) gauge_instructions_toggle();
            members->work(members->context, number);
            if (toggles) gauge_instructions_toggle();
        }
        pthread_barrier_wait(&members->barrier);
    }
}

static void *serve(void *argument) {
    thread_pool *members = argument;
    const uint32_t number = 1 + atomic_fetch_add(&members->joined, 1);
    for (;;) {
        pthread_barrier_wait(&members->barrier);
        do_share(members, number);
    }
    return NULL;
}

void thread_pool_start(thread_pool *members, uint32_t size) {
    members->size = size;
    int error = pthread_barrier_init(&members->barrier, NULL, size);
    for (uint32_t i = 1; i < size && !error; i++) {
        pthread_t thread;
        error = pthread_create(&thread, NULL, serve, members);
    }
    if (error) fatal_broken("cannot start %u threads: %s", size, strerror(error));
}

void thread_pool_run(thread_pool *members, thread_pool_work *work, void *context,
                     bool count_instructions) {
    members->work = work;
    members->context = context;
    members->count_instructions = count_instructions;
    pthread_barrier_wait(&members->barrier);
    do_share(members, 0);
}
