/* The columns that a timed game adds to a contest's table. */
#ifndef ECSUITE_BENCH_GAME_TABLE_H
#define ECSUITE_BENCH_GAME_TABLE_H

#include "bench/contest.h"

void game_print_headings(void);
void game_print_figures(const entry *player);
/* What the game is, and how it was read. */
void game_print_summary(const game *played);

#endif
