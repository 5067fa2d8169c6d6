/* Allocation that never returns null (it exits with STATUS_BROKEN), and a growable array. */
#ifndef ECSUITE_COMMON_MEMORY_H
#define ECSUITE_COMMON_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

#include "common/status.h"

#define NEVER_NULL __attribute__((returns_nonnull))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

void *xmalloc(size_t size) NEVER_NULL;
void *xcalloc(size_t count, size_t size) NEVER_NULL;
void *xreallocarray(void *block, size_t count, size_t size) NEVER_NULL;
void *xmemdup(const void *bytes, size_t size) NEVER_NULL;
char *xstrdup(const char *text) NEVER_NULL;
char *xstrndup(const char *text, size_t length) NEVER_NULL;
char *xformat(const char *format, ...) PRINTF_LIKE(1, 2) NEVER_NULL;

/* `typedef ARRAY(int) int_array;` makes an array type whose zero value is empty. The macros take
 * a pointer to the array and evaluate it more than once. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

#define array_reserve(array, needed)                                                               \
    ((array)->items = (__typeof__((array)->items))array_room((array)->items, &(array)->capacity,   \
                                                             (needed), sizeof *(array)->items))

/* The value is worked out before the array grows, so it may be one of the array's own items. */
#define array_push(array, ...)                                                                     \
    do {                                                                                           \
        __typeof__(*(array)->items) pushed_item = __VA_ARGS__;                                     \
        array_reserve(array, (array)->count + 1);                                                  \
        (array)->items[(array)->count++] = pushed_item;                                            \
    } while (0)

#define array_free(array)                                                                          \
    (free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

void *array_grow(void *items, size_t *capacity, size_t needed, size_t item_size) NEVER_NULL;

static inline void *array_room(void *items, size_t *capacity, size_t needed, size_t item_size) {
    return items && needed <= *capacity ? items : array_grow(items, capacity, needed, item_size);
}

/* Strings that the array owns. */
typedef ARRAY(char *) string_array;
void string_array_free(string_array *strings);

#endif
