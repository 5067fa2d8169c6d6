/* Cached queries are EnTT's groups. registry.group() finds its storages by C++ type and cannot take
 * named ones, so this file makes the group's handler, which does all the work, just as it would. */
#include "extensions.hpp"
#include "views.hpp"

#include <algorithm>
#include <memory>

struct ecsuite_query {
    std::vector<ecsuite_term> terms;

    virtual ~ecsuite_query() = default;

    /* A query that no group can express is a view, made anew each time, as the manual advises. */
    virtual void run(ecsuite_world &world, const ecsuite_visitor &visitor) {
        run_view(&world, terms.data(), terms.size(), &visitor);
    }
};

namespace {

constexpr std::size_t most_required = 4;
constexpr std::size_t most_excluded = 2;

/* A storage of any type, with what a handler asks of one: its address and its two signals. */
struct member {
    component *of;
    listener constructed{}, destroyed{};

    entt::sparse_set *operator&() const {
        return of->storage;
    }
    listener &on_construct() {
        return constructed;
    }
    listener &on_destroy() {
        return destroyed;
    }
};

struct group_plan {
    std::vector<member> required, excluded;
};

/* Passes each storage's signals on to what the handler has connected to its member. */
std::vector<entt::scoped_connection> listen(group_plan &plan) {
    std::vector<entt::scoped_connection> connections;
    for (auto *members : {&plan.required, &plan.excluded}) {
        for (auto &[of, constructed, destroyed] : *members) {
            connections.emplace_back(of->typed->listen(*of->storage, ECSUITE_ON_ADD, constructed));
            connections.emplace_back(of->typed->listen(*of->storage, ECSUITE_ON_REMOVE, destroyed));
        }
    }
    return connections;
}

void set_owned(const group_plan &plan, bool owned) {
    for (const member &each : plan.required) each.of->owned = owned;
}

template <std::size_t... Index>
auto tie_members(std::vector<member> &members, std::index_sequence<Index...>) {
    return std::tie(members[Index]...);
}

template <bool Owning, std::size_t Required, std::size_t Excluded>
class group final : public ecsuite_query {
    using handler_type = entt::internal::group_handler<entt::sparse_set, Owning ? Required : 0,
                                                       Owning ? 0 : Required, Excluded>;

  public:
    explicit group(group_plan members)
        : plan{std::move(members)}, handler{make_handler(plan)}, connections{listen(plan)} {
        if constexpr (Owning) set_owned(plan, true);
    }

    ~group() override {
        if constexpr (Owning) set_owned(plan, false);
    }

    void run(ecsuite_world &world, const ecsuite_visitor &visitor) override {
        match_reporter report{world, terms.data(), terms.size(), visitor};
        if constexpr (Owning) {
            const auto end = handler.template storage<0>()->end();
            std::for_each(end - static_cast<std::ptrdiff_t>(handler.length()), end, report);
        } else {
            std::for_each(handler.handle().begin(), handler.handle().end(), report);
        }
    }

  private:
    static handler_type make_handler(group_plan &members) {
        const auto required = tie_members(members.required, std::make_index_sequence<Required>{});
        const auto excluded = tie_members(members.excluded, std::make_index_sequence<Excluded>{});
        if constexpr (Owning) {
            return {required, excluded};
        } else {
            return {std::allocator<entt::entity>{}, required, excluded};
        }
    }

    group_plan plan;
    handler_type handler;
    std::vector<entt::scoped_connection> connections;
};

/* A storage has one owner at most, and a pointer-stable one cannot be rearranged. */
bool can_own(const member &each) {
    return !each.of->owned && each.of->storage->policy() != entt::deletion_policy::in_place;
}

/* Finds the instance of `group` for the plan's numbers of terms. */
template <std::size_t Required = 1, std::size_t Excluded = 0>
ecsuite_query *new_group(const group_plan &plan) {
    if constexpr (Required < most_required) {
        if (plan.required.size() > Required) return new_group<Required + 1, Excluded>(plan);
    }
    if constexpr (Excluded < most_excluded) {
        if (plan.excluded.size() > Excluded) return new_group<Required, Excluded + 1>(plan);
    }
    if (std::all_of(plan.required.begin(), plan.required.end(), can_own)) {
        return new group<true, Required, Excluded>{plan};
    }
    return new group<false, Required, Excluded>{plan};
}

bool repeats_a_type(const ecsuite_term *terms, std::size_t count) {
    for (std::size_t i = 0; i < count; i++) {
        for (std::size_t earlier = 0; earlier < i; earlier++) {
            if (terms[earlier].id.type == terms[i].id.type) return true;
        }
    }
    return false;
}

ecsuite_status query_new(ecsuite_world *world, const ecsuite_term *terms, std::size_t count,
                         ecsuite_query **query) {
    group_plan plan;
    for (std::size_t i = 0; i < count; i++) {
        auto &members = terms[i].match == ECSUITE_NONE_OF ? plan.excluded : plan.required;
        members.push_back({&world->components[terms[i].id.type]});
    }
    const bool is_group = count > 1 && !plan.required.empty() &&
                          plan.required.size() <= most_required &&
                          plan.excluded.size() <= most_excluded && !repeats_a_type(terms, count);
    *query = is_group ? new_group(plan) : new ecsuite_query;
    (*query)->terms.assign(terms, terms + count);
    return ECSUITE_OK;
}

ecsuite_status query_run(ecsuite_world *world, ecsuite_query *query,
                         const ecsuite_visitor *visitor) {
    query->run(*world, *visitor);
    return ECSUITE_OK;
}

void query_free(ecsuite_world *, ecsuite_query *query) {
    delete query;
}

} /* namespace */

const ecsuite_caches caches_extension{
    sizeof(ecsuite_caches), query_new, query_run, query_free, nullptr, nullptr, nullptr};
