#include "bench/game/game_file.h"

#include <ctype.h>
#include <strings.h>

#include "bench/game/document.h"
#include "common/files.h"
#include "common/limits.h"
#include "common/numbers.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct reading {
    document file;
    game *game;
    node *kinds;
} reading;

/* The position in the array of the item that has this name; else a refusal, and 0. */
#define FIND(self, array, noun, where)                                                             \
    find_named(self, (const char *)(array).items, (array).count, sizeof *(array).items, noun, where)

static void refuse_built_in(document *file, node *where, const char *name) {
    if (strcasecmp(name, "position") == 0 || strcasecmp(name, "velocity") == 0)
        document_refuse(file, where, "every entity has %s already; leave it out", name);
}

static uint32_t find_named(reading *self, const char *items, size_t count, size_t item_size,
                           const char *noun, node *where) {
    const char *name = read_text(&self->file, where, "a name");
    for (uint32_t i = 0; i < count && !self->file.failed; i++)
        if (strcmp(*(char *const *)(items + i * item_size), name) == 0) return i;
    refuse_built_in(&self->file, where, name);
    document_refuse(&self->file, where, "unknown %s '%.60s': it is not under '%ss'", noun, name,
                    noun);
    return 0;
}

_Static_assert(offsetof(game_component, name) == 0 && offsetof(game_kind, name) == 0 &&
                   offsetof(game_relation, name) == 0,
               "find_named() reads the first member");

static uint32_t find_component(reading *self, node *where) {
    return FIND(self, self->game->components, "component", where);
}

static uint32_t find_kind(reading *self, node *where) {
    return FIND(self, self->game->kinds, "kind", where);
}

/* The value of a key that must be there. */
static node *required(document *file, node *map, node *owner, const char *key, const char *what) {
    node *value = map_value(file, map, key);
    if (!value) document_refuse(file, owner, "%s needs '%s'", what, key);
    return value;
}

static void read_component(reading *self, map_entry entry) {
    document *file = &self->file;
    game_component made = {.first_type = self->game->type_count, .count = 1};
    node *size = entry.value;
    refuse_built_in(file, entry.key, entry.name);
    if (node_is_map(entry.value) || node_is_empty(entry.value)) {
        read_record(file, entry.value, "a component", WORDS("size", "count", "churn", "toggle"));
        size = required(file, entry.value, entry.key, "size", "a component");
    }
    made.size = read_size(file, size, "the size", ECSUITE_GAME_LARGEST_TYPE);
    node *count = map_value(file, entry.value, "count");
    if (count) made.count = read_count(file, count, "the count", 1, LIMIT_GAME_TYPES);
    made.churns =
        read_word(file, map_value(file, entry.value, "churn"), "churn", WORDS("low", "high"));
    made.disables = read_word(file, map_value(file, entry.value, "toggle"), "toggle",
                              WORDS("remove", "disable"));
    self->game->type_count += made.count;
    if (self->game->type_count > LIMIT_GAME_TYPES)
        document_refuse(file, entry.key, "the game has more types than the limit of %s",
                        format_grouped(LIMIT_GAME_TYPES).text);
    made.name = xstrdup(entry.name);
    array_push(&self->game->components, made);
}

static bool contains(const number_array *numbers, uint32_t wanted) {
    for (size_t i = 0; i < numbers->count; i++)
        if (numbers->items[i] == wanted) return true;
    return false;
}

static number_array read_component_list(reading *self, node *list, const char *what, size_t most) {
    number_array found = {0};
    if (read_list(list) > most)
        document_refuse(&self->file, list, "'%s' has more components than the limit of %zu", what,
                        most);
    for (size_t i = 0; i < read_list(list) && !self->file.failed; i++) {
        node *item = list_item(&self->file, list, i);
        const uint32_t component = find_component(self, item);
        if (contains(&found, component))
            document_refuse(&self->file, item, "'%s' names '%.60s' twice", what,
                            self->game->components.items[component].name);
        array_push(&found, component);
    }
    return found;
}

static char *path_beside(const char *file, const char *name) {
    const char *slash = strrchr(file, '/');
    if (!slash || *name == '/') return xstrdup(name);
    return xformat("%.*s/%s", (int)(slash - file), file, name);
}

