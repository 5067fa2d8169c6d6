#include "conformance/fuzz/listing.h"

#include <string.h>

#include "common/interrupt.h"
#include "common/terminal.h"
#include "conformance/cli/attempt.h"
#include "conformance/fuzz/casefile.h"

/* As `check` would run it. */
static bool passes_as_written(const testbed *bed, const battery_case *tried) {
    attempt_report *report = isolate_shared_new(sizeof *report);
    isolate_result ending =
        isolate_run(attempt_run, &(attempt){bed->subject, tried, report, NULL}, bed->caps);
    bool passes = ending.outcome == ISOLATE_FINISHED && report->outcome == OUTCOME_PASS;
    isolate_result_free(&ending);
    isolate_shared_free(report, sizeof *report);
    return passes;
}

static void replay(listing *self, const testbed *bed, listed_case next, const battery_case *tried) {
    progress_show("replaying %s", next.entry->name);
    if (!tried->threaded && sequence_from_case(&tried->written, bed->rules, &next.steps) &&
        can_fail(bed, &next.steps)) {
        array_push(&self->failing, next);
        return;
    }
    script_free(&next.steps.script);
    if (!next.entry->unstable && passes_as_written(bed, tried)) array_push(&self->stale, next);
}

listing listing_replay(const testbed *bed, known_list known) {
    listing self = {.known = known};
    battery bundled = known.entries.count ? battery_bundled() : (battery){0};
    for (size_t i = 0; i < known.entries.count && !interrupted(); i++) {
        const known_failure *entry = &known.entries.items[i];
        for (size_t at = 0; at < bundled.count; at++)
            if (strcmp(bundled.items[at].id, entry->name) == 0)
                replay(&self, bed, (listed_case){.entry = entry}, &bundled.items[at]);
        for (size_t at = 0; at < entry->cases.count; at++)
            replay(&self, bed, (listed_case){.entry = entry, .written = &entry->cases.items[at]},
                   &(battery_case){.written = entry->cases.items[at]});
    }
    battery_free(&bundled);
    progress_clear();
    return self;
}

void listing_free(listing *self) {
    for (size_t i = 0; i < self->failing.count; i++)
        script_free(&self->failing.items[i].steps.script);
    array_free(&self->failing);
    array_free(&self->stale);
    known_free(&self->known);
}
