/* The loops that need signals, which the build without the mixin lacks. */
#include "timed/signals.hpp"

namespace {

struct counter {
    std::uint64_t events = 0;

    void count() {
        events++;
    }
};

} /* namespace */

[[gnu::flatten]] void time_observed(scene &world) {
    const ecsuite_job *job = world.job;
    counter heard;
    const entt::scoped_connection births =
        world.positions.on_construct().connect<&counter::count>(heard);
    const entt::scoped_connection deaths =
        world.positions.on_destroy().connect<&counter::count>(heard);
    while (job->next(job)) {
        job->start(job);
        for (std::uint32_t i = 0; i < job->entities; i++)
            world.handles[i] = world.spawn(job->positions[i], job->velocities[i]);
        world.stop(std::exchange(heard.events, 0));

        const std::vector<entt::entity> ordered = world.handles_in_order();
        job->start(job);
        for (const entt::entity entity : ordered) world.registry.destroy(entity);
        world.stop(std::exchange(heard.events, 0));
    }
}

[[gnu::flatten]] void time_poll(scene &world) {
    const ecsuite_job *job = world.job;
    auto &healths = world.registry.storage<Health>();
    world.fill();
    healths.insert(world.handles, world.handles + job->entities, Health{0});
    auto &changed = world.registry.storage<entt::reactive>().on_update<Health>();
    const std::vector<entt::entity> ordered = world.handles_in_order();
    const std::uint32_t writes = job->writes;
    for (std::uint32_t pass = 1; job->next(job); pass++) {
        job->start(job);
        for (std::uint32_t k = 0; k < writes; k++)
            healths.patch(ordered[k], [pass](Health &health) { health.points = pass; });
        world.stop(writes);

        job->start(job);
        std::uint64_t fresh = 0;
        for (const entt::entity entity : changed) fresh += healths.get(entity).points == pass;
        changed.clear();
        world.stop(fresh);
    }
}
