/* Destroying entities, with all that follows from it. */
#ifndef RECS_CASCADE_H
#define RECS_CASCADE_H

#include "state.h"

/* All or nothing. The list may have dead and repeated members. */
recs_status recs_cascade(recs_world *world, const recs_entity *entities, size_t count);

/* Deletes the tables that mention an entity which never came alive. They are all empty. */
void recs_cascade_forget(recs_world *world, recs_entity entity);

#endif
