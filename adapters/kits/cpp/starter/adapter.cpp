/* Translates the suite's calls into the library's. include/ecsuite/adapter.h describes each one. */
#include <ecsuite.hpp>
#include <ecsuite/game.h>

#include "toy.hpp"

extern const ecsuite_game_steps game_steps;

namespace {

using ecsuite::with_component;
template <typename Reference> using type_of = std::decay_t<Reference>;

class world {
  public:
    explicit world(const ecsuite_world_config &) {}

    /* Comes before a type's first use. The toy has nothing to register. */
    void define(const ecsuite_type *type) {
        sizes.at(type->number) = type->size;
    }

    void spawn(const ecsuite_value *values, size_t count, ecsuite_entity *entity) {
        *entity = registry.create();
        for (size_t i = 0; i < count; i++) set(*entity, &values[i].id, values[i].data);
    }

    void destroy(ecsuite_entity entity) {
        registry.destroy(entity);
    }

    void alive(ecsuite_entity entity, bool *is_alive) {
        *is_alive = registry.valid(entity);
    }

    void add(ecsuite_entity entity, const ecsuite_id *id) {
        if (!find(entity, *id)) set(entity, id, nullptr);
    }

    void set(ecsuite_entity entity, const ecsuite_id *id, const void *data) {
        with_component(id->type, [&](const auto &zeroed) {
            registry.assign(live(entity), ecsuite::component_from<type_of<decltype(zeroed)>>(data));
        });
    }

    ecsuite_status get(ecsuite_entity entity, const ecsuite_id *id, void *data) {
        const void *value = find(entity, *id);
        if (!value) return ECSUITE_ABSENT;
        std::memcpy(data, value, sizes.at(id->type));
        return ECSUITE_OK;
    }

    void has(ecsuite_entity entity, const ecsuite_id *id, bool *holds) {
        *holds = find(entity, *id) != nullptr;
    }

    void remove(ecsuite_entity entity, const ecsuite_id *id) {
        with_component(id->type, [&](const auto &zeroed) {
            registry.remove<type_of<decltype(zeroed)>>(live(entity));
        });
    }

    void query(const ecsuite_term *terms, size_t count, const ecsuite_visitor *visitor) {
        std::vector<toy::key> all, none;
        for (size_t i = 0; i < count; i++) {
            auto &types = terms[i].match == ECSUITE_ALL_OF ? all : none;
            with_component(terms[i].id.type,
                           [&](const auto &zeroed) { types.emplace_back(typeid(zeroed)); });
        }

        /* A library with tables would hand over a whole table in each call. */
        std::vector<const void *> columns(count);
        for (const ecsuite_entity entity : registry.matching(all, none)) {
            for (size_t i = 0; i < count; i++) columns[i] = find(entity, terms[i].id);
            visitor->rows(visitor->context, 1, &entity, columns.data());
        }
    }

  private:
    toy::entity live(ecsuite_entity entity) const {
        if (!registry.valid(entity)) throw ecsuite::refusal{ECSUITE_DEAD};
        return entity;
    }

    const void *find(ecsuite_entity entity, const ecsuite_id &id) {
        return with_component(id.type, [&](const auto &zeroed) -> const void * {
            return registry.find<type_of<decltype(zeroed)>>(live(entity));
        });
    }

    toy::registry registry;
    std::array<size_t, ECSUITE_TYPE_END> sizes{};
};

/* Where the library departs from the defaults, and where it says so. */
const ecsuite_declaration declarations[] = {
    {"iteration-changes", "any", "toy.hpp, matching"},
    {},
};

ecsuite_adapter describe() {
    using ecsuite::method;
    ecsuite_adapter adapter = ecsuite::adapter_of<world>("toy", "0.1.0");
    adapter.features = "add none-of bare-queries empty-queries owned-values";
    adapter.extension = [](const char *id) -> const void * {
        if (std::strcmp(id, ECSUITE_GAME) == 0) return &game_steps;
        return std::strcmp(id, ECSUITE_OWNERSHIP) == 0 ? &ecsuite::ownership : nullptr;
    };
    adapter.declarations = declarations;
    /* A to H, the tags, the plain types of other sizes, and two that have a destructor. */
    adapter.offers = [](const ecsuite_type *type) {
        return type->number < ECSUITE_NAMED_TYPE_COUNT && (type->traits & ~ECSUITE_OWNING) == 0;
    };
    adapter.define = method<&world::define>;
    adapter.spawn = method<&world::spawn>;
    adapter.destroy = method<&world::destroy>;
    adapter.alive = method<&world::alive>;
    adapter.add = method<&world::add>;
    adapter.set = method<&world::set>;
    adapter.get = method<&world::get>;
    adapter.has = method<&world::has>;
    adapter.remove = method<&world::remove>;
    adapter.query = method<&world::query>;
    return adapter;
}

} /* namespace */

const ecsuite_adapter *ecsuite_adapter_entry() {
    static const ecsuite_adapter adapter = describe();
    return &adapter;
}
