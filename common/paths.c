#include "common/paths.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

#include "common/text.h"

static char *program_path(void) {
    char *path = realpath("/proc/self/exe", NULL);
    if (!path) fatal_broken("cannot find this program through /proc: %s", strerror(errno));
    return path;
}

const char *suite_prefix(void) {
    static const char *beside_program;
    const char *chosen = getenv("ECSUITE_PREFIX");
    if (chosen && *chosen) return chosen;
    if (!beside_program) beside_program = dirname(dirname(dirname(program_path())));
    return beside_program;
}

char *suite_path(const char *format, ...) {
    text_buffer path = {0};
    text_format(&path, "%s/", suite_prefix());
    va_list values;
    va_start(values, format);
    text_vformat(&path, format, values);
    va_end(values);
    return text_take(&path);
}
