/* The calls on one entity, and what EnTT claims and declares. Sources are names in its headers. */
#include "ecsuite.hpp"
#include "entities.hpp"
#include "extensions.hpp"
#include "identity.hpp"
#include "views.hpp"

#include <cstring>
#include <string_view>

namespace {

const ecsuite_declaration declarations[] = {
    {"dead-read", "ignored", "sparse_set.hpp, contains: compares versions, so all_of is false"},
    {"dead-write", "undefined", "registry.hpp, emplace: asserts that the entity is valid"},
    {"dead-destroy", "undefined", "sparse_set.hpp, erase: undefined for an entity not in the set"},
    {"iteration-changes", "current", "runtime_view.hpp, basic_runtime_view: when iterators hold"},
    {"first-set", "never", "mixin.hpp, basic_sigh_mixin: on_update is for patch and replace"},
    {"reaction-time", "at-once",
     "mixin.hpp, basic_sigh_mixin: listeners are called inside each change"},
    {"gains", "added-only", "mixin.hpp, basic_reactive_mixin: on_update follows that signal alone"},
    {"dead-removals", "left-out",
     "sparse_set.hpp, try_emplace: a storage has one place for each index"},
    {"slot-reuses", "4094", "entity.hpp, entt_traits: a version has 12 bits, and one is reserved"},
    {"entities", "1048575", "entity.hpp, entt_traits: an index has 20 bits, and one is null"},
    {},
};

bool offers(const ecsuite_type *type) {
    return layout_of(*type) != nullptr;
}

ecsuite_status world_new(const ecsuite_world_config *, ecsuite_world **world) {
    *world = new ecsuite_world;
    return ECSUITE_OK;
}

void world_free(ecsuite_world *world) {
    delete world;
}

ecsuite_status define(ecsuite_world *world, const ecsuite_type *type) {
    const layout *typed = layout_of(*type);
    entt::sparse_set &storage = typed->create(world->registry, type->number);
    world->components[type->number] = {&storage, typed, type->size, false};
    return ECSUITE_OK;
}

ecsuite_status spawn(ecsuite_world *world, const ecsuite_value *values, std::size_t count,
                     ecsuite_entity *handle) {
    const entt::entity entity = world->registry.create();
    for (std::size_t i = 0; i < count; i++) {
        const component &type = world->components[values[i].id.type];
        type.typed->put(*type.storage, entity, values[i].data);
    }
    *handle = to_handle(entity);
    return ECSUITE_OK;
}

ecsuite_status destroy(ecsuite_world *world, ecsuite_entity entity) {
    if (world->viewing_owned) return ECSUITE_UNSUPPORTED;
    world->registry.destroy(to_entity(entity));
    return ECSUITE_OK;
}

ecsuite_status alive(ecsuite_world *world, ecsuite_entity entity, bool *answer) {
    *answer = world->registry.valid(to_entity(entity));
    return ECSUITE_OK;
}

ecsuite_status get(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id, void *data) {
    const component &type = world->components[id->type];
    if (!type.storage->contains(to_entity(entity))) return ECSUITE_ABSENT;
    std::memcpy(data, type.storage->value(to_entity(entity)), type.size);
    return ECSUITE_OK;
}

ecsuite_status has(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                   bool *answer) {
    *answer = world->storage(*id).contains(to_entity(entity));
    return ECSUITE_OK;
}

ecsuite_status remove_id(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id) {
    if (world->viewing_owned) return ECSUITE_UNSUPPORTED;
    world->storage(*id).remove(to_entity(entity));
    return ECSUITE_OK;
}

ecsuite_status list_ids(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id_sink *sink) {
    for (const auto &[name, storage] : world->registry.storage()) {
        const ecsuite_id id{name, ECSUITE_PLAIN, 0, 0};
        if (storage.contains(to_entity(entity))) sink->id(sink->context, &id);
    }
    return ECSUITE_OK;
}

ecsuite_status address_of(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                          std::uint64_t *address) {
    const entt::sparse_set &storage = world->storage(*id);
    if (!storage.contains(to_entity(entity))) return ECSUITE_ABSENT;
    *address = reinterpret_cast<std::uintptr_t>(storage.value(to_entity(entity)));
    return ECSUITE_OK;
}

const ecsuite_storage storage_extension{sizeof(ecsuite_storage), list_ids, address_of, nullptr};

const void *extension(const char *name) {
    const std::string_view id{name};
    if (id == ECSUITE_BULK) return &bulk_extension;
    if (id == ECSUITE_CACHES) return &caches_extension;
    if (id == ECSUITE_CHANGES) return &changes_extension;
    if (id == ECSUITE_EVENTS) return &events_extension;
    if (id == ECSUITE_GAME) return &game_extension;
    if (id == ECSUITE_GROWTH) return &growth_extension;
    if (id == ECSUITE_OWNERSHIP) return &ecsuite::ownership;
    if (id == ECSUITE_STORAGE) return &storage_extension;
    if (id == ECSUITE_TIMED) return &timed_extension;
    return nullptr;
}

ecsuite_adapter make_adapter() {
    ecsuite_adapter adapter = identity();
    adapter.features =
        "add none-of bare-queries empty-queries cached-queries count clear spawn-many "
        "destroy-many destroy-matching remove-matching list-ids addresses "
        "reserve reset observers set-events reactions trackers track-added track-removed "
        "tracker-terms owned-values";
    adapter.declarations = declarations;
    adapter.extension = extension;
    adapter.offers = offers;
    adapter.world_new = world_new;
    adapter.world_free = world_free;
    adapter.define = define;
    adapter.spawn = spawn;
    adapter.destroy = destroy;
    adapter.alive = alive;
    adapter.set = entity_set;
    adapter.get = get;
    adapter.has = has;
    adapter.remove = remove_id;
    adapter.query = run_view;
    adapter.add = entity_add;
    return adapter;
}

} /* namespace */

ecsuite_status entity_add(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id) {
    if (world->viewing_owned) return ECSUITE_UNSUPPORTED;
    entt::sparse_set &storage = world->storage(*id);
    if (!storage.contains(to_entity(entity))) storage.push(to_entity(entity));
    return ECSUITE_OK;
}

ecsuite_status entity_set(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                          const void *data) {
    if (world->viewing_owned) return ECSUITE_UNSUPPORTED;
    const component &type = world->components[id->type];
    type.typed->put(*type.storage, to_entity(entity), data);
    return ECSUITE_OK;
}

const ecsuite_adapter *ecsuite_adapter_entry() {
    static const ecsuite_adapter adapter = make_adapter();
    return &adapter;
}
