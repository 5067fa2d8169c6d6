/* The catalogue by number and by name, and how a case's numbers become a type's bytes. */
#ifndef ECSUITE_CONTRACT_CATALOGUE_H
#define ECSUITE_CONTRACT_CATALOGUE_H

#include <ecsuite/adapter.h>

/* Null for a number or name that is not in the catalogue. */
const ecsuite_type *catalogue_type(uint32_t number);
const ecsuite_type *catalogue_find(const char *name);

bool type_is_pooled_relation(const ecsuite_type *type);

bool id_is_wildcard(const ecsuite_id *id);
bool id_equal(const ecsuite_id *a, const ecsuite_id *b);

/* Whether `pattern`, which may be a wildcard, covers `id`. */
bool id_covers(const ecsuite_id *pattern, const ecsuite_id *id);

/* The size of the id's value: 0 for a tag or a wildcard. */
size_t id_size(const ecsuite_id *id);

/* Whether the hierarchy profile takes pairs of this type. */
static inline bool id_type_has_children(uint32_t type) {
    return type == ECSUITE_TYPE_CHILD_OF || type == ECSUITE_TYPE_POOL_CHILD_OF;
}

static inline bool match_is_about_ancestors(uint32_t match) {
    return match == ECSUITE_AN_ANCESTOR_HAS || match == ECSUITE_NO_ANCESTOR_HAS;
}

static inline bool match_is_about_bit(uint32_t match) {
    return match == ECSUITE_IS_ENABLED || match == ECSUITE_IS_DISABLED;
}

/* Whether a query hands out a value for this term. */
bool term_has_column(const ecsuite_term *term);

/* A value of 4 or 8 bytes is the number itself. Any other size takes 0 to 255 and spreads it over
 * every byte, 0 as all zeros, so that a partial copy shows. */
bool value_fits(size_t size, int64_t number);
void value_encode(size_t size, int64_t number, void *data);

/* False when no number gives these bytes. Replies hold TORN_VALUE for such a value, which equals no
 * expected number but is no fault in itself: the value may be uninitialised. */
bool value_decode(size_t size, const void *data, int64_t *number);
#define TORN_VALUE (-1)

const char *status_name(ecsuite_status status);
bool status_find(const char *name, ecsuite_status *status);

#endif
