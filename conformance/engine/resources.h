/* The steps that ask what a library still holds: `owned` and `leaks`. They answer in the executor's
 * reply. */
#ifndef CONFORMANCE_RESOURCES_H
#define CONFORMANCE_RESOURCES_H

#include "conformance/engine/executor.h"

/* Starts the account, if need be. What earlier cases left in the ledger is thrown away. */
void resources_open_ledger(executor *run);
void resources_list(executor *run);

/* Lets go of everything, and leaves the executor as new. */
void resources_count_leaks(executor *run, const step *asking);

#endif
