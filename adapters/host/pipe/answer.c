#include "adapters/host/pipe/answer.h"

#include <inttypes.h>

#include "adapters/contract/catalogue.h"
#include "common/numbers.h"

static return_type shape_of(const call *request) {
    /* Of the recorded commands only a spawn has a result. */
    if (request->op == OP_RECORD && request->inner->op != OP_SPAWN) return RETURNS_STATUS;
    return operation_describe(request->op)->returns;
}

static size_t column_count(const call *request) {
    if (!(operation_fields(request->op) & IN_TERMS)) return 0;
    size_t count = 0;
    for (size_t i = 0; i < request->term_count; i++) count += term_has_column(&request->terms[i]);
    return count;
}

static json_t *encode_entities(const reply *result) {
    json_t *list = json_array();
    for (size_t i = 0; i < result->entities.count; i++)
        json_array_append_new(list, wire_handle(result->entities.items[i]));
    return list;
}

static json_t *encode_numbers(const reply *result) {
    json_t *list = json_array();
    for (size_t i = 0; i < result->numbers.count; i++)
        json_array_append_new(list, wire_number(result->numbers.items[i]));
    return list;
}

static json_t *encode_ids(const reply *result) {
    json_t *list = json_array();
    for (size_t i = 0; i < result->ids.count; i++)
        json_array_append_new(list, wire_id(&result->ids.items[i]));
    return list;
}

static json_t *encode_rows(const reply *result, size_t columns) {
    json_t *rows = json_array();
    for (size_t i = 0; i < result->entities.count; i++) {
        json_t *row = json_pack("[o]", wire_handle(result->entities.items[i]));
        for (size_t column = 0; column < columns; column++)
            json_array_append_new(row, wire_number(result->numbers.items[i * columns + column]));
        json_array_append_new(rows, row);
    }
    return rows;
}

static json_t *encode_runs(const reply *result) {
    json_t *list = json_array();
    for (size_t i = 0; i < result->runs.count; i++)
        json_array_append_new(list, wire_number((int64_t)result->runs.items[i]));
    return list;
}

static json_t *encode_flush(const reply *result) {
    json_t *spawned = json_array();
    for (size_t i = 0; i < result->entities.count; i++)
        json_array_append_new(spawned,
                              json_pack("[oo]", wire_handle((uint64_t)result->numbers.items[i]),
                                        wire_handle(result->entities.items[i])));
    return json_pack("{so so}", "spawned", spawned, "skipped", wire_number(result->number));
}

static json_t *encode_events(const reply *result) {
    json_t *events = json_array();
    for (size_t i = 0; i < result->entities.count; i++) {
        json_t *event = json_pack("[oo]", wire_handle(result->entities.items[i]),
                                  wire_id(&result->ids.items[i]));
        if (i < result->numbers.count)
            json_array_append_new(event, wire_number(result->numbers.items[i]));
        json_array_append_new(events, event);
    }
    return events;
}

static json_t *encode_result(const call *request, const reply *result) {
    switch (shape_of(request)) {
    case RETURNS_FLAG: return json_boolean(result->number);
    case RETURNS_NUMBER:
    case RETURNS_SIGNED_NUMBER:
    case RETURNS_CAPACITY:
    case RETURNS_SLOTS:
    case RETURNS_POOL_BUCKETS:
    case RETURNS_VALUE: return wire_number(result->number);
    case RETURNS_ENTITY:
    case RETURNS_PLACEHOLDER:
    case RETURNS_OBJECT: return wire_handle((uint64_t)result->number);
    case RETURNS_ENTITIES:
    case RETURNS_NEW_ENTITIES: return encode_entities(result);
    case RETURNS_EVENTS: return encode_events(result);
    case RETURNS_LEDGER:
    case RETURNS_ITEMS: return encode_numbers(result);
    case RETURNS_IDS: return encode_ids(result);
    case RETURNS_ROWS: return encode_rows(result, column_count(request));
    case RETURNS_FLUSH: return encode_flush(result);
    case RETURNS_VISITS:
        return json_pack("{so ss}", "visited", encode_entities(result), "status",
                         status_name((ecsuite_status)result->number));
    case RETURNS_VOID:
    case RETURNS_STATUS: break;
    }
    return NULL;
}

