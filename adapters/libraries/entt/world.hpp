/* A registry in which each catalogue type is a storage, named by its number. Types of one layout
 * share a C++ type, so that 300 more components cost the compiler nothing. */
#ifndef ADAPTERS_ENTT_WORLD_HPP
#define ADAPTERS_ENTT_WORLD_HPP

#include <ecsuite/adapter.h>

#include <entt/entity/registry.hpp>

#include <array>
#include <vector>

using listener = entt::delegate<void(entt::entity)>;
using reactive_storage = entt::reactive_mixin<entt::storage<void>>;

/* What can only be done knowing a storage's C++ type. */
struct layout {
    entt::sparse_set &(*create)(entt::registry &registry, entt::id_type name);
    void (*insert)(entt::sparse_set &storage, const std::vector<entt::entity> &entities,
                   const void *values, bool uniform);
    /* Replaces the value, or gives one. */
    void (*put)(entt::sparse_set &storage, entt::entity entity, const void *data);
    /* These take the ABI's kinds of event and of tracker. */
    entt::connection (*listen)(entt::sparse_set &storage, std::uint32_t kind, listener &to);
    void (*track)(reactive_storage &noted, std::uint32_t kind, entt::id_type name);
};

/* Null for a type that EnTT has no counterpart of. */
const layout *layout_of(const ecsuite_type &type);

struct component {
    entt::sparse_set *storage;
    const layout *typed;
    std::size_t size;
    bool owned; /* by a group */
};

struct ecsuite_world {
    entt::registry registry;
    std::array<component, ECSUITE_TYPE_END> components{};
    bool viewing_owned = false; /* a view that reads_owned() is being iterated */

    entt::sparse_set &storage(const ecsuite_id &id) {
        return *components[id.type].storage;
    }
};

/* EnTT's first entity is 0, so handles are one higher. Handle 0 then wraps round to entt::null. */
inline ecsuite_entity to_handle(entt::entity entity) {
    return ecsuite_entity{entt::to_integral(entity)} + 1;
}

inline entt::entity to_entity(ecsuite_entity handle) {
    return entt::entity{static_cast<entt::id_type>(handle - 1)};
}

#endif
