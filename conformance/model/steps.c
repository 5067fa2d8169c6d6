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
    WRITES = 1 << 0,
    STRUCTURAL = 1 << 1 | WRITES,
    SELF_AUDITED = 1 << 2, /* it also changes what the journal cannot take back */
    NEVER_INNER = 1 << 3   /* it makes or ends something that the caller would lose track of */
};

static const struct {
    rule *answer;
    unsigned views;
    unsigned traits;
} rules[OP_END] = {
    [OP_WORLD_FREE] = {rule_world_free, DIRECT, NEVER_INNER},
    [OP_DEFINE] = {rule_define, DIRECT, NEVER_INNER},
    [OP_SPAWN] = {rule_spawn, SHARED | KIND_BULK_LOAD, STRUCTURAL},
    [OP_DESTROY] = {rule_destroy, SHARED, STRUCTURAL},
    [OP_ALIVE] = {rule_alive, DIRECT | OPENERS, 0},
    [OP_SET] = {rule_set, SHARED | KIND_WRITABLE_HANDLE, WRITES},
    [OP_GET] = {rule_get, SHARED | HANDLES, 0},
    [OP_HAS] = {rule_has, SHARED | HANDLES, 0},
    [OP_REMOVE] = {rule_remove, SHARED, STRUCTURAL},
    [OP_QUERY] = {rule_query, SHARED, 0},
    [OP_ITERATE] = {rule_iterate, SHARED, SELF_AUDITED | NEVER_INNER},
    [OP_ADD] = {rule_add, SHARED, STRUCTURAL},
    [OP_COUNT] = {rule_count, SHARED, 0},
    [OP_CLEAR] = {rule_clear, SHARED, STRUCTURAL},
    [OP_SPAWN_MANY] = {rule_spawn_many, SHARED | KIND_BULK_LOAD, STRUCTURAL},
    [OP_DESTROY_MANY] = {rule_destroy_many, SHARED, STRUCTURAL},
    [OP_DESTROY_MATCHING] = {rule_destroy_matching, DIRECT, STRUCTURAL},
    [OP_REMOVE_MATCHING] = {rule_remove_matching, DIRECT, STRUCTURAL},
    [OP_QUERY_NEW] = {rule_query_new, DIRECT, NEVER_INNER},
    [OP_QUERY_RUN] = {rule_query_run, SHARED, 0},
    [OP_QUERY_FREE] = {rule_query_free, DIRECT, NEVER_INNER},
    [OP_REFERENCE_NEW] = {rule_reference_new, DIRECT, NEVER_INNER},
    [OP_REFERENCE_GET] = {rule_reference_get, DIRECT, 0},
    [OP_REFERENCE_FREE] = {rule_reference_free, DIRECT, NEVER_INNER},
    [OP_LIST_IDS] = {rule_list_ids, SHARED, 0},
    [OP_ADDRESS] = {rule_address, DIRECT, 0},
    [OP_TABLE_OF] = {rule_table_of, DIRECT, 0},
    [OP_MASK_SPAWN] = {rule_mask_spawn, DIRECT, STRUCTURAL},
    [OP_MASK_READ] = {rule_mask_read, DIRECT, 0},
    [OP_MASK_TEST] = {rule_mask_test, DIRECT, 0},
    [OP_MASK_QUERY] = {rule_mask_query, DIRECT, 0},
    [OP_CAPACITY] = {rule_capacity, DIRECT, 0},
    [OP_SLOTS] = {rule_slots, DIRECT, 0},
    [OP_POOL_BUCKETS] = {rule_pool_buckets, DIRECT, 0},
    [OP_POOL_CAPACITY] = {rule_pool_capacity, DIRECT, 0},
    [OP_BYTES] = {rule_bytes, DIRECT, 0},
    [OP_RESERVE] = {rule_reserve, DIRECT, STRUCTURAL},
    [OP_RESET] = {rule_reset, DIRECT, STRUCTURAL | SELF_AUDITED},
    [OP_RESET_SHRINK] = {rule_reset, DIRECT, STRUCTURAL | SELF_AUDITED},
    [OP_LIST_PAIRS] = {rule_list_pairs, SHARED, 0},
    [OP_DESTROY_CHILDREN] = {rule_destroy_children, DIRECT, STRUCTURAL},
    [OP_DESTROY_TYPE] = {rule_destroy_type, DIRECT, STRUCTURAL | SELF_AUDITED},
    [OP_RENT] = {rule_rent, DIRECT, 0},
    [OP_RECORD] = {rule_record, DIRECT, 0},
    [OP_FLUSH_ALL] = {rule_flush_all, DIRECT, STRUCTURAL | SELF_AUDITED},
    [OP_FLUSH_BATCHES] = {rule_flush_batches, DIRECT, STRUCTURAL | SELF_AUDITED},
    [OP_RETURN] = {rule_return, DIRECT, 0},
    [OP_CLEAR_BUFFERS] = {rule_clear_buffers, DIRECT, 0},
    [OP_RENTED] = {rule_rented, DIRECT, 0},
    [OP_QUEUED] = {rule_queued, DIRECT, 0},
    [OP_BUFFER_ID] = {rule_buffer_id, DIRECT, 0},
    [OP_BEGIN] = {rule_begin, DIRECT, NEVER_INNER},
    [OP_COMMIT] = {rule_commit, WRITERS, SELF_AUDITED},
    [OP_ROLLBACK] = {rule_rollback, WRITERS, NEVER_INNER},
    [OP_RELEASE] = {rule_release, VIEWS, NEVER_INNER},
    [OP_ENABLE] = {rule_enable, SHARED | KIND_WRITABLE_HANDLE, WRITES},
    [OP_ENABLE_WITH] = {rule_enable_with, SHARED | KIND_WRITABLE_HANDLE, WRITES},
    [OP_DISABLE] = {rule_disable, SHARED | KIND_WRITABLE_HANDLE, WRITES},
    [OP_STATE] = {rule_state, SHARED | HANDLES, 0},
    [OP_OPEN] = {rule_open, OPENERS | KIND_BULK_LOAD, NEVER_INNER},
    [OP_SPAWN_AS] = {rule_spawn_as, WRITERS, STRUCTURAL},
    [OP_ACCESSOR] = {rule_accessor, KIND_TRANSACTION, NEVER_INNER},
    [OP_WORKER] = {rule_worker, KIND_POINT_IN_TIME, NEVER_INNER},
    [OP_APPEND] = {rule_append, KIND_WRITABLE_HANDLE, WRITES},
    [OP_ITEMS] = {rule_items, HANDLES, 0},
    [OP_RETAINED_BYTES] = {rule_retained_bytes, DIRECT, 0},
    [OP_SHARE] = {rule_share, DIRECT, NEVER_INNER},
};

