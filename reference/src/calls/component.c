#include "notices/order.h"
#include "notices/owners.h"
#include "storage/pair_pool.h"
#include "storage/pool.h"
#include "storage/routes.h"
#include "transactions/latch.h"

#define DEFAULT_ALIGNMENT ((size_t)16)

static recs_status check_fields(const recs_component_desc *desc) {
    if (desc->entity_field_count > desc->size / sizeof(recs_entity)) return RECS_INVALID;
    if (desc->entity_field_count != 0 && !desc->entity_fields) return RECS_INVALID;
    for (size_t i = 0; i < desc->entity_field_count; i++) {
        if (desc->entity_fields[i] > desc->size - sizeof(recs_entity)) return RECS_INVALID;
    }
    return RECS_OK;
}

static recs_status resolve(recs_component_desc *desc) {
    if (desc->alignment == 0) {
        size_t bits = desc->size | DEFAULT_ALIGNMENT;
        desc->alignment = desc->size == 0 ? 1 : bits & -bits;
    }
    if ((desc->alignment & (desc->alignment - 1)) != 0) return RECS_INVALID;
    if (desc->size % desc->alignment != 0) return RECS_INVALID;
    if ((unsigned)desc->storage > RECS_STORAGE_POOL) return RECS_INVALID;
    if ((unsigned)desc->mode > RECS_TRANSIENT) return RECS_INVALID;
    if (desc->element_size != 0 && desc->mode == RECS_TRANSIENT) return RECS_INVALID;
    if (desc->ordered && !desc->exclusive) return RECS_INVALID;
    if (desc->drop && (desc->size == 0 || desc->element_size != 0)) return RECS_INVALID;
    RECS_TRY(check_fields(desc));
    if (desc->drop && desc->alignment > RECS_WORD_ALIGNMENT &&
        (desc->alignment > RECS_MAX_OWNER_ALIGNMENT || desc->size > RECS_MAX_ALIGNED_OWNER_SIZE))
        return RECS_LIMIT;
    bool fits = desc->size <= RECS_MAX_COMPONENT_SIZE && desc->alignment <= RECS_MAX_ALIGNMENT &&
                desc->element_size <= RECS_MAX_COMPONENT_SIZE;
    return fits ? RECS_OK : RECS_LIMIT;
}

static recs_status reserve(recs_world *world, const recs_component_desc *desc) {
    if (world->components.count == RECS_MAX_SLOTS) return RECS_LIMIT;
    if (desc->storage == RECS_STORAGE_POOL) {
        if (world->core.pool_count == RECS_MAX_POOLS) return RECS_LIMIT;
        RECS_TRY(recs_array_reserve(world, &world->pools, 1, sizeof(recs_pool *)));
        world->core.pools = world->pools.items;
    } else {
        RECS_TRY(recs_routes_make_room(world));
    }
    RECS_TRY(recs_array_reserve(world, &world->components, 1, sizeof(recs_component *)));
    return recs_slots_reserve(world, 1);
}

static void describe(recs_component *component, const recs_component_desc *desc) {
    recs_type shape = {.size = (uint32_t)desc->size, .alignment = (uint32_t)desc->alignment};
    *component = (recs_component){.plain = shape, .paired = shape, .desc = *desc};
    component->paired.exclusive = desc->exclusive;
    component->paired.cascade = desc->cascade;
    component->plain.element_size = desc->element_size;
    component->plain.checked = desc->element_size != 0;
    component->plain.has_enabled_bit = desc->size != 0 || desc->element_size != 0;
    component->plain.in_place = desc->mode != RECS_VERSIONED && component->plain.has_enabled_bit;
    component->desc.entity_fields = component->entity_fields;
    for (size_t i = 0; i < desc->entity_field_count; i++) {
        component->entity_fields[i] = desc->entity_fields[i];
    }
}

