#ifndef ADAPTERS_FLECS_COMMANDS_H
#define ADAPTERS_FLECS_COMMANDS_H

#include "world.h"

#include <ecsuite/commands.h>

/* Makes the command's calls on a stage. Gives their subject, which a spawn makes. */
ecs_entity_t command_record(ecsuite_world *world, ecs_world_t *stage, ecs_entity_t subject,
                            const ecsuite_command *command);

#endif
