/* Splits a file into cases, and reads their heads. */
#include "conformance/language/reader.h"

#include <ctype.h>
#include <string.h>

#include "common/limits.h"
#include "common/numbers.h"
#include "conformance/language/expand.h"

static bool read_name(line_reader *source, word_cursor words, written_case *out, problem *why) {
    if (word_count(words) != 1) return lines_problem(source, why, "a case has one name");
    if (strlen(*words.next) > LIMIT_LABEL_BYTES)
        return lines_problem(source, why, "a name is longer than the limit of %d bytes",
                             LIMIT_LABEL_BYTES);
    out->name = xstrdup(*words.next);
    return true;
}

static bool read_given(const char *topic, const char *value, case_premises *out, problem *why) {
    for (declared_limit limit = 0; limit < DECLARED_END; limit++) {
        if (strcmp(topic, declared_limit_topic(limit)) != 0) continue;
        if (out->has_limit[limit]) return problem_set(why, "%s is given twice", topic);
        out->has_limit[limit] = true;
        return parse_unsigned(value, &out->limits[limit], why);
    }
    claims checked;
    claims_init(&checked, "", "", "");
    if (!claims_declare(&checked, topic, value, "a case", why)) return false;
    for (choice which = 0; which < CHOICE_END; which++) {
        if (strcmp(topic, choice_topic(which)) != 0) continue;
        if (*out->choices[which]) return problem_set(why, "%s is given twice", topic);
        memcpy(out->choices[which], checked.choices[which], CLAIMS_VALUE_SIZE);
    }
    return true;
}

static bool read_head_word(const char *keyword, char *word, written_case *out, problem *why) {
    if (strcmp(keyword, "spec") == 0) {
        array_push(&out->clauses, xstrdup(word));
        return true;
    }
    if (strcmp(keyword, "given") == 0) {
        char *value = strchr(word, '=');
        if (!value) return problem_set(why, "'%s' is not of the form TOPIC=VALUE", word);
        *value = '\0';
        return read_given(word, value + 1, &out->premises, why);
    }
    for (feature which = 0; which < FEATURE_END; which++)
        if (strcmp(word, feature_name(which)) == 0) return out->premises.needs[which] = true;
    return problem_set(why, "'%s' is not a feature", word);
}

static bool read_anomaly(line_reader *source, word_cursor words, written_case *out, problem *why) {
    bool allowed = strcmp(words.end[-1], "allowed") == 0;
    if (out->anomaly || word_count(words) - allowed != 1)
        return lines_problem(source, why,
                             "a case has one anomaly, which only 'allowed' can follow");
    out->anomaly = xstrdup(*words.next);
    out->anomaly_allowed = allowed;
    return true;
}

static bool read_head_line(line_reader *source, word_cursor words, written_case *out,
                           problem *why) {
    const char *keyword = *words.next++;
    if (!words_left(&words)) return lines_problem(source, why, "nothing follows '%s'", keyword);
    if (strcmp(keyword, "anomaly") == 0) return read_anomaly(source, words, out, why);
    for (; words_left(&words); words.next++)
        if (!read_head_word(keyword, *words.next, out, why))
            return lines_problem(source, why, "%s", why->message);
    return true;
}

/* Comments and empty lines at the end of a case belong to the next one. */
static bool finish_case(written_case *self, uint64_t budget, problem *why) {
    while (self->lines.count > 1) {
        const char *last = self->lines.items[self->lines.count - 1];
        last += strspn(last, " \t");
        if (*last && *last != '#') break;
        free(self->lines.items[--self->lines.count]);
    }
    if (budget == HEADS_ONLY) return true;
    script steps = {0};
    bool expands = case_expand(self, budget, &steps, why);
    bool is_empty = steps.steps.count == 0;
    self->profile = profile_of_steps(&steps.steps);
    script_free(&steps);
    if (expands && is_empty)
        return problem_set(why, "%s:%zu: the case has no operation", self->file, self->line);
    return expands;
}

typedef struct file_reader {
    line_reader *source;
    case_array *cases;
    size_t first_case;
    uint64_t budget;
    bool in_body;
    word_array words;
} file_reader;

static written_case *current_case(const file_reader *self) {
    return self->cases->count > self->first_case ? &self->cases->items[self->cases->count - 1]
                                                 : NULL;
}

static bool read_line(file_reader *self, char *line, problem *why) {
    line[strcspn(line, "#")] = '\0';
    word_cursor words = split_words(line, &self->words);
    if (!words_left(&words)) return true;
    written_case *current = current_case(self);

    if (strcmp(*words.next, "case") == 0) {
        if (current && !finish_case(current, self->budget, why)) return false;
        written_case next = {.file = xstrdup(self->source->name), .line = self->source->number};
        array_push(self->cases, next);
        self->in_body = false;
        words.next++;
        return read_name(self->source, words, current_case(self), why);
    }
    if (!current) return lines_problem(self->source, why, "expected 'case NAME' first");
    if (!is_head_keyword(*words.next)) return self->in_body = true;
    if (self->in_body)
        return lines_problem(self->source, why, "'%s' must come before the case's operations",
                             *words.next);
    return read_head_line(self->source, words, current, why);
}

bool cases_read(line_reader *source, uint64_t budget, case_array *cases, problem *why) {
    file_reader reader = {source, cases, cases->count, .budget = budget};
    bool read = true;
    for (char *line; read && (line = lines_next(source));) {
        size_t length = strlen(with_plain_spaces(line));
        while (length > 0 && isblank((uint8_t)line[length - 1])) length--;
        char *as_written = xstrndup(line, length);
        read = read_line(&reader, line, why);
        written_case *current = current_case(&reader);
        if (current)
            array_push(&current->lines, as_written);
        else
            free(as_written);
    }
    array_free(&reader.words);
    return read && (!current_case(&reader) || finish_case(current_case(&reader), budget, why));
}

void case_free(written_case *self) {
    free(self->name);
    free(self->file);
    free(self->anomaly);
    string_array_free(&self->lines);
    string_array_free(&self->clauses);
}

void cases_free(case_array *cases) {
    for (size_t i = 0; i < cases->count; i++) case_free(&cases->items[i]);
    array_free(cases);
}

char *case_text(const written_case *self) {
    text_buffer text = {0};
    for (size_t i = 0; i < self->lines.count; i++) text_format(&text, "%s\n", self->lines.items[i]);
    return text_take(&text);
}

char *case_line(const written_case *self, size_t number) {
    size_t index = number - self->line;
    const char *line = index < self->lines.count ? self->lines.items[index] : "";
    char *uncommented = xstrndup(line, strcspn(line, "#"));
    char *trimmed = xstrdup(trim(uncommented));
    free(uncommented);
    return trimmed;
}
