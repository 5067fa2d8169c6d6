/* The order of children under one relation. Each parent's children form a ring, kept by slot. */
#ifndef RECS_ORDER_H
#define RECS_ORDER_H

#include "notices/journal.h"

typedef struct recs_kin {
    uint32_t first_child;
    uint32_t parent; /* 0 if it is in no ring */
    uint32_t next;
    uint32_t previous;
} recs_kin;

typedef struct recs_order {
    recs_array kin;
} recs_order;

static inline recs_kin recs_kin_of(const recs_order *order, uint64_t slot) {
    return slot < order->kin.count ? ((const recs_kin *)order->kin.items)[slot] : (recs_kin){0};
}

/* Loops over the slots of a parent's children. */
/* NOLINTBEGIN(bugprone-macro-parentheses): an argument is the name of a variable */
#define RECS_EACH_CHILD(child, order, parent)                                                      \
    for (uint32_t child = recs_kin_of(order, parent).first_child; child != 0;                      \
         child = recs_order_after(order, child))
/* NOLINTEND(bugprone-macro-parentheses) */

/* 0 after the last. */
static inline uint32_t recs_order_after(const recs_order *order, uint32_t child) {
    const recs_kin *kin = order->kin.items;
    return kin[child].next != kin[kin[child].parent].first_child ? kin[child].next : 0;
}

recs_status recs_order_reserve(recs_world *world, recs_order *order, recs_entity child,
                               recs_entity parent);
void recs_order_tell(recs_order *order, const recs_notice *notice);

/* Puts a child after `index` of its siblings. False if it was there already. */
bool recs_order_place(recs_order *order, uint32_t child, size_t index);

#endif
