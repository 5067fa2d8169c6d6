#include "conformance/cli/replay.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "common/paths.h"
#include "common/terminal.h"
#include "conformance/cli/settings.h"

/* Whether the shell would find this very program by the name `ecsuite`. */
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

/* The word that runs the suite again from the current folder, such as "ecsuite". */
static char *suite_command(void) {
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

static void append_word(text_buffer *command, const char *option, const char *word) {
    char *quoted = shell_quoted(word);
    text_format(command, "%s %s", option, quoted);
    free(quoted);
}

char *replay_command(replay wanted) {
    char *suite = suite_command();
    text_buffer command = {0};
    text_append(&command, suite);
    free(suite);
    append_word(&command, " check", wanted.subject->argument);
    if (wanted.file) append_word(&command, " --cases", wanted.file);
    if (wanted.case_id) append_word(&command, " --case", wanted.case_id);
    /* Without its own process, a case that hangs or eats memory would have no cap. */
    if (wanted.ending == OUTCOME_FAIL) text_append(&command, " --in-process");
    isolate_caps usual = default_caps();
    if (wanted.ending == OUTCOME_TIMEOUT && wanted.caps.seconds != usual.seconds)
        text_format(&command, " --timeout %.9g", wanted.caps.seconds);
    if (wanted.ending == OUTCOME_CRASH && wanted.caps.resident_bytes != usual.resident_bytes)
        text_format(&command, " --memory %" PRIu64, wanted.caps.resident_bytes);
    return text_take(&command);
}
