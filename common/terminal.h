/* What people see: colour, progress, foreign text, and commands to paste. */
#ifndef ECSUITE_COMMON_TERMINAL_H
#define ECSUITE_COMMON_TERMINAL_H

#include <stdio.h>

#include "common/text.h"

typedef enum style {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_DIM,
    STYLE_RED,
    STYLE_GREEN,
    STYLE_YELLOW,
} style;

/* The escape sequence for standard output; "" off a terminal, or under NO_COLOR. */
const char *style_code(style wanted);

/* One line on standard error, if that is a terminal, redrawn at most ten times a second. Clear it
 * before printing anything else. */
void progress_show(const char *format, ...) PRINTF_LIKE(1, 2);
void progress_clear(void);

/* A new string with control characters and broken UTF-8 spelled out, as \x1b. Newlines are spelled
 * out too, so that foreign text cannot pose as a line of the suite's own. */
char *harmless(const char *text);
void text_append_harmless(text_buffer *buffer, const char *bytes, size_t length);
void print_harmless(FILE *stream, const char *text);
/* For text of several lines: each is indented, made harmless and ended. */
void print_indented(FILE *stream, const char *indent, const char *text);

/* The number of columns that harmless text takes, for padding tables. */
size_t display_width(const char *text);

/* A new string that a POSIX shell reads as the one word `text`; quoted only where needed. */
char *shell_quoted(const char *text);

#endif
