/* What the timed loops and the games share: Position, Velocity, and how they are moved. */
#ifndef ADAPTERS_ENTT_TIMED_MOTION_HPP
#define ADAPTERS_ENTT_TIMED_MOTION_HPP

#include <ecsuite/timed.h>

#include <entt/entity/registry.hpp>

#include <algorithm>

struct Position : ecsuite_vec3 {};
struct Velocity : ecsuite_vec3 {};

template <typename Value> using storage_of = entt::storage_for_t<Value>;

/* Null, or why a registry cannot hold so many. */
inline const char *refusal_of(std::uint32_t entities) {
    if (entities <= entt::entt_traits<entt::entity>::entity_mask) return nullptr;
    return "EnTT's default ids end at 1,048,575 entities";
}

/* Calls visit(value...) for the first `count` rows of storages that are in the same order. A page
 * is a plain array, over which the compiler can vectorise, as it cannot through each(). */
template <typename Visit, typename... Storage>
std::uint64_t for_each_row(std::size_t count, Visit visit, Storage &...storage) {
    constexpr std::size_t page_size = ENTT_PACKED_PAGE;
    for (std::size_t page = 0; page * page_size < count; page++) {
        const std::size_t rows = std::min(page_size, count - page * page_size);
        [&](auto *__restrict... values) {
            for (std::size_t row = 0; row < rows; row++) visit(values[row]...);
        }(storage.raw()[page]...);
    }
    return count;
}

/* Gives a function that moves every entity and returns their number. It runs on a full-owning
 * group, or on a view in the build that has no groups. */
inline auto mover_of(entt::registry &registry) {
    const auto move = [](Position &position, const Velocity &velocity) {
        position.x += velocity.x;
        position.y += velocity.y;
        position.z += velocity.z;
    };
#ifdef ENTT_NO_MIXIN
    return [move, view = registry.view<Position, const Velocity>()] {
        std::uint64_t visits = 0;
        view.each([&](Position &position, const Velocity &velocity) {
            move(position, velocity);
            visits++;
        });
        return visits;
    };
#else
    return
        [move, &positions = registry.storage<Position>(),
         &velocities = registry.storage<Velocity>(), group = registry.group<Position, Velocity>()] {
            return for_each_row(group.size(), move, positions, velocities);
        };
#endif
}

#endif
