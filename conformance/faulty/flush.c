/* Merging buffers into the world. */
#include "conformance/faulty/buffers.h"

typedef struct flush {
    view *world;
    const ecsuite_spawn_sink *sink;
    uint64_t skipped;
    ARRAY(buffer *) order;
    const buffer *running;
    ecsuite_entity abandoned; /* the rest of the running buffer's commands for it are dropped */
} flush;

static bool resolve(const flush *self, ecsuite_entity *placeholder) {
    const buffer_pool *all = self->world->store->buffers;
    uint32_t owner = (uint32_t)(*placeholder >> 32);
    uint32_t local = (uint32_t)*placeholder;
    if (FAULT(PLACEHOLDER_STAYS_LOCAL)) owner = self->running->id;
    for (size_t i = 0; i < all->maps.count; i++) {
        const spawn_map *map = &all->maps.items[i];
        if (map->buffer_id != owner || local == 0 || local > map->entities.count) continue;
        *placeholder = map->entities.items[local - 1];
        return *placeholder != 0;
    }
    return false;
}

static bool resolve_command(const flush *self, command *pending) {
    for (size_t i = 0; i < pending->value_count; i++) {
        ecsuite_value *value = &pending->values[i];
        if ((pending->pending[i] & ECSUITE_PENDING_TARGET) && !resolve(self, &value->id.target))
            return false;
        if (FAULT(LINK_IN_SPAWN_UNRESOLVED) && pending->kind == ECSUITE_DO_SPAWN) continue;
        if ((pending->pending[i] & ECSUITE_PENDING_LINK) && !resolve(self, (void *)value->data))
            return false;
    }
    return !pending->entity_is_pending || resolve(self, &pending->entity);
}

static bool names_stale_type(const store *self, const command *running) {
    for (size_t i = 0; i < running->value_count; i++)
        if (type_is_stale(self, &running->values[i].id, running->epoch)) return true;
    return false;
}

/* Notes which buffer gives the entity an id, and whether another one of this flush has. */
static void note_addition(flush *self, const command *running) {
    slot *subject = slot_at(self->world->store, view_slot(self->world, running->entity));
    bool held = false;
    entity_has(self->world, running->entity, &running->values[0].id, &held);
    if (!held) subject->added_by_buffer = self->running->id;
    for (size_t i = 0; held && self->order.items[i] != self->running; i++)
        if (self->order.items[i]->id == subject->added_by_buffer) self->abandoned = running->entity;
}

static ecsuite_status run_on_subject(flush *self, const command *running) {
    view *world = self->world;
    const ecsuite_value *value = &running->values[0];
    if (running->entity == self->abandoned) return ECSUITE_OK;
    if (FAULT(SECOND_ADD_DROPS_BATCH) &&
        (running->kind == ECSUITE_DO_ADD || running->kind == ECSUITE_DO_SET))
        note_addition(self, running);

    switch (running->kind) {
    case ECSUITE_DO_DESTROY: return entity_destroy(world, running->entity);
    case ECSUITE_DO_ADD: return entity_add(world, running->entity, &value->id);
    case ECSUITE_DO_SET: return entity_set(world, running->entity, &value->id, value->data);
    case ECSUITE_DO_REMOVE: return entity_remove(world, running->entity, &value->id);
    default: return entity_clear(world, running->entity);
    }
}

/* False if the command is skipped. */
static bool try_command(flush *self, command *running, ecsuite_entity *spawned) {
    if (!resolve_command(self, running)) return false;
    if (running->kind != ECSUITE_DO_SPAWN && !view_slot(self->world, running->entity)) return false;
    if (names_stale_type(self->world->store, running)) return running->kind == ECSUITE_DO_REMOVE;
    if (running->kind != ECSUITE_DO_SPAWN) return run_on_subject(self, running) == ECSUITE_OK;
    return entity_spawn(self->world, running->values, running->value_count, spawned) == ECSUITE_OK;
}

