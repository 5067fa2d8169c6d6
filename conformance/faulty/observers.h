/* An observer, its log and its reaction. */
#ifndef FAULTY_OBSERVERS_H
#define FAULTY_OBSERVERS_H

#include "conformance/faulty/calls.h"

typedef struct event {
    ecsuite_entity entity;
    ecsuite_id id;
    void *value; /* plain bytes, which own no resource; null if there are none */
} event;

struct ecsuite_observer {
    uint32_t kind;
    ecsuite_id id;
    uint64_t epoch;
    ecsuite_command *reaction; /* may be null */
    ARRAY(event) log;
};

void reaction_queue(store *self, const ecsuite_observer *observer, ecsuite_entity entity);

#endif
