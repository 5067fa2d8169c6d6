#include "conformance/check/print.h"

#include <string.h>

#include "common/numbers.h"
#include "conformance/check/anomalies.h"
#include "conformance/check/verdicts.h"
#include "conformance/cli/clauses.h"
#include "conformance/cli/table.h"

#define INDENT "      "

static void append_line(text_buffer *text, char *line) {
    text_append_harmless(text, line, strlen(line));
    text_append(text, "\n");
    free(line);
}

char *describe_failure(const check_run *run, const case_result *result) {
    const written_case *written = &result->tried->written;
    text_buffer text = {0};
    for (size_t i = 0; i < written->clauses.count; i++) {
        char *summary = clause_summary(run->clauses, written->clauses.items[i]);
        append_line(&text,
                    xformat("%s%s%s", written->clauses.items[i], *summary ? "  " : "", summary));
        free(summary);
    }
    if (result->tried->threaded)
        append_line(&text, xstrdup(result->tried->threaded->summary));
    else
        append_line(&text, xformat("%s:%zu%s%s", written->file, result->line,
                                   *result->step ? "   " : "", result->step));
    append_line(&text, xstrdup(result->message));
    if (*result->hint) append_line(&text, xformat("hint: %s", result->hint));
    char *output = xstrdup(result->output), *rest = output;
    for (char *line; (line = strsep(&rest, "\n")) && (*line || rest);)
        append_line(&text, xformat("| %s", line));
    free(output);
    char *replay = result_replay(run, result);
    append_line(&text, xformat("replay: %s", replay));
    free(replay);
    return text_take(&text);
}

static void print_heading(const char *word, style colour, const char *label_text, const char *id) {
    progress_clear();
    printf("%s%s%s  ", style_code(colour), word, style_code(STYLE_PLAIN));
    print_harmless(stdout, label_text);
    printf("  ");
    print_harmless(stdout, id);
    printf("\n");
}

static void print_note(char *note) {
    print_indented(stdout, INDENT, note);
    printf("\n");
    free(note);
}

static bool shows_all(const check_run *run) {
    return run->verbose || run->selected.count == 1;
}

void print_result(const check_run *run, const case_result *result) {
    const char *name = result->subject->label, *id = result->tried->id;
    bool is_known = outcome_is_failure(result->outcome) && result->known;
    if (result_is_new_failure(result) || result->outcome == OUTCOME_ERROR) {
        print_heading(outcome_heading(result->outcome), STYLE_RED, name, id);
        print_note(describe_failure(run, result));
    } else if (result_is_unexpected_pass(result)) {
        const known_list *known = &run->known[result->subject - run->subjects.items];
        print_heading("FIXED", STYLE_YELLOW, name, id);
        print_note(xformat("It passes, but %s:%zu lists it as a known failure.\n"
                           "Remove that line, or mark it unstable.",
                           known->file, result->known->line));
    } else if (is_known && shows_all(run)) {
        char *description = describe_failure(run, result);
        print_heading("KNOWN", STYLE_YELLOW, name, id);
        print_note(xformat("%sknown: %s", description, result->known->reason));
        free(description);
    } else if (result->outcome == OUTCOME_UNSUPPORTED && shows_all(run)) {
        print_heading(outcome_heading(result->outcome), STYLE_DIM, name, id);
        print_note(xformat("%s%s%s", result->step, *result->step ? ": " : "", result->message));
    }
    fflush(stdout);
}

static void print_stale_lines(const check_run *run, size_t subject) {
    const known_list *known = &run->known[subject];
    for (size_t i = 0; i < known->entries.count; i++) {
        const known_failure *entry = &known->entries.items[i];
        if (!known_is_stale(run, entry)) continue;
        print_heading("STALE", STYLE_YELLOW, run->subjects.items[subject].label, entry->name);
        print_note(xformat("%s:%zu lists it, but there is no such case. Remove that line.",
                           known->file, entry->line));
    }
}

static void print_nothing_ran(const check_run *run, size_t subject) {
    if (!fails_for_running_nothing(run, subject)) return;
    print_heading("UNCHECKED", STYLE_RED, run->subjects.items[subject].label, NOTHING_COULD_RUN);
    if (!shows_all(run)) print_indented(stdout, INDENT, "--verbose says why.");
    printf("\n");
}

static style verdict_style(const char *verdict) {
    if (strcmp(verdict, "conforms") == 0) return STYLE_GREEN;
    if (strcmp(verdict, "fails") == 0 || strcmp(verdict, "error") == 0) return STYLE_RED;
    if (strcmp(verdict, "stale") == 0 || strcmp(verdict, "known-failures") == 0)
        return STYLE_YELLOW;
    return STYLE_PLAIN;
}

static void add_verdict(table *out, const check_run *run, size_t subject, profile which) {
    tally *counts = tally_profile(run, subject, which);
    const char *verdict = rules_verdict(RULES_CONFORMANCE, counts);
    table_row(out);
    table_cell(out, STYLE_PLAIN, "%s", run->subjects.items[subject].label);
    table_cell(out, STYLE_PLAIN, "%s", which == ALL_PROFILES ? "all" : profile_name(which));
    table_cell(out, verdict_style(verdict), "%s", verdict);
    size_t numbers[] = {tally_count(counts, "passed") + tally_count(counts, "fixed"),
                        tally_count(counts, "failed") + tally_count(counts, "error"),
                        tally_count(counts, "known"),
                        tally_count(counts, "unsupported"),
                        tally_count(counts, "other-choice"),
                        tally_count(counts, "missing")};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        table_cell(out, numbers[i] ? STYLE_PLAIN : STYLE_DIM, "%zu", numbers[i]);
    json_decref(counts);
}

static void print_verdicts(const check_run *run) {
    static const char *const titles[] = {"library",     "profile",      "verdict",
                                         "pass",        "fail",         "known",
                                         "unsupported", "other choice", "left out"};
    table out = {.first_number_column = 3};
    table_row(&out);
    for (size_t i = 0; i < COUNT_OF(titles); i++) table_cell(&out, STYLE_BOLD, "%s", titles[i]);
    for (size_t subject = 0; subject < run->subjects.count; subject++)
        for (profile which = 0; which <= ALL_PROFILES; which++)
            if (run_covers_profile(run, which)) add_verdict(&out, run, subject, which);
    table_print(&out);
}

void print_summary(const check_run *run) {
    for (size_t subject = 0; subject < run->subjects.count; subject++) {
        print_stale_lines(run, subject);
        print_nothing_ran(run, subject);
    }
    if (run->shard.count > 0) print_verdicts(run);
    print_anomalies(run);
    if (run->shard_count > 1)
        printf("\nShard %zu of %zu ran %zu of %s.\n", run->shard_index, run->shard_count,
               run->shard.count, format_amount(run->selected.count, "case").text);
}
