#include "bench/launch.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "bench/allocator.h"
#include "bench/child.h"
#include "common/files.h"
#include "common/interrupt.h"
#include "common/limits.h"
#include "common/memory.h"
#include "common/memory_file.h"
#include "common/paths.h"

typedef struct launch {
    const char *name;
    const round_request *request;
    round_reply *reply;
    int shared_file, profile_file;
} launch;

void round_request_name(round_request *request, const char *plugin, const char *allocator) {
    snprintf(request->plugin, sizeof request->plugin, "%s", plugin);
    snprintf(request->allocator, sizeof request->allocator, "%s", allocator);
}

static void become_program(void *argument) {
    const launch *self = argument;
    const round_request *request = self->request;
    allocator_preload(request->allocator);
    if (request->metric != METRIC_TIME)
        preload_library(suite_path("libexec/ecsuite/count-allocations.so"));

    char *program = suite_path("libexec/ecsuite/%s", self->name);
    char *shared = xformat("%d", self->shared_file);
    if (request->metric == METRIC_INSTRUCTIONS) {
        char *profile = xformat("--callgrind-out-file=%s", path_of_descriptor(self->profile_file));
        execlp("valgrind", "valgrind", "--quiet", "--vgdb=no", "--tool=callgrind",
               "--instr-atstart=no", "--collect-atstart=no", profile, program, shared, NULL);
        program = "valgrind";
    } else {
        execl(program, program, shared, NULL);
    }
    round_end(self->reply, VERDICT_ERROR, "cannot start %s: %s", program, strerror(errno));
}

static void keep_profile(const round_request *request, const text_buffer *profile) {
    const char *folder = getenv("ECSUITE_PROFILES");
    if (!folder || !*folder) return;
    char *path = xformat("%s/%s.%s.%u.callgrind", folder, strrchr(request->plugin, '/') + 1,
                         request->title, request->entities);
    file_write_or_exit(path, profile->bytes, profile->length);
    free(path);
}

static void read_instructions(const launch *self, round_reply *reply) {
    static const char label[] = "\ntotals: ";
    char *path = path_of_descriptor(self->profile_file);
    text_buffer profile = {0};
    problem why;
    const char *totals = NULL;
    if (file_read(path, LIMIT_FILE_BYTES, &profile, &why))
        totals = strstr(text_string(&profile), label);
    if (totals) {
        reply->figure = strtod(totals + strlen(label), NULL) / (double)reply->operations;
        keep_profile(self->request, &profile);
    } else {
        reply->verdict = VERDICT_ERROR;
        snprintf(reply->message, sizeof reply->message, "callgrind gave no count");
    }
    text_free(&profile);
    free(path);
}

static round_reply reply_for_mishap(const isolate_result *result) {
    round_reply reply = {.verdict =
                             result->outcome == ISOLATE_TIMEOUT ? VERDICT_TIMEOUT : VERDICT_CRASH};
    const char *output = trim(result->output);
    snprintf(reply.message, sizeof reply.message, "%s%s%s", result->cause, *output ? "\n" : "",
             output);
    return reply;
}

round_reply launch_reply(const round_reply *left, const isolate_result *result) {
    round_reply reply = *left;
    reply.message[sizeof reply.message - 1] = '\0';
    if (result->outcome == ISOLATE_CANCELLED) return (round_reply){.verdict = VERDICT_NONE};
    if (reply.verdict == VERDICT_NONE || reply.verdict > VERDICT_ERROR)
        return reply_for_mishap(result);
    return reply;
}

round_reply launch_program(const char *name, int shared_file, const round_request *request,
                           round_reply *reply, isolate_caps caps) {
    launch self = {name, request, reply, shared_file, memory_file(0)};
    /* The process may write over what it shares. */
    const round_request asked = *request;
    isolate_result result = isolate_run(become_program, &self, caps);
    self.request = &asked;
    round_reply answer = launch_reply(reply, &result);
    if (answer.verdict == VERDICT_PASS && answer.operations && asked.metric == METRIC_INSTRUCTIONS)
        read_instructions(&self, &answer);
    isolate_result_free(&result);
    close(self.profile_file);
    return answer;
}

round_reply launch_round(const round_request *request, isolate_caps caps) {
    const int file = memory_file(sizeof(shared_round));
    shared_round *shared = memory_file_map(file, sizeof *shared);
    shared->request = *request;
    round_reply reply = launch_program("bench-round", file, &shared->request, &shared->reply, caps);
    if (request->metric == METRIC_ALLOCATIONS) reply.figure = reply.allocations;
    munmap(shared, sizeof *shared);
    close(file);
    return reply;
}

static round_reply probe(const char *allocator, metric chosen) {
    const isolate_caps caps = {.seconds = LIMIT_LOAD_SECONDS, .resident_bytes = LIMIT_LOAD_BYTES};
    round_request request = {.metric = chosen};
    round_request_name(&request, "", allocator);
    const round_reply answer = launch_round(&request, caps);
    exit_if_interrupted("no result was written");
    return answer;
}

void launch_require(const char *allocator, metric chosen) {
    round_reply answer = probe(allocator, METRIC_TIME);
    if (answer.verdict != VERDICT_PASS)
        fatal_input("cannot measure with %s: %s. %s", allocator, answer.message,
                    strcmp(allocator, "jemalloc") == 0
                        ? "Install it (libjemalloc2 on Debian), or set ECSUITE_JEMALLOC to it"
                        : "Is another allocator in LD_PRELOAD?");
    if (chosen != METRIC_TIME) answer = probe(allocator, chosen);
    if (answer.verdict != VERDICT_PASS)
        fatal_input("cannot count %s: %s", metric_name(chosen), answer.message);
}
