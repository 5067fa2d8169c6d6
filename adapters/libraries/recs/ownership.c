#include "parts.h"

static const ecsuite_ledger *ledger;

static ecsuite_status use_ledger(ecsuite_world *view, const ecsuite_ledger *given) {
    (void)view;
    ledger = given;
    return ECSUITE_OK;
}

void drop_owned(void *value, void *context) {
    (void)context;
    int32_t *number = value;
    ledger->dropped(*number);
    *number = ECSUITE_DROPPED;
}

static void enter(const ecsuite_world *view, const ecsuite_value *values, size_t value_count,
                  size_t count, bool are_made) {
    for (size_t i = 0; i < value_count; i++) {
        const ecsuite_type *type = type_of(view, &values[i].id);
        const int32_t *numbers = values[i].data;
        for (size_t at = 0; numbers && type && (type->traits & ECSUITE_OWNING) && at < count; at++)
            (are_made ? ledger->made : ledger->dropped)(numbers[at]);
    }
}

void values_made(const ecsuite_world *view, const ecsuite_value *values, size_t value_count,
                 size_t count) {
    enter(view, values, value_count, count, true);
}

ecsuite_status values_settled(const ecsuite_world *view, const ecsuite_value *values,
                              size_t value_count, size_t count, recs_status status) {
    if (status != RECS_OK) enter(view, values, value_count, count, false);
    return from_status(status);
}

const ecsuite_ownership ownership_table = {sizeof ownership_table, use_ledger};
