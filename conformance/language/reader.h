/* The reader of case files. docs/cases.md describes the language.
 *
 * A case is kept as its text, which is small, and expanded into steps only when it runs. */
#ifndef CONFORMANCE_READER_H
#define CONFORMANCE_READER_H

#include "common/lines.h"
#include "conformance/language/profiles.h"

typedef struct case_premises {
    char choices[CHOICE_END][CLAIMS_VALUE_SIZE]; /* empty where none is given */
    bool has_limit[DECLARED_END];
    uint64_t limits[DECLARED_END];
    bool needs[FEATURE_END];
} case_premises;

typedef struct written_case {
    char *name;
    char *file;
    size_t line;
    string_array lines; /* from the `case` line on, as written */
    string_array clauses;
    case_premises premises;
    char *anomaly; /* or null */
    bool anomaly_allowed;
    profile profile; /* going by its operations */
} written_case;

typedef ARRAY(written_case) case_array;

/* Appends every case of the file, having checked all of it. No case may expand to more than
 * `budget` steps and list members. After a failure the array is still to be freed.
 *
 * With HEADS_ONLY for a budget, operations are not looked at and profiles are not worked out. */
#define HEADS_ONLY 0
bool cases_read(line_reader *source, uint64_t budget, case_array *cases, problem *why);
void cases_free(case_array *cases);
void case_free(written_case *self);

/* `out` starts empty, and is to be freed after a failure too. */
bool case_expand(const written_case *self, uint64_t budget, script *out, problem *why);

/* New strings: the whole case, and one line of its file without blanks or comment. */
char *case_text(const written_case *self);
char *case_line(const written_case *self, size_t number);

#endif
