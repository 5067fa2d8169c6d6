#include "conformance/fuzz/report.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "common/files.h"
#include "common/numbers.h"
#include "common/results.h"
#include "common/terminal.h"
#include "conformance/cli/clauses.h"
#include "conformance/cli/replay.h"

#define INDENT "      "

static char *file_for(const search *run, const fault *met, const char *folder) {
    /* A finding that barely shrank needs nearly everything, and a file's name has a limit. */
    enum { LONGEST_LABEL = 40, LONGEST_NEEDS = 180 };
    char *name = xformat("%.*s-%.*s", LONGEST_LABEL, run->bed.subject->label, LONGEST_NEEDS,
                         met->first.name + strlen(FINDING_PREFIX));
    for (char *at = name; *at; at++)
        if (!isalnum((uint8_t)*at) && !strchr("+-_", *at)) *at = '_';
    char *path = xformat("%s%s%s.ecs", folder, ends_with(folder, "/") ? "" : "/", name);
    free(name);
    return path;
}

static void save(const search *run, fault *met, const char *folder) {
    met->file = file_for(run, met, folder);
    const library *subject = run->bed.subject;
    met->replay = replay_command((replay){.subject = subject,
                                          .file = met->file,
                                          .ending = met->first.outcome,
                                          .caps = run->bed.asked_caps});
    char *note = xformat("%s %s, seed %" PRIu64 ": %s", subject->claims.name,
                         subject->claims.version, run->seed, met->first.message);
    char *safe_note = harmless(note), *content = xformat("# %s\n%s", safe_note, met->first.text);
    problem why;
    /* The case is about to be printed, so it is not lost. */
    if (!file_write(met->file, content, strlen(content), &why)) warning("%s", why.message);
    free(content);
    free(safe_note);
    free(note);
}

/* The case without its first line, and with each clause of its `spec` line spelled out. */
static void print_case(const char *text) {
    enum { MOST_LINES = 40 };
    json_t *clauses = clauses_load();
    char *lines = xstrdup(text), *rest = lines;
    strsep(&rest, "\n");
    size_t count = 0;
    for (char *line; (line = strsep(&rest, "\n")) && *line;) {
        if (!starts_with(line, "spec ")) {
            if (++count <= MOST_LINES) printf(INDENT "  %.200s\n", line);
            continue;
        }
        strsep(&line, " ");
        for (char *number; (number = strsep(&line, " "));) {
            char *summary = clause_summary(clauses, number);
            printf(INDENT "%s  %s\n", number, summary);
            free(summary);
        }
    }
    if (count > MOST_LINES)
        printf(INDENT "  ... and %s\n", format_amount(count - MOST_LINES, "more line").text);
    free(lines);
    json_decref(clauses);
}

void report_fault(const search *run, fault *met, const char *folder) {
    if (!met->known) save(run, met, folder);
    printf("%s%s%s  ", style_code(met->known ? STYLE_YELLOW : STYLE_RED),
           met->known ? "KNOWN" : outcome_heading(met->first.outcome), style_code(STYLE_PLAIN));
    print_harmless(stdout, run->bed.subject->label);
    printf("  %s  (%s, after %.1f s)\n", met->first.name,
           format_amount(met->first.steps.script.steps.count, "step").text, met->seconds);
    char *note = met->known ? xformat("listed as %s: %s", met->known->name, met->known->reason)
                            : xformat("replay: %s", met->replay);
    if (!met->known) {
        print_case(met->first.text);
        print_indented(stdout, INDENT, met->first.message);
        if (*met->first.hint) print_indented(stdout, INDENT "hint: ", met->first.hint);
        if (*met->first.output) print_indented(stdout, INDENT "| ", met->first.output);
    }
    if (met->resembles) {
        char *likeness =
            xformat("it resembles %s, but does not reduce to it", met->resembles->name);
        print_indented(stdout, INDENT, likeness);
        free(likeness);
    }
    print_indented(stdout, INDENT, note);
    printf("\n");
    fflush(stdout);
    free(note);
}

static char *describe_stale(const search *run, const listed_case *stale) {
    return xformat("It passes, but %s:%zu lists it as a known failure.", run->met.listed.known.file,
                   listed_case_line(stale));
}

