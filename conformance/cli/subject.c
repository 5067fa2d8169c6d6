#include "conformance/cli/subject.h"

#include <string.h>

#include "conformance/model/model.h"

#define MODEL_NAME "model"

static library model_subject(void) {
    library self = {.label = xstrdup(MODEL_NAME), .argument = xstrdup(MODEL_NAME)};
    claims_init(&self.claims, MODEL_NAME, "spec", "built in");
    claims_grant_all(&self.claims);
    self.claims.features[FEATURE_THREADS] = false;
    self.claims.checkable = true;
    return self;
}

library_array subjects_find(char *const *arguments, size_t count) {
    ARRAY(char *) adapters = {0};
    for (size_t i = 0; i < count; i++)
        if (strcmp(arguments[i], MODEL_NAME) != 0) array_push(&adapters, arguments[i]);

    library_array found = {0};
    bool wants_model = adapters.count < count;
    if (adapters.count > 0 || !wants_model)
        found = libraries_find(adapters.items, adapters.count, FOR_CHECKS);
    array_free(&adapters);
    for (size_t i = 0; wants_model && i < found.count; i++)
        if (strcmp(found.items[i].label, MODEL_NAME) == 0)
            fatal_input("two adapters have the label '%s'", MODEL_NAME);
    if (wants_model) array_push(&found, model_subject());
    return found;
}

bool subject_is_model(const library *self) {
    return self->location == NULL;
}

backend *subject_open(const library *self, const claims *as) {
    return subject_is_model(self) ? model_backend(model_open(as)) : library_open(self);
}
