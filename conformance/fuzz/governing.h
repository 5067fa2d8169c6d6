/* Which clauses of the spec a shrunk sequence falls under. */
#ifndef FUZZ_GOVERNING_H
#define FUZZ_GOVERNING_H

#include "common/text.h"
#include "conformance/language/script.h"

/* Appends a `spec` line: the clauses of the last change, and of the read that shows the fault. */
void write_governing_clauses(const step_array *steps, text_buffer *out);

#endif
