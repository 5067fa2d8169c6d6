#include "extensions.h"
#include "ids.h"

static ecsuite_status list_ids(ecsuite_world *world, ecsuite_entity entity,
                               const ecsuite_id_sink *sink) {
    /* The manual says that DontFragment components are not listed in an entity's type. */
    if (world_has_types(world, ECSUITE_POOLED)) return ECSUITE_UNSUPPORTED;
    const ecs_type_t *type = ecs_get_type(world->ecs, entity);
    for (int32_t i = 0; i < type->count; i++) {
        if (!id_is_built_in(world, type->array[i])) id_report(world, type->array[i], sink);
    }
    return ECSUITE_OK;
}

static ecsuite_status address_of(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                                 uint64_t *address) {
    const ecs_id_t held = id_to_flecs(world, id);
    if (!ecs_has_id(world->ecs, entity, held)) return ECSUITE_ABSENT;
    *address = id_size(world, id) > 0 ? (uintptr_t)ecs_get_id(world->ecs, entity, held) : 0;
    return ECSUITE_OK;
}

static ecsuite_status table_of(ecsuite_world *world, ecsuite_entity entity, uint64_t *table) {
    *table = (uintptr_t)ecs_get_table(world->ecs, entity);
    return ECSUITE_OK;
}

const ecsuite_storage storage_extension = {
    .size = sizeof(ecsuite_storage),
    .list_ids = list_ids,
    .address = address_of,
    .table_of = table_of,
};
