#include "conformance/engine/executor.h"

#include <inttypes.h>

#include "adapters/contract/catalogue.h"
#include "adapters/host/isolate.h"
#include "common/numbers.h"
#include "conformance/engine/memory_meter.h"
#include "conformance/engine/resources.h"

void executor_start(executor *self, backend *target, const claims *library) {
    *self = (executor){.target = target, .library = library, .memory_at_start = memory_held()};
    if (library->features[FEATURE_CONFLICT_POLICIES])
        self->conflicts = claims_choice_is(library, CHOICE_CONFLICTS, "last")
                              ? ECSUITE_CONFLICTS_LAST
                              : ECSUITE_CONFLICTS_FIRST;
    self->set_adds = claims_choice_is(library, CHOICE_SET_MISSING, "adds");
    self->can_reserve = library->features[FEATURE_RESERVE];
    self->flush_has_map = claims_choice_is(library, CHOICE_FLUSH_MAP, "complete");
    self->deaths_wait = claims_choice_is(library, CHOICE_DEATHS, "end-of-frame");
    self->deaths_are_local = deaths_are_local(library);
    self->reset_repeats_handles = !claims_choice_is(library, CHOICE_HANDLES_AFTER_RESET, "dead");
    self->handles_may_repeat =
        library->limits[DECLARED_SLOT_REUSES] != NO_LIMIT || self->reset_repeats_handles;
}

void executor_foresee(executor *self, const step_array *steps) {
    self->steps = steps;
    for (size_t i = 0; i < steps->count; i++)
        self->orders_children |= step_orders_children(&steps->items[i]);
}

static bool ask(executor *self, const call *request) {
    backend_call(self->target, request, &self->answer);
    return self->answer.status == ECSUITE_OK && !self->answer.fault[0];
}

static void let_go(executor *self, held *object) {
    if (!object) return;
    for (held *child = object->newest_child; child; child = child->older_sibling)
        let_go(self, child);
    object->newest_child = NULL;
    if (!object->object) return;
    call request = {.op = operation_that_frees(object->type), .world = object->object};
    if (!object_acts_as_world(object->type)) {
        request.world = object->world->object;
        request.object = object->object;
    }
    ask(self, &request);
    object->object = 0;
    self->possible_deaths += operation_has_effect(request.op, EFFECT_MAY_KILL);
}

/* Takes the object of the last reply into care. */
static held *hold(executor *self, object_type type, held *owner) {
    held *object = arena_take(&self->memory, 1, sizeof *object);
    *object = (held){.type = type,
                     .object = (call_object)self->answer.number,
                     .world = type == OBJECT_WORLD ? object : owner->world,
                     .older_sibling = owner->newest_child};
    owner->newest_child = object;
    if (!object->object) reply_fault(&self->answer, "it answered ok, but made nothing");
    return object;
}

static held *make_world(executor *self, const step *first) {
    ecsuite_world_config config = first->config ? *first->config : (ecsuite_world_config){0};
    config.size = sizeof config;
    config.conflicts = self->conflicts;
    config.orders_children = self->orders_children;
    if (!ask(self, &(call){.op = OP_WORLD_NEW,
                           .config = &config,
                           .zeroed_settings = first->zeroed_settings}))
        return NULL;
    held *world = hold(self, OBJECT_WORLD, &self->everything);
    world->defined = arena_take(&self->memory, ECSUITE_TYPE_END, sizeof *world->defined);
    return world->object ? world : NULL;
}

static held *held_by(const executor *self, label name) {
    held *object = bindings_get(&self->labels, name)->object;
    return object && object->object ? object : NULL;
}

static bool uses_object(const step *next) {
    return verb_takes(next->verb, OPERAND_OBJECT);
}

static bool has_its_objects(const executor *self, const step *next) {
    const step *innermost = next->inner ? next->inner : next;
    return (!next->view || held_by(self, next->view)) &&
           (!innermost->view || held_by(self, innermost->view)) &&
           (!uses_object(innermost) || held_by(self, innermost->object));
}

/* The world or view that the step runs in. Null if the reply already says why there is none. */
static held *find_view(executor *self, const step *next) {
    if (!has_its_objects(self, next)) {
        reply_fault(&self->answer, "it names something that was never made, or is gone");
        return NULL;
    }
    if (next->view) return held_by(self, next->view);
    if (uses_object(next)) return held_by(self, next->object)->world;
    if (!self->home) self->home = make_world(self, next);
    return self->home;
}

