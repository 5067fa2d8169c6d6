/* Reading files, and writing them whole or not at all. */
#ifndef ECSUITE_COMMON_FILES_H
#define ECSUITE_COMMON_FILES_H

#include "common/memory.h"
#include "common/text.h"

/* Appends at most `limit` bytes; a longer file is a problem. Pipes and devices can be read too. */
bool file_read(const char *path, size_t limit, text_buffer *content, problem *why);

/* Replaces the file in one step, making missing folders. A symbolic link is followed, and a
 * device or a pipe, such as /dev/stdout, is written in place. */
bool file_write(const char *path, const void *bytes, size_t size, problem *why);
/* The same, but exits with STATUS_BROKEN. */
void file_write_or_exit(const char *path, const void *bytes, size_t size);

/* Call these before long work, so that its result is not lost. They make missing folders, and
 * exit with STATUS_BAD_INPUT. */
void require_writable_file(const char *path);
void require_writable_folder(const char *path);

bool make_folders(const char *path, problem *why);
/* Appends the names in the folder, in alphabetical order, without . and .. */
bool folder_list(const char *path, string_array *names, problem *why);
bool is_folder(const char *path);
bool file_exists(const char *path);

/* Writes everything, through short writes and signals. Sets errno on failure. */
bool write_all(int descriptor, const void *bytes, size_t size);

#endif
