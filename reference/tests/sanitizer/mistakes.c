/* Usage: mistakes NAME ENTITIES
 * Makes a mistake that AddressSanitizer must report, and says so first: a report that comes earlier
 * is a false alarm. */
#include <recs/recs.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct vector {
    float x, y, z;
} vector;

static recs_world *world;
static recs_id position, velocity, pooled;
static recs_entity last;
static size_t count;

static void spawn(size_t more) {
    recs_archetype *kind = recs_archetype_new(world, (recs_id[]){position, velocity}, 2);
    const vector zero = {0};
    const recs_data values[] = {{&zero, sizeof zero}, {&zero, sizeof zero}};
    for (size_t i = 0; i < more; i++) {
        if (recs_spawn_as(kind, values, 2, &last) != RECS_OK) abort();
    }
}

static vector *last_value(recs_id id) {
    vector *value = recs_get_mut(world, last, id);
    value->z = 1;
    return value;
}

static vector *past_a_column(void) {
    recs_query_desc moving = {.all = {position, velocity}};
    vector *end = NULL;
    for (recs_rows rows = recs_matching_rows(world, &moving); recs_rows_next(&rows);) {
        end = recs_column(&rows, 0);
        for (size_t i = 0; i < rows.count; i++) end++->z = 1;
    }
    return end;
}

/* With many holders, a pool keeps its values by slot. */
static vector *past_a_pool(void) {
    for (size_t i = 0; i < count; i++) {
        spawn(1);
        recs_add(world, last, pooled);
    }
    return last_value(pooled) + recs_pool_capacity(world, pooled) - recs_entity_index(last);
}

static vector *after_destroy(void) {
    vector *value = last_value(position);
    recs_destroy(world, last);
    return value;
}

static vector *after_remove(void) {
    vector *value = last_value(position);
    recs_remove(world, last, velocity);
    return value;
}

static vector *after_remove_matching(void) {
    vector *value = last_value(position);
    recs_remove_matching(world, &(recs_query_desc){.all = {position}}, velocity);
    return value;
}

static vector *after_destroy_matching(void) {
    vector *value = last_value(position);
    recs_destroy_matching(world, &(recs_query_desc){.all = {position}});
    return value;
}

static vector *after_reset(void) {
    vector *value = last_value(position);
    recs_reset(world, RECS_RESET_KEEP_CAPACITY);
    return value;
}

static vector *after_growth(void) {
    vector *value = last_value(position);
    spawn(count);
    return value;
}

/* The next world would be mapped where this one was. */
static vector *after_the_world(void) {
    vector *value = last_value(position);
    recs_world_free(world);
    world = recs_world_new(NULL);
    position = RECS_COMPONENT(world, vector);
    velocity = RECS_COMPONENT(world, vector);
    spawn(count);
    return value;
}

#define MISTAKE(name)                                                                              \
    { #name, name }
static const struct {
    const char *name;
    vector *(*bad_pointer)(void);
} mistakes[] = {
    MISTAKE(past_a_column), MISTAKE(past_a_pool),           MISTAKE(after_destroy),
    MISTAKE(after_remove),  MISTAKE(after_remove_matching), MISTAKE(after_destroy_matching),
    MISTAKE(after_reset),   MISTAKE(after_growth),          MISTAKE(after_the_world),
};

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    count = strtoul(argv[2], NULL, 10);
    world = recs_world_new(NULL);
    position = RECS_COMPONENT(world, vector);
    velocity = RECS_COMPONENT(world, vector);
    pooled = RECS_POOL_COMPONENT(world, vector);
    spawn(count);
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        if (strcmp(argv[1], mistakes[i].name) != 0) continue;
        volatile vector *value = mistakes[i].bad_pointer();
        fputs("the mistake follows\n", stderr);
        value->z = 2;
    }
    recs_world_free(world);
    return 0;
}
