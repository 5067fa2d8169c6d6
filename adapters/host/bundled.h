/* The adapters that come with the suite. */
#ifndef ECSUITE_HOST_BUNDLED_H
#define ECSUITE_HOST_BUNDLED_H

#include "common/memory.h"

typedef struct bundled_adapter {
    const char *name;
    const char *needs; /* the tools that building it takes */
    int place;         /* its own for good: reports choose its colour by this */
} bundled_adapter;

/* In the order in which results show them. Ends at a null name. */
extern const bundled_adapter bundled_adapters[];

/* Null if the suite has no such adapter. A "+variant" ending is ignored. */
const bundled_adapter *bundled_find(const char *name);

/* A new string: the NAME.so or NAME.pipe in the adapter folder. Null if it is not built. */
char *bundled_file(const char *name);

/* Appends "NAME+VARIANT" for each variant that is built and may be timed, in alphabetical order. */
void bundled_variants(const char *name, string_array *variants);

#endif
