/* Command buffers and their pool. */
#ifndef FAULTY_BUFFERS_H
#define FAULTY_BUFFERS_H

#include "conformance/faulty/calls.h"

/* It owns `values`, their data, `pending`, and the resources of its values. */
typedef struct command {
    uint32_t kind;
    bool entity_is_pending;
    ecsuite_entity entity;
    ecsuite_value *values;
    uint32_t *pending;
    size_t value_count;
    ARRAY(int32_t) resources;
    uint64_t epoch;
    ecsuite_placeholder placeholder;
} command;

typedef struct buffer {
    int32_t system;
    bool rented;
    uint32_t id;
    uint32_t spawns;
    ARRAY(command) commands;
} buffer;

/* What the spawns of one flushed buffer became, in order: 0 for a skipped one. */
typedef struct spawn_map {
    uint32_t buffer_id;
    ARRAY(ecsuite_entity) entities;
} spawn_map;

typedef struct buffer_pool {
    ARRAY(buffer) buffers;
    uint32_t last_id;
    ARRAY(spawn_map) maps;
} buffer_pool;

buffer_pool *buffers_of(store *self);

/* Null if the system has no buffer rented. */
buffer *buffer_rented_by(store *self, int32_t system);
void buffer_give_back(buffer *self);
void maps_clear(buffer_pool *self);

ecsuite_status flush_all(view *world, const ecsuite_spawn_sink *sink, uint64_t *skipped);
ecsuite_status flush_batches(view *world, const ecsuite_system_batch *batches, size_t count,
                             const ecsuite_spawn_sink *sink, uint64_t *skipped);

#endif