void report_stale_cases(const search *run) {
    for (size_t i = 0; i < run->met.listed.stale.count; i++) {
        const listed_case *stale = &run->met.listed.stale.items[i];
        printf("%sSTALE%s  ", style_code(STYLE_RED), style_code(STYLE_PLAIN));
        print_harmless(stdout, run->bed.subject->label);
        printf("  ");
        print_harmless(stdout, stale->entry->name);
        printf("\n");
        char *description = describe_stale(run, stale);
        print_indented(stdout, INDENT, description);
        printf(INDENT "Delete it, or let --write-known do that.\n\n");
        free(description);
    }
    fflush(stdout);
}

void report_summary(const search *run) {
    size_t fresh = fault_log_new_faults(&run->met), known = fault_log_faults_met(&run->met) - fresh;
    size_t stale = run->met.listed.stale.count;
    print_harmless(stdout, run->bed.subject->label);
    printf(": %s in %s, %.1f s", format_amount(run->operations, "operation").text,
           format_amount(run->sequences, "sequence").text, run->seconds);
    if (run->seconds > 0)
        printf(" (%s a second)",
               format_grouped((uint64_t)((double)run->operations / run->seconds)).text);
    printf(", seed %" PRIu64 "\n", run->seed);
    if (fresh == 0)
        printf("No %sfault was found", known ? "new " : "");
    else
        printf("%zu fault%s found", fresh, fresh == 1 ? " was" : "s were");
    if (known) printf(", beside %zu known", known);
    printf(".%s\n", fresh >= run->most_faults ? " The search stopped there." : "");
    if (stale) printf("%zu listed case%s stale.\n", stale, stale == 1 ? " is" : "s are");
}

static json_t *row_of(const search *run, outcome ending) {
    json_t *profiles = json_array();
    profile_set covered = profiles_to_fuzz(&run->bed.subject->claims, run->profiles);
    for (profile which = 0; which < PROFILE_END; which++)
        if (profile_set_has(covered, which))
            json_array_append_new(profiles, json_string(profile_name(which)));
    return json_pack("{so sI sI ss sf sI so}", "adapter", json_text(run->bed.subject->label),
                     "seed", (json_int_t)run->seed, "operations", (json_int_t)run->operations,
                     "outcome", outcome_name(ending), "seconds", run->seconds, "sequences",
                     (json_int_t)run->sequences, "profiles", profiles);
}

static json_t *row_of_fault(const search *run, const fault *met) {
    json_t *row = row_of(run, met->first.outcome);
    json_object_update_new(
        row,
        json_pack("{so so so sb sI sI sI sf}", "case", json_text(met->first.name), "text",
                  json_text(met->first.text), "message", json_text(met->first.message), "known",
                  met->known != NULL, "steps", (json_int_t)met->first.steps.script.steps.count,
                  "hits", (json_int_t)met->hits, "found_after_operations",
                  (json_int_t)met->operations, "found_after_seconds", met->seconds));
    if (*met->first.hint) json_object_set_new(row, "hint", json_text(met->first.hint));
    if (*met->first.output) json_object_set_new(row, "output", json_text(met->first.output));
    if (met->known) json_object_set_new(row, "reason", json_text(met->known->reason));
    if (met->resembles) json_object_set_new(row, "resembles", json_text(met->resembles->name));
    if (met->file) json_object_set_new(row, "file", json_text(met->file));
    if (met->replay) json_object_set_new(row, "replay", json_text(met->replay));
    return row;
}

static json_t *row_of_stale_case(const search *run, const listed_case *stale) {
    json_t *row = row_of(run, OUTCOME_PASS);
    char *description = describe_stale(run, stale);
    json_object_update_new(row, json_pack("{so so so sb}", "case", json_text(stale->entry->name),
                                          "message", json_text(description), "reason",
                                          json_text(stale->entry->reason), "known", true));
    free(description);
    return row;
}

void report_json(const search *run, const char *path) {
    json_t *results = results_new("fuzz", run->seed);
    results_add_library(results, run->bed.subject->label, library_json(run->bed.subject));
    const listing *listed = &run->met.listed;
    if (fault_log_faults_met(&run->met) + listed->stale.count == 0)
        results_add_row(results, row_of(run, OUTCOME_PASS));
    for (size_t i = 0; i < listed->stale.count; i++)
        if (i == 0 || listed->stale.items[i].entry != listed->stale.items[i - 1].entry)
            results_add_row(results, row_of_stale_case(run, &listed->stale.items[i]));
    for (size_t i = 0; i < run->met.faults.count; i++)
        if (run->met.faults.items[i].hits)
            results_add_row(results, row_of_fault(run, &run->met.faults.items[i]));
    results_write(results, path);
    json_decref(results);
}