json_t *answer_encode(const call *request, const reply *result) {
    json_t *message = json_pack("{ss}", "status", status_name(result->status));
    json_t *returned = result->status == ECSUITE_OK ? encode_result(request, result) : NULL;
    if (returned) json_object_set_new(message, "result", returned);
    if (result->runs.count > 1) json_object_set_new(message, "runs", encode_runs(result));
    if (result->fault[0]) json_object_set_new(message, "fault", json_text(result->fault));
    return message;
}

static int64_t read_number(wire_reader *reader, const json_t *json, const char *what) {
    return (int64_t)wire_read_bits(reader, json, what);
}

static void decode_entities(wire_reader *reader, const json_t *list, reply *result) {
    for (size_t i = 0, count = wire_read_list(reader, list, "the result"); i < count; i++)
        reply_add_entity(result, wire_read_bits(reader, json_array_get(list, i), "an entity"));
}

static void decode_spawned(wire_reader *reader, const call *request, const json_t *list,
                           reply *result) {
    decode_entities(reader, list, result);
    if (result->entities.count != (uint64_t)request->number)
        wire_refuse(reader, "the result has %s, not %" PRId64,
                    format_amount(result->entities.count, "entity").text, request->number);
}

static void decode_numbers(wire_reader *reader, const json_t *list, reply *result) {
    for (size_t i = 0, count = wire_read_list(reader, list, "the result"); i < count; i++)
        reply_add_number(result, read_number(reader, json_array_get(list, i), "an item"));
}

static void decode_ids(wire_reader *reader, const json_t *list, reply *result) {
    for (size_t i = 0, count = wire_read_list(reader, list, "the result"); i < count; i++) {
        ecsuite_id id = wire_read_id(reader, json_array_get(list, i));
        reply_add_id(result, &id);
    }
}

/* A value that is not there is the library's wrong answer, and no breach of the protocol. */
static int64_t read_value(wire_reader *reader, const json_t *json, reply *result) {
    if (!json_is_null(json)) return read_number(reader, json, "a value");
    reply_fault(result, "the query handed out an entity without one of its values");
    return TORN_VALUE;
}

static void decode_rows(wire_reader *reader, const json_t *rows, size_t columns, reply *result) {
    size_t count = wire_read_list(reader, rows, "the result");
    for (size_t i = 0; i < count && !reader->failed; i++) {
        const json_t *row = json_array_get(rows, i);
        if (wire_read_list(reader, row, "a row") != 1 + columns)
            wire_refuse(reader, "a row must hold an entity and %s",
                        format_amount(columns, "value").text);
        reply_add_entity(result, wire_read_bits(reader, json_array_get(row, 0), "an entity"));
        for (size_t column = 1; column <= columns; column++)
            reply_add_number(result, read_value(reader, json_array_get(row, column), result));
    }
}

static void decode_runs(wire_reader *reader, const json_t *runs, reply *result) {
    size_t left = result->entities.count;
    if (!runs) {
        if (left) reply_add_run(result, left);
        return;
    }
    bool fits = true;
    for (size_t i = 0, count = wire_read_list(reader, runs, "\"runs\""); fits && i < count; i++) {
        uint64_t length = wire_read_bits(reader, json_array_get(runs, i), "a run");
        fits = length <= left;
        left -= length;
        if (length) reply_add_run(result, length);
    }
    if (!fits || left) wire_refuse(reader, "the runs do not add up to the number of rows");
}

