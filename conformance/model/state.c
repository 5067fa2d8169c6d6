#include "conformance/model/state.h"

record *state_find(const state *self, ecsuite_entity entity) {
    const size_t *place = number_map_find(&self->places, entity);
    return place ? self->records.items[*place] : NULL;
}

static void append(state *self, ecsuite_entity entity, record *stored) {
    number_map_put(&self->places, entity, self->entities.count);
    array_push(&self->entities, entity);
    array_push(&self->records, stored);
}

static void close_gap(state *self, size_t place) {
    ecsuite_entity leaving = self->entities.items[place];
    self->entities.items[place] = self->entities.items[--self->entities.count];
    self->records.items[place] = self->records.items[--self->records.count];
    number_map_put(&self->places, self->entities.items[place], place);
    number_map_remove(&self->places, leaving);
}

record *state_exchange(state *self, ecsuite_entity entity, record *stored) {
    const size_t *place = number_map_find(&self->places, entity);
    if (!place) {
        if (stored) append(self, entity, stored);
        return NULL;
    }
    record *replaced = self->records.items[*place];
    self->records.items[*place] = stored;
    if (!stored) close_gap(self, *place);
    return replaced;
}

state state_copy(const state *self) {
    state copy = {.places = number_map_copy(&self->places)};
    for (size_t i = 0; i < self->entities.count; i++) {
        array_push(&copy.entities, self->entities.items[i]);
        array_push(&copy.records, self->records.items[i]);
        self->records.items[i]->users++;
    }
    return copy;
}

void state_free(state *self) {
    for (size_t i = 0; i < self->records.count; i++) record_release(self->records.items[i]);
    array_free(&self->entities);
    array_free(&self->records);
    number_map_free(&self->places);
}
