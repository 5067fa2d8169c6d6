/* Picks views, entities and sizes. */
#include "conformance/fuzz/pick.h"

static const bindings *labels_of(const generator *g) {
    return &g->notes.spec.run.labels;
}

static const held *held_view(const generator *g, label view) {
    return view ? bindings_get(labels_of(g), view)->object : g->notes.spec.run.home;
}

call_object view_object(const generator *g, label view) {
    const held *found = held_view(g, view);
    return found ? found->object : 0;
}

static label name_of(const generator *g, ecsuite_entity entity) {
    label name = bindings_name_of(labels_of(g), held_view(g, g->scene->world), entity);
    return name ? name : LABEL_NULL;
}

label handle_subject(const generator *g, label handle) {
    return name_of(g, held_view(g, handle)->entity);
}

size_t live_count(const generator *g) {
    size_t count;
    model_entities(g->notes.spec.model, view_object(g, g->view), &count);
    return count;
}

bool is_crowded(generator *g) {
    return live_count(g) >= g->biases.population && !chance(g, 5);
}

label_list live_entities(generator *g) {
    size_t count;
    const ecsuite_entity *live =
        model_entities(g->notes.spec.model, view_object(g, g->view), &count);
    label_list names;
    list_make(&g->scratch, &names, count);
    for (size_t i = 0; i < count; i++) names.items[i] = name_of(g, live[i]);
    return names;
}

size_t held_id_count(const generator *g, label entity) {
    return model_id_count(g->notes.spec.model, view_object(g, g->view),
                          bindings_entity(labels_of(g), entity));
}

step_id held_id_at(const generator *g, label entity, size_t index) {
    ecsuite_id id = model_id_at(g->notes.spec.model, view_object(g, g->view),
                                bindings_entity(labels_of(g), entity), index);
    return (step_id){id.type, id.form, id.entity ? name_of(g, id.entity) : NO_LABEL,
                     id.target ? name_of(g, id.target) : NO_LABEL};
}

label pick_from(generator *g, const label_array *labels) {
    enum { RECENT = 4 };
    if (labels->count == 0) return NO_LABEL;
    size_t reach = labels->count > RECENT && chance(g, 60) ? RECENT : labels->count;
    return labels->items[labels->count - 1 - below(g, reach)];
}

bool thin_out(generator *g, label_array *objects, size_t usual, verb freeing) {
    if (objects->count <= below(g, 2 * usual)) return false;
    size_t at = below(g, objects->count);
    emit(g, (step){.verb = freeing, .object = objects->items[at]});
    objects->items[at] = objects->items[--objects->count];
    return true;
}

label pick_open(generator *g, label_array *views) {
    while (views->count > 0) {
        size_t at = below(g, views->count);
        label view = views->items[at];
        if (model_is_open(g->notes.spec.model, view_object(g, view))) return view;
        views->items[at] = views->items[--views->count];
        if (chance(g, 10)) return view;
    }
    return NO_LABEL;
}

void pick_view(generator *g) {
    label transaction =
        chance(g, g->biases.in_transaction) ? pick_open(g, &g->scene->transactions) : NO_LABEL;
    g->view = transaction ? transaction : g->scene->world;
}

void favour(generator *g, label entity) {
    g->scene->favourites[below(g, COUNT_OF(g->scene->favourites))] = entity;
}

static bool is_alive(const generator *g, label entity) {
    return model_is_alive(g->notes.spec.model, view_object(g, g->view),
                          bindings_entity(labels_of(g), entity));
}

static label pick_placeholder(generator *g) {
    label name = pick_from(g, &g->scene->placeholders);
    if (!name || bindings_get(labels_of(g), name)->is_pending) return name;
    return chance(g, g->biases.dead) ? name | AS_PLACEHOLDER : NO_LABEL;
}

label pick_entity(generator *g) {
    label name = g->recording && chance(g, 40) ? pick_placeholder(g) : NO_LABEL;
    if (name) return name;
    if (chance(g, g->biases.dead)) {
        name = pick_from(g, &g->scene->entities);
        return name && !chance(g, 3) ? name : LABEL_NULL;
    }
    name = g->scene->favourites[below(g, COUNT_OF(g->scene->favourites))];
    /* A favourite that has just died is the best of dead handles. */
    if (name && chance(g, g->biases.favourite) && (is_alive(g, name) || chance(g, g->biases.dead)))
        return name;

    size_t count;
    const ecsuite_entity *live =
        model_entities(g->notes.spec.model, view_object(g, g->view), &count);
    if (count == 0) return LABEL_NULL;
    name = name_of(g, live[below(g, count)]);
    if (chance(g, 30)) favour(g, name);
    return name;
}

label fresh_label(generator *g) {
    return g->next_label++;
}

label_list fresh_labels(generator *g, size_t count) {
    label_list names;
    list_make(&g->scratch, &names, count);
    for (size_t i = 0; i < count; i++) names.items[i] = fresh_label(g);
    return names;
}

label_list one_label(generator *g, label name) {
    return (label_list){arena_copy(&g->scratch, &name, 1, sizeof name), 1};
}

size_t pick_batch_size(generator *g) {
    size_t live = live_count(g),
           room = g->biases.population > live ? g->biases.population - live : 0;
    if (room < 8 || chance(g, 40)) return below(g, 6);
    size_t boundary = 8;
    while (2 * boundary <= live + room + 2 && (boundary <= live || chance(g, 75))) boundary *= 2;
    /* A library may keep a few slots for itself, so the aim is a little short as often as not. */
    size_t aim = boundary + 2 - below(g, chance(g, 50) ? 5 : 11);
    return aim > live ? aim - live : below(g, room);
}
