#include "adapters/contract/catalogue.h"
#include "adapters/host/pipe/names.h"
#include "adapters/host/pipe/request.h"

static void put(json_t *object, const char *key, json_t *value) {
    json_object_set_new_nocheck(object, key, value);
}

static json_t *put_list(json_t *object, const char *key) {
    json_t *list = json_array();
    put(object, key, list);
    return list;
}

static void put_flag(json_t *object, const char *key, bool set) {
    if (set) put(object, key, json_true());
}

static json_t *wire_count(uint64_t count) {
    return count <= INT64_MAX ? wire_number((int64_t)count) : wire_handle(count);
}

static json_t *put_value(json_t *object, const call_value *value) {
    put(object, "id", wire_id(&value->id));
    const ecsuite_type *type = catalogue_type(value->id.type);
    if (type && type->size)
        put(object, "value",
            type->traits & ECSUITE_LINK ? wire_handle((uint64_t)value->number)
                                        : wire_number(value->number));
    put_flag(object, "counts_up", value->counts_up);
    put_flag(object, "pending_target", value->pending & ECSUITE_PENDING_TARGET);
    put_flag(object, "pending_value", value->pending & ECSUITE_PENDING_LINK);
    return object;
}

static void put_values(json_t *message, const call *request) {
    json_t *list = put_list(message, "values");
    for (size_t i = 0; i < request->value_count; i++)
        json_array_append_new(list, put_value(json_object(), &request->values[i]));
}

static void put_terms(json_t *message, const call *request) {
    json_t *list = put_list(message, "terms");
    for (size_t i = 0; i < request->term_count; i++) {
        const ecsuite_term *term = &request->terms[i];
        json_t *item =
            json_pack("{so ss}", "id", wire_id(&term->id), "match", match_names[term->match]);
        if (term->match == ECSUITE_ANY_OF) put(item, "group", json_integer(term->group));
        put_flag(item, "column", term_has_column(term));
        json_array_append_new(list, item);
    }
}

static void put_entities(json_t *message, const call *request) {
    json_t *list = put_list(message, "entities");
    for (size_t i = 0; i < request->entity_count; i++)
        json_array_append_new(list, wire_handle(request->entities[i]));
}

static void put_types(json_t *message, const call *request) {
    json_t *list = put_list(message, "types");
    for (size_t i = 0; i < request->type_count; i++)
        json_array_append_new(list, json_string(catalogue_type(request->types[i])->name));
}

static void put_batches(json_t *message, const call *request) {
    json_t *list = put_list(message, "batches");
    for (size_t i = 0; i < request->batch_count; i++) {
        json_t *systems = json_array();
        for (size_t at = 0; at < request->batches[i].count; at++)
            json_array_append_new(systems, json_integer(request->batches[i].systems[at]));
        json_array_append_new(list, systems);
    }
}

static void put_ids(json_t *message, const call *request) {
    json_t *list = put_list(message, "ids");
    for (size_t i = 0; i < request->value_count; i++)
        json_array_append_new(list, wire_id(&request->values[i].id));
}

static void put_setting(json_t *message, const char *key, uint64_t value, bool is_zeroed) {
    if (value || is_zeroed) put(message, key, wire_count(value));
}

static void put_config(json_t *message, const ecsuite_world_config *config, unsigned zeroed) {
    if (!config) return;
    if (config->growth) put(message, "growth", json_string(growth_names[config->growth]));
    put_setting(message, "capacity", config->initial_capacity, zeroed & ZEROED_CAPACITY);
    put_setting(message, "step", config->growth_step, zeroed & ZEROED_STEP);
    put_setting(message, "buckets", config->pool_buckets, zeroed & ZEROED_BUCKETS);
    if (config->conflicts)
        put(message, "conflicts", json_string(conflict_names[config->conflicts]));
    put_flag(message, "orders_children", config->orders_children);
}

