/* Climbing from an entity by ChildOf, which may lead into a cycle. */
#include "conformance/faulty/notices.h"

/* Brent's method: the climb has met every ancestor when it comes back to its mark. */
typedef struct climb {
    uint32_t at;
    uint32_t mark;
    uint64_t steps;
} climb;

uint32_t parent_of(const view *v, uint32_t index) {
    const image *seen = view_image(v, index);
    if (seen) {
        const image_entry *pair = image_find(seen, ANY_PARENT);
        return pair ? key_target(pair->key) : 0;
    }
    const table *home = slot_at(v->store, index)->table;
    ptrdiff_t found = table_search(home, ANY_PARENT);
    return found < 0 ? 0 : key_target(home->keys.items[found]);
}

/* False when no ancestor is left. One may be met more than once. */
static bool step_up(const view *v, climb *self) {
    self->at = parent_of(v, self->at);
    if (self->at == self->mark || !view_sees(v, self->at)) return false;
    self->steps++;
    if ((self->steps & (self->steps - 1)) == 0) self->mark = self->at;
    return true;
}

bool an_ancestor_holds(const view *v, uint32_t index, key pattern) {
    for (climb up = {.at = index}; step_up(v, &up);)
        if (view_holds(v, up.at, pattern)) return true;
    return false;
}

bool is_in_cycle(const view *v, uint32_t index) {
    for (climb up = {.at = index}; step_up(v, &up);)
        if (up.at == index) return true;
    return false;
}
