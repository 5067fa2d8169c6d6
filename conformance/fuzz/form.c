#include "conformance/fuzz/form.h"

#include <string.h>

#include "adapters/contract/catalogue.h"
#include "conformance/fuzz/shrink.h"

enum {
    WORD_FIRST_TYPE = VERB_END, /* each kind of type has the word of its first member */
    WORD_LABEL = WORD_FIRST_TYPE + ECSUITE_TYPE_END,
    WORD_FIXED_LABEL,
    WORD_MEMBER,
    WORD_PLACEHOLDER,
    WORD_VIEW,
    WORD_MANY,
    WORD_MANY_TYPES,
    WORD_PAIR,
    WORD_WILDCARD,
    WORD_TERM,
    WORD_SYSTEM,
    WORD_NEGATIVE_SYSTEM,
    WORD_BATCH,
    WORD_SETTING,
    WORD_LAST_WINS,
};

/* Below this, defining types only sets their order, which is a matter of names. */
enum { FEWEST_TYPES_THAT_MATTER = 16 };

typedef ARRAY(int64_t) roster;

typedef struct sketch {
    const step_array *steps;
    form out;
    roster types, systems, members;
    bool is_crowded; /* with types */
} sketch;

static void put(sketch *self, uint32_t kind, uint64_t number) {
    array_push(&self->out, (form_word){(uint16_t)kind, (uint16_t)number});
}

static size_t place_in(roster *seen, int64_t item) {
    for (size_t i = 0; i < seen->count; i++)
        if (seen->items[i] == item) return i;
    array_push(seen, item);
    return seen->count - 1;
}

/* An adapter may register G and H otherwise than the other integers. */
static uint32_t first_of_kind(uint32_t number) {
    if (number == ECSUITE_TYPE_G || number == ECSUITE_TYPE_H) return ECSUITE_TYPE_G;
    const ecsuite_type *type = catalogue_type(number);
    for (uint32_t first = 0;; first++) {
        const ecsuite_type *other = catalogue_type(first);
        if (other->size == type->size && other->alignment == type->alignment &&
            other->traits == type->traits)
            return first;
    }
}

static void put_type(sketch *self, uint32_t type) {
    put(self, WORD_FIRST_TYPE + first_of_kind(type), place_in(&self->types, type));
}

static bool binds(const step *source, label name) {
    if (verb_makes_object(source->verb)) return source->object == name;
    for (size_t i = 0; verb_spawns(source->verb) && i < source->entities.count; i++)
        if (source->entities.items[i] == name) return true;
    return false;
}

/* A label goes by the step that binds it. */
static void put_label(sketch *self, label name) {
    if (name & AS_PLACEHOLDER) put(self, WORD_PLACEHOLDER, 0);
    name &= ~AS_PLACEHOLDER;
    size_t rank = 0;
    for (size_t i = 0; name >= FIRST_LABEL && i < self->steps->count; i++) {
        const step *binder = &self->steps->items[i];
        rank += verb_spawns(binder->verb) || verb_makes_object(binder->verb);
        if (!binds(binder, name)) continue;
        put(self, WORD_LABEL, rank);
        if (binder->entities.count > 1) put(self, WORD_MEMBER, place_in(&self->members, name));
        return;
    }
    if (name) put(self, WORD_FIXED_LABEL, name < FIRST_LABEL ? name : 0);
}

static void put_id(sketch *self, const step_id *id) {
    if (id->form != ECSUITE_PLAIN) put(self, WORD_PAIR, 0);
    if (id->type == ECSUITE_BY_ENTITY)
        put_label(self, id->entity);
    else if (id->type == ECSUITE_ANY_RELATION)
        put(self, WORD_WILDCARD, 0);
    else
        put_type(self, id->type);
    if (id->form == ECSUITE_PAIR) put_label(self, id->target);
    if (id->form == ECSUITE_PAIR_ANY_TARGET) put(self, WORD_WILDCARD, 1);
}

static void put_system(sketch *self, int64_t system) {
    put(self, system < 0 ? WORD_NEGATIVE_SYSTEM : WORD_SYSTEM, place_in(&self->systems, system));
}

/* How many there are of many is a value. */
static void put_entities(sketch *self, const step *source) {
    if (source->entities.count > LARGEST_UNROLLED_BATCH)
        put(self, WORD_MANY, 0);
    else
        for (size_t i = 0; !verb_spawns(source->verb) && i < source->entities.count; i++)
            put_label(self, source->entities.items[i]);
}

static void find_type(void *wanted, uint32_t *type) {
    if (*type == *(uint32_t *)wanted) *(uint32_t *)wanted = UINT32_MAX;
}

static bool is_used_otherwise(const sketch *self, uint32_t type) {
    for (size_t i = 0; i < self->steps->count; i++)
        if (!verb_spawns(self->steps->items[i].verb) && self->steps->items[i].verb != VERB_DEFINE)
            step_visit_types(&self->steps->items[i], find_type, &type);
    return type == UINT32_MAX;
}

