#include "views.hpp"

#include <algorithm>

entt::runtime_view view_of(ecsuite_world &world, const ecsuite_term *terms, std::size_t count) {
    entt::runtime_view view;
    bool bare = true;
    for (std::size_t i = 0; i < count; i++) {
        if (terms[i].match == ECSUITE_NONE_OF) {
            view.exclude(world.storage(terms[i].id));
        } else {
            view.iterate(world.storage(terms[i].id));
            bare = false;
        }
    }
    if (bare) view.iterate(world.registry.storage<entt::entity>());
    return view;
}

bool reads_owned(const ecsuite_world &world, const ecsuite_term *terms, std::size_t count) {
    return std::any_of(terms, terms + count, [&](const ecsuite_term &term) {
        return term.match == ECSUITE_ALL_OF && world.components[term.id.type].owned;
    });
}

match_reporter::match_reporter(ecsuite_world &world, const ecsuite_term *terms, std::size_t count,
                               const ecsuite_visitor &visitor)
    : sources(count), columns(count), receiver{visitor} {
    for (std::size_t i = 0; i < count; i++) {
        if (terms[i].match == ECSUITE_ALL_OF) sources[i] = &world.storage(terms[i].id);
    }
}

void match_reporter::operator()(entt::entity entity) {
    for (std::size_t i = 0; i < sources.size(); i++) {
        if (sources[i]) columns[i] = sources[i]->value(entity);
    }
    const ecsuite_entity handle = to_handle(entity);
    receiver.rows(receiver.context, 1, &handle, columns.data());
}

ecsuite_status run_view(ecsuite_world *world, const ecsuite_term *terms, std::size_t count,
                        const ecsuite_visitor *visitor) {
    const bool before = world->viewing_owned;
    world->viewing_owned = before || reads_owned(*world, terms, count);
    view_of(*world, terms, count).each(match_reporter{*world, terms, count, *visitor});
    world->viewing_owned = before;
    return ECSUITE_OK;
}
