/* From what a user calls an adapter to its claims and a backend.
 *
 * An adapter's code runs only in isolated processes, so one that crashes or hangs while loading
 * cannot take the suite with it. */
#ifndef ECSUITE_HOST_LIBRARY_H
#define ECSUITE_HOST_LIBRARY_H

#include <jansson.h>

#include "adapters/contract/call.h"
#include "common/memory.h"

/* For the --help of commands that take adapters. */
#define ADAPTER_HELP                                                                               \
    "ADAPTER is a bundled name (see 'ecsuite list'), the path of a plug-in, or pipe:COMMAND.\n"    \
    "LABEL=ADAPTER gives it a name of your own in the results.\n"

typedef struct library {
    char *label;        /* unique within a run: "entt", "entt+nomixin", "old" */
    char *argument;     /* names this adapter again, label included, in a replay command */
    char *bundled_name; /* without a variant: "entt". Null for an adapter of the user's */
    char *location;     /* the plug-in's absolute path, or the pipe's shell command */
    bool piped;
    bool is_brought_along; /* a variant that was not named */
    bool has_loops;        /* it has the timed extension */
    bool timed;            /* by those loops, or by the steps of games */
    claims claims;
} library;

typedef ARRAY(library) library_array;

typedef enum library_purpose {
    FOR_CHECKS,  /* those that serve cases */
    FOR_TIMING,  /* those that are timed; a bundled name brings its variants along, but +debug */
    FOR_GAMES,   /* the same, and any other that is named */
    FOR_LISTING, /* any */
} library_purpose;

/* The named adapters, or with none named all bundled ones that are built and suit the purpose.
 * Exits with STATUS_BAD_INPUT if a named one cannot be used, or if none is left. */
library_array libraries_find(char *const *arguments, size_t count, library_purpose purpose);
void libraries_free(library_array *libraries);

/* Whether it is that bundled library, in any variant. */
bool library_is_bundled_as(const library *self, const char *name);

/* These load the adapter, so call them in an isolated function. A failure abandons the run. */
backend *library_open(const library *self);
/* Null for a pipe. */
const ecsuite_adapter *library_plugin(const library *self);

/* A new string: the bundled known-failures file. Null if there is none. */
char *library_known_failures(const library *self);

/* A new object for results_add_library(): {"name", "version", "build", "transport"}, with
 * "place" if it goes by a bundled name, and "features" and "declarations" if it can be checked. */
json_t *library_json(const library *self);

#endif
