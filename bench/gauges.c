#include "bench/gauges.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/limits.h"
#include "common/status.h"

#if __has_include(<valgrind/callgrind.h>)
#include <valgrind/callgrind.h>
#else
#define RUNNING_ON_VALGRIND 0
#define CALLGRIND_START_INSTRUMENTATION
#define CALLGRIND_TOGGLE_COLLECT
#endif

/* This file is exact where /proc/self/statm lags. It is read without stdio, which would
 * allocate. */
uint64_t gauge_resident_bytes(void) {
    static const char path[] = "/proc/self/smaps_rollup", label[] = "\nAnonymous:";
    static char text[4096];
    memset(text, 0, sizeof text);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0 || read(file, text, sizeof text - 1) <= 0) fatal_broken("cannot read %s", path);
    close(file);
    const char *line = strstr(text, label);
    if (!line) fatal_broken("%s does not give anonymous memory", path);
    return strtoull(line + strlen(label), NULL, 10) * KIB;
}

allocation_gauge *gauge_allocations(void) {
    return (allocation_gauge *)dlsym(RTLD_DEFAULT, "ecsuite_allocations");
}

bool gauge_instructions_available(void) {
    return RUNNING_ON_VALGRIND != 0;
}

void gauge_instructions_prepare(void) {
    CALLGRIND_START_INSTRUMENTATION;
}

void gauge_instructions_toggle(void) {
    CALLGRIND_TOGGLE_COLLECT;
}
