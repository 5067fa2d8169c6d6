/* What `check` and `fuzz` can be pointed at: any adapter, or the model under the name `model`. */
#ifndef CONFORMANCE_SUBJECT_H
#define CONFORMANCE_SUBJECT_H

#include "adapters/host/library.h"

/* As libraries_find(). */
library_array subjects_find(char *const *arguments, size_t count);

bool subject_is_model(const library *self);

/* As library_open(). The model follows `as`, so that it can stand for any declared choice. */
backend *subject_open(const library *self, const claims *as);

#endif
