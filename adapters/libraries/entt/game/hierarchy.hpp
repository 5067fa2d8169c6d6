/* Parents and children in components, as EnTT's manual suggests: the children of an entity are a
 * list that runs through them. */
#ifndef ADAPTERS_ENTT_GAME_HIERARCHY_HPP
#define ADAPTERS_ENTT_GAME_HIERARCHY_HPP

#include "timed/motion.hpp"

#include <utility>
#include <vector>

class hierarchy {
    /* Every child has this, and a root from its first child on. */
    struct Family {
        std::uint32_t depth = 0;
        entt::entity first_child = entt::null, previous = entt::null, next = entt::null;
    };

    /* There is a named storage of these for each depth, which puts parents first with no sorting.
     */
    struct Parent {
        entt::entity entity;
    };

  public:
    hierarchy(entt::registry &owner, entt::id_type first_name, std::uint32_t depth)
        : registry{owner} {
        for (std::uint32_t level = 0; level < depth; level++) {
            levels.push_back(&registry.storage<Parent>(first_name + level));
        }
    }

    void adopt(entt::entity parent, entt::entity child, std::uint32_t depth) {
        levels[depth - 1]->emplace(child, parent);
        link(parent, child, families.emplace(child, depth));
    }

    void reparent(entt::entity child, entt::entity parent) {
        Family &family = families.get(child);
        unlink(std::exchange(parent_of(child, family), parent), family);
        link(parent, child, family);
    }

    /* Destroys any entity, and its descendants. */
    void destroy(entt::entity entity) {
        if (!families.contains(entity)) {
            registry.destroy(entity);
            return;
        }
        const Family &family = families.get(entity);
        if (family.depth != 0) unlink(parent_of(entity, family), family);
        destroy_tree(entity);
    }

    /* Calls visit(child, parent), parents first, and gives the number of children. */
    template <typename Visit> std::uint64_t descend(Visit visit) const {
        std::uint64_t children = 0;
        for (const storage_of<Parent> *level : levels) {
            for (const auto [child, parent] : level->reach()) visit(child, parent.entity);
            children += level->size();
        }
        return children;
    }

  private:
    entt::entity &parent_of(entt::entity child, const Family &family) {
        return levels[family.depth - 1]->get(child).entity;
    }

    void link(entt::entity parent, entt::entity child, Family &family) {
        Family &above = families.contains(parent) ? families.get(parent) : families.emplace(parent);
        family.previous = entt::null;
        family.next = std::exchange(above.first_child, child);
        if (family.next != entt::null) families.get(family.next).previous = child;
    }

    void unlink(entt::entity parent, const Family &family) {
        if (family.next != entt::null) families.get(family.next).previous = family.previous;
        if (family.previous != entt::null) {
            families.get(family.previous).next = family.next;
        } else {
            families.get(parent).first_child = family.next;
        }
    }

    /* Gives the next sibling. */
    entt::entity destroy_tree(entt::entity top) {
        const Family family = families.get(top);
        for (entt::entity child = family.first_child; child != entt::null;) {
            child = destroy_tree(child);
        }
        registry.destroy(top);
        return family.next;
    }

    entt::registry &registry;
    storage_of<Family> &families = registry.storage<Family>();
    std::vector<storage_of<Parent> *> levels;
};

#endif
