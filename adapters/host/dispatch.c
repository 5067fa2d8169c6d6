#include "adapters/host/dispatch.h"

#include "adapters/contract/catalogue.h"
#include "adapters/host/ledger.h"
#include "adapters/host/marshal.h"
#include "adapters/host/tables.h"

typedef struct dispatcher {
    backend base;
    plugin_tables tables;
} dispatcher;

/* One call on its way to the plug-in, with what its arguments point to. */
typedef struct plugin_call {
    backend *base;
    const call *request;
    reply *result;

    value_buffer *value;
    ecsuite_batch batch;
    uint32_t *pending;
    ecsuite_id *listed_ids;
    union {
        ecsuite_world_config config;
        ecsuite_command command;
        row_collector rows;
        event_collector log;
    };
    ecsuite_value commanded_id;
    union {
        ecsuite_visitor visitor;
        ecsuite_id_sink ids;
        ecsuite_item_sink items;
        ecsuite_spawn_sink spawns;
        ecsuite_entity_sink entities;
        ecsuite_event_sink events;
    };

    /* What comes back, but for lists. */
    bool flag;
    uint64_t number;
    void *object;
    ecsuite_capacity capacity;
} plugin_call;

static void *pointer_of(call_object object) {
    return (void *)(uintptr_t)object;
}

static const ecsuite_world_config *config_of(plugin_call *self) {
    if (self->request->config) self->config = *self->request->config;
    self->config.size = sizeof self->config;
    return &self->config;
}

static const ecsuite_batch *batch_of(plugin_call *self, const call *request, int64_t count) {
    self->batch = marshal_batch(request, (size_t)count);
    return &self->batch;
}

static const ecsuite_id *ids_of(plugin_call *self) {
    const call *request = self->request;
    self->listed_ids = xcalloc(request->value_count, sizeof *self->listed_ids);
    for (size_t i = 0; i < request->value_count; i++) self->listed_ids[i] = request->values[i].id;
    return self->listed_ids;
}

static const ecsuite_command *command_of(plugin_call *self) {
    const call *inner = self->request->inner;
    const unsigned fields = operation_fields(inner->op);
    ecsuite_command *command = &self->command;
    *command = (ecsuite_command){.kind = operation_describe(inner->op)->command_kind,
                                 .entity = inner->entity,
                                 .entity_is_pending = inner->entity_is_pending};
    command->pending = self->pending = xcalloc(inner->value_count + 1, sizeof *self->pending);
    if (fields & IN_VALUES) {
        command->values = batch_of(self, inner, 1)->values;
        command->value_count = inner->value_count;
        for (size_t i = 0; i < inner->value_count; i++) self->pending[i] = inner->values[i].pending;
    } else {
        self->commanded_id.id = inner->id;
        command->values = &self->commanded_id;
        command->value_count = (fields & IN_ID) != 0;
        self->pending[0] = inner->target_is_pending ? ECSUITE_PENDING_TARGET : 0;
    }
    return command;
}

static const ecsuite_visitor *row_visitor(plugin_call *self) {
    const call *request = self->request;
    size_t terms = operation_fields(request->op) & IN_TERMS ? request->term_count : 0;
    self->rows = (row_collector){self->result, request->terms, terms};
    self->visitor = collect_rows(&self->rows);
    return &self->visitor;
}

static const ecsuite_event_sink *event_sink(plugin_call *self) {
    const call *request = self->request;
    self->log = (event_collector){self->result, event_value_size(request->number, &request->id)};
    self->events = collect_events(&self->log);
    return &self->events;
}

