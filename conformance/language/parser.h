/* What the parts of the reader share while they turn one case's lines into steps.
 *
 * Every function that returns bool has set the problem when it returns false. Words are cut up in
 * place. */
#ifndef CONFORMANCE_PARSER_H
#define CONFORMANCE_PARSER_H

#include "common/map.h"
#include "common/text.h"
#include "conformance/language/script.h"

/* Each kind has names of its own. */
typedef enum symbol_kind {
    SYMBOL_ENTITY,
    SYMBOL_VIEW,
    SYMBOL_QUERY,
    SYMBOL_REFERENCE,
    SYMBOL_OBSERVER,
    SYMBOL_TRACKER,
    SYMBOL_NUMBER,
} symbol_kind;

/* What a label was last bound to. */
typedef struct symbol {
    symbol_kind kind;
    bool is_handle, is_world, is_open_transaction, is_dropped, reads_link;
    size_t columns; /* of a query, or of an observer's events */
} symbol;

typedef struct word_cursor {
    char **next, **end;
} word_cursor;

typedef struct parser {
    script *out;
    problem *why;
    const char *file;
    size_t line;
    uint64_t budget, spent; /* steps, turns of a repeat and members of ranges */
    size_t open_transactions;
    bool in_iteration;

    ARRAY(symbol) symbols; /* by label */
    number_map labels_by_key;

    /* Scratch space for the list that is being read. */
    ARRAY(label) labels;
    ARRAY(uint32_t) types;
    ARRAY(step_id) ids;
    ARRAY(step_value) values;
    ARRAY(step_term) terms;
    ARRAY(expected_row) rows;
    ARRAY(int64_t) numbers;
} parser;

/* parser.c */
void parser_start(parser *self, script *out, const char *file, uint64_t budget, problem *why);
void parser_free(parser *self);
bool parser_fail(parser *self, const char *format, ...) PRINTF_LIKE(2, 3);
bool parser_spend(parser *self, uint64_t amount);
symbol_kind symbol_kind_of(object_type type);
bool bind_name(parser *self, symbol_kind kind, const char *name, label *bound);
bool find_name(parser *self, symbol_kind kind, const char *name, label *found);

static inline symbol *symbol_of(parser *self, label name) {
    return &self->symbols.items[name];
}

static inline size_t word_count(word_cursor words) {
    return (size_t)(words.end - words.next);
}

static inline bool words_left(const word_cursor *words) {
    return words->next < words->end;
}

/* words.c. The plural ones take ranges too, and append to the scratch list of their name. */
bool read_integer(parser *self, const char *word, int64_t least, int64_t most, int64_t *number);
bool read_entity(parser *self, const char *word, label *entity);
bool read_type(parser *self, const char *word, uint32_t *type);
bool read_id(parser *self, char *word, step_id *id);
bool read_labels(parser *self, char *word, bool binds);
bool read_types(parser *self, char *word);
bool read_ids(parser *self, char *word);
bool read_values(parser *self, char *word);
bool read_terms(parser *self, char *word);
/* Cuts a final ".." off the word. */
bool cut_counting_mark(char *word);

/* operands.c. A label that the step will bind is only noted, in `new_name`. */
bool read_operand(parser *self, operand which, word_cursor *words, step *out, char **new_name);

/* statement.c */
bool read_statement(parser *self, word_cursor words, step *out);

/* expected.c */
bool read_expectation(parser *self, word_cursor words, step *owner);

#endif
