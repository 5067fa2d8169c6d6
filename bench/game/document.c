#include "bench/game/document.h"

#include <ctype.h>
#include <string.h>

#include "common/limits.h"
#include "common/memory.h"
#include "common/numbers.h"
#include "common/text.h"

/* libyaml's time grows with the square of the nesting, and of the anchors. */
enum { DEEPEST_NESTING = 16, MOST_ANCHORS = 4096 };

static size_t line_at(const text_buffer *text, size_t offset) {
    size_t line = 1;
    for (size_t i = 0; i < offset && i < text->length; i++) line += text->bytes[i] == '\n';
    return line;
}

static char after_indent(const text_buffer *text, size_t number) {
    const char *line = text_string(text);
    for (size_t i = 1; i < number && strchr(line, '\n'); i++) line = strchr(line, '\n') + 1;
    return line[strspn(line, " ")];
}

static bool explain(const char *name, const text_buffer *text, const yaml_parser_t *parser,
                    problem *why) {
    size_t line = parser->error == YAML_READER_ERROR ? line_at(text, parser->problem_offset)
                                                     : parser->problem_mark.line + 1;
    const size_t last = line_at(text, text->length) - 1;
    if (line > last) line = last;
    if (after_indent(text, line) == '`')
        return problem_set(why, "%s:%zu: a Markdown fence is no YAML; delete it", name, line);
    if (after_indent(text, line) == '\t')
        return problem_set(why, "%s:%zu: the line is indented by a tab; YAML takes spaces", name,
                           line);
    problem_set(why, "%s:%zu: not YAML: %s", name, line,
                parser->problem ? parser->problem : "no memory");
    if (parser->context && parser->context_mark.line + 1 != line)
        problem_set(why, "%s, %s that starts on line %zu", why->message, parser->context,
                    parser->context_mark.line + 1);
    return false;
}

static yaml_parser_t *parser_new(const text_buffer *text) {
    yaml_parser_t *parser = xmalloc(sizeof *parser);
    if (!yaml_parser_initialize(parser)) fatal_broken("out of memory");
    yaml_parser_set_input_string(parser, (const yaml_char_t *)text_string(text), text->length);
    return parser;
}

static void parser_free(yaml_parser_t *parser) {
    yaml_parser_delete(parser);
    free(parser);
}

static bool has_anchor(const yaml_event_t *event) {
    return (event->type == YAML_SCALAR_EVENT && event->data.scalar.anchor) ||
           (event->type == YAML_SEQUENCE_START_EVENT && event->data.sequence_start.anchor) ||
           (event->type == YAML_MAPPING_START_EVENT && event->data.mapping_start.anchor);
}

static bool check_outline(const char *name, const text_buffer *text, problem *why) {
    yaml_parser_t *parser = parser_new(text);
    int depth = 0, documents = 0, anchors = 0;
    bool good = true;
    for (bool ended = false; good && !ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) {
            good = explain(name, text, parser, why);
            break;
        }
        const bool opens =
            event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT;
        documents += opens && depth == 0;
        depth += opens;
        depth -= event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT;
        anchors += has_anchor(&event);
        const char *mistake = depth > DEEPEST_NESTING  ? "it is nested too deeply"
                              : anchors > MOST_ANCHORS ? "there are too many anchors"
                              : documents > 1 ? "a second document starts; a file holds one game"
                                              : NULL;
        if (mistake)
            good = problem_set(why, "%s:%zu: %s", name, event.start_mark.line + 1, mistake);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    parser_free(parser);
    return good;
}

static bool gather(line_reader *lines, text_buffer *text, problem *why) {
    for (char *line; (line = lines_next(lines));) {
        /* A comment in another encoding is harmless. */
        char *repaired = utf8_repaired(line, strlen(line));
        text_format(text, "%s\n", with_plain_spaces(repaired));
        free(repaired);
        if (text->length > LIMIT_GAME_FILE_BYTES)
            return lines_problem(lines, why, "the file is larger than the limit of %s",
                                 format_size(LIMIT_GAME_FILE_BYTES).text);
    }
    return true;
}

bool document_open(document *self, line_reader *lines, problem *why) {
    *self = (document){.name = lines->name, .why = why};
    text_buffer text = {0};
    bool good = gather(lines, &text, why) && check_outline(self->name, &text, why);
    if (good) {
        yaml_parser_t *parser = parser_new(&text);
        good = yaml_parser_load(parser, &self->tree) || explain(self->name, &text, parser, why);
        parser_free(parser);
    }
    if (good) self->root = yaml_document_get_root_node(&self->tree);
    text_free(&text);
    return good;
}

void document_close(document *self) {
    yaml_document_delete(&self->tree);
}

void document_refuse(document *self, node *where, const char *format, ...) {
    if (self->failed) return;
    self->failed = true;
    text_buffer cause = {0};
    va_list values;
    va_start(values, format);
    text_vformat(&cause, format, values);
    va_end(values);
    problem_set(self->why, "%s:%zu: %s", self->name, where ? where->start_mark.line + 1 : 1,
                text_string(&cause));
    text_free(&cause);
}

static const char *text_of(node *value) {
    return value && value->type == YAML_SCALAR_NODE ? (const char *)value->data.scalar.value : NULL;
}

bool node_is_empty(node *value) {
    const char *text = text_of(value);
    return !value || (text && value->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                      (!*text || strcmp(text, "~") == 0 || strcmp(text, "null") == 0));
}

bool node_is_map(node *value) {
    return value && value->type == YAML_MAPPING_NODE;
}

static size_t entry_count(node *map) {
    return node_is_map(map) ? (size_t)(map->data.mapping.pairs.top - map->data.mapping.pairs.start)
                            : 0;
}