static void run_inner(void *context, size_t count, const ecsuite_entity *entities,
                      const void *const *columns) {
    (void)columns;
    const plugin_call *self = context;
    reply *result = self->result;
    /* The inner call may move the rows, so the run is copied first. */
    size_t first = result->entities.count;
    for (size_t i = 0; i < count; i++) reply_add_entity(result, entities[i]);
    reply inner_result = {0};
    for (size_t i = 0; i < count; i++) {
        call inner = *self->request->inner, recorded;
        if (!inner.world) inner.world = self->request->world;
        call *subject = &inner;
        if (inner.op == OP_RECORD) {
            recorded = *inner.inner;
            inner.inner = subject = &recorded;
        }
        if (!subject->entity) subject->entity = result->entities.items[first + i];
        backend_call(self->base, &inner, &inner_result);
        if (result->number == ECSUITE_OK) result->number = inner_result.status;
        if (inner_result.fault[0]) reply_fault(result, "%s", inner_result.fault);
    }
    reply_free(&inner_result);
}

/* The parameters of an ABI function that each type of argument stands for. */
#define ABI_WORLD , pointer_of(request->world)
#define ABI_VIEW ABI_WORLD
#define ABI_OBJECT , pointer_of(request->object)
#define ABI_CONFIG , config_of(self)
#define ABI_ENTITY , request->entity
#define ABI_ENTITIES , request->entities, request->entity_count
#define ABI_ID , &request->id
#define ABI_ID_AGAIN
#define ABI_IDS , ids_of(self), request->value_count
#define ABI_TYPE , request->id.type
#define ABI_DEFINITION , catalogue_type(request->id.type)
#define ABI_TYPES , request->types, request->type_count
#define ABI_VALUE , &request->values->id, marshal_value(request->values, self->value)
#define ABI_VALUES , batch_of(self, request, 1)->values, request->value_count
#define ABI_BATCH , batch_of(self, request, request->number)
#define ABI_COUNT , (uint64_t)request->number
#define ABI_TERMS , request->terms, request->term_count
#define ABI_TERMS_AGAIN
#define ABI_INNER
#define ABI_COMMAND , command_of(self)
#define ABI_SYSTEM , (int32_t)request->number
#define ABI_BATCHES , request->batches, request->batch_count
#define ABI_BEGIN_KIND , (uint32_t)request->number
#define ABI_OPEN_MODE , (uint32_t)request->number
#define ABI_ITEM , (int32_t)request->number
#define ABI_EVENT_KIND , (uint32_t)request->number
#define ABI_EVENT_KIND_AGAIN
#define ABI_REACTION , request->inner ? command_of(self) : NULL
#define ABI_CHANGE_KIND , (uint32_t)request->number
#define ABI_FURTHER_TERMS ABI_TERMS
#define ABI_INDEX ABI_COUNT
#define ABI_SHARED , request->number != 0

/* How a function is called for each type of result. */
#define LEND(field, value) (self->field = (value), &self->field)
#define CALL_VOID(function, ...) ((function)(__VA_ARGS__), ECSUITE_OK)
#define CALL_STATUS(function, ...) (function)(__VA_ARGS__)
#define CALL_FLAG(...) CALL_STATUS(__VA_ARGS__, &self->flag)
#define CALL_NUMBER(...) CALL_STATUS(__VA_ARGS__, &self->number)
#define CALL_SIGNED_NUMBER(...) CALL_STATUS(__VA_ARGS__, &self->result->number)
#define CALL_CAPACITY(...) CALL_STATUS(__VA_ARGS__, &self->capacity)
#define CALL_SLOTS CALL_CAPACITY
#define CALL_POOL_BUCKETS CALL_CAPACITY
#define CALL_VALUE(...) CALL_STATUS(__VA_ARGS__, marshal_blank(&request->id, self->value))
#define CALL_ENTITY CALL_NUMBER
#define CALL_PLACEHOLDER CALL_NUMBER
#define CALL_OBJECT(...) CALL_STATUS(__VA_ARGS__, (void *)&self->object)
#define CALL_NEW_ENTITIES(...)                                                                     \
    CALL_STATUS(__VA_ARGS__, marshal_entities(self->result, (size_t)request->number))
