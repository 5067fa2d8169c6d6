/* Loops over transactions. All but tx_iterate share their world. */
#include <stdlib.h>

#include "loops.h"
#include "scene.h"

static void fill(scene *s, const ecsuite_job *job) {
    scene_declare_kinds(s, job);
    for (uint32_t i = 0; i < job->entities; i++) spawn_numbered(s, job, i);
}

static void fill_and_share(scene *s, const ecsuite_job *job) {
    fill(s, job);
    recs_share(s->world, true);
}

static recs_tx *begin_reading(const scene *s) {
    recs_tx *tx = NULL;
    if (recs_tx_begin_read_only(s->world, &tx) != RECS_OK) abort();
    return tx;
}

static recs_tx *begin_writing(const scene *s) {
    recs_tx *tx = NULL;
    if (recs_tx_begin(s->world, &tx) != RECS_OK) abort();
    return tx;
}

static inline uint32_t read_position(recs_handle handle, recs_id id) {
    ecsuite_vec3 position;
    if (recs_handle_read(handle, id, &position, sizeof position) != RECS_OK) return 0;
    return ecsuite_bits(position.x);
}

static inline uint32_t read_payload(recs_handle handle, recs_id id, size_t size) {
    uint32_t words[MOST_WORDS];
    if (recs_handle_read(handle, id, words, size) != RECS_OK) return 0;
    return words[size / sizeof *words - 1];
}

static inline void write_entity(const scene *s, const ecsuite_job *job, recs_tx *tx, uint32_t i,
                                uint32_t pass) {
    recs_handle_mut handle;
    if (recs_tx_open_mut(tx, s->handles[i], &handle) != RECS_OK) return;
    if (job->component_size) {
        uint32_t words[MOST_WORDS];
        for (size_t w = 0; w < job->component_size / sizeof *words; w++) words[w] = i + pass + 1;
        recs_handle_set(handle, s->payload, words, job->component_size);
    } else {
        ecsuite_vec3 position = job->positions[i];
        position.x += (float)(pass + 1);
        recs_handle_set(handle, s->position, &position, sizeof position);
    }
}

static void stop(const scene *s, const ecsuite_job *job, uint64_t tally) {
    if (!job->stop(job, tally)) return;
    recs_tx *tx = begin_reading(s);
    for (recs_scan scan = recs_tx_scan(tx, s->moving); recs_scan_next(&scan);) {
        const ecsuite_vec3 *positions = recs_scan_column(&scan, 0);
        const ecsuite_vec3 *velocities = recs_scan_column(&scan, 1);
        for (size_t i = 0; i < scan.count; i++) {
            recs_handle handle;
            uint32_t mark = 0;
            if (job->component_size && recs_tx_open(tx, scan.entities[i], &handle) == RECS_OK)
                mark = read_payload(handle, s->payload, job->component_size);
            job->show(job, &positions[i], &velocities[i], mark);
        }
    }
    recs_tx_free(tx);
}

void time_tx_read(scene *s, const ecsuite_job *job) {
    fill_and_share(s, job);
    const recs_entity *entities = s->handles;
    const recs_id position = s->position, payload = s->payload;
    const size_t n = job->entities, size = job->component_size;
    while (job->next(job)) {
        uint64_t tally = 0;
        job->start(job);
        recs_tx *tx = begin_reading(s);
        for (size_t i = 0; i < n; i++) {
            recs_handle handle;
            if (recs_tx_open(tx, entities[i], &handle) != RECS_OK) continue;
            tally += size ? read_payload(handle, payload, size) : read_position(handle, position);
        }
        recs_tx_free(tx);
        stop(s, job, tally);
    }
}

void time_tx_accessor(scene *s, const ecsuite_job *job) {
    fill_and_share(s, job);
    const recs_entity *entities = s->handles;
    const recs_id position = s->position;
    const size_t n = job->entities;
    while (job->next(job)) {
        uint64_t tally = 0;
        job->start(job);
        recs_tx *tx = begin_reading(s);
        recs_accessor accessor;
        if (recs_tx_accessor(tx, s->kinds[0], &accessor) != RECS_OK) abort();
        for (size_t i = 0; i < n; i++) {
            recs_handle handle;
            if (recs_accessor_open(accessor, entities[i], &handle) == RECS_OK)
                tally += read_position(handle, position);
        }
        recs_tx_free(tx);
        stop(s, job, tally);
    }
}

void time_tx_access(scene *s, const ecsuite_job *job) {
    fill_and_share(s, job);
    const recs_id position = s->position;
    const size_t n = job->entities;
    recs_handle *opened = zeroed_array(n, sizeof *opened);
    while (job->next(job)) {
        uint64_t tally = 0;
        recs_tx *tx = begin_reading(s);
        for (size_t i = 0; i < n; i++) recs_tx_open(tx, s->handles[i], &opened[i]);
        job->start(job);
        for (size_t i = 0; i < n; i++) tally += read_position(opened[i], position);
        stop(s, job, tally);
        recs_tx_free(tx);
    }
    free(opened);
}