static bool has_trait(operation op, unsigned trait) {
    return (rules[op].traits & trait) == trait;
}

bool runs_inside_iteration(operation op) {
    return rules[op].answer && !has_trait(op, NEVER_INNER);
}

static ecsuite_status check_view(const step *s) {
    operation op = s->request->op;
    if (!(rules[op].views & s->view->kind))
        return not_defined(s, "a call that this kind of view does not take");
    if (op == OP_RELEASE) return ECSUITE_OK;
    if ((s->view->kind & HANDLES) && s->request->entity != s->view->entity)
        return not_defined(s, "a call on a handle that names another entity");
    if (s->transaction && s->transaction->finished && !(s->view->kind & WRITERS))
        return not_defined(s, "a view of a transaction that has ended");
    return ECSUITE_OK;
}

static ecsuite_status check_before(const step *s) {
    operation op = s->request->op;
    TRY(check_view(s));
    TRY(check_names(s));
    if (s->transaction && s->transaction->finished && op != OP_RELEASE) return ECSUITE_FINISHED;
    if (has_trait(op, WRITES) && write_is_forbidden(s)) return ECSUITE_READ_ONLY;
    return has_trait(op, STRUCTURAL) ? check_structural(s) : ECSUITE_OK;
}

static ecsuite_status audit_direct_change(const step *s, ecsuite_entity entity) {
    const life *changed = life_of(s->model, entity);
    if (changed->queued_commands > 0 && !s->world->flushing &&
        follow(s, CHOICE_DEFERRED_ORDER) == STANCE_BATCHED)
        return not_defined(s, "a direct change to an entity that has commands queued");
    if (changed->cached_terms > 0 && !state_find(s->state, entity))
        return permitted(s, CHOICE_DEAD_QUERY_ID, ECSUITE_OK,
                         "destroying a part of a cached query's term");
    return ECSUITE_OK;
}

ecsuite_status step_audit(const step *s, journal_mark start) {
    for (size_t i = start.changes; i < s->model->changes.count; i++) {
        const change *made = &s->model->changes.items[i];
        if (!s->transaction) TRY(audit_direct_change(s, made->entity));
        TRY(check_hierarchy(s, made));
    }
    return ECSUITE_OK;
}

ecsuite_status step_run(step *s) {
    operation op = s->request->op;
    s->model->time++;
    TRY(check_before(s));

    journal_mark start = journal_here(s);
    ecsuite_status status = rules[op].answer(s);
    if (status == ECSUITE_OK && !has_trait(op, SELF_AUDITED)) status = step_audit(s, start);

    /* A commit that conflicts has ended its transaction, which stands. */
    if (status != ECSUITE_OK && status != ECSUITE_CONFLICT) journal_undo(s, start);
    return status;
}

ecsuite_status step_run_inner(const step *s, const call *request, uint64_t named_at,
                              reply *result) {
    step inner = *s;
    inner.request = request;
    inner.result = result;
    inner.named_at = named_at;
    reply_clear(result);
    return step_run(&inner);
}
