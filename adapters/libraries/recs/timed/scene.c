#include "scene.h"

#include <stdlib.h>

void *zeroed_array(size_t count, size_t size) {
    void *items = calloc(count, size);
    if (!items) abort();
    return items;
}

scene scene_new(const ecsuite_job *job, recs_storage health_storage) {
    const bool heap_only = strcmp(job->loop, "brood_heap") == 0;
    scene s = {
        .world = recs_world_new(&(recs_world_desc){.heap_only = heap_only}),
        .handles = (recs_entity *)job->handles,
        .mark = scene_health,
    };
    if (!s.world) abort();
    s.position = RECS_COMPONENT(s.world, ecsuite_vec3);
    s.velocity = RECS_COMPONENT(s.world, ecsuite_vec3);
    s.health = recs_component_sized(s.world, sizeof(uint32_t), 0, health_storage);
    s.mover = recs_archetype_new(s.world, (recs_id[]){s.position, s.velocity}, 2);
    s.moving = recs_query_new(s.world, &(recs_query_desc){.all = {s.position, s.velocity}});
    return s;
}

void scene_free(scene *s) {
    recs_world_free(s->world);
    free(s->in_order);
    free(s->kinds);
}

void scene_declare_kinds(scene *s, const ecsuite_job *job) {
    recs_id ids[3 + ECSUITE_TIMED_TAGS] = {s->position, s->velocity};
    size_t shared_ids = 2;
    if (job->component_size) {
        s->payload = recs_component_sized(s->world, job->component_size, sizeof(uint32_t),
                                          RECS_STORAGE_TABLE);
        ids[shared_ids++] = s->payload;
    }
    for (int tag = 0; tag < ECSUITE_TIMED_TAGS; tag++) s->tags[tag] = RECS_TAG(s->world);

    s->kinds = zeroed_array(job->archetypes, sizeof *s->kinds);
    for (uint32_t kind = 0; kind < job->archetypes; kind++) {
        size_t count = shared_ids;
        for (int tag = 0; tag < ECSUITE_TIMED_TAGS; tag++)
            if (kind >> tag & 1) ids[count++] = s->tags[tag];
        s->kinds[kind] = recs_archetype_new(s->world, ids, count);
    }
}

void scene_fill(const scene *s, const ecsuite_job *job) {
    recs_archetype *mover = s->mover;
    recs_entity *handles = s->handles;
    const ecsuite_vec3 *positions = job->positions, *velocities = job->velocities;
    for (size_t i = 0, n = job->entities; i < n; i++)
        handles[i] = spawn_mover(mover, &positions[i], &velocities[i]);
}

const recs_entity *scene_order_handles(scene *s, const ecsuite_job *job) {
    if (!s->in_order) s->in_order = zeroed_array(job->entities, sizeof *s->in_order);
    for (uint32_t k = 0; k < job->entities; k++) s->in_order[k] = s->handles[job->order[k]];
    return s->in_order;
}

recs_id scene_plant_tree(scene *s, const ecsuite_job *job) {
    const recs_id child_of = recs_component_new(
        s->world, &(recs_component_desc){
                      .exclusive = true, .cascade = true, .ordered = true, .pooled_pairs = true});
    const recs_entity *nodes = scene_order_handles(s, job);
    for (uint32_t k = 1; k < job->entities; k++)
        recs_add(s->world, nodes[k], recs_pair(child_of, nodes[(k - 1) / ECSUITE_TIMED_BRANCHES]));
    return child_of;
}

uint64_t scene_health(const scene *s, recs_entity entity) {
    const uint32_t *health = recs_get(s->world, entity, s->health);
    return health ? *health : 0;
}

void scene_show(const scene *s, const ecsuite_job *job) {
    for (recs_rows rows = recs_query_rows(s->moving); recs_rows_next(&rows);) {
        const ecsuite_vec3 *positions = recs_column(&rows, 0), *velocities = recs_column(&rows, 1);
        for (size_t i = 0; i < rows.count; i++)
            job->show(job, &positions[i], &velocities[i], s->mark(s, rows.entities[i]));
    }
}

void scene_stop(const scene *s, const ecsuite_job *job, uint64_t tally) {
    if (job->stop(job, tally)) scene_show(s, job);
}

static void move(ecsuite_vec3 *restrict positions, const ecsuite_vec3 *restrict velocities,
                 size_t count) {
    for (size_t i = 0; i < count; i++) {
        positions[i].x += velocities[i].x;
        positions[i].y += velocities[i].y;
        positions[i].z += velocities[i].z;
    }
}

uint64_t move_matches(const recs_query *query) {
    uint64_t visits = 0;
    for (recs_rows rows = recs_query_rows(query); recs_rows_next(&rows);) {
        move(recs_column(&rows, 0), recs_column(&rows, 1), rows.count);
        visits += rows.count;
    }
    return visits;
}
