/* A step as the call that it makes, with handles in place of labels. */
#ifndef CONFORMANCE_TRANSLATE_H
#define CONFORMANCE_TRANSLATE_H

#include "conformance/engine/bindings.h"

/* Starts as zeros, and can be used for step after step. */
typedef struct translation {
    call calls[3]; /* at most an iteration, around a recording, around its command */
    struct call_lists {
        ARRAY(call_value) values;
        ARRAY(ecsuite_term) terms;
        ARRAY(ecsuite_entity) entities;
    } lists[2]; /* of the step, and of its inner step */
} translation;

/* The call lasts until the next translation. Its `world` and `config` are left to the caller. */
call *translate(translation *self, const bindings *labels, const step *source);
void translation_free(translation *self);

#endif
