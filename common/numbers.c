#include "common/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/limits.h"
#include "common/memory.h"
#include "common/text.h"

#define DIGITS "0123456789"

typedef struct unit {
    const char *suffix;
    uint64_t factor;
} unit;

typedef struct notation {
    const char *description;
    const unit *units; /* ends with a null suffix */
    bool must_be_whole;
} notation;

static const unit no_units[] = {{"", 1}, {0}};
static const unit count_units[] = {{"", 1}, {"k", 1000}, {"M", 1000000}, {"G", 1000000000}, {0}};
static const unit size_units[] = {
    {"", 1},    {"B", 1},   {"KiB", KIB}, {"MiB", MIB},    {"GiB", GIB},       {"K", KIB},
    {"M", MIB}, {"G", GIB}, {"kB", 1000}, {"MB", 1000000}, {"GB", 1000000000}, {0},
};

static bool parse_scaled(const char *text, const notation *form, uint64_t *value, problem *why) {
    size_t whole = strspn(text, DIGITS);
    if (text[0] == '-' && strspn(text + 1, DIGITS))
        return problem_set(why, "'%.80s' is negative", text);

    bool has_units = form->units != no_units;
    size_t decimals = has_units && text[whole] == '.' ? strspn(text + whole + 1, DIGITS) : 0;
    const char *end = text + whole + (decimals ? decimals + 1 : 0);
    const char *suffix = end + (has_units && end[0] == ' ' && end[1]);
    const unit *found = form->units;
    while (found->suffix && strcasecmp(found->suffix, suffix) != 0) found++;
    /* Without a unit, 10.000 is ten to some people and ten thousand to others. */
    if (!whole || !found->suffix || decimals > 9 || (decimals && found->factor == 1))
        return problem_set(why, "'%.80s' is not %s", text, form->description);

    __uint128_t number = 0;
    uint64_t divisor = 1;
    for (const char *digit = text; digit < end; digit++) {
        if (*digit == '.') continue;
        number = number * 10 + (unsigned)(*digit - '0');
        if (digit > text + whole) divisor *= 10;
        if (number / divisor > UINT64_MAX) return problem_set(why, "'%.80s' is too large", text);
    }
    number *= found->factor;
    if (number / divisor > UINT64_MAX) return problem_set(why, "'%.80s' is too large", text);
    if (form->must_be_whole && number % divisor)
        return problem_set(why, "'%.80s' is not a whole number", text);
    *value = (uint64_t)(number / divisor);
    return true;
}

bool parse_unsigned(const char *text, uint64_t *value, problem *why) {
    return parse_scaled(text, &(notation){"a whole number", no_units, true}, value, why);
}

bool parse_signed(const char *text, int64_t *value, problem *why) {
    bool negative = text[0] == '-';
    const char *digits = text + negative;
    if (!*digits || digits[strspn(digits, DIGITS)])
        return problem_set(why, "'%.80s' is not a whole number", text);
    uint64_t magnitude = 0;
    if (!parse_unsigned(digits, &magnitude, why) || magnitude > (uint64_t)INT64_MAX + negative)
        return problem_set(why, "'%.80s' is too large", text);
    *value = (int64_t)(negative ? 0 - magnitude : magnitude);
    return true;
}

bool parse_count(const char *text, uint64_t *value, problem *why) {
    static const notation form = {"a count such as 500, 10k or 1M", count_units, true};
    return parse_scaled(text, &form, value, why);
}

bool parse_size(const char *text, uint64_t *bytes, problem *why) {
    static const notation form = {"a size such as 512, 64KiB or 2MiB", size_units, false};
    return parse_scaled(text, &form, bytes, why);
}

bool parse_real(const char *text, double *value, problem *why) {
    char *end;
    double number = strtod(text, &end);
    if (end == text || *end || text[strspn(text, DIGITS ".eE+-")])
        return problem_set(why, "'%.80s' is not a number", text);
    if (!isfinite(number)) return problem_set(why, "'%.80s' is too large", text);
    *value = number;
    return true;
}

number_text format_count(uint64_t count) {
    const unit *best = count_units;
    for (const unit *next = count_units; count && next->suffix; next++)
        if (count % next->factor == 0) best = next;
    number_text result;
    snprintf(result.text, sizeof result.text, "%" PRIu64 "%s", count / best->factor, best->suffix);
    return result;
}

number_text format_grouped(uint64_t count) {
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    number_text result = {0};
    char *next = result.text;
    for (int i = 0; i < length; i++) {
        if (i && (length - i) % 3 == 0) *next++ = ',';
        *next++ = digits[i];
    }
    return result;
}

number_text format_amount(uint64_t count, const char *noun) {
    number_text result = format_grouped(count);
    const bool y_to_ies = count != 1 && ends_with(noun, "y");
    const char *ending = y_to_ies ? "ies" : count != 1 ? "s" : "";
    const size_t used = strlen(result.text);
    snprintf(result.text + used, sizeof result.text - used, " %.*s%s", (int)strlen(noun) - y_to_ies,
             noun, ending);
    return result;
}

number_text format_size(uint64_t bytes) {
    static const char *const names[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    double amount = (double)bytes;
    size_t step = 0;
    for (; amount >= 1023.95 && step + 1 < COUNT_OF(names); step++) amount /= 1024;
    number_text result;
    snprintf(result.text, sizeof result.text, "%.*f %s", step ? 1 : 0, amount, names[step]);
    return result;
}

number_text format_duration(double ns) {
    static const char *const units[] = {"ns", "us", "ms", "s"};
    size_t scale = 0;
    double amount = ns;
    for (; amount >= 999.5 && scale + 1 < COUNT_OF(units); scale++) amount /= 1000;
    const int decimals = scale == 0 || amount >= 99.95 ? 0 : amount >= 9.995 ? 1 : 2;
    number_text result;
    snprintf(result.text, sizeof result.text, "%.*f %s", decimals, amount, units[scale]);
    return result;
}
