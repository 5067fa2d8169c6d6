/* Observers are listeners to a storage's signals, and trackers are reactive storages. */
#include "entities.hpp"
#include "extensions.hpp"
#include "views.hpp"

#include <cstring>
#include <memory>

struct ecsuite_observer {
    struct event {
        entt::entity entity;
        std::vector<unsigned char> value;
    };

    ecsuite_world &world;
    ecsuite_id id;
    std::unique_ptr<ecsuite_command, void (*)(void *)> reaction;
    std::vector<event> log{};
    listener callback{};
    entt::scoped_connection connection{};

    void hear(entt::entity entity) {
        const component &type = world.components[id.type];
        const auto *value = static_cast<const unsigned char *>(type.storage->value(entity));
        log.push_back({entity, {value, value + type.size}});
        if (reaction) react(to_handle(entity));
    }

    /* Under reaction-time=at-once, only an add or a set of the same entity is ever set off. */
    void react(ecsuite_entity entity) {
        for (std::size_t i = 0; i < reaction->value_count; i++) {
            const ecsuite_value &value = reaction->values[i];
            if (value.data) {
                entity_set(&world, entity, &value.id, value.data);
            } else {
                entity_add(&world, entity, &value.id);
            }
        }
    }
};

struct ecsuite_tracker {
    reactive_storage noted;
    std::vector<ecsuite_term> terms;
    entt::scoped_connection sweeper;

    void forget(entt::entity entity) {
        noted.remove(entity);
    }
};

namespace {

ecsuite_status observe(ecsuite_world *world, std::uint32_t kind, const ecsuite_id *id,
                       const ecsuite_command *reaction, ecsuite_observer **result) {
    auto *observer = new ecsuite_observer{
        *world, *id, {reaction ? ecsuite_save_command(reaction) : nullptr, std::free}};
    const component &type = world->components[id->type];
    observer->callback.connect<&ecsuite_observer::hear>(*observer);
    observer->connection = type.typed->listen(*type.storage, kind, observer->callback);
    *result = observer;
    return ECSUITE_OK;
}

ecsuite_status drain(ecsuite_world *, ecsuite_observer *observer, const ecsuite_event_sink *sink) {
    for (const auto &[entity, value] : observer->log)
        sink->event(sink->context, to_handle(entity), &observer->id, value.data());
    observer->log.clear();
    return ECSUITE_OK;
}

void unobserve(ecsuite_world *, ecsuite_observer *observer) {
    delete observer;
}

/* The storage stands outside the registry, where clearing an entity would empty it too. So it is
 * told of deaths, as the manual advises. */
ecsuite_status track(ecsuite_world *world, std::uint32_t kind, const ecsuite_id *id,
                     const ecsuite_term *terms, std::size_t count, ecsuite_tracker **result) {
    auto *tracker = new ecsuite_tracker{reactive_storage{}, {terms, terms + count}, {}};
    if (kind != ECSUITE_TRACK_REMOVED) tracker->terms.push_back({*id, ECSUITE_ALL_OF, 0});
    tracker->noted.bind(world->registry);
    world->components[id->type].typed->track(tracker->noted, kind, id->type);
    tracker->sweeper =
        world->registry.on_destroy<entt::entity>().connect<&ecsuite_tracker::forget>(*tracker);
    *result = tracker;
    return ECSUITE_OK;
}

ecsuite_status poll(ecsuite_world *world, ecsuite_tracker *tracker,
                    const ecsuite_entity_sink *sink) {
    entt::runtime_view view = view_of(*world, tracker->terms.data(), tracker->terms.size());
    for (const entt::entity entity : view.iterate(tracker->noted))
        sink->entity(sink->context, to_handle(entity));
    tracker->noted.clear();
    return ECSUITE_OK;
}

void untrack(ecsuite_world *, ecsuite_tracker *tracker) {
    tracker->noted.reset();
    delete tracker;
}

} /* namespace */

const ecsuite_events events_extension{sizeof(ecsuite_events), observe, drain, unobserve};
const ecsuite_changes changes_extension{
    sizeof(ecsuite_changes), track, poll, untrack, nullptr, nullptr};
