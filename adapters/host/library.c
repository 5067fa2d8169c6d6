#include "adapters/host/library.h"

#include <errno.h>
#include <string.h>

#include "adapters/host/bundled.h"
#include "adapters/host/load.h"
#include "common/files.h"
#include "common/limits.h"
#include "common/paths.h"
#include "common/terminal.h"

#define PIPE_PREFIX "pipe:"

static bool is_file(const char *path) {
    return file_exists(path) && !is_folder(path);
}

static void locate_file(library *self, const char *path) {
    char *absolute = realpath(path, NULL);
    if (!absolute) fatal_input("cannot find the plug-in %s: %s", path, strerror(errno));
    if (is_folder(path)) fatal_input("%s is a folder, not a plug-in", path);
    self->piped = ends_with(path, ".pipe");
    self->location = self->piped ? shell_quoted(absolute) : xstrdup(absolute);
    free(absolute);
}

static _Noreturn void refuse_unknown(const char *name) {
    text_buffer names = {0};
    for (const bundled_adapter *adapter = bundled_adapters; adapter->name; adapter++)
        text_format(&names, "%s, ", adapter->name);
    fatal_input("unknown adapter '%s'\nGive one of %sthe path of a plug-in, or pipe:COMMAND.", name,
                text_string(&names));
}

static void locate_bundled(library *self, const bundled_adapter *adapter, const char *name) {
    char *path = bundled_file(name);
    if (!path && strchr(name, '+')) fatal_input("no variant '%s' is built", name);
    if (!path)
        fatal_input("%s is not built. It needs %s; 'scripts/setup --all' builds it.", name,
                    adapter->needs);
    self->bundled_name = xstrdup(adapter->name);
    if (!self->label) self->label = xstrdup(name);
    locate_file(self, path);
    free(path);
}

/* The part of the argument after its label, if it has one. */
static const char *skip_label(const char *argument) {
    const char *equals = strchr(argument, '=');
    bool is_path = argument[0] == '/' || starts_with(argument, "./") ||
                   starts_with(argument, "../") || is_file(argument);
    return !equals || is_path || starts_with(argument, PIPE_PREFIX) ? argument : equals + 1;
}

static library locate(const char *argument) {
    library self = {.argument = xstrdup(argument)};
    const char *name = skip_label(argument);
    if (name != argument) {
        size_t length = (size_t)(name - argument) - 1;
        if (length == 0 || !*name) fatal_input("'%s' is not of the form LABEL=ADAPTER", argument);
        if (length > LIMIT_LABEL_BYTES)
            fatal_input("a label is longer than the limit of %d bytes", LIMIT_LABEL_BYTES);
        self.label = utf8_repaired(argument, length);
    }

    const bundled_adapter *bundled = bundled_find(name);
    bool is_path = strchr(name, '/') || ends_with(name, ".so") || ends_with(name, ".pipe");
    if (starts_with(name, PIPE_PREFIX)) {
        self.piped = true;
        self.location = xstrdup(name + strlen(PIPE_PREFIX));
        if (!*trim(self.location)) fatal_input("'%s' needs a command after pipe:", argument);
    } else if (bundled && !is_path) {
        locate_bundled(&self, bundled, name);
    } else if (is_path || is_file(name)) {
        locate_file(&self, name);
    } else {
        refuse_unknown(name);
    }
    return self;
}

static bool is_timing(library_purpose purpose) {
    return purpose == FOR_TIMING || purpose == FOR_GAMES;
}

static void add_located(library_array *found, const char *argument, library_purpose purpose) {
    library base = locate(argument);
    array_push(found, base);
    const char *name = skip_label(argument);
    if (!is_timing(purpose) || !base.bundled_name || strchr(name, '+')) return;

    string_array variants = {0};
    bundled_variants(name, &variants);
    for (size_t i = 0; i < variants.count; i++) {
        const char *variant = variants.items[i];
        char *labelled = xformat("%s%s=%s", base.label, strchr(variant, '+'), variant);
        library brought = locate(name == argument ? variant : labelled);
        brought.is_brought_along = true;
        array_push(found, brought);
        free(labelled);
    }
    string_array_free(&variants);
}

