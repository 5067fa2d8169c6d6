#include "adapters/host/load.h"

#include <dlfcn.h>
#include <ecsuite/game.h>
#include <string.h>

#include "adapters/host/dispatch.h"
#include "adapters/host/pipe/client.h"
#include "adapters/host/tables.h"
#include "common/interrupt.h"
#include "common/limits.h"
#include "common/numbers.h"

const ecsuite_adapter *library_plugin(const library *self) {
    if (self->piped) return NULL;
    void *plugin = dlopen(self->location, RTLD_NOW | RTLD_LOCAL);
    if (!plugin) isolate_abandon("it does not load as a plug-in: %s", dlerror());

    const ecsuite_adapter *(*entry)(void);
    *(void **)&entry = dlsym(plugin, ECSUITE_ENTRY_SYMBOL);
    if (!entry) isolate_abandon("it does not export the entry symbol " ECSUITE_ENTRY_SYMBOL);
    const ecsuite_adapter *adapter = entry();
    if (!adapter) isolate_abandon(ECSUITE_ENTRY_SYMBOL " returned null");
    if (adapter->abi_version != ECSUITE_ABI_VERSION)
        isolate_abandon("it has ABI version %u, and this suite has ABI version %d",
                        adapter->abi_version, ECSUITE_ABI_VERSION);
    return adapter;
}

static const void *extension_of(const ecsuite_adapter *adapter, const char *id) {
    plugin_tables tables;
    tables_read(adapter, &tables);
    return tables.core.extension ? tables.core.extension(id) : NULL;
}

static bool read_game_offer(const ecsuite_game_steps *steps, claims *out, problem *why) {
    if (!steps) return true;
    /* Not the size of the table, which may have grown since the plug-in was built. */
    if (steps->size < offsetof(ecsuite_game_steps, language) + sizeof steps->language ||
        !steps->open || !steps->spawn || !steps->destroy || !steps->add || !steps->remove ||
        !steps->move || !steps->run_system || !steps->look_up || !steps->read)
        return problem_set(why, "its %s table lacks a size or a function", ECSUITE_GAME);
    out->games.reserves_once = !steps->reserve;
    return claims_offer_games(out, NULL, steps->relations_note, steps->reserve_code,
                              steps->language, why);
}

backend *library_open(const library *self) {
    return self->piped ? pipe_open(self->location, NULL) : dispatch_open(library_plugin(self));
}

typedef struct description {
    claims claims;
    bool has_loops;
} description;

static void describe(void *argument) {
    const library *self = argument;
    description found = {0};
    if (self->piped) {
        backend *server = pipe_open(self->location, &found.claims);
        server->close(server);
    } else {
        const ecsuite_adapter *adapter = library_plugin(self);
        problem why;
        if (!dispatch_claims(adapter, &found.claims, &why) ||
            !read_game_offer(extension_of(adapter, ECSUITE_GAME), &found.claims, &why))
            isolate_abandon("%s", why.message);
        found.has_loops = extension_of(adapter, ECSUITE_TIMED) != NULL;
    }
    isolate_send(&found, sizeof found);
}

static double load_seconds(void) {
    const char *chosen = getenv("ECSUITE_LOAD_SECONDS");
    double seconds = LIMIT_LOAD_SECONDS;
    problem why;
    if (chosen && *chosen && !parse_real(chosen, &seconds, &why))
        fatal_input("ECSUITE_LOAD_SECONDS: %s", why.message);
    if (seconds <= 0) fatal_input("ECSUITE_LOAD_SECONDS: '%s' is not above 0", chosen);
    return seconds;
}

static char *take_description(library *self, const isolate_result *result) {
    if (result->outcome != ISOLATE_FINISHED)
        return xformat("%s%s%s", result->cause, *result->output ? "\nIt printed:\n" : "",
                       result->output);
    description found;
    if (result->sent.length != sizeof found) return xstrdup("it did not describe itself");
    memcpy(&found, result->sent.bytes, sizeof found);
    self->claims = found.claims;
    self->has_loops = found.has_loops;
    self->timed = found.has_loops || found.claims.games.plays;
    return NULL;
}

void libraries_describe(library *libraries, size_t count, char **failures) {
    isolate_caps caps = {.seconds = load_seconds(), .resident_bytes = LIMIT_LOAD_BYTES};
    isolate_job **jobs = xcalloc(count, sizeof *jobs);
    for (size_t i = 0; i < count; i++) jobs[i] = isolate_start(describe, &libraries[i], caps);
    for (size_t i = 0; i < count; i++) {
        isolate_result result = isolate_finish(jobs[i]);
        failures[i] = take_description(&libraries[i], &result);
        isolate_result_free(&result);
    }
    free(jobs);
    exit_if_interrupted("nothing was run");
}
