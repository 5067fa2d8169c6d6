#ifndef ADAPTERS_ENTT_TIMED_FRAME_HPP
#define ADAPTERS_ENTT_TIMED_FRAME_HPP

#include "timed/scene.hpp"

/* The `frame` loop, for a Payload of `Size` bytes. */
template <std::size_t Size> class frame_loop {
    struct Payload {
        std::uint32_t words[Size / sizeof(std::uint32_t)];
    };

  public:
    explicit frame_loop(scene &empty) : world{empty} {}

    void run() {
        const ecsuite_job *job = world.job;
        const auto move_all = world.mover();
        const auto age_all = ager();
        const auto heal = [](Health &health) { health.points++; };
        for (std::uint32_t i = 0; i < job->entities; i++) spawn(i);
        while (job->next(job)) {
            job->start(job);
            std::uint64_t tally = move_all();
            tally += age_all();
            tally += for_each_row(healths.size(), heal, healths);
            tally += look_up(job->frame->lookups);
            toggle_health(job->frame->toggles);
            replace(job->frame->deaths);
            world.stop(tally, [this](entt::entity entity) {
                return world.health_of(entity) +
                       (std::uint64_t{payloads.get(entity).words[0]} << 32);
            });
        }
    }

  private:
    auto ager() {
#ifdef ENTT_NO_MIXIN
        return [view = world.registry.view<Payload>(entt::exclude<Tag0>)] {
            std::uint64_t visits = 0;
            view.each([&](Payload &payload) {
                payload.words[0]++;
                visits++;
            });
            return visits;
        };
#else
        return [this, group = world.registry.group<Payload>(entt::get<>, entt::exclude<Tag0>)] {
            const auto age = [](Payload &payload) { payload.words[0]++; };
            return for_each_row(group.size(), age, payloads);
        };
#endif
    }

    void spawn(std::uint32_t number) {
        Payload payload;
        std::fill(std::begin(payload.words), std::end(payload.words), number);
        payloads.emplace(world.spawn_number(number), payload);
    }

    std::uint64_t look_up(ecsuite_picks picks) const {
        std::uint64_t tally = 0;
        for (std::uint64_t k = 0; k < picks.count; k++) {
            const entt::entity entity = world.handles[picks.numbers[k]];
            if (!world.positions.contains(entity) || !payloads.contains(entity)) continue;
            tally += ecsuite_bits(world.positions.get(entity).x);
            tally += payloads.get(entity).words[0];
        }
        return tally;
    }

    [[gnu::flatten]] void toggle_health(ecsuite_picks picks) {
        for (std::uint64_t k = 0; k < picks.count; k++) {
            const entt::entity entity = world.handles[picks.numbers[k]];
            if (!healths.remove(entity)) healths.emplace(entity, 1U);
        }
    }

    [[gnu::flatten]] void replace(ecsuite_picks picks) {
        for (std::uint64_t k = 0; k < picks.count; k++) {
            world.registry.destroy(world.handles[picks.numbers[k]]);
        }
        for (std::uint64_t k = 0; k < picks.count; k++) spawn(picks.numbers[k]);
    }

    scene &world;
    storage_of<Payload> &payloads = world.registry.storage<Payload>();
    storage_of<Health> &healths = world.registry.storage<Health>();
};

#endif
