/* The registry that the timed loops share. It keeps references to its storages, which spares the
 * hash lookup that each call on the registry makes. */
#ifndef ADAPTERS_ENTT_TIMED_SCENE_HPP
#define ADAPTERS_ENTT_TIMED_SCENE_HPP

#include "timed/motion.hpp"

#include <vector>

struct Health {
    std::uint32_t points;
};

/* Tag0 is a type of its own. The others are named storages of one type. */
struct Tag0 {};
struct Tag {};

struct scene {
    const ecsuite_job *job;
    entt::registry registry;
    storage_of<Position> &positions = registry.storage<Position>();
    storage_of<Velocity> &velocities = registry.storage<Velocity>();
    std::vector<entt::sparse_set *> tags;
    entt::entity *handles = reinterpret_cast<entt::entity *>(job->handles);

    /* Every destroy visits every storage, so only those that the job uses are made. */
    explicit scene(const ecsuite_job *to_run) : job{to_run} {
        if (job->archetypes > 1) tags.push_back(&registry.storage<Tag0>());
        for (entt::id_type bit = 1; 1U << bit < job->archetypes; bit++) {
            tags.push_back(&registry.storage<Tag>(bit));
        }
    }

    entt::entity spawn(const ecsuite_vec3 &position, const ecsuite_vec3 &velocity) {
        const entt::entity entity = registry.create();
        positions.emplace(entity, position);
        velocities.emplace(entity, velocity);
        return entity;
    }

    /* Spawns entity `number` with its tags, and keeps its handle. */
    entt::entity spawn_number(std::uint32_t number) {
        const entt::entity entity = spawn(job->positions[number], job->velocities[number]);
        const std::uint32_t bits = number % job->archetypes;
        for (std::size_t bit = 0; bit < tags.size(); bit++) {
            if (bits >> bit & 1) tags[bit]->push(entity);
        }
        return handles[number] = entity;
    }

    void fill() {
        for (std::uint32_t i = 0; i < job->entities; i++) spawn_number(i);
    }

    std::vector<entt::entity> handles_in_order() const {
        std::vector<entt::entity> ordered(job->entities);
        for (std::uint32_t k = 0; k < job->entities; k++) ordered[k] = handles[job->order[k]];
        return ordered;
    }

    auto mover() {
        return mover_of(registry);
    }

    std::uint64_t health_of(entt::entity entity) const {
        const Health *health = registry.try_get<Health>(entity);
        return health ? health->points : 0;
    }

    template <typename Mark> void show(Mark mark) {
        for (const auto &[entity, position, velocity] :
             registry.view<Position, Velocity>().each()) {
            job->show(job, &position, &velocity, mark(entity));
        }
    }

    /* Closes a region, and shows the world if the suite asks. */
    template <typename Mark> void stop(std::uint64_t tally, Mark mark) {
        if (job->stop(job, tally)) show(mark);
    }

    void stop(std::uint64_t tally = 0) {
        stop(tally, [this](entt::entity entity) { return health_of(entity); });
    }
};

#endif
