#include "conformance/cli/known.h"

#include <string.h>

#include "common/text.h"

#define BLANKS " \t"

/* Cuts off the first word, without a colon at its end. */
static char *take_word(char **line) {
    char *word = strsep(line, BLANKS);
    *line = *line ? *line + strspn(*line, BLANKS) : word + strlen(word);
    if (ends_with(word, ":")) word[strlen(word) - 1] = '\0';
    return word;
}

static bool is_marked_unstable(const char *rest) {
    return starts_with(rest, "unstable") && strchr(BLANKS ":", rest[strlen("unstable")]);
}

bool known_read(line_reader *source, known_list *out, problem *why) {
    *out = (known_list){.file = xstrdup(source->name), .index = json_object()};
    for (char *line; (line = lines_next(source));) {
        line = trim(with_plain_spaces(line));
        array_push(&out->lines, xstrdup(line));
        if (!*line || *line == '#') continue;
        const char *name = take_word(&line);
        const known_failure *earlier = known_find(out, name);
        if (earlier)
            return lines_problem(source, why, "%s is already listed on line %zu", name,
                                 earlier->line);
        bool unstable = is_marked_unstable(line);
        if (unstable) take_word(&line);
        json_object_set_new_nocheck(out->index, name, json_integer((json_int_t)out->entries.count));
        array_push(&out->entries,
                   (known_failure){xstrdup(name), xstrdup(line), unstable, source->number});
    }
    return true;
}

known_list known_load(const library *adapter, const char *path) {
    known_list list = {0};
    char *chosen = path ? xstrdup(path) : library_known_failures(adapter);
    if (!chosen) return list;
    line_reader source;
    problem why;
    if (!lines_open(&source, chosen, &why) || !known_read(&source, &list, &why))
        fatal_input("%s", why.message);
    lines_close(&source);
    free(chosen);
    return list;
}

void known_free(known_list *self) {
    for (size_t i = 0; i < self->entries.count; i++) {
        free(self->entries.items[i].name);
        free(self->entries.items[i].reason);
    }
    array_free(&self->entries);
    string_array_free(&self->lines);
    json_decref(self->index);
    free(self->file);
}

const known_failure *known_find(const known_list *self, const char *name) {
    const json_t *place = json_object_get(self->index, name);
    return place ? &self->entries.items[json_integer_value(place)] : NULL;
}

bool known_is_finding(const known_failure *entry) {
    return starts_with(entry->name, FINDING_PREFIX);
}
