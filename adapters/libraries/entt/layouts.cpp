#include "ecsuite.hpp"
#include "world.hpp"

#include <ecsuite/changes.h>
#include <ecsuite/events.h>

namespace {

using ecsuite::owned_value;

template <std::size_t Size, std::size_t Alignment, bool Stable> struct alignas(Alignment) value {
    static constexpr bool in_place_delete = Stable;
    unsigned char bytes[Size];
};

template <std::size_t Alignment, bool Stable>
struct alignas(Alignment) value<0, Alignment, Stable> {};

template <typename Value> auto &typed(entt::sparse_set &storage) {
    return static_cast<entt::storage_for_t<Value> &>(storage);
}

/* How a value crosses the ABI. */
template <typename Value>
using given = std::conditional_t<std::is_same_v<Value, owned_value>, std::int32_t, Value>;

template <typename Value>
void put(entt::sparse_set &storage, entt::entity entity, [[maybe_unused]] const void *data) {
    if constexpr (std::is_empty_v<Value>) {
        storage.push(entity);
    } else {
        Value made(*static_cast<const given<Value> *>(data));
        if (storage.contains(entity)) {
            typed<Value>(storage).patch(entity, [&](Value &held) { held = std::move(made); });
        } else {
            typed<Value>(storage).emplace(entity, std::move(made));
        }
    }
}

template <typename Value>
void insert(entt::sparse_set &storage, const std::vector<entt::entity> &entities,
            [[maybe_unused]] const void *values, [[maybe_unused]] bool uniform) {
    if constexpr (std::is_empty_v<Value>) {
        typed<Value>(storage).insert(entities.begin(), entities.end());
    } else {
        const auto *first = static_cast<const given<Value> *>(values);
        if (uniform && !entities.empty()) {
            typed<Value>(storage).insert(entities.begin(), entities.end(), Value(*first));
        } else {
            const std::vector<Value> made(first, first + entities.size());
            typed<Value>(storage).insert(entities.begin(), entities.end(), made.begin());
        }
    }
}

template <typename Value> entt::sparse_set &create(entt::registry &registry, entt::id_type name) {
    return registry.storage<Value>(name);
}

template <typename Value>
entt::connection listen(entt::sparse_set &storage, std::uint32_t kind, listener &to) {
    auto &signals = typed<Value>(storage);
    auto sink = kind == ECSUITE_ON_ADD   ? signals.on_construct()
                : kind == ECSUITE_ON_SET ? signals.on_update()
                                         : signals.on_destroy();
    return sink.template connect<&listener::operator()>(to);
}

template <typename Value>
void track(reactive_storage &noted, std::uint32_t kind, entt::id_type name) {
    if (kind == ECSUITE_TRACK_ADDED) noted.on_construct<Value>(name);
    if (kind == ECSUITE_TRACK_CHANGED) noted.on_update<Value>(name);
    if (kind == ECSUITE_TRACK_REMOVED) noted.on_destroy<Value>(name);
}

template <typename Value>
constexpr layout layout_for{create<Value>, insert<Value>, put<Value>, listen<Value>, track<Value>};

/* Every storage in EnTT is a pool. It has no relations, entity fields or storage modes. */
template <std::size_t Size, std::size_t Alignment, unsigned Traits>
constexpr const layout *layout_if_offered() {
    if constexpr ((Traits & ~unsigned{ECSUITE_POOLED | ECSUITE_STABLE | ECSUITE_OWNING}) != 0) {
        return nullptr;
    } else if constexpr ((Traits & ECSUITE_OWNING) != 0) {
        return &layout_for<owned_value>;
    } else {
        return &layout_for<value<Size, Alignment, (Traits & ECSUITE_STABLE) != 0>>;
    }
}

constexpr const layout *named_layouts[] = {
#define LAYOUT(constant, name, size, alignment, traits)                                            \
    layout_if_offered<size, alignment, (traits)>(),
    ECSUITE_NAMED_TYPES(LAYOUT)
#undef LAYOUT
};

} /* namespace */

const layout *layout_of(const ecsuite_type &type) {
    if (type.number >= ECSUITE_TYPE_C0) return named_layouts[ECSUITE_TYPE_A];
    return type.number < ECSUITE_NAMED_TYPE_COUNT ? named_layouts[type.number] : nullptr;
}
