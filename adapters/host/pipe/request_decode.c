#include <string.h>

#include "adapters/host/catalogue.h"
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

static void read_values(decoder *self, const json_t *message, call *request) {
    bool single = takes_one_value(request->op);
    request->value_count = 1;
    const json_t *list = single ? NULL : list_at(self, message, "values", &request->value_count);
    call_value *values = allocate(self, request->value_count, sizeof *values);
    for (size_t i = 0; i < request->value_count; i++)
        values[i] = read_value(self, single ? message : json_array_get(list, i));
    request->values = values;
}

static void read_terms(decoder *self, const json_t *message, call *request) {
    const json_t *list = list_at(self, message, "terms", &request->term_count);
    if (request->term_count == 0) wire_refuse(self->reader, "a query needs a term");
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

static void read_number(decoder *self, const json_t *message, call *request) {
    number_field field = number_field_of(request->op);
    uint64_t bits = field.names ? name_at(self, message, field.key, field.names)
                                : bits_at(self, message, field.key);
    if (operation_describe(request->op)->out & OUT_ENTITIES && bits > LIMIT_ENTITIES)
        wire_refuse(self->reader, "%s is past the limit on entities", field.key);
    request->number = (int64_t)bits;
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
    request->config = config;
}

static operation read_operation(decoder *self, const json_t *message) {
    const char *name = wire_read_text(self->reader, json_object_get(message, "op"), "op");
    for (operation op = 0; op < OP_END; op++)
        if (strcmp(operation_describe(op)->name, name) == 0) return op;
    wire_refuse(self->reader, "'%.80s' is no operation", name);
    return OP_WORLD_NEW;
}

static void decode(decoder *self, const json_t *message, call *request) {
    request->op = read_operation(self, message);
    request->world = bits_or_zero_at(self, message, "world");
    unsigned in = operation_describe(request->op)->in;
    if (in & IN_OBJECT) request->object = bits_at(self, message, "object");
    if (in & IN_NUMBER) read_number(self, message, request);
    if (in & IN_ENTITY) request->entity = bits_at(self, message, "entity");
    if (in & IN_ID) request->id = wire_read_id(self->reader, json_object_get(message, "id"));
    if (in & IN_TYPES) read_types(self, message, request);
    if (in & IN_VALUES) read_values(self, message, request);
    if (in & IN_TERMS) read_terms(self, message, request);
    if (in & IN_ENTITIES) read_entities(self, message, request);
    if (in & IN_BATCHES) read_batches(self, message, request);
    if (in & IN_CONFIG) read_config(self, message, request);
    if (in & IN_INNER) {
        call *inner = allocate(self, 1, sizeof *inner);
        decode(self, json_object_get(message, "do"), inner);
        request->inner = inner;
    }
    if (request->op == OP_DEFINE && !catalogue_type(request->id.type))
        wire_refuse(self->reader, "only a catalogue type can be defined");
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
