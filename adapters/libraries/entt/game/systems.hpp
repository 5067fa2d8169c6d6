/* A game's systems. Every entity has a Position, so a system gets it without asking, and no group
 * need listen to that storage. */
#ifndef ADAPTERS_ENTT_GAME_SYSTEMS_HPP
#define ADAPTERS_ENTT_GAME_SYSTEMS_HPP

#include "game/groups.hpp"

class game_system {
  public:
    game_system(const std::vector<pool> &pools, const ecsuite_game_system &terms)
        : reads{pools[terms.reads]} {
        for (const std::uint32_t type : ecsuite::each(terms.with)) with.push_back(pools[type]);
        for (const std::uint32_t type : ecsuite::each(terms.without))
            without.push_back(pools[type]);
    }

    /* Whether a group now owns the storage that it reads. */
    bool try_to_own() {
        group = make_group(reads, with, without);
        return group != nullptr;
    }

    std::uint64_t run(storage_of<Position> &positions) const {
        return reads.typed([&](const auto &values) { return run_over(values, positions); });
    }

  private:
    template <typename Storage>
    [[gnu::flatten, gnu::noinline]] std::uint64_t run_over(const Storage &values,
                                                           storage_of<Position> &positions) const {
        const auto all = [](entt::entity) { return true; };
        if (group || (with.empty() && without.empty())) {
            return fold_rows(values, group ? group->size() : values.size(), positions, all);
        }

        /* From here on it is a view, led by the smallest storage. EnTT's own would need a type for
         * each mix of sizes, and its runtime view is slower than what a user would have. */
        const entt::sparse_set *leader = &values;
        for (const pool &each : with) {
            if (each.holders().size() < leader->size()) leader = &each.holders();
        }
        if (with.size() + without.size() == 1) {
            const bool wanted = without.empty();
            const entt::sparse_set &only = (wanted ? with : without).front().holders();
            if (leader == &only) return fold_holders(only, values, positions, all);
            return fold_rows(
                values, values.size(), positions,
                [&only, wanted](entt::entity entity) { return only.contains(entity) == wanted; });
        }
        const auto fits = [this, leader](entt::entity entity) {
            for (const pool &each : with) {
                if (&each.holders() != leader && !each.holders().contains(entity)) return false;
            }
            for (const pool &each : without) {
                if (each.holders().contains(entity)) return false;
            }
            return true;
        };
        if (leader == &values) return fold_rows(values, values.size(), positions, fits);
        return fold_holders(*leader, values, positions, fits);
    }

    template <typename Storage, typename Fits>
    static std::uint64_t fold_rows(const Storage &values, std::size_t rows,
                                   storage_of<Position> &positions, Fits fits) {
        const entt::entity *holders = values.data();
        std::uint64_t matches = 0;
        for (std::size_t row = 0; row < rows; row++) {
            if (!fits(holders[row])) continue;
            positions.get(holders[row]).y += static_cast<float>(value_at(values, row));
            matches++;
        }
        return matches;
    }

    template <typename Storage, typename Fits>
    static std::uint64_t fold_holders(const entt::sparse_set &leader, const Storage &values,
                                      storage_of<Position> &positions, Fits fits) {
        std::uint64_t matches = 0;
        for (const entt::entity entity : leader) {
            if (!values.contains(entity) || !fits(entity)) continue;
            positions.get(entity).y += static_cast<float>(value_of(values, entity));
            matches++;
        }
        return matches;
    }

    pool reads;
    std::vector<pool> with, without;
    std::unique_ptr<owning_group> group;
};

/* Gives a group to each system that filters, where that is allowed and pays. */
inline std::vector<game_system> make_systems(const ecsuite_game &game,
                                             const std::vector<pool> &pools) {
    std::vector<game_system> systems;
    std::vector<std::uint32_t> filtered_by(game.type_count);
    for (const ecsuite_game_system &terms :
         ecsuite::batch<ecsuite_game_system>{game.systems, game.system_count}) {
        systems.emplace_back(pools, terms);
        for (const std::uint32_t type : ecsuite::each(terms.with)) filtered_by[type]++;
        for (const std::uint32_t type : ecsuite::each(terms.without)) filtered_by[type]++;
    }

    /* Each change to a storage calls every group that filters by it. */
    constexpr std::uint32_t most_listeners = 16;
    const auto is_quiet = [&](const ecsuite_game_types &filter) {
        return std::all_of(filter.items, filter.items + filter.count,
                           [&](std::uint32_t type) { return filtered_by[type] <= most_listeners; });
    };

    /* A storage has one owner. Systems that exclude come first, as a view cannot narrow them. */
    std::vector<bool> owned(game.type_count);
    for (const bool excluding : {true, false}) {
        for (std::uint32_t i = 0; i < game.system_count; i++) {
            const ecsuite_game_system &terms = game.systems[i];
            if ((excluding ? terms.without : terms.with).count == 0 || owned[terms.reads]) continue;
            if (!is_quiet(terms.with) || !is_quiet(terms.without)) continue;
            owned[terms.reads] = systems[i].try_to_own();
        }
    }
    return systems;
}

#endif