static void define_type(void *context, uint32_t *type) {
    executor *self = context;
    if (self->world->defined[*type] || self->answer.status != ECSUITE_OK) return;
    if (catalogue_type(*type)->traits & ECSUITE_OWNING) resources_open_ledger(self);
    call request = {.op = OP_DEFINE, .world = self->world->object, .id.type = *type};
    self->world->defined[*type] = ask(self, &request);
}

static void name_entity(executor *self, label name, ecsuite_entity entity) {
    const issued *before = bindings_issued(&self->labels, self->world, entity, false);
    if (entity == 0) reply_fault(&self->answer, "a new entity got handle 0");
    if (before && (!self->handles_may_repeat || before->deaths_before == self->possible_deaths))
        reply_fault(&self->answer, "a new entity got handle 0x%" PRIx64 ", which %s", entity,
                    self->handles_may_repeat ? "a live entity has" : "was given out before");
    if (before && !self->handles_may_repeat && before->deaths_before != self->possible_deaths)
        self->saw_handle_reused = true;
    bindings_issue(&self->labels,
                   (issued){self->world, entity, false, name, self->possible_deaths});
    if (name == NO_LABEL) return;
    binding *bound = bindings_edit(&self->labels, name);
    bound->is_bound = true;
    bound->is_pending = false;
    bound->entity = entity;
}

static void name_placeholder(executor *self, label name, ecsuite_placeholder placeholder) {
    if (placeholder == 0) reply_fault(&self->answer, "a recorded spawn got placeholder 0");
    bindings_issue(&self->labels, (issued){self->world, placeholder, true, name, 0});
    if (name != NO_LABEL)
        *bindings_edit(&self->labels, name) =
            (binding){.is_bound = true, .is_pending = true, .placeholder = placeholder};
}

static void name_spawned(executor *self, const step *next) {
    reply *answer = &self->answer;
    const label *names = next->entities.items;
    if (next->recorded) {
        name_placeholder(self, names[0], (ecsuite_placeholder)answer->number);
    } else if (verb_operation(next->verb)->returns == RETURNS_ENTITY) {
        name_entity(self, names[0], (ecsuite_entity)answer->number);
    } else if (answer->entities.count != next->entities.count) {
        reply_fault(answer, "it gave %s for %s",
                    format_amount(answer->entities.count, "handle").text,
                    format_amount(next->entities.count, "new entity").text);
    } else {
        for (size_t i = 0; i < next->entities.count; i++) {
            /* A reaction may kill one member before the next is made. */
            self->possible_deaths += self->reactions_kill;
            name_entity(self, names[i], answer->entities.items[i]);
        }
    }
}

static void name_flushed(executor *self) {
    reply *answer = &self->answer;
    self->world->skipped = answer->number;
    if (!self->flush_has_map) answer->numbers.count = answer->entities.count = 0;
    if (answer->numbers.count != answer->entities.count) {
        reply_fault(answer, "its map has %s for %s",
                    format_amount(answer->numbers.count, "placeholder").text,
                    format_amount(answer->entities.count, "entity").text);
        return;
    }
    for (size_t i = 0; i < answer->entities.count; i++) {
        ecsuite_placeholder placeholder = (ecsuite_placeholder)answer->numbers.items[i];
        const issued *record = bindings_issued(&self->labels, self->world, placeholder, true);
        const binding *bound = bindings_get(&self->labels, record ? record->name : NO_LABEL);
        bool is_named = record && bound->is_pending && bound->placeholder == placeholder;
        /* One flush can kill an entity and reuse its slot. */
        self->possible_deaths++;
        name_entity(self, is_named ? record->name : NO_LABEL, answer->entities.items[i]);
    }
    answer->numbers.count = 0;
}

static void name_object(executor *self, const step *next, held *view, const call *request) {
    object_type type = operation_describe(request->op)->makes;
    bool tries = verb_table[next->verb].result == RESULT_TRUTH;
    if (tries && self->answer.number == 0) return;
    held *object = hold(self, type, object_acts_as_world(type) ? view : self->world);
    object->entity = request->entity;
    object->id = request->id;
    object->kind = request->number;
    self->reactions_kill |= next->inner && next->inner->verb == VERB_DESTROY;
    object->terms.count = request->term_count;
    object->terms.items =
        arena_copy(&self->memory, request->terms, request->term_count, sizeof *request->terms);
    *bindings_edit(&self->labels, next->object) = (binding){.is_bound = true, .object = object};
    if (tries) self->answer.number = true;
}

