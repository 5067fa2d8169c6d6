/* What is left of a sequence without its names and values. Two cases of one form are one case. */
#ifndef FUZZ_FORM_H
#define FUZZ_FORM_H

#include "conformance/fuzz/sequence.h"

/* Labels, systems and the types of one kind are numbered in the order in which they appear. */
typedef struct form_word {
    uint16_t kind, number;
} form_word;

typedef ARRAY(form_word) form;

form form_of(const sequence *source);
size_t form_type_count(const form *shape);

/* The sum of the words to take out and put in, to make one into the other. 0 if they are equal. */
size_t form_distance(const form *first, const form *second);
bool form_equal(const form *first, const form *second);

#endif
