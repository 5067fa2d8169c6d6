/* The names of what an adapter can claim and declare. They cross the ABI as text, so that adapters
 * in any language spell them alike. docs/spec/choices.md says what each declared value means.
 *
 * Names are added, and never removed. The suite refuses an adapter that uses one it does not know,
 * since a misspelt claim would otherwise leave cases out in silence. */
#ifndef ECSUITE_CLAIMS_H
#define ECSUITE_CLAIMS_H

/* X(constant, name, profile), in the order in which reports show them. Tags, sizes, pools, kinds of
 * relation and storage modes are no features: an adapter claims them by offering their types. */
#define ECSUITE_FEATURES(X)                                                                        \
    X(ADD, "add", "core")                                                                          \
    X(NONE_OF, "none-of", "core")                                                                  \
    X(ANY_OF, "any-of", "core")                                                                    \
    X(ANY_OF_GROUPS, "any-of-groups", "core") /* several any-of groups in one query */             \
    X(BARE_QUERIES, "bare-queries", "core")   /* queries of none-of terms alone */                 \
    X(EMPTY_QUERIES, "empty-queries", "core") /* queries of no term */                             \
    X(CACHED_QUERIES, "cached-queries", "core")                                                    \
    X(COUNT, "count", "core")                                                                      \
    X(CLEAR, "clear", "core")                                                                      \
    X(ADD_SEVERAL, "add-several", "core")                                                          \
    X(REMOVE_SEVERAL, "remove-several", "core")                                                    \
    X(SPAWN_MANY, "spawn-many", "core")                                                            \
    X(DESTROY_MANY, "destroy-many", "core")                                                        \
    X(DESTROY_MATCHING, "destroy-matching", "core")                                                \
    X(REMOVE_MATCHING, "remove-matching", "core")                                                  \
    X(LIST_IDS, "list-ids", "core")                                                                \
    X(ADDRESSES, "addresses", "core")                                                              \
    X(REFERENCES, "references", "core")                                                            \
    X(TABLES, "tables", "archetypes")                                                              \
    X(MASKS, "masks", "archetypes")                                                                \
    X(ENTITY_IDS, "entity-ids", "archetypes") /* ECSUITE_BY_ENTITY */                              \
    X(CAPACITY, "capacity", "growth")         /* the growth fields of ecsuite_world_config */      \
    X(POOL_CAPACITY, "pool-capacity", "growth")                                                    \
    X(MEMORY, "memory", "growth")                                                                  \
    X(RESERVE, "reserve", "growth")                                                                \
    X(RESET, "reset", "growth")                                                                    \
    X(RESET_SHRINK, "reset-shrink", "growth")                                                      \
    X(PAIRS, "pairs", "relations")                                                                 \
    X(ANY_TARGET, "any-target", "relations")           /* (R,*) in has and queries */              \
    X(ANY_RELATION, "any-relation", "relations")       /* (*,t) in has and queries */              \
    X(ANY_PAIR, "any-pair", "relations")               /* (*,*) in has and queries */              \
    X(WILDCARD_REMOVE, "wildcard-remove", "relations") /* the claimed wildcards in remove */       \
    X(LIST_PAIRS, "list-pairs", "relations")                                                       \
    X(DESTROY_CHILDREN, "destroy-children", "relations")                                           \
    X(DESTROY_TYPE, "destroy-type", "relations")                                                   \
    X(POOLED_PAIRS, "pooled-pairs", "relations")      /* the relations that split no tables */     \
    X(COMMANDS, "commands", "commands")               /* one buffer at a time, and flushing all */ \
    X(SEVERAL_BUFFERS, "several-buffers", "commands") /* rented at once; a pool has them too */    \
    X(COMMAND_POOL, "command-pool", "commands")       /* return, clear and the measures */         \
    X(COMMAND_BATCHES, "command-batches", "commands")                                              \
    X(PLACEHOLDERS, "placeholders", "commands") /* global ones: their bits, reach and expiry */    \
    X(SKIP_COUNT, "skip-count", "commands")                                                        \
    X(TRANSACTIONS, "transactions", "transactions")                                                \
    X(CONFLICT_POLICIES, "conflict-policies", "transactions") /* a world can choose either */      \
    X(ENABLED, "enabled", "transactions") /* enable, disable and their query terms */              \
    X(HANDLES, "handles", "transactions")                                                          \
    X(ARCHETYPE_SPAWN, "archetype-spawn", "transactions")                                          \
    X(ACCESSORS, "accessors", "transactions")                                                      \
    X(WORKERS, "workers", "transactions")                                                          \
    X(BULK_LOAD, "bulk-load", "transactions")                                                      \
    X(COLLECTIONS, "collections", "transactions")                                                  \
    X(RETAINED_BYTES, "retained-bytes", "transactions")                                            \
    X(THREADS, "threads", "transactions")                                                          \
    X(OBSERVERS, "observers", "events") /* of add and remove events */                             \
    X(SET_EVENTS, "set-events", "events")                                                          \
    X(REACTIONS, "reactions", "events")                                                            \
    X(TRACKERS, "trackers", "changes") /* of changed values */                                     \
    X(TRACK_ADDED, "track-added", "changes")                                                       \
    X(TRACK_REMOVED, "track-removed", "changes")                                                   \
    X(TRACKER_TERMS, "tracker-terms", "changes")                                                   \
    X(WRITE_MATCHING, "write-matching", "changes")                                                 \
    X(WRITE_NAMED, "write-named", "changes")                                                       \
    X(CHILDREN, "children", "hierarchy")                                                           \
    X(PLACE, "place", "hierarchy")                                                                 \
    X(TRACK_CHILDREN, "track-children", "hierarchy")                                               \
    X(ANCESTOR_TERMS, "ancestor-terms", "hierarchy")                                               \
    X(WALK, "walk", "hierarchy")                                                                   \
    X(DESCENDANTS, "descendants", "hierarchy")                                                     \
    X(OWNED_VALUES, "owned-values", "ownership")                                                   \
    X(FREED_MEMORY, "freed-memory", "ownership") /* never claimed: every plug-in has it */

