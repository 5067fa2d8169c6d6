/* Where flags and states give most entities a table of their own, nearly every add or remove would
 * make one table and leave another empty. Instead the table changes with its entity: it keeps its
 * index, and its place in every query that does not name the component. */
#ifndef RECS_RESHAPE_H
#define RECS_RESHAPE_H

#include "storage/slots.h"
#include <recs/entity.h>

/* False if the change is to go the ordinary way. Else it has been tried. Null data is zeros. */
bool recs_reshape(recs_world *world, recs_entity entity, const recs_value *changed, bool adds,
                  recs_status *status);

#endif
