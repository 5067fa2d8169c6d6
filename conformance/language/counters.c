#include "conformance/language/counters.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "common/limits.h"

typedef struct sum_reader {
    const char *at;
    const counter *innermost;
    int depth;
    problem *why;
} sum_reader;

static bool read_sum(sum_reader *self, int64_t *value);

size_t counter_name_length(const char *text) {
    size_t length = 0;
    while (islower((uint8_t)text[length])) length++;
    return length;
}

static char peek(sum_reader *self) {
    self->at += strspn(self->at, " \t");
    return *self->at;
}

static bool read_counter(sum_reader *self, int64_t *value) {
    size_t length = counter_name_length(self->at);
    if (length == 0)
        return problem_set(self->why, "a counter or a sum in brackets must follow '$'");
    for (const counter *known = self->innermost; known; known = known->outer) {
        if (strlen(known->name) != length || strncmp(known->name, self->at, length) != 0) continue;
        self->at += length;
        *value = known->value;
        return true;
    }
    return problem_set(self->why, "no repeat has the counter '%.*s'", (int)length, self->at);
}

static bool apply(sum_reader *self, char sign, int64_t *value, int64_t operand) {
    bool overflows = false;
    if (sign == '+') overflows = __builtin_add_overflow(*value, operand, value);
    if (sign == '-') overflows = __builtin_sub_overflow(*value, operand, value);
    if (sign == '*') overflows = __builtin_mul_overflow(*value, operand, value);
    if (sign == '/' || sign == '%') {
        if (operand == 0) return problem_set(self->why, "a sum divides by zero");
        overflows = *value == INT64_MIN && operand == -1;
        if (!overflows) *value = sign == '/' ? *value / operand : *value % operand;
    }
    return !overflows || problem_set(self->why, "a sum does not fit in 64 bits");
}

static bool read_brackets(sum_reader *self, int64_t *value) {
    if (++self->depth > LIMIT_NESTED_BRACKETS)
        return problem_set(self->why, "brackets nest past the limit of %d", LIMIT_NESTED_BRACKETS);
    self->at++;
    if (!read_sum(self, value)) return false;
    if (peek(self) != ')') return problem_set(self->why, "a sum lacks its ')'");
    self->at++;
    self->depth--;
    return true;
}

static bool read_factor(sum_reader *self, int64_t *value) {
    bool negative = peek(self) == '-';
    self->at += negative;
    *value = 0;
    if (peek(self) == '(') {
        if (!read_brackets(self, value)) return false;
    } else if (isdigit((uint8_t)*self->at)) {
        for (; isdigit((uint8_t)*self->at); self->at++)
            if (!apply(self, '*', value, 10) || !apply(self, '+', value, *self->at - '0'))
                return false;
    } else {
        self->at += *self->at == '$';
        if (!read_counter(self, value)) return false;
    }
    return !negative || apply(self, '*', value, -1);
}

/* Operands joined by any of the signs, from left to right. */
static bool read_chain(sum_reader *self, const char *signs,
                       bool (*read_operand)(sum_reader *, int64_t *), int64_t *value) {
    if (!read_operand(self, value)) return false;
    while (peek(self) && strchr(signs, *self->at)) {
        char sign = *self->at++;
        int64_t operand = 0;
        if (!read_operand(self, &operand) || !apply(self, sign, value, operand)) return false;
    }
    return true;
}

static bool read_product(sum_reader *self, int64_t *value) {
    return read_chain(self, "*/%", read_factor, value);
}

static bool read_sum(sum_reader *self, int64_t *value) {
    return read_chain(self, "+-", read_product, value);
}

bool counters_substitute(const counter *innermost, const char *line, text_buffer *out,
                         problem *why) {
    sum_reader reader = {.at = line, .innermost = innermost, .why = why};
    for (;;) {
        size_t plain = strcspn(reader.at, "$#");
        text_append_bytes(out, reader.at, plain);
        reader.at += plain;
        if (*reader.at != '$') return true;
        int64_t value = 0;
        bool read =
            *++reader.at == '(' ? read_brackets(&reader, &value) : read_counter(&reader, &value);
        if (!read) return false;
        text_format(out, "%" PRId64, value);
    }
}
