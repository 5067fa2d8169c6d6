/* Whether a case is fair to a library. */
#ifndef CONFORMANCE_FITNESS_H
#define CONFORMANCE_FITNESS_H

#include "conformance/language/reader.h"

typedef struct misfit {
    char *reason;         /* a new string; null if the case is fair */
    bool is_other_choice; /* nothing is lacking: the case is for another declaration */
    size_t line;          /* of the step at fault, or 0 */
} misfit;

/* Goes by the head of the case. Where the library can be set up as the case wants (the model
 * always can), `library` is changed to say so. */
misfit adopt_premises(claims *library, const case_premises *premises, bool is_model);

/* Goes by the steps, which it runs on the model. */
misfit find_misfit(const script *steps, const case_premises *premises, const claims *library);

#endif
