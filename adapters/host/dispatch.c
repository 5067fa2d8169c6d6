#include "adapters/host/dispatch.h"

#include "adapters/host/catalogue.h"
#include "adapters/host/marshal.h"
#include "adapters/host/tables.h"

typedef struct dispatcher {
    backend base;
    plugin_tables tables;
} dispatcher;

/* One call on its way to the plug-in. Scalar results land in `out`, whatever their type. */
typedef struct errand {
    backend *self;
    const plugin_tables *tables;
    const call *request;
    reply *result;
    ecsuite_world *world;
    union {
        bool flag;
        uint64_t number;
        int64_t signed_number;
        ecsuite_world *world;
        ecsuite_query *query;
        ecsuite_reference *reference;
    } out;
} errand;

static void *pointer_of(call_object object) {
    return (void *)(uintptr_t)object;
}

static ecsuite_status new_world(errand *e) {
    ecsuite_world_config config = {0};
    if (e->request->config) config = *e->request->config;
    config.size = sizeof config;
    return e->tables->core.world_new(&config, &e->out.world);
}

static ecsuite_status spawn(errand *e) {
    const call *c = e->request;
    size_t count = c->op == OP_SPAWN ? 1 : (size_t)c->number;
    ecsuite_batch batch = marshal_batch(c, count);
    ecsuite_status status;
    if (c->op == OP_SPAWN)
        status = e->tables->core.spawn(e->world, batch.values, batch.value_count, &e->out.number);
    else if (c->op == OP_SPAWN_MANY)
        status = e->tables->bulk.spawn_many(e->world, &batch, marshal_entities(e->result, count));
    else
        status = e->tables->transactions.spawn_as(e->world, c->types, c->type_count, &batch,
                                                  marshal_entities(e->result, count));
    marshal_batch_free(&batch);
    return status;
}

static ecsuite_status write_value(errand *e) {
    const call *c = e->request;
    value_buffer buffer;
    const void *data = marshal_value(&c->values[0], &buffer);
    if (c->op == OP_SET) return e->tables->core.set(e->world, c->entity, &c->values[0].id, data);
    return e->tables->transactions.enable(e->world, c->entity, &c->values[0].id, data);
}

static ecsuite_status read_value(errand *e) {
    const call *c = e->request;
    value_buffer buffer;
    void *data = marshal_blank(&c->id, &buffer);
    ecsuite_status status =
        c->op == OP_GET ? e->tables->core.get(e->world, c->entity, &c->id, data)
                        : e->tables->caches.reference_get(e->world, pointer_of(c->object), data);
    e->out.signed_number = unmarshal_value(id_size(&c->id), data);
    return status;
}

static void run_inner(void *context, size_t count, const ecsuite_entity *entities,
                      const void *const *columns) {
    (void)columns;
    errand *e = context;
    /* The inner call may move the rows, so the run is copied first. */
    size_t first = e->result->entities.count;
    for (size_t i = 0; i < count; i++) reply_add_entity(e->result, entities[i]);
    reply inner_result = {0};
    for (size_t i = 0; i < count; i++) {
        call inner = *e->request->inner, recorded;
        if (!inner.world) inner.world = e->request->world;
        call *subject = &inner;
        if (inner.op == OP_RECORD) {
            recorded = *inner.inner;
            inner.inner = subject = &recorded;
        }
        if (!subject->entity) subject->entity = e->result->entities.items[first + i];
        backend_call(e->self, &inner, &inner_result);
        if (e->out.signed_number == ECSUITE_OK) e->out.signed_number = inner_result.status;
        if (inner_result.fault[0]) reply_fault(e->result, "%s", inner_result.fault);
    }
    reply_free(&inner_result);
}

static ecsuite_status query(errand *e) {
    const call *c = e->request;
    row_collector collector = {e->result, c->terms, c->op == OP_MASK_QUERY ? 0 : c->term_count};
    ecsuite_visitor visitor =
        c->op == OP_ITERATE ? (ecsuite_visitor){e, run_inner} : collect_rows(&collector);
    if (c->op == OP_QUERY_RUN)
        return e->tables->caches.query_run(e->world, pointer_of(c->object), &visitor);
    if (c->op == OP_MASK_QUERY)
        return e->tables->masks.query(e->world, c->types, c->type_count, &visitor);
    return e->tables->core.query(e->world, c->terms, c->term_count, &visitor);
}

static ecsuite_status list_ids(errand *e) {
    const call *c = e->request;
    ecsuite_id_sink sink = collect_ids(e->result);
    if (c->op == OP_MASK_READ) return e->tables->masks.read(e->world, c->entity, &sink);
    if (c->op == OP_LIST_PAIRS)
        return e->tables->pairs.list_pairs(e->world, c->entity, &c->id, &sink);
    return e->tables->storage.list_ids(e->world, c->entity, &sink);
}

