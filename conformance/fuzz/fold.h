/* Rolls lines that differ only in evenly rising numbers up into a `repeat`. */
#ifndef FUZZ_FOLD_H
#define FUZZ_FOLD_H

#include "common/memory.h"
#include "common/text.h"

/* Appends the lines, each with its ending. The last one is never part of a repeat. */
void write_folded(const string_array *lines, text_buffer *out);

#endif
