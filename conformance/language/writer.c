#include "conformance/language/writer.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "adapters/contract/catalogue.h"

static const char *name_of(const writer *self, label name) {
    name &= ~AS_PLACEHOLDER;
    return name < self->names->names.count ? self->names->names.items[name] : "?";
}

static void write_label(const writer *self, label name) {
    text_format(self->out, "%s%s", name & AS_PLACEHOLDER ? "~" : "", name_of(self, name));
}

static void write_scalar(const writer *self, scalar value) {
    if (value.name)
        write_label(self, value.name);
    else
        text_format(self->out, "%" PRId64, value.number);
}

/* A library can answer with a handle that no label stands for. */
static void write_entity(const writer *self, scalar entity) {
    if (entity.name || !entity.number)
        write_label(self, entity.name);
    else
        text_format(self->out, "<handle 0x%" PRIx64 ">", (uint64_t)entity.number);
}

static void write_head(const writer *self, const step_id *id) {
    const ecsuite_type *type = step_id_type(id);
    if (id->type == ECSUITE_BY_ENTITY)
        write_label(self, id->entity);
    else
        text_append(self->out, type ? type->name : id->type == ECSUITE_ANY_RELATION ? "*" : "?");
}

static void write_id(const writer *self, const step_id *id) {
    if (id->form != ECSUITE_PLAIN) text_append(self->out, "(");
    write_head(self, id);
    if (id->form == ECSUITE_PLAIN) return;
    text_append(self->out, ",");
    if (id->form == ECSUITE_PAIR)
        write_label(self, id->target);
    else
        text_append(self->out, "*");
    text_append(self->out, ")");
}

/* Whether the names are as e7 and e8. */
static bool name_follows(const char *name, const char *next) {
    size_t stem = strlen(name);
    while (stem > 0 && isdigit((uint8_t)name[stem - 1])) stem--;
    if (!name[stem] || strncmp(name, next, stem) != 0 || next[stem] == '0') return false;
    char *end;
    return strtoull(next + stem, &end, 10) == strtoull(name + stem, NULL, 10) + 1 && !*end;
}

static bool label_follows(const writer *self, label name, label next) {
    return !((name | next) & AS_PLACEHOLDER) &&
           name_follows(name_of(self, name), name_of(self, next));
}

static void write_labels(const writer *self, label_list labels, size_t shortest_range) {
    if (labels.count == 0) text_append(self->out, " none");
    for (size_t i = 0; i < labels.count; i++) {
        size_t last = i;
        while (last + 1 < labels.count &&
               label_follows(self, labels.items[last], labels.items[last + 1]))
            last++;
        text_append(self->out, " ");
        write_label(self, labels.items[i]);
        if (last - i + 1 < shortest_range) continue;
        text_format(self->out, "..%s", name_of(self, labels.items[last]));
        i = last;
    }
}

static void write_types(const writer *self, const step *source, const char *separator) {
    const uint32_t *types = source->types.items;
    for (size_t i = 0; i < source->types.count; i++) {
        size_t last = i;
        while (types[i] >= ECSUITE_TYPE_C0 && last + 1 < source->types.count &&
               types[last + 1] == types[last] + 1)
            last++;
        text_format(self->out, "%s%s", i ? separator : "", catalogue_type(types[i])->name);
        if (last > i) text_format(self->out, "..%s", catalogue_type(types[last])->name);
        i = last;
    }
}

static void write_values(const writer *self, const step *source) {
    for (size_t i = 0; i < source->values.count; i++) {
        const step_value *value = &source->values.items[i];
        text_append(self->out, " ");
        write_id(self, &value->id);
        if (step_id_size(&value->id) == 0 || verb_takes(source->verb, OPERAND_IDS)) continue;
        text_append(self->out, "=");
        write_scalar(self, value->value);
        if (value->counts_up) text_append(self->out, "..");
    }
}

static bool share_group(const step_term *first, const step_term *second) {
    return first->match == ECSUITE_ANY_OF && second->match == ECSUITE_ANY_OF &&
           first->group == second->group;
}

static void write_terms(const writer *self, const step *source) {
    static const char *const openings[] = {
        [ECSUITE_ALL_OF] = " ",           [ECSUITE_NONE_OF] = " !",
        [ECSUITE_ANY_OF] = " ",           [ECSUITE_IS_ENABLED] = " +",
        [ECSUITE_IS_DISABLED] = " -",     [ECSUITE_AN_ANCESTOR_HAS] = " ^",
        [ECSUITE_NO_ANCESTOR_HAS] = " !^"};
    for (size_t i = 0; i < source->terms.count; i++) {
        const step_term *term = &source->terms.items[i];
        bool follows = i > 0 && share_group(term - 1, term);
        bool leads = i + 1 < source->terms.count && share_group(term, term + 1);
        text_append(self->out, follows ? "|" : openings[term->match]);
        write_id(self, &term->id);
        if (term->match == ECSUITE_ANY_OF && !follows && !leads) text_append(self->out, "|");
    }
}

