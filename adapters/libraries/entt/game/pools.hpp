/* A game's types, each a storage named by its number. Types of one size share a C++ type. */
#ifndef ADAPTERS_ENTT_GAME_POOLS_HPP
#define ADAPTERS_ENTT_GAME_POOLS_HPP

#include "ecsuite_game.hpp"
#include "timed/motion.hpp"

#include <vector>

class pool {
  public:
    pool(entt::registry &registry, entt::id_type name, std::uint32_t value_size)
        : size{value_size}, set{ecsuite::with_size(size, [&](auto tag) -> entt::sparse_set * {
              return &registry.storage<typename decltype(tag)::type>(name);
          })} {}

    entt::sparse_set &holders() const {
        return *set;
    }

    /* Calls `visit`, a generic lambda, with the storage under its own type. */
    template <typename Visitor> decltype(auto) typed(Visitor visit) const {
        return ecsuite::with_size(size, [&](auto tag) {
            return visit(static_cast<storage_of<typename decltype(tag)::type> &>(*set));
        });
    }

  private:
    std::uint32_t size;
    entt::sparse_set *set;
};

/* The storage of a tag holds no values. */
template <typename Storage>
constexpr bool holds_tags = std::is_empty_v<typename Storage::element_type>;

template <typename Storage> std::uint32_t value_of(const Storage &storage, entt::entity holder) {
    if constexpr (holds_tags<Storage>) {
        return Storage::element_type::value();
    } else {
        return storage.get(holder).value();
    }
}

template <typename Storage> std::uint32_t value_at(const Storage &storage, std::size_t row) {
    if constexpr (holds_tags<Storage>) {
        return Storage::element_type::value();
    } else {
        return storage.raw()[row / ENTT_PACKED_PAGE][row % ENTT_PACKED_PAGE].value();
    }
}

#endif