/* Among many types, those that only spawns name just make up the number. */
static void put_lists(sketch *self, const step *source) {
    put_entities(self, source);
    for (size_t i = 0; i < source->types.count; i++) put_type(self, source->types.items[i]);
    for (size_t i = 0; i < source->values.count; i++) {
        if (self->is_crowded && verb_spawns(source->verb) &&
            !is_used_otherwise(self, source->values.items[i].id.type))
            continue;
        put_id(self, &source->values.items[i].id);
        put_label(self, source->values.items[i].value.name);
    }
    for (size_t i = 0; i < source->terms.count; i++) {
        const step_term *term = &source->terms.items[i];
        bool joins = i > 0 && term->match == ECSUITE_ANY_OF && term[-1].match == ECSUITE_ANY_OF &&
                     term[-1].group == term->group;
        put(self, WORD_TERM, 2 * term->match + joins);
        put_id(self, &term->id);
    }
    for (size_t i = 0; i < source->batches.count; i++) {
        put(self, WORD_BATCH, 0);
        for (size_t at = 0; at < source->batches.items[i].count; at++)
            put_system(self, source->batches.items[i].systems[at]);
    }
}

static void put_step(sketch *self, const step *source) {
    put(self, source->verb, 0);
    if (source->view) put(self, WORD_VIEW, 0);
    put_label(self, source->view);
    if (source->recorded) put_system(self, source->system);
    put_label(self, source->subject);
    if (!verb_makes_object(source->verb)) put_label(self, source->object);
    if (verb_has(source->verb, FILLS_ID)) put_id(self, &source->id);
    if (verb_takes(source->verb, OPERAND_SYSTEM)) put_system(self, source->number);
    if (source->verb == VERB_BEGIN || source->verb == VERB_OBSERVE || source->verb == VERB_TRACK)
        put(self, WORD_SETTING, (uint64_t)source->number);
    if (source->config && source->config->growth == ECSUITE_GROW_STEP) put(self, WORD_SETTING, 0);
    put_lists(self, source);
    if (source->inner) put_step(self, source->inner);
}

/* A command cannot be recorded without this step, so where it stands says nothing more. */
static bool only_serves_commands(const step_array *steps, size_t index) {
    const step *rent = &steps->items[index];
    if (rent->verb != VERB_RENT) return false;
    for (const step *next = rent + 1; next < steps->items + steps->count; next++) {
        const step *command = next->inner ? next->inner : next;
        if (command->recorded && command->system == rent->number) return true;
        if (verb_flushes(next->verb) || next->verb == VERB_CLEAR_BUFFERS ||
            (verb_takes(next->verb, OPERAND_SYSTEM) && next->number == rent->number))
            break;
    }
    return false;
}

static void enrol_type(void *named, uint32_t *type) {
    place_in(named, *type);
}

form form_of(const sequence *source) {
    sketch self = {.steps = &source->script.steps};
    if (source->last_wins) put(&self, WORD_LAST_WINS, 0);
    roster named = {0};
    for (size_t i = 0; i < self.steps->count; i++)
        step_visit_types(&self.steps->items[i], enrol_type, &named);
    self.is_crowded = named.count >= FEWEST_TYPES_THAT_MATTER;
    array_free(&named);
    for (size_t i = 0; i < self.steps->count; i++) {
        const step *next = &self.steps->items[i];
        if (next->verb == VERB_DEFINE && i + 1 == self.steps->count)
            put(&self, VERB_DEFINE, 0);
        else if (next->verb != VERB_DEFINE && !only_serves_commands(self.steps, i))
            put_step(&self, next);
    }
    if (self.is_crowded) put(&self, WORD_MANY_TYPES, 0);
    array_free(&self.types);
    array_free(&self.systems);
    array_free(&self.members);
    return self.out;
}

size_t form_type_count(const form *shape) {
    size_t count = 0;
    for (size_t i = 0; i < shape->count; i++) {
        form_word word = shape->items[i];
        count += word.kind >= WORD_FIRST_TYPE && word.kind < WORD_LABEL && word.number == count;
    }
    return count;
}

bool form_equal(const form *first, const form *second) {
    return first->count == second->count &&
           (first->count == 0 ||
            memcmp(first->items, second->items, first->count * sizeof *first->items) == 0);
}

/* Moving a step renumbers much else, so another number costs less than another word. */
size_t form_distance(const form *first, const form *second) {
    enum { WORD_COST = 3, NUMBER_COST = 1 };
    size_t *row = xcalloc(second->count + 1, sizeof *row);
    for (size_t j = 0; j <= second->count; j++) row[j] = j * WORD_COST;
    for (size_t i = 0; i < first->count; i++) {
        size_t diagonal = row[0];
        row[0] += WORD_COST;
        for (size_t j = 0; j < second->count; j++) {
            size_t best = (row[j] < row[j + 1] ? row[j] : row[j + 1]) + WORD_COST;
            form_word a = first->items[i], b = second->items[j];
            size_t kept = diagonal + (a.number == b.number ? 0 : NUMBER_COST);
            diagonal = row[j + 1];
            row[j + 1] = a.kind == b.kind && kept < best ? kept : best;
        }
    }
    size_t distance = row[second->count];
    free(row);
    return distance;
}