static void write_settings(const writer *self, const ecsuite_world_config *config,
                           unsigned zeroed) {
    if (!config) return;
    if (config->growth)
        text_format(self->out, " growth=%s",
                    config->growth == ECSUITE_GROW_STEP ? "step" : "doubling");
    if (config->initial_capacity || zeroed & ZEROED_CAPACITY)
        text_format(self->out, " capacity=%" PRIu64, config->initial_capacity);
    if (config->growth_step || zeroed & ZEROED_STEP)
        text_format(self->out, " step=%" PRIu64, config->growth_step);
    if (config->pool_buckets || zeroed & ZEROED_BUCKETS)
        text_format(self->out, " buckets=%" PRIu32, config->pool_buckets);
}

static void write_batches(const writer *self, const step *source) {
    for (size_t i = 0; i < source->batches.count; i++) {
        const ecsuite_system_batch *batch = &source->batches.items[i];
        text_append(self->out, " [");
        for (size_t at = 0; at < batch->count; at++)
            text_format(self->out, "%s%" PRId32, at ? " " : "", batch->systems[at]);
        text_append(self->out, "]");
    }
}

static void write_operand(const writer *self, operand which, const step *source) {
    enum { SHORTEST_RANGE = 3 };
    switch (which) {
    case OPERAND_SUBJECT:
        if (source->subject == NO_LABEL) break;
        text_append(self->out, " ");
        write_label(self, source->subject);
        break;
    case OPERAND_OBJECT:
    case OPERAND_NEW_OBJECT: text_format(self->out, " %s", name_of(self, source->object)); break;
    case OPERAND_OPTIONAL_NEW_ENTITY:
        if (source->entities.count) write_labels(self, source->entities, 2);
        break;
    case OPERAND_OTHER_ENTITY:
    case OPERAND_NEW_ENTITY:
    case OPERAND_NEW_ENTITIES: write_labels(self, source->entities, 2); break;
    case OPERAND_ENTITIES: write_labels(self, source->entities, SHORTEST_RANGE); break;
    case OPERAND_ID:
    case OPERAND_DATA_ID:
    case OPERAND_PAIR:
    case OPERAND_WILDCARD:
        text_append(self->out, " ");
        write_id(self, &source->id);
        break;
    case OPERAND_TYPE:
    case OPERAND_RELATION:
        text_append(self->out, " ");
        write_head(self, &source->id);
        break;
    case OPERAND_IDS:
    case OPERAND_VALUE:
    case OPERAND_VALUES: write_values(self, source); break;
    case OPERAND_TYPES:
        text_append(self->out, " ");
        write_types(self, source, " ");
        break;
    case OPERAND_MASK:
        text_append(self->out, " {");
        write_types(self, source, ",");
        text_append(self->out, "}");
        break;
    case OPERAND_COUNT: text_format(self->out, " %" PRIu64, (uint64_t)source->number); break;
    case OPERAND_SYSTEM:
    case OPERAND_ITEM: text_format(self->out, " %" PRId64, source->number); break;
    case OPERAND_BEGIN_KIND:
        if (source->number) text_format(self->out, " %s", begin_kind_names[source->number]);
        if (source->view) text_format(self->out, " in %s", name_of(self, source->view));
        break;
    case OPERAND_PARENT:
        text_append(self->out, " ");
        if (source->id.type == ECSUITE_TYPE_CHILD_OF)
            write_label(self, source->id.target);
        else
            write_id(self, &source->id);
        break;
    case OPERAND_EVENT_KIND: text_format(self->out, " %s", event_kind_names[source->number]); break;
    case OPERAND_CHANGE_KIND:
        text_format(self->out, " %s", change_kind_names[source->number]);
        break;
    case OPERAND_FURTHER_TERMS:
    case OPERAND_TERMS: write_terms(self, source); break;
    case OPERAND_REACTION:
    case OPERAND_INNER:
        if (!source->inner) break;
        text_append(self->out, " do ");
        write_operation(self, source->inner);
        break;
    case OPERAND_SETTINGS: write_settings(self, source->config, source->zeroed_settings); break;
    case OPERAND_BATCHES: write_batches(self, source); break;
    case OPERAND_SHRINK: text_append(self->out, " shrink"); break;
    case OPERAND_END: break;
    }
}

void write_operation(const writer *self, const step *source) {
    label prefix = source->verb == VERB_BEGIN ? source->object : source->view;
    if (prefix) text_format(self->out, "%s: ", name_of(self, prefix));
    if (source->recorded) text_format(self->out, "@%" PRId32 ": ", source->system);
    text_append(self->out, verb_table[source->verb].name);
    for (const operand *next = verb_table[source->verb].operands; *next; next++)
        write_operand(self, *next, source);
}

