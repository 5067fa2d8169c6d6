#ifndef ADAPTERS_ENTT_TIMED_SIGNALS_HPP
#define ADAPTERS_ENTT_TIMED_SIGNALS_HPP

#include "timed/scene.hpp"

void time_observed(scene &world);
void time_poll(scene &world);

#endif
