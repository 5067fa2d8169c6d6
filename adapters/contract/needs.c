#include "adapters/contract/needs.h"

#include "adapters/contract/catalogue.h"

typedef struct search {
    const claims *adapter;
    const char *lacking; /* the first thing found missing */
} search;

static void need(search *self, bool present, const char *name) {
    if (!present && !self->lacking) self->lacking = name;
}

static void need_feature(search *self, feature which) {
    need(self, self->adapter->features[which], feature_name(which));
}

static void need_type(search *self, uint32_t number) {
    const ecsuite_type *type = catalogue_type(number);
    need(self, type && self->adapter->types[number], type ? type->name : "an unknown type");
    if (type && type_is_pooled_relation(type)) need_feature(self, FEATURE_POOLED_PAIRS);
    if (type && (type->traits & ECSUITE_OWNING)) need_feature(self, FEATURE_OWNED_VALUES);
}

static void need_id(search *self, const ecsuite_id *id) {
    if (id->form != ECSUITE_PLAIN) need_feature(self, FEATURE_PAIRS);
    bool any_target = id->form == ECSUITE_PAIR_ANY_TARGET;
    if (id->type == ECSUITE_ANY_RELATION) {
        need_feature(self, any_target ? FEATURE_ANY_PAIR : FEATURE_ANY_RELATION);
        return;
    }
    if (any_target) need_feature(self, FEATURE_ANY_TARGET);
    if (id->type == ECSUITE_BY_ENTITY)
        need_feature(self, FEATURE_ENTITY_IDS);
    else
        need_type(self, id->type);
}

static void need_terms(search *self, const ecsuite_term *terms, size_t count, bool are_further) {
    const ecsuite_term *first_any = NULL;
    bool has_all_of = are_further;
    for (size_t t = 0; t < count; t++) {
        const ecsuite_term *term = &terms[t];
        need_id(self, &term->id);
        switch (term->match) {
        case ECSUITE_NONE_OF: need_feature(self, FEATURE_NONE_OF); break;
        case ECSUITE_ANY_OF:
            need_feature(self, FEATURE_ANY_OF);
            if (!first_any) first_any = term;
            if (term->group != first_any->group) need_feature(self, FEATURE_ANY_OF_GROUPS);
            break;
        case ECSUITE_ALL_OF: has_all_of = true; break;
        case ECSUITE_AN_ANCESTOR_HAS:
        case ECSUITE_NO_ANCESTOR_HAS:
            need_feature(self, FEATURE_ANCESTOR_TERMS);
            need_type(self, ECSUITE_TYPE_CHILD_OF);
            has_all_of |= term->match == ECSUITE_AN_ANCESTOR_HAS;
            break;
        default: need_feature(self, FEATURE_ENABLED); has_all_of = true;
        }
    }
    if (!has_all_of && !first_any)
        need_feature(self, count ? FEATURE_BARE_QUERIES : FEATURE_EMPTY_QUERIES);
    need(self, count + are_further <= self->adapter->limits[DECLARED_QUERY_TERMS],
         declared_limit_topic(DECLARED_QUERY_TERMS));
}

static void need_config(search *self, const ecsuite_world_config *config) {
    if (config->growth || config->initial_capacity || config->growth_step || config->pool_buckets)
        need_feature(self, FEATURE_CAPACITY);
    if (config->conflicts) need_feature(self, FEATURE_CONFLICT_POLICIES);
}

static void need_observer(search *self, const call *request) {
    if (request->number == ECSUITE_ON_SET) need_feature(self, FEATURE_SET_EVENTS);
    if (request->inner) need_feature(self, FEATURE_REACTIONS);
}

static void need_tracker(search *self, const call *request) {
    static const feature of_kind[] = {[ECSUITE_TRACK_ADDED] = FEATURE_TRACK_ADDED,
                                      [ECSUITE_TRACK_CHANGED] = FEATURE_TRACKERS,
                                      [ECSUITE_TRACK_REMOVED] = FEATURE_TRACK_REMOVED,
                                      [ECSUITE_TRACK_CHILDREN] = FEATURE_TRACK_CHILDREN};
    need_feature(self, of_kind[request->number]);
    if (request->term_count > 0) need_feature(self, FEATURE_TRACKER_TERMS);
}

static void need_call(search *self, const call *request) {
    const operation_info *info = operation_describe(request->op);
    const unsigned in = operation_fields(request->op);
    if (info->needs != REQUIRED) need_feature(self, info->needs);
    if (request->op == OP_OBSERVE) need_observer(self, request);
    if (request->op == OP_TRACK) need_tracker(self, request);
    if (request->op == OP_WALK) need_type(self, ECSUITE_TYPE_CHILD_OF);
    /* There the wildcard only names a relation. */
    if (request->op == OP_TRACK && request->number == ECSUITE_TRACK_CHILDREN)
        need_type(self, request->id.type);
    else if (in & IN_ID)
        need_id(self, &request->id);
    if (in & IN_TERMS)
        need_terms(self, request->terms, request->term_count,
                   operation_takes(request->op, ARGUMENT_FURTHER_TERMS));
    if (in & IN_CONFIG && request->config) need_config(self, request->config);
    if (in & IN_VALUES)
        for (size_t i = 0; i < request->value_count; i++) need_id(self, &request->values[i].id);
    if (in & IN_TYPES)
        for (size_t i = 0; i < request->type_count; i++) need_type(self, request->types[i]);

    bool removes = operation_has_effect(request->op, EFFECT_REMOVES_ID);
    if (removes && id_is_wildcard(&request->id)) need_feature(self, FEATURE_WILDCARD_REMOVE);
    for (size_t i = 0; removes && (in & IN_VALUES) && i < request->value_count; i++)
        if (id_is_wildcard(&request->values[i].id)) need_feature(self, FEATURE_WILDCARD_REMOVE);
    if (request->op == OP_BEGIN && request->number == ECSUITE_BEGIN_POINT_IN_TIME)
        need_feature(self, FEATURE_WORKERS);
    if (request->op == OP_BEGIN && request->number == ECSUITE_BEGIN_BULK_LOAD)
        need_feature(self, FEATURE_BULK_LOAD);
}

const char *call_lacks(const call *request, const claims *adapter) {
    search found = {adapter, NULL};
    for (; request; request = operation_fields(request->op) & IN_INNER ? request->inner : NULL)
        need_call(&found, request);
    return found.lacking;
}