static void run_command(flush *self, command *running) {
    ecsuite_entity spawned = 0;
    if (!try_command(self, running, &spawned)) self->skipped++;
    if (running->kind != ECSUITE_DO_SPAWN) return;
    if (!spawned && FAULT(SKIPPED_SPAWN_KEEPS_VALUES)) running->resources.count = 0;
    if (spawned) self->sink->spawned(self->sink->context, running->placeholder, spawned);
    buffer_pool *all = self->world->store->buffers;
    if (spawned || !FAULT(SKIPPED_SPAWN_SHIFTS_MAP))
        array_push(&all->maps.items[all->maps.count - 1].entities, spawned);
}

static void carry_adds_past_clears(buffer *batched) {
    for (size_t i = 1; i < batched->commands.count; i++) {
        command *clear = &batched->commands.items[i];
        command add = clear[-1];
        if (clear->kind != ECSUITE_DO_CLEAR || add.kind != ECSUITE_DO_ADD ||
            add.entity != clear->entity)
            continue;
        clear[-1] = *clear;
        *clear = add;
    }
}

static bool is_put_off(const command *recorded) {
    return FAULT(COMMANDS_SORTED_BY_KIND) && recorded->kind == ECSUITE_DO_REMOVE;
}

static void run_buffer(flush *self, buffer *running) {
    self->running = running;
    self->abandoned = 0;
    array_push(&self->world->store->buffers->maps, (spawn_map){.buffer_id = running->id});
    if (FAULT(BATCH_CROSSES_CLEAR)) carry_adds_past_clears(running);
    command *commands = running->commands.items;
    for (size_t i = 0; i < running->commands.count; i++)
        if (!is_put_off(&commands[i])) run_command(self, &commands[i]);
    for (size_t i = 0; i < running->commands.count; i++)
        if (is_put_off(&commands[i])) run_command(self, &commands[i]);
    buffer_give_back(running);
}

static int64_t rank_of(const buffer *ranked) {
    if (FAULT(MERGE_ORDER_BY_HASH)) return (uint32_t)(ranked->id * UINT32_C(0x9e3779b9));
    return FAULT(SYSTEM_IDS_UNSIGNED) ? (int64_t)(uint32_t)ranked->system : ranked->system;
}

static void schedule(flush *self, size_t batch_start, buffer *added) {
    if (!added || !added->rented) return;
    added->rented = false;
    array_push(&self->order, added);
    size_t place = self->order.count - 1;
    for (; place > batch_start && rank_of(self->order.items[place - 1]) > rank_of(added); place--)
        self->order.items[place] = self->order.items[place - 1];
    self->order.items[place] = added;
}

static ecsuite_status run_all(flush *self, uint64_t *skipped) {
    store *merged = self->world->store;
    if (!FAULT(PLACEHOLDER_OUTLIVES_FLUSH)) maps_clear(buffers_of(merged));
    merged->flushing = true;
    for (size_t i = 0; i < self->order.count; i++) run_buffer(self, self->order.items[i]);
    merged->flushing = false;
    array_free(&self->order);
    *skipped = self->skipped;
    return react(self->world);
}

ecsuite_status flush_all(view *world, const ecsuite_spawn_sink *sink, uint64_t *skipped) {
    TRY(may_restructure(world));
    flush merge = {.world = world, .sink = sink};
    buffer_pool *all = buffers_of(world->store);
    for (size_t i = 0; i < all->buffers.count; i++) schedule(&merge, 0, &all->buffers.items[i]);
    return run_all(&merge, skipped);
}

ecsuite_status flush_batches(view *world, const ecsuite_system_batch *batches, size_t count,
                             const ecsuite_spawn_sink *sink, uint64_t *skipped) {
    TRY(may_restructure(world));
    flush merge = {.world = world, .sink = sink};
    for (size_t b = 0; b < count; b++) {
        size_t batch_start = FAULT(BATCHES_MERGED) ? 0 : merge.order.count;
        for (size_t i = 0; i < batches[b].count; i++)
            schedule(&merge, batch_start, buffer_rented_by(world->store, batches[b].systems[i]));
    }
    return run_all(&merge, skipped);
}