map_entry map_entry_at(document *self, node *map, size_t position) {
    const yaml_node_pair_t *pair = &map->data.mapping.pairs.start[position];
    node *key = yaml_document_get_node(&self->tree, pair->key);
    return (map_entry){key, yaml_document_get_node(&self->tree, pair->value),
                       read_text(self, key, "a key")};
}

static int by_name_then_line(const void *left, const void *right) {
    const map_entry *a = left, *b = right;
    const int order = strcmp(a->name, b->name);
    return order ? order : (a->key > b->key) - (a->key < b->key);
}

size_t read_map(document *self, node *map, const char *what) {
    if (!node_is_empty(map) && !node_is_map(map))
        document_refuse(self, map, "%s must be keys with values, as in {key: value}", what);
    const size_t count = self->failed ? 0 : entry_count(map);
    map_entry *sorted = xcalloc(count, sizeof *sorted);
    for (size_t i = 0; i < count; i++) sorted[i] = map_entry_at(self, map, i);
    qsort(sorted, count, sizeof *sorted, by_name_then_line);
    for (size_t i = 1; i < count; i++)
        if (strcmp(sorted[i - 1].name, sorted[i].name) == 0)
            document_refuse(self, sorted[i].key, "'%.60s' comes twice in %s; first on line %zu",
                            sorted[i].name, what, sorted[i - 1].key->start_mark.line + 1);
    free(sorted);
    return self->failed ? 0 : count;
}

static uint32_t position_among(const char *text, const char *const *words) {
    uint32_t position = 0;
    while (words[position] && strcmp(words[position], text) != 0) position++;
    return position;
}

static char *listed(const char *const *words, const char *last_joint) {
    text_buffer list = {0};
    for (size_t i = 0; words[i]; i++)
        text_format(&list, "%s%s", i == 0 ? "" : words[i + 1] ? ", " : last_joint, words[i]);
    return text_take(&list);
}

void read_record(document *self, node *map, const char *what, const char *const *keys) {
    for (size_t i = 0, count = read_map(self, map, what); i < count && !self->failed; i++) {
        const map_entry entry = map_entry_at(self, map, i);
        if (keys[position_among(entry.name, keys)]) continue;
        char *known = listed(keys, " and ");
        const char *hint = isdigit((unsigned char)*entry.name) ? ". Write numbers without commas"
                           : strchr(entry.name, ':')           ? ". Put a space after the colon"
                                                               : "";
        document_refuse(self, entry.key, "unknown key '%.60s' in %s: there are %s%s", entry.name,
                        what, known, hint);
        free(known);
    }
}

node *map_value(document *self, node *map, const char *key) {
    for (size_t i = 0; i < entry_count(map); i++) {
        const map_entry entry = map_entry_at(self, map, i);
        if (strcmp(entry.name, key) == 0) return entry.value;
    }
    return NULL;
}

size_t read_list(node *list) {
    if (node_is_empty(list)) return 0;
    if (list->type != YAML_SEQUENCE_NODE) return 1;
    return (size_t)(list->data.sequence.items.top - list->data.sequence.items.start);
}

node *list_item(document *self, node *list, size_t position) {
    if (list->type != YAML_SEQUENCE_NODE) return list;
    return yaml_document_get_node(&self->tree, list->data.sequence.items.start[position]);
}

const char *read_text(document *self, node *value, const char *what) {
    const char *text = text_of(value);
    if (!text) document_refuse(self, value, "%s must be one word or number", what);
    if (text && !*text) document_refuse(self, value, "%s has no value", what);
    return text ? text : "";
}

uint32_t read_word(document *self, node *value, const char *what, const char *const *words) {
    if (!value) return 0;
    const char *text = read_text(self, value, what);
    const uint32_t position = position_among(text, words);
    if (words[position]) return position;
    char *known = listed(words, " or ");
    document_refuse(self, value, "%s is %s, not '%.60s'", what, known, text);
    free(known);
    return 0;
}

uint32_t read_count(document *self, node *value, const char *what, uint64_t least, uint64_t most) {
    const char *text = read_text(self, value, what);
    uint64_t count = least;
    problem why;
    if (!parse_count(text, &count, &why))
        document_refuse(self, value, "%s: %s", what, why.message);
    else if (count > most)
        document_refuse(self, value, "%s is %s, over the limit of %s", what,
                        format_grouped(count).text, format_grouped(most).text);
    else if (count < least)
        document_refuse(self, value, "%s must be at least %s", what, format_grouped(least).text);
    return (uint32_t)(self->failed ? least : count);
}

uint32_t read_size(document *self, node *value, const char *what, uint64_t most) {
    const char *text = read_text(self, value, what);
    uint64_t size = 0;
    problem why;
    if (!parse_size(text, &size, &why))
        document_refuse(self, value, "%s: %s", what, why.message);
    else if (size > most)
        document_refuse(self, value, "%s is %.60s, over the limit of %s bytes", what, text,
                        format_grouped(most).text);
    return (uint32_t)(self->failed ? 0 : size);
}

double read_share(document *self, node *value, const char *what) {
    const char *text = read_text(self, value, what);
    const bool percent = ends_with(text, "%");
    char *number = xstrndup(text, strlen(text) - percent);
    double share = 0;
    problem why;
    if (!parse_real(trim(number), &share, &why) || share < 0)
        document_refuse(self, value, "%s must be a share, such as 2%% or 0.02, not '%.60s'", what,
                        text);
    else if (percent && share > 100)
        document_refuse(self, value, "%s is %.60s; a share is at most 100%%", what, text);
    else if (!percent && share >= 1)
        document_refuse(self, value, "%s is a share, at most 100%%: write '%.60s' with a %% sign",
                        what, text);
    free(number);
    return self->failed ? 0 : percent ? share / 100 : share;
}
