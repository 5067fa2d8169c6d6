/* Memory that is handed out piece by piece and freed all at once. The zero value is empty. */
#ifndef CONFORMANCE_ARENA_H
#define CONFORMANCE_ARENA_H

#include "common/memory.h"

typedef struct arena {
    struct arena_block *newest;
} arena;

/* Zeroed. */
void *arena_take(arena *self, size_t count, size_t size) NEVER_NULL;
void *arena_copy(arena *self, const void *items, size_t count, size_t size) NEVER_NULL;
char *arena_string(arena *self, const char *text) NEVER_NULL;
void arena_free(arena *self);

/* A fixed list, whose items live in an arena. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count;                                                                              \
    }

/* Gives a list `length` zeroed items, or a copy of another list's or an array's. */
#define list_make(memory, list, length)                                                            \
    ((list)->count = (length),                                                                     \
     (list)->items = arena_take(memory, (list)->count, sizeof *(list)->items))
#define list_copy(memory, list, source)                                                            \
    ((list)->items = arena_copy(memory, (source)->items, (source)->count, sizeof *(list)->items),  \
     (list)->count = (source)->count)

#endif
