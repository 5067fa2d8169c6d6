/* The world that the timed loops share: its types, and how entities are spawned and shown. */
#ifndef ADAPTERS_FLECS_TIMED_SCENE_H
#define ADAPTERS_FLECS_TIMED_SCENE_H

#include <ecsuite/timed.h>

#include <flecs.h>

typedef ecsuite_vec3 Position;
typedef ecsuite_vec3 Velocity;
typedef uint32_t Health;

/* A table's columns are in the order of their ids, which is that of registration. */
enum { POSITION_COLUMN, VELOCITY_COLUMN, PAYLOAD_COLUMN };

typedef struct scene scene;
struct scene {
    const ecsuite_job *job;
    ecs_world_t *world;
    ecs_entity_t position, velocity, health;
    ecs_entity_t payload; /* 0 if the job has none */
    ecs_entity_t tags[ECSUITE_TIMED_TAGS];
    ecs_entity_t likes, targets[ECSUITE_TIMED_TARGETS]; /* in the pair loops */
    ecs_entity_t block;                                 /* in owned_move */
    ecs_entity_t attacks, follows;                      /* in retarget */
    ecs_entity_t stages[ECSUITE_TIMED_STAGES];          /* in shrink */

    /* Entity i belongs in tables[i % job->archetypes]. */
    ecs_table_t *tables[1 << ECSUITE_TIMED_TAGS];

    /* What an entity is shown with: its Health, unless the loop sets another function. */
    uint64_t (*mark)(const scene *self, ecs_entity_t entity);
};

void scene_init(scene *self, const ecsuite_job *job);
ecs_entity_t scene_component(const scene *self, size_t size, size_t alignment);
uint64_t scene_health(const scene *self, ecs_entity_t entity);

/* The quickest single spawn: straight into its table, with the values written in place. */
static inline ecs_entity_t scene_spawn(ecs_world_t *world, ecs_table_t *table,
                                       const Position *position, const Velocity *velocity) {
    const ecs_entity_t entity = ecs_new_w_table(world, table);
    const ecs_record_t *record = ecs_record_find(world, entity);
    *(Position *)ecs_record_get_by_column(record, POSITION_COLUMN, sizeof(Position)) = *position;
    *(Velocity *)ecs_record_get_by_column(record, VELOCITY_COLUMN, sizeof(Velocity)) = *velocity;
    return entity;
}

/* Spawns entity `number` with its tags and Payload, and keeps its handle. */
void scene_spawn_number(const scene *self, uint32_t number);
void scene_fill(const scene *self);

/* The handles as job->order lists them, in an array to free with ecs_os_free. */
ecs_entity_t *scene_handles_in_order(const scene *self);

/* A cached query whose first two fields are Position and Velocity. `also` may be 0. */
ecs_query_t *scene_movers(const scene *self, ecs_id_t also);

/* Moves every match of such a query, and gives their number. */
uint64_t scene_move(ecs_world_t *world, ecs_query_t *movers);

void scene_show(const scene *self);
/* Closes a region, and shows the world if the suite asks. */
void scene_stop(const scene *self, uint64_t tally);

#endif