void time_tx_scan(scene *s, const ecsuite_job *job) {
    fill_and_share(s, job);
    while (job->next(job)) {
        uint64_t tally = 0;
        job->start(job);
        recs_tx *tx = begin_reading(s);
        for (recs_scan scan = recs_tx_scan(tx, s->moving); recs_scan_next(&scan);) {
            const ecsuite_vec3 *positions = recs_scan_column(&scan, 0);
            const ecsuite_vec3 *velocities = recs_scan_column(&scan, 1);
            for (size_t i = 0; i < scan.count; i++)
                tally += (uint64_t)ecsuite_bits(positions[i].x) + ecsuite_bits(velocities[i].x);
        }
        recs_tx_free(tx);
        stop(s, job, tally);
    }
}

void time_tx_write(scene *s, const ecsuite_job *job) {
    fill_and_share(s, job);
    for (uint32_t pass = 0; job->next(job); pass++) {
        job->start(job);
        recs_tx *tx = begin_writing(s);
        for (uint32_t i = 0; i < job->entities; i++) write_entity(s, job, tx, i, pass);
        stop(s, job, 0);

        job->start(job);
        recs_tx_commit(tx);
        recs_tx_free(tx);
        stop(s, job, 0);
    }
}

typedef struct committer {
    const scene *scene;
    const ecsuite_job *job;
    uint32_t pass;
} committer;

static void commit_share(void *context, uint32_t thread) {
    const committer *self = context;
    const uint32_t end = ecsuite_share(self->job, thread + 1);
    for (uint32_t i = ecsuite_share(self->job, thread); i < end; i++) {
        recs_tx *tx = begin_writing(self->scene);
        write_entity(self->scene, self->job, tx, i, self->pass);
        recs_tx_commit(tx);
        recs_tx_free(tx);
    }
}

void time_tx_threads(scene *s, const ecsuite_job *job) {
    fill_and_share(s, job);
    for (uint32_t pass = 0; job->next(job); pass++) {
        job->start(job);
        job->parallel(job, commit_share, &(committer){s, job, pass});
        stop(s, job, 0);
    }
}

/* The same with a job of one thread. */
void time_tx_commit(scene *s, const ecsuite_job *job) {
    time_tx_threads(s, job);
}

void time_tx_children(scene *s, const ecsuite_job *job) {
    const recs_id child_of =
        recs_component_new(s->world, &(recs_component_desc){.exclusive = true, .cascade = true});
    fill_and_share(s, job);
    for (uint32_t i = 1; i < job->entities; i++) {
        const recs_entity parent = s->handles[(i - 1) / ECSUITE_TIMED_BRANCHES];
        recs_add(s->world, s->handles[i], recs_pair(child_of, parent));
    }
    recs_query_desc children = {.all = {s->velocity}};
    for (uint32_t pass = 0; job->next(job); pass++) {
        uint64_t tally = 0;
        job->start(job);
        recs_tx *tx = begin_writing(s);
        for (uint32_t i = 0; i < job->entities; i++) {
            write_entity(s, job, tx, i, pass);
            children.all[1] = recs_pair(child_of, s->handles[i]);
            for (recs_scan scan = recs_tx_scan_matching(tx, &children); recs_scan_next(&scan);) {
                const ecsuite_vec3 *velocities = recs_scan_column(&scan, 0);
                for (size_t k = 0; k < scan.count; k++) tally += ecsuite_bits(velocities[k].x);
            }
        }
        recs_tx_commit(tx);
        recs_tx_free(tx);
        stop(s, job, tally);
    }
}

void time_tx_overlap(scene *s, const ecsuite_job *job) {
    fill_and_share(s, job);
    recs_tx *old = begin_reading(s), *previous = NULL;
    recs_handle first;
    if (recs_tx_open(old, s->handles[0], &first) != RECS_OK) abort();
    for (uint32_t pass = 0; job->next(job); pass++) {
        uint64_t tally = 0;
        ecsuite_vec3 position = job->positions[0];
        position.x += (float)(pass + 1);
        job->start(job);
        for (uint32_t i = 0; i < job->entities; i++) {
            recs_tx *next = begin_reading(s);
            recs_tx_free(previous);
            previous = next;
            recs_set(s->world, s->handles[0], s->position, &position, sizeof position);
            tally += read_position(first, s->position);
        }
        stop(s, job, tally);
    }
    recs_tx_free(previous);
    recs_tx_free(old);
}

void time_tx_iterate(scene *s, const ecsuite_job *job) {
    fill(s, job);
    recs_tx *previous = NULL;
    while (job->next(job)) {
        job->start(job);
        recs_tx *next = begin_reading(s);
        recs_tx_free(previous);
        previous = next;
        scene_stop(s, job, move_matches(s->moving));
    }
    recs_tx_free(previous);
}
