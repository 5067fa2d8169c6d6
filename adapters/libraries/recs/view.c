#include "view.h"

#include <stdlib.h>

ecsuite_status from_status(recs_status status) {
    switch (status) {
    case RECS_OK: return ECSUITE_OK;
    case RECS_DEAD: return ECSUITE_DEAD;
    case RECS_ABSENT: return ECSUITE_ABSENT;
    case RECS_DISABLED: return ECSUITE_DISABLED;
    case RECS_INVALID: return ECSUITE_INVALID;
    case RECS_WILDCARD: return ECSUITE_WILDCARD;
    case RECS_ITERATING: return ECSUITE_ITERATING;
    case RECS_BUSY: return ECSUITE_BUSY;
    case RECS_LIMIT: return ECSUITE_LIMIT;
    case RECS_OVERFLOW: return ECSUITE_OVERFLOW;
    case RECS_NO_MEMORY: return ECSUITE_NO_MEMORY;
    case RECS_ALREADY_RENTED: return ECSUITE_ALREADY_RENTED;
    case RECS_NOT_RENTED: return ECSUITE_NOT_RENTED;
    case RECS_CONFLICT: return ECSUITE_CONFLICT;
    case RECS_READ_ONLY: return ECSUITE_READ_ONLY;
    case RECS_FINISHED: return ECSUITE_FINISHED;
    }
    return ECSUITE_REFUSED;
}

recs_id to_id(const ecsuite_world *view, const ecsuite_id *id) {
    recs_id first;
    switch (id->type) {
    case ECSUITE_ANY_RELATION: first = RECS_ANY_RELATION; break;
    case ECSUITE_BY_ENTITY: first = recs_id_of(to_entity(id->entity)); break;
    default: first = view->state->ids[id->type];
    }
    if (id->form == ECSUITE_PLAIN) return first;
    return recs_pair(first, id->form == ECSUITE_PAIR ? to_entity(id->target) : RECS_ANY);
}

ecsuite_id from_id(const ecsuite_world *view, recs_id id) {
    recs_entity first = recs_id_entity(id);
    uint32_t form = recs_id_is_pair(id) ? ECSUITE_PAIR : ECSUITE_PLAIN;
    ecsuite_entity target = recs_pair_target(id).bits;
    for (uint32_t type = 0; type < ECSUITE_TYPE_END; type++) {
        if (recs_entity_equals(recs_id_entity(view->state->ids[type]), first))
            return (ecsuite_id){type, form, 0, target};
    }
    for (const former_type *former = view->state->former_types; former; former = former->next) {
        if (recs_entity_equals(former->entity, first))
            return (ecsuite_id){former->type, form, 0, target};
    }
    return (ecsuite_id){ECSUITE_BY_ENTITY, form, first.bits, target};
}

const ecsuite_type *type_of(const ecsuite_world *view, const ecsuite_id *id) {
    return id->type < ECSUITE_TYPE_END ? view->state->types[id->type] : NULL;
}

size_t size_of(const ecsuite_world *view, const ecsuite_id *id) {
    const ecsuite_type *type = type_of(view, id);
    return type ? type->size : 0;
}

recs_value *to_values(const ecsuite_world *view, const ecsuite_value *values, size_t count,
                      bool uniform) {
    recs_value *made = allocate(count, sizeof *made);
    for (size_t i = 0; i < count; i++) {
        size_t size = size_of(view, &values[i].id);
        bool is_shared =
            uniform && !(size > 0 && (type_of(view, &values[i].id)->traits & ECSUITE_OWNING));
        made[i] =
            (recs_value){to_id(view, &values[i].id), values[i].data, size, is_shared ? 0 : size};
    }
    return made;
}

ecsuite_status hand_over_list(const ecsuite_world *view, recs_status status, recs_entities *list,
                              const ecsuite_entity_sink *sink) {
    for (size_t i = 0; i < list->count; i++) sink->entity(sink->context, list->items[i].bits);
    recs_entities_free(world_of(view), list);
    return from_status(status);
}

void *allocate(size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    if (!block) abort();
    return block;
}
