/* Files in memory, which a started program inherits. However a run ends, nothing is left behind. */
#ifndef ECSUITE_COMMON_MEMORY_FILE_H
#define ECSUITE_COMMON_MEMORY_FILE_H

#include <stddef.h>

/* The file starts as zeros. These exit with STATUS_BROKEN on failure. */
int memory_file(size_t size);
void *memory_file_map(int descriptor, size_t size);

/* A new string: the name by which this process, or one that inherits the descriptor, opens it. */
char *path_of_descriptor(int descriptor);

#endif
