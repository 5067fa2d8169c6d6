/* What a script's labels stand for on one backend, and the way back from a handle to its label. */
#ifndef CONFORMANCE_BINDINGS_H
#define CONFORMANCE_BINDINGS_H

#include "common/map.h"
#include "conformance/engine/frame.h"

/* Something that the backend made, and that must be let go before its owner is. */
typedef struct held {
    object_type type;
    call_object object; /* 0 once it is let go */
    struct held *world, *newest_child, *older_sibling;

    ecsuite_entity entity;    /* of a handle */
    ecsuite_id id;            /* of a reference or an observer */
    int64_t kind;             /* of an observer */
    LIST(ecsuite_term) terms; /* of a query */
    bool *defined;            /* of a world, by type */
    int64_t skipped;          /* of a world, by its last flush */
    frame frame;              /* of a world */
} held;

typedef struct binding {
    bool is_bound;
    bool is_pending; /* a recorded spawn that no flush has mapped */
    ecsuite_entity entity;
    ecsuite_placeholder placeholder;
    held *object;
    int64_t number;
} binding;

/* A handle or placeholder that the backend has given out. */
typedef struct issued {
    const held *world;
    uint64_t bits;
    bool is_placeholder;
    label name;
    uint64_t deaths_before; /* for the executor */
} issued;

/* The zero value is empty. */
typedef struct bindings {
    ARRAY(binding) by_label;
    ARRAY(issued) all_issued;
    number_map issued_by_key; /* places in all_issued */
} bindings;

void bindings_free(bindings *self);

/* Zeroed if the label was never bound. The pointer lasts until the next bindings_edit(). */
static inline const binding *bindings_get(const bindings *self, label name) {
    static const binding unbound;
    name &= ~AS_PLACEHOLDER;
    return name < self->by_label.count ? &self->by_label.items[name] : &unbound;
}

binding *bindings_edit(bindings *self, label name);

/* Null if the world never gave out these bits. */
const issued *bindings_issued(const bindings *self, const held *world, uint64_t bits,
                              bool is_placeholder);
void bindings_issue(bindings *self, issued latest);

/* From here on, no handle that the world has given out leads back to a label. */
void bindings_forget_names(bindings *self, const held *world);

/* The label that stands for this entity now, or NO_LABEL. */
label bindings_name_of(const bindings *self, const held *world, ecsuite_entity entity);

/* A pending label and a placeholder are handle 0 here. */
static inline ecsuite_entity bindings_entity(const bindings *self, label name) {
    return name & AS_PLACEHOLDER ? 0 : bindings_get(self, name)->entity;
}

static inline ecsuite_id bindings_id(const bindings *self, const step_id *id) {
    return (ecsuite_id){id->type, id->form, bindings_entity(self, id->entity),
                        bindings_entity(self, id->target)};
}

#endif
