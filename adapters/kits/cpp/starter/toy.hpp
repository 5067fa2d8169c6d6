/* A toy ECS, which stands in for your library: a map of components for each entity. */
#ifndef TOY_HPP
#define TOY_HPP

#include <any>
#include <cstdint>
#include <map>
#include <typeindex>
#include <vector>

namespace toy {

using entity = std::uint64_t;

class registry {
  public:
    entity create() {
        entities[++last];
        return last;
    }

    void destroy(entity dying) {
        entities.erase(dying);
    }

    bool valid(entity asked) const {
        return entities.count(asked) != 0;
    }

    /* These throw std::out_of_range at a dead entity. */
    template <typename Component> void assign(entity holder, const Component &value) {
        entities.at(holder)[typeid(Component)] = value;
    }

    template <typename Component> Component *find(entity holder) {
        auto &held = entities.at(holder);
        const auto found = held.find(typeid(Component));
        return found == held.end() ? nullptr : std::any_cast<Component>(&found->second);
    }

    template <typename Component> void remove(entity holder) {
        entities.at(holder).erase(typeid(Component));
    }

    /* The list is a copy, so the world may change while it is read. */
    std::vector<entity> matching(const std::vector<std::type_index> &all,
                                 const std::vector<std::type_index> &none) const {
        std::vector<entity> matches;
        for (const auto &[candidate, held] : entities) {
            bool fits = true;
            for (const auto &type : all) fits &= held.count(type) != 0;
            for (const auto &type : none) fits &= held.count(type) == 0;
            if (fits) matches.push_back(candidate);
        }
        return matches;
    }

  private:
    std::map<entity, std::map<std::type_index, std::any>> entities;
    entity last = 0;
};

} /* namespace toy */

#endif