static ecsuite_status read_capacity(errand *e) {
    ecsuite_capacity read = {0};
    ecsuite_status status = e->tables->growth.capacity(e->world, &read);
    operation op = e->request->op;
    e->out.number = op == OP_CAPACITY ? read.capacity
                    : op == OP_SLOTS  ? read.slots
                                      : read.pool_buckets;
    return status;
}

static bool command_kind(operation op, uint32_t *kind) {
    static const operation kinds[] = {
        [ECSUITE_DO_SPAWN] = OP_SPAWN,   [ECSUITE_DO_DESTROY] = OP_DESTROY,
        [ECSUITE_DO_ADD] = OP_ADD,       [ECSUITE_DO_SET] = OP_SET,
        [ECSUITE_DO_REMOVE] = OP_REMOVE, [ECSUITE_DO_CLEAR] = OP_CLEAR};
    for (*kind = 0; *kind < COUNT_OF(kinds); ++*kind)
        if (kinds[*kind] == op) return true;
    return false;
}

static ecsuite_status record(errand *e) {
    const call *inner = e->request->inner;
    int32_t system = (int32_t)e->request->number;
    ecsuite_command command = {.entity = inner->entity,
                               .entity_is_pending = inner->entity_is_pending};
    if (!command_kind(inner->op, &command.kind)) return ECSUITE_UNSUPPORTED;

    if (!(operation_describe(inner->op)->in & IN_VALUES)) {
        ecsuite_value value = {inner->id, NULL};
        uint32_t pending = inner->target_is_pending ? ECSUITE_PENDING_TARGET : 0;
        command.values = &value;
        command.pending = &pending;
        command.value_count = inner->op == OP_ADD || inner->op == OP_REMOVE;
        return e->tables->commands.record(e->world, system, &command, &e->out.number);
    }

    ecsuite_batch batch = marshal_batch(inner, 1);
    uint32_t *pending = xcalloc(batch.value_count + 1, sizeof *pending);
    for (size_t i = 0; i < batch.value_count; i++) pending[i] = inner->values[i].pending;
    command.values = batch.values;
    command.pending = pending;
    command.value_count = batch.value_count;
    ecsuite_status status = e->tables->commands.record(e->world, system, &command, &e->out.number);
    free(pending);
    marshal_batch_free(&batch);
    return status;
}

static ecsuite_status flush(errand *e) {
    const call *c = e->request;
    ecsuite_spawn_sink sink = collect_spawns(e->result);
    if (c->op == OP_FLUSH_ALL)
        return e->tables->commands.flush_all(e->world, &sink, &e->out.number);
    return e->tables->commands.flush_batches(e->world, c->batches, c->batch_count, &sink,
                                             &e->out.number);
}

static ecsuite_status list_items(errand *e) {
    ecsuite_item_sink sink = collect_items(e->result);
    return e->tables->transactions.items(e->world, e->request->entity, &e->request->id, &sink);
}

