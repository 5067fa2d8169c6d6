/* Calls on ranges of entities, and on the whole registry. */
#include "extensions.hpp"
#include "views.hpp"

#include <algorithm>

namespace {

std::size_t live_entities(ecsuite_world &world) {
    return world.registry.storage<entt::entity>().free_list();
}

ecsuite_status count_entities(ecsuite_world *world, std::uint64_t *count) {
    *count = live_entities(*world);
    return ECSUITE_OK;
}

ecsuite_status clear(ecsuite_world *world, ecsuite_entity entity) {
    if (world->viewing_owned) return ECSUITE_UNSUPPORTED;
    world->registry.erase_if(to_entity(entity), [](auto, const auto &) { return true; });
    return ECSUITE_OK;
}

ecsuite_status spawn_many(ecsuite_world *world, const ecsuite_batch *batch,
                          ecsuite_entity *handles) {
    std::vector<entt::entity> entities(batch->count);
    world->registry.create(entities.begin(), entities.end());
    for (std::size_t i = 0; i < batch->value_count; i++) {
        const component &type = world->components[batch->values[i].id.type];
        type.typed->insert(*type.storage, entities, batch->values[i].data, batch->uniform);
    }
    std::transform(entities.begin(), entities.end(), handles, to_handle);
    return ECSUITE_OK;
}

ecsuite_status destroy_many(ecsuite_world *world, const ecsuite_entity *handles,
                            std::size_t count) {
    std::vector<entt::entity> entities(count);
    std::transform(handles, handles + count, entities.begin(), to_entity);
    world->registry.destroy(entities.begin(), entities.end());
    return ECSUITE_OK;
}

ecsuite_status destroy_matching(ecsuite_world *world, const ecsuite_term *terms,
                                std::size_t count) {
    const entt::runtime_view view = view_of(*world, terms, count);
    world->registry.destroy(view.begin(), view.end());
    return ECSUITE_OK;
}

ecsuite_status remove_matching(ecsuite_world *world, const ecsuite_term *terms, std::size_t count,
                               const ecsuite_id *id) {
    if (count == 1 && terms->match == ECSUITE_ALL_OF && terms->id.type == id->type) {
        world->storage(*id).clear(); /* as registry.clear<Type>() does */
    } else {
        if (reads_owned(*world, terms, count)) return ECSUITE_UNSUPPORTED;
        const entt::runtime_view view = view_of(*world, terms, count);
        world->storage(*id).remove(view.begin(), view.end());
    }
    return ECSUITE_OK;
}

ecsuite_status reserve(ecsuite_world *world, std::uint64_t more_entities) {
    if (more_entities > entt::entt_traits<entt::entity>::entity_mask) return ECSUITE_UNSUPPORTED;
    world->registry.storage<entt::entity>().reserve(live_entities(*world) + more_entities);
    return ECSUITE_OK;
}

ecsuite_status reset(ecsuite_world *world, bool) {
    world->registry.clear();
    return ECSUITE_OK;
}

} /* namespace */

const ecsuite_bulk bulk_extension{sizeof(ecsuite_bulk), count_entities, clear,
                                  spawn_many,           destroy_many,   destroy_matching,
                                  remove_matching,      nullptr,        nullptr};

const ecsuite_growth growth_extension{
    sizeof(ecsuite_growth), nullptr, nullptr, nullptr, reserve, reset};
