#include "bench/pages.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#include "common/status.h"

enum { AMPLE_BYTES_PER_ENTITY = 128 };

void *outside_heap(size_t count, size_t size) {
    const size_t bytes = count ? count * size : 1;
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) fatal_broken("cannot map %zu bytes: %s", bytes, strerror(errno));
    /* Only a hint: it makes set-up quicker, and keeps the inputs' share of TLB misses small. */
    madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

void recycle_pages_for(uint32_t entities) {
    const size_t bytes = (size_t)entities * AMPLE_BYTES_PER_ENTITY;
    volatile char *memory = outside_heap(bytes, 1);
    for (size_t at = 0; at < bytes; at += PAGE_BYTES) memory[at] = 1;
    munmap((void *)memory, bytes);
}