/* What only some components have. recs_component_free frees them, whether or not this fails. */
static recs_status allocate_extras(recs_world *world, recs_component *component) {
    const recs_component_desc *desc = &component->desc;
    recs_type *types[] = {&component->plain, &component->paired};
    for (size_t i = 0; desc->drop && i < 2; i++) {
        types[i]->owner = recs_allocate(world, sizeof(recs_owner), RECS_WORD_ALIGNMENT);
        if (!types[i]->owner) return RECS_NO_MEMORY;
        *types[i]->owner =
            (recs_owner){.type = types[i], .drop = desc->drop, .context = desc->drop_context};
    }
    if (desc->ordered) {
        component->paired.order = recs_allocate(world, sizeof(recs_order), RECS_WORD_ALIGNMENT);
        if (!component->paired.order) return RECS_NO_MEMORY;
        *component->paired.order = (recs_order){0};
    }
    if (!desc->pooled_pairs) return RECS_OK;
    recs_pair_pool *pairs = recs_allocate(world, sizeof *pairs, RECS_WORD_ALIGNMENT);
    if (!pairs) return RECS_NO_MEMORY;
    recs_pair_pool_register(world, pairs, component);
    return RECS_OK;
}

static void start_noticing(recs_world *world, recs_type *type, recs_entity component) {
    if (type->owner || type->order) recs_noticing_start(world, type);
    if (!type->owner) return;
    type->owner->component = component;
    type->owner->next = world->noticing.owners;
    world->noticing.owners = type->owner;
    atomic_store(&world->noticing.has_owners, true);
}

static uint64_t take_route(recs_world *world, recs_component *component) {
    if (component->desc.storage == RECS_STORAGE_POOL) {
        return recs_pool_register(world, &component->pool, &component->plain);
    }
    return recs_route_register(world, &component->plain);
}

static recs_status create(recs_world *world, recs_component_desc desc, recs_id *id) {
    if (world->frozen) return RECS_ITERATING;
    RECS_TRY(resolve(&desc));
    RECS_TRY(reserve(world, &desc));
    recs_component *component =
        recs_allocate(world, recs_component_bytes(desc.entity_field_count), RECS_WORD_ALIGNMENT);
    if (!component) return RECS_NO_MEMORY;
    describe(component, &desc);
    if (allocate_extras(world, component) != RECS_OK) {
        recs_component_free(world, component);
        return RECS_NO_MEMORY;
    }

    uint32_t number = (uint32_t)world->components.count++;
    ((recs_component **)world->components.items)[number] = component;
    world->live_component_count++;
    recs_entity entity = recs_core_take_slot(&world->core);
    uint64_t place = world->core.tables[RECS_DETAIL_COMPONENT_TABLE]->place;
    world->core.records[recs_slot_of(entity)] =
        recs_record_make(place, number, (uint16_t)entity.bits);
    component->plain.id.head = entity.bits | take_route(world, component)
                                                 << RECS_DETAIL_ROUTE_SHIFT;
    component->plain.id.target = world->core.stamp ^ (desc.size == 0 ? RECS_DETAIL_HAS_DATA : 0);
    start_noticing(world, &component->plain, entity);
    start_noticing(world, &component->paired, entity);
    *id = component->plain.id;
    return RECS_OK;
}

recs_status recs_component_create(recs_world *world, const recs_component_desc *desc,
                                  recs_id *component) {
    *component = recs_id_of(RECS_NULL);
    recs_write_begin(world);
    return recs_write_end(world, create(world, desc ? *desc : (recs_component_desc){0}, component));
}

recs_id recs_component_new(recs_world *world, const recs_component_desc *desc) {
    recs_id component;
    recs_component_create(world, desc, &component);
    return component;
}

recs_id recs_component_sized(recs_world *world, size_t size, size_t alignment,
                             recs_storage storage) {
    recs_component_desc desc = {.size = size, .alignment = alignment, .storage = storage};
    return recs_component_new(world, &desc);
}

const recs_component_desc *recs_component_info(const recs_world *world, recs_id id) {
    static const recs_component_desc tag = {.alignment = 1};
    recs_require_own_id(world, id);
    recs_lock(world);
    const recs_component *component = recs_component_of(world, recs_id_entity(id));
    bool lives = recs_lives(world, recs_id_entity(id));
    recs_unlock(world);
    if (component) return &component->desc;
    return lives ? &tag : NULL;
}
