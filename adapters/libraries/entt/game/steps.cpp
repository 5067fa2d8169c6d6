/* The steps of games. As in the timed loops, storages are held by reference, and loops are
 * flattened since gcc stops inlining in a file this large. */
#include "extensions.hpp"
#include "game/hierarchy.hpp"
#include "game/systems.hpp"

#include <optional>

namespace {

/* Each relation is a named storage of these. A dead target's version gives it away. */
struct Target {
    entt::entity entity;
};

class play {
  public:
    static constexpr const char *relations_note = "keeps parents and targets in components";
    static constexpr const char *reserve_code =
        "registry.storage<entt::entity>().reserve(capacity);\n"
        "registry.storage<Position>().reserve(capacity);\n"
        "registry.storage<Velocity>().reserve(capacity);";

    /* Every destroy visits every storage, so only those that the game uses are made. */
    explicit play(const ecsuite_game &to_play) : game{to_play} {
        if (const char *refusal = refusal_of(game.entities)) throw ecsuite::cannot_play{refusal};
        entt::id_type name = 0;
        for (; name < game.type_count; name++)
            pools.emplace_back(registry, name, game.types[name].size);
        while (targets.size() < game.relations)
            targets.push_back(&registry.storage<Target>(name++));
        if (game.depth != 0) tree.emplace(registry, name, game.depth);
        systems = make_systems(game, pools);
    }

    void reserve(std::uint32_t capacity) {
        registry.storage<entt::entity>().reserve(capacity);
        positions.reserve(capacity);
        velocities.reserve(capacity);
    }

    /* Values go a type at a time, over runs of births that are short enough to stay in the cache.
     */
    void spawn(std::uint32_t shape, ecsuite::births births) {
        constexpr std::size_t longest_run = 256;
        ecsuite_game_change values[longest_run];
        const auto depth = static_cast<std::uint32_t>(game.shapes[shape].depth);
        for (std::size_t done = 0; done < births.count; done += longest_run) {
            const ecsuite::births run{births.items + done,
                                      std::min(longest_run, births.count - done)};
            create(run, values);
            for (const std::uint32_t type : ecsuite::each(game.shapes[shape].types))
                add(type, {values, run.count});
            if (depth != 0) adopt(run, depth);
        }
    }

    [[gnu::flatten]] void destroy(bool, ecsuite::numbers dying) {
        if (tree) {
            for (const std::uint32_t number : dying) tree->destroy(handles[number]);
        } else {
            for (const std::uint32_t number : dying) registry.destroy(handles[number]);
        }
    }

    void add(std::uint32_t type, ecsuite::changes values) {
        pools[type].typed([&](auto &storage) { emplace(storage, values); });
    }

    /* erase() is a virtual call, whatever is known of the storage. */
    [[gnu::flatten]] void remove(std::uint32_t type, ecsuite::numbers holders) {
        entt::sparse_set &storage = pools[type].holders();
        for (const std::uint32_t number : holders) storage.erase(handles[number]);
    }

    [[gnu::flatten]] std::uint64_t move() {
        return move_all();
    }

    std::uint64_t run_system(std::uint32_t system) {
        return systems[system].run(positions);
    }

    [[gnu::flatten]] std::uint64_t look_up(ecsuite::numbers picks) const {
        std::uint64_t tally = 0;
        for (const std::uint32_t number : picks) tally += sum_of_position(handles[number]);
        return tally;
    }

    [[gnu::flatten]] std::uint64_t read(std::uint32_t type, ecsuite::numbers picks) const {
        return pools[type].typed([&](const auto &storage) {
            std::uint64_t tally = 0;
            for (const std::uint32_t number : picks) {
                if (storage.contains(handles[number])) tally += value_of(storage, handles[number]);
            }
            return tally;
        });
    }

    [[gnu::flatten]] void reparent(ecsuite::changes parents) {
        for (const auto [child, parent] : parents) tree->reparent(handles[child], handles[parent]);
    }

    [[gnu::flatten]] std::uint64_t propagate() {
        if (!tree) return 0;
        return tree->descend([this](entt::entity child, entt::entity parent) {
            positions.get(child).z = positions.get(parent).z + velocities.get(child).z;
        });
    }

    [[gnu::flatten]] void retarget(std::uint32_t relation, ecsuite::changes changes) {
        storage_of<Target> &held = *targets[relation];
        for (const auto [source, target] : changes) {
            if (held.contains(handles[source])) {
                held.get(handles[source]).entity = handles[target];
            } else {
                held.emplace(handles[source], handles[target]);
            }
        }
    }

    [[gnu::flatten]] std::uint64_t follow(std::uint32_t relation, ecsuite::numbers sources) const {
        const storage_of<Target> &held = *targets[relation];
        std::uint64_t tally = 0;
        for (const std::uint32_t number : sources) {
            tally += sum_of_position(held.get(handles[number]).entity);
        }
        return tally;
    }

  private:
    [[gnu::flatten]] void create(ecsuite::births births, ecsuite_game_change *values) {
        for (const ecsuite_game_birth &birth : births) {
            const entt::entity entity = handles[birth.entity] = registry.create();
            positions.emplace(entity, birth.position);
            velocities.emplace(entity, birth.velocity);
            *values++ = {birth.entity, birth.value};
        }
    }

    [[gnu::flatten]] void adopt(ecsuite::births births, std::uint32_t depth) {
        for (const ecsuite_game_birth &birth : births) {
            tree->adopt(handles[birth.parent], handles[birth.entity], depth);
        }
    }

    template <typename Storage>
    [[gnu::flatten, gnu::noinline]] void emplace(Storage &storage, ecsuite::changes values) {
        for (const ecsuite_game_change &change : values) {
            if constexpr (holds_tags<Storage>) {
                storage.emplace(handles[change.entity]);
            } else {
                storage.emplace(handles[change.entity], change.to);
            }
        }
    }

    /* contains() compares versions. */
    std::uint32_t sum_of_position(entt::entity entity) const {
        return positions.contains(entity) ? ecsuite_game_sum(&positions.get(entity)) : 0;
    }

    const ecsuite_game &game;
    entt::entity *const handles = reinterpret_cast<entt::entity *>(game.handles);
    entt::registry registry;
    storage_of<Position> &positions = registry.storage<Position>();
    storage_of<Velocity> &velocities = registry.storage<Velocity>();
    decltype(mover_of(registry)) move_all = mover_of(registry);
    std::vector<pool> pools;
    std::vector<storage_of<Target> *> targets;
    std::optional<hierarchy> tree;
    std::vector<game_system> systems;
};

} /* namespace */

const ecsuite_game_steps game_extension = ecsuite::steps_of<play>();
