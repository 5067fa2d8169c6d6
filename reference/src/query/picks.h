/* The quick ways of recs_rows_pick, for an iteration whose steps need no check. */
#ifndef RECS_PICKS_H
#define RECS_PICKS_H

#include <recs/query.h>

/* Leaves `picks` empty if the next step is for the general way, as the last one is. */
void recs_pick_quickly(recs_rows *rows, recs_picks *picks);

#endif
