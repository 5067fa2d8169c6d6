#include <string.h>

#include "adapters/contract/catalogue.h"
#include "adapters/host/pipe/names.h"
#include "adapters/host/pipe/request.h"
#include "common/limits.h"

typedef struct decoder {
    wire_reader *reader;
    decoded_request *owner;
} decoder;

static void *allocate(decoder *self, size_t count, size_t size) {
    void *block = xcalloc(count, size);
    array_push(&self->owner->blocks, block);
    return block;
}

static uint64_t bits_at(decoder *self, const json_t *object, const char *key) {
    return wire_read_bits(self->reader, json_object_get(object, key), key);
}

static uint64_t bits_or_zero_at(decoder *self, const json_t *object, const char *key) {
    return json_object_get(object, key) ? bits_at(self, object, key) : 0;
}

static uint32_t name_at(decoder *self, const json_t *object, const char *key,
                        const char *const *names) {
    return wire_read_name(self->reader, json_object_get(object, key), names, key);
}

static bool flag_at(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

static const json_t *list_at(decoder *self, const json_t *object, const char *key, size_t *count) {
    const json_t *list = json_object_get(object, key);
    *count = wire_read_list(self->reader, list, key);
    return list;
}

static call_value read_value(decoder *self, const json_t *object) {
    call_value value = {
        .id = wire_read_id(self->reader, json_object_get(object, "id")),
        .counts_up = flag_at(object, "counts_up"),
        .pending = (flag_at(object, "pending_target") ? ECSUITE_PENDING_TARGET : 0) |
                   (flag_at(object, "pending_value") ? ECSUITE_PENDING_LINK : 0),
    };
    const ecsuite_type *type = catalogue_type(value.id.type);
    if (!type || !type->size) return value;
    value.number = (int64_t)bits_at(self, object, "value");
    if (!value_fits(type->size, value.number))
        wire_refuse(self->reader, "the value does not fit %s", type->name);
    return value;
}

static void read_values(decoder *self, const json_t *message, bool single, call *request) {
    request->value_count = 1;
    const json_t *list = single ? NULL : list_at(self, message, "values", &request->value_count);
    call_value *values = allocate(self, request->value_count, sizeof *values);
    for (size_t i = 0; i < request->value_count; i++)
        values[i] = read_value(self, single ? message : json_array_get(list, i));
    request->values = values;
}

static void read_ids(decoder *self, const json_t *message, call *request) {
    const json_t *list = list_at(self, message, "ids", &request->value_count);
    call_value *values = allocate(self, request->value_count, sizeof *values);
    for (size_t i = 0; i < request->value_count; i++)
        values[i].id = wire_read_id(self->reader, json_array_get(list, i));
    request->values = values;
}

static void read_terms(decoder *self, const json_t *message, call *request) {
    const json_t *list = list_at(self, message, "terms", &request->term_count);
    ecsuite_term *terms = allocate(self, request->term_count, sizeof *terms);
    for (size_t i = 0; i < request->term_count; i++) {
        const json_t *term = json_array_get(list, i);
        terms[i].id = wire_read_id(self->reader, json_object_get(term, "id"));
        terms[i].match = name_at(self, term, "match", match_names);
        terms[i].group = (uint32_t)bits_or_zero_at(self, term, "group");
    }
    request->terms = terms;
}

static void read_entities(decoder *self, const json_t *message, call *request) {
    const json_t *list = list_at(self, message, "entities", &request->entity_count);
    ecsuite_entity *entities = allocate(self, request->entity_count, sizeof *entities);
    for (size_t i = 0; i < request->entity_count; i++)
        entities[i] = wire_read_bits(self->reader, json_array_get(list, i), "an entity");
    request->entities = entities;
}

static void read_types(decoder *self, const json_t *message, call *request) {
    const json_t *list = list_at(self, message, "types", &request->type_count);
    uint32_t *types = allocate(self, request->type_count, sizeof *types);
    for (size_t i = 0; i < request->type_count; i++)
        types[i] = wire_read_type(self->reader, json_array_get(list, i));
    request->types = types;
}

static void read_batches(decoder *self, const json_t *message, call *request) {
    const json_t *list = list_at(self, message, "batches", &request->batch_count);
    ecsuite_system_batch *batches = allocate(self, request->batch_count, sizeof *batches);
    for (size_t i = 0; i < request->batch_count; i++) {
        const json_t *batch = json_array_get(list, i);
        size_t count = wire_read_list(self->reader, batch, "a batch");
        int32_t *systems = allocate(self, count, sizeof *systems);
        for (size_t at = 0; at < count; at++)
            systems[at] =
                (int32_t)wire_read_bits(self->reader, json_array_get(batch, at), "a system");
        batches[i] = (ecsuite_system_batch){systems, count};
    }
    request->batches = batches;
}

static void read_count(decoder *self, const json_t *message, call *request) {
    uint64_t count = bits_at(self, message, "count");
    if (operation_describe(request->op)->returns == RETURNS_NEW_ENTITIES && count > LIMIT_ENTITIES)
        wire_refuse(self->reader, "count is past the limit on entities");
    request->number = (int64_t)count;
}

static void read_id(decoder *self, const json_t *message, call *request) {
    request->id = wire_read_id(self->reader, json_object_get(message, "id"));
}

static void read_config(decoder *self, const json_t *message, call *request) {
    ecsuite_world_config *config = allocate(self, 1, sizeof *config);
    config->size = sizeof *config;
    if (json_object_get(message, "growth"))
        config->growth = name_at(self, message, "growth", growth_names);
    if (json_object_get(message, "conflicts"))
        config->conflicts = name_at(self, message, "conflicts", conflict_names);
    config->initial_capacity = bits_or_zero_at(self, message, "capacity");
    config->growth_step = bits_or_zero_at(self, message, "step");
    config->pool_buckets = (uint32_t)bits_or_zero_at(self, message, "buckets");
    config->orders_children = flag_at(message, "orders_children");
    request->config = config;
}

static operation read_operation(decoder *self, const json_t *message) {
    const char *name = wire_read_text(self->reader, json_object_get(message, "op"), "op");
    for (operation op = 0; op < OP_END; op++)
        if (strcmp(operation_describe(op)->name, name) == 0) return op;
    wire_refuse(self->reader, "'%.80s' is no operation", name);
    return OP_WORLD_NEW;
}

static void decode(decoder *self, const json_t *message, call *request);

static void read_inner(decoder *self, const json_t *message, call *request) {
    call *inner = allocate(self, 1, sizeof *inner);
    decode(self, json_object_get(message, "do"), inner);
    request->inner = inner;
}

static void read_argument(decoder *self, const json_t *message, argument_type type, call *request) {
    int64_t *number = &request->number;
    switch (type) {
    case ARGUMENT_OBJECT: request->object = bits_at(self, message, "object"); break;
    case ARGUMENT_CONFIG: read_config(self, message, request); break;
    case ARGUMENT_ENTITY: request->entity = bits_at(self, message, "entity"); break;
    case ARGUMENT_ENTITIES: read_entities(self, message, request); break;
    case ARGUMENT_ID:
    case ARGUMENT_ID_AGAIN:
    case ARGUMENT_TYPE: read_id(self, message, request); break;
    case ARGUMENT_IDS: read_ids(self, message, request); break;
    case ARGUMENT_DEFINITION:
        read_id(self, message, request);
        if (!catalogue_type(request->id.type))
            wire_refuse(self->reader, "only a catalogue type can be defined");
        break;
    case ARGUMENT_TYPES: read_types(self, message, request); break;
    case ARGUMENT_VALUE:
    case ARGUMENT_VALUES: read_values(self, message, type == ARGUMENT_VALUE, request); break;
    case ARGUMENT_BATCH:
        read_count(self, message, request);
        read_values(self, message, false, request);
        break;
    case ARGUMENT_COUNT: read_count(self, message, request); break;
    case ARGUMENT_TERMS:
    case ARGUMENT_FURTHER_TERMS:
    case ARGUMENT_TERMS_AGAIN: read_terms(self, message, request); break;
    case ARGUMENT_INNER:
    case ARGUMENT_COMMAND: read_inner(self, message, request); break;
    case ARGUMENT_SYSTEM: *number = (int64_t)bits_at(self, message, "system"); break;
    case ARGUMENT_BATCHES: read_batches(self, message, request); break;
    case ARGUMENT_BEGIN_KIND: *number = name_at(self, message, "kind", begin_kind_names); break;
    case ARGUMENT_OPEN_MODE: *number = name_at(self, message, "mode", open_mode_names); break;
    case ARGUMENT_ITEM: *number = (int64_t)bits_at(self, message, "item"); break;
    case ARGUMENT_EVENT_KIND:
    case ARGUMENT_EVENT_KIND_AGAIN:
        *number = name_at(self, message, "kind", event_kind_names);
        break;
    case ARGUMENT_REACTION:
        if (json_object_get(message, "do")) read_inner(self, message, request);
        break;
    case ARGUMENT_CHANGE_KIND: *number = name_at(self, message, "kind", change_kind_names); break;
    case ARGUMENT_INDEX: *number = (int64_t)bits_at(self, message, "index"); break;
    case ARGUMENT_SHARED: *number = (int64_t)bits_at(self, message, "shared"); break;
    case ARGUMENT_WORLD:
    case ARGUMENT_VIEW:
    case ARGUMENT_END: break;
    }
}

static void decode(decoder *self, const json_t *message, call *request) {
    request->op = read_operation(self, message);
    request->world = bits_or_zero_at(self, message, "world");
    for (const argument_type *type = operation_describe(request->op)->arguments; *type; type++)
        read_argument(self, message, *type, request);
    request->entity_is_pending = flag_at(message, "pending_entity");
    request->target_is_pending = flag_at(message, "pending_target");
}

decoded_request request_decode(wire_reader *reader, const json_t *message) {
    decoded_request decoded = {0};
    decoder self = {reader, &decoded};
    decode(&self, message, &decoded.request);
    return decoded;
}

void request_free(decoded_request *decoded) {
    for (size_t i = 0; i < decoded->blocks.count; i++) free(decoded->blocks.items[i]);
    array_free(&decoded->blocks);
}
