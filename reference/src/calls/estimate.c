/* The fixed costs are measured, on a model world with one entity of each population. Only the
 * arrays that grow with the counts are worked out. */
#include "storage/growth.h"
#include "storage/types.h"
#include <recs/memory.h>

static recs_status populate(recs_world *model, const recs_estimate_desc *desc, size_t *slots) {
    for (size_t i = 0; i < desc->component_count; i++) {
        recs_id component;
        RECS_TRY(recs_component_create(model, &desc->components[i], &component));
    }
    *slots = recs_slots_in_use(model);
    for (size_t i = 0; i < desc->population_count; i++) {
        const recs_population *population = &desc->populations[i];
        if (population->count == 0) continue;
        if (population->count > SIZE_MAX - *slots) return RECS_OVERFLOW;
        *slots += population->count;
        recs_entity entity;
        recs_location at;
        RECS_TRY(recs_spawn_mask(model, &population->mask, 1, &entity));
        /* Populations that differ only in their pools share a table. */
        if (recs_locate(model, entity, &at)) at.table->incoming += (uint32_t)population->count;
    }
    return RECS_OK;
}

static recs_status add_tables(const recs_world *model, size_t *bytes) {
    for (size_t i = RECS_DETAIL_ROOT_TABLE; i < model->tables.count; i++) {
        const recs_table *table = model->core.tables[i];
        size_t rows = table->block.rows;
        if (rows == 0) continue;
        RECS_TRY(recs_grow_rows(&model->settings, table->incoming, &rows));
        for (size_t lane = 0; lane < table->lane_count; lane++) {
            *bytes += (rows - table->block.rows) * recs_table_lanes(table)[lane].size;
        }
    }
    return RECS_OK;
}

static void add_pools(const recs_world *model, size_t slots, size_t *bytes) {
    size_t capacity = recs_pool_capacity_for(slots - 1);
    for (size_t i = 0; i < model->core.pool_count; i++) {
        const recs_pool *pool = model->core.pools[i];
        size_t added = pool->capacity == 0 ? 0 : capacity - pool->capacity;
        *bytes += added * (pool->values.size + sizeof *pool->owners) + added / 8;
    }
    if (model->core.mark_count != 0) {
        *bytes += (capacity - model->core.mark_count) * sizeof *model->core.marks;
    }
}

static recs_status estimate(recs_world *model, const recs_estimate_desc *desc, size_t *bytes) {
    size_t slots;
    RECS_TRY(populate(model, desc, &slots));
    size_t capacity = model->record_block.rows;
    RECS_TRY(recs_grow_slots(&model->settings, slots, &capacity));
    size_t total = recs_world_stats(model).bytes;
    total += (capacity - model->record_block.rows) * sizeof(recs_record);
    RECS_TRY(add_tables(model, &total));
    add_pools(model, slots, &total);
    *bytes = total;
    return RECS_OK;
}

recs_status recs_estimate(const recs_estimate_desc *desc, size_t *bytes) {
    recs_world_desc settings = desc->world ? *desc->world : (recs_world_desc){0};
    settings.allocator = (recs_allocator){0};
    recs_world *model;
    RECS_TRY(recs_world_create(&settings, &model));
    recs_status status = estimate(model, desc, bytes);
    recs_world_free(model);
    return status;
}
