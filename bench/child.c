#include "bench/child.h"

#include <dlfcn.h>
#include <ecsuite/adapter.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/allocator.h"
#include "bench/gauges.h"
#include "common/memory_file.h"
#include "common/numbers.h"

void *child_shared_results(const char *command, size_t least_size, int argc, char **argv) {
    uint64_t descriptor;
    problem ignored;
    struct stat status;
    if (argc != 2 || !parse_unsigned(argv[1], &descriptor, &ignored) ||
        fstat((int)descriptor, &status) != 0 || (size_t)status.st_size < least_size)
        fatal_input("this program is for 'ecsuite %s' to start", command);
    return memory_file_map((int)descriptor, (size_t)status.st_size);
}

const void *child_extension(const char *plugin, const char *id, problem *why) {
    typedef const ecsuite_adapter *entry_function(void);
    void *loaded = dlopen(plugin, RTLD_NOW | RTLD_LOCAL);
    entry_function *entry = loaded ? (entry_function *)dlsym(loaded, ECSUITE_ENTRY_SYMBOL) : NULL;
    if (!entry) {
        problem_set(why, "cannot load the plug-in: %s", dlerror());
        return NULL;
    }
    const void *table = entry()->extension(id);
    if (!table) problem_set(why, "%s has no %s table", plugin, id);
    return table;
}

void round_end(round_reply *reply, verdict outcome, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(reply->message, sizeof reply->message, format, values);
    va_end(values);
    reply->verdict = outcome;
    _exit(0);
}

void child_confirm_instruments(const round_request *request, round_reply *reply) {
    if (!allocator_in_use(request->allocator))
        round_end(reply, VERDICT_ERROR, "malloc does not reach %s", request->allocator);
    if (request->metric != METRIC_TIME && !gauge_allocations())
        round_end(reply, VERDICT_ERROR, "the library that counts allocations did not load");
    if (request->metric == METRIC_INSTRUCTIONS && !gauge_instructions_available())
        round_end(reply, VERDICT_ERROR, "the suite was built without valgrind's headers");
}
