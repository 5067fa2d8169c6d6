#include "adapters/host/pipe/hello.h"

#include <inttypes.h>

#include "adapters/contract/catalogue.h"

json_t *hello_request(void) {
    return json_pack("{ss si}", "op", "hello", "protocol", PIPE_PROTOCOL);
}

static void add_declaration(json_t *list, const char *topic, json_t *value, const char *source) {
    json_array_append_new(
        list, json_pack("{ss so so}", "topic", topic, "value", value, "source", json_text(source)));
}

static json_t *encode_declarations(const claims *adapter) {
    json_t *list = json_array();
    for (choice topic = 0; topic < CHOICE_END; topic++) {
        const char *value = adapter->choices[topic], *source = adapter->choice_sources[topic];
        if (*source || !claims_choice_is_default(adapter, topic))
            add_declaration(list, choice_topic(topic), json_string(value), source);
    }
    for (declared_limit topic = 0; topic < DECLARED_END; topic++)
        if (adapter->limits[topic] != NO_LIMIT)
            add_declaration(list, declared_limit_topic(topic), wire_handle(adapter->limits[topic]),
                            adapter->limit_sources[topic]);
    return list;
}

json_t *hello_encode(const claims *adapter) {
    json_t *features = json_array(), *types = json_array();
    for (feature which = 0; which < FEATURE_END; which++)
        if (adapter->features[which] && which != FEATURE_THREADS && which != FEATURE_FREED_MEMORY)
            json_array_append_new(features, json_string(feature_name(which)));
    for (uint32_t number = 0; number < ECSUITE_TYPE_END; number++)
        if (adapter->types[number])
            json_array_append_new(types, json_string(catalogue_type(number)->name));
    return json_pack("{ss s{si so so so so so so}}", "status", "ok", "result", "protocol",
                     PIPE_PROTOCOL, "name", json_text(adapter->name), "version",
                     json_text(adapter->version), "build", json_text(adapter->build), "features",
                     features, "types", types, "declarations", encode_declarations(adapter));
}

static const char *optional_text(wire_reader *reader, const json_t *object, const char *key) {
    const json_t *json = json_object_get(object, key);
    return json && !json_is_null(json) ? wire_read_text(reader, json, key) : NULL;
}

static size_t optional_list(wire_reader *reader, const json_t *json, const char *what) {
    return json && !json_is_null(json) ? wire_read_list(reader, json, what) : 0;
}

static void decode_declaration(wire_reader *reader, const json_t *json, claims *adapter) {
    const json_t *value = json_object_get(json, "value");
    char digits[24];
    snprintf(digits, sizeof digits, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    const char *topic = wire_read_text(reader, json_object_get(json, "topic"), "\"topic\"");
    const char *text = json_is_integer(value) ? digits : wire_read_text(reader, value, "\"value\"");
    problem why;
    if (!claims_declare(adapter, topic, text, optional_text(reader, json, "source"), &why))
        wire_refuse(reader, "%s", why.message);
}

static bool optional_flag(wire_reader *reader, const json_t *object, const char *key, bool usual) {
    const json_t *json = json_object_get(object, key);
    return json && !json_is_null(json) ? wire_read_flag(reader, json, key) : usual;
}

static void decode_games(wire_reader *reader, const json_t *json, claims *adapter) {
    if (!json || json_is_null(json)) return;
    const char *runtime = wire_read_text(reader, json_object_get(json, "runtime"), "\"runtime\"");
    if (!*runtime) wire_refuse(reader, "\"runtime\" is empty");
    problem why;
    if (!claims_offer_games(adapter, runtime, optional_text(reader, json, "relations_note"),
                            optional_text(reader, json, "reserve_code"),
                            optional_text(reader, json, "language"), &why))
        wire_refuse(reader, "%s", why.message);
    adapter->games.jit = optional_flag(reader, json, "jit", true);
    adapter->games.reserves_once = optional_flag(reader, json, "reserves_once", false);
}

static void decode_claims(wire_reader *reader, const json_t *json, claims *adapter) {
    const char *name = wire_read_text(reader, json_object_get(json, "name"), "\"name\"");
    claims_init(adapter, name, optional_text(reader, json, "version"),
                optional_text(reader, json, "build"));

    const json_t *many = json_object_get(json, "many_cases");
    adapter->serves_many_cases = many && wire_read_flag(reader, many, "\"many_cases\"");
    decode_games(reader, json_object_get(json, "games"), adapter);

    const json_t *list = json_object_get(json, "types");
    for (size_t i = 0, count = wire_read_list(reader, list, "\"types\""); i < count; i++)
        adapter->types[wire_read_type(reader, json_array_get(list, i))] = true;

    list = json_object_get(json, "features");
    for (size_t i = 0, count = optional_list(reader, list, "\"features\""); i < count; i++) {
        problem why;
        const char *word = wire_read_text(reader, json_array_get(list, i), "a feature");
        if (!claims_add_feature(adapter, word, &why)) wire_refuse(reader, "%s", why.message);
    }
    /* A pipe carries one call at a time. */
    adapter->features[FEATURE_THREADS] = false;
    /* A server's memory is out of sight. */
    adapter->features[FEATURE_FREED_MEMORY] = false;

    list = json_object_get(json, "declarations");
    for (size_t i = 0, count = optional_list(reader, list, "\"declarations\""); i < count; i++)
        decode_declaration(reader, json_array_get(list, i), adapter);
}

bool hello_decode(const char *line, size_t length, claims *adapter, problem *why) {
    wire_reader reader = {.why = why};
    json_t *message = wire_read_line(&reader, line, length);
    if (wire_read_status(&reader, json_object_get(message, "status")) != ECSUITE_OK)
        wire_refuse(&reader, "the status of hello is not ok");
    const json_t *result = json_object_get(message, "result");
    uint64_t protocol =
        wire_read_bits(&reader, json_object_get(result, "protocol"), "the result's \"protocol\"");
    if (protocol != PIPE_PROTOCOL)
        wire_refuse(&reader, "it speaks protocol version %" PRIu64 ", and this suite version %d",
                    protocol, PIPE_PROTOCOL);
    decode_claims(&reader, result, adapter);
    json_decref(message);
    return !reader.failed;
}
