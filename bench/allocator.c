#include "bench/allocator.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdint.h>
#include <string.h>

#include "common/memory.h"
#include "common/memory_file.h"

/* Too large for a thread's cache, whose blocks count as in use, and too small to be mapped. */
enum { PROBE_BYTES = 40000 };

bool allocator_is_known(const char *name) {
    return strcmp(name, "glibc") == 0 || strcmp(name, "jemalloc") == 0;
}

void preload_library(const char *file) {
    /* LD_PRELOAD cannot quote a space or a colon, so such a file goes by an inherited
     * descriptor. */
    char *name = strpbrk(file, " :") ? path_of_descriptor(open(file, O_RDONLY)) : xstrdup(file);
    const char *others = getenv("LD_PRELOAD");
    char *list = others && *others ? xformat("%s:%s", name, others) : xstrdup(name);
    setenv("LD_PRELOAD", list, 1);
    free(list);
    free(name);
}

void allocator_preload(const char *name) {
    if (strcmp(name, "jemalloc") != 0) return;
    const char *chosen = getenv("ECSUITE_JEMALLOC");
    preload_library(chosen && *chosen ? chosen : "libjemalloc.so.2");
}

static uint64_t bytes_from_jemalloc(void) {
    typedef int control(const char *, void *, size_t *, void *, size_t);
    control *mallctl = (control *)dlsym(RTLD_DEFAULT, "mallctl");
    uint64_t bytes = 0;
    size_t size = sizeof bytes;
    return mallctl && mallctl("thread.allocated", &bytes, &size, NULL, 0) == 0 ? bytes : 0;
}

static uint64_t bytes_from_glibc(void) {
    const struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
}

static bool serves_malloc(uint64_t (*bytes_handed_out)(void)) {
    const uint64_t before = bytes_handed_out();
    void *volatile block = xmalloc(PROBE_BYTES);
    const bool served = bytes_handed_out() >= before + PROBE_BYTES;
    free(block);
    return served;
}

bool allocator_in_use(const char *name) {
    if (strcmp(name, "jemalloc") == 0) return serves_malloc(bytes_from_jemalloc);
    /* A sanitizer's allocator stands in for glibc's, so that tests can run under one. */
    return serves_malloc(bytes_from_glibc) ||
           dlsym(RTLD_DEFAULT, "__sanitizer_get_allocated_size") != NULL;
}
