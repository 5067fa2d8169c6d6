/* Components, tags and relations. Each is an entity that takes a slot, is left out of counts and
 * queries, and survives a reset. It holds no ids itself. Destroying it removes the id everywhere,
 * and is RECS_BUSY while a transaction is open. */
#ifndef RECS_COMPONENT_H
#define RECS_COMPONENT_H

#include <recs/handles.h>
#include <recs/status.h>

#define RECS_MAX_COMPONENT_SIZE ((size_t)1 << 24)
#define RECS_MAX_ALIGNMENT ((size_t)4096)
#define RECS_MAX_POOLS ((size_t)16384)

/* For a type that has `drop`, and is aligned past 8 bytes. */
#define RECS_MAX_ALIGNED_OWNER_SIZE ((size_t)1024)
#define RECS_MAX_OWNER_ALIGNMENT ((size_t)64)

typedef enum recs_storage {
    RECS_STORAGE_TABLE, /* in columns: fastest to iterate */
    RECS_STORAGE_POOL   /* by entity index: fastest to add and remove */
} recs_storage;

/* How transactions treat the value. Presence and the enabled bit are always transactional. */
typedef enum recs_mode {
    RECS_VERSIONED,      /* a write is private until commit */
    RECS_SINGLE_VERSION, /* written in place, seen at once, not rolled back */
    RECS_TRANSIENT       /* the same, and cannot have a collection */
} recs_mode;

typedef struct recs_component_desc {
    size_t size;      /* 0 for a tag; a multiple of the alignment */
    size_t alignment; /* a power of two; 0 takes the largest that divides the size, up to 16 */
    recs_storage storage;
    recs_mode mode;
    bool exclusive;              /* as a relation: a new target replaces the earlier one */
    bool cascade;                /* as a relation: holders die with their target */
    size_t element_size;         /* if not 0, the component has a collection of such elements */
    const size_t *entity_fields; /* offsets of the recs_entity fields in the value; copied */
    size_t entity_field_count;
    bool pooled_pairs; /* as a relation: its pairs are kept by entity, and split no tables */
    bool ordered;      /* as a relation, which must be exclusive: it keeps the order of children */
    /* If not null, values own something, and this frees it. A call that answers RECS_OK has taken
     * the values given to it, and each is dropped once: when it is overwritten, lost or not stored
     * after all, and no snapshot or log has it any more. A read only borrows. The function must
     * accept zeros, and make no call on the world. Such a type has no collection, and a batch
     * cannot share one of its values. */
    void (*drop)(void *value, void *context);
    void *drop_context;
} recs_component_desc;

/* Works at any time, during iterations and transactions too, but not in a frozen world. */
RECS_API recs_status recs_component_create(recs_world *world, const recs_component_desc *desc,
                                           recs_id *component);

/* The same, with a null id for any failure: nobody holds it, and nothing can add it. */
RECS_API recs_id recs_component_new(recs_world *world, const recs_component_desc *desc);
RECS_API recs_id recs_component_sized(recs_world *world, size_t size, size_t alignment,
                                      recs_storage storage);

#define RECS_COMPONENT(world, type)                                                                \
    recs_component_sized(world, sizeof(type), RECS_ALIGNOF(type), RECS_STORAGE_TABLE)
#define RECS_POOL_COMPONENT(world, type)                                                           \
    recs_component_sized(world, sizeof(type), RECS_ALIGNOF(type), RECS_STORAGE_POOL)
#define RECS_TAG(world) recs_component_sized(world, 0, 0, RECS_STORAGE_TABLE)

/* How a component, or a pair's relation, was registered; a plain entity is described as a tag.
 * Null if that entity is dead or a wildcard. The pointer lasts as long as the world. */
RECS_API const recs_component_desc *recs_component_info(const recs_world *world, recs_id id);

#endif
