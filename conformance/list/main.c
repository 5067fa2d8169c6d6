/* ecsuite list */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "adapters/contract/type_kinds.h"
#include "adapters/host/bundled.h"
#include "adapters/host/library.h"
#include "common/options.h"
#include "conformance/battery/battery.h"
#include "conformance/cli/table.h"
#include "conformance/list/print_differences.h"

static const char help[] =
    "Usage: ecsuite list [ADAPTER...] [--sources]\n"
    "       ecsuite list [FROM] TO... --differences\n"
    "       ecsuite list --cases\n"
    "\n"
    "Shows each library's version, profiles, features and declared behaviour side by side. With\n"
    "no adapter named, it takes all that are built, and says which are not. A dash\n"
    "is a feature that the adapter does not claim, or a topic about one. Nothing here is checked.\n"
    "\n" ADAPTER_HELP "\n"
    "  --differences  show only what changes in a move from the first library to each other one,\n"
    "                 in sentences and short cases. With one library named, the move is from recs\n"
    "  --sources      also show where each library documents what it declares\n"
    "  --cases        list the battery's cases and their clauses instead, a case a line\n"
    "\n"
    "Exit status: 0 all is well; 2 bad usage or input; 3 the suite itself broke.\n";

/* What one library shows in the row of one profile, feature, kind of type, choice or limit. */
typedef void cell_function(table *out, const claims *of, size_t which);

static void profile_cell(table *out, const claims *of, size_t which) {
    size_t claimed = 0, all = 0;
    for (feature next = 0; next < FEATURE_END; next++) {
        all += profile_of_feature(next) == which;
        claimed += profile_of_feature(next) == which && of->features[next];
    }
    for (size_t i = 0; type_kinds[i].name; i++) {
        bool belongs = profile_of_type(type_kinds[i].type) == which;
        all += belongs;
        claimed += belongs && of->types[type_kinds[i].type];
    }
    if (claimed == all)
        table_cell(out, STYLE_PLAIN, "all");
    else if (claimed == 0 && which != PROFILE_CORE)
        table_cell(out, STYLE_DIM, "-");
    else
        table_cell(out, STYLE_PLAIN, "%zu of %zu", claimed, all);
}

static void presence_cell(table *out, bool present) {
    table_cell(out, present ? STYLE_PLAIN : STYLE_DIM, present ? "yes" : "-");
}

static void feature_cell(table *out, const claims *of, size_t which) {
    presence_cell(out, of->features[which]);
}

static void type_cell(table *out, const claims *of, size_t which) {
    presence_cell(out, of->types[type_kinds[which].type]);
}

static void choice_cell(table *out, const claims *of, size_t which) {
    bool is_default = claims_choice_is_default(of, (choice)which);
    if (!claims_choice_applies(of, (choice)which))
        presence_cell(out, false);
    else
        table_cell(out, is_default ? STYLE_PLAIN : STYLE_YELLOW, "%s", of->choices[which]);
}

static void limit_cell(table *out, const claims *of, size_t which) {
    if (!claims_limit_applies(of, (declared_limit)which))
        presence_cell(out, false);
    else if (of->limits[which] == NO_LIMIT)
        table_cell(out, STYLE_DIM, "none");
    else
        table_cell(out, STYLE_YELLOW, "%" PRIu64, of->limits[which]);
}

static void add_row(table *out, const library_array *libraries, const char *indent,
                    const char *title, cell_function *cell, size_t which) {
    table_row(out);
    table_cell(out, STYLE_PLAIN, "%s%s", indent, title);
    for (size_t i = 0; i < libraries->count; i++)
        if (libraries->items[i].claims.checkable) cell(out, &libraries->items[i].claims, which);
}

static void add_heading(table *out, const library_array *libraries, const char *title) {
    table_row(out);
    table_row(out);
    table_cell(out, STYLE_BOLD, "%s", title);
    for (size_t i = 0; i < libraries->count; i++)
        if (libraries->items[i].claims.checkable)
            table_cell(out, STYLE_BOLD, "%s", libraries->items[i].label);
}

static void print_comparison(const library_array *libraries) {
    table out = {0};
    add_heading(&out, libraries, "claimed features");
    for (profile which = 0; which < PROFILE_END; which++) {
        add_row(&out, libraries, "", profile_name(which), profile_cell, which);
        for (feature next = 0; next < FEATURE_END; next++)
            if (profile_of_feature(next) == which)
                add_row(&out, libraries, "  ", feature_name(next), feature_cell, next);
        for (size_t i = 0; type_kinds[i].name; i++)
            if (profile_of_type(type_kinds[i].type) == which)
                add_row(&out, libraries, "  ", type_kinds[i].name, type_cell, i);
    }
    add_heading(&out, libraries, "behaviour");
    for (choice which = 0; which < CHOICE_END; which++)
        add_row(&out, libraries, "", choice_topic(which), choice_cell, which);
    add_heading(&out, libraries, "declared limits");
    for (declared_limit which = 0; which < DECLARED_END; which++)
        add_row(&out, libraries, "", declared_limit_topic(which), limit_cell, which);
    table_print(&out);
}

