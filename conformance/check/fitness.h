// Whether a case is fair to a library. Both functions give null if it is, and otherwise a new
// string that says why it is unsupported.
#ifndef CONFORMANCE_FITNESS_H
#define CONFORMANCE_FITNESS_H

#include "conformance/language/reader.h"

// Goes by the head of the case. Where the library can be set up as the case wants (the model
// always can), `library` is changed to say so.
char *adopt_premises(claims *library, const case_premises *premises, bool is_model);

// Goes by the steps, which it runs on the model. Sets `line` to that of the step at fault.
char *find_misfit(const script *steps, const case_premises *premises, const claims *library,
                  size_t *line);

#endif
