/* The one ledger of a process, in which plug-ins note their owning values. */
#ifndef ECSUITE_HOST_LEDGER_H
#define ECSUITE_HOST_LEDGER_H

#include "adapters/contract/call.h"

/* Moves the entries so far into the reply, as the operation `ledger` gives them. */
const ecsuite_ledger *ledger_hand_over(reply *result);

#endif
