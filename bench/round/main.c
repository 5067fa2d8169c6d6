/* The process of one round. `ecsuite bench` starts it afresh each time, so that no round inherits
 * a heap or an address layout from another. */
#include "bench/child.h"
#include "bench/round/job_runner.h"

static const ecsuite_timed *load_loops(shared_round *shared) {
    problem why;
    const ecsuite_timed *timed = child_extension(shared->request.plugin, ECSUITE_TIMED, &why);
    if (!timed) round_end(&shared->reply, VERDICT_CRASH, "%s", why.message);
    /* Not the size of the table, which may have grown since the plug-in was built. */
    if (timed->size < offsetof(ecsuite_timed, run) + sizeof timed->run || !timed->run)
        round_end(&shared->reply, VERDICT_FAIL, "its %s table lacks a size or a function",
                  ECSUITE_TIMED);
    return timed;
}

int main(int argc, char **argv) {
    shared_round *shared = child_shared_results("bench", sizeof *shared, argc, argv);
    child_confirm_instruments(&shared->request, &shared->reply);
    if (!shared->request.plugin[0]) round_end(&shared->reply, VERDICT_PASS, "%s", "");
    job_runner_run(shared, load_loops(shared));
}
