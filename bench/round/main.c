/* The process of one round. `ecsuite bench` starts it afresh each time, so that no round inherits
 * a heap or an address layout from another. */
#include <dlfcn.h>
#include <ecsuite/adapter.h>
#include <sys/mman.h>

#include "bench/allocator.h"
#include "bench/round/gauges.h"
#include "bench/round/referee.h"
#include "common/numbers.h"

static round_sheet *map_sheet(int argc, char **argv) {
    uint64_t descriptor = 0;
    problem why;
    void *sheet = MAP_FAILED;
    if (argc == 2 && parse_unsigned(argv[1], &descriptor, &why))
        sheet =
            mmap(NULL, sizeof(round_sheet), PROT_READ | PROT_WRITE, MAP_SHARED, (int)descriptor, 0);
    if (sheet == MAP_FAILED) fatal_input("this program is for 'ecsuite bench' to start");
    return sheet;
}

static void confirm_instruments(round_sheet *sheet) {
    const round_request *request = &sheet->request;
    if (!allocator_in_use(request->allocator))
        round_end(sheet, VERDICT_ERROR, "malloc does not reach %s", request->allocator);
    if (request->metric != METRIC_TIME && !gauge_allocations())
        round_end(sheet, VERDICT_ERROR, "the library that counts allocations did not load");
    if (request->metric == METRIC_INSTRUCTIONS && !gauge_instructions_available())
        round_end(sheet, VERDICT_ERROR, "the suite was built without valgrind's headers");
}

/* The runner has loaded this plug-in before, and checked its tables. */
static const ecsuite_timed *load_loops(round_sheet *sheet) {
    typedef const ecsuite_adapter *entry_function(void);
    void *plugin = dlopen(sheet->request.plugin, RTLD_NOW | RTLD_LOCAL);
    entry_function *entry = plugin ? (entry_function *)dlsym(plugin, ECSUITE_ENTRY_SYMBOL) : NULL;
    if (!entry) round_end(sheet, VERDICT_CRASH, "cannot load the plug-in: %s", dlerror());
    const ecsuite_timed *timed = entry()->extension(ECSUITE_TIMED);
    if (!timed || timed->size < sizeof *timed || !timed->run)
        round_end(sheet, VERDICT_FAIL, "its %s table lacks a size or a function", ECSUITE_TIMED);
    return timed;
}

int main(int argc, char **argv) {
    round_sheet *sheet = map_sheet(argc, argv);
    confirm_instruments(sheet);
    if (!sheet->request.plugin[0]) round_end(sheet, VERDICT_PASS, "%s", "");
    referee_run(sheet, load_loops(sheet));
}
