/* The reader of every text file that users write.
 *
 * It takes UTF-8, and UTF-16 with a byte-order mark. Lines end in LF, CRLF or CR, and the last
 * needs no ending. Binary data, and a file or line past its limit, is refused on opening, so
 * reading cannot fail. */
#ifndef ECSUITE_COMMON_LINES_H
#define ECSUITE_COMMON_LINES_H

#include <stddef.h>

#include "common/status.h"

typedef struct line_reader {
    char *name;    /* for messages */
    size_t number; /* of the line last returned, from 1 */

    char *text, *next;
} line_reader;

/* After a failure there is nothing to close. */
bool lines_open(line_reader *reader, const char *path, problem *why);
bool lines_open_memory(line_reader *reader, const char *name, const void *bytes, size_t size,
                       problem *why);
/* The next line without its ending, or null. The caller may edit it; it lives until
 * lines_close(). */
char *lines_next(line_reader *reader);
/* Sets "NAME:LINE: MESSAGE" and returns false. */
bool lines_problem(const line_reader *reader, problem *why, const char *format, ...)
    PRINTF_LIKE(3, 4);
void lines_close(line_reader *reader);

#endif