static void read_live(reading *self, node *live, node *column, game_kind *kind) {
    document *file = &self->file;
    const char *text = read_text(file, live, "live");
    const char *heading = column ? read_text(file, column, "the column") : NULL;
    char *path = path_beside(file->name, text);
    const bool is_number = isdigit((unsigned char)*text) || *text == '-';
    const bool is_file = file_exists(path) && !is_folder(path) && (!is_number || strchr(text, '.'));
    problem why;
    if (file->failed) {
        free(path);
        return;
    }
    if (is_file) {
        if (trace_file(path, heading, &kind->live, &why))
            array_push(&self->game->notes, xformat("%s: %s", text, trim(kind->live.reading.bytes)));
        else
            document_refuse(file, live, "%s", why.message);
    } else if (is_number) {
        array_push(&kind->live.frames,
                   (lab_frame){.live = read_count(file, live, "live", 0, LIMIT_ENTITIES)});
    } else {
        const uint32_t frames = self->game->frames ? self->game->frames : USUAL_FRAMES;
        if (!trace_shape(text, frames, &kind->live, &why))
            document_refuse(file, live, "%s", why.message);
    }
    kind->live.name = NULL;
    free(path);
}

static game_brood read_brood(reading *self, map_entry entry) {
    document *file = &self->file;
    game_brood brood = {.kind = find_kind(self, entry.key)};
    char *fewest = xstrdup(read_text(file, entry.value, "the number of children"));
    char *dash = strchr(fewest, '-');
    if (dash) *dash = '\0';
    uint64_t least = 0, most = 0;
    problem why;
    if (!parse_count(trim(fewest), &least, &why) ||
        !parse_count(trim(dash ? dash + 1 : fewest), &most, &why) || least > most)
        document_refuse(file, entry.value, "children take a number or a range, such as 5 or 1-5");
    if (most > LIMIT_ENTITIES)
        document_refuse(file, entry.value, "there are more children than the limit of %s",
                        format_grouped(LIMIT_ENTITIES).text);
    free(fewest);
    brood.fewest = (uint32_t)least;
    brood.most = (uint32_t)most;
    return brood;
}

static void read_kind(reading *self, node *map, game_kind *kind) {
    document *file = &self->file;
    read_record(file, map, "a kind", WORDS("has", "live", "lifetime", "children", "column"));
    number_array has =
        read_component_list(self, map_value(file, map, "has"), "has", LIMIT_GAME_HAS);
    for (size_t i = 0; i < has.count; i++) array_push(&kind->has, (game_holding){has.items[i], 1});
    array_free(&has);

    node *live = map_value(file, map, "live"), *lifetime = map_value(file, map, "lifetime");
    node *column = map_value(file, map, "column");
    if (live) read_live(self, live, column, kind);
    if (column && !kind->live.reading.bytes)
        document_refuse(file, column, "'column' is for a CSV file in 'live'");
    if (lifetime) kind->lifetime = read_count(file, lifetime, "the lifetime", 1, LIMIT_FRAMES);
    node *children = map_value(file, map, "children");
    for (size_t i = 0, count = read_map(file, children, "children"); i < count; i++)
        array_push(&kind->children, read_brood(self, map_entry_at(file, children, i)));
}

enum { UNSEEN = 0, ON_THE_PATH = -1 };

static void refuse_cycle(reading *self, const number_array *path, uint32_t again, node *where) {
    text_buffer names = {0};
    for (size_t i = 0; i < path->count; i++)
        if (names.length || path->items[i] == again)
            text_format(&names, "%.60s -> ", self->game->kinds.items[path->items[i]].name);
    document_refuse(&self->file, where, "a cycle of children: %s%.60s", text_string(&names),
                    self->game->kinds.items[again].name);
    text_free(&names);
}

