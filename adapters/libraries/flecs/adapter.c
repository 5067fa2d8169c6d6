/* What flecs claims and declares. Sources are names in its flecs.h and flecs.c, or its manual. */
#include "entities.h"
#include "extensions.h"
#include "queries.h"

#include <string.h>

/* Results on a copy that differs from flecs's own release must not pass for that release's. */
#ifdef FLECS_IS_PATCHED
#define PATCH_MARK "+patched"
#else
#define PATCH_MARK ""
#endif

static const ecsuite_declaration declarations[] = {
    {"new-value", "uninitialised",
     "flecs.c, flecs_table_invoke_ctor: a new value is written only by the type's ctor hook"},
    {"dead-read", "undefined",
     "flecs.c, ecs_get_id and ecs_has_id: flecs_assert_entity_valid, in debug builds alone"},
    {"dead-write", "undefined",
     "flecs.c, ecs_add_id and ecs_set_id: flecs_assert_entity_valid, in debug builds alone"},
    {"iteration-changes", "non-structural",
     "flecs.c, flecs_table_append and flecs_table_delete: ECS_LOCKED_STORAGE unless deferred"},
    {"deferred-order", "batched",
     "flecs.c, flecs_cmd_batch_for_entity; flecs_defer_set writes to a held component at once"},
    {"deferred-spawn", "reserved", "flecs.c, ecs_new: the entity joins the root table at once"},
    {"unflushed-commands", "unspecified",
     "flecs.c, flecs_commands_fini: asserts that a stage has no unmerged data"},
    {"stale-target", "aliases", "flecs.h, ecs_pair: a pair keeps 32 bits of each part"},
    {"dead-query-id", "undefined",
     "flecs.c, ecs_delete: asserts that the entity is not in use by a query"},
    {"wildcard-add", "undefined",
     "flecs.c, flecs_id_invalid_reason: refuses wildcards, in debug builds alone"},
    {"cascade-cycles", "undefined", "flecs.h, EcsAcyclic, a trait that EcsChildOf has"},
    {"disabled-components", "hidden", "flecs.h, ecs_enable_id: not matched, but not removed"},
    {"reaction-time", "after-each-id",
     "flecs.c, flecs_defer_end: what an observer does is queued until the operation that called it "
     "ends"},
    {"granularity", "table", "flecs.h, ecs_iter_changed: for the table that is being iterated"},
    {"first-poll", "all",
     "flecs.c, flecs_query_check_match_monitor: a table that has no monitor yet has changed"},
    {"bookkeeping", "on-entities", "flecs.h, EcsOrderedChildren: a tag of the parent"},
    {"slot-reuses", "65535", "flecs.h, ECS_GENERATION_INC: a generation has 16 bits"},
    {"query-terms", "32", "flecs.h, FLECS_TERM_COUNT_MAX"},
    {"cascade-depth", "128", "flecs.h, FLECS_DAG_DEPTH_MAX"},
    {0},
};

static const void *extension(const char *id) {
    static const struct {
        const char *id;
        const void *table;
    } extensions[] = {
        {ECSUITE_BULK, &bulk_extension},           {ECSUITE_CACHES, &caches_extension},
        {ECSUITE_COMMANDS, &commands_extension},   {ECSUITE_GROWTH, &growth_extension},
        {ECSUITE_PAIRS, &pairs_extension},         {ECSUITE_STORAGE, &storage_extension},
        {ECSUITE_TIMED, &timed_extension},         {ECSUITE_TRANSACTIONS, &toggles_extension},
        {ECSUITE_EVENTS, &events_extension},       {ECSUITE_CHANGES, &changes_extension},
        {ECSUITE_HIERARCHY, &hierarchy_extension}, {ECSUITE_OWNERSHIP, &ownership_extension},
        {ECSUITE_GAME, &game_extension},
    };
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++) {
        if (strcmp(id, extensions[i].id) == 0) return extensions[i].table;
    }
    return NULL;
}

const ecsuite_adapter *ecsuite_adapter_entry(void) {
    static const ecsuite_adapter adapter = {
        .abi_version = ECSUITE_ABI_VERSION,
        .size = sizeof(ecsuite_adapter),
        .name = "flecs",
        .version = FLECS_VERSION PATCH_MARK,
        .build = BUILD_MODE,
        .features = "add none-of any-of any-of-groups bare-queries cached-queries count clear "
                    "spawn-many destroy-matching remove-matching list-ids addresses references "
                    "tables entity-ids reserve pairs any-target any-relation any-pair "
                    "wildcard-remove list-pairs destroy-children destroy-type commands "
                    "several-buffers enabled pooled-pairs observers set-events reactions trackers "
                    "tracker-terms write-matching write-named children place ancestor-terms walk "
                    "owned-values",
        .declarations = declarations,
        .extension = extension,
        .offers = world_offers,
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
