#ifndef RECS_TX_SCAN_H
#define RECS_TX_SCAN_H

#include "transactions/tx.h"

/* Ends the scans that the transaction left open. Needs the mutex. */
void recs_scans_release(recs_tx *tx);

#endif
