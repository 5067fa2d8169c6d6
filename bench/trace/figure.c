#include "bench/trace/figure.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <time.h>

#include "common/memory.h"
#include "common/text.h"

#define DIGITS "0123456789"

/* The mark at the start of `text`, with every kind of space as one and of apostrophe as another. */
static size_t read_mark(const char *text, char *mark) {
    static const struct {
        const char *text;
        char mark;
    } marks[] = {{",", ','},      {".", '.'},  {" ", ' '},       {"\u202f", ' '},
                 {"\u2009", ' '}, {"'", '\''}, {"\u2019", '\''}, {"_", '_'}};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (!starts_with(text, marks[i].text)) continue;
        *mark = marks[i].mark;
        return strlen(marks[i].text);
    }
    return 0;
}

static void append_digit(figure *self, char digit) {
    const bool fits = self->value < UINT64_MAX / 10 - 1;
    self->value = fits ? self->value * 10 + (uint64_t)(digit - '0') : UINT64_MAX;
}

/* Reads the groups that follow the first. They have three digits, or two in India's middle ones. */
static const char *read_groups(const char *at, figure *self) {
    char mark = 0;
    for (size_t length; (length = read_mark(at, &mark)) && (!self->mark || mark == self->mark);) {
        const char *group = at + length;
        const size_t digits = strspn(group, DIGITS);
        if (digits != 3 && !(digits == 2 && mark == ',' && group[2] == ',')) break;
        self->doubtful = !self->mark && (mark == ',' || mark == '.');
        self->mark = mark;
        for (at = group; at < group + digits; at++) append_digit(self, *at);
    }
    return at;
}

/* What the digits after a point or comma are worth, or 0 if there is none. */
static double decimals_at(const char *mark) {
    if (*mark != '.' && *mark != ',') return 0;
    double value = 0, place = 1;
    for (const char *digit = mark + 1; isdigit((unsigned char)*digit); digit++) {
        place /= 10;
        value += (*digit - '0') * place;
    }
    return value;
}

/* 1e+05 or 1.2E+03. */
static bool read_scientific(const char *text, figure *read) {
    if (strspn(text, DIGITS) == 0 || !strpbrk(text, "eE") || text[strspn(text, DIGITS ".eE+-")])
        return false;
    char *end;
    const double value = strtod(text, &end);
    if (*end) return false;
    read->kind = value == floor(value) ? FIGURE_WHOLE : FIGURE_FRACTION;
    read->real = value;
    read->value = value < 1e18 ? (uint64_t)value : UINT64_MAX;
    return true;
}

static figure read_unsigned(const char *text) {
    figure read = {.kind = FIGURE_WHOLE};
    if (read_scientific(text, &read)) return read;
    const size_t leading = strspn(text, DIGITS);
    for (size_t i = 0; i < leading; i++) append_digit(&read, text[i]);
    const char *at = text + leading;
    if (leading >= 1 && leading <= 3 && text[0] != '0') at = read_groups(at, &read);
    read.real = (double)read.value;
    if ((*at == '.' || *at == ',') && *at != read.mark && strspn(at + 1, DIGITS) > 0) {
        read.decimal_mark = *at;
        read.real += decimals_at(at);
        const size_t decimals = strspn(++at, DIGITS);
        if (strspn(at, "0") < decimals) read.kind = FIGURE_FRACTION;
        read.doubtful = false;
        at += decimals;
    }
    return at > text && *at == '\0' ? read : (figure){.kind = FIGURE_TEXT};
}

figure figure_read(const char *text) {
    static const char minus[] = "\u2212";
    /* A spreadsheet's mark for "keep this as text". */
    if (*text == '\'') text++;
    const size_t sign = *text == '-' ? 1 : starts_with(text, minus) ? strlen(minus) : 0;
    figure read = read_unsigned(text + sign + (*text == '+'));
    const bool zero = read.kind == FIGURE_WHOLE && read.value == 0;
    if (sign && read.kind != FIGURE_TEXT && !zero) read.kind = FIGURE_NEGATIVE;
    if (sign) read.real = -read.real;
    return read;
}

time_form time_read(const char *text, double *seconds) {
    static const struct {
        const char *format;
        time_form form;
    } formats[] = {
        {"%Y-%m-%dT%T", TIME_WITH_DATE},
        {"%Y-%m-%d %T", TIME_WITH_DATE},
        {"%Y/%m/%d %T", TIME_WITH_DATE},
        {"%Y.%m.%d %T", TIME_WITH_DATE},
        {"%T", TIME_OF_DAY},
        {"%M:%S", TIME_OF_DAY},
    };
    if (!strchr(text, ':')) return TIME_NONE;
    /* Days and months in either order are passed over. */
    const char *space = strchr(text, ' ');
    const char *after_date = space && space < strchr(text, ':') ? space : text;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const bool dated = formats[i].form == TIME_WITH_DATE;
        if (dated ? strspn(text, DIGITS) != 4 : strspn(text, DIGITS) == 0) continue;
        struct tm time = {.tm_year = 70, .tm_mday = 1};
        const char *rest = strptime(dated ? text : after_date, formats[i].format, &time);
        if (!rest) continue;
        *seconds = (double)timegm(&time) + decimals_at(rest);
        /* A clock with AM and PM starts again too. */
        return dated && strcasestr(rest, "m") ? TIME_OF_DAY : formats[i].form;
    }
    return TIME_NONE;
}
