/* Loops over parents and their children. */
#include "timed/loops.h"

static ecs_entity_t spawn_family(const scene *self, uint32_t first, uint32_t most) {
    const ecsuite_job *job = self->job;
    const ecs_entity_t parent = ecs_new(self->world);
    const uint32_t left = job->entities - first;
    void *columns[] = {(void *)&job->positions[first], (void *)&job->velocities[first], NULL};
    const ecs_bulk_desc_t children = {.count = (int32_t)(left < most ? left : most),
                                      .ids = {self->position, self->velocity, ecs_childof(parent)},
                                      .data = columns};
    ecs_bulk_init(self->world, &children);
    return parent;
}

static void raise_and_destroy(const scene *self, uint32_t children) {
    const ecsuite_job *job = self->job;
    ecs_entity_t *parents = job->handles;
    const uint32_t count = (job->entities + children - 1) / children;
    while (job->next(job)) {
        job->start(job);
        for (uint32_t i = 0; i < count; i++)
            parents[i] = spawn_family(self, i * children, children);
        scene_stop(self, 0);

        job->start(job);
        for (uint32_t i = 0; i < count; i++) ecs_delete(self->world, parents[i]);
        scene_stop(self, 0);
    }
}

void loop_cascade(scene *self) {
    raise_and_destroy(self, ECSUITE_TIMED_CHILDREN);
}

void loop_brood(scene *self) {
    raise_and_destroy(self, self->job->entities);
}

static void make_idle_queries(const scene *self) {
    for (uint32_t bits = 1; bits <= self->job->queries; bits++) {
        ecs_query_desc_t desc = {.cache_kind = EcsQueryCacheAuto};
        for (uint32_t bit = 0, terms = 0; bit < ECSUITE_TIMED_TAGS; bit++) {
            if (bits >> bit & 1) desc.terms[terms++].id = self->tags[bit];
        }
        if (!ecs_query_init(self->world, &desc)) ecs_os_abort();
    }
}

void loop_family(scene *self) {
    const ecsuite_job *job = self->job;
    ecs_world_t *world = self->world;
    const uint32_t count = job->entities;
    make_idle_queries(self);
    while (job->next(job)) {
        uint64_t tally = 0;
        job->start(job);
        for (uint32_t i = 0; i < count; i++) {
            const ecs_entity_t parent = ecs_new(world);
            ecs_table_t *table = ecs_table_add_id(world, self->tables[0], ecs_childof(parent));
            const ecs_entity_t child =
                scene_spawn(world, table, &job->positions[i], &job->velocities[i]);
            const Position *position = ecs_get_id(world, child, self->position);
            if (position) tally += ecsuite_bits(position->x);
            ecs_delete(world, parent);
        }
        scene_stop(self, tally);
    }
}

/* With OrderedChildren a parent keeps a list, which spares the iterator of ecs_children. */
void loop_children(scene *self) {
    const ecsuite_job *job = self->job;
    ecs_world_t *world = self->world;
    const uint32_t count = job->entities;
    scene_fill(self);
    ecs_entity_t *nodes = scene_handles_in_order(self);
    for (uint32_t k = 1; k < count; k++) {
        const ecs_entity_t parent = nodes[(k - 1) / ECSUITE_TIMED_BRANCHES];
        ecs_add_id(world, parent, EcsOrderedChildren);
        ecs_add_id(world, nodes[k], ecs_childof(parent));
    }
    while (job->next(job)) {
        uint64_t tally = 0;
        job->start(job);
        for (size_t k = 0, first = 1; first < count; k++, first += ECSUITE_TIMED_BRANCHES) {
            const ecs_entities_t children = ecs_get_ordered_children(world, nodes[k]);
            for (size_t c = 0; c < (size_t)children.count; c++)
                tally += children.ids[c] == nodes[first + c];
        }
        scene_stop(self, tally);
    }
    ecs_os_free(nodes);
}