/* `next` is null, or a row whose values show which columns count up. */
static void write_row_values(const writer *self, const expected_row *row,
                             const expected_row *next) {
    for (size_t i = 0; i < row->values.count; i++) {
        text_append(self->out, i ? "," : "=");
        write_scalar(self, row->values.items[i]);
        if (next && next->values.items[i].number != row->values.items[i].number)
            text_append(self->out, "..");
    }
}

void write_row(const writer *self, const expected_row *row) {
    if (row->is_optional) text_append(self->out, "?");
    write_entity(self, row->entity);
    if (row->follows) text_format(self->out, "^%s", name_of(self, row->follows));
    if (row->has_id) {
        text_append(self->out, ":");
        write_id(self, &row->id);
    }
    write_row_values(self, row, NULL);
}

static uint64_t rise(const expected_row *row, size_t column) {
    return (uint64_t)row[1].values.items[column].number -
           (uint64_t)row[0].values.items[column].number;
}

static bool has_marks(const expected_row *row) {
    return row->is_optional || row->follows || row->has_id;
}

/* Whether the row after `last` carries on the range that starts at `first`. */
static bool extends_range(const writer *self, const expected_row *first, const expected_row *last) {
    if (!label_follows(self, last->entity.name, last[1].entity.name) ||
        last[1].values.count != first->values.count || has_marks(last) || has_marks(last + 1))
        return false;
    for (size_t i = 0; i < first->values.count; i++)
        if (rise(last, i) > 1 || rise(last, i) != rise(first, i) ||
            last[1].values.items[i].name != first->values.items[i].name)
            return false;
    return true;
}

static void write_rows(const writer *self, const expectation *expected) {
    const expected_row *rows = expected->rows.items, *end = rows + expected->rows.count;
    for (const expected_row *first = rows; first < end; first++) {
        const expected_row *last = first;
        while (last + 1 < end && extends_range(self, first, last)) last++;
        if (first > rows) text_append(self->out, " ");
        if (last - first < 2) {
            write_row(self, first);
            continue;
        }
        text_format(self->out, "%s..%s", name_of(self, first->entity.name),
                    name_of(self, last->entity.name));
        write_row_values(self, first, first + 1);
        first = last;
    }
}

static void write_list(const writer *self, const expectation *expected) {
    bool is_empty = expected->rows.count + expected->ids.count + expected->numbers.count == 0;
    if (is_empty && !expected->allows_others) text_append(self->out, "none");
    if (expected->rows.count) write_rows(self, expected);
    for (size_t i = 0; i < expected->ids.count; i++) {
        if (i) text_append(self->out, " ");
        write_id(self, &expected->ids.items[i]);
    }
    for (size_t i = 0; i < expected->numbers.count; i++)
        text_format(self->out, "%s%" PRId64, i ? " " : "", expected->numbers.items[i]);
    if (expected->allows_others) text_append(self->out, is_empty ? "?" : " ?");
}

static void write_alternative(const writer *self, result_kind result, const expectation *expected) {
    static const char *const signs[EXPECT_LIST] = {
        [EXPECT_EQUAL] = "",   [EXPECT_BELOW] = "< ",     [EXPECT_AT_MOST] = "<= ",
        [EXPECT_ABOVE] = "> ", [EXPECT_AT_LEAST] = ">= ", [EXPECT_KEEP] = "keep "};
    switch (expected->kind) {
    case EXPECT_ANY: text_append(self->out, "any"); break;
    case EXPECT_REFUSAL: text_append(self->out, "error"); break;
    case EXPECT_LIST: write_list(self, expected); break;
    case EXPECT_STATUS:
        if (expected->status >= ECSUITE_REFUSED) text_append(self->out, "error ");
        bool enabled = result == RESULT_STATE && expected->status == ECSUITE_OK;
        text_append(self->out, enabled ? "enabled" : status_name(expected->status));
        break;
    default:
        text_append(self->out, signs[expected->kind]);
        if (result != RESULT_TRUTH)
            write_scalar(self, expected->value);
        else
            text_append(self->out, expected->value.number ? "true" : "false");
    }
}

void write_expectation(const writer *self, const step *owner, const expectation *expected) {
    if (!expected) text_append(self->out, "ok");
    for (; expected; expected = expected->otherwise) {
        write_alternative(self, verb_table[owner->verb].result, expected);
        if (expected->otherwise) text_append(self->out, " or ");
    }
}

void write_step(const writer *self, const step *source) {
    write_operation(self, source);
    if (!source->expected) return;
    text_append(self->out, " -> ");
    write_expectation(self, source, source->expected);
}
