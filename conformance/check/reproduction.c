#include "conformance/check/reproduction.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/files.h"
#include "common/json.h"
#include "common/limits.h"

#define FOLDER "repro"
#define CITATION "(" FOLDER "/"
#define INCLUDE "#include \""
#define LARGEST_FILE (64 * KIB)

/* Results get published, so neither a link nor `..` may lead out of the folder. */
static bool is_plain_file(const char *path) {
    char *real = realpath(path, NULL);
    struct stat status;
    bool is_plain =
        real && strcmp(real, path) == 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
    free(real);
    return is_plain;
}

/* Gives the file's text, which `files` owns, or null. */
static const char *add_file(json_t *files, const char *home, const char *name, size_t length) {
    text_buffer path = {0}, content = {0};
    text_format(&path, "%s/" FOLDER "/%.*s", home, (int)length, name);
    const char *key = path.bytes + strlen(home) + 1, *text = NULL;
    problem why;
    if (!json_object_get(files, key) && is_plain_file(path.bytes) &&
        file_read(path.bytes, LARGEST_FILE, &content, &why)) {
        json_object_set_new(files, key, json_text(text_string(&content)));
        text = json_string_value(json_object_get(files, key));
    }
    text_free(&content);
    text_free(&path);
    return text;
}

json_t *reproduction_json(const known_list *list, const known_failure *entry) {
    const char *cited = strrchr(entry->reason, '(');
    if (!cited || !starts_with(cited, CITATION) || !ends_with(cited, ")")) return NULL;
    /* In a build tree, a bundled list is a link into its library's folder. */
    char *list_path = realpath(list->file, NULL);
    if (!list_path) return NULL;

    const char *home = dirname(list_path), *name = cited + strlen(CITATION);
    json_t *files = json_object();
    const char *rest = add_file(files, home, name, strlen(name) - 1);
    while (rest && (rest = strstr(rest, INCLUDE))) {
        rest += strlen(INCLUDE);
        add_file(files, home, rest, strcspn(rest, "\"\n"));
    }
    free(list_path);
    if (json_object_size(files) > 0) return files;
    json_decref(files);
    return NULL;
}
