/* The elements of a collection. Revisions of a component share a list until one changes it. */
#ifndef RECS_LIST_H
#define RECS_LIST_H

#include "state.h"

/* Null is the empty list. */
typedef struct recs_list {
    atomic_size_t owners;
    size_t bytes;
    size_t capacity;
    unsigned char elements[];
} recs_list;

static inline size_t recs_list_footprint(const recs_list *list) {
    return list ? sizeof *list + list->capacity : 0;
}

recs_list *recs_list_retain(recs_list *list);
void recs_list_release(recs_world *world, recs_list *list);

/* Leaves `*list` with one owner and room for `bytes`, by cloning it if need be. */
recs_status recs_list_own(recs_world *world, recs_list **list, size_t bytes);

#endif
