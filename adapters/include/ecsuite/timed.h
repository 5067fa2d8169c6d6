/* The "timed/1" extension: loops that `ecsuite bench` times.
 *
 * A call through a table costs as much as the fastest operations do, so each loop is compiled
 * inside the adapter. The suite supplies the inputs, owns the clock and checks the results.
 * docs/workloads.md defines every loop. They all have this shape:
 *
 *     make a world and fill it
 *     while (job->next(job)) {
 *         job->start(job);
 *         the work, which adds up a tally
 *         if (job->stop(job, tally)) call job->show for every entity that has a Position
 *     }
 *
 * One turn of the `while` is a pass, and each start-stop pair in it is a region. A process runs one
 * job, and the suite may end the process inside `next` or `start` once it has what it needs.
 *
 * `run` is called on the process's first thread, and only that thread may call the job's functions.
 * The job, and all that it points to, lasts until `run` returns. The job and the table only ever
 * grow at the end, and carry their size. */
#ifndef ECSUITE_TIMED_H
#define ECSUITE_TIMED_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ECSUITE_TIMED "timed/1"

enum {
    ECSUITE_TIMED_TAGS = 10,        /* Tag0 to Tag9, which make up to 1,024 archetypes */
    ECSUITE_TIMED_TARGETS = 16,     /* targets in the pair loops */
    ECSUITE_TIMED_CHILDREN = 100,   /* children of one parent in `cascade` */
    ECSUITE_TIMED_BRANCHES = 4,     /* and in `walk` and `children` */
    ECSUITE_TIMED_STAGES = 20,      /* tags that each entity gains in `shrink` */
    ECSUITE_TIMED_SURVIVORS = 100,  /* entities that are left there */
    ECSUITE_TIMED_WORLD_SIZE = 5000 /* entities of one world in `worlds` */
};

typedef struct ecsuite_vec3 {
    float x, y, z;
} ecsuite_vec3;

/* Distinct entity numbers, each below the job's `entities`. */
typedef struct ecsuite_picks {
    const uint32_t *numbers;
    uint64_t count;
} ecsuite_picks;

/* What one pass of `frame` does. The contents change in each call of `next`. */
typedef struct ecsuite_frame {
    ecsuite_picks lookups, toggles, deaths;
} ecsuite_frame;

typedef struct ecsuite_job ecsuite_job;
struct ecsuite_job {
    uint32_t size;           /* sizeof(ecsuite_job) in the suite */
    uint32_t entities;       /* N */
    uint32_t archetypes;     /* 1 to 1,024 */
    uint32_t component_size; /* bytes of Payload; 0 if the workload has none */
    uint32_t threads;        /* how many `parallel` runs */
    uint32_t reserved;       /* 0 */

    const char *loop;     /* the loop to run */
    const char *workload; /* what is being measured with it; several workloads share a loop */

    const ecsuite_vec3 *positions;  /* N first values */
    const ecsuite_vec3 *velocities; /* N first values */
    const uint32_t *order;          /* 0 to N-1, each once: shuffled or not, as the workload says */
    const ecsuite_frame *frame;

    /* Room for N handles of up to 8 bytes, for the adapter to use as any type. It is resident
     * already, so it counts towards neither page faults nor memory. */
    uint64_t *handles;

    /* Whether to make another pass. */
    bool (*next)(const ecsuite_job *job);
    /* Opens a region. */
    void (*start)(const ecsuite_job *job);
    /* Closes it. True asks for the world's state, through `show`, before anything else is done. */
    bool (*stop)(const ecsuite_job *job, uint64_t tally);
    /* Reports one entity, with values read back from the library. Entities come in any order. */
    void (*show)(const ecsuite_job *job, const ecsuite_vec3 *position, const ecsuite_vec3 *velocity,
                 uint64_t mark);
    /* Marks the end of one operation, in `spawn_worst`. */
    void (*tick)(const ecsuite_job *job);
    /* Calls work(context, t) for each t below `threads`, each on its own thread, and waits for all.
     * `work` must not call the job's functions, nor wait for another thread's share. */
    void (*parallel)(const ecsuite_job *job, void (*work)(void *context, uint32_t thread),
                     void *context);

    uint32_t writes;  /* how many entities a pass of `poll` writes */
    uint64_t queries; /* how many cached queries stand by in `family`: below 1,024 */
};

typedef struct ecsuite_timed {
    uint32_t size; /* sizeof(ecsuite_timed) in the adapter */

    /* Runs `job->loop` and returns null. If the library lacks the feature, cannot hold that many
     * entities or does not know the loop, returns a short reason instead, which must outlive the
     * call; the result is then `unsupported`. */
    const char *(*run)(const ecsuite_job *job);
} ecsuite_timed;

/* A float's bits, which is how a value that was read goes into a tally. */
static inline uint32_t ecsuite_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Thread t works on the entities from ecsuite_share(job, t) up to ecsuite_share(job, t + 1). */
static inline uint32_t ecsuite_share(const ecsuite_job *job, uint32_t thread) {
    return (uint32_t)((uint64_t)job->entities * thread / job->threads);
}

/* In pass p of `retarget`, from 1, entity i attacks ecsuite_target(job, i, p) and follows
 * ecsuite_target(job, i, 3 * p). Neither is i itself. */
static inline uint32_t ecsuite_target(const ecsuite_job *job, uint32_t i, uint32_t distance) {
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a job has 100 entities or more */
    return (i + 1 + distance % (job->entities - 1)) % job->entities;
}

#ifdef __cplusplus
}
#endif

#endif