/* Fills in the generations of the kind's family, its own included. */
static void descend(reading *self, uint32_t kind, number_array *path, int *generations) {
    document *file = &self->file;
    node *children = map_value(file, map_entry_at(file, self->kinds, kind).value, "children");
    generations[kind] = ON_THE_PATH;
    array_push(path, kind);
    int below = 0;
    for (size_t i = 0; i < self->game->kinds.items[kind].children.count; i++) {
        const uint32_t child = self->game->kinds.items[kind].children.items[i].kind;
        node *where = map_entry_at(file, children, i).key;
        if (generations[child] == ON_THE_PATH) refuse_cycle(self, path, child, where);
        if (generations[child] == UNSEEN) descend(self, child, path, generations);
        if (generations[child] > below) below = generations[child];
        if (below > ECSUITE_GAME_MOST_DEPTH)
            document_refuse(file, where, "children are nested past the limit of %d generations",
                            ECSUITE_GAME_MOST_DEPTH);
    }
    path->count--;
    generations[kind] = below + 1;
}

static void check_families(reading *self) {
    const size_t count = self->game->kinds.count;
    int *generations = xcalloc(count, sizeof *generations);
    number_array path = {0};
    for (uint32_t kind = 0; kind < count; kind++)
        if (self->game->kinds.items[kind].live.frames.count && generations[kind] == UNSEEN)
            descend(self, kind, &path, generations);
    for (uint32_t kind = 0; kind < count; kind++) {
        if (generations[kind] != UNSEEN) continue;
        /* A cycle is the better explanation. */
        descend(self, kind, &path, generations);
        document_refuse(&self->file, map_entry_at(&self->file, self->kinds, kind).key,
                        "no '%.60s' would exist: give it 'live', or make it a child of a kind "
                        "that has",
                        self->game->kinds.items[kind].name);
    }
    array_free(&path);
    free(generations);
}

static void read_kinds(reading *self) {
    document *file = &self->file;
    const size_t count = read_map(file, self->kinds, "kinds");
    if (count == 0)
        document_refuse(file, self->kinds ? self->kinds : file->root,
                        "a game needs 'kinds', with at least one kind of entity");
    if (count > LIMIT_GAME_KINDS)
        document_refuse(file, map_entry_at(file, self->kinds, LIMIT_GAME_KINDS).key,
                        "there are more kinds than the limit of %d", LIMIT_GAME_KINDS);
    for (size_t i = 0; i < count && !file->failed; i++)
        array_push(&self->game->kinds,
                   (game_kind){.name = xstrdup(map_entry_at(file, self->kinds, i).name)});
    for (size_t i = 0; i < count && !file->failed; i++)
        read_kind(self, map_entry_at(file, self->kinds, i).value, &self->game->kinds.items[i]);
    if (!file->failed) check_families(self);
}

static void read_relation(reading *self, map_entry entry) {
    document *file = &self->file;
    if (self->game->relations.count == ECSUITE_GAME_MOST_RELATIONS)
        document_refuse(file, entry.key, "there are more relations than the limit of %d",
                        ECSUITE_GAME_MOST_RELATIONS);
    read_record(file, entry.value, "a relation", WORDS("from", "to"));
    game_relation made = {.name = xstrdup(entry.name)};
    made.from = find_kind(self, required(file, entry.value, entry.key, "from", "a relation"));
    made.to = find_kind(self, required(file, entry.value, entry.key, "to", "a relation"));
    array_push(&self->game->relations, made);
}

static void check_without(reading *self, const game_system *system, node *where) {
    uint32_t types = 0;
    for (size_t i = 0; i < system->without.count; i++) {
        const uint32_t number = system->without.items[i];
        const game_component *absent = &self->game->components.items[number];
        types += absent->count;
        if (number == system->reads || contains(&system->with, number))
            document_refuse(&self->file, where, "the system both needs and excludes '%.60s'",
                            absent->name);
        if (absent->disables)
            document_refuse(&self->file, where,
                            "'%.60s' has 'toggle: disable', so it cannot be in 'without'",
                            absent->name);
    }
    if (types > ECSUITE_GAME_MOST_WITHOUT)
        document_refuse(&self->file, where, "'without' comes to %u types, over the limit of %d",
                        types, ECSUITE_GAME_MOST_WITHOUT);
}

static game_system read_system(reading *self, node *map) {
    document *file = &self->file;
    game_system made = {0};
    read_record(file, map, "a system", WORDS("reads", "with", "without"));
    node *reads = required(file, map, map, "reads", "a system");
    if (read_list(reads) != 1)
        document_refuse(file, reads, "a system reads one component; put any others in 'with'");
    if (file->failed) return made;
    made.reads = find_component(self, list_item(file, reads, 0));

    number_array with =
        read_component_list(self, map_value(file, map, "with"), "with", ECSUITE_GAME_MOST_WITH);
    for (size_t i = 0; i < with.count; i++)
        if (with.items[i] != made.reads) array_push(&made.with, with.items[i]);
    array_free(&with);
    node *without = map_value(file, map, "without");
    made.without = read_component_list(self, without, "without", ECSUITE_GAME_MOST_WITHOUT);
    if (!file->failed) check_without(self, &made, without);
    return made;
}

