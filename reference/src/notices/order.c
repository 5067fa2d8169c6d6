#include "notices/order.h"

recs_status recs_order_reserve(recs_world *world, recs_order *order, recs_entity child,
                               recs_entity parent) {
    uint64_t highest = recs_slot_of(child.bits > parent.bits ? child : parent);
    if (highest < order->kin.count) return RECS_OK;
    size_t more = (size_t)highest + 1 - order->kin.count;
    RECS_TRY(recs_array_reserve(world, &order->kin, more, sizeof(recs_kin)));
    memset((recs_kin *)order->kin.items + order->kin.count, 0, more * sizeof(recs_kin));
    order->kin.count += more;
    return RECS_OK;
}

static void leave(recs_kin *kin, uint32_t child) {
    recs_kin *own = &kin[child];
    if (own->parent == 0) return;
    kin[own->previous].next = own->next;
    kin[own->next].previous = own->previous;
    uint32_t *first = &kin[own->parent].first_child;
    if (*first == child) *first = own->next != child ? own->next : 0;
    own->parent = 0;
}

/* Before `follower`, or last if that is 0. */
static void join(recs_kin *kin, uint32_t child, uint32_t parent, uint32_t follower) {
    uint32_t *first = &kin[parent].first_child;
    uint32_t next = follower != 0 ? follower : *first;
    kin[child].parent = parent;
    kin[child].next = next != 0 ? next : child;
    kin[child].previous = next != 0 ? kin[next].previous : child;
    kin[kin[child].previous].next = kin[kin[child].next].previous = child;
    if (*first == follower) *first = child;
}

/* A commit may tell of a child's new parent before it tells of the loss of the old one. */
void recs_order_tell(recs_order *order, const recs_notice *notice) {
    recs_kin *kin = order->kin.items;
    uint32_t child = recs_entity_index(notice->entity);
    uint32_t parent = recs_entity_index(recs_pair_target(notice->id));
    bool gains = notice->kind <= RECS_NOTICE_GAIN;
    if (notice->kind == RECS_NOTICE_WRITE || notice->kind == RECS_NOTICE_DROP) return;
    if (!gains && kin[child].parent != parent) return;
    leave(kin, child);
    if (notice->kind != RECS_NOTICE_LOSS) join(kin, child, parent, 0);
}

bool recs_order_place(recs_order *order, uint32_t child, size_t index) {
    recs_kin *kin = order->kin.items;
    uint32_t parent = kin[child].parent, old_follower = recs_order_after(order, child);
    leave(kin, child);
    uint32_t follower = kin[parent].first_child;
    for (; follower != 0 && index != 0; index--) follower = recs_order_after(order, follower);
    join(kin, child, parent, follower);
    return follower != old_follower;
}
