/* Helps to write the steps of games in C++17: a class's member functions serve as the steps, and
 * each size of component has a type. <ecsuite/game.h> says what each step means. */
#ifndef ECSUITE_GAME_HPP
#define ECSUITE_GAME_HPP

#include <ecsuite/game.h>

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>

namespace ecsuite {

/* Throw this from the constructor, and the game is `unsupported`. */
struct cannot_play {
    const char *reason;
};

template <typename Item> struct batch {
    const Item *items;
    std::size_t count;

    const Item *begin() const {
        return items;
    }
    const Item *end() const {
        return items + count;
    }
};

using births = batch<ecsuite_game_birth>;
using changes = batch<ecsuite_game_change>;
using numbers = batch<std::uint32_t>;

inline numbers each(const ecsuite_game_types &types) {
    return {types.items, types.count};
}

/* A component of a game. Its first word is the value, and the rest are zeros. */
template <std::size_t Size> struct game_component {
    std::uint32_t words[Size / sizeof(std::uint32_t)];

    explicit game_component(std::uint32_t value = 0) : words{value} {}

    std::uint32_t value() const {
        return words[0];
    }
};

/* A tag is an empty class, which reads as 1. */
template <> struct game_component<0> {
    explicit game_component(std::uint32_t = 0) {}

    static std::uint32_t value() {
        return 1;
    }
};

template <typename Component> struct type_tag { using type = Component; };

/* Turns a type's size into its component: calls `visit`, a generic lambda, with a type_tag. Call it
 * once for a batch, with the loop inside. */
template <std::size_t Size = 0, typename Visitor>
decltype(auto) with_size(std::uint32_t size, Visitor visit) {
    if constexpr (Size < ECSUITE_GAME_LARGEST_TYPE) {
        if (size > Size) return with_size<(Size ? 2 * Size : sizeof(std::uint32_t))>(size, visit);
    }
    return visit(type_tag<game_component<Size>>{});
}

namespace detail {

/* Calls a member function with a slot's parameters, of which the last two may be a batch. An
 * exception ends the process with its message. */
template <typename Game, auto Member> struct step {
    template <typename... Parameters>
    static auto plain(void *game, Parameters... parameters) noexcept {
        return (static_cast<Game *>(game)->*Member)(parameters...);
    }

    template <typename Item>
    static auto batched(void *game, const Item *items, std::uint32_t count) noexcept {
        return plain(game, batch<Item>{items, count});
    }

    template <typename First, typename Item>
    static auto batched_after(void *game, First first, const Item *items,
                              std::uint32_t count) noexcept {
        return plain(game, first, batch<Item>{items, count});
    }
};

/* Calls `use` with a Game pointer if that compiles, which it does if Game has what `use` names. */
template <typename Game, typename Use> void if_offered(Use use) {
    if constexpr (std::is_invocable_v<Use, Game *>) use(static_cast<Game *>(nullptr));
}

} /* namespace detail */

/* The table for the extension ECSUITE_GAME. Game is constructed from the `const ecsuite_game &`,
 * and has a member function for each step, which takes `births`, `changes` or `numbers` in place of
 * a pointer and a count. What the table may leave null, Game may lack; `relations_note` and
 * `reserve_code` are static members. */
template <typename Game> ecsuite_game_steps steps_of() {
    ecsuite_game_steps steps{};
    steps.size = sizeof steps;
    steps.open = [](const ecsuite_game *game, void **world) noexcept -> const char * {
        try {
            *world = new Game(*game);
            return nullptr;
        } catch (const cannot_play &refused) {
            return refused.reason;
        } catch (const std::bad_alloc &) {
            return "out of memory";
        }
    };
    steps.spawn = detail::step<Game, &Game::spawn>::batched_after;
    steps.destroy = detail::step<Game, &Game::destroy>::batched_after;
    steps.add = detail::step<Game, &Game::add>::batched_after;
    steps.remove = detail::step<Game, &Game::remove>::batched_after;
    steps.move = detail::step<Game, &Game::move>::plain;
    steps.run_system = detail::step<Game, &Game::run_system>::plain;
    steps.look_up = detail::step<Game, &Game::look_up>::batched;
    steps.read = detail::step<Game, &Game::read>::batched_after;

#define ECSUITE_IF_OFFERED(name, ...)                                                              \
    detail::if_offered<Game>(                                                                      \
        [&](auto *game) -> decltype(void(&std::remove_pointer_t<decltype(game)>::name)) {          \
            using Offering = std::remove_pointer_t<decltype(game)>;                                \
            steps.name = __VA_ARGS__;                                                              \
        })
    ECSUITE_IF_OFFERED(reparent, detail::step<Game, &Offering::reparent>::batched);
    ECSUITE_IF_OFFERED(propagate, detail::step<Game, &Offering::propagate>::plain);
    ECSUITE_IF_OFFERED(retarget, detail::step<Game, &Offering::retarget>::batched_after);
    ECSUITE_IF_OFFERED(follow, detail::step<Game, &Offering::follow>::batched_after);
    ECSUITE_IF_OFFERED(end_frame, detail::step<Game, &Offering::end_frame>::plain);
    ECSUITE_IF_OFFERED(reserve, detail::step<Game, &Offering::reserve>::plain);
    ECSUITE_IF_OFFERED(relations_note, Offering::relations_note);
    ECSUITE_IF_OFFERED(reserve_code, Offering::reserve_code);
#undef ECSUITE_IF_OFFERED
    if (steps.reserve_code) steps.language = "cpp";
    return steps;
}

} /* namespace ecsuite */

#endif