static void read_systems(reading *self, node *list) {
    document *file = &self->file;
    uint64_t all = 0;
    for (size_t i = 0; i < read_list(list) && !file->failed; i++) {
        node *map = list_item(file, list, i);
        array_push(&self->game->systems, read_system(self, map));
        if (file->failed) return;
        all += game_system_copies(self->game, &self->game->systems.items[i]);
        if (all > LIMIT_GAME_SYSTEMS)
            document_refuse(file, map,
                            "with one for each type of a group, there are more systems than the "
                            "limit of %s",
                            format_grouped(LIMIT_GAME_SYSTEMS).text);
    }
}

static game_chore read_chore(reading *self, uint32_t component, node *value, const char *what) {
    document *file = &self->file;
    game_chore chore = {.component = component, .kind = GAME_NONE};
    node *share = value, *kind = map_value(file, value, "of");
    if (node_is_map(value)) {
        read_record(file, value, what, WORDS("share", "of"));
        share = required(file, value, value, "share", what);
    }
    if (kind) chore.kind = find_kind(self, kind);
    chore.share = read_share(file, share, what);
    return chore;
}

static void read_lookups(reading *self, node *lookup) {
    document *file = &self->file;
    if (!node_is_map(lookup) || map_value(file, lookup, "share")) {
        array_push(&self->game->lookups, read_chore(self, GAME_NONE, lookup, "a lookup"));
        return;
    }
    for (size_t i = 0, count = read_map(file, lookup, "lookup"); i < count; i++) {
        const map_entry entry = map_entry_at(file, lookup, i);
        const uint32_t component =
            strcasecmp(entry.name, "position") == 0 ? GAME_NONE : find_component(self, entry.key);
        array_push(&self->game->lookups, read_chore(self, component, entry.value, "a lookup"));
    }
}

static void read_each_frame(reading *self, node *map) {
    document *file = &self->file;
    game *read = self->game;
    read_record(file, map, "each-frame", WORDS("toggle", "lookup", "reparent", "retarget"));
    node *toggle = map_value(file, map, "toggle"), *retarget = map_value(file, map, "retarget");
    for (size_t i = 0, count = read_map(file, toggle, "toggle"); i < count; i++) {
        const map_entry entry = map_entry_at(file, toggle, i);
        array_push(&read->toggles,
                   read_chore(self, find_component(self, entry.key), entry.value, "a toggle"));
    }
    for (size_t i = 0, count = read_map(file, retarget, "retarget"); i < count; i++) {
        const map_entry entry = map_entry_at(file, retarget, i);
        const uint32_t relation = FIND(self, read->relations, "relation", entry.key);
        const double share = read_share(file, entry.value, "retarget");
        if (!file->failed) read->relations.items[relation].retargeted = share;
    }
    node *lookup = map_value(file, map, "lookup"), *reparent = map_value(file, map, "reparent");
    if (lookup) read_lookups(self, lookup);
    if (reparent) read->reparented = read_share(file, reparent, "reparent");
}

/* Where the file gives none, a game lasts as long as its longest trace. */
static void settle_frames(reading *self) {
    game *read = self->game;
    size_t longest = 1;
    for (size_t i = 0; i < read->kinds.count; i++)
        if (read->kinds.items[i].live.frames.count > longest)
            longest = read->kinds.items[i].live.frames.count;
    if (!read->frames) read->frames = longest > 1 ? (uint32_t)longest : USUAL_FRAMES;
    if (read->frames > LIMIT_GAME_FRAMES)
        document_refuse(&self->file, self->kinds,
                        "a trace has more frames than the limit of %s; give 'frames'",
                        format_grouped(LIMIT_GAME_FRAMES).text);
    for (size_t i = 0; i < read->kinds.count; i++) {
        const game_kind *kind = &read->kinds.items[i];
        const size_t length = kind->live.frames.count;
        if (!kind->live.reading.bytes || length == read->frames) continue;
        array_push(&read->notes,
                   xformat("The trace of %s has %s, so it %s.", kind->name,
                           format_amount(length, "frame").text,
                           length < read->frames ? "repeats" : "is not played to its end"));
    }
}

