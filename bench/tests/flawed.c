/* A timed-only plug-in with two loops, and one flaw. The flaw is in the file's name, so that one
 * build serves every test: copy it to FLAW.so. */
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "adapters/host/tests/timed_only.h"

static bool has_flaw(const char *flaw) {
    Dl_info self;
    char name[64];
    snprintf(name, sizeof name, "/%s.so", flaw);
    return dladdr((void *)has_flaw, &self) && strstr(self.dli_fname, name);
}

static void *volatile kept;

static void spin(uint32_t turns) {
    for (volatile uint32_t i = 0; i < turns; i++) continue;
}

static void show_world(const ecsuite_job *job) {
    const uint32_t shown = job->entities - has_flaw("loses-entity");
    const bool mixes_up = has_flaw("mixes-up-rows");
    for (uint32_t i = 0; i < shown; i++) {
        const uint32_t row = mixes_up && i < 2 ? 1 - i : i;
        job->show(job, &job->positions[row], &job->velocities[i], 0);
    }
}

static void misbehave(void) {
    if (has_flaw("crashes")) {
        fputs("last words\n", stderr);
        raise(SIGABRT);
    }
    if (has_flaw("exits")) _exit(0);
    if (has_flaw("hangs")) {
        FILE *note = fopen("hanging.pid", "w");
        fprintf(note, "%d\n", (int)getpid());
        fclose(note);
        for (;;) pause();
    }
    if (has_flaw("eats-memory"))
        for (;;) {
            kept = memset(malloc(1 << 20), 1, 1 << 20);
            usleep(100);
        }
}

static void get_random(const ecsuite_job *job) {
    const uint32_t reads = job->entities - has_flaw("skips-a-read");
    const uint32_t spins_inside = has_flaw("slow") ? 50 * job->entities : 0;
    const uint32_t spins_outside = has_flaw("slow-outside") ? 50 * job->entities : 0;
    const int allocations = has_flaw("allocates") ? 7 : 0;
    misbehave();
    while (job->next(job)) {
        if (has_flaw("returns-early")) return;
        if (has_flaw("never-starts")) continue;
        uint64_t tally = 0;
        spin(spins_outside);
        job->start(job);
        for (uint32_t k = 0; k < reads; k++) tally += ecsuite_bits(job->positions[job->order[k]].x);
        spin(spins_inside);
        for (int i = 0; i < allocations; i++) free(kept = malloc(100));
        if (job->stop(job, tally)) show_world(job);
    }
}

/* It touches 100 bytes an entity, of 1,000 that it reserves. */
static void take_memory(const ecsuite_job *job) {
    const size_t touched = (size_t)job->entities * 100;
    while (job->next(job)) {
        job->start(job);
        kept = mmap(NULL, 10 * touched, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        madvise(kept, 10 * touched, MADV_NOHUGEPAGE);
        memset(kept, 1, touched);
        if (job->stop(job, 0)) show_world(job);
    }
}

const char *timed_run(const ecsuite_job *job) {
    if (strcmp(job->loop, "get_random") == 0)
        get_random(job);
    else if (strcmp(job->workload, "memory") == 0 || strcmp(job->loop, "worlds") == 0)
        take_memory(job);
    else
        return "not in this library";
    return NULL;
}
