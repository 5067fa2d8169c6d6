#include "conformance/engine/frame.h"

bool deaths_are_local(const claims *library) {
    const bool *has = library->features;
    return !has[FEATURE_PAIRS] && !has[FEATURE_ENTITY_IDS] && !has[FEATURE_CAPACITY] &&
           !has[FEATURE_TRANSACTIONS];
}

static bool concerns_one_entity(const step *next) {
    switch (next->verb) {
    case VERB_SPAWN:
    case VERB_DESTROY:
    case VERB_ALIVE:
    case VERB_ADD:
    case VERB_SET:
    case VERB_INSERT:
    case VERB_GET:
    case VERB_HAS:
    case VERB_ADD_SEVERAL:
    case VERB_REMOVE_SEVERAL:
    case VERB_REMOVE: return !next->recorded;
    default: return false;
    }
}

bool frame_admits(const frame *self, const step *next, ecsuite_entity subject) {
    if (self->others_may_be_dying) return false;
    for (size_t i = 0; i < self->dying_count; i++)
        if (self->dying[i] == subject) return false;
    return self->dying_count == 0 || concerns_one_entity(next);
}

void frame_note(frame *self, const step *last, ecsuite_entity subject, bool deaths_are_local) {
    if (last->recorded || !operation_has_effect(verb_table[last->verb].op, EFFECT_MAY_KILL)) return;
    if (last->verb == VERB_DESTROY && deaths_are_local && self->dying_count < MOST_DYING)
        self->dying[self->dying_count++] = subject;
    else
        self->others_may_be_dying = true;
}
