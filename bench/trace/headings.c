#include "bench/trace/headings.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "common/memory.h"

/* Sets of these tell which kinds of word a text has. */
enum {
    LIVE = 1 << 0,
    ENTITIES = 1 << 1,
    COUNT = 1 << 2,
    VALUE = 1 << 3,
    FRAME = 1 << 4,
    TIMESTAMP = 1 << 5,
    TIME = 1 << 6,
    INDEX = 1 << 7,
    TYPE = 1 << 8,
    COUNTER = 1 << 9,
    NAME = 1 << 10,
    TOTAL = 1 << 11,
    STATISTIC = 1 << 12,
    OTHER_FIGURE = 1 << 13,
    FILLER = 1 << 14,
    UNKNOWN = 1 << 15,
};

static const struct {
    unsigned kind;
    const char *words;
} vocabulary[] = {
    {LIVE, "live alive living"},
    {ENTITIES, "entities entity population"},
    {COUNT, "count"},
    {VALUE, "value"},
    {FRAME, "frame frames tick ticks step"},
    {TIMESTAMP, "timestamp stamp elapsed since date datetime"},
    {TIME, "time t ns us ms s sec second seconds"},
    {INDEX, "index id"},
    {TYPE, "archetype type kind class category prefab species"},
    {COUNTER, "counter metric stat plot series variable key component"},
    {NAME, "name"},
    {TOTAL, "total totals sum subtotal all overall"},
    {STATISTIC, "average avg mean median min minimum max maximum peak"},
    {OTHER_FIGURE, "fps dt duration exec bytes kb mb kib mib memory draw calls spawned created "
                   "destroyed despawned added removed delta cumulative capacity k thousands"},
    {FILLER, "n no nr num number of per active start grand types"},
};

static unsigned kind_of_word(const char *word, size_t length) {
    for (size_t i = 0; i < COUNT_OF(vocabulary); i++)
        for (const char *at = vocabulary[i].words; *at; at += strcspn(at, " "), at += *at == ' ')
            if (strncasecmp(at, word, length) == 0 && strcspn(at, " ") == length)
                return vocabulary[i].kind;
    return UNKNOWN;
}

/* Words end at anything but a letter, and where a capital follows a small letter. */
static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalpha((unsigned char)text[length])) {
        length++;
        if (islower((unsigned char)text[length - 1]) && isupper((unsigned char)text[length])) break;
    }
    return length;
}

static unsigned kinds_of_word_in(const char *text) {
    unsigned kinds = 0;
    while (*text) {
        const size_t length = word_length(text);
        if (length) kinds |= kind_of_word(text, length);
        text += length ? length : 1;
    }
    return kinds;
}

/* Every word must be known: "hidden entities" is not the column that is wanted. */
meaning meaning_of(const char *heading) {
    const unsigned has = kinds_of_word_in(heading);
    if (has & OTHER_FIGURE) return MEANS_OTHER_FIGURE;
    if (has & (UNKNOWN | STATISTIC)) return MEANS_UNKNOWN;
    if (has & TYPE) return has & (COUNT | LIVE) ? MEANS_UNKNOWN : MEANS_TYPE;
    if (has & NAME) return MEANS_COUNTER;
    if (has & (LIVE | ENTITIES) && has & INDEX) return MEANS_OTHER_FIGURE;
    if (has & LIVE) return MEANS_LIVE;
    if (has & ENTITIES) return MEANS_ENTITIES;
    if (has & TIMESTAMP) return MEANS_TIMESTAMP;
    if (has & FRAME) return has & TIME ? MEANS_OTHER_FIGURE : MEANS_FRAME;
    if (has & TIME) return MEANS_TIME;
    if (has & COUNT) return has & COUNTER ? MEANS_UNKNOWN : MEANS_COUNT;
    if (has & VALUE) return MEANS_VALUE;
    if (has & COUNTER) return MEANS_COUNTER;
    return has & INDEX ? MEANS_INDEX : MEANS_UNKNOWN;
}

static bool says_only(const char *label, unsigned kinds) {
    const unsigned has = kinds_of_word_in(label);
    return has & kinds && !(has & ~(kinds | FILLER));
}

bool is_total_label(const char *label) {
    return says_only(label, TOTAL);
}

bool is_summary_label(const char *label) {
    return says_only(label, TOTAL | STATISTIC);
}
