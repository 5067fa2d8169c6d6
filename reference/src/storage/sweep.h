/* Freeing empty tables. A call that makes tables holds pointers to them, so it only asks for a
 * sweep, which comes when the call ends. Sweeps are as rare as keeps their cost a small part of
 * that of making the tables, or of stepping over them. */
#ifndef RECS_SWEEP_H
#define RECS_SWEEP_H

#include "state.h"

/* A world may always have this many empty tables, so that a small one never makes any twice. */
#define RECS_SPARE_TABLES ((size_t)256)

/* Sets when the next one is due, by the tables that there are now. */
void recs_sweep_schedule(recs_world *world);
/* For a world that has lost a table by other means. */
void recs_sweep_schedule_sooner(recs_world *world);

/* For a new table, which may make one due. */
void recs_sweep_note_table(recs_world *world, const recs_table *table);

/* Does nothing while the world is held. */
void recs_sweep(recs_world *world);

/* For a loop that has ended, and stepped over that many empty tables. */
void recs_sweep_if_idle(recs_world *world, size_t visits);

#endif
