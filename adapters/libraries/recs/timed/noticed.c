/* Loops with an observer, a tracker, ordered children or values that own something. */
#include "loops.h"
#include "scene.h"

#include <stdlib.h>

static uint64_t drain(recs_observer *observer) {
    uint64_t events = 0;
    for (recs_event event; recs_observer_next(observer, &event);) events++;
    return events;
}

void time_observed(scene *s, const ecsuite_job *job) {
    recs_world *world = s->world;
    recs_observer *births = recs_observe(world, RECS_ON_ADD, s->position);
    recs_observer *deaths = recs_observe(world, RECS_ON_REMOVE, s->position);
    const size_t n = job->entities;
    while (job->next(job)) {
        job->start(job);
        scene_fill(s, job);
        scene_stop(s, job, drain(births));

        const recs_entity *victims = scene_order_handles(s, job);
        job->start(job);
        for (size_t k = 0; k < n; k++) recs_destroy(world, victims[k]);
        scene_stop(s, job, drain(deaths));
    }
}

static void fill_with_health(scene *s, const ecsuite_job *job) {
    scene_fill(s, job);
    for (uint32_t i = 0; i < job->entities; i++) recs_add(s->world, s->handles[i], s->health);
}

static void write_healths(const scene *s, const recs_entity *entities, size_t count,
                          uint32_t value) {
    const recs_lookup healths = recs_lookup_of(s->world, s->health);
    for (size_t i = 0; i < count; i++)
        *(uint32_t *)recs_lookup_get_tracked(&healths, entities[i]) = value;
}

static uint64_t count_healths(const scene *s, recs_entities among, uint32_t value) {
    const recs_lookup healths = recs_lookup_of(s->world, s->health);
    uint64_t equal = 0;
    for (size_t i = 0; i < among.count; i++)
        equal += *(const uint32_t *)recs_lookup_get(&healths, among.items[i]) == value;
    return equal;
}

void time_poll(scene *s, const ecsuite_job *job) {
    recs_world *world = s->world;
    const recs_id health = s->health;
    fill_with_health(s, job);
    const recs_entity *in_order = scene_order_handles(s, job);
    recs_tracker *tracker = recs_track(world, RECS_TRACK_CHANGED, health);
    recs_entities changed = {0};
    const uint32_t writes = job->writes;
    for (uint32_t pass = 1; job->next(job); pass++) {
        job->start(job);
        write_healths(s, in_order, writes, pass);
        scene_stop(s, job, writes);

        job->start(job);
        recs_poll(tracker, &changed);
        scene_stop(s, job, count_healths(s, changed, pass));
    }
    recs_entities_free(world, &changed);
}

static void count_down(const recs_heirs *heirs, void *visits) {
    for (size_t i = 0, count = heirs->count; i < count; i++)
        *(uint32_t *)heirs->values[i] = *(const uint32_t *)heirs->parents[i] + 1;
    *(uint64_t *)visits += heirs->count;
}

void time_walk(scene *s, const ecsuite_job *job) {
    recs_world *world = s->world;
    const recs_id health = s->health;
    fill_with_health(s, job);
    const recs_id child_of = scene_plant_tree(s, job);
    const recs_entity root = s->in_order[0];
    for (uint32_t pass = 1; job->next(job); pass++) {
        uint64_t visits = 1;
        const recs_hand_down_desc descent = {
            .relation = child_of, .handed = health, .visit = count_down, .context = &visits};
        job->start(job);
        recs_set(world, root, health, &pass, sizeof pass);
        recs_hand_down(world, &descent);
        scene_stop(s, job, visits);
    }
}

static void free_block(void *value, void *context) {
    (void)context;
    free(*(uint32_t **)value);
}

static uint64_t mark_with_block(const scene *s, recs_entity entity) {
    uint32_t *const *block = recs_get(s->world, entity, s->payload);
    return (uint64_t) * *block << 32 | scene_health(s, entity);
}

void time_owned_move(scene *s, const ecsuite_job *job) {
    s->payload = recs_component_new(
        s->world, &(recs_component_desc){.size = sizeof(uint32_t *), .drop = free_block});
    s->mark = mark_with_block;
    scene_fill(s, job);
    for (uint32_t i = 0; i < job->entities; i++) {
        uint32_t *block = zeroed_array(1, sizeof *block);
        *block = i;
        recs_set(s->world, s->handles[i], s->payload, (const void *)&block, sizeof block);
    }
    add_and_remove_health(s, job);
}
