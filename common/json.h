/* Between text and jansson's values. */
#ifndef ECSUITE_COMMON_JSON_H
#define ECSUITE_COMMON_JSON_H

#include <jansson.h>

#include "common/text.h"

/* A JSON string from any bytes, where json_string() refuses what is not UTF-8. Null gives "". */
json_t *json_text(const char *text);

/* Appends the value, encoded with jansson's `flags`, and a newline. */
void text_append_json_line(text_buffer *buffer, const json_t *value, size_t flags);

#endif
