/* recs behind the adapter ABI. It has every feature and type, and the default choices. */
#include "parts.h"
#include "timed/timed.h"

#include <string.h>

#ifdef NDEBUG
#define BUILD "release"
#else
#define BUILD "debug"
#endif

#define FEATURE_NAME(constant, name, profile) name " "

_Static_assert(RECS_MAX_MASK_BITS == 512 && RECS_MAX_TERMS == 16 && RECS_MAX_ALIGNMENT == 4096 &&
                   RECS_MAX_SLOTS == 67108864,
               "the declarations below repeat these limits");

static const ecsuite_declaration declarations[] = {
    {"entities", "67108863", "RECS_MAX_SLOTS in recs/handles.h, less slot 0"},
    {"mask-bits", "512", "RECS_MAX_MASK_BITS in recs/mask.h"},
    {"query-terms", "16", "RECS_MAX_TERMS in recs/query.h"},
    {"alignment", "4096", "RECS_MAX_ALIGNMENT in recs/component.h"},
    {0},
};

static const void *extension(const char *id) {
    static const struct {
        const char *id;
        const void *table;
    } extensions[] = {
        {ECSUITE_BULK, &bulk_table},
        {ECSUITE_CACHES, &caches_table},
        {ECSUITE_STORAGE, &storage_table},
        {ECSUITE_MASKS, &masks_table},
        {ECSUITE_GROWTH, &growth_table},
        {ECSUITE_PAIRS, &pairs_table},
        {ECSUITE_COMMANDS, &commands_table},
        {ECSUITE_TRANSACTIONS, &transactions_table},
        {ECSUITE_TIMED, &recs_timed},
        {ECSUITE_GAME, &recs_game},
        {GROWTH_LAB, &lab_table},
        {RECS_PROBE, &probe_table},
        {ECSUITE_EVENTS, &events_table},
        {ECSUITE_CHANGES, &changes_table},
        {ECSUITE_HIERARCHY, &hierarchy_table},
        {ECSUITE_OWNERSHIP, &ownership_table},
    };
    for (size_t i = 0; i < sizeof extensions / sizeof extensions[0]; i++)
        if (strcmp(extensions[i].id, id) == 0) return extensions[i].table;
    return NULL;
}

static bool offers(const ecsuite_type *type) {
    (void)type;
    return true;
}

const ecsuite_adapter *ecsuite_adapter_entry(void) {
    static const ecsuite_adapter adapter = {
        .abi_version = ECSUITE_ABI_VERSION,
        .size = sizeof adapter,
        .name = "recs",
        .version = RECS_VERSION,
        .build = BUILD,
        .features = ECSUITE_FEATURES(FEATURE_NAME),
        .declarations = declarations,
        .extension = extension,
        .offers = offers,
        .world_new = world_new,
        .world_free = world_free,
        .define = world_define,
        .spawn = entity_spawn,
        .destroy = entity_destroy,
        .alive = entity_alive,
        .set = entity_set,
        .get = entity_get,
        .has = entity_has,
        .remove = entity_remove,
        .query = query_once,
        .add = entity_add,
    };
    return &adapter;
}
