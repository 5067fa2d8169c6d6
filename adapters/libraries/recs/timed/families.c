/* Loops over parents and their children. */
#include <stdlib.h>

#include "loops.h"
#include "scene.h"

static recs_id child_of_in_tables(const scene *s) {
    return recs_component_new(s->world, &(recs_component_desc){.exclusive = true, .cascade = true});
}

static void spawn_children(const scene *s, const ecsuite_job *job, recs_id pair, size_t first,
                           size_t most) {
    const size_t left = job->entities - first, size = sizeof(ecsuite_vec3);
    const recs_value values[] = {{s->position, job->positions + first, size, size},
                                 {s->velocity, job->velocities + first, size, size},
                                 {.id = pair}};
    recs_spawn_many(s->world, left < most ? left : most, values, 3, NULL);
}

static void raise_and_destroy(scene *s, const ecsuite_job *job, size_t children) {
    const recs_id child_of = child_of_in_tables(s);
    const size_t families = (job->entities + children - 1) / children;
    recs_entity *parents = zeroed_array(families, sizeof *parents);
    while (job->next(job)) {
        job->start(job);
        recs_spawn_many(s->world, families, NULL, 0, parents);
        for (size_t f = 0; f < families; f++)
            spawn_children(s, job, recs_pair(child_of, parents[f]), f * children, children);
        scene_stop(s, job, 0);

        job->start(job);
        for (size_t f = 0; f < families; f++) recs_destroy(s->world, parents[f]);
        scene_stop(s, job, 0);
    }
    free(parents);
}

void time_cascade(scene *s, const ecsuite_job *job) {
    raise_and_destroy(s, job, ECSUITE_TIMED_CHILDREN);
}

void time_brood(scene *s, const ecsuite_job *job) {
    raise_and_destroy(s, job, job->entities);
}

/* scene_new() has made the difference. */
void time_brood_heap(scene *s, const ecsuite_job *job) {
    time_brood(s, job);
}

static void make_idle_queries(scene *s, const ecsuite_job *job) {
    scene_declare_kinds(s, job);
    for (uint32_t bits = 1; bits <= job->queries; bits++) {
        recs_query_desc desc = {0};
        for (int tag = 0, terms = 0; tag < ECSUITE_TIMED_TAGS; tag++)
            if (bits >> tag & 1) desc.all[terms++] = s->tags[tag];
        if (!recs_query_new(s->world, &desc)) abort();
    }
}

void time_family(scene *s, const ecsuite_job *job) {
    recs_world *world = s->world;
    const recs_id child_of = child_of_in_tables(s);
    const size_t n = job->entities, size = sizeof(ecsuite_vec3);
    make_idle_queries(s, job);
    while (job->next(job)) {
        uint64_t tally = 0;
        job->start(job);
        for (size_t i = 0; i < n; i++) {
            recs_entity parent = RECS_NULL, child = RECS_NULL;
            recs_spawn(world, &parent);
            const recs_value values[] = {{s->position, &job->positions[i], size, 0},
                                         {s->velocity, &job->velocities[i], size, 0},
                                         {.id = recs_pair(child_of, parent)}};
            recs_spawn_with(world, values, 3, &child);
            const ecsuite_vec3 *position = recs_get(world, child, s->position);
            if (position) tally += ecsuite_bits(position->x);
            recs_destroy(world, parent);
        }
        scene_stop(s, job, tally);
    }
}

void time_children(scene *s, const ecsuite_job *job) {
    recs_world *world = s->world;
    scene_fill(s, job);
    const recs_id child_of = scene_plant_tree(s, job);
    const recs_entity *nodes = s->in_order;
    const size_t n = job->entities;
    recs_entities children = {0};
    while (job->next(job)) {
        uint64_t tally = 0;
        job->start(job);
        for (size_t k = 0, first = 1; first < n; k++, first += ECSUITE_TIMED_BRANCHES) {
            recs_children(world, child_of, nodes[k], &children);
            for (size_t c = 0; c < children.count; c++)
                tally += recs_entity_equals(children.items[c], nodes[first + c]);
        }
        scene_stop(s, job, tally);
    }
    recs_entities_free(world, &children);
}
