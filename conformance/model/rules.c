/* Which rule answers a call, and the checks that all rules share, in the order of the spec's table
 * of statuses. */
#include "conformance/model/rules.h"

/* The kinds of view that take a call, as <ecsuite/transactions.h> lists them. */
enum {
    DIRECT = KIND_WORLD,
    SHARED = KIND_WORLD | KIND_TRANSACTION,
    WRITERS = KIND_TRANSACTION | KIND_BULK_LOAD,
    OPENERS = KIND_TRANSACTION | KIND_WORKER | KIND_ACCESSOR,
    HANDLES = KIND_HANDLE | KIND_WRITABLE_HANDLE,
    VIEWS = WRITERS | OPENERS | HANDLES | KIND_POINT_IN_TIME
};

enum {
    SELF_AUDITED = 1 << 0, /* it also changes what the journal cannot take back */
    NEVER_INNER = 1 << 1   /* it makes or ends something that the caller would lose track of */
};

typedef struct rule_entry {
    rule *answer;
    unsigned views;
    unsigned traits;
} rule_entry;

#define RULE(answer, views, traits) ((rule_entry){answer, views, traits})

static ecsuite_status rule_without_view(rule_call *s) {
    return not_defined(s, "a call that no view takes");
}

static rule_entry rule_of(operation op) {
    switch (op) {
    case OP_WORLD_FREE: return RULE(rule_world_free, DIRECT, NEVER_INNER);
    case OP_DEFINE: return RULE(rule_define, DIRECT, NEVER_INNER);
    case OP_SPAWN: return RULE(rule_spawn, SHARED | KIND_BULK_LOAD, 0);
    case OP_DESTROY: return RULE(rule_destroy, SHARED, 0);
    case OP_ALIVE: return RULE(rule_alive, DIRECT | OPENERS, 0);
    case OP_SET: return RULE(rule_set, SHARED | KIND_WRITABLE_HANDLE, 0);
    case OP_GET: return RULE(rule_get, SHARED | HANDLES, 0);
    case OP_HAS: return RULE(rule_has, SHARED | HANDLES, 0);
    case OP_REMOVE: return RULE(rule_remove, SHARED, 0);
    case OP_QUERY: return RULE(rule_query, SHARED, 0);
    case OP_ITERATE: return RULE(rule_iterate, SHARED, SELF_AUDITED | NEVER_INNER);
    case OP_ADD: return RULE(rule_add, SHARED, 0);
    case OP_COUNT: return RULE(rule_count, SHARED, 0);
    case OP_CLEAR: return RULE(rule_clear, SHARED, 0);
    case OP_SPAWN_MANY: return RULE(rule_spawn_many, SHARED | KIND_BULK_LOAD, 0);
    case OP_DESTROY_MANY: return RULE(rule_destroy_many, SHARED, 0);
    case OP_DESTROY_MATCHING: return RULE(rule_destroy_matching, DIRECT, 0);
    case OP_REMOVE_MATCHING: return RULE(rule_remove_matching, DIRECT, 0);
    case OP_ADD_SEVERAL: return RULE(rule_add_several, DIRECT, 0);
    case OP_REMOVE_SEVERAL: return RULE(rule_remove_several, DIRECT, 0);
    case OP_QUERY_NEW: return RULE(rule_query_new, DIRECT, NEVER_INNER);
    case OP_QUERY_RUN: return RULE(rule_query_run, SHARED, 0);
    case OP_QUERY_FREE: return RULE(rule_query_free, DIRECT, NEVER_INNER);
    case OP_REFERENCE_NEW: return RULE(rule_reference_new, DIRECT, NEVER_INNER);
    case OP_REFERENCE_GET: return RULE(rule_reference_get, DIRECT, 0);
    case OP_REFERENCE_FREE: return RULE(rule_reference_free, DIRECT, NEVER_INNER);
    case OP_LIST_IDS: return RULE(rule_list_ids, SHARED, 0);
    case OP_ADDRESS: return RULE(rule_address, DIRECT, 0);
    case OP_END_FRAME: return RULE(rule_end_frame, DIRECT, NEVER_INNER);
    case OP_TABLE_OF: return RULE(rule_table_of, DIRECT, 0);
    case OP_MASK_SPAWN: return RULE(rule_mask_spawn, DIRECT, 0);
    case OP_MASK_READ: return RULE(rule_mask_read, DIRECT, 0);
    case OP_MASK_TEST: return RULE(rule_mask_test, DIRECT, 0);
    case OP_MASK_QUERY: return RULE(rule_mask_query, DIRECT, 0);
    case OP_CAPACITY: return RULE(rule_capacity, DIRECT, 0);
    case OP_SLOTS: return RULE(rule_slots, DIRECT, 0);
    case OP_POOL_BUCKETS: return RULE(rule_pool_buckets, DIRECT, 0);
    case OP_POOL_CAPACITY: return RULE(rule_pool_capacity, DIRECT, 0);
    case OP_BYTES: return RULE(rule_bytes, DIRECT, 0);
    case OP_RESERVE: return RULE(rule_reserve, DIRECT, 0);
    case OP_RESET:
    case OP_RESET_SHRINK: return RULE(rule_reset, DIRECT, SELF_AUDITED);
    case OP_LIST_PAIRS: return RULE(rule_list_pairs, SHARED, 0);
    case OP_DESTROY_CHILDREN: return RULE(rule_destroy_children, DIRECT, 0);
    case OP_DESTROY_TYPE: return RULE(rule_destroy_type, DIRECT, SELF_AUDITED);
    case OP_RENT: return RULE(rule_rent, DIRECT, 0);
    case OP_RECORD: return RULE(rule_record, DIRECT, 0);
    case OP_FLUSH_ALL: return RULE(rule_flush_all, DIRECT, SELF_AUDITED);
    case OP_FLUSH_BATCHES: return RULE(rule_flush_batches, DIRECT, SELF_AUDITED);
    case OP_RETURN: return RULE(rule_return, DIRECT, 0);
    case OP_CLEAR_BUFFERS: return RULE(rule_clear_buffers, DIRECT, 0);
    case OP_RENTED: return RULE(rule_rented, DIRECT, 0);
    case OP_QUEUED: return RULE(rule_queued, DIRECT, 0);
    case OP_BUFFER_ID: return RULE(rule_buffer_id, DIRECT, 0);
    case OP_BEGIN: return RULE(rule_begin, DIRECT, NEVER_INNER);
    case OP_COMMIT: return RULE(rule_commit, WRITERS, SELF_AUDITED);
    case OP_ROLLBACK: return RULE(rule_rollback, WRITERS, NEVER_INNER);
    case OP_RELEASE: return RULE(rule_release, VIEWS, NEVER_INNER);
    case OP_ENABLE: return RULE(rule_enable, SHARED | KIND_WRITABLE_HANDLE, 0);
    case OP_ENABLE_WITH: return RULE(rule_enable_with, SHARED | KIND_WRITABLE_HANDLE, 0);
    case OP_DISABLE: return RULE(rule_disable, SHARED | KIND_WRITABLE_HANDLE, 0);
    case OP_STATE: return RULE(rule_state, SHARED | HANDLES, 0);
    case OP_OPEN: return RULE(rule_open, OPENERS | KIND_BULK_LOAD, NEVER_INNER);
    case OP_SPAWN_AS: return RULE(rule_spawn_as, WRITERS, 0);
    case OP_ACCESSOR: return RULE(rule_accessor, KIND_TRANSACTION, NEVER_INNER);
    case OP_WORKER: return RULE(rule_worker, KIND_POINT_IN_TIME, NEVER_INNER);
    case OP_APPEND: return RULE(rule_append, KIND_WRITABLE_HANDLE, 0);
    case OP_ITEMS: return RULE(rule_items, HANDLES, 0);
    case OP_RETAINED_BYTES: return RULE(rule_retained_bytes, DIRECT, 0);
    case OP_SHARE: return RULE(rule_share, DIRECT, NEVER_INNER);

    case OP_OBSERVE: return RULE(rule_observe, DIRECT, NEVER_INNER);
    case OP_EVENTS: return RULE(rule_events, DIRECT, NEVER_INNER);
    case OP_UNOBSERVE: return RULE(rule_unobserve, DIRECT, NEVER_INNER);

    case OP_TRACK: return RULE(rule_track, DIRECT, NEVER_INNER);
    case OP_POLL: return RULE(rule_poll, DIRECT, NEVER_INNER);
    case OP_UNTRACK: return RULE(rule_untrack, DIRECT, NEVER_INNER);
    case OP_WRITE_MATCHING: return RULE(rule_write_matching, DIRECT, NEVER_INNER);
    case OP_WRITE_NAMED: return RULE(rule_write_named, DIRECT, NEVER_INNER);

    case OP_CHILDREN: return RULE(rule_children, DIRECT, 0);
    case OP_PLACE: return RULE(rule_place, DIRECT, 0);
    case OP_DESCENDANTS: return RULE(rule_descendants, DIRECT, 0);
    case OP_WALK: return RULE(rule_walk, DIRECT, 0);

    case OP_LEDGER: return RULE(rule_ledger, DIRECT, NEVER_INNER);

    case OP_WORLD_NEW:
    case OP_END: break;
    }
    return RULE(rule_without_view, 0, NEVER_INNER);
}

