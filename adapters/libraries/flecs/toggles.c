/* Enabled bits are flecs's toggles. It has no transactions. */
#include "entities.h"
#include "extensions.h"
#include "ids.h"

static ecsuite_status state(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id) {
    if (!id_can_toggle(id)) return ECSUITE_UNSUPPORTED;
    const ecs_id_t component = id_to_flecs(world, id);
    if (!ecs_has_id(world->ecs, entity, component)) return ECSUITE_ABSENT;
    return ecs_is_enabled_id(world->ecs, entity, component) ? ECSUITE_OK : ECSUITE_DISABLED;
}

static ecsuite_status toggle(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                             bool enabled) {
    const ecsuite_status before = state(world, entity, id);
    if (before == ECSUITE_UNSUPPORTED || before == ECSUITE_ABSENT) return before;
    ecs_enable_id(world->ecs, entity, id_to_flecs(world, id), enabled);
    return ECSUITE_OK;
}

static ecsuite_status enable(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                             const void *data) {
    if (data && id_can_toggle(id)) entity_set(world, entity, id, data);
    return toggle(world, entity, id, true);
}

static ecsuite_status disable(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id) {
    return toggle(world, entity, id, false);
}

const ecsuite_transactions toggles_extension = {
    .size = sizeof(ecsuite_transactions),
    .enable = enable,
    .disable = disable,
    .state = state,
};