static void decode_flush(wire_reader *reader, const json_t *json, reply *result) {
    const json_t *spawned = json_object_get(json, "spawned");
    for (size_t i = 0, count = wire_read_list(reader, spawned, "\"spawned\""); i < count; i++) {
        const json_t *entry = json_array_get(spawned, i);
        reply_add_number(result, read_number(reader, json_array_get(entry, 0), "a placeholder"));
        reply_add_entity(result, wire_read_bits(reader, json_array_get(entry, 1), "an entity"));
    }
    const json_t *skipped = json_object_get(json, "skipped");
    if (skipped) result->number = read_number(reader, skipped, "\"skipped\"");
}

static void decode_events(wire_reader *reader, const call *request, const json_t *events,
                          reply *result) {
    bool has_values = event_value_size(request->number, &request->id) > 0;
    size_t count = wire_read_list(reader, events, "the result");
    for (size_t i = 0; i < count && !reader->failed; i++) {
        const json_t *event = json_array_get(events, i), *value = json_array_get(event, 2);
        reply_add_entity(result, wire_read_bits(reader, json_array_get(event, 0), "an entity"));
        ecsuite_id id = wire_read_id(reader, json_array_get(event, 1));
        reply_add_id(result, &id);
        if (!has_values) continue;
        bool is_missing = !value || json_is_null(value);
        if (is_missing) reply_fault(result, EVENT_WITHOUT_VALUE);
        reply_add_number(result, is_missing ? TORN_VALUE : read_number(reader, value, "a value"));
    }
}

static void decode_result(wire_reader *reader, const call *request, const json_t *message,
                          reply *result) {
    const json_t *json = json_object_get(message, "result");
    switch (shape_of(request)) {
    case RETURNS_FLAG: result->number = wire_read_flag(reader, json, "the result"); break;
    case RETURNS_NUMBER:
    case RETURNS_SIGNED_NUMBER:
    case RETURNS_CAPACITY:
    case RETURNS_SLOTS:
    case RETURNS_POOL_BUCKETS:
    case RETURNS_VALUE:
    case RETURNS_ENTITY:
    case RETURNS_PLACEHOLDER: result->number = read_number(reader, json, "the result"); break;
    case RETURNS_OBJECT:
        result->number = read_number(reader, json, "the result");
        if (!result->number && !(request->op == OP_OPEN && request->number & ECSUITE_OPEN_TRY))
            wire_refuse(reader, "the result is 0, which names nothing");
        break;
    case RETURNS_NEW_ENTITIES: decode_spawned(reader, request, json, result); break;
    case RETURNS_ENTITIES: decode_entities(reader, json, result); break;
    case RETURNS_EVENTS: decode_events(reader, request, json, result); break;
    case RETURNS_LEDGER:
    case RETURNS_ITEMS: decode_numbers(reader, json, result); break;
    case RETURNS_IDS: decode_ids(reader, json, result); break;
    case RETURNS_ROWS:
        decode_rows(reader, json, column_count(request), result);
        decode_runs(reader, json_object_get(message, "runs"), result);
        break;
    case RETURNS_FLUSH: decode_flush(reader, json, result); break;
    case RETURNS_VISITS:
        decode_entities(reader, json_object_get(json, "visited"), result);
        result->number = wire_read_status(reader, json_object_get(json, "status"));
        break;
    case RETURNS_VOID:
    case RETURNS_STATUS: break;
    }
}

bool answer_decode(const call *request, const char *line, size_t length, reply *result,
                   problem *why) {
    wire_reader reader = {.why = why};
    json_t *message = wire_read_line(&reader, line, length);
    result->status = wire_read_status(&reader, json_object_get(message, "status"));
    const char *fault = json_string_value(json_object_get(message, "fault"));
    if (fault) reply_fault(result, "%s", fault);
    if (result->status == ECSUITE_OK) decode_result(&reader, request, message, result);
    json_decref(message);
    return !reader.failed;
}
