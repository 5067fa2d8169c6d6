#include "conformance/faulty/buffers.h"

buffer_pool *buffers_of(store *self) {
    if (!self->buffers) self->buffers = xcalloc(1, sizeof *self->buffers);
    return self->buffers;
}

static buffer *buffer_of(store *self, int32_t system) {
    buffer_pool *all = buffers_of(self);
    for (size_t i = 0; i < all->buffers.count; i++)
        if (all->buffers.items[i].system == system) return &all->buffers.items[i];
    return NULL;
}

buffer *buffer_rented_by(store *self, int32_t system) {
    buffer *found = buffer_of(self, system);
    return found && found->rented ? found : NULL;
}

void buffer_give_back(buffer *self) {
    for (size_t c = 0; c < self->commands.count; c++) {
        command *dropped = &self->commands.items[c];
        for (size_t i = 0; i < dropped->value_count; i++) free((void *)dropped->values[i].data);
        for (size_t i = 0; i < dropped->resources.count; i++)
            resource_release(dropped->resources.items[i]);
        free(dropped->resources.items);
        free(dropped->values);
        free(dropped->pending);
    }
    array_free(&self->commands);
    self->rented = false;
}

void maps_clear(buffer_pool *self) {
    for (size_t i = 0; i < self->maps.count; i++) free(self->maps.items[i].entities.items);
    array_free(&self->maps);
}

static ecsuite_status clear_all(view *world) {
    buffer_pool *all = buffers_of(world->store);
    for (size_t i = 0; i < all->buffers.count; i++) buffer_give_back(&all->buffers.items[i]);
    return ECSUITE_OK;
}

void buffers_free(store *self) {
    clear_all(&(view){.store = self});
    maps_clear(self->buffers);
    free(self->buffers->buffers.items);
    free(self->buffers);
}

static ecsuite_status rent(view *world, int32_t system) {
    buffer_pool *all = buffers_of(world->store);
    if (!buffer_of(world->store, system)) array_push(&all->buffers, (buffer){.system = system});
    buffer *taken = buffer_of(world->store, system);
    if (taken->rented) return ECSUITE_ALREADY_RENTED;
    taken->rented = true;
    taken->id = ++all->last_id;
    taken->spawns = 0;
    return ECSUITE_OK;
}

static bool is_wildcard(const ecsuite_id *id) {
    return id->type == ECSUITE_ANY_RELATION || id->form == ECSUITE_PAIR_ANY_TARGET;
}

static command copy_command(const store *self, const ecsuite_command *given) {
    command copy = {.kind = given->kind,
                    .entity_is_pending = given->entity_is_pending,
                    .entity = given->entity,
                    .values = xcalloc(given->value_count + 1, sizeof *copy.values),
                    .pending = xcalloc(given->value_count + 1, sizeof *copy.pending),
                    .value_count = given->value_count,
                    .epoch = self->types_destroyed};
    for (size_t i = 0; i < given->value_count; i++) {
        const ecsuite_value *value = &given->values[i];
        copy.values[i].id = value->id;
        copy.pending[i] = given->pending[i];
        if (!value->data) continue;
        key k = key_of_type(value->id.type);
        copy.values[i].data = xmemdup(value->data, value_size(self, k));
        resource_take(self, k, value->data);
        if (key_has_trait(self, k, ECSUITE_OWNING))
            array_push(&copy.resources, *(const int32_t *)value->data);
    }
    return copy;
}

static ecsuite_status record(view *world, int32_t system, const ecsuite_command *given,
                             ecsuite_placeholder *placeholder) {
    buffer *into = buffer_rented_by(world->store, system);
    if (!into) return ECSUITE_NOT_RENTED;
    for (size_t i = 0; given->kind != ECSUITE_DO_REMOVE && i < given->value_count; i++)
        if (is_wildcard(&given->values[i].id)) return ECSUITE_WILDCARD;

    command added = copy_command(world->store, given);
    if (given->kind == ECSUITE_DO_SPAWN)
        *placeholder = added.placeholder = (uint64_t)into->id << 32 | ++into->spawns;
    array_push(&into->commands, added);
    return ECSUITE_OK;
}

static ecsuite_status give_back(view *world, int32_t system) {
    buffer *returned = buffer_rented_by(world->store, system);
    if (!returned) return ECSUITE_OK;
    returned->rented = false;
    if (!FAULT(RETURN_KEEPS_COMMANDS)) buffer_give_back(returned);
    return ECSUITE_OK;
}

static ecsuite_status count_rented(view *world, uint64_t *count) {
    const buffer_pool *all = buffers_of(world->store);
    *count = 0;
    for (size_t i = 0; i < all->buffers.count; i++) *count += all->buffers.items[i].rented;
    return ECSUITE_OK;
}

static ecsuite_status count_queued(view *world, uint64_t *count) {
    const buffer_pool *all = buffers_of(world->store);
    *count = 0;
    for (size_t i = 0; i < all->buffers.count; i++)
        if (all->buffers.items[i].rented) *count += all->buffers.items[i].commands.count;
    return ECSUITE_OK;
}

static ecsuite_status buffer_id(view *world, int32_t system, int64_t *id) {
    const buffer *found = buffer_rented_by(world->store, system);
    *id = found ? (int64_t)found->id : -1;
    return ECSUITE_OK;
}

const ecsuite_commands faulty_commands = {
    .size = sizeof faulty_commands,
    .rent = rent,
    .record = record,
    .flush_all = flush_all,
    .flush_batches = flush_batches,
    .give_back = give_back,
    .clear = clear_all,
    .rented = count_rented,
    .queued = count_queued,
    .buffer_id = buffer_id,
};
