/* Telling the ledger of the owning values that are made and dropped. */
#include "conformance/faulty/calls.h"

static const ecsuite_ledger *ledger;

void resource_take(const store *self, key k, const void *value) {
    if (key_has_trait(self, k, ECSUITE_OWNING)) ledger->made(*(const int32_t *)value);
}

void resource_release(int32_t number) {
    ledger->dropped(number);
}

void resource_drop(const store *self, key k, void *value) {
    if (!key_has_trait(self, k, ECSUITE_OWNING)) return;
    int32_t *number = value;
    resource_release(*number);
    *number = ECSUITE_DROPPED;
}

void resource_discard(const store *self, key k, const void *value) {
    resource_take(self, k, value);
    if (key_has_trait(self, k, ECSUITE_OWNING) && !FAULT(SEVERAL_KEEPS_UNUSED_VALUE))
        resource_release(*(const int32_t *)value);
}

static ecsuite_status use_ledger(view *world, const ecsuite_ledger *given) {
    (void)world;
    ledger = given;
    return ECSUITE_OK;
}

const ecsuite_ownership faulty_ownership = {
    .size = sizeof faulty_ownership,
    .use_ledger = use_ledger,
};
