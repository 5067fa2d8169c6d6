#include "entities.h"

#include "ids.h"

#include <stdlib.h>
#include <string.h>

/* This is what ecs_insert expands to. A tag is a value with no pointer. */
ecsuite_status entity_spawn(ecsuite_world *world, const ecsuite_value *values, size_t count,
                            ecsuite_entity *entity) {
    ecs_value_t *list = calloc(count + 1, sizeof *list);
    if (!list) return ECSUITE_NO_MEMORY;
    ecs_entity_desc_t description = {.add = ecs_ids(world->trait), .set = list};
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        if (values[i].id.type == ECSUITE_TYPE_CHILD_OF) {
            description.parent = values[i].id.target;
        } else {
            list[listed++] =
                (ecs_value_t){id_to_flecs(world, &values[i].id), (void *)values[i].data};
        }
    }
    *entity = ecs_entity_init(world->ecs, &description);
    free(list);
    return *entity ? ECSUITE_OK : ECSUITE_REFUSED;
}

ecsuite_status entity_destroy(ecsuite_world *world, ecsuite_entity entity) {
    /* To flecs 0 is not a dead entity but no entity, which it must not be given. */
    if (entity != 0) ecs_delete(world->ecs, entity);
    return ECSUITE_OK;
}

ecsuite_status entity_alive(ecsuite_world *world, ecsuite_entity entity, bool *alive) {
    *alive = entity != 0 && ecs_is_alive(world->ecs, entity);
    return ECSUITE_OK;
}

ecsuite_status entity_add(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id) {
    ecs_add_id(world->ecs, entity, id_to_flecs(world, id));
    return ECSUITE_OK;
}

ecsuite_status entity_set(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                          const void *data) {
    ecs_set_id(world->ecs, entity, id_to_flecs(world, id), id_size(world, id), data);
    return ECSUITE_OK;
}

ecsuite_status entity_get(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                          void *data) {
    const void *value = ecs_get_id(world->ecs, entity, id_to_flecs(world, id));
    if (!value) return ECSUITE_ABSENT;
    memcpy(data, value, id_size(world, id));
    return ECSUITE_OK;
}

ecsuite_status entity_has(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                          bool *has) {
    *has = ecs_has_id(world->ecs, entity, id_to_flecs(world, id));
    return ECSUITE_OK;
}

ecsuite_status entity_remove(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id) {
    ecs_remove_id(world->ecs, entity, id_to_flecs(world, id));
    return ECSUITE_OK;
}
