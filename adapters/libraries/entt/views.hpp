/* Queries. Their terms are known only at run time, so each is one of EnTT's runtime views. */
#ifndef ADAPTERS_ENTT_VIEWS_HPP
#define ADAPTERS_ENTT_VIEWS_HPP

#include "world.hpp"

#include <entt/entity/runtime_view.hpp>

entt::runtime_view view_of(ecsuite_world &world, const ecsuite_term *terms, std::size_t count);

/* Whether a group owns one of the view's storages. The manual does not promise that such a view
 * survives changes to the current entity, which may move it into the group, so none is made. */
bool reads_owned(const ecsuite_world &world, const ecsuite_term *terms, std::size_t count);

/* Hands a query's matches to the suite, one at a time. */
class match_reporter {
  public:
    match_reporter(ecsuite_world &world, const ecsuite_term *terms, std::size_t count,
                   const ecsuite_visitor &visitor);
    void operator()(entt::entity entity);

  private:
    std::vector<const entt::sparse_set *> sources; /* null for a term that hands out no value */
    std::vector<const void *> columns;
    ecsuite_visitor receiver;
};

ecsuite_status run_view(ecsuite_world *world, const ecsuite_term *terms, std::size_t count,
                        const ecsuite_visitor *visitor);

#endif
