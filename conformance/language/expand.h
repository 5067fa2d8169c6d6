/* What the two passes of the reader share. */
#ifndef CONFORMANCE_EXPAND_H
#define CONFORMANCE_EXPAND_H

#include "conformance/language/parser.h"

typedef ARRAY(char *) word_array;

/* Cuts the line up in place. `storage` holds the words until its next use. */
word_cursor split_words(char *line, word_array *storage);

bool is_head_keyword(const char *word);

#endif
