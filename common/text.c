#include "common/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "common/memory.h"

static char *room_for(text_buffer *buffer, size_t more) {
    buffer->bytes = array_room(buffer->bytes, &buffer->capacity, buffer->length + more + 1, 1);
    return buffer->bytes + buffer->length;
}

void text_append(text_buffer *buffer, const char *text) {
    text_append_bytes(buffer, text, strlen(text));
}

void text_append_bytes(text_buffer *buffer, const void *bytes, size_t length) {
    char *end = room_for(buffer, length);
    if (length) memcpy(end, bytes, length);
    end[length] = '\0';
    buffer->length += length;
}

void text_append_character(text_buffer *buffer, uint32_t code_point) {
    static const unsigned char lead_bits[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = 1 + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    unsigned char bytes[4];
    for (size_t i = length - 1; i > 0; i--, code_point >>= 6) bytes[i] = 0x80 | (code_point & 0x3f);
    bytes[0] = lead_bits[length] | code_point;
    text_append_bytes(buffer, bytes, length);
}

void text_format(text_buffer *buffer, const char *format, ...) {
    va_list values;
    va_start(values, format);
    text_vformat(buffer, format, values);
    va_end(values);
}

void text_vformat(text_buffer *buffer, const char *format, va_list values) {
    char *formatted;
    int length = vasprintf(&formatted, format, values);
    if (length < 0) {
        fputs("ecsuite: out of memory\n", stderr);
        exit(STATUS_BROKEN);
    }
    text_append_bytes(buffer, formatted, (size_t)length);
    free(formatted);
}

void text_truncate(text_buffer *buffer, size_t length) {
    if (length >= buffer->length) return;
    buffer->length = length;
    buffer->bytes[length] = '\0';
}

const char *text_string(const text_buffer *buffer) {
    return buffer->bytes ? buffer->bytes : "";
}

char *text_take(text_buffer *buffer) {
    char *text = buffer->bytes ? buffer->bytes : xstrdup("");
    *buffer = (text_buffer){0};
    return text;
}

void text_free(text_buffer *buffer) {
    free(buffer->bytes);
    *buffer = (text_buffer){0};
}

size_t utf8_decode(const char *bytes, size_t length, uint32_t *code_point) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (length == 0) return 0;
    const unsigned char *units = (const unsigned char *)bytes;
    *code_point = units[0];
    if (units[0] < 0x80) return 1;
    if (units[0] < 0xc0 || units[0] > 0xf4) return 0;

    size_t needed = 2 + (units[0] >= 0xe0) + (units[0] >= 0xf0);
    if (length < needed) return 0;
    uint32_t value = units[0] & (0x7f >> needed);
    for (size_t i = 1; i < needed; i++) {
        if ((units[i] & 0xc0) != 0x80) return 0;
        value = value << 6 | (units[i] & 0x3f);
    }
    bool surrogate = value >= 0xd800 && value <= 0xdfff;
    if (value < smallest[needed] || value > 0x10ffff || surrogate) return 0;
    *code_point = value;
    return needed;
}

char *utf8_repaired(const char *bytes, size_t length) {
    text_buffer repaired = {0};
    for (size_t at = 0; at < length;) {
        uint32_t code_point;
        size_t used = utf8_decode(bytes + at, length - at, &code_point);
        text_append_character(&repaired, used && code_point ? code_point : 0xfffd);
        at += used ? used : 1;
    }
    return text_take(&repaired);
}

bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

char *trim(char *text) {
    while (isspace((unsigned char)*text)) text++;
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1])) text[--length] = '\0';
    return text;
}

char *with_plain_spaces(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++, to++) {
        bool is_no_break = starts_with(from, "\u00a0");
        *to = (char)(is_no_break ? ' ' : *from);
        from += is_no_break;
    }
    *to = '\0';
    return text;
}
