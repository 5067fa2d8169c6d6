#include "common/options.h"

#include <stdio.h>
#include <string.h>

#include "common/numbers.h"
#include "common/text.h"

option_reader options_start(const char *command, const char *help, int argc, char **argv) {
    return (option_reader){.command = command, .help = help, .arguments = argv, .count = argc};
}

bool options_next(option_reader *options) {
    if (++options->at >= options->count) return false;
    if (option_is(options, "--")) {
        options->only_operands = true;
        return ++options->at < options->count;
    }
    if (option_is(options, "--help") || option_is(options, "-h")) {
        fputs(options->help, stdout);
        exit(finish_output(STATUS_OK));
    }
    return true;
}

/* What follows the name in the current argument: "" or "=VALUE". Null for any other argument. */
static char *after_name(const option_reader *options, const char *name) {
    char *argument = options->arguments[options->at];
    if (options->only_operands || !starts_with(argument, name)) return NULL;
    char *rest = argument + strlen(name);
    return *rest == '\0' || *rest == '=' ? rest : NULL;
}

bool option_is(option_reader *options, const char *name) {
    const char *rest = after_name(options, name);
    if (rest && *rest) options_refuse(options, "%s takes no value", name);
    return rest != NULL;
}

bool option_takes(option_reader *options, const char *name) {
    char *rest = after_name(options, name);
    if (!rest) return false;
    options->name = name;
    options->value = NULL;
    if (*rest) {
        options->value = rest + 1;
    } else if (options->at + 1 < options->count &&
               !starts_with(options->arguments[options->at + 1], "--")) {
        options->value = options->arguments[++options->at];
    }
    if (!options->value || !*options->value) options_refuse(options, "%s needs a value", name);
    return true;
}

char *option_operand(option_reader *options) {
    char *argument = options->arguments[options->at];
    if (!options->only_operands && argument[0] == '-' && argument[1])
        options_refuse(options, "unknown option %s", argument);
    return argument;
}

void options_refuse(const option_reader *options, const char *format, ...) {
    char message[sizeof(problem)];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    fatal_input("%s\nSee 'ecsuite %s --help'.", message, options->command);
}

static _Noreturn void refuse_value(const option_reader *options, const problem *why) {
    options_refuse(options, "%s: %s", options->name, why->message);
}

static _Noreturn void refuse_range(const option_reader *options, const char *text,
                                   number_text least, number_text most) {
    options_refuse(options, "%s: %s is out of range; give %s to %s", options->name, text,
                   least.text, most.text);
}

static number_text format_real(double number) {
    number_text result;
    snprintf(result.text, sizeof result.text, "%.10g", number);
    return result;
}

static uint64_t count_within(const option_reader *options, const char *text, uint64_t least,
                             uint64_t most) {
    uint64_t count;
    problem why;
    if (!parse_count(text, &count, &why)) refuse_value(options, &why);
    if (count < least || count > most)
        refuse_range(options, text, format_count(least), format_count(most));
    return count;
}

uint64_t option_count(const option_reader *options, uint64_t least, uint64_t most) {
    return count_within(options, options->value, least, most);
}

uint64_t option_size(const option_reader *options, uint64_t least, uint64_t most) {
    uint64_t bytes;
    problem why;
    if (!parse_size(options->value, &bytes, &why)) refuse_value(options, &why);
    if (bytes < least || bytes > most)
        refuse_range(options, options->value, format_size(least), format_size(most));
    return bytes;
}

double option_real(const option_reader *options, double least, double most) {
    double number;
    problem why;
    if (!parse_real(options->value, &number, &why)) refuse_value(options, &why);
    if (number < least || number > most)
        refuse_range(options, options->value, format_real(least), format_real(most));
    return number;
}

void option_list(const option_reader *options, string_array *items) {
    char *list = xstrdup(options->value);
    for (char *rest = list; rest;) {
        char *item = trim(strsep(&rest, ","));
        if (!*item)
            options_refuse(options, "%s: '%s' has an empty item", options->name, options->value);
        size_t at = 0;
        while (at < items->count && strcmp(items->items[at], item) != 0) at++;
        if (at == items->count) array_push(items, xstrdup(item));
    }
    free(list);
}

void option_counts(const option_reader *options, uint64_t least, uint64_t most,
                   count_array *counts) {
    string_array items = {0};
    option_list(options, &items);
    for (size_t i = 1; i < items.count; i++)
        if (items.items[i][0] == '0' && items.items[i][1])
            options_refuse(options, "%s: commas part the counts in '%s'; write 10,000 as 10k",
                           options->name, options->value);
    for (size_t i = 0; i < items.count; i++) {
        uint64_t count = count_within(options, items.items[i], least, most);
        size_t at = 0;
        while (at < counts->count && counts->items[at] != count) at++;
        if (at == counts->count) array_push(counts, count);
    }
    string_array_free(&items);
}
