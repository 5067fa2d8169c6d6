/* Numbers as people type and read them. Parsing is strict, and overflow is a problem like any
 * other. */
#ifndef ECSUITE_COMMON_NUMBERS_H
#define ECSUITE_COMMON_NUMBERS_H

#include <stdint.h>

#include "common/status.h"

/* Decimal digits alone; parse_signed() allows a leading minus. */
bool parse_unsigned(const char *text, uint64_t *value, problem *why);
bool parse_signed(const char *text, int64_t *value, problem *why);
/* 500, 10k, 2.5M, 1G. */
bool parse_count(const char *text, uint64_t *value, problem *why);
/* 512, 512B, 64KiB, 1.5MiB, 2GiB; kB, MB and GB are powers of 1000; K, M and G of 1024. */
bool parse_size(const char *text, uint64_t *bytes, problem *why);
/* A finite decimal number. */
bool parse_real(const char *text, double *value, problem *why);

/* Returned by value, so that it can be used in place: printf("%s", format_count(n).text). */
typedef struct number_text {
    char text[64];
} number_text;

number_text format_count(uint64_t count);   /* exact: 500, 10k, 1M, 1234 */
number_text format_grouped(uint64_t count); /* 1,234,567 */
number_text format_size(uint64_t bytes);    /* rounded: 512 B, 1.5 MiB */
number_text format_duration(double ns);     /* rounded: 740 ns, 12.5 us, 1.25 s */
/* 1 step, 1,200 steps, 2 entities. The noun is given in the singular. */
number_text format_amount(uint64_t count, const char *noun);

#endif
