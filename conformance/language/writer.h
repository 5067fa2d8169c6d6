/* Steps as the text that the reader takes. */
#ifndef CONFORMANCE_WRITER_H
#define CONFORMANCE_WRITER_H

#include "common/text.h"
#include "conformance/language/script.h"

typedef struct writer {
    text_buffer *out;
    const script *names; /* only its names are read */
} writer;

/* The operation and its expectation, without a line ending. */
void write_step(const writer *self, const step *source);
void write_operation(const writer *self, const step *source);

/* An expectation in the words that suit the step. Null is "ok". */
void write_expectation(const writer *self, const step *owner, const expectation *expected);

void write_row(const writer *self, const expected_row *row);

#endif