bool game_fits(const game *self, problem *why) {
    const game_extent extent = game_measure(self);
    if (extent.peak < 1) return problem_set(why, "no entity is ever alive");
    if (extent.peak > LIMIT_ENTITIES)
        return problem_set(why, "with their children, there are more entities than the limit of %s",
                           format_grouped(LIMIT_ENTITIES).text);
    if (extent.entity_frames > LIMIT_GAME_ENTITY_FRAMES)
        return problem_set(why, "entities times frames is over the limit of %s",
                           format_grouped(LIMIT_GAME_ENTITY_FRAMES).text);
    if (extent.peak * self->type_count > LIMIT_GAME_ENTITY_TYPES)
        return problem_set(why, "entities times types is over the limit of %s",
                           format_grouped(LIMIT_GAME_ENTITY_TYPES).text);
    if (extent.program_bytes > LIMIT_GAME_PROGRAM_BYTES)
        return problem_set(why,
                           "its spawns, toggles and lookups would take %s to list, over the limit "
                           "of %s; play fewer frames",
                           format_size((uint64_t)extent.program_bytes).text,
                           format_size(LIMIT_GAME_PROGRAM_BYTES).text);
    return true;
}

/* The kind to blame for the size of a game: the one that is largest when it is played alone. */
static node *largest_kind(reading *self) {
    game alone = *self->game;
    alone.kinds.items = xmemdup(alone.kinds.items, alone.kinds.count * sizeof(game_kind));
    alone.frames = 1;
    alone.age = 0;
    for (size_t i = 0; i < alone.kinds.count; i++) alone.kinds.items[i].live = (trace){0};
    size_t largest = 0;
    double most = 0;
    for (size_t i = 0; i < alone.kinds.count; i++) {
        const trace *live = &self->game->kinds.items[i].live;
        lab_frame peak = {.live = live->frames.count == 1 ? live->frames.items->live : live->peak};
        alone.kinds.items[i].live = (trace){.frames = {&peak, 1, 1}};
        const double size = game_measure(&alone).peak;
        alone.kinds.items[i].live = (trace){0};
        if (size <= most) continue;
        largest = i;
        most = size;
    }
    free(alone.kinds.items);
    return map_entry_at(&self->file, self->kinds, largest).key;
}

static void read_game(reading *self) {
    document *file = &self->file;
    node *root = file->root;
    read_record(
        file, root, "a game",
        WORDS("frames", "age", "components", "kinds", "relations", "systems", "each-frame"));
    node *frames = map_value(file, root, "frames"), *age = map_value(file, root, "age");
    if (frames) self->game->frames = read_count(file, frames, "frames", 1, LIMIT_GAME_FRAMES);
    if (age) self->game->age = read_count(file, age, "age", 0, LIMIT_FRAMES);

    node *components = map_value(file, root, "components");
    for (size_t i = 0, n = read_map(file, components, "components"); i < n && !file->failed; i++)
        read_component(self, map_entry_at(file, components, i));
    self->kinds = map_value(file, root, "kinds");
    read_kinds(self);
    node *relations = map_value(file, root, "relations");
    for (size_t i = 0, n = read_map(file, relations, "relations"); i < n && !file->failed; i++)
        read_relation(self, map_entry_at(file, relations, i));
    read_systems(self, map_value(file, root, "systems"));
    read_each_frame(self, map_value(file, root, "each-frame"));
    if (!file->failed) settle_frames(self);

    problem why;
    if (!file->failed && !game_fits(self->game, &why))
        document_refuse(file, largest_kind(self), "%s", why.message);
}

bool game_read(line_reader *lines, game *read, problem *why) {
    *read = (game){0};
    reading self = {.game = read};
    if (!document_open(&self.file, lines, why)) return false;
    read_game(&self);
    document_close(&self.file);
    if (self.file.failed) {
        game_free(read);
        return false;
    }
    game_note_sizes(read);
    return true;
}
