#include "adapters/contract/catalogue.h"

#include <stdlib.h>
#include <string.h>

static const ecsuite_type named_types[] = {
#define NAMED_TYPE(constant, name, size, alignment, traits)                                        \
    {name, ECSUITE_TYPE_##constant, size, alignment, traits},
    ECSUITE_NAMED_TYPES(NAMED_TYPE)
#undef NAMED_TYPE
};

/* clang-format off */
#define WIDE(n) {"C" #n, ECSUITE_TYPE_C0 + (n), 4, 4, 0},
#define WIDE_10(p) \
    WIDE(p##0) WIDE(p##1) WIDE(p##2) WIDE(p##3) WIDE(p##4) \
    WIDE(p##5) WIDE(p##6) WIDE(p##7) WIDE(p##8) WIDE(p##9)
#define WIDE_90(p) \
    WIDE_10(p##1) WIDE_10(p##2) WIDE_10(p##3) WIDE_10(p##4) WIDE_10(p##5) \
    WIDE_10(p##6) WIDE_10(p##7) WIDE_10(p##8) WIDE_10(p##9)

static const ecsuite_type wide_types[ECSUITE_WIDE_TYPE_COUNT] = {
    WIDE_10() WIDE_90() WIDE_10(10) WIDE_90(1) WIDE_10(20) WIDE_90(2)
};
/* clang-format on */

const ecsuite_type *catalogue_type(uint32_t number) {
    if (number < ECSUITE_NAMED_TYPE_COUNT) return &named_types[number];
    if (number >= ECSUITE_TYPE_C0 && number < ECSUITE_TYPE_END)
        return &wide_types[number - ECSUITE_TYPE_C0];
    return NULL;
}

const ecsuite_type *catalogue_find(const char *name) {
    for (size_t i = 0; i < ECSUITE_NAMED_TYPE_COUNT; i++)
        if (strcmp(named_types[i].name, name) == 0) return &named_types[i];
    if (name[0] != 'C') return NULL;
    unsigned long index = strtoul(name + 1, NULL, 10);
    bool found = index < ECSUITE_WIDE_TYPE_COUNT && strcmp(wide_types[index].name, name) == 0;
    return found ? &wide_types[index] : NULL;
}

bool type_is_pooled_relation(const ecsuite_type *type) {
    return (type->traits & ECSUITE_POOLED) && (type->traits & ECSUITE_RELATION);
}

bool id_is_wildcard(const ecsuite_id *id) {
    return id->type == ECSUITE_ANY_RELATION || id->form == ECSUITE_PAIR_ANY_TARGET;
}

bool id_equal(const ecsuite_id *a, const ecsuite_id *b) {
    return a->type == b->type && a->form == b->form && a->entity == b->entity &&
           a->target == b->target;
}

bool id_covers(const ecsuite_id *pattern, const ecsuite_id *id) {
    bool any_relation = pattern->type == ECSUITE_ANY_RELATION;
    if (!any_relation && (pattern->type != id->type || pattern->entity != id->entity)) return false;
    if (pattern->form == ECSUITE_PAIR_ANY_TARGET) return id->form == ECSUITE_PAIR;
    return pattern->form == id->form && pattern->target == id->target;
}

size_t id_size(const ecsuite_id *id) {
    const ecsuite_type *type = catalogue_type(id->type);
    return type && !id_is_wildcard(id) ? type->size : 0;
}

bool term_has_column(const ecsuite_term *term) {
    bool held = term->match == ECSUITE_ALL_OF || term->match == ECSUITE_IS_ENABLED;
    return held && id_size(&term->id) > 0;
}

bool value_fits(size_t size, int64_t number) {
    if (size == sizeof(int64_t)) return true;
    if (size == sizeof(int32_t)) return number >= INT32_MIN && number <= INT32_MAX;
    return number >= 0 && number <= UINT8_MAX;
}

/* Odd factors keep distinct numbers distinct in every byte; a prime period makes a shifted copy
 * differ too. */
static uint8_t spread_byte(int64_t number, size_t index) {
    return (uint8_t)((uint64_t)number * (2 * (index % 127) + 1));
}

void value_encode(size_t size, int64_t number, void *data) {
    if (size == sizeof(int64_t)) {
        memcpy(data, &number, size);
    } else if (size == sizeof(int32_t)) {
        int32_t narrow = (int32_t)number;
        memcpy(data, &narrow, size);
    } else {
        uint8_t *bytes = data;
        for (size_t i = 0; i < size; i++) bytes[i] = spread_byte(number, i);
    }
}

bool value_decode(size_t size, const void *data, int64_t *number) {
    if (size == sizeof(int64_t)) {
        memcpy(number, data, size);
        return true;
    }
    if (size == sizeof(int32_t)) {
        int32_t narrow;
        memcpy(&narrow, data, size);
        *number = narrow;
        return true;
    }
    const uint8_t *bytes = data;
    *number = size ? bytes[0] : 0;
    for (size_t i = 1; i < size; i++)
        if (bytes[i] != spread_byte(*number, i)) return false;
    return true;
}

static const char *const status_names[] = {
#define STATUS_NAME(constant, name) name,
    ECSUITE_STATUSES(STATUS_NAME)
#undef STATUS_NAME
};

const char *status_name(ecsuite_status status) {
    return status >= 0 && status < ECSUITE_STATUS_COUNT ? status_names[status] : "unknown";
}

bool status_find(const char *name, ecsuite_status *status) {
    for (ecsuite_status candidate = 0; candidate < ECSUITE_STATUS_COUNT; candidate++) {
        if (strcmp(status_names[candidate], name) == 0) {
            *status = candidate;
            return true;
        }
    }
    return false;
}
