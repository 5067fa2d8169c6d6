#include "bench/game/named.h"

#include "bench/game/game_file.h"
#include "common/files.h"
#include "common/paths.h"

#define BUNDLED_FOLDER "share/ecsuite/games"

static char *stem_of(const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return utf8_repaired(name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

static string_array bundled_names(void) {
    string_array files = {0}, names = {0};
    char *folder = suite_path(BUNDLED_FOLDER);
    problem why;
    if (!folder_list(folder, &files, &why)) fatal_broken("%s", why.message);
    for (size_t i = 0; i < files.count; i++)
        if (ends_with(files.items[i], ".yaml")) array_push(&names, stem_of(files.items[i]));
    string_array_free(&files);
    free(folder);
    return names;
}

static void add_file(game_array *games, const char *path) {
    line_reader lines;
    game read;
    problem why;
    if (!lines_open(&lines, path, &why) || !game_read(&lines, &read, &why))
        fatal_input("%s", why.message);
    lines_close(&lines);
    read.name = stem_of(path);
    for (size_t i = 0; i < games->count; i++) {
        if (strcmp(games->items[i].name, read.name) != 0) continue;
        if (game_digest(&games->items[i]) != game_digest(&read))
            fatal_input("two games are called '%s'; rename %s", read.name, path);
        game_free(&read);
        return;
    }
    array_push(games, read);
}

void games_add(game_array *games, const char *argument) {
    if (strpbrk(argument, "/.") || (file_exists(argument) && !is_folder(argument))) {
        add_file(games, argument);
        return;
    }
    string_array names = bundled_names();
    text_buffer known = {0};
    bool found = false;
    for (size_t i = 0; i < names.count; i++) {
        text_format(&known, "%s, ", names.items[i]);
        if (strcmp(argument, "all") != 0 && strcmp(argument, names.items[i]) != 0) continue;
        char *path = suite_path(BUNDLED_FOLDER "/%s.yaml", names.items[i]);
        add_file(games, path);
        free(path);
        found = true;
    }
    if (!found)
        fatal_input("unknown game '%s'\nGive one of %sall, or the path of a game file.", argument,
                    text_string(&known));
    text_free(&known);
    string_array_free(&names);
}

void games_free(game_array *games) {
    for (size_t i = 0; i < games->count; i++) game_free(&games->items[i]);
    array_free(games);
}
