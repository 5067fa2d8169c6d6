/* The loops of docs/workloads.md. Each starts from a scene with no entities.
 *
 * In a file this large gcc stops inlining, which costs EnTT a third more instructions than in a
 * small program. The loops that suffer are flattened to undo that. */
#include "extensions.hpp"
#include "timed/footprint.hpp"
#include "timed/frame.hpp"
#include "timed/signals.hpp"

#include <string_view>

namespace {

struct Filler {
    char bytes[104];
};

struct Body {
    ecsuite_vec3 position, velocity;
    Filler filler;
};

[[gnu::flatten]] void spawn_destroy(scene &world) {
    const ecsuite_job *job = world.job;
    const ecsuite_vec3 *positions = job->positions;
    const ecsuite_vec3 *velocities = job->velocities;
    entt::entity *handles = world.handles;
    const std::uint32_t count = job->entities;
    while (job->next(job)) {
        job->start(job);
        for (std::uint32_t i = 0; i < count; i++)
            handles[i] = world.spawn(positions[i], velocities[i]);
        world.stop();

        const std::vector<entt::entity> ordered = world.handles_in_order();
        job->start(job);
        for (const entt::entity entity : ordered) world.registry.destroy(entity);
        world.stop();
    }
}

[[gnu::flatten]] void spawn_bulk(scene &world) {
    const ecsuite_job *job = world.job;
    entt::entity *first = world.handles;
    entt::entity *last = first + job->entities;
    std::vector<Position> positions;
    std::vector<Velocity> velocities;
    for (std::uint32_t i = 0; i < job->entities; i++) {
        positions.push_back({job->positions[i]});
        velocities.push_back({job->velocities[i]});
    }
    while (job->next(job)) {
        job->start(job);
        world.registry.create(first, last);
        world.positions.insert(first, last, positions.data());
        world.velocities.insert(first, last, velocities.data());
        world.stop();
        world.registry.clear();
    }
}

[[gnu::flatten]] void spawn_worst(scene &world) {
    const ecsuite_job *job = world.job;
    while (job->next(job)) {
        job->start(job);
        for (std::uint32_t i = 0; i < job->entities; i++) {
            world.handles[i] = world.spawn(job->positions[i], job->velocities[i]);
            job->tick(job);
        }
        world.stop();
    }
}

[[gnu::flatten]] void add_remove(scene &world) {
    const ecsuite_job *job = world.job;
    const entt::entity *handles = world.handles;
    const std::uint32_t count = job->entities;
    auto &healths = world.registry.storage<Health>();
    world.fill();
    while (job->next(job)) {
        job->start(job);
        for (std::uint32_t i = 0; i < count; i++) healths.emplace(handles[i], i + 1);
        world.stop();

        job->start(job);
        for (std::uint32_t i = 0; i < count; i++) healths.erase(handles[i]);
        world.stop();
    }
}

/* `contains` compares versions, so it notices a dead handle. */
void get_random(scene &world) {
    const ecsuite_job *job = world.job;
    const auto &positions = world.positions;
    world.fill();
    const std::vector<entt::entity> ordered = world.handles_in_order();
    while (job->next(job)) {
        std::uint64_t tally = 0;
        job->start(job);
        for (const entt::entity entity : ordered) {
            if (positions.contains(entity)) tally += ecsuite_bits(positions.get(entity).x);
        }
        world.stop(tally);
    }
}

void has(scene &world) {
    const ecsuite_job *job = world.job;
    auto &healths = world.registry.storage<Health>();
    world.fill();
    for (std::uint32_t i = 1; i < job->entities; i += 2) healths.emplace(world.handles[i], i + 1);
    const std::vector<entt::entity> ordered = world.handles_in_order();
    while (job->next(job)) {
        std::uint64_t tally = 0;
        job->start(job);
        for (const entt::entity entity : ordered) tally += healths.contains(entity);
        world.stop(tally);
    }
}

[[gnu::flatten]] void iterate(scene &world) {
    const ecsuite_job *job = world.job;
    const auto move_all = world.mover();
    const auto first_tag = [&](entt::entity entity) { return world.registry.all_of<Tag0>(entity); };
    world.fill();
    while (job->next(job)) {
        job->start(job);
        world.stop(move_all(), first_tag);
    }
}

void nudge(ecsuite_vec3 &position) {
    position.x += 1;
    position.y += 1;
    position.z += 1;
}

void layout_columns(scene &world) {
    const ecsuite_job *job = world.job;
    const auto nudge_position = [](Position &position) { nudge(position); };
    world.fill();
    world.registry.insert<Filler>(world.handles, world.handles + job->entities);
    while (job->next(job)) {
        job->start(job);
        world.stop(for_each_row(world.positions.size(), nudge_position, world.positions));
    }
}

void layout_structs(scene &world) {
    const ecsuite_job *job = world.job;
    const auto nudge_body = [](Body &body) { nudge(body.position); };
    auto &bodies = world.registry.storage<Body>();
    for (std::uint32_t i = 0; i < job->entities; i++) {
        bodies.emplace(world.registry.create(), job->positions[i], job->velocities[i], Filler{});
    }
    while (job->next(job)) {
        job->start(job);
        if (!job->stop(job, for_each_row(bodies.size(), nudge_body, bodies))) continue;
        for (const Body &body : bodies) job->show(job, &body.position, &body.velocity, 0);
    }
}

void frame(scene &world) {
    switch (world.job->component_size) {
    case 16: return frame_loop<16>{world}.run();
    case 64: return frame_loop<64>{world}.run();
    case 256: return frame_loop<256>{world}.run();
    default: return frame_loop<512>{world}.run();
    }
}

constexpr std::pair<std::string_view, void (*)(scene &)> loops[] = {
    {"spawn_destroy", spawn_destroy},
    {"spawn_bulk", spawn_bulk},
    {"spawn_worst", spawn_worst},
    {"add_remove", add_remove},
    {"get_random", get_random},
    {"get_batch", get_random}, /* EnTT has no batch get */
    {"has", has},
    {"iterate", iterate},
    {"layout_columns", layout_columns},
    {"layout_structs", layout_structs},
    {"frame", frame},
    {"shrink", time_shrink},
    {"worlds", time_worlds},
#ifndef ENTT_NO_MIXIN
    {"observed", time_observed},
    {"poll", time_poll},
#endif
};

const char *run(const ecsuite_job *job) {
    const bool is_spread = std::string_view{job->loop} == "worlds";
    if (const char *refusal = is_spread ? nullptr : refusal_of(job->entities)) return refusal;
    for (const auto &[name, loop] : loops) {
        if (name != job->loop) continue;
        scene world{job};
        loop(world);
        return nullptr;
    }
    return "EnTT has no such feature";
}

} /* namespace */

const ecsuite_timed timed_extension{sizeof(ecsuite_timed), run};