static ecsuite_status perform(errand *e) {
    const plugin_tables *t = e->tables;
    const call *c = e->request;
    ecsuite_world *w = e->world;
    switch (c->op) {
    case OP_WORLD_NEW: return new_world(e);
    case OP_WORLD_FREE: t->core.world_free(w); return ECSUITE_OK;
    case OP_DEFINE: return t->core.define(w, catalogue_type(c->id.type));
    case OP_SPAWN:
    case OP_SPAWN_MANY:
    case OP_SPAWN_AS: return spawn(e);
    case OP_DESTROY: return t->core.destroy(w, c->entity);
    case OP_ALIVE: return t->core.alive(w, c->entity, &e->out.flag);
    case OP_SET:
    case OP_ENABLE_WITH: return write_value(e);
    case OP_GET:
    case OP_REFERENCE_GET: return read_value(e);
    case OP_HAS: return t->core.has(w, c->entity, &c->id, &e->out.flag);
    case OP_REMOVE: return t->core.remove(w, c->entity, &c->id);
    case OP_ADD: return t->core.add(w, c->entity, &c->id);
    case OP_QUERY:
    case OP_ITERATE:
    case OP_QUERY_RUN:
    case OP_MASK_QUERY: return query(e);

    case OP_COUNT: return t->bulk.count(w, &e->out.number);
    case OP_CLEAR: return t->bulk.clear(w, c->entity);
    case OP_DESTROY_MANY: return t->bulk.destroy_many(w, c->entities, c->entity_count);
    case OP_DESTROY_MATCHING: return t->bulk.destroy_matching(w, c->terms, c->term_count);
    case OP_REMOVE_MATCHING: return t->bulk.remove_matching(w, c->terms, c->term_count, &c->id);

    case OP_QUERY_NEW: return t->caches.query_new(w, c->terms, c->term_count, &e->out.query);
    case OP_QUERY_FREE: t->caches.query_free(w, pointer_of(c->object)); return ECSUITE_OK;
    case OP_REFERENCE_NEW: return t->caches.reference_new(w, c->entity, &c->id, &e->out.reference);
    case OP_REFERENCE_FREE: t->caches.reference_free(w, pointer_of(c->object)); return ECSUITE_OK;

    case OP_LIST_IDS:
    case OP_LIST_PAIRS:
    case OP_MASK_READ: return list_ids(e);
    case OP_ADDRESS: return t->storage.address(w, c->entity, &c->id, &e->out.number);
    case OP_TABLE_OF: return t->storage.table_of(w, c->entity, &e->out.number);
    case OP_MASK_SPAWN:
        return t->masks.spawn(w, c->types, c->type_count, (size_t)c->number,
                              marshal_entities(e->result, (size_t)c->number));
    case OP_MASK_TEST: return t->masks.test(w, c->entity, c->types, c->type_count, &e->out.flag);

    case OP_CAPACITY:
    case OP_SLOTS:
    case OP_POOL_BUCKETS: return read_capacity(e);
    case OP_POOL_CAPACITY: return t->growth.pool_capacity(w, c->id.type, &e->out.number);
    case OP_BYTES: return t->growth.bytes(w, &e->out.number);
    case OP_RESERVE: return t->growth.reserve(w, (uint64_t)c->number);
    case OP_RESET:
    case OP_RESET_SHRINK: return t->growth.reset(w, c->op == OP_RESET_SHRINK);

    case OP_DESTROY_CHILDREN: return t->pairs.destroy_children(w, &c->id);
    case OP_DESTROY_TYPE: return t->pairs.destroy_type(w, c->id.type);

    case OP_RENT: return t->commands.rent(w, (int32_t)c->number);
    case OP_RECORD: return record(e);
    case OP_FLUSH_ALL:
    case OP_FLUSH_BATCHES: return flush(e);
    case OP_RETURN: return t->commands.give_back(w, (int32_t)c->number);
    case OP_CLEAR_BUFFERS: return t->commands.clear(w);
    case OP_RENTED: return t->commands.rented(w, &e->out.number);
    case OP_QUEUED: return t->commands.queued(w, &e->out.number);
    case OP_BUFFER_ID: return t->commands.buffer_id(w, (int32_t)c->number, &e->out.signed_number);

    case OP_BEGIN: return t->transactions.begin(w, (uint32_t)c->number, &e->out.world);
    case OP_COMMIT: return t->transactions.commit(w);
    case OP_ROLLBACK: return t->transactions.rollback(w);
    case OP_RELEASE: t->transactions.release(w); return ECSUITE_OK;
    case OP_ENABLE: return t->transactions.enable(w, c->entity, &c->id, NULL);
    case OP_DISABLE: return t->transactions.disable(w, c->entity, &c->id);
    case OP_STATE: return t->transactions.state(w, c->entity, &c->id);
    case OP_OPEN: return t->transactions.open(w, c->entity, (uint32_t)c->number, &e->out.world);
    case OP_ACCESSOR: return t->transactions.accessor(w, c->types, c->type_count, &e->out.world);
    case OP_WORKER: return t->transactions.worker(w, &e->out.world);
    case OP_APPEND: return t->transactions.append(w, c->entity, &c->id, (int32_t)c->number);
    case OP_ITEMS: return list_items(e);
    case OP_RETAINED_BYTES: return t->transactions.retained_bytes(w, &e->out.number);
    case OP_SHARE: return t->transactions.share(w, c->number != 0);
    case OP_END: break;
    }
    return ECSUITE_UNSUPPORTED;
}

static void answer(backend *self, const call *request, reply *result) {
    const plugin_tables *tables = &((dispatcher *)self)->tables;
    errand e = {self, tables, request, result, pointer_of(request->world), {.number = 0}};
    ecsuite_status status = tables_serve(tables, request->op) ? perform(&e) : ECSUITE_UNSUPPORTED;
    if (status != ECSUITE_OK) {
        reply_clear(result);
        result->status = status;
        if (status < 0 || status >= ECSUITE_STATUS_COUNT) {
            result->status = ECSUITE_REFUSED;
            reply_fault(result, "the adapter answered %d, which is no status", status);
        }
        return;
    }
    unsigned out = operation_describe(request->op)->out;
    if (out & OUT_FLAG)
        result->number = e.out.flag;
    else if (out & OUT_OBJECT)
        result->number = (int64_t)(uintptr_t)e.out.world;
    else
        result->number = e.out.signed_number;
}

static void close_dispatcher(backend *self) {
    free(self);
}

backend *dispatch_open(const ecsuite_adapter *adapter) {
    dispatcher *self = xmalloc(sizeof *self);
    self->base = (backend){answer, close_dispatcher};
    tables_read(adapter, &self->tables);
    return &self->base;
}
