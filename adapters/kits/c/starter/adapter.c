/* Translates the suite's calls into the library's. include/ecsuite/adapter.h describes each one. */
#include <ecsuite/adapter.h>
#include <ecsuite/game.h>
#include <ecsuite/timed.h>
#include <stdlib.h>
#include <string.h>

#include "toy.h"

extern const ecsuite_game_steps game_steps;
extern const ecsuite_timed timed_loops;

struct ecsuite_world {
    toy_world *toy;
    /* By catalogue number. */
    unsigned components[ECSUITE_TYPE_END];
    size_t sizes[ECSUITE_TYPE_END];
};

/* A to H, the tags, and the plain types of other sizes. */
static bool offers(const ecsuite_type *type) {
    return type->number < ECSUITE_NAMED_TYPE_COUNT && !type->traits && type->alignment <= 8;
}

static ecsuite_status world_new(const ecsuite_world_config *config, ecsuite_world **world) {
    (void)config;
    *world = calloc(1, sizeof **world);
    if (!*world) return ECSUITE_NO_MEMORY;
    (*world)->toy = toy_new();
    return ECSUITE_OK;
}

static void world_free(ecsuite_world *world) {
    toy_free(world->toy);
    free(world);
}

static ecsuite_status define(ecsuite_world *world, const ecsuite_type *type) {
    world->components[type->number] = toy_register(world->toy, type->size);
    world->sizes[type->number] = type->size;
    return ECSUITE_OK;
}

static ecsuite_status set(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                          const void *data) {
    if (!toy_alive(world->toy, entity)) return ECSUITE_DEAD;
    void *value = toy_add(world->toy, entity, world->components[id->type]);
    if (data) memcpy(value, data, world->sizes[id->type]);
    return ECSUITE_OK;
}

static ecsuite_status add(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id) {
    return set(world, entity, id, NULL);
}

static ecsuite_status spawn(ecsuite_world *world, const ecsuite_value *values, size_t count,
                            ecsuite_entity *entity) {
    *entity = toy_spawn(world->toy);
    for (size_t i = 0; i < count; i++) set(world, *entity, &values[i].id, values[i].data);
    return ECSUITE_OK;
}

static ecsuite_status destroy(ecsuite_world *world, ecsuite_entity entity) {
    toy_destroy(world->toy, entity);
    return ECSUITE_OK;
}

static ecsuite_status alive(ecsuite_world *world, ecsuite_entity entity, bool *is_alive) {
    *is_alive = toy_alive(world->toy, entity);
    return ECSUITE_OK;
}

static ecsuite_status get(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                          void *data) {
    if (!toy_alive(world->toy, entity)) return ECSUITE_DEAD;
    const void *value = toy_get(world->toy, entity, world->components[id->type]);
    if (!value) return ECSUITE_ABSENT;
    memcpy(data, value, world->sizes[id->type]);
    return ECSUITE_OK;
}

static ecsuite_status has(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                          bool *holds) {
    if (!toy_alive(world->toy, entity)) return ECSUITE_DEAD;
    *holds = toy_get(world->toy, entity, world->components[id->type]) != NULL;
    return ECSUITE_OK;
}

static ecsuite_status take_away(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id) {
    if (!toy_alive(world->toy, entity)) return ECSUITE_DEAD;
    toy_remove(world->toy, entity, world->components[id->type]);
    return ECSUITE_OK;
}

static ecsuite_status query(ecsuite_world *world, const ecsuite_term *terms, size_t count,
                            const ecsuite_visitor *visitor) {
    toy_filter filter = {0};
    for (size_t i = 0; i < count; i++) {
        unsigned component = world->components[terms[i].id.type];
        if (terms[i].match == ECSUITE_ALL_OF) filter.all[filter.all_count++] = component;
        if (terms[i].match == ECSUITE_NONE_OF) filter.none[filter.none_count++] = component;
    }

    /* A library with tables would hand over a whole table in each call. */
    size_t cursor = 0;
    for (toy_entity entity; (entity = toy_next(world->toy, &filter, &cursor));) {
        const void *columns[TOY_MOST_TERMS];
        for (size_t i = 0; i < count; i++)
            columns[i] = toy_get(world->toy, entity, world->components[terms[i].id.type]);
        visitor->rows(visitor->context, 1, &entity, columns);
    }
    return ECSUITE_OK;
}

static const void *extension(const char *id) {
    if (strcmp(id, ECSUITE_GAME) == 0) return &game_steps;
    return strcmp(id, ECSUITE_TIMED) == 0 ? &timed_loops : NULL;
}

/* Where the library departs from the defaults, and where it says so. */
static const ecsuite_declaration declarations[] = {
    {"iteration-changes", "current", "toy.h, toy_next"},
    {"component-types", "1024", "toy.h, TOY_MOST_COMPONENTS"},
    {"query-terms", "32", "toy.h, TOY_MOST_TERMS"},
    {NULL, NULL, NULL},
};

const ecsuite_adapter *ecsuite_adapter_entry(void) {
    static const ecsuite_adapter adapter = {
        .abi_version = ECSUITE_ABI_VERSION,
        .size = sizeof adapter,
        .name = "toy",
        .version = "0.1.0",
#ifdef NDEBUG
        .build = "release",
#else
        .build = "debug",
#endif
        .features = "add none-of bare-queries",
        .declarations = declarations,
        .extension = extension,
        .offers = offers,
        .world_new = world_new,
        .world_free = world_free,
        .define = define,
        .spawn = spawn,
        .destroy = destroy,
        .alive = alive,
        .set = set,
        .get = get,
        .has = has,
        .remove = take_away,
        .query = query,
        .add = add,
    };
    return &adapter;
}
