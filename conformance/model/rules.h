/* The rule of each operation, and what the rules borrow from each other, by file. */
#ifndef MODEL_RULES_H
#define MODEL_RULES_H

#include "conformance/model/choices.h"
#include "conformance/model/journal.h"

/* Reads s->request, and fills s->result but for its status. */
typedef ecsuite_status rule(rule_call *s);

/* rules.c */

/* Runs the request's rule, with the checks that come before and after every rule. */
ecsuite_status run_rule(rule_call *s);

/* Runs a call as part of the call `s`, in the same view. */
ecsuite_status run_inner_rule(const rule_call *s, const call *request, uint64_t named_at,
                              reply *result);

/* Checks that what a call has changed is something that the library may be asked to do, takes
 * notice of it, and runs the reactions. */
ecsuite_status conclude_changes(const rule_call *s, journal_mark start);
bool runs_inside_iteration(operation op);

/* names.c */

/* Not defined for a handle or id that the library could take for something else. */
ecsuite_status check_handle(const rule_call *s, ecsuite_entity entity);
ecsuite_status check_id(const rule_call *s, const ecsuite_id *id);
ecsuite_status check_names(const rule_call *s);
bool type_died_since_named(const rule_call *s, const ecsuite_id *id);
bool has_dead_part(const rule_call *s, const ecsuite_id *id);

/* OK when the id may be looked for, and when it may be added. */
ecsuite_status check_sought(const rule_call *s, const ecsuite_id *id);
ecsuite_status check_added(const rule_call *s, const ecsuite_id *id);
ecsuite_status refuse_wildcard(const rule_call *s, const ecsuite_id *id);

/* objects.c */

rule rule_world_new, rule_world_free, rule_define, rule_destroy_type, rule_share, rule_end_frame;

/* A child of the call's view, whose name becomes the reply's number. */
object *object_new(const rule_call *s, object_kind kind);

/* The request's object, if it is of this kind and of the call's world. */
object *object_requested(const rule_call *s, object_kind kind);
void object_free(model *self, object *freed);

/* entities.c */

rule rule_spawn, rule_spawn_many, rule_destroy, rule_destroy_many, rule_alive, rule_count;

/* Checks the request's values, and that `count` more entities fit. */
ecsuite_status check_spawn(const rule_call *s, int64_t count);
ecsuite_status check_distinct(const rule_call *s, const call *spawn);

/* Makes member `index` of the request's batch. */
ecsuite_entity spawn_member(const rule_call *s, size_t index);
void note_death(const rule_call *s, ecsuite_entity entity);

/* Takes out one live entity, with no clean-up. */
void end_life(const rule_call *s, ecsuite_entity entity);
bool is_visible(const rule_call *s, ecsuite_entity entity);

/* components.c */

rule rule_add_several, rule_remove_several;
rule rule_add, rule_set, rule_get, rule_has, rule_remove, rule_clear, rule_list_ids, rule_address;
rule rule_reference_new, rule_reference_get, rule_reference_free;

/* Gives OK and an empty record for a dead subject whose reads the library ignores. */
ecsuite_status subject_to_read(const rule_call *s, const record **subject);

/* Gives OK and null for a dead subject whose writes the library ignores. */
ecsuite_status subject_to_write(const rule_call *s, const record **subject);

/* Whether the operation does nothing but change which ids an entity holds; whether the library
 * lets any call do that; and whether one entity may hold so many. */
bool only_reshapes(operation op);
ecsuite_status check_reshaping(const rule_call *s);
ecsuite_status check_id_count(const rule_call *s, size_t count);

/* Null if the id is not held, as one that is dead never is. */
holding *find_held(const rule_call *s, const record *holder, const ecsuite_id *id);

/* Adds an id that is not held. */
holding *attach(const rule_call *s, ecsuite_entity entity, const ecsuite_id *id, int64_t number,
                unsigned doubts);

/* Removes all that the pattern covers. */
void detach(const rule_call *s, ecsuite_entity entity, const ecsuite_id *pattern);

/* The cell of a held id, ready to be written in the way of its storage mode. */
cell *cell_to_write(const rule_call *s, ecsuite_entity entity, const ecsuite_id *id);
void store_value(const rule_call *s, ecsuite_entity entity, const call_value *value);

/* queries.c */

rule rule_query, rule_query_new, rule_query_run, rule_query_free;
rule rule_destroy_matching, rule_remove_matching;

/* Whether the record matches the request's terms. */
bool query_matches(const rule_call *s, const record *candidate);

/* The caller frees the list, whatever the status. */
ecsuite_status query_collect(const rule_call *s, entity_list *matches);
ecsuite_status query_answer(const rule_call *s, bool with_values);

ecsuite_status check_terms(const rule_call *s);
/* For an object that goes on naming ids. While it does, they count as a cached query's. */
ecsuite_status check_kept_id(const rule_call *s, const ecsuite_id *id);
ecsuite_status check_kept_terms(const rule_call *s);
void keep_terms(const rule_call *s, object *keeper);
void count_cached_ids(const rule_call *s, const object *keeper, bool cached);

/* iteration.c */

