/* A library for testing the suite. With no fault switched on it has the whole spec, but for
 * threads and pooled pairs. */
#include "conformance/faulty/calls.h"

#include <string.h>

bool active_faults[FAULT_END];

static fault fault_named(const char *wanted) {
#define MATCH_FAULT(constant, name, profile, origin, summary)                                      \
    if (strcmp(wanted, name) == 0) return FAULT_##constant;
    FAULTS(MATCH_FAULT)
    fatal_input("ECSUITE_FAULT names no fault: %s", wanted);
}

static const void *extension(const char *id) {
    static const struct {
        const char *id;
        const void *table;
    } extensions[] = {
        {ECSUITE_BULK, &faulty_bulk},           {ECSUITE_CACHES, &faulty_caches},
        {ECSUITE_COMMANDS, &faulty_commands},   {ECSUITE_GROWTH, &faulty_growth},
        {ECSUITE_MASKS, &faulty_masks},         {ECSUITE_PAIRS, &faulty_pairs},
        {ECSUITE_STORAGE, &faulty_storage},     {ECSUITE_TRANSACTIONS, &faulty_transactions},
        {ECSUITE_EVENTS, &faulty_events},       {ECSUITE_CHANGES, &faulty_changes},
        {ECSUITE_HIERARCHY, &faulty_hierarchy}, {ECSUITE_OWNERSHIP, &faulty_ownership},
    };
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (strcmp(id, extensions[i].id) == 0) return extensions[i].table;
    return NULL;
}

static bool offers(const ecsuite_type *type) {
    (void)type;
    return true;
}

static const ecsuite_declaration declarations[] = {
    {"slot-reuses", "65535", "GENERATIONS in store.h"},
    {"mask-bits", "64", "MASK_BITS in store.h"},
    {0},
};

static const ecsuite_adapter adapter = {
    .abi_version = ECSUITE_ABI_VERSION,
    .size = sizeof adapter,
    .name = "faulty",
    .version = "1",
    .build = "test",
    .features = "add none-of any-of any-of-groups bare-queries cached-queries count clear "
                "spawn-many destroy-many destroy-matching remove-matching list-ids addresses "
                "references tables masks entity-ids capacity pool-capacity memory reserve reset "
                "reset-shrink pairs any-target any-relation any-pair wildcard-remove list-pairs "
                "destroy-children destroy-type commands command-pool command-batches placeholders "
                "skip-count transactions conflict-policies enabled handles archetype-spawn "
                "accessors workers bulk-load collections retained-bytes empty-queries add-several "
                "remove-several observers set-events reactions trackers track-added track-removed "
                "tracker-terms write-matching write-named children place track-children "
                "ancestor-terms walk descendants owned-values",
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
    .query = query_run,
    .add = entity_add,
};

const ecsuite_adapter *ecsuite_adapter_entry(void) {
    const char *wanted = getenv("ECSUITE_FAULT");
    char *names = xstrdup(wanted ? wanted : ""), *rest = names;
    for (char *name; (name = strsep(&rest, ","));)
        if (*name) active_faults[fault_named(name)] = true;
    free(names);
    return &adapter;
}
