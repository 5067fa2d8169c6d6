/* The group that registry.group<Owned>(get<...>, exclude<...>) would make. That call cannot take
 * named storages, so this makes the group's handler, which does all the work. */
#ifndef ADAPTERS_ENTT_GAME_GROUPS_HPP
#define ADAPTERS_ENTT_GAME_GROUPS_HPP

#include "game/pools.hpp"

#include <memory>

/* Keeps its members in the first rows of the storage that it owns. */
struct owning_group {
    virtual ~owning_group() = default;
    virtual std::size_t size() const = 0;
};

#ifdef ENTT_NO_MIXIN

inline std::unique_ptr<owning_group> make_group(const pool &, const std::vector<pool> &,
                                                const std::vector<pool> &) {
    return nullptr;
}

#else

/* Stands for a storage's sink, whose type depends on the storage's. */
template <bool Construction> struct any_sink {
    const pool &of;

    template <auto Listener, typename Handler> void connect(Handler &handler) const {
        of.typed([&](auto &storage) {
            (Construction ? storage.on_construct() : storage.on_destroy())
                .template connect<Listener>(handler);
        });
    }
};

/* A storage of any type, with what a handler asks of one: its address and its two signals. */
struct group_term {
    const pool &of;

    entt::sparse_set *operator&() const {
        return &of.holders();
    }
    any_sink<true> on_construct() const {
        return {of};
    }
    any_sink<false> on_destroy() const {
        return {of};
    }
};

template <std::size_t With, std::size_t Without> class group_of final : public owning_group {
  public:
    /* The owned term, then those of `with`, then those of `without`. */
    explicit group_of(const std::vector<group_term> &terms)
        : handler{tie<0>(terms, std::make_index_sequence<1 + With>{}),
                  tie<1 + With>(terms, std::make_index_sequence<Without>{})} {}

    std::size_t size() const override {
        return handler.length();
    }

  private:
    template <std::size_t First, std::size_t... Index>
    static auto tie(const std::vector<group_term> &terms, std::index_sequence<Index...>) {
        return std::tie(terms[First + Index]...);
    }

    entt::internal::group_handler<entt::sparse_set, 1, With, Without> handler;
};

/* Each mix of terms costs compile time, so this gives null for a filter of more than two. */
inline std::unique_ptr<owning_group> make_group(const pool &owned, const std::vector<pool> &with,
                                                const std::vector<pool> &without) {
    std::vector<group_term> terms{{owned}};
    for (const pool &each : with) terms.push_back({each});
    for (const pool &each : without) terms.push_back({each});
    const std::pair mix{with.size(), without.size()};
    using counts = decltype(mix);
    if (mix == counts{1, 0}) return std::make_unique<group_of<1, 0>>(terms);
    if (mix == counts{0, 1}) return std::make_unique<group_of<0, 1>>(terms);
    if (mix == counts{2, 0}) return std::make_unique<group_of<2, 0>>(terms);
    if (mix == counts{1, 1}) return std::make_unique<group_of<1, 1>>(terms);
    if (mix == counts{0, 2}) return std::make_unique<group_of<0, 2>>(terms);
    return nullptr;
}

#endif

#endif
