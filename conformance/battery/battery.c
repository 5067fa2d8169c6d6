#include "conformance/battery/battery.h"

#include <fnmatch.h>
#include <jansson.h>
#include <libgen.h>
#include <string.h>

#include "common/files.h"
#include "common/limits.h"
#include "common/paths.h"
#include "common/text.h"

enum { DEEPEST_FOLDERS = 16 };

static profile profile_of_folder(const char *file) {
    char *path = xstrdup(file), *folder = realpath(dirname(path), NULL);
    profile found = folder ? profile_find(basename(folder)) : PROFILE_END;
    free(folder);
    free(path);
    return found;
}

static void add_case(battery *self, written_case written, profile folder, bool bundled) {
    battery_case next = {.profile = folder, .bundled = bundled, .written = written};
    if (folder == PROFILE_END) next.profile = written.profile;
    next.id = folder == PROFILE_END ? xstrdup(written.name)
                                    : xformat("%s/%s", profile_name(folder), written.name);
    array_push(self, next);
}

/* `shown_as` is the path in messages and results. The bundled files, which the project's tests have
 * checked, are not expanded until they run. */
static void add_file(battery *self, const char *path, const char *shown_as, bool bundled) {
    line_reader source;
    problem why;
    case_array cases = {0};
    if (!lines_open(&source, path, &why)) fatal_input("%s", why.message);
    free(source.name);
    source.name = xstrdup(shown_as);
    if (!cases_read(&source, bundled ? HEADS_ONLY : LIMIT_REPETITIONS, &cases, &why))
        fatal_input("%s", why.message);
    lines_close(&source);

    profile folder = profile_of_folder(path);
    for (size_t i = 0; i < cases.count; i++) add_case(self, cases.items[i], folder, bundled);
    array_free(&cases);
}

static void add_folder(battery *self, const char *path, const char *shown_as, bool bundled,
                       int depth) {
    if (depth > DEEPEST_FOLDERS)
        fatal_input("%s: folders nest past the limit of %d", path, DEEPEST_FOLDERS);
    string_array names = {0};
    problem why;
    if (!folder_list(path, &names, &why)) fatal_input("%s", why.message);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i], *slash = ends_with(shown_as, "/") ? "" : "/";
        if (name[0] == '.') continue;
        char *inner = xformat("%s/%s", path, name);
        char *inner_shown = xformat("%s%s%s", shown_as, slash, name);
        if (is_folder(inner))
            add_folder(self, inner, inner_shown, bundled, depth + 1);
        else if (ends_with(name, ".ecs"))
            add_file(self, inner, inner_shown, bundled);
        free(inner_shown);
        free(inner);
    }
    string_array_free(&names);
}

static void add_threaded(battery *self, const threaded_case *source) {
    written_case head = {
        .name = xstrdup(source->name), .file = xstrdup(source->file), .premises = source->premises};
    head.premises.needs[FEATURE_THREADS] = true;
    for (size_t i = 0; i < COUNT_OF(source->clauses) && source->clauses[i]; i++)
        array_push(&head.clauses, xstrdup(source->clauses[i]));
    add_case(self, head, source->profile, true);
    self->items[self->count - 1].threaded = source;
}

static void refuse_repeats(const battery *self) {
    json_t *seen = json_object();
    for (size_t i = 0; i < self->count; i++) {
        const battery_case *next = &self->items[i];
        const json_t *earlier = json_object_get(seen, next->id);
        if (earlier) {
            const written_case *first = &self->items[json_integer_value(earlier)].written;
            json_decref(seen);
            fatal_input("%s:%zu: there is already a case '%s', at %s:%zu", next->written.file,
                        next->written.line, next->id, first->file, first->line);
        }
        json_object_set_new_nocheck(seen, next->id, json_integer((json_int_t)i));
    }
    json_decref(seen);
}

battery battery_bundled(void) {
    battery self = {0};
    for (profile which = 0; which < PROFILE_END; which++) {
        char *folder = suite_path("share/ecsuite/cases/%s", profile_name(which));
        char *shown_as = xformat("cases/%s", profile_name(which));
        if (!is_folder(folder)) fatal_broken("the battery is missing: %s", folder);
        add_folder(&self, folder, shown_as, true, 0);
        free(shown_as);
        free(folder);
        for (const threaded_case *const *next = threaded_cases; *next; next++)
            if ((*next)->profile == which) add_threaded(&self, *next);
    }
    refuse_repeats(&self);
    return self;
}

battery battery_read(const string_array *paths) {
    battery self = {0};
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        size_t before = self.count;
        if (is_folder(path))
            add_folder(&self, path, path, false, 0);
        else
            add_file(&self, path, path, false);
        if (self.count == before)
            fatal_input("%s holds no case%s", path, is_folder(path) ? " in any .ecs file" : "");
    }
    refuse_repeats(&self);
    return self;
}

void battery_free(battery *self) {
    for (size_t i = 0; i < self->count; i++) {
        free(self->items[i].id);
        case_free(&self->items[i].written);
    }
    array_free(self);
}

bool battery_case_matches(const battery_case *self, const char *pattern) {
    return strcmp(pattern, self->id) == 0 || fnmatch(pattern, self->id, 0) == 0 ||
           fnmatch(pattern, self->written.name, 0) == 0;
}
