/* The process of one round. `ecsuite bench` starts it afresh each time, so that no round inherits
 * a heap or an address layout from another. */
#include "bench/allocator.h"
#include "bench/child.h"
#include "bench/round/gauges.h"
#include "bench/round/referee.h"

static void confirm_instruments(round_sheet *sheet) {
    const round_request *request = &sheet->request;
    if (!allocator_in_use(request->allocator))
        round_end(sheet, VERDICT_ERROR, "malloc does not reach %s", request->allocator);
    if (request->metric != METRIC_TIME && !gauge_allocations())
        round_end(sheet, VERDICT_ERROR, "the library that counts allocations did not load");
    if (request->metric == METRIC_INSTRUCTIONS && !gauge_instructions_available())
        round_end(sheet, VERDICT_ERROR, "the suite was built without valgrind's headers");
}

static const ecsuite_timed *load_loops(round_sheet *sheet) {
    problem why;
    const ecsuite_timed *timed = child_extension(sheet->request.plugin, ECSUITE_TIMED, &why);
    if (!timed) round_end(sheet, VERDICT_CRASH, "%s", why.message);
    /* Not the size of the table, which may have grown since the plug-in was built. */
    if (timed->size < offsetof(ecsuite_timed, run) + sizeof timed->run || !timed->run)
        round_end(sheet, VERDICT_FAIL, "its %s table lacks a size or a function", ECSUITE_TIMED);
    return timed;
}

int main(int argc, char **argv) {
    round_sheet *sheet = child_sheet("bench", sizeof *sheet, argc, argv);
    confirm_instruments(sheet);
    if (!sheet->request.plugin[0]) round_end(sheet, VERDICT_PASS, "%s", "");
    referee_run(sheet, load_loops(sheet));
}
