/* Known-failures files. A line is `CASE REASON`, or `CASE unstable REASON` if it may pass. */
#ifndef CONFORMANCE_KNOWN_H
#define CONFORMANCE_KNOWN_H

#include "adapters/host/library.h"
#include "common/lines.h"

/* The names of the fuzzer's findings start so. They are no cases of the battery. */
#define FINDING_PREFIX "fuzz/"

typedef struct known_failure {
    char *name, *reason;
    bool unstable;
    size_t line;
} known_failure;

/* The zero value is empty. */
typedef struct known_list {
    char *file;
    string_array lines; /* as written */
    ARRAY(known_failure) entries;
    json_t *index; /* from a name to its place in `entries` */
} known_list;

/* After a failure the list is still to be freed. */
bool known_read(line_reader *source, known_list *out, problem *why);

/* The given file, else the bundled one, else an empty list. Exits with STATUS_BAD_INPUT. */
known_list known_load(const library *adapter, const char *path);
void known_free(known_list *self);

/* Null if the case is not listed. */
const known_failure *known_find(const known_list *self, const char *name);
bool known_is_finding(const known_failure *entry);

#endif
