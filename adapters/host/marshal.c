#include "adapters/host/marshal.h"

#include "adapters/contract/catalogue.h"

#include <string.h>

enum { BLANK_BYTE = 0xA5 };

/* Unlike id_size, this gives a wildcard of a relation with data some bytes to be refused with. */
static size_t data_size(const call_value *value) {
    const ecsuite_type *type = catalogue_type(value->id.type);
    return type ? type->size : 0;
}

const void *marshal_value(const call_value *value, value_buffer *buffer) {
    size_t size = data_size(value);
    value_encode(size, value->number, buffer->bytes);
    return size ? buffer->bytes : NULL;
}

void *marshal_blank(const ecsuite_id *id, value_buffer *buffer) {
    return memset(buffer->bytes, BLANK_BYTE, id_size(id));
}

int64_t unmarshal_value(size_t size, const void *data) {
    int64_t number;
    return value_decode(size, data, &number) ? number : TORN_VALUE;
}

static void *encode_column(const call_value *value, size_t count) {
    size_t size = data_size(value);
    if (!size) return NULL;
    size_t blocks = size * count / ECSUITE_LARGEST_ALIGNMENT + 1;
    char *data = aligned_alloc(ECSUITE_LARGEST_ALIGNMENT, blocks * ECSUITE_LARGEST_ALIGNMENT);
    if (!data) fatal_broken("out of memory");
    for (size_t i = 0; i < count; i++) value_encode(size, call_value_at(value, i), data + i * size);
    return data;
}

ecsuite_batch marshal_batch(const call *request, size_t count) {
    ecsuite_value *values = xcalloc(request->value_count + 1, sizeof *values);
    bool uniform = true;
    for (size_t i = 0; i < request->value_count; i++) {
        const call_value *value = &request->values[i];
        values[i] = (ecsuite_value){value->id, encode_column(value, count)};
        uniform = uniform && !value->counts_up;
    }
    return (ecsuite_batch){count, values, request->value_count, uniform};
}

void marshal_batch_free(ecsuite_batch *batch) {
    for (size_t i = 0; i < batch->value_count; i++) free((void *)batch->values[i].data);
    free((void *)batch->values);
}

ecsuite_entity *marshal_entities(reply *result, size_t count) {
    array_reserve(&result->entities, count + 1);
    result->entities.count = count;
    return memset(result->entities.items, 0, count * sizeof(ecsuite_entity));
}

static void take_values(row_collector *self, const void *const *columns, size_t row) {
    for (size_t t = 0; t < self->term_count; t++) {
        const ecsuite_term *term = &self->terms[t];
        if (!term_has_column(term)) continue;
        const char *column = columns ? columns[t] : NULL;
        size_t size = id_size(&term->id);
        if (!column)
            reply_fault(self->result, "the query handed out no column for %s",
                        catalogue_type(term->id.type)->name);
        reply_add_number(self->result,
                         column ? unmarshal_value(size, column + row * size) : TORN_VALUE);
    }
}

static void take_rows(void *context, size_t count, const ecsuite_entity *entities,
                      const void *const *columns) {
    row_collector *self = context;
    if (count) reply_add_run(self->result, count);
    for (size_t row = 0; row < count; row++) {
        reply_add_entity(self->result, entities[row]);
        take_values(self, columns, row);
    }
}

static void take_id(void *result, const ecsuite_id *id) {
    reply_add_id(result, id);
}

static void take_item(void *result, int32_t item) {
    reply_add_number(result, item);
}

static void take_spawn(void *result, ecsuite_placeholder placeholder, ecsuite_entity entity) {
    reply_add_number(result, (int64_t)placeholder);
    reply_add_entity(result, entity);
}

static void take_entity(void *result, ecsuite_entity entity) {
    reply_add_entity(result, entity);
}

static void take_event(void *context, ecsuite_entity entity, const ecsuite_id *id,
                       const void *data) {
    event_collector *self = context;
    reply_add_entity(self->result, entity);
    reply_add_id(self->result, id);
    if (self->value_size == 0) return;
    if (!data) reply_fault(self->result, EVENT_WITHOUT_VALUE);
    reply_add_number(self->result, data ? unmarshal_value(self->value_size, data) : TORN_VALUE);
}

ecsuite_event_sink collect_events(event_collector *collector) {
    return (ecsuite_event_sink){collector, take_event};
}

ecsuite_entity_sink collect_entities(reply *result) {
    return (ecsuite_entity_sink){result, take_entity};
}

ecsuite_visitor collect_rows(row_collector *collector) {
    return (ecsuite_visitor){collector, take_rows};
}

ecsuite_id_sink collect_ids(reply *result) {
    return (ecsuite_id_sink){result, take_id};
}

ecsuite_item_sink collect_items(reply *result) {
    return (ecsuite_item_sink){result, take_item};
}

ecsuite_spawn_sink collect_spawns(reply *result) {
    return (ecsuite_spawn_sink){result, take_spawn};
}
