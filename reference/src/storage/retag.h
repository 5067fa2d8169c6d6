/* Where flags give most entities a table of their own, nearly every flip would make one table and
 * leave another empty. Instead the table changes with its entity: it keeps its index, its rows and
 * its place in every query that does not name the tag. */
#ifndef RECS_RETAG_H
#define RECS_RETAG_H

#include "storage/slots.h"

/* False if the add or the remove is to go the ordinary way. Otherwise it has been tried. */
bool recs_retag(recs_world *world, recs_entity entity, recs_id id, bool adds, recs_status *status);

#endif
