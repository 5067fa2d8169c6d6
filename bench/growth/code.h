/* Advice as code to paste. */
#ifndef ECSUITE_GROWTH_CODE_H
#define ECSUITE_GROWTH_CODE_H

#include "adapters/contract/claims.h"
#include "bench/growth/advice.h"

/* The description of a recs world. */
void advice_add_recs_code(advice *given, const lab_game *game);

/* The library's reserve calls, or a sentence on why there are none. */
void advice_add_reserve_code(advice *given, const char *label, const game_offer *offer);

/* How a line of comment starts in that language. */
const char *comment_mark(const char *language);

#endif