rule rule_iterate;

/* OK when a structural call may go ahead. */
ecsuite_status check_structural(const rule_call *s);

/* archetypes.c */

rule rule_table_of, rule_mask_spawn, rule_mask_read, rule_mask_test, rule_mask_query;
bool pairs_may_move_tables(const rule_call *s);

/* growth.c */

rule rule_capacity, rule_slots, rule_pool_buckets, rule_pool_capacity, rule_bytes, rule_reserve;
rule rule_reset;

ecsuite_world_config config_in_effect(const ecsuite_world_config *given);
size_t record_bytes(const record *counted);

/* Takes or frees the slot of an entity that has changed. `after` is null if it has died. */
void slots_follow(world *self, life *changed, const record *after);

/* relations.c */

rule rule_list_pairs, rule_destroy_children;

bool is_exclusive(const rule_call *s, const ecsuite_id *id);
ecsuite_id with_any_target(const ecsuite_id *pair);
/* Whether a change to one of the ids, which may be wildcards, can be a change to the other. */
bool ids_may_meet(const rule_call *s, const ecsuite_id *first, const ecsuite_id *second);

/* Removes the ids that name these dead entities, with all that cascades. Frees the list. */
void clean_up_after(const rule_call *s, entity_list *fallen);

/* Destroys those of the entities that are alive, and cleans up. */
void destroy_together(const rule_call *s, const ecsuite_entity *entities, size_t count);

/* Holds the cascading pairs that a change added to the declared cycles and depth. */
ecsuite_status check_hierarchy(const rule_call *s, const change *made);

/* commands.c */

rule rule_rent, rule_record, rule_return, rule_clear_buffers, rule_rented, rule_queued;
rule rule_buffer_id;

/* Null if the system has never rented. */
buffer *buffer_of(const world *self, int32_t system);

/* Whether the placeholder is one that this buffer, as it is now rented, gives. */
static inline bool buffer_gave(const buffer *self, ecsuite_placeholder placeholder) {
    return self->rented && placeholder >> 32 == self->id;
}
void buffer_return(model *self, buffer *returned);
bool has_queued_commands(const world *self);

/* Whether the library may already show, as an empty entity, a spawn that is only recorded. */
bool queued_spawns_may_show(const rule_call *s);
bool queued_spawns_may_hold_handles(const rule_call *s);

/* flush.c */

rule rule_flush_all, rule_flush_batches;

/* views.c */

rule rule_begin, rule_rollback, rule_release, rule_open, rule_accessor, rule_worker, rule_spawn_as;
rule rule_retained_bytes;

bool spawned_by_transaction(const rule_call *s, ecsuite_entity entity);
void transaction_finish(const rule_call *s);

/* Whether the view may not make the request's write. */
bool write_is_forbidden(const rule_call *s);

/* commit.c */

rule rule_commit;

/* enabled.c */

rule rule_enable, rule_enable_with, rule_disable, rule_state, rule_append, rule_items;

bool has_enabled_bit(const ecsuite_id *id);

/* For `disabled-components`: whether the holding is disabled and so hidden from queries; whether
 * it is disabled and so cannot be read or set; whether enabled bits may have split tables. */
bool is_hidden(const rule_call *s, const holding *held);
bool is_locked(const rule_call *s, const holding *held);
bool bits_may_split_tables(const rule_call *s);

/* notices.c */
void notice_changes(const rule_call *s, journal_mark start);
void add_notice(const rule_call *s, notice added);
void tell_listeners(const rule_call *s, const notice *told);
/* An observer or a tracker of the request's kind, id and terms. */
object *listener_new(const rule_call *s, object_kind kind);
ecsuite_status listener_drop(const rule_call *s, object_kind kind);
void listener_free(object *freed);

/* events.c */
rule rule_observe, rule_events, rule_unobserve;
/* Whether the notice is an event for this observer. */
bool observer_hears(const rule_call *s, const object *observer, const notice *told);

/* reactions.c */
ecsuite_status run_reactions(const rule_call *s, journal_mark start);
bool sets_off_a_reaction(const rule_call *s, journal_mark start);

/* changes.c */
rule rule_track, rule_poll, rule_untrack, rule_write_matching, rule_write_named;
bool tracks_by_table(const rule_call *s);
void tell_tracker(const rule_call *s, object *tracker, const notice *told);

/* hierarchy.c */
rule rule_children, rule_place, rule_descendants, rule_walk;
void rank_last(const rule_call *s, holding *attached);
/* A library that overwrites a held pair may detach the child and attach it again. */
void overwrite_rank(const rule_call *s, const ecsuite_id *overwritten);
bool has_children(const rule_call *s, const ecsuite_id *pair);
bool an_ancestor_holds(const rule_call *s, const record *descendant, const ecsuite_id *id);
ecsuite_status check_ancestor_term(const rule_call *s, const ecsuite_term *term);
/* For `bookkeeping`: before a call that may keep hidden ids, and one that would show them. */
ecsuite_status use_hidden_ids(const rule_call *s);
ecsuite_status show_hidden_ids(const rule_call *s);

/* ownership.c */
rule rule_ledger;

#endif
