#include "ownership.h"

#include "extensions.h"

static const ecsuite_ledger *ledger;

static void construct(void *values, int32_t count, const ecs_type_info_t *type) {
    memset(values, 0, (size_t)count * (size_t)type->size);
}

static void destruct(void *values, int32_t count, const ecs_type_info_t *type) {
    (void)type;
    for (int32_t *value = values; count-- > 0; value++) {
        ledger->dropped(*value);
        *value = ECSUITE_DROPPED;
    }
}

static void copy(void *to, const void *from, int32_t count, const ecs_type_info_t *type) {
    for (int32_t i = 0; i < count; i++) ledger->made(((const int32_t *)from)[i]);
    destruct(to, count, type);
    memcpy(to, from, (size_t)count * (size_t)type->size);
}

static void move(void *to, void *from, int32_t count, const ecs_type_info_t *type) {
    destruct(to, count, type);
    memcpy(to, from, (size_t)count * (size_t)type->size);
    construct(from, count, type);
}

const ecs_type_hooks_t owning_hooks = {
    .ctor = construct, .dtor = destruct, .copy = copy, .move = move};

static ecsuite_status use_ledger(ecsuite_world *world, const ecsuite_ledger *given) {
    (void)world;
    ledger = given;
    return ECSUITE_OK;
}

const ecsuite_ownership ownership_extension = {.size = sizeof(ecsuite_ownership),
                                               .use_ledger = use_ledger};
