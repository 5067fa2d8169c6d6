/* How the pipe spells what the ABI gives as numbers. Each list ends at a null. */
#ifndef ECSUITE_PIPE_NAMES_H
#define ECSUITE_PIPE_NAMES_H

#include "adapters/host/call.h"

extern const char *const match_names[];
extern const char *const growth_names[];
extern const char *const conflict_names[];
/* By bit, from the lowest. */
extern const char *const trait_names[];

/* How an operation's `number` travels: under this key, and if `names` is set as one of them. */
typedef struct number_field {
    const char *key;
    const char *const *names;
} number_field;

number_field number_field_of(operation op);

/* Whether the operation's one value travels as "id" and "value", and not in a list. */
bool takes_one_value(operation op);

#endif
