/* The cases that a run of `check` is made of: the bundled ones, or the user's. */
#ifndef CONFORMANCE_BATTERY_H
#define CONFORMANCE_BATTERY_H

#include "conformance/language/reader.h"
#include "conformance/threads/threaded.h"

typedef struct battery_case {
    char *id; /* PROFILE/NAME in a profile's folder, else NAME */
    profile profile;
    bool bundled;
    written_case written;
    const threaded_case *threaded; /* null unless it is written in C; it then has a head alone */
} battery_case;

typedef ARRAY(battery_case) battery;

/* These exit with STATUS_BAD_INPUT on a malformed case, and on two with one id. */
battery battery_bundled(void);
battery battery_read(const string_array *paths);
void battery_free(battery *self);

/* Whether the pattern, which may have * and ?, is the case's id or its name. */
bool battery_case_matches(const battery_case *self, const char *pattern);

#endif
