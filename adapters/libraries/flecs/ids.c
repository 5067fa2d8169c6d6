#include "ids.h"

const ecsuite_type *id_type(const ecsuite_world *world, const ecsuite_id *id) {
    return id->type < ECSUITE_TYPE_END ? world->types[id->type] : NULL;
}

static ecs_id_t translate(const ecsuite_world *world, const ecsuite_id *id, ecs_entity_t wildcard) {
    ecs_entity_t first = wildcard;
    if (id->type == ECSUITE_BY_ENTITY) first = id->entity;
    if (id->type < ECSUITE_TYPE_END) first = world->type_entities[id->type];
    if (id->form == ECSUITE_PLAIN) return first;
    return ecs_make_pair(first, id->form == ECSUITE_PAIR ? id->target : wildcard);
}

ecs_id_t id_to_flecs(const ecsuite_world *world, const ecsuite_id *id) {
    return translate(world, id, EcsWildcard);
}

ecs_id_t id_to_flecs_term(const ecsuite_world *world, const ecsuite_id *id) {
    return translate(world, id, EcsAny);
}

static ecsuite_id plain_id(const ecsuite_world *world, ecs_entity_t entity) {
    for (uint32_t number = 0; number < ECSUITE_TYPE_END; number++) {
        if (world->types[number] && world->type_entities[number] == entity) {
            return (ecsuite_id){.type = number};
        }
    }
    return (ecsuite_id){.type = ECSUITE_BY_ENTITY, .entity = entity};
}

/* A pair keeps 32 bits of each part, which an observer may see when that has just died. */
static ecs_entity_t whole_handle(const ecs_world_t *ecs, uint32_t index) {
    const ecs_entity_t alive = ecs_get_alive(ecs, index);
    const ecs_entities_t all = ecs_get_entities(ecs);
    for (int32_t i = all.alive_count; !alive && i < all.count; i++) {
        if ((uint32_t)all.ids[i] == index) return all.ids[i] - ((uint64_t)1 << 32);
    }
    return alive;
}

ecsuite_id id_from_flecs(const ecsuite_world *world, ecs_id_t id) {
    ecsuite_id result =
        plain_id(world, ECS_IS_PAIR(id) ? whole_handle(world->ecs, ECS_PAIR_FIRST(id)) : id);
    if (ECS_IS_PAIR(id)) {
        result.form = ECSUITE_PAIR;
        result.target = whole_handle(world->ecs, ECS_PAIR_SECOND(id));
    }
    return result;
}

void id_report(const ecsuite_world *world, ecs_id_t id, const ecsuite_id_sink *sink) {
    const ecsuite_id held = id_from_flecs(world, id);
    sink->id(sink->context, &held);
}

bool id_is_built_in(const ecsuite_world *world, ecs_id_t id) {
    return id == world->trait || ECS_HAS_ID_FLAG(id, TOGGLE);
}

bool id_is_alive(const ecsuite_world *world, const ecsuite_id *id) {
    if (id->type == ECSUITE_BY_ENTITY && !ecs_is_valid(world->ecs, id->entity)) return false;
    if (id->type < ECSUITE_TYPE_END && !ecs_is_valid(world->ecs, world->type_entities[id->type]))
        return false;
    return id->form != ECSUITE_PAIR || ecs_is_valid(world->ecs, id->target);
}

size_t id_size(const ecsuite_world *world, const ecsuite_id *id) {
    const ecsuite_type *type = id_type(world, id);
    return type && id->form != ECSUITE_PAIR_ANY_TARGET ? type->size : 0;
}

bool id_is_pooled(const ecsuite_world *world, const ecsuite_id *id) {
    const ecsuite_type *type = id_type(world, id);
    return type && (type->traits & ECSUITE_POOLED);
}
