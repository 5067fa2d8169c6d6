#include "common/status.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/terminal.h"

static PRINTF_LIKE(1, 0) void report(const char *format, va_list values) {
    text_buffer message = {0};
    text_append(&message, "ecsuite: ");
    text_vformat(&message, format, values);
    progress_clear();
    fflush(stdout);
    print_indented(stderr, "", text_string(&message));
    text_free(&message);
}

void warning(const char *format, ...) {
    va_list values;
    va_start(values, format);
    report(format, values);
    va_end(values);
}

void fatal_input(const char *format, ...) {
    va_list values;
    va_start(values, format);
    report(format, values);
    va_end(values);
    exit(STATUS_BAD_INPUT);
}

void fatal_broken(const char *format, ...) {
    va_list values;
    va_start(values, format);
    report(format, values);
    va_end(values);
    exit(STATUS_BROKEN);
}

int finish_output(int status) {
    progress_clear();
    if (fflush(stdout) != 0) fatal_broken("cannot write standard output: %s", strerror(errno));
    if (ferror(stdout)) fatal_broken("cannot write standard output");
    return status;
}

bool problem_set(problem *why, const char *format, ...) {
    problem fresh;
    va_list values;
    va_start(values, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, values);
    va_end(values);
    *why = fresh;
    return false;
}