static void print_overview(const library_array *libraries) {
    static const char *const titles[] = {"adapter", "version", "serves", "build"};
    table out = {0};
    table_row(&out);
    for (size_t i = 0; i < COUNT_OF(titles); i++) table_cell(&out, STYLE_BOLD, "%s", titles[i]);
    for (size_t i = 0; i < libraries->count; i++) {
        const library *next = &libraries->items[i];
        const char *checks = next->piped ? "check, fuzz (pipe)" : "check, fuzz";
        table_row(&out);
        table_cell(&out, STYLE_PLAIN, "%s", next->label);
        table_cell(&out, STYLE_PLAIN, "%s", next->claims.version);
        table_cell(&out, STYLE_PLAIN, "%s%s%s", next->claims.checkable ? checks : "",
                   next->claims.checkable && next->timed ? ", " : "", next->timed ? "bench" : "");
        table_cell(&out, STYLE_PLAIN, "%s", next->claims.build);
    }
    table_print(&out);
}

static void print_source(const library *owner, const char *topic, const char *source) {
    if (!*source) return;
    print_harmless(stdout, owner->label);
    printf("  %s: ", topic);
    print_harmless(stdout, source);
    printf("\n");
}

static void print_sources(const library *owner) {
    for (choice which = 0; which < CHOICE_END; which++)
        if (claims_choice_applies(&owner->claims, which))
            print_source(owner, choice_topic(which), owner->claims.choice_sources[which]);
    for (declared_limit which = 0; which < DECLARED_END; which++)
        if (claims_limit_applies(&owner->claims, which))
            print_source(owner, declared_limit_topic(which), owner->claims.limit_sources[which]);
}

static void print_not_built(void) {
    const char *opening = "\nNot built ('scripts/setup --all' builds them):\n";
    for (const bundled_adapter *adapter = bundled_adapters; adapter->name; adapter++) {
        char *file = bundled_file(adapter->name);
        if (!file) printf("%s  %-8s needs %s\n", opening, adapter->name, adapter->needs);
        if (!file) opening = "";
        free(file);
    }
}

static void print_cases(void) {
    battery cases = battery_bundled();
    for (size_t i = 0; i < cases.count; i++) {
        const string_array *clauses = &cases.items[i].written.clauses;
        printf("%s", cases.items[i].id);
        for (size_t at = 0; at < clauses->count; at++) printf(" %s", clauses->items[at]);
        printf("\n");
    }
    battery_free(&cases);
}

static void print_all_sources(const library_array *libraries) {
    printf("\n");
    for (size_t i = 0; i < libraries->count; i++) print_sources(&libraries->items[i]);
}

static void print_moves(char *const *names, size_t count, bool with_sources) {
    library_array libraries = count > 1
                                  ? libraries_find(names, count, FOR_CHECKS)
                                  : libraries_find((char *[]){"recs", names[0]}, 2, FOR_CHECKS);
    print_differences(&libraries);
    if (with_sources) print_all_sources(&libraries);
    libraries_free(&libraries);
}

static void print_libraries(char *const *names, size_t count, bool with_sources) {
    library_array libraries = libraries_find(names, count, FOR_LISTING);
    print_overview(&libraries);
    size_t checkable = 0;
    for (size_t i = 0; i < libraries.count; i++) checkable += libraries.items[i].claims.checkable;
    if (checkable) print_comparison(&libraries);
    if (with_sources) print_all_sources(&libraries);
    if (checkable > 1)
        printf("\nWhat breaks in a move from A to B: ecsuite list A B --differences\n");
    if (count == 0) print_not_built();
    libraries_free(&libraries);
}

int main(int argc, char **argv) {
    ARRAY(char *) names = {0};
    bool with_sources = false, lists_cases = false, lists_differences = false;
    option_reader options = options_start("list", help, argc, argv);
    while (options_next(&options)) {
        if (option_is(&options, "--sources"))
            with_sources = true;
        else if (option_is(&options, "--cases"))
            lists_cases = true;
        else if (option_is(&options, "--differences"))
            lists_differences = true;
        else
            array_push(&names, option_operand(&options));
    }
    if (lists_cases && (names.count || with_sources || lists_differences))
        options_refuse(&options, "--cases takes no adapter and no other option");
    if (lists_differences && !names.count)
        options_refuse(&options, "--differences needs the adapters to compare");
    if (lists_cases)
        print_cases();
    else if (lists_differences)
        print_moves(names.items, names.count, with_sources);
    else
        print_libraries(names.items, names.count, with_sources);
    array_free(&names);
    return finish_output(STATUS_OK);
}
