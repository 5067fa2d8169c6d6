/* Going up the pairs of an exclusive relation. */
#ifndef RECS_ANCESTORS_H
#define RECS_ANCESTORS_H

#include "storage/slots.h"

#include <recs/query.h>

static inline bool recs_terms_have_ancestors(const recs_query_desc *desc) {
    return (desc->above[0].head | desc->not_above[0].head) != 0;
}

/* The slot of a live entity's parent, or 0. The relation must be alive. */
uint32_t recs_parent_slot(const recs_world *world, recs_id relation, uint64_t slot);

bool recs_ancestors_match(const recs_world *world, const recs_query_desc *desc, uint64_t slot);

#endif