/* X(constant, topic, values). The first value is recs's, and holds where nothing is declared. */
#define ECSUITE_CHOICES(X)                                                                         \
    X(ADD_EXISTING, "add-existing", "keeps overwrites error undefined")                            \
    X(SET_MISSING, "set-missing", "adds ignored error undefined")                                  \
    X(REMOVE_MISSING, "remove-missing", "ignored error undefined")                                 \
    X(NEW_VALUE, "new-value", "zeroed uninitialised")                                              \
    X(COMPOSITION, "composition", "free fixed-at-spawn")                                           \
    X(REPEATED_TERMS, "repeated-terms", "allowed undefined")                                       \
    X(QUERY_SHAPES, "query-shapes", "any fixed")                                                   \
    X(DEATHS, "deaths", "at-once end-of-frame")                                                    \
    X(DEAD_READ, "dead-read", "error ignored undefined")                                           \
    X(DEAD_HAS, "dead-has", "as-get error ignored undefined")                                      \
    X(DEAD_WRITE, "dead-write", "error ignored undefined")                                         \
    X(DEAD_REMOVE, "dead-remove", "as-set error ignored undefined")                                \
    X(DEAD_DESTROY, "dead-destroy", "ignored error undefined")                                     \
    X(DEAD_DEFERRED, "dead-deferred", "skipped undefined")                                         \
    X(HANDLES_AFTER_RESET, "handles-after-reset", "dead may-repeat")                               \
    X(ITERATION_CHANGES, "iteration-changes", "error non-structural current any undefined")        \
    X(DEFERRED_ORDER, "deferred-order", "recorded batched")                                        \
    X(DEFERRED_SPAWN, "deferred-spawn", "hidden reserved")                                         \
    X(DEFERRED_OPPOSITES, "deferred-opposites", "in-order undefined")                              \
    X(FAILED_COMMAND, "failed-command", "skipped stops")                                           \
    X(FLUSH_MAP, "flush-map", "complete none")                                                     \
    X(STALE_PLACEHOLDER, "stale-placeholder", "unresolved undefined")                              \
    X(RELATION_TARGETS, "relation-targets", "many one")                                            \
    X(PAIR_TABLES, "pair-tables", "by-target unspecified")                                         \
    X(STALE_TARGET, "stale-target", "checked aliases undefined")                                   \
    X(DEAD_QUERY_ID, "dead-query-id", "unmatched undefined")                                       \
    X(WILDCARD_ADD, "wildcard-add", "error undefined")                                             \
    X(WILDCARD_ROWS, "wildcard-rows", "per-entity per-pair")                                       \
    X(CASCADE_CYCLES, "cascade-cycles", "allowed undefined")                                       \
    X(CONFLICTS, "conflicts", "first last")                                                        \
    X(DISABLED_COMPONENTS, "disabled-components", "present hidden")                                \
    X(FIRST_SET, "first-set", "given always never")                                                \
    X(QUERY_WRITES, "query-writes", "silent observed")                                             \
    X(REACTION_TIME, "reaction-time", "after-call after-each-id at-once")                          \
    X(RESET_EVENTS, "reset-events", "removes silent")                                              \
    X(GRANULARITY, "granularity", "entity table")                                                  \
    X(FIRST_POLL, "first-poll", "since-made all")                                                  \
    X(GAINS, "gains", "changed added-only")                                                        \
    X(UNDONE_CHANGES, "undone-changes", "yielded unspecified")                                     \
    X(DEAD_REMOVALS, "dead-removals", "yielded left-out")                                          \
    X(BOOKKEEPING, "bookkeeping", "apart on-entities")                                             \
    X(UNFLUSHED_COMMANDS, "unflushed-commands", "freed unspecified")

/* X(constant, topic). The value is a decimal number. With none declared there is no limit. */
#define ECSUITE_LIMITS(X)                                                                          \
    X(SLOT_REUSES, "slot-reuses") /* reuses of its slot through which a handle stays dead */       \
    X(WORLDS, "worlds")                                                                            \
    X(ENTITIES, "entities")                                                                        \
    X(COMPONENT_TYPES, "component-types")                                                          \
    X(IDS_PER_ENTITY, "ids-per-entity")                                                            \
    X(MASK_BITS, "mask-bits")                                                                      \
    X(QUERY_TERMS, "query-terms")                                                                  \
    X(ALIGNMENT, "alignment")                                                                      \
    X(CASCADE_DEPTH, "cascade-depth")

/* A choice or limit of the library, and where its own documentation or source says so, or null. */
typedef struct ecsuite_declaration {
    const char *topic;
    const char *value;
    const char *source;
} ecsuite_declaration;

#endif
