/* Threads that are started ahead of the clock, and wait for work. */
#ifndef ECSUITE_BENCH_ROUND_TEAM_H
#define ECSUITE_BENCH_ROUND_TEAM_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef void team_work(void *context, uint32_t thread);

typedef struct team {
    pthread_barrier_t barrier;
    atomic_uint joined;
    team_work *work;
    void *context;
    bool count_instructions;
} team;

/* The caller is member 0. The others live as long as the process. */
void team_start(team *members, uint32_t size);
void team_run(team *members, team_work *work, void *context, bool count_instructions);

#endif
