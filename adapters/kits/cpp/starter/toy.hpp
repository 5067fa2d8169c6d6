/* A toy ECS, which stands in for your library: a map of components for each entity. */
#ifndef TOY_HPP
#define TOY_HPP

#include <any>
#include <cstdint>
#include <map>
#include <set>
#include <typeindex>
#include <vector>

namespace toy {

using entity = std::uint64_t;

/* Says which component is meant. An entity can hold one C++ type under several names. */
struct key {
    std::type_index type;
    unsigned name;

    key(const std::type_info &of, unsigned named = 0) : type{of}, name{named} {}

    bool operator<(const key &other) const {
        return name != other.name ? name < other.name : type < other.type;
    }
};

class registry {
  public:
    entity create() {
        entities[++last];
        return last;
    }

    void destroy(entity dying) {
        if (!valid(dying)) return;
        for (const auto &held : entities.at(dying)) holders[held.first].erase(dying);
        entities.erase(dying);
    }

    bool valid(entity asked) const {
        return entities.count(asked) != 0;
    }

    /* These throw std::out_of_range at a dead entity. */
    template <typename Component>
    void assign(entity holder, const Component &value, unsigned name = 0) {
        entities.at(holder)[{typeid(Component), name}] = value;
        holders[{typeid(Component), name}].insert(holder);
    }

    template <typename Component> Component *find(entity holder, unsigned name = 0) {
        auto &held = entities.at(holder);
        const auto found = held.find({typeid(Component), name});
        return found == held.end() ? nullptr : std::any_cast<Component>(&found->second);
    }

    template <typename Component> void remove(entity holder) {
        remove(holder, typeid(Component));
    }

    void remove(entity holder, const key &component) {
        entities.at(holder).erase(component);
        holders[component].erase(holder);
    }

    /* The list is a copy, so the world may change while it is read. */
    std::vector<entity> matching(const std::vector<key> &all, const std::vector<key> &none = {}) {
        std::vector<entity> matches;
        const auto consider = [&](entity candidate) {
            const auto &held = entities.at(candidate);
            bool fits = true;
            for (const key &component : all) fits &= held.count(component) != 0;
            for (const key &component : none) fits &= held.count(component) == 0;
            if (fits) matches.push_back(candidate);
        };
        if (all.empty()) {
            for (const auto &each : entities) consider(each.first);
        } else {
            for (const entity holder : holders[all.front()]) consider(holder);
        }
        return matches;
    }

  private:
    std::map<entity, std::map<key, std::any>> entities;
    std::map<key, std::set<entity>> holders;
    entity last = 0;
};

} /* namespace toy */

#endif