bool runs_inside_iteration(operation op) {
    return !(rule_of(op).traits & NEVER_INNER);
}

static ecsuite_status check_view(const rule_call *s) {
    operation op = s->request->op;
    if (!(rule_of(op).views & s->view->kind))
        return not_defined(s, "a call that this kind of view does not take");
    if (op == OP_RELEASE) return ECSUITE_OK;
    if ((s->view->kind & HANDLES) && s->request->entity != s->view->entity)
        return not_defined(s, "a call on a handle that names another entity");
    if (s->transaction && s->transaction->finished && !(s->view->kind & WRITERS))
        return not_defined(s, "a view of a transaction that has ended");
    return ECSUITE_OK;
}

static bool uses_buffers(operation op) {
    feature needs = operation_describe(op)->needs;
    return needs == FEATURE_COMMANDS || needs == FEATURE_COMMAND_POOL ||
           needs == FEATURE_COMMAND_BATCHES;
}

static ecsuite_status check_before(const rule_call *s) {
    operation op = s->request->op;
    TRY(check_view(s));
    TRY(check_names(s));
    if (only_reshapes(op)) TRY(check_reshaping(s));
    if (s->world->a_flush_stopped && uses_buffers(op))
        return not_defined(s, "a use of the buffers after a flush that stopped");
    if (s->transaction && s->transaction->finished && op != OP_RELEASE) return ECSUITE_FINISHED;
    if (operation_has_effect(op, EFFECT_WRITES) && write_is_forbidden(s)) return ECSUITE_READ_ONLY;
    return operation_has_effect(op, EFFECT_STRUCTURAL) ? check_structural(s) : ECSUITE_OK;
}

