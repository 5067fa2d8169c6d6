#include "conformance/fuzz/casefile.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/limits.h"
#include "conformance/fuzz/cited_clauses.h"
#include "conformance/fuzz/fold.h"
#include "conformance/language/writer.h"

typedef struct naming {
    script *named;
    char letter;
    unsigned counts['z' + 1];
} naming;

static char letter_for(verb binder) {
    if (verb_spawns(binder)) return 'e';
    if (verb_table[binder].op == OP_OPEN) return 'h';
    switch (binder) {
    case VERB_CACHE: return 'q';
    case VERB_REFERENCE: return 'r';
    case VERB_OBSERVE: return 'o';
    case VERB_TRACK: return 'k';
    case VERB_WORLD: return 'w';
    case VERB_BEGIN: return 't';
    default: return 'v';
    }
}

static void name_label(void *context, label *name, bool binds) {
    naming *self = context;
    if (!binds) return;
    char text[16];
    snprintf(text, sizeof text, "%c%u", self->letter, ++self->counts[(int)self->letter]);
    while (self->named->names.count <= *name) array_push(&self->named->names, "?");
    self->named->names.items[*name] = arena_string(&self->named->memory, text);
}

void sequence_name_labels(sequence *self) {
    naming state = {.named = &self->script};
    script_reset_names(&self->script);
    for (size_t i = 0; i < self->script.steps.count; i++) {
        state.letter = letter_for(self->script.steps.items[i].verb);
        step_visit_labels(&self->script.steps.items[i], name_label, &state);
    }
}

static void write_premises(const sequence *self, const rulebook *rules, text_buffer *text) {
    const claims *library = claims_for(rules, self);
    oracle spec;
    oracle_start(&spec, library);
    bool has_commit = false;
    for (size_t i = 0; i < self->script.steps.count; i++) {
        oracle_run(&spec, &self->script.steps.items[i]);
        has_commit |= self->script.steps.items[i].verb == VERB_COMMIT;
    }
    for (choice topic = 0; topic < CHOICE_END; topic++) {
        bool matters = model_ran_into(spec.model, topic) ||
                       (topic == CHOICE_CONFLICTS && (self->last_wins || has_commit));
        if (matters && !claims_choice_is_default(library, topic))
            text_format(text, "given %s=%s\n", choice_topic(topic), library->choices[topic]);
    }
    uint64_t mask_bits = library->limits[DECLARED_MASK_BITS];
    if (model_peak(spec.model, DECLARED_MASK_BITS) > mask_bits)
        text_format(text, "given %s=%" PRIu64 "\n", declared_limit_topic(DECLARED_MASK_BITS),
                    mask_bits);
    oracle_free(&spec);
}

char *sequence_to_case(const sequence *self, const rulebook *rules, const char *name) {
    text_buffer text = {0};
    text_format(&text, "case %s\n", name);
    write_cited_clauses(&self->script.steps, &text);
    write_premises(self, rules, &text);

    string_array lines = {0};
    for (size_t i = 0; i < self->script.steps.count; i++) {
        text_buffer line = {0};
        write_step(&(writer){&line, &self->script}, &self->script.steps.items[i]);
        array_push(&lines, text_take(&line));
    }
    write_folded(&lines, &text);
    string_array_free(&lines);
    return text_take(&text);
}

/* A step that is left out must have changed nothing, so none may make two changes. */
static step_array spell_out_inserts(const step_array *written, const claims *library) {
    step_array steps = {0};
    for (size_t i = 0; i < written->count; i++) {
        step next = written->items[i];
        if (next.verb == VERB_INSERT && !claims_choice_is(library, CHOICE_SET_MISSING, "adds"))
            array_push(&steps, step_add_before(&next));
        if (next.verb == VERB_INSERT) next.verb = VERB_SET;
        array_push(&steps, next);
    }
    return steps;
}

bool sequence_from_case(const written_case *source, const rulebook *rules, sequence *out) {
    script written = {0};
    problem ignored;
    bool expands = case_expand(source, LIMIT_REPETITIONS, &written, &ignored);
    bool last_wins =
        rules->has_both && strcmp(source->premises.choices[CHOICE_CONFLICTS], "last") == 0;
    step_array steps = spell_out_inserts(&written.steps, rules->by_policy);
    if (expands) *out = sequence_from(rules, &steps, last_wins);
    array_free(&steps);
    script_free(&written);
    return expands;
}

bool sequence_from_text(const char *text, const rulebook *rules, sequence *out) {
    line_reader source;
    problem ignored;
    case_array cases = {0};
    if (!lines_open_memory(&source, "a finding", text, strlen(text), &ignored)) return false;
    bool read = cases_read(&source, HEADS_ONLY, &cases, &ignored) && cases.count == 1 &&
                sequence_from_case(cases.items, rules, out);
    cases_free(&cases);
    lines_close(&source);
    return read;
}
