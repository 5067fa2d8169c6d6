#include "common/json.h"

#include <stdlib.h>
#include <string.h>

json_t *json_text(const char *text) {
    char *repaired = utf8_repaired(text, text ? strlen(text) : 0);
    json_t *string = json_string(repaired);
    free(repaired);
    return string;
}

static int append_piece(const char *piece, size_t length, void *buffer) {
    text_append_bytes(buffer, piece, length);
    return 0;
}

void text_append_json_line(text_buffer *buffer, const json_t *value, size_t flags) {
    if (json_dump_callback(value, append_piece, buffer, flags) != 0)
        fatal_broken("cannot encode JSON");
    text_append(buffer, "\n");
}
