#include "conformance/cli/clauses.h"

#include <ctype.h>
#include <string.h>

#include "common/lines.h"
#include "common/paths.h"
#include "common/results.h"
#include "common/text.h"
#include "conformance/language/profiles.h"

/* The length of "ENT-1" in "**ENT-1** A spawn", or 0. */
static size_t number_length(const char *line) {
    if (!starts_with(line, "**") || !isupper((uint8_t)line[2])) return 0;
    size_t length = strspn(line + 2, "ABCDEFGHIJKLMNOPQRSTUVWXYZ-0123456789");
    return starts_with(line + 2 + length, "** ") ? length : 0;
}

static void read_page(const char *path, json_t *clauses) {
    line_reader page;
    problem why;
    if (!lines_open(&page, path, &why)) fatal_broken("%s", why.message);
    for (char *line; (line = lines_next(&page));) {
        size_t length = number_length(line);
        if (length == 0) continue;
        char *number = line + 2;
        number[length] = '\0';
        text_buffer text = {0};
        text_append(&text, number + length + strlen("** "));
        while ((line = lines_next(&page)) && *line) text_format(&text, " %s", line);
        json_object_set_new(clauses, number, json_text(text_string(&text)));
        text_free(&text);
    }
    lines_close(&page);
}

json_t *clauses_load(void) {
    json_t *clauses = json_object();
    for (profile which = 0; which < PROFILE_END; which++) {
        char *path = suite_path("share/ecsuite/spec/%s.md", profile_name(which));
        read_page(path, clauses);
        free(path);
    }
    return clauses;
}

char *clause_summary(const json_t *clauses, const char *number) {
    const char *text = json_string_value(json_object_get(clauses, number));
    if (!text) return xstrdup("");
    const char *stop = strstr(text, ". ");
    return stop ? xstrndup(text, (size_t)(stop - text) + 1) : xstrdup(text);
}