static void put_layout(json_t *message, const ecsuite_type *type) {
    put(message, "size", json_integer(type->size));
    put(message, "alignment", json_integer(type->alignment));
    json_t *traits = put_list(message, "traits");
    for (unsigned bit = 0; trait_names[bit]; bit++)
        if (type->traits >> bit & 1) json_array_append_new(traits, json_string(trait_names[bit]));
}

static json_t *encode(const call *request, bool names_world);

static void put_argument(json_t *message, argument_type type, const call *request) {
    const int64_t number = request->number;
    switch (type) {
    case ARGUMENT_OBJECT: put(message, "object", wire_handle(request->object)); break;
    case ARGUMENT_CONFIG: put_config(message, request->config, request->zeroed_settings); break;
    case ARGUMENT_ENTITY: put(message, "entity", wire_handle(request->entity)); break;
    case ARGUMENT_ENTITIES: put_entities(message, request); break;
    case ARGUMENT_ID:
    case ARGUMENT_ID_AGAIN:
    case ARGUMENT_TYPE: put(message, "id", wire_id(&request->id)); break;
    case ARGUMENT_IDS: put_ids(message, request); break;
    case ARGUMENT_DEFINITION:
        put(message, "id", wire_id(&request->id));
        put_layout(message, catalogue_type(request->id.type));
        break;
    case ARGUMENT_TYPES: put_types(message, request); break;
    case ARGUMENT_VALUE: put_value(message, request->values); break;
    case ARGUMENT_VALUES: put_values(message, request); break;
    case ARGUMENT_BATCH:
        put(message, "count", wire_count((uint64_t)number));
        put_values(message, request);
        break;
    case ARGUMENT_COUNT: put(message, "count", wire_count((uint64_t)number)); break;
    case ARGUMENT_TERMS:
    case ARGUMENT_FURTHER_TERMS:
    case ARGUMENT_TERMS_AGAIN: put_terms(message, request); break;
    case ARGUMENT_INNER: put(message, "do", encode(request->inner, request->inner->world)); break;
    case ARGUMENT_COMMAND: put(message, "do", encode(request->inner, false)); break;
    case ARGUMENT_SYSTEM: put(message, "system", wire_number(number)); break;
    case ARGUMENT_BATCHES: put_batches(message, request); break;
    case ARGUMENT_BEGIN_KIND: put(message, "kind", json_string(begin_kind_names[number])); break;
    case ARGUMENT_OPEN_MODE: put(message, "mode", json_string(open_mode_names[number])); break;
    case ARGUMENT_ITEM: put(message, "item", wire_number(number)); break;
    case ARGUMENT_EVENT_KIND:
    case ARGUMENT_EVENT_KIND_AGAIN:
        put(message, "kind", json_string(event_kind_names[number]));
        break;
    case ARGUMENT_REACTION:
        if (request->inner) put(message, "do", encode(request->inner, false));
        break;
    case ARGUMENT_CHANGE_KIND: put(message, "kind", json_string(change_kind_names[number])); break;
    case ARGUMENT_INDEX: put(message, "index", wire_count((uint64_t)number)); break;
    case ARGUMENT_SHARED: put(message, "shared", wire_number(number)); break;
    case ARGUMENT_WORLD:
    case ARGUMENT_VIEW:
    case ARGUMENT_END: break;
    }
}

static json_t *encode(const call *request, bool names_world) {
    const operation_info *info = operation_describe(request->op);
    json_t *message = json_pack("{ss}", "op", info->name);
    if (names_world) put(message, "world", wire_handle(request->world));
    for (const argument_type *type = info->arguments; *type; type++)
        put_argument(message, *type, request);
    put_flag(message, "pending_entity", request->entity_is_pending);
    put_flag(message, "pending_target", request->target_is_pending);
    return message;
}

json_t *request_encode(const call *request) {
    return encode(request, request->op != OP_WORLD_NEW);
}