/* Puts a successful reply into the shape of the verb's result. */
static void shape_answer(executor *self, const step *next) {
    reply *answer = &self->answer;
    const ecsuite_type *type = step_id_type(&next->id);
    switch (next->verb) {
    case VERB_ALIGNED:
        answer->number = !type || (uint64_t)answer->number % type->alignment == 0;
        break;
    case VERB_ITERATE: answer->status = (ecsuite_status)answer->number; break;
    case VERB_RUNS:
        answer->numbers.count = 0;
        for (size_t i = 0; i < answer->runs.count; i++)
            reply_add_number(answer, (int64_t)answer->runs.items[i]);
        break;
    case VERB_TARGETS:
        for (size_t i = 0; i < answer->ids.count; i++) {
            const ecsuite_id *pair = &answer->ids.items[i];
            if (pair->type != next->id.type || pair->form != ECSUITE_PAIR)
                reply_fault(answer, "it listed an id that is no pair of this relation");
            reply_add_entity(answer, pair->target);
        }
        break;
    case VERB_DESTROY_TYPE: self->world->defined[next->id.type] = false; break;
    default: break;
    }
}

static void forget_labels(executor *self, label_list names) {
    for (size_t i = 0; i < names.count; i++)
        if (bindings_get(&self->labels, names.items[i])->is_bound)
            *bindings_edit(&self->labels, names.items[i]) = (binding){0};
}

static bool hides_its_spawns(const executor *self, const step *last, bool succeeded) {
    if (verb_flushes(last->verb)) return !succeeded || !self->flush_has_map;
    return last->inner && !last->inner->recorded && verb_spawns(last->inner->verb);
}

static void run_call(executor *self, const step *next, held *view) {
    call *request = translate(&self->translated, &self->labels, next);
    request->world = view->object;
    self->request = request;
    self->possible_deaths +=
        self->reactions_kill || operation_has_effect(request->op, EFFECT_MAY_KILL);
    bool spawns = verb_spawns(next->verb);
    if (spawns) forget_labels(self, next->entities);
    bool succeeded = ask(self, request);
    if (self->deaths_wait)
        frame_note(&self->world->frame, next, request->entity, self->deaths_are_local);
    self->spawned_unseen |= hides_its_spawns(self, next, succeeded);
    if (!succeeded) return;

    bool resets = operation_has_effect(request->op, EFFECT_RESETS);
    if (resets && self->reset_repeats_handles) bindings_forget_names(&self->labels, self->world);
    if (spawns)
        name_spawned(self, next);
    else if (operation_describe(request->op)->makes)
        name_object(self, next, view, request);
    else if (verb_flushes(next->verb))
        name_flushed(self);
    else
        shape_answer(self, next);
}

static void run_insert(executor *self, const step *next, held *view) {
    if (!self->set_adds) {
        const step add = step_add_before(next);
        self->split_an_insert = true;
        run_call(self, &add, view);
        if (self->answer.status != ECSUITE_OK || self->answer.fault[0]) return;
    }
    run_call(self, next, view);
}

static void run_same_table(executor *self, const step *next, const held *view) {
    call request = {.op = OP_TABLE_OF, .world = view->object};
    request.entity = bindings_entity(&self->labels, next->subject);
    if (!ask(self, &request)) return;
    int64_t first = self->answer.number;
    request.entity = bindings_entity(&self->labels, next->entities.items[0]);
    if (ask(self, &request)) self->answer.number = self->answer.number == first;
}

static void run_fill(executor *self, const step *next, const held *view) {
    label last = next->entities.count ? next->entities.items[0] : NO_LABEL;
    call count_slots = {.op = OP_SLOTS, .world = self->world->object};
    forget_labels(self, next->entities);
    for (int64_t spawned = 0; ask(self, &count_slots); spawned++) {
        int64_t slots = self->answer.number;
        if (slots == next->number && (spawned > 0 || last == NO_LABEL)) return;
        if (slots >= next->number && spawned == 0) {
            self->answer.status = ECSUITE_UNSUPPORTED;
            self->refusal = "the library has more slots in use than the case allows";
            return;
        }
        if (slots > next->number || spawned > next->number) {
            reply_fault(&self->answer, "after %s it has %s in use",
                        format_amount((uint64_t)spawned, "spawn").text,
                        format_amount((uint64_t)slots, "slot").text);
            return;
        }
        isolate_heartbeat();
        if (!ask(self, &(call){.op = OP_SPAWN, .world = view->object})) return;
        name_entity(self, last, (ecsuite_entity)self->answer.number);
        if (self->answer.fault[0]) return;
    }
}

static void run_make_room(executor *self, const step *next, const held *view) {
    if (self->can_reserve) {
        if (!ask(self, &(call){.op = OP_SLOTS, .world = self->world->object})) return;
        int64_t more = next->number > self->answer.number ? next->number - self->answer.number : 0;
        ask(self, &(call){.op = OP_RESERVE, .world = view->object, .number = more});
    } else {
        run_fill(self, next, view);
    }
}

