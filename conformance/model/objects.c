/* Worlds, their registered types, and the objects that are made from them. */
#include "conformance/model/rules.h"

object *object_new(const rule_call *s, object_kind kind) {
    object *made = xmalloc(sizeof *made);
    *made = (object){.name = s->model->objects.count + 1,
                     .kind = kind,
                     .made_at = s->model->time,
                     .parent = s->view,
                     .world = s->world,
                     .transaction = s->transaction};
    if (made->parent) made->parent->children++;
    array_push(&s->model->objects, made);
    s->result->number = (int64_t)made->name;
    return made;
}

object *object_requested(const rule_call *s, object_kind kind) {
    object *found = object_named(s->model, s->request->object);
    return found && found->kind == kind && found->world == s->world ? found : NULL;
}

static void world_free(model *self, world *freed) {
    for (size_t i = 0; i < freed->buffers.count; i++) buffer_return(self, &freed->buffers.items[i]);
    free(freed->buffers.items);
    free(freed->slots.free.items);
    free(freed->listeners.items);
    state_free(&freed->now);
    free(freed);
    self->world_count--;
}

void object_free(model *self, object *freed) {
    if (freed->kind == KIND_WORLD) world_free(self, freed->world);
    if (freed->kind & (KIND_TRANSACTION | KIND_POINT_IN_TIME | KIND_BULK_LOAD)) {
        state_free(&freed->transaction->view);
        free(freed->transaction->destroyed.items);
        free(freed->transaction);
    }
    if (freed->kind & (KIND_OBSERVER | KIND_TRACKER)) listener_free(freed);
    if (freed->parent) freed->parent->children--;
    self->objects.items[freed->name - 1] = NULL;
    free(freed->terms);
    free(freed);
}

ecsuite_status rule_world_new(rule_call *s) {
    TRY(within_limit(s, DECLARED_WORLDS, s->model->world_count + 1, "too many worlds"));
    s->model->world_count++;
    s->world = xcalloc(1, sizeof *s->world);
    s->world->config = config_in_effect(s->request->config);
    s->world->slots.capacity = s->world->config.initial_capacity;
    s->world->name = object_new(s, KIND_WORLD)->name;
    return ECSUITE_OK;
}

ecsuite_status rule_world_free(rule_call *s) {
    if (s->view->children > 0)
        return not_defined(s, "freeing a world before its queries, references and views");
    if (has_queued_commands(s->world) && follow(s, CHOICE_UNFLUSHED_COMMANDS) == CHOSEN_UNSPECIFIED)
        s->model->has_abandoned_commands = true;
    object_free(s->model, s->view);
    return ECSUITE_OK;
}

ecsuite_status rule_share(rule_call *s) {
    if (s->world->open_transactions == 0) return ECSUITE_OK;
    return not_defined(s, "sharing a world while a view is open");
}

/* The model's deaths are complete at once. The executor sends nothing that could tell. */
ecsuite_status rule_end_frame(rule_call *s) {
    if (follow(s, CHOICE_DEATHS) == CHOSEN_END_OF_FRAME) return ECSUITE_OK;
    return not_defined(s, "the end of a frame, where deaths do not wait for it");
}

ecsuite_status rule_define(rule_call *s) {
    const ecsuite_type *type = catalogue_type(s->request->id.type);
    if (!type) return not_defined(s, "a type that is not in the catalogue");
    registration *entry = &s->world->types[type->number];
    if (entry->defined) return not_defined(s, "defining a type twice");
    if ((type->traits & ECSUITE_TRANSIENT) && (type->traits & ECSUITE_COLLECTION))
        return ECSUITE_INVALID;
    TRY(within_limit(s, DECLARED_COMPONENT_TYPES, s->world->type_count + 1, "too many types"));

    entry->defined = true;
    entry->pool_capacity = 0;
    if (!(type->traits & ECSUITE_RELATION)) entry->bit = s->world->bits_given++;
    s->world->type_count++;
    s->world->turnover.taken++; /* a type may be an entity */
    return ECSUITE_OK;
}

static bool cached_query_names(const rule_call *s, uint32_t type) {
    for (size_t i = 0; i < s->model->objects.count; i++) {
        const object *query = s->model->objects.items[i];
        if (!query || query->world != s->world) continue;
        if ((query->kind & (KIND_OBSERVER | KIND_TRACKER)) && query->id.type == type) return true;
        for (size_t t = 0; t < query->term_count; t++) {
            bool follows_parents = match_is_about_ancestors(query->terms[t].match);
            if (query->terms[t].id.type == type ||
                (follows_parents && type == ECSUITE_TYPE_CHILD_OF))
                return true;
        }
    }
    return false;
}

ecsuite_status rule_destroy_type(rule_call *s) {
    if (s->world->open_transactions > 0) return ECSUITE_BUSY;
    ecsuite_id uses = {.type = s->request->id.type};
    if (id_traits(&uses) & ECSUITE_RELATION) uses = with_any_target(&uses);
    if (cached_query_names(s, uses.type))
        TRY(permitted(s, CHOICE_DEAD_QUERY_ID, ECSUITE_OK,
                      "destroying a part of a cached query's term"));

    journal_mark start = journal_here(s);
    for (size_t i = 0; i < s->state->entities.count; i++)
        detach(s, s->state->entities.items[i], &uses);
    TRY(conclude_changes(s, start));
    journal_settle(s);
    for (size_t i = 0; i < s->world->listeners.count; i++) {
        object *watcher = s->world->listeners.items[i];
        watcher->listener.is_deaf |= watcher->id.type == uses.type;
    }

    s->world->types[uses.type] = (registration){.destroyed_at = s->model->time};
    s->world->type_count--;
    s->world->a_type_was_destroyed = true;
    s->world->turnover.freed++;
    return ECSUITE_OK;
}