#define CALL_ENTITIES(...) CALL_STATUS(__VA_ARGS__, LEND(entities, collect_entities(self->result)))
#define CALL_LEDGER(...) CALL_STATUS(__VA_ARGS__, ledger_hand_over(self->result))
#define CALL_EVENTS(...) CALL_STATUS(__VA_ARGS__, event_sink(self))
#define CALL_IDS(...) CALL_STATUS(__VA_ARGS__, LEND(ids, collect_ids(self->result)))
#define CALL_ITEMS(...) CALL_STATUS(__VA_ARGS__, LEND(items, collect_items(self->result)))
#define CALL_ROWS(...) CALL_STATUS(__VA_ARGS__, row_visitor(self))
#define CALL_VISITS(...)                                                                           \
    CALL_STATUS(__VA_ARGS__, LEND(visitor, ((ecsuite_visitor){self, run_inner})))
#define CALL_FLUSH(...)                                                                            \
    CALL_STATUS(__VA_ARGS__, LEND(spawns, collect_spawns(self->result)), &self->number)

/* The compiler holds each row of the table to the prototype in the ABI's header. */
static ecsuite_status call_plugin(const plugin_tables *tables, plugin_call *self) {
    const call *request = self->request;
#define ARG(type) ABI_##type
#define FIXED(value) , (value)
#define OPERATION(constant, name, slot, needs, clause, effects, role, result, arguments, note)     \
    case OP_##constant: /* NOLINT(bugprone-branch-clone): rows may share a slot */                 \
        return CALL_##result(tables->slot arguments);
    switch (request->op) {
#include "adapters/contract/operations.def"
    case OP_END: break;
    }
    return ECSUITE_UNSUPPORTED;
}

static int64_t number_returned(const plugin_call *self) {
    switch (operation_describe(self->request->op)->returns) {
    case RETURNS_FLAG: return self->flag;
    case RETURNS_CAPACITY: return (int64_t)self->capacity.capacity;
    case RETURNS_SLOTS: return (int64_t)self->capacity.slots;
    case RETURNS_POOL_BUCKETS: return (int64_t)self->capacity.pool_buckets;
    case RETURNS_VALUE: return unmarshal_value(id_size(&self->request->id), self->value->bytes);
    case RETURNS_OBJECT: return (int64_t)(uintptr_t)self->object;
    case RETURNS_NUMBER:
    case RETURNS_ENTITY:
    case RETURNS_PLACEHOLDER:
    case RETURNS_FLUSH: return (int64_t)self->number;
    case RETURNS_VOID:
    case RETURNS_STATUS:
    case RETURNS_SIGNED_NUMBER:
    case RETURNS_NEW_ENTITIES:
    case RETURNS_ENTITIES:
    case RETURNS_LEDGER:
    case RETURNS_EVENTS:
    case RETURNS_IDS:
    case RETURNS_ITEMS:
    case RETURNS_ROWS:
    case RETURNS_VISITS: break;
    }
    return self->result->number;
}

static bool is_served(const plugin_tables *tables, const call *request) {
    bool has_command = request->op == OP_RECORD || (request->op == OP_OBSERVE && request->inner);
    return tables_serve(tables, request->op) &&
           (!has_command || operation_describe(request->inner->op)->can_be_recorded);
}

static void answer(backend *base, const call *request, reply *result) {
    const plugin_tables *tables = &((dispatcher *)base)->tables;
    value_buffer value;
    plugin_call self = {.base = base, .request = request, .result = result, .value = &value};
    ecsuite_status status =
        is_served(tables, request) ? call_plugin(tables, &self) : ECSUITE_UNSUPPORTED;
    marshal_batch_free(&self.batch);
    free(self.pending);
    free(self.listed_ids);
    if (status == ECSUITE_OK) {
        result->number = number_returned(&self);
        return;
    }
    reply_clear(result);
    result->status = status;
    if (status < 0 || status >= ECSUITE_STATUS_COUNT) {
        result->status = ECSUITE_REFUSED;
        reply_fault(result, "the adapter answered %d, which is no status", status);
    }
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
