/* A library as result files describe it. */
#include "adapters/contract/profiles.h"
#include "adapters/contract/type_kinds.h"
#include "adapters/host/bundled.h"
#include "adapters/host/library.h"
#include "common/json.h"

static void add_claim(json_t *profiles, const char *part, const char *name, bool is_claimed) {
    if (!json_object_get(profiles, part)) json_object_set_new(profiles, part, json_object());
    json_object_set_new(json_object_get(profiles, part), name, json_boolean(is_claimed));
}

static json_t *features_json(const claims *claimed) {
    json_t *profiles = json_object();
    for (feature which = 0; which < FEATURE_END; which++)
        add_claim(profiles, feature_profile(which), feature_name(which), claimed->features[which]);
    return profiles;
}

static json_t *types_json(const claims *claimed) {
    json_t *profiles = json_object();
    for (const type_kind *kind = type_kinds; kind->name; kind++)
        add_claim(profiles, profile_name(profile_of_type(kind->type)), kind->name,
                  claimed->types[kind->type]);
    return profiles;
}

static json_t *unlimited_json(const claims *claimed) {
    json_t *topics = json_array();
    for (declared_limit which = 0; which < DECLARED_END; which++)
        if (claimed->limits[which] == NO_LIMIT && claims_limit_applies(claimed, which))
            json_array_append_new(topics, json_string(declared_limit_topic(which)));
    return topics;
}

static json_t *declaration_json(json_t *value, const char *source, bool applies) {
    return json_pack("{so so sb}", "value", value, "source", json_text(source), "applies", applies);
}

static json_t *declarations_json(const claims *claimed) {
    json_t *topics = json_object();
    for (choice which = 0; which < CHOICE_END; which++)
        json_object_set_new(topics, choice_topic(which),
                            declaration_json(json_text(claimed->choices[which]),
                                             claimed->choice_sources[which],
                                             claims_choice_applies(claimed, which)));
    for (declared_limit which = 0; which < DECLARED_END; which++) {
        if (claimed->limits[which] == NO_LIMIT) continue;
        json_t *value = json_sprintf("%llu", (unsigned long long)claimed->limits[which]);
        json_object_set_new(topics, declared_limit_topic(which),
                            declaration_json(value, claimed->limit_sources[which],
                                             claims_limit_applies(claimed, which)));
    }
    return topics;
}

json_t *library_json(const library *self) {
    json_t *json =
        json_pack("{so so so ss}", "name", json_text(self->claims.name), "version",
                  json_text(self->claims.version), "build", json_text(self->claims.build),
                  "transport", self->piped ? "pipe" : "plug-in");
    if (*self->claims.games.runtime)
        json_object_set_new(json, "runtime", json_text(self->claims.games.runtime));
    const bundled_adapter *bundled = self->bundled_name ? bundled_find(self->label) : NULL;
    if (bundled) json_object_set_new(json, "place", json_integer(bundled->place));
    if (self->claims.checkable) {
        json_object_set_new(json, "features", features_json(&self->claims));
        json_object_set_new(json, "declarations", declarations_json(&self->claims));
        json_object_set_new(json, "types", types_json(&self->claims));
        json_object_set_new(json, "unlimited", unlimited_json(&self->claims));
    }
    return json;
}
