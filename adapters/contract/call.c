#include "adapters/contract/call.h"

#include "adapters/contract/catalogue.h"

#include <stdarg.h>
#include <stdio.h>

int64_t call_value_at(const call_value *value, size_t index) {
    if (!value->counts_up) return value->number;
    uint64_t sum = (uint64_t)value->number + index;
    switch (id_size(&value->id)) {
    case sizeof(int64_t): return (int64_t)sum;
    case sizeof(int32_t): return (int32_t)sum;
    default: return (uint8_t)sum;
    }
}

size_t event_value_size(int64_t kind, const ecsuite_id *observed) {
    const ecsuite_type *type = catalogue_type(observed->type);
    return type && kind != ECSUITE_ON_ADD ? type->size : 0;
}

void reply_clear(reply *self) {
    self->status = ECSUITE_OK;
    self->number = 0;
    self->entities.count = self->numbers.count = self->runs.count = self->ids.count = 0;
    self->fault[0] = '\0';
}

void reply_free(reply *self) {
    array_free(&self->entities);
    array_free(&self->numbers);
    array_free(&self->runs);
    array_free(&self->ids);
}

void reply_add_entity(reply *self, ecsuite_entity entity) {
    array_push(&self->entities, entity);
}

void reply_add_number(reply *self, int64_t number) {
    array_push(&self->numbers, number);
}

void reply_add_run(reply *self, size_t length) {
    array_push(&self->runs, length);
}

void reply_add_id(reply *self, const ecsuite_id *id) {
    array_push(&self->ids, *id);
}

void reply_fault(reply *self, const char *format, ...) {
    if (self->fault[0]) return;
    va_list values;
    va_start(values, format);
    vsnprintf(self->fault, sizeof self->fault, format, values);
    va_end(values);
}
