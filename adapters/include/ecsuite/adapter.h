/* The core of the adapter ABI. A plug-in exports ecsuite_adapter_entry and nothing else.
 *
 * An adapter translates and never emulates: what the library lacks, it does not claim. The suite
 * sends only what is claimed, never what is declared undefined, and calls from one thread unless a
 * function says otherwise. Results go through the last parameters, and are read only after OK.
 *
 * Memory never changes hands. What the suite passes is valid during that call alone, catalogue
 * entries aside, and the suite copies what it is given through a visitor or a sink.
 *
 * Old plug-ins keep loading. A table's `size` is its sizeof as the plug-in was built, and it only
 * ever grows at the end; a function that no claimed feature needs may be null. The world's config
 * and the timed job grow the same way, and other structs never change. A constant keeps its value,
 * unless it counts others, and a new one is sent only to an adapter that claims it. */
#ifndef ECSUITE_ADAPTER_H
#define ECSUITE_ADAPTER_H

#include <ecsuite/catalogue.h>
#include <ecsuite/claims.h>
#include <ecsuite/types.h>

#define ECSUITE_ABI_VERSION 1
#define ECSUITE_ENTRY_SYMBOL "ecsuite_adapter_entry"

#if defined(__GNUC__)
#define ECSUITE_EXPORT __attribute__((visibility("default")))
#else
#define ECSUITE_EXPORT
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum { ECSUITE_GROW_DEFAULT, ECSUITE_GROW_DOUBLING, ECSUITE_GROW_STEP };
enum { ECSUITE_CONFLICTS_DEFAULT, ECSUITE_CONFLICTS_FIRST, ECSUITE_CONFLICTS_LAST };

/* Zero means the default, and a field is zero unless its feature, named beside it, is claimed. */
typedef struct ecsuite_world_config {
    uint32_t size;             /* sizeof(ecsuite_world_config) in the suite */
    uint32_t conflicts;        /* conflict-policies: an ECSUITE_CONFLICTS_ value */
    uint32_t growth;           /* capacity: an ECSUITE_GROW_ value */
    uint32_t pool_buckets;     /* capacity */
    uint64_t initial_capacity; /* capacity */
    uint64_t growth_step;      /* capacity */
    /* children: the order of children will be asked for. If not, the library need not keep it. */
    bool orders_children;
} ecsuite_world_config;

/* An older suite's config ends before that field. */
static inline bool ecsuite_orders_children(const ecsuite_world_config *config) {
    return config->size > offsetof(ecsuite_world_config, orders_children) &&
           config->orders_children;
}

typedef struct ecsuite_adapter {
    uint32_t abi_version; /* ECSUITE_ABI_VERSION */
    uint32_t size;

    const char *name;
    const char *version; /* of the library */
    const char *build;   /* how it was built: "release", say */

    const char *features;                    /* names from claims.h, between spaces; may be null */
    const ecsuite_declaration *declarations; /* ends at a null topic; may be null */

    /* The table of the extension with this id, or null. May itself be null. */
    const void *(*extension)(const char *id);

    /* Whether the adapter has this catalogue type, with all of its traits. A to H are required. A
     * later suite may ask about types and traits that this header lacks. */
    bool (*offers)(const ecsuite_type *type);

    /* Gives a world that is not null; several may exist at once. An adapter that only serves timing
     * leaves this function null, with `offers` and all below. */
    ecsuite_status (*world_new)(const ecsuite_world_config *config, ecsuite_world **world);

    /* The suite has freed the world's queries, references and views by now. */
    void (*world_free)(ecsuite_world *world);

    /* Registers an offered type, just before its first use in this world. */
    ecsuite_status (*define)(ecsuite_world *world, const ecsuite_type *type);

    /* Spawns an entity with these values, whose ids are distinct, in the library's usual way. */
    ecsuite_status (*spawn)(ecsuite_world *world, const ecsuite_value *values, size_t count,
                            ecsuite_entity *entity);
    ecsuite_status (*destroy)(ecsuite_world *world, ecsuite_entity entity);
    ecsuite_status (*alive)(ecsuite_world *world, ecsuite_entity entity, bool *alive);

    /* Never sent for a tag. */
    ecsuite_status (*set)(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                          const void *data);

    /* Copies the value out, or answers ABSENT. Never sent for a tag or a wildcard. */
    ecsuite_status (*get)(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                          void *data);
    ecsuite_status (*has)(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                          bool *has);

    /* May be null where `composition` is declared `fixed-at-spawn`. */
    ecsuite_status (*remove)(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id);

    /* Runs a query once. It has a term, but under `empty-queries`. Unless `iteration-changes` is
     * declared undefined, the visitor may call this table again, as a system that changes the world
     * would. */
    ecsuite_status (*query)(ecsuite_world *world, const ecsuite_term *terms, size_t count,
                            const ecsuite_visitor *visitor);

    /* Feature `add`: adds a tag, or a component with no value given. */
    ecsuite_status (*add)(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id);

    /* Where `deaths` is declared `end-of-frame`: the library's own step that completes them. */
    ecsuite_status (*end_frame)(ecsuite_world *world);
} ecsuite_adapter;

/* The table, all that it points to and the extensions' tables stay valid while the plug-in is
 * loaded. This may be called more than once. */
ECSUITE_EXPORT const ecsuite_adapter *ecsuite_adapter_entry(void);

#ifdef __cplusplus
}
#endif

#endif