static void add_all_built(library_array *found, library_purpose purpose) {
    for (const bundled_adapter *adapter = bundled_adapters; adapter->name; adapter++) {
        char *path = bundled_file(adapter->name);
        if (path) add_located(found, adapter->name, purpose);
        free(path);
    }
}

/* Only what the user named can be an error: a broken peer does not stop the others. */
static bool is_usable(const library *self, const char *failure, library_purpose purpose,
                      bool named) {
    if (failure && named) fatal_input("cannot use %s: %s", self->argument, failure);
    if (failure) {
        warning("leaving out %s: %s", self->argument, failure);
        return false;
    }
    if (purpose == FOR_CHECKS && !self->claims.checkable) {
        if (named) fatal_input("%s only serves 'ecsuite bench'", self->argument);
        return false;
    }
    if (!is_timing(purpose) || self->timed) return true;
    if (!named || self->is_brought_along) return false;
    if (purpose == FOR_TIMING)
        warning("leaving out %s: %s", self->argument,
                self->piped ? "it is checked, not timed: its hello offers no games"
                            : "it has no timed loops");
    return purpose == FOR_GAMES;
}

static bool is_taken(const library_array *libraries, const char *label) {
    for (size_t i = 0; i < libraries->count; i++)
        if (strcmp(libraries->items[i].label, label) == 0) return true;
    return false;
}

static void settle_label(library *self, const library_array *earlier) {
    const char *own_name = *self->claims.name ? self->claims.name : "unnamed";
    if (!self->label) self->label = utf8_repaired(own_name, strlen(own_name));
    if (!is_taken(earlier, self->label)) return;
    if (skip_label(self->argument) != self->argument)
        fatal_input("two adapters have the label '%s'", self->label);

    char *wanted = self->label;
    self->label = NULL;
    for (int number = 2; !self->label || is_taken(earlier, self->label); number++) {
        free(self->label);
        self->label = xformat("%s-%d", wanted, number);
    }
    free(wanted);
}

static void library_free(library *self) {
    free(self->label);
    free(self->argument);
    free(self->bundled_name);
    free(self->location);
}

library_array libraries_find(char *const *arguments, size_t count, library_purpose purpose) {
    library_array found = {0}, usable = {0};
    for (size_t i = 0; i < count; i++) add_located(&found, arguments[i], purpose);
    if (count == 0) add_all_built(&found, purpose);

    char **failures = xcalloc(found.count, sizeof *failures);
    libraries_describe(found.items, found.count, failures);
    for (size_t i = 0; i < found.count; i++) {
        library *next = &found.items[i];
        if (is_usable(next, failures[i], purpose, count > 0)) {
            settle_label(next, &usable);
            array_push(&usable, *next);
        } else {
            library_free(next);
        }
        free(failures[i]);
    }
    free(failures);
    array_free(&found);
    if (usable.count == 0 && count > 0) fatal_input("no adapter is left to run");
    if (usable.count == 0) fatal_input("no adapter is built under %s", suite_prefix());
    return usable;
}

void libraries_free(library_array *libraries) {
    for (size_t i = 0; i < libraries->count; i++) library_free(&libraries->items[i]);
    array_free(libraries);
}

bool library_is_bundled_as(const library *self, const char *name) {
    return self->bundled_name && strcmp(self->bundled_name, name) == 0;
}

char *library_known_failures(const library *self) {
    if (!self->bundled_name) return NULL;
    char *path = suite_path("share/ecsuite/known/%s.txt", skip_label(self->argument));
    if (file_exists(path)) return path;
    free(path);
    return NULL;
}
