#include "common/memory_file.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/memory.h"

int memory_file(size_t size) {
    int descriptor = memfd_create("ecsuite", 0);
    if (descriptor < 0 || ftruncate(descriptor, (off_t)size) != 0)
        fatal_broken("cannot make a file in memory: %s", strerror(errno));
    return descriptor;
}

void *memory_file_map(int descriptor, size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    if (memory == MAP_FAILED) fatal_broken("cannot map shared memory: %s", strerror(errno));
    return memory;
}

char *path_of_descriptor(int descriptor) {
    return xformat("/proc/self/fd/%d", descriptor);
}
