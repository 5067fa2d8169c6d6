/* Unrolls a case's repeats, and reads each resulting line as a step. */
#include "conformance/language/expand.h"
#include "common/limits.h"

#include <string.h>

#include "conformance/language/counters.h"
#include "conformance/language/reader.h"

typedef struct expansion {
    parser parser;
    const written_case *source;
    text_buffer line;
    word_array words;
} expansion;

word_cursor split_words(char *line, word_array *storage) {
    storage->count = 0;
    array_reserve(storage, 1);
    for (char *word; (word = strsep(&line, " \t"));)
        if (*word) array_push(storage, word);
    return (word_cursor){storage->items, storage->items + storage->count};
}

bool is_head_keyword(const char *word) {
    return strcmp(word, "spec") == 0 || strcmp(word, "given") == 0 || strcmp(word, "needs") == 0 ||
           strcmp(word, "anomaly") == 0;
}

static bool starts_with_word(const char *line, const char *word) {
    line += strspn(line, " \t");
    return starts_with(line, word) && strchr(" \t#", line[strlen(word)]);
}

/* The index of the `end` that closes the repeat at `index`, or 0. */
static size_t find_end(const string_array *lines, size_t index) {
    for (size_t open = 0; index < lines->count; index++) {
        open += starts_with_word(lines->items[index], "repeat");
        open -= starts_with_word(lines->items[index], "end");
        if (open == 0) return index;
    }
    return 0;
}

/* Where the expansion stands: inside which repeats, and how many turns they make in all. */
typedef struct nesting {
    const counter *innermost;
    int depth;
    uint64_t turns;
} nesting;

static bool check_end(expansion *self, size_t index) {
    const char *rest = strstr(self->source->lines.items[index], "end") + strlen("end");
    if (strchr("#", rest[strspn(rest, " \t")])) return true;
    self->parser.line = self->source->line + index;
    return parser_fail(&self->parser, "nothing can follow 'end'");
}

static bool expand_lines(expansion *self, size_t first, size_t end, nesting around);

static bool expand_repeat(expansion *self, word_cursor words, size_t index, size_t end,
                          nesting around) {
    parser *reader = &self->parser;
    char *dots = word_count(words) == 3 ? strstr(words.next[2], "..") : NULL;
    if (!dots || words.next[1][counter_name_length(words.next[1])])
        return parser_fail(reader, "expected 'repeat COUNTER FIRST..LAST', with a counter of "
                                   "lower-case letters");
    *dots = '\0';
    int64_t first, last;
    if (!read_integer(reader, words.next[2], INT64_MIN / 2, INT64_MAX / 2, &first) ||
        !read_integer(reader, dots + 2, INT64_MIN / 2, INT64_MAX / 2, &last))
        return false;
    if (last < first - 1) return parser_fail(reader, "a repeat must not end before it starts");
    if (around.depth == LIMIT_NESTED_REPEATS)
        return parser_fail(reader, "repeats nest past the limit of %d", LIMIT_NESTED_REPEATS);

    /* Refuses a nest that is too large at once, not after unrolling all that fits. */
    uint64_t turns = (uint64_t)(last - first) + 1;
    if (turns > reader->budget / around.turns) return parser_spend(reader, UINT64_MAX);

    char *name = xstrdup(words.next[1]);
    counter turn = {name, first, around.innermost};
    nesting inside = {&turn, around.depth + 1, around.turns * turns};
    bool expanded = true;
    for (; expanded && turn.value <= last; turn.value++)
        expanded = (index + 1 < end || parser_spend(reader, 1)) &&
                   expand_lines(self, index + 1, end, inside);
    free(name);
    return expanded;
}

static bool expand_lines(expansion *self, size_t first, size_t end, nesting around) {
    parser *reader = &self->parser;
    const string_array *lines = &self->source->lines;
    for (size_t index = first; index < end; index++) {
        reader->line = self->source->line + index;
        if (!parser_spend(reader, 1 + strlen(lines->items[index]) / 256)) return false;
        text_truncate(&self->line, 0);
        if (!counters_substitute(around.innermost, lines->items[index], &self->line, reader->why))
            return parser_fail(reader, "%s", reader->why->message);
        if (self->line.length == 0) continue;
        word_cursor words = split_words(self->line.bytes, &self->words);
        if (!words_left(&words) || is_head_keyword(*words.next)) continue;

        if (strcmp(*words.next, "end") == 0) return parser_fail(reader, "'end' closes no repeat");
        if (strcmp(*words.next, "repeat") == 0) {
            size_t closing = find_end(lines, index);
            if (!closing) return parser_fail(reader, "this repeat has no 'end'");
            if (!parser_spend(reader, (closing - index) / 64) || !check_end(self, closing) ||
                !expand_repeat(self, words, index, closing, around))
                return false;
            index = closing;
            continue;
        }
        step next;
        if (!read_statement(reader, words, &next)) return false;
        array_push(&reader->out->steps, next);
    }
    return true;
}

bool case_expand(const written_case *self, uint64_t budget, script *out, problem *why) {
    expansion work = {.source = self};
    parser_start(&work.parser, out, self->file, budget, why);
    bool expanded = expand_lines(&work, 1, self->lines.count, (nesting){.turns = 1});
    parser_free(&work.parser);
    text_free(&work.line);
    array_free(&work.words);
    return expanded;
}
