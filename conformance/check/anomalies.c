#include "conformance/check/anomalies.h"

#include <string.h>

#include "conformance/cli/table.h"

/* A library under one conflict policy. */
typedef struct contender {
    size_t subject;
    bool last_wins;
} contender;

typedef enum anomaly_verdict { UNTRIED, PREVENTED, ALLOWED } anomaly_verdict;

typedef ARRAY(const char *) name_list;

/* With a null anomaly: the worst verdict on any. */
static anomaly_verdict verdict_on(const check_run *run, contender who, const char *anomaly) {
    anomaly_verdict verdict = UNTRIED;
    for (size_t i = 0; i < run->shard.count; i++) {
        const case_result *result = &results_of(run, who.subject)[i];
        const written_case *written = &result->tried->written;
        if (!written->anomaly || (anomaly && strcmp(written->anomaly, anomaly) != 0) ||
            result_has_last_wins(result) != who.last_wins ||
            (result->outcome != OUTCOME_PASS && result->outcome != OUTCOME_FAIL))
            continue;
        if ((result->outcome == OUTCOME_PASS) == written->anomaly_allowed) return ALLOWED;
        verdict = PREVENTED;
    }
    return verdict;
}

static name_list list_anomalies(const check_run *run) {
    name_list names = {0};
    for (size_t i = 0; i < run->shard.count; i++) {
        const char *anomaly = run->shard.items[i]->written.anomaly;
        for (size_t at = 0; anomaly && at < names.count; at++)
            if (strcmp(names.items[at], anomaly) == 0) anomaly = NULL;
        if (anomaly) array_push(&names, anomaly);
    }
    return names;
}

void print_anomalies(const check_run *run) {
    static const char *const words[] = {"-", "prevented", "allowed"};
    static const style looks[] = {STYLE_DIM, STYLE_PLAIN, STYLE_YELLOW};
    ARRAY(contender) columns = {0};
    for (size_t i = 0; i < 2 * run->subjects.count; i++) {
        contender who = {i / 2, i % 2 == 1};
        if (verdict_on(run, who, NULL) != UNTRIED) array_push(&columns, who);
    }
    if (columns.count == 0) return;

    table out = {0};
    table_row(&out);
    table_row(&out);
    table_cell(&out, STYLE_BOLD, "isolation anomaly");
    for (size_t i = 0; i < columns.count; i++)
        table_cell(&out, STYLE_BOLD, "%s (%s wins)",
                   run->subjects.items[columns.items[i].subject].label,
                   columns.items[i].last_wins ? "last" : "first");
    name_list names = list_anomalies(run);
    for (size_t row = 0; row < names.count; row++) {
        table_row(&out);
        table_cell(&out, STYLE_PLAIN, "%s", names.items[row]);
        for (size_t i = 0; i < columns.count; i++) {
            anomaly_verdict verdict = verdict_on(run, columns.items[i], names.items[row]);
            table_cell(&out, looks[verdict], "%s", words[verdict]);
        }
    }
    table_print(&out);
    array_free(&names);
    array_free(&columns);
}