static ecsuite_status audit_direct_change(const rule_call *s, ecsuite_entity entity) {
    const life *changed = life_of(s->model, entity);
    if (changed->queued_commands > 0 && !s->world->flushing &&
        follow(s, CHOICE_DEFERRED_ORDER) == CHOSEN_BATCHED)
        return not_defined(s, "a direct change to an entity that has commands queued");
    if (changed->cached_terms > 0 && !state_find(s->state, entity))
        return permitted(s, CHOICE_DEAD_QUERY_ID, ECSUITE_OK,
                         "destroying a part of a cached query's term");
    return ECSUITE_OK;
}

ecsuite_status conclude_changes(const rule_call *s, journal_mark start) {
    for (size_t i = start.changes; i < s->model->changes.count; i++) {
        const change *made = &s->model->changes.items[i];
        if (!s->transaction) TRY(audit_direct_change(s, made->entity));
        TRY(check_hierarchy(s, made));
        const record *holder = state_find(made->state, made->entity);
        if (holder) TRY(check_id_count(s, holder->count));
    }
    if (s->world->listeners.count == 0) return ECSUITE_OK;
    notice_changes(s, start);
    return s->world->is_reacting ? ECSUITE_OK : run_reactions(s, start);
}

ecsuite_status run_rule(rule_call *s) {
    const rule_entry entry = rule_of(s->request->op);
    s->model->time++;
    TRY(check_before(s));

    journal_mark start = journal_here(s);
    ecsuite_status status = entry.answer(s);
    /* What frees a world leaves nothing to look at. */
    bool is_concluded = (entry.traits & SELF_AUDITED) || s->request->op == OP_WORLD_FREE;
    if (status == ECSUITE_OK && !is_concluded) status = conclude_changes(s, start);

    /* A commit that conflicts has ended its transaction, which stands. */
    if (status == ECSUITE_CONFLICT) s->changes_stand = true;
    if (status != ECSUITE_OK && !s->changes_stand) journal_undo(s, start);
    return status;
}

ecsuite_status run_inner_rule(const rule_call *s, const call *request, uint64_t named_at,
                              reply *result) {
    rule_call inner = *s;
    inner.request = request;
    inner.result = result;
    inner.named_at = named_at;
    reply_clear(result);
    return run_rule(&inner);
}
