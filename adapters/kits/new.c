/* ecsuite new: copies a starter into a folder of the user's. */
#include <stdio.h>
#include <string.h>

#include "common/files.h"
#include "common/interrupt.h"
#include "common/limits.h"
#include "common/options.h"
#include "common/paths.h"
#include "common/terminal.h"

/* Printed, and not copied. In it {ecsuite} stands for the command. */
#define NEXT_STEPS "next-steps.txt"
#define COMMAND_MARK "{ecsuite}"

static const char help[] =
    "Usage: ecsuite new c|cpp|csharp|java|javascript|python|rust DIR\n"
    "       ecsuite new LIBRARY DIR\n"
    "\n"
    "Writes a small working adapter around a toy ECS into DIR, which must be new or empty.\n"
    "Check it, then put your own library in the toy's place.\n"
    "\n"
    "With the name of a bundled peer, such as hecs, it writes that library's adapter, to build\n"
    "against a version of your own.\n";

/* What was written so far, so that a failure can take it back. */
typedef struct copy {
    string_array made;
    problem why;
} copy;

static bool is_left_out(const char *name) {
    return strcmp(name, NEXT_STEPS) == 0 || strcmp(name, "target") == 0 ||
           strcmp(name, "__pycache__") == 0;
}

static bool write_new_file(copy *self, const char *path, const text_buffer *content) {
    if (!file_write(path, content->bytes, content->length, &self->why)) return false;
    array_push(&self->made, xstrdup(path));
    return true;
}

static bool copy_file(copy *self, const char *from, const char *to) {
    text_buffer content = {0};
    bool copied = file_read(from, LIMIT_FILE_BYTES, &content, &self->why) &&
                  write_new_file(self, to, &content);
    text_free(&content);
    return copied;
}

/* Tells a CMake starter where the command is, so that its tests run with no setting. */
static bool leave_hint(copy *self, const char *folder) {
    char *project = xformat("%s/CMakeLists.txt", folder);
    char *hint = xformat("%s/.ecsuite-path", folder);
    text_buffer content = {0};
    text_format(&content, "%s/bin", suite_prefix());
    bool written = !file_exists(project) || write_new_file(self, hint, &content);
    text_free(&content);
    free(hint);
    free(project);
    return written;
}

static bool copy_folder(copy *self, const char *from, const char *to) {
    if (!is_folder(to)) array_push(&self->made, xstrdup(to));
    string_array names = {0};
    bool copied = make_folders(to, &self->why) && folder_list(from, &names, &self->why);
    for (size_t i = 0; copied && i < names.count; i++) {
        if (is_left_out(names.items[i])) continue;
        char *source = xformat("%s/%s", from, names.items[i]);
        char *target = xformat("%s/%s", to, names.items[i]);
        copied =
            is_folder(source) ? copy_folder(self, source, target) : copy_file(self, source, target);
        free(source);
        free(target);
    }
    string_array_free(&names);
    return copied;
}

static void copy_starter(const char *starter, const char *folder) {
    copy progress = {0};
    interrupt_watch();
    if (!copy_folder(&progress, starter, folder) || !leave_hint(&progress, folder) ||
        interrupted()) {
        for (size_t i = progress.made.count; i-- > 0;) remove(progress.made.items[i]);
        exit_if_interrupted("nothing was written");
        fatal_input("%s", progress.why.message);
    }
    string_array_free(&progress.made);
}

static void print_next_steps(const char *starter, const char *folder) {
    char *path = xformat("%s/" NEXT_STEPS, starter), *command = suite_path("bin/ecsuite");
    char *quoted_command = shell_quoted(command), *quoted_folder = shell_quoted(folder);
    text_buffer steps = {0}, shown = {0};
    problem why;
    if (!file_read(path, LIMIT_FILE_BYTES, &steps, &why)) fatal_broken("%s", why.message);

    text_format(&shown, "cd %s%s\n", folder[0] == '-' ? "./" : "", quoted_folder);
    const char *rest = text_string(&steps);
    for (const char *mark; (mark = strstr(rest, COMMAND_MARK)); rest = mark + strlen(COMMAND_MARK))
        text_format(&shown, "%.*s%s", (int)(mark - rest), rest, quoted_command);
    text_append(&shown, rest);
    puts("The starter is written. Its README.md says how to go on. To run it:\n");
    print_indented(stdout, "  ", text_string(&shown));

    text_free(&shown);
    text_free(&steps);
    free(quoted_folder);
    free(quoted_command);
    free(command);
    free(path);
}

int main(int argc, char **argv) {
    option_reader options = options_start("new", help, argc, argv);
    const char *language = NULL, *folder = NULL;
    while (options_next(&options)) {
        const char *operand = option_operand(&options);
        if (folder) options_refuse(&options, "unexpected argument '%s'", operand);
        *(language ? &folder : &language) = operand;
    }
    if (!folder || !*folder)
        options_refuse(&options, "give a language or a bundled peer, and a folder");

    char *starter = suite_path("share/ecsuite/starters/%s", language);
    if (!*language || strpbrk(language, "./") || !is_folder(starter))
        options_refuse(&options, "there is no starter for '%s'", language);
    if (is_folder(folder)) {
        string_array present = {0};
        problem why;
        if (!folder_list(folder, &present, &why)) fatal_input("%s", why.message);
        if (present.count) fatal_input("%s is not empty", folder);
        string_array_free(&present);
    } else if (file_exists(folder)) {
        fatal_input("%s is a file, not a folder", folder);
    }

    copy_starter(starter, folder);
    print_next_steps(starter, folder);
    free(starter);
    return finish_output(STATUS_OK);
}
