/* A call's numbers as the bytes that a plug-in takes, and the plug-in's lists as a reply. */
#ifndef ECSUITE_HOST_MARSHAL_H
#define ECSUITE_HOST_MARSHAL_H

#include "adapters/contract/call.h"

/* Room for one value of any type. */
typedef struct value_buffer {
    _Alignas(ECSUITE_LARGEST_ALIGNMENT) unsigned char bytes[ECSUITE_LARGEST_SIZE];
} value_buffer;

/* Null for a tag. */
const void *marshal_value(const call_value *value, value_buffer *buffer);

/* Fills the buffer with bytes that show when a plug-in answers OK and writes nothing. */
void *marshal_blank(const ecsuite_id *id, value_buffer *buffer);
int64_t unmarshal_value(size_t size, const void *data);

/* The call's values, with data for `count` entities. */
ecsuite_batch marshal_batch(const call *request, size_t count);
void marshal_batch_free(ecsuite_batch *batch);

/* Makes room in the reply for `count` new handles. */
ecsuite_entity *marshal_entities(reply *result, size_t count);

/* Collects a query's rows into a reply. It must outlive the visitor that it gives. */
typedef struct row_collector {
    reply *result;
    const ecsuite_term *terms;
    size_t term_count;
} row_collector;

/* The same for an observer's log. */
typedef struct event_collector {
    reply *result;
    size_t value_size;
} event_collector;

ecsuite_event_sink collect_events(event_collector *collector);
ecsuite_entity_sink collect_entities(reply *result);
ecsuite_visitor collect_rows(row_collector *collector);
ecsuite_id_sink collect_ids(reply *result);
ecsuite_item_sink collect_items(reply *result);
ecsuite_spawn_sink collect_spawns(reply *result);

#endif
