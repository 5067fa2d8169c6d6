/* Helps to write a plug-in in C++17: member functions serve as the ABI's functions, and each
 * catalogue entry has a type of its own. <ecsuite/adapter.h> says what each function means. */
#ifndef ECSUITE_HPP
#define ECSUITE_HPP

#include <ecsuite/adapter.h>
#include <ecsuite/ownership.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <type_traits>
#include <utility>

namespace ecsuite {

/* Throw this for any answer but OK: `throw ecsuite::refusal{ECSUITE_DEAD}`. */
struct refusal {
    ecsuite_status status;
};

/* No exception may cross into C. Any but a refusal is a crash, shown with its message. */
template <typename Work> ecsuite_status guarded(Work work) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return ECSUITE_OK;
        } else {
            return work();
        }
    } catch (const refusal &refused) {
        return refused.status;
    } catch (const std::exception &error) {
        std::fprintf(stderr, "uncaught exception: %s\n", error.what());
        std::abort();
    }
}

/* `method<&world::spawn>` fits any slot of any table that takes a world and gives a status. The
 * member function has the slot's other parameters, and returns a status, or nothing for OK. */
template <auto Member> struct bound;

template <typename World, typename Result, typename... Parameters,
          Result (World::*Member)(Parameters...)>
struct bound<Member> {
    static ecsuite_status call(ecsuite_world *world, Parameters... parameters) noexcept {
        return guarded([&] { return (reinterpret_cast<World *>(world)->*Member)(parameters...); });
    }

    static void call_for_nothing(ecsuite_world *world, Parameters... parameters) noexcept {
        call(world, parameters...);
    }
};

template <auto Member> constexpr auto method = bound<Member>::call;

/* The same for the slots that free something, and give no status. */
template <auto Member> constexpr auto freeing_method = bound<Member>::call_for_nothing;

/* A core table that makes and frees a World, which is constructed from the config. */
template <typename World> ecsuite_adapter adapter_of(const char *name, const char *version) {
    ecsuite_adapter adapter{};
    adapter.abi_version = ECSUITE_ABI_VERSION;
    adapter.size = sizeof adapter;
    adapter.name = name;
    adapter.version = version;
#ifdef NDEBUG
    adapter.build = "release";
#else
    adapter.build = "debug";
#endif
    adapter.world_new = [](const ecsuite_world_config *config, ecsuite_world **world) {
        return guarded([&] { *world = reinterpret_cast<ecsuite_world *>(new World(*config)); });
    };
    adapter.world_free = [](ecsuite_world *world) { delete reinterpret_cast<World *>(world); };
    return adapter;
}

/* The value of an owning type, which tells the suite's ledger of its copies and its end. */
class owned_value {
  public:
    static inline const ecsuite_ledger *ledger;

    explicit owned_value(std::int32_t resource = 0) : number{resource} {
        if (number != 0) ledger->made(number);
    }
    owned_value(const owned_value &other) : owned_value{other.number} {}
    owned_value(owned_value &&other) noexcept : number{std::exchange(other.number, 0)} {}

    owned_value &operator=(owned_value other) noexcept {
        std::swap(number, other.number);
        return *this;
    }

    ~owned_value() {
        if (number != 0) ledger->dropped(number);
        /* A compiler drops a plain store to an object whose life is ending. */
        *static_cast<volatile std::int32_t *>(&number) = ECSUITE_DROPPED;
    }

  private:
    std::int32_t number;
};

/* The table for the extension ECSUITE_OWNERSHIP. */
inline const ecsuite_ownership ownership{
    sizeof(ecsuite_ownership), [](ecsuite_world *, const ecsuite_ledger *ledger) -> ecsuite_status {
        owned_value::ledger = ledger;
        return ECSUITE_OK;
    }};

template <uint32_t Number> struct owning_component : owned_value {
    using owned_value::owned_value;
};

/* The component of any other catalogue entry. A tag's is an empty class. */
template <uint32_t Number, size_t Size, size_t Alignment> struct alignas(Alignment) component {
    std::array<unsigned char, Size> bytes{};
};

template <uint32_t Number, size_t Alignment>
struct alignas(Alignment) component<Number, 0, Alignment> {};

/* A component from the data that the suite gives: zeros if that is null. */
template <typename Component> Component component_from(const void *data) {
    Component made{};
    if constexpr (std::is_base_of_v<owned_value, Component>) {
        if (data) made = Component{*static_cast<const std::int32_t *>(data)};
    } else if constexpr (!std::is_empty_v<Component>) {
        if (data) std::memcpy(made.bytes.data(), data, made.bytes.size());
    }
    return made;
}

/* Turns a named type's number into its component, for a library that takes types: calls `visit`, a
 * generic lambda, with a zeroed one. C0 to C299 are left out, since each type costs compile time.
 */
template <typename Visitor> decltype(auto) with_component(uint32_t number, Visitor visit) {
    switch (number) {
#define ECSUITE_VISIT(constant, name, size, alignment, traits)                                     \
    case ECSUITE_TYPE_##constant:                                                                  \
        return visit(std::conditional_t<((traits)&ECSUITE_OWNING) != 0,                            \
                                        owning_component<ECSUITE_TYPE_##constant>,                 \
                                        component<ECSUITE_TYPE_##constant, size, (alignment)>>{});
        ECSUITE_NAMED_TYPES(ECSUITE_VISIT)
#undef ECSUITE_VISIT
    default: throw refusal{ECSUITE_UNSUPPORTED};
    }
}

} /* namespace ecsuite */

#endif
