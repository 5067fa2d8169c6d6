/* One state of one id of one entity, away from the tables: a pending write, or an undo record. */
#ifndef RECS_TX_VERSION_H
#define RECS_TX_VERSION_H

#include "storage/list.h"

/* Its value follows it in memory. */
typedef struct recs_version {
    recs_id id;
    recs_type *type;
    recs_list *list;
    bool present;
    bool disabled;
    /* Without it, the value and the list are those of the layer below. That is how views come to
     * share an in-place cell, and how a flip of the enabled bit avoids a copy. */
    bool has_value;
} recs_version;

static inline unsigned char *recs_version_value(const recs_version *version) {
    return (unsigned char *)(void *)((recs_version *)version + 1);
}

/* What versions are indexed by: the target of a pair, or else the id's entity. */
static inline uint64_t recs_version_part(recs_id id) {
    return (recs_id_is_pair(id) ? recs_pair_target(id) : recs_id_entity(id)).bits;
}

/* Whether writes to the two ids are writes to one key. */
static inline bool recs_same_key(const recs_version *a, const recs_version *b) {
    return a->type->exclusive ? a->type == b->type : recs_id_equals(a->id, b->id);
}

#endif
