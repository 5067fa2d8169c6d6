/* What a destroy has worked out before it changes anything. */
#ifndef RECS_DOOM_H
#define RECS_DOOM_H

#include "storage/ids.h"
#include "storage/table.h"
#include "storage/types.h"

typedef struct recs_doom {
    recs_id_record *waiting;
    recs_table *affected;
    bool kills_component;
    recs_array targets; /* of pooled pairs, that die; each is marked as listed */
    size_t targets_followed;
    recs_array orphans; /* holders that die with those */
    recs_status status; /* of making these lists */
} recs_doom;

static inline recs_entity recs_doom_target(const recs_doom *doom, size_t position) {
    return ((const recs_entity *)doom->targets.items)[position];
}

static inline bool recs_key_dies(const recs_table *table, uint32_t position) {
    recs_key key = table->keys[position];
    if (recs_key_target(key) == 0) return table->links[position].record->dying;
    recs_key relation = recs_key_make(recs_key_first(key), RECS_ANY_SLOT);
    recs_key target = recs_key_make(RECS_ANY_SLOT, recs_key_target(key));
    return recs_table_link(table, relation)->record->dying ||
           recs_table_link(table, target)->record->dying;
}

/* Keeps a notice of each id that the dying and the survivors lose. */
recs_status recs_notice_cascade(recs_world *world, const recs_doom *doom, const recs_entity *roots,
                                size_t count);

#endif
