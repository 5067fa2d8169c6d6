#ifndef ADAPTERS_FLECS_OWNERSHIP_H
#define ADAPTERS_FLECS_OWNERSHIP_H

#include <flecs.h>

/* The hooks of an owning type. flecs derives its others from these four. */
extern const ecs_type_hooks_t owning_hooks;

#endif