static void end_frame(executor *self) {
    self->world->frame = (frame){0};
    if (ask(self, &(call){.op = OP_END_FRAME, .world = self->world->object}) || !self->deaths_wait)
        return;
    self->answer.status = ECSUITE_REFUSED;
    reply_fault(&self->answer, "it declares deaths=end-of-frame, but did not end the frame");
}

static void answer_placeholder(executor *self, const step *next) {
    uint64_t bits = bindings_get(&self->labels, next->subject)->placeholder;
    reply_add_number(&self->answer, (int32_t)(bits >> 32));
    reply_add_number(&self->answer, (int32_t)(0 - (uint32_t)bits));
}

static void run_in_view(executor *self, const step *next, held *view) {
    if (verb_operation(next->verb)->frees) {
        let_go(self, uses_object(next) ? held_by(self, next->object) : view);
        return;
    }
    switch (next->verb) {
    case VERB_CONFIG:
    case VERB_DEFINE: break;
    case VERB_INSERT: run_insert(self, next, view); break;
    case VERB_SAME_TABLE: run_same_table(self, next, view); break;
    case VERB_FILL: run_fill(self, next, view); break;
    case VERB_MAKE_ROOM: run_make_room(self, next, view); break;
    case VERB_END_FRAME: end_frame(self); break;
    case VERB_SKIPPED: self->answer.number = self->world->skipped; break;
    case VERB_OWNED: resources_list(self); break;
    case VERB_PLACEHOLDER: answer_placeholder(self, next); break;
    default: run_call(self, next, view);
    }
}

typedef struct pending_search {
    const bindings *labels;
    bool found;
} pending_search;

static void find_pending(void *context, label *name, bool binds) {
    pending_search *search = context;
    search->found |= !binds && bindings_get(search->labels, *name)->is_pending;
}

static bool needs_a_map(const executor *self, const step *next) {
    if ((next->inner ? next->inner : next)->recorded || next->verb == VERB_PLACEHOLDER)
        return false;
    pending_search search = {&self->labels, false};
    step_visit_labels((step *)next, find_pending, &search);
    return search.found;
}

const reply *executor_run(executor *self, const step *next) {
    self->refusal = NULL;
    self->request = NULL;
    if (next->object && !uses_object(next)) let_go(self, held_by(self, next->object));
    reply_clear(&self->answer);

    if (next->verb == VERB_LEAKS) {
        resources_count_leaks(self, next);
        return &self->answer;
    }
    if (next->verb == VERB_WORLD) {
        held *world = make_world(self, next);
        *bindings_edit(&self->labels, next->object) = (binding){.is_bound = world, .object = world};
        return &self->answer;
    }
    held *view = find_view(self, next);
    if (!view) return &self->answer;
    self->world = view->world;
    if (!self->flush_has_map && needs_a_map(self, next)) {
        self->answer.status = ECSUITE_UNSUPPORTED;
        self->refusal = "needs the handle of a recorded spawn, and the flush gives no map";
        return &self->answer;
    }
    if (next->verb != VERB_END_FRAME &&
        !frame_admits(&self->world->frame, next, bindings_entity(&self->labels, next->subject)))
        end_frame(self);
    step_visit_types((step *)next, define_type, self);
    if (self->answer.status == ECSUITE_OK) run_in_view(self, next, view);
    return &self->answer;
}

void executor_free(executor *self) {
    let_go(self, &self->everything);
    arena_free(&self->memory);
    bindings_free(&self->labels);
    translation_free(&self->translated);
    number_map_free(&self->owners);
    reply_free(&self->answer);
}

typedef struct label_search {
    const bindings *labels;
    bool allows_pending, all_bound;
} label_search;

static void check_bound(void *context, label *name, bool binds) {
    label_search *search = context;
    if (binds) return;
    const binding *bound = bindings_get(search->labels, *name);
    bool is_placeholder = bound->is_pending || *name & AS_PLACEHOLDER;
    if (!bound->is_bound || (bound->object && !bound->object->object) ||
        (is_placeholder && !(search->allows_pending && bound->placeholder)))
        search->all_bound = false;
}

bool executor_can_run(const executor *self, const step *next) {
    const step *innermost = next->inner ? next->inner : next;
    label_search search = {&self->labels, innermost->recorded || next->verb == VERB_PLACEHOLDER,
                           true};
    step_visit_labels((step *)next, check_bound, &search);
    return search.all_bound && has_its_objects(self, next);
}
