/* The loops that show what a registry keeps and reserves. */
#include "timed/footprint.hpp"

#include <deque>

void time_shrink(scene &world) {
    const ecsuite_job *job = world.job;
    std::vector<storage_of<Tag> *> stages;
    stages.reserve(ECSUITE_TIMED_STAGES);
    for (entt::id_type name = 0; name < ECSUITE_TIMED_STAGES; name++) {
        stages.push_back(&world.registry.storage<Tag>(name));
    }
    const auto stages_passed = [&](entt::entity entity) {
        return static_cast<std::uint64_t>(
            std::count_if(stages.begin(), stages.end(),
                          [=](const auto *stage) { return stage->contains(entity); }));
    };
    while (job->next(job)) {
        job->start(job);
        world.fill();
        for (auto *stage : stages) {
            for (std::uint32_t i = 0; i < job->entities; i++) stage->emplace(world.handles[i]);
        }
        for (std::uint32_t k = ECSUITE_TIMED_SURVIVORS; k < job->entities; k++) {
            world.registry.destroy(world.handles[job->order[k]]);
        }
        for (auto [name, storage] : world.registry.storage()) storage.shrink_to_fit();
        world.registry.storage<entt::entity>().shrink_to_fit();
        world.stop(0, stages_passed);
    }
}

[[gnu::flatten]] void time_worlds(scene &unused) {
    const ecsuite_job *job = unused.job;
    const ecsuite_vec3 *positions = job->positions;
    const ecsuite_vec3 *velocities = job->velocities;
    const std::uint32_t count = job->entities;
    while (job->next(job)) {
        std::deque<scene> worlds;
        job->start(job);
        for (std::uint32_t first = 0; first < count; first += ECSUITE_TIMED_WORLD_SIZE) {
            scene &world = worlds.emplace_back(job);
            const std::uint32_t end = std::min(count, first + ECSUITE_TIMED_WORLD_SIZE);
            for (std::uint32_t i = first; i < end; i++) world.spawn(positions[i], velocities[i]);
        }
        if (!job->stop(job, 0)) continue;
        for (scene &world : worlds) world.show([](entt::entity) { return 0U; });
    }
}
