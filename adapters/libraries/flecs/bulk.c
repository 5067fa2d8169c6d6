#include "extensions.h"
#include "ids.h"

#include <string.h>

static ecsuite_status count_entities(ecsuite_world *world, uint64_t *count) {
    const ecs_entities_t all = ecs_get_entities(world->ecs);
    *count = 0;
    for (int32_t i = 0; i < all.alive_count; i++) {
        *count += !world_owns_table(world, ecs_get_table(world->ecs, all.ids[i]));
    }
    return ECSUITE_OK;
}

static ecsuite_status clear(ecsuite_world *world, ecsuite_entity entity) {
    ecs_clear(world->ecs, entity);
    return ECSUITE_OK;
}

/* ecs_bulk_init moves its values out of the columns, so owning ones are made for it. */
static void *owned_column(const ecs_type_info_t *type, const void *numbers, int32_t count) {
    void *column = ecs_os_malloc(type->size * (count + 1));
    type->hooks.copy_ctor(column, numbers, count, type);
    return column;
}

static ecsuite_status spawn_many(ecsuite_world *world, const ecsuite_batch *batch,
                                 ecsuite_entity *entities) {
    /* The list of ids has a fixed length, and ends with a zero. */
    if (batch->value_count + (world->trait != 0) >= FLECS_ID_DESC_MAX) return ECSUITE_UNSUPPORTED;
    if (batch->count > INT32_MAX) return ECSUITE_UNSUPPORTED;
    void *columns[FLECS_ID_DESC_MAX] = {0};
    const ecs_type_info_t *owning[FLECS_ID_DESC_MAX] = {0};
    ecs_bulk_desc_t description = {.count = (int32_t)batch->count, .data = columns};
    for (size_t i = 0; i < batch->value_count; i++) {
        const ecsuite_value *value = &batch->values[i];
        description.ids[i] = id_to_flecs(world, &value->id);
        columns[i] = (void *)value->data;
        if (!value->data || !(id_type(world, &value->id)->traits & ECSUITE_OWNING)) continue;
        owning[i] = ecs_get_type_info(world->ecs, world->type_entities[value->id.type]);
        columns[i] = owned_column(owning[i], value->data, description.count);
    }
    description.ids[batch->value_count] = world->trait;
    /* ecs_bulk_init: its result is overwritten by a delete, so that waits until it is copied. */
    if (world->killers > 0) ecs_defer_begin(world->ecs);
    const ecs_entity_t *made = ecs_bulk_init(world->ecs, &description);
    if (made && batch->count > 0) memcpy(entities, made, batch->count * sizeof *made);
    if (world->killers > 0) ecs_defer_end(world->ecs);
    for (size_t i = 0; i < batch->value_count; i++) {
        if (!owning[i]) continue;
        owning[i]->hooks.dtor(columns[i], description.count, owning[i]);
        ecs_os_free(columns[i]);
    }
    return made || batch->count == 0 ? ECSUITE_OK : ECSUITE_REFUSED;
}

/* flecs's calls on many entities take one id, and act on all that hold it. That would reach its
 * own entities too, through (*,*) and (ChildOf,*). */
static bool is_one_id(const ecsuite_term *terms, size_t count) {
    if (count != 1 || terms->match != ECSUITE_ALL_OF) return false;
    const uint32_t type = terms->id.type;
    return terms->id.form != ECSUITE_PAIR_ANY_TARGET ||
           (type != ECSUITE_ANY_RELATION && type != ECSUITE_TYPE_CHILD_OF);
}

static ecsuite_status destroy_matching(ecsuite_world *world, const ecsuite_term *terms,
                                       size_t count) {
    if (!is_one_id(terms, count)) return ECSUITE_UNSUPPORTED;
    ecs_delete_with(world->ecs, id_to_flecs(world, &terms->id));
    return ECSUITE_OK;
}

static ecsuite_status remove_matching(ecsuite_world *world, const ecsuite_term *terms, size_t count,
                                      const ecsuite_id *id) {
    if (!is_one_id(terms, count)) return ECSUITE_UNSUPPORTED;
    if (id_to_flecs(world, &terms->id) != id_to_flecs(world, id)) return ECSUITE_UNSUPPORTED;
    ecs_remove_all(world->ecs, id_to_flecs(world, id));
    return ECSUITE_OK;
}

const ecsuite_bulk bulk_extension = {
    .size = sizeof(ecsuite_bulk),
    .count = count_entities,
    .clear = clear,
    .spawn_many = spawn_many,
    .destroy_matching = destroy_matching,
    .remove_matching = remove_matching,
};
