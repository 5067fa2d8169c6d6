/* Reads differences.json, which `list` shares with the reports: a sentence and some short cases for
 * each choice, limit and feature. docs/spec/choices.md describes the file. */
#ifndef CONFORMANCE_HABITS_H
#define CONFORMANCE_HABITS_H

#include <jansson.h>

#include "adapters/contract/claims.h"

/* Each exits with STATUS_BROKEN if the file has no such entry. `section` is "choices", "limits" or
 * "features", which has the kinds of type too. */
const json_t *habit_find(const char *section, const char *name);
const char *habit_text(const json_t *object, const char *key);

/* How to read the answers of the cases. */
const char *habits_key(void);

/* The library's value, or for one such as `as-get`, that of the topic which it follows. */
const char *habit_value(const claims *library, choice topic);

/* A new string, with `number` for each {N}. */
char *with_number(const char *text, const char *number);

/* The answer to a case's last step under this value, or null if the case is not about that. */
const char *example_gives(const json_t *example, const char *value);

/* Whether the library has what the case needs, and declares nothing that changes its answers. */
bool example_fits(const json_t *example, const claims *library);

/* The same, for a case that goes one past `limit`. */
bool example_fits_past(const json_t *example, const claims *library, uint64_t limit);

/* Whether the library has the features that the case needs, whatever its types. */
bool example_finds_features(const json_t *example, const claims *library);

#endif
