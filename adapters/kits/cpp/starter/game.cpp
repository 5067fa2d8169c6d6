/* The steps that `ecsuite bench` and `ecsuite growth` play. include/ecsuite/game.h describes each
 * one. */
#include <ecsuite_game.hpp>

#include "toy.hpp"

namespace {

struct Position : ecsuite_vec3 {};
struct Velocity : ecsuite_vec3 {};
/* Named by the child's depth, so that parents can be visited first. */
struct Parent {
    toy::entity entity;
};
/* Named by its relation. */
struct Target {
    toy::entity entity;
};

class play {
  public:
    static constexpr const char *relations_note = "keeps parents and targets in components";

    /* A library that cannot play the game would throw ecsuite::cannot_play{"why"}. */
    explicit play(const ecsuite_game &to_play) : game{to_play}, handles{game.handles} {}

    void spawn(uint32_t shape, ecsuite::births births) {
        const auto depth = static_cast<unsigned>(game.shapes[shape].depth);
        for (const ecsuite_game_birth &birth : births) {
            const toy::entity entity = handles[birth.entity] = registry.create();
            registry.assign(entity, Position{birth.position});
            registry.assign(entity, Velocity{birth.velocity});
            if (depth != 0) registry.assign(entity, Parent{handles[birth.parent]}, depth);
        }
        for (const uint32_t type : ecsuite::each(game.shapes[shape].types)) {
            with_type(type, [&](auto tag) {
                using Component = typename decltype(tag)::type;
                for (const ecsuite_game_birth &birth : births) {
                    registry.assign(handles[birth.entity], Component{birth.value}, type);
                }
            });
        }
    }

    void destroy(bool parents, ecsuite::numbers dying) {
        for (const uint32_t number : dying) registry.destroy(handles[number]);
        if (!parents) return;
        descend([&](toy::entity child, toy::entity parent) {
            if (!registry.valid(parent)) registry.destroy(child);
        });
    }

    void add(uint32_t type, ecsuite::changes values) {
        with_type(type, [&](auto tag) {
            using Component = typename decltype(tag)::type;
            for (const auto [number, value] : values)
                registry.assign(handles[number], Component{value}, type);
        });
    }

    void remove(uint32_t type, ecsuite::numbers holders) {
        const toy::key component = key_of(type);
        for (const uint32_t number : holders) registry.remove(handles[number], component);
    }

    uint64_t move() {
        const auto movers = registry.matching({typeid(Position), typeid(Velocity)});
        for (const toy::entity entity : movers) {
            Position &position = *registry.find<Position>(entity);
            const Velocity &velocity = *registry.find<Velocity>(entity);
            position.x += velocity.x;
            position.y += velocity.y;
            position.z += velocity.z;
        }
        return movers.size();
    }

    uint64_t run_system(uint32_t number) {
        const ecsuite_game_system &system = game.systems[number];
        const auto reads = static_cast<uint32_t>(system.reads);
        std::vector<toy::key> all{key_of(reads), typeid(Position)}, none;
        for (const uint32_t type : ecsuite::each(system.with)) all.push_back(key_of(type));
        for (const uint32_t type : ecsuite::each(system.without)) none.push_back(key_of(type));
        const auto matches = registry.matching(all, none);
        with_type(reads, [&](auto tag) {
            using Component = typename decltype(tag)::type;
            for (const toy::entity entity : matches) {
                const uint32_t value = registry.find<Component>(entity, reads)->value();
                registry.find<Position>(entity)->y += static_cast<float>(value);
            }
        });
        return matches.size();
    }

    uint64_t look_up(ecsuite::numbers picks) {
        uint64_t tally = 0;
        for (const uint32_t number : picks)
            tally += ecsuite_game_sum(registry.find<Position>(handles[number]));
        return tally;
    }

    uint64_t read(uint32_t type, ecsuite::numbers picks) {
        uint64_t tally = 0;
        with_type(type, [&](auto tag) {
            using Component = typename decltype(tag)::type;
            for (const uint32_t number : picks) {
                if (const auto *held = registry.find<Component>(handles[number], type))
                    tally += held->value();
            }
        });
        return tally;
    }

    void reparent(ecsuite::changes parents) {
        for (const auto [child, parent] : parents) {
            unsigned depth = 1;
            while (!registry.find<Parent>(handles[child], depth)) depth++;
            registry.assign(handles[child], Parent{handles[parent]}, depth);
        }
    }

    uint64_t propagate() {
        uint64_t children = 0;
        descend([&](toy::entity child, toy::entity parent) {
            registry.find<Position>(child)->z =
                registry.find<Position>(parent)->z + registry.find<Velocity>(child)->z;
            children++;
        });
        return children;
    }

    void retarget(uint32_t relation, ecsuite::changes targets) {
        for (const auto [source, target] : targets)
            registry.assign(handles[source], Target{handles[target]}, relation);
    }

    uint64_t follow(uint32_t relation, ecsuite::numbers sources) {
        uint64_t tally = 0;
        for (const uint32_t number : sources) {
            const toy::entity target = registry.find<Target>(handles[number], relation)->entity;
            tally += ecsuite_game_sum(registry.find<Position>(target));
        }
        return tally;
    }

  private:
    /* Types of one size share a C++ type, and are named by their numbers. */
    template <typename Visitor> void with_type(uint32_t type, Visitor visit) const {
        ecsuite::with_size(game.types[type].size, visit);
    }

    toy::key key_of(uint32_t type) const {
        return ecsuite::with_size(game.types[type].size, [&](auto tag) {
            return toy::key{typeid(typename decltype(tag)::type), type};
        });
    }

    template <typename Visitor> void descend(Visitor visit) {
        for (unsigned depth = 1; depth <= game.depth; depth++) {
            for (const toy::entity child : registry.matching({toy::key{typeid(Parent), depth}})) {
                visit(child, registry.find<Parent>(child, depth)->entity);
            }
        }
    }

    const ecsuite_game &game;
    toy::entity *handles;
    toy::registry registry;
};

} /* namespace */

extern const ecsuite_game_steps game_steps = ecsuite::steps_of<play>();
