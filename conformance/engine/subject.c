#include "conformance/engine/subject.h"

#include <string.h>
#include <unistd.h>

#include "common/paths.h"
#include "common/terminal.h"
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

// Whether the shell would find this very program by the name `ecsuite`.
static bool is_on_path(const char *program) {
    const char *variable = getenv("PATH");
    char *folders = xstrdup(variable ? variable : ""), *rest = folders, *found = NULL;
    for (char *folder; !found && (folder = strsep(&rest, ":"));) {
        char *candidate = xformat("%s/ecsuite", *folder ? folder : ".");
        if (access(candidate, X_OK) == 0) found = realpath(candidate, NULL);
        free(candidate);
    }
    char *real = realpath(program, NULL);
    bool same = found && real && strcmp(found, real) == 0;
    free(real);
    free(found);
    free(folders);
    return same;
}

char *suite_command(void) {
    char *program = suite_path("bin/ecsuite"), *folder = getcwd(NULL, 0);
    const char *shortest = program;
    if (is_on_path(program))
        shortest = "ecsuite";
    else if (folder && starts_with(program, folder) && program[strlen(folder)] == '/')
        shortest = program + strlen(folder) + 1;
    char *quoted = shell_quoted(shortest);
    free(folder);
    free(program);
    return quoted;
}
