#include "extensions.h"
#include "world.h"

/* ecs_dim takes a total, and flecs counts the bytes of its index in 32 bits. */
static ecsuite_status reserve(ecsuite_world *world, uint64_t more_entities) {
    if (more_entities > INT32_MAX / 16) return ECSUITE_UNSUPPORTED;
    ecs_dim(world->ecs, ecs_get_entities(world->ecs).alive_count + (int32_t)more_entities);
    return ECSUITE_OK;
}

const ecsuite_growth growth_extension = {.size = sizeof(ecsuite_growth), .reserve = reserve};
