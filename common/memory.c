#include "common/memory.h"

#include <stdio.h>
#include <string.h>

#include "common/text.h"

/* fatal_broken() allocates, so it cannot serve here. */
static void *checked(void *block) {
    if (block) return block;
    fputs("ecsuite: out of memory\n", stderr);
    exit(STATUS_BROKEN);
}

void *xmalloc(size_t size) {
    return checked(malloc(size ? size : 1));
}

void *xcalloc(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *xreallocarray(void *block, size_t count, size_t size) {
    return checked(reallocarray(block, count ? count : 1, size ? size : 1));
}

void *xmemdup(const void *bytes, size_t size) {
    void *copy = xmalloc(size);
    if (size) memcpy(copy, bytes, size);
    return copy;
}

char *xstrdup(const char *text) {
    return checked(strdup(text));
}

char *xstrndup(const char *text, size_t length) {
    return checked(strndup(text, length));
}

char *xformat(const char *format, ...) {
    text_buffer buffer = {0};
    va_list values;
    va_start(values, format);
    text_vformat(&buffer, format, values);
    va_end(values);
    return text_take(&buffer);
}

void *array_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    size_t doubled = *capacity ? *capacity * 2 : 8;
    *capacity = doubled > needed ? doubled : needed;
    return xreallocarray(items, *capacity, item_size);
}

void string_array_free(string_array *strings) {
    for (size_t i = 0; i < strings->count; i++) free(strings->items[i]);
    array_free(strings);
}
