/* The world that every loop starts from. Statuses are not looked at: a call that fails leaves a
 * state that the suite rejects. */
#ifndef ECSUITE_RECS_TIMED_SCENE_H
#define ECSUITE_RECS_TIMED_SCENE_H

#include <ecsuite/timed.h>
#include <recs/recs.h>

typedef struct scene scene;
typedef uint64_t mark_reader(const scene *s, recs_entity entity);

struct scene {
    recs_world *world;
    recs_id position, velocity, health, payload, likes, attacks, follows;
    recs_id tags[ECSUITE_TIMED_TAGS], stages[ECSUITE_TIMED_STAGES];
    recs_entity targets[ECSUITE_TIMED_TARGETS];
    recs_archetype *mover; /* Position and Velocity */
    recs_query *moving;    /* the same */

    recs_entity *handles;
    recs_entity *in_order;  /* after scene_order_handles() */
    recs_archetype **kinds; /* by i % archetypes, after scene_declare_kinds() */
    mark_reader *mark;
};

scene scene_new(const ecsuite_job *job, recs_storage health_storage);
void scene_free(scene *s);

/* Registers the tags, and Payload if the job has one, and declares each archetype. */
void scene_declare_kinds(scene *s, const ecsuite_job *job);

void scene_fill(const scene *s, const ecsuite_job *job);
const recs_entity *scene_order_handles(scene *s, const ecsuite_job *job);

/* Makes the tree of `walk` from the entities that are there, and gives its relation. */
recs_id scene_plant_tree(scene *s, const ecsuite_job *job);

uint64_t scene_health(const scene *s, recs_entity entity);
void scene_show(const scene *s, const ecsuite_job *job);
/* Closes the region, and shows the world if the suite asks. */
void scene_stop(const scene *s, const ecsuite_job *job, uint64_t tally);

/* Moves the matches of a query whose first terms are Position and Velocity. Returns how many. */
uint64_t move_matches(const recs_query *query);

/* Aborts if there is no memory. */
void *zeroed_array(size_t count, size_t size);

static inline recs_entity spawn_mover(recs_archetype *archetype, const ecsuite_vec3 *position,
                                      const ecsuite_vec3 *velocity) {
    const recs_data values[] = {{position, sizeof *position}, {velocity, sizeof *velocity}};
    recs_entity entity = RECS_NULL;
    recs_spawn_as(archetype, values, 2, &entity);
    return entity;
}

enum { MOST_WORDS = 128 };

/* Spawns entity i with its tags, and its Payload if the job has one. */
static inline void spawn_numbered(const scene *s, const ecsuite_job *job, uint32_t i) {
    uint32_t words[MOST_WORDS];
    const size_t word_count = job->component_size / sizeof *words;
    for (size_t w = 0; w < word_count; w++) words[w] = i;
    const recs_data values[] = {{&job->positions[i], sizeof(ecsuite_vec3)},
                                {&job->velocities[i], sizeof(ecsuite_vec3)},
                                {words, job->component_size}};
    recs_archetype *kind = s->kinds[i % job->archetypes];
    if (word_count != 0)
        recs_spawn_as(kind, values, 3, &s->handles[i]);
    else
        recs_spawn_as(kind, values, 2, &s->handles[i]);
}

#endif
