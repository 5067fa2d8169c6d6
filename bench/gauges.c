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

/* It reads without stdio, which would allocate. */
static uint64_t bytes_in(const char *path, const char *label) {
    static char text[4096];
    memset(text, 0, sizeof text);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0 || read(file, text, sizeof text - 1) <= 0) fatal_broken("cannot read %s", path);
    close(file);
    const char *line = strstr(text, label);
    if (!line) fatal_broken("%s has no line %s", path, label);
    return strtoull(line + strlen(label), NULL, 10) * KIB;
}

/* This file is exact where /proc/self/statm lags. */
uint64_t gauge_resident_bytes(void) {
    return bytes_in("/proc/self/smaps_rollup", "Anonymous:");
}

uint64_t gauge_reserved_bytes(void) {
    return bytes_in("/proc/self/status", "VmSize:");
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
