#ifndef ADAPTERS_ENTT_TIMED_FOOTPRINT_HPP
#define ADAPTERS_ENTT_TIMED_FOOTPRINT_HPP

#include "timed/scene.hpp"

void time_shrink(scene &world);
void time_worlds(scene &unused);

#endif
