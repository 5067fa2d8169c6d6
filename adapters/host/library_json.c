/* A library as result files describe it. */
#include "adapters/host/bundled.h"
#include "adapters/host/library.h"
#include "common/json.h"

static json_t *features_json(const claims *claimed) {
    json_t *profiles = json_object();
    for (feature which = 0; which < FEATURE_END; which++) {
        const char *profile = feature_profile(which);
        if (!json_object_get(profiles, profile))
            json_object_set_new(profiles, profile, json_object());
        json_object_set_new(json_object_get(profiles, profile), feature_name(which),
                            json_boolean(claimed->features[which]));
    }
    return profiles;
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
    }
    return json;
}
