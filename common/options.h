/* Long options, and the numbers and lists that they take.
 *
 *     option_reader options = options_start("bench", help_text, argc, argv);
 *     while (options_next(&options)) {
 *         if (option_takes(&options, "--rounds")) rounds = option_count(&options, 1, LIMIT_ROUNDS);
 *         else if (option_is(&options, "--in-process")) in_process = true;
 *         else array_push(&names, option_operand(&options));
 *     }
 *
 * `--name value` and `--name=value` are the same, `--` ends the options, and `--help` or `-h`
 * prints the help and exits. Each misuse exits with STATUS_BAD_INPUT. */
#ifndef ECSUITE_COMMON_OPTIONS_H
#define ECSUITE_COMMON_OPTIONS_H

#include <stdint.h>

#include "common/memory.h"

typedef struct option_reader {
    char *value; /* of the option that option_takes() last matched */

    const char *command, *help, *name;
    char **arguments;
    int count, at;
    bool only_operands;
} option_reader;

option_reader options_start(const char *command, const char *help, int argc, char **argv);
bool options_next(option_reader *options);

/* Is the current argument this flag? This option, which takes a value? */
bool option_is(option_reader *options, const char *name);
bool option_takes(option_reader *options, const char *name);
/* The current argument, which must not look like an option. */
char *option_operand(option_reader *options);
/* Exits with the message and a pointer to --help. */
_Noreturn void options_refuse(const option_reader *options, const char *format, ...)
    PRINTF_LIKE(2, 3);

/* The current option's value, within inclusive bounds. */
uint64_t option_count(const option_reader *options, uint64_t least, uint64_t most);
uint64_t option_size(const option_reader *options, uint64_t least, uint64_t most);
double option_real(const option_reader *options, double least, double most);

/* Append the items of a comma list. An empty item is refused, and a repeated one is dropped. */
typedef ARRAY(uint64_t) count_array;
void option_list(const option_reader *options, string_array *items);
void option_counts(const option_reader *options, uint64_t least, uint64_t most,
                   count_array *counts);

#endif
