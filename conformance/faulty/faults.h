/* The faults that this library can be given, by naming them in $ECSUITE_FAULT between commas. Each
 * changes a mechanism in the place where FAULT(its constant) is asked. */
#ifndef FAULTY_FAULTS_H
#define FAULTY_FAULTS_H

#include <stdbool.h>

/* X(constant, name, profile, origin, what goes wrong). The origin is a library that once had the
 * fault, "trap" for a known way to get snapshots wrong, or "-". */
#define FAULTS(X)                                                                                  \
    X(BULK_DESTROY_KEEPS_GENERATION, "bulk-destroy-keeps-generation", "core", "Arch",              \
      "destroy by query frees slots without a new generation")                                     \
    X(GENERATION_SPILLS, "generation-spills", "core", "flecs 2.3.2",                               \
      "the 65,536th generation overflows its field")                                               \
    X(SLOT_KEEPS_GENERATION, "slot-keeps-generation", "core", "EnTT 2.0.0",                        \
      "a slot is recycled with its old generation")                                                \
    X(BULK_SPAWN_SHORT_FREE_LIST, "bulk-spawn-short-free-list", "core", "flecs 3.0.4",             \
      "a bulk spawn takes one slot too many from a free list that runs out")                       \
    X(BULK_SPAWN_STALE_FREE_LIST, "bulk-spawn-stale-free-list", "core", "hecs 0.11.0",             \
      "a bulk spawn leaves the slots that it took on the free list")                               \
    X(MOVED_ROW_NOT_FIXED, "moved-row-not-fixed", "core", "hecs 0.2.4",                            \
      "the entity that fills a migrant's row keeps its old row number")                            \
    X(HOLE_IN_EARLY_CHUNK, "hole-in-early-chunk", "core", "KeenEyes",                              \
      "a hole is filled with values from the end of its own 128-row chunk")                        \
    X(OVER_ALIGNMENT_IGNORED, "over-alignment-ignored", "core", "flecs 3.1.0",                     \
      "columns are aligned to 16 bytes at most")                                                   \
    X(EMPTY_TYPE_MISALIGNED, "empty-type-misaligned", "core", "bevy_ecs",                          \
      "the pointer to a type of size 0 ignores its alignment")                                     \
    X(SIGNED_MASK_WORD, "signed-mask-word", "core", "bitECS 0.3.6",                                \
      "the 32nd bit of a word tests as not set")                                                   \
    X(EMPTY_ANY_OF_PAST_32, "empty-any-of-past-32", "core", "Arch",                                \
      "past 32 types, an empty any-of filter rejects wide tables")                                 \
    X(EXCLUSION_NOT_UPDATED, "exclusion-not-updated", "core", "bitECS 0.3.6",                      \
      "a cache takes in new tables without its none-of terms")                                     \
    X(PENDING_REMOVAL_WINS, "pending-removal-wins", "core", "bitECS 0.3.17-1",                     \
      "a table that empties and refills between runs leaves the cache")                            \
    X(LATE_CACHE_SKIPS, "late-cache-skips", "core", "EnTT 3.3.1",                                  \
      "filling a new cache passes over what it has just swapped in")                               \
    X(REFERENCE_TO_RECYCLED_TABLE, "reference-to-recycled-table", "relations", "flecs 3.2.10",     \
      "a reference trusts its column in a table that was freed and made anew")                     \
    X(ADD_SHOWS_OLD_BYTES, "add-shows-old-bytes", "core", "-",                                     \
      "an added value is zero only if its row is new")                                             \
    X(LARGE_VALUE_CUT, "large-value-cut", "core", "-", "a move copies 256 bytes at most")          \
    X(ODD_SIZE_CUT, "odd-size-cut", "core", "-", "a swap copies whole 16-bit words only")          \
    X(DOUBLE_FREE, "double-free", "core", "-", "destroying twice frees the slot twice")            \
    X(STALE_DESTROY_HITS_OWNER, "stale-destroy-hits-owner", "core", "-",                           \
      "a bulk destroy does not compare generations")                                               \
    X(ANY_OF_GROUPS_MERGED, "any-of-groups-merged", "core", "-",                                   \
      "adjacent any-of groups count as one")                                                       \
    X(UNCACHE_DROPS_ANOTHER, "uncache-drops-another", "core", "-",                                 \
      "freeing a cache unlists the newest one")                                                    \
    X(SET_ADDS_WHILE_ITERATING, "set-adds-while-iterating", "core", "-",                           \
      "a set that adds is let through during an iteration")                                        \
    X(WORLDS_SHARE_BITS, "worlds-share-bits", "core", "-",                                         \
      "the bit of a type is kept in one table for all worlds")                                     \
    X(SEVERAL_STOP_AT_MISSING, "several-stop-at-missing", "core", "koota 0.4.4",                   \
      "a remove of several ids ends at the first that is not held")                                \
    X(SEVERAL_OVERWRITE, "several-overwrite", "core", "-",                                         \
      "an add of several ids overwrites one that is held")                                         \
    X(NO_TERM_SKIPS_THE_EMPTY, "no-term-skips-the-empty", "core", "-",                             \
      "a query of no term leaves out entities that hold nothing")                                  \
    X(NINTH_COLUMN_REPEATS, "ninth-column-repeats", "core", "jecs",                                \
      "columns past the eighth come from the term before")                                         \
    X(MASK_BIT_ALIASES, "mask-bit-aliases", "archetypes", "Friflo",                                \
      "a type past the mask's width takes another type's bit")                                     \
    X(MASK_TEST_IS_ANY_OF, "mask-test-is-any-of", "archetypes", "freecs 1.5.0",                    \
      "one shared bit passes a mask test")                                                         \
    X(IDS_DIE_IN_A_CYCLE, "ids-die-in-a-cycle", "archetypes", "flecs 4.0.2",                       \
      "a table is freed under a dying entity that is itself in use as an id")                      \
    X(TWIN_TABLE, "twin-table", "archetypes", "-",                                                 \
      "a removal makes a new table without looking for its twin")                                  \
    X(EDGE_TO_RECYCLED_TABLE, "edge-to-recycled-table", "archetypes", "-",                         \
      "an edge outlives the table that it leads to")                                               \
    X(CACHE_KEEPS_FREED_TABLE, "cache-keeps-freed-table", "archetypes", "-",                       \
      "a cache is not told that a table was freed")                                                \
    X(SPARSE_PAGE_MISSING, "sparse-page-missing", "core", "EnTT 3.8.0",                            \
      "a stable pool that reuses a hole does not allocate the index page")                         \
    X(CAPACITY_AFTER_BULK_MOVE, "capacity-after-bulk-move", "core", "Arch",                        \
      "a table that grows for a bulk move overstates its capacity")                                \
    X(CLEAR_LEAVES_POOLS, "clear-leaves-pools", "growth", "-", "clear forgets pool components")    \
    X(POOL_SWAP_NOT_FIXED, "pool-swap-not-fixed", "growth", "-",                                   \
      "the member that fills a pool's hole keeps its old place")                                   \
    X(DOUBLING_WITHOUT_FLOOR, "doubling-without-floor", "growth", "-",                             \
      "a capacity below 256 only doubles")                                                         \
    X(STEP_NOT_ROUNDED, "step-not-rounded", "growth", "-",                                         \
      "the step policy adds steps, and does not round to one")                                     \
    X(GROWS_WHEN_JUST_FULL, "grows-when-just-full", "growth", "-",                                 \
      "taking the last slot grows the world")                                                      \
    X(RESERVE_WRAPS, "reserve-wraps", "growth", "-", "the slots that a reserve needs wrap round")  \
    X(RESET_REVIVES_HANDLES, "reset-revives-handles", "growth", "-",                               \
      "a shrinking reset forgets generations")                                                     \
    X(RESET_LEAVES_POOLS, "reset-leaves-pools", "growth", "-", "a reset forgets pool components")  \
    X(REPLACED_TARGET_RETURNS, "replaced-target-returns", "relations", "jecs 0.9.0-rc.9",          \
      "removing an exclusive pair follows an edge back to the old target")                         \
    X(TWO_TARGETS_IN_A_BATCH, "two-targets-in-a-batch", "relations", "Ark 0.8.0",                  \
      "a table made during clean-up is not listed under a target that is dying")                   \
    X(STALE_TARGET_ALIASES, "stale-target-aliases", "relations", "-",                              \
      "the generation of a pair's target is not compared")                                         \
    X(WILDCARD_REMOVES_ONE, "wildcard-removes-one", "relations", "-",                              \
      "a wildcard remove stops at the first pair")                                                 \
    X(WILDCARD_MATCHES_PLAIN, "wildcard-matches-plain", "relations", "-",                          \
      "(R,*) matches the entity R held as a tag")                                                  \
    X(CASCADE_DEPTH_CAPPED, "cascade-depth-capped", "relations", "-",                              \
      "a cascade stops after 32 levels")                                                           \
    X(DIAMOND_DIES_TWICE, "diamond-dies-twice", "relations", "-",                                  \
      "a child of two dying parents frees its slot twice")                                         \
    X(CASCADE_SEES_FIRST_PAIR, "cascade-sees-first-pair", "relations", "-",                        \
      "only a holder's first pair to the target can cascade")                                      \
    X(COMMANDS_SORTED_BY_KIND, "commands-sorted-by-kind", "commands", "hecs 0.10.3",               \
      "a buffer's removes run after its other commands")                                           \
    X(BATCH_CROSSES_CLEAR, "batch-crosses-clear", "commands", "flecs 3.1.0",                       \
      "an add is carried past the clear that follows it")                                          \
    X(SECOND_ADD_DROPS_BATCH, "second-add-drops-batch", "commands", "flecs 4.0.3",                 \
      "when two buffers add one id, the second loses its later commands for the entity")           \
    X(PLACEHOLDER_STAYS_LOCAL, "placeholder-stays-local", "commands", "KeenEyes",                  \
      "a placeholder is looked up in the running buffer alone")                                    \
    X(MERGE_ORDER_BY_HASH, "merge-order-by-hash", "commands", "KeenEyes",                          \
      "buffers merge in the order of a hash")                                                      \
    X(SYSTEM_IDS_UNSIGNED, "system-ids-unsigned", "commands", "-", "negative systems run last")    \
    X(RETURN_KEEPS_COMMANDS, "return-keeps-commands", "commands", "-",                             \
      "a returned buffer's commands come back with the next rent")                                 \
    X(PLACEHOLDER_OUTLIVES_FLUSH, "placeholder-outlives-flush", "commands", "-",                   \
      "the last flush's placeholders still resolve")                                               \
    X(LINK_IN_SPAWN_UNRESOLVED, "link-in-spawn-unresolved", "commands", "-",                       \
      "a placeholder in a spawn's link is stored as it is")                                        \
    X(SKIPPED_SPAWN_SHIFTS_MAP, "skipped-spawn-shifts-map", "commands", "-",                       \
      "the placeholders after a skipped spawn are off by one")                                     \
    X(BATCHES_MERGED, "batches-merged", "commands", "-", "all batches are sorted as one")          \
    X(SCAN_READS_OLD_REVISION, "scan-reads-old-revision", "transactions", "Typhon",                \
      "a query in a transaction misses the commit just before it began")                           \
    X(STAMP_IS_BEGIN_NUMBER, "stamp-is-begin-number", "transactions", "trap",                      \
      "a commit is stamped with the time at which it began")                                       \
    X(RECLAIMS_FOR_NEWEST, "reclaims-for-newest", "transactions", "trap",                          \
      "reclamation overlooks all but the newest snapshot")                                         \
    X(SCAN_NOT_PINNED, "scan-not-pinned", "transactions", "trap",                                  \
      "a transaction's scan walks rows that move under it")                                        \
    X(VISIBLE_SLOT_RECYCLED, "visible-slot-recycled", "transactions", "trap",                      \
      "a slot that a snapshot still sees is handed out again")                                     \
    X(VISIBLE_TABLE_FREED, "visible-table-freed", "transactions", "trap",                          \
      "the tables of a dead target go without undo records")                                       \
    X(CHILD_OF_DEAD_PARENT, "child-of-dead-parent", "transactions", "trap",                        \
      "a commit does not look whether its pairs' targets have died")                               \
    X(LATE_CHILD_ORPHANED, "late-child-orphaned", "transactions", "trap",                          \
      "a commit destroys only the children that its snapshot saw")                                 \
    X(WHOLE_ENABLED_MASK, "whole-enabled-mask", "transactions", "trap",                            \
      "a commit that flips one bit stores all of the entity's")                                    \
    X(FLUSH_FORGETS_UNDO, "flush-forgets-undo", "transactions", "trap",                            \
      "flushed commands leave no undo records")                                                    \
    X(CASCADE_FORGETS_UNDO, "cascade-forgets-undo", "transactions", "trap",                        \
      "deaths by cascade leave no undo records")                                                   \
    X(ROLLED_BACK_HANDLE_RETURNS, "rolled-back-handle-returns", "transactions", "-",               \
      "a spawn that was rolled back frees its slot without a new generation")                      \
    X(IDLE_ADD_WRITES, "idle-add-writes", "transactions", "-",                                     \
      "an add of what is held counts as a write")                                                  \
    X(DESTROY_IGNORES_WRITERS, "destroy-ignores-writers", "transactions", "-",                     \
      "a destroy does not conflict with an earlier commit's write")                                \
    X(EXCLUSIVE_KEYS_APART, "exclusive-keys-apart", "transactions", "-",                           \
      "two targets of an exclusive relation do not conflict")                                      \
    X(FLIP_STORES_VALUE, "flip-stores-value", "transactions", "-",                                 \
      "under last-committer-wins a flip also stores its snapshot's value")                         \
    X(DISABLED_BIT_OUTLIVES_ID, "disabled-bit-outlives-id", "transactions", "-",                   \
      "a component that is removed and added again is still disabled")                             \
    X(CELL_REUSED, "cell-reused", "transactions", "-",                                             \
      "a removed in-place cell is recycled while snapshots share it")                              \
    X(SET_DROPS_COLLECTION, "set-drops-collection", "transactions", "-",                           \
      "a set of a Versioned component empties its list")                                           \
    X(ACCESSOR_SEES_SPAWNS, "accessor-sees-spawns", "transactions", "-",                           \
      "an accessor shows its transaction's pending spawns")                                        \
    X(OBSERVER_SKIPS_EMPTY_TABLES, "observer-skips-empty-tables", "events", "-",                   \
      "a new observer flags only the tables that have rows")                                       \
    X(UNOBSERVE_CLEARS_SHARED_FLAG, "unobserve-clears-shared-flag", "events", "-",                 \
      "dropping an observer clears table flags that another still needs")                          \
    X(OBSERVER_FOLLOWS_SLOT, "observer-follows-slot", "events", "-",                               \
      "an observer does not compare the generation of its pair's target")                          \
    X(CASCADE_SKIPS_POOL_EVENTS, "cascade-skips-pool-events", "events", "-",                       \
      "a death by cascade gives no events for pool components")                                    \
    X(CLEAN_UP_REPORTS_ONE_ID, "clean-up-reports-one-id", "events", "-",                           \
      "a holder that loses several ids to one death reports only the first")                       \
    X(BATCH_EVENTS_SHARE_VALUE, "batch-events-share-value", "events", "-",                         \
      "the set events of a bulk spawn all carry the first member's value")                         \
    X(COMMIT_REPLACES_SILENTLY, "commit-replaces-silently", "events", "-",                         \
      "an exclusive pair that a commit replaces gives no remove event")                            \
    X(OTHER_CELL_WRITE_REPORTED, "other-cell-write-reported", "events", "-",                       \
      "a write in place gives a set event though the world has another cell")                      \
    X(REACTIONS_WAIT_FOR_FLUSH, "reactions-wait-for-flush", "events", "-",                         \
      "the reactions to commands run when the whole flush has ended")                              \
    X(REACTIONS_COALESCED, "reactions-coalesced", "events", "-",                                   \
      "an observer reacts once to all of one call's events on an entity")                          \
    X(POOL_SWAP_LEAVES_TICKS, "pool-swap-leaves-ticks", "changes", "-",                            \
      "the member that fills a pool's hole takes the ticks of the one that left")                  \
    X(GROWTH_CUTS_TICKS, "growth-cuts-ticks", "changes", "-",                                      \
      "a growing column copies its ticks by the size of its values")                               \
    X(MOVE_LEAVES_COLUMN_QUIET, "move-leaves-column-quiet", "changes", "-",                        \
      "a changed row that moves does not raise its new column's newest tick")                      \
    X(CLEAN_UP_RESTAMPS_ROWS, "clean-up-restamps-rows", "changes", "-",                            \
      "a row that is moved by a clean-up counts as written")                                       \
    X(COMMIT_READD_IS_GAIN, "commit-readd-is-gain", "changes", "-",                                \
      "a commit stamps an id that was removed and added again as gained")                          \
    X(COMMIT_FLIP_IS_CHANGE, "commit-flip-is-change", "changes", "-",                              \
      "a commit that stores only an enabled bit stamps the value")                                 \
    X(QUERY_WRITE_STAMPS_TABLE, "query-write-stamps-table", "changes", "-",                        \
      "a write through a query stamps the rows that its row terms left out")                       \
    X(REMOVALS_MERGED_BY_SLOT, "removals-merged-by-slot", "changes", "-",                          \
      "a poll takes the removals of two owners of one slot for one")                               \
    X(FILTERED_REMOVAL_KEPT, "filtered-removal-kept", "changes", "-",                              \
      "a removal that a tracker's terms leave out stays for the next poll")                        \
    X(DEATH_LOGS_64_TYPES, "death-logs-64-types", "changes", "-",                                  \
      "a death logs removals only for the first 64 bits of the signature")                         \
    X(BULK_DEATH_SWAPS_SIBLINGS, "bulk-death-swaps-siblings", "hierarchy", "-",                    \
      "a bulk destroy fills a child's place with the last sibling")                                \
    X(CLEAN_UP_RELISTS_CHILD, "clean-up-relists-child", "hierarchy", "-",                          \
      "a child that is moved by a clean-up goes last among its siblings")                          \
    X(RESET_KEEPS_CHILDREN, "reset-keeps-children", "hierarchy", "-",                              \
      "a reset leaves the lists of children in their slots")                                       \
    X(COMMIT_ATTACHES_BY_DRAFT, "commit-attaches-by-draft", "hierarchy", "-",                      \
      "a commit attaches children in the order in which it first touched them")                    \
    X(PLACE_COUNTS_ITSELF, "place-counts-itself", "hierarchy", "-",                                \
      "the index of a child that moves towards the end counts the child itself")                   \
    X(CASCADE_LEAVES_PARENT_QUIET, "cascade-leaves-parent-quiet", "hierarchy", "-",                \
      "a child's death by cascade does not stamp its surviving parent")                            \
    X(ANCESTOR_CACHE_MISSES_POOLS, "ancestor-cache-misses-pools", "hierarchy", "-",                \
      "a cached ancestor term is not told of changes to pools")                                    \
    X(ANCESTOR_CACHE_MISSES_CLEAN_UP, "ancestor-cache-misses-clean-up", "hierarchy", "-",          \
      "a cached ancestor term is not told of ids that a clean-up takes")                           \
    X(WALK_DEPTH_WRAPS, "walk-depth-wraps", "hierarchy", "-", "a walk sorts by a depth of 8 bits") \
    X(WALK_FLATTENS_CYCLE_TAIL, "walk-flattens-cycle-tail", "hierarchy", "-",                      \
      "a walk takes the path that led it into a cycle for part of the cycle")                      \
    X(SKIPPED_SPAWN_KEEPS_VALUES, "skipped-spawn-keeps-values", "ownership", "-",                  \
      "the values of a skipped spawn are never dropped")                                           \
    X(SEVERAL_KEEPS_UNUSED_VALUE, "several-keeps-unused-value", "ownership", "-",                  \
      "an add of several ids does not drop the value for one that is held")                        \
    X(DYING_PAIR_DROPPED_TWICE, "dying-pair-dropped-twice", "ownership", "-",                      \
      "a pair's value is dropped twice when holder and target die together")                       \
    X(DEAD_TYPE_KEEPS_POOL_VALUES, "dead-type-keeps-pool-values", "ownership", "-",                \
      "destroying a pooled type frees its pool without dropping the values")                       \
    X(CONFLICT_KEEPS_VALUES, "conflict-keeps-values", "ownership", "-",                            \
      "a commit that conflicts frees its drafts without dropping their values")                    \
    X(COMMIT_KEEPS_REPLACED_CELL, "commit-keeps-replaced-cell", "ownership", "-",                  \
      "a commit that stores a new cell does not let go of the old one")                            \
    X(SHARED_CELL_DROPPED, "shared-cell-dropped", "ownership", "-",                                \
      "a lost in-place value is dropped while snapshots share its cell")                           \
    X(POOL_DROPS_BEFORE_EVENT, "pool-drops-before-event", "ownership", "-",                        \
      "a death drops pool values before their remove events")                                      \
    X(HOLE_LIST_LEAKS, "hole-list-leaks", "ownership", "-",                                        \
      "the list of a stable pool's holes is not freed with the world")                             \
    X(RESET_SLOTS_LEAK, "reset-slots-leak", "ownership", "-",                                      \
      "a world frees the arrays of only the slots handed out since its last reset")

typedef enum fault {
#define FAULT_CONSTANT(constant, name, profile, origin, summary) FAULT_##constant,
    FAULTS(FAULT_CONSTANT) FAULT_END
#undef FAULT_CONSTANT
} fault;

extern bool active_faults[FAULT_END];

#define FAULT(constant) (active_faults[FAULT_##constant])

#endif
