#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "adapters/host/isolate.h"
#include "common/limits.h"
#include "common/memory.h"
#include "common/tests/testing.h"

static const isolate_caps roomy = {.seconds = 60};

static void assert_ends(isolate_function *function, void *argument, isolate_caps caps,
                        isolate_outcome outcome, const char *cause) {
    isolate_result result = isolate_run(function, argument, caps);
    assert_contains(result.cause, cause);
    assert_int_equal(result.outcome, outcome);
    isolate_result_free(&result);
}

static void send_text(void *text) {
    isolate_send(text, strlen(text));
}

static void die_by_signal(void *text) {
    send_text(text);
    printf("last words");
    raise(SIGUSR2);
}

static void exit_quietly(void *unused) {
    (void)unused;
    _exit(0);
}

static void hang(void *unused) {
    (void)unused;
    isolate_note("waiting for ever");
    for (;;) pause();
}

static void results_come_back_forked_or_not(void **state) {
    (void)state;
    char *text = memset(xcalloc(MIB + 1, 1), 'x', MIB);
    for (int in_process = 0; in_process < 2; in_process++) {
        isolate_result result =
            isolate_run(send_text, text, (isolate_caps){.in_process = in_process});
        assert_int_equal(result.outcome, ISOLATE_FINISHED);
        assert_string_equal(result.sent.bytes, text);
        isolate_result_free(&result);
    }
    free(text);
}

static void a_crash_keeps_what_was_sent_and_printed(void **state) {
    (void)state;
    isolate_result result = isolate_run(die_by_signal, "so far", roomy);
    assert_int_equal(result.outcome, ISOLATE_CRASH);
    assert_int_equal(result.signal, SIGUSR2);
    assert_contains(result.cause, "SIGUSR2");
    assert_string_equal(result.sent.bytes, "so far");
    assert_string_equal(result.output, "last words");
    isolate_result_free(&result);
}

static void even_a_successful_exit_is_a_crash(void **state) {
    (void)state;
    assert_ends(exit_quietly, NULL, roomy, ISOLATE_CRASH, "exited with status 0");
}

static void a_hang_is_a_timeout(void **state) {
    (void)state;
    assert_ends(hang, NULL, (isolate_caps){.seconds = 0.05}, ISOLATE_TIMEOUT, "after 0.05 s");
}

static void beat_past_the_cap(void *unused) {
    (void)unused;
    for (int i = 0; i < 120; i++) {
        isolate_heartbeat();
        usleep(10000);
    }
}

static void a_heartbeat_restarts_the_cap(void **state) {
    (void)state;
    isolate_result result = isolate_run(beat_past_the_cap, NULL, (isolate_caps){.seconds = 1});
    assert_int_equal(result.outcome, ISOLATE_FINISHED);
    isolate_result_free(&result);
}

static void eat_memory_in_a_child(void *unused) {
    if (fork() == 0) {
        static volatile char meal[300 * MIB];
        for (size_t at = 0; at < sizeof meal; at += 4096) meal[at] = 1;
    }
    hang(unused);
}

static void the_memory_cap_counts_descendants(void **state) {
    (void)state;
    assert_ends(eat_memory_in_a_child, NULL,
                (isolate_caps){.seconds = 60, .resident_bytes = 200 * MIB}, ISOLATE_MEMORY,
                "200.0 MiB");
}

static void flood(void *unused) {
    (void)unused;
    fputs("first\n", stderr);
    for (int i = 0; i < 1000; i++) printf("%1000d\n", i);
    fputs("last \xff", stderr);
}

static void a_flood_keeps_its_start_and_end(void **state) {
    (void)state;
    isolate_result result = isolate_run(flood, NULL, roomy);
    assert_true(starts_with(result.output, "first\n"));
    assert_true(ends_with(result.output, "999\nlast \ufffd"));
    assert_contains(result.output, "left out]");
    assert_in_range(strlen(result.output), LIMIT_CAPTURE_BYTES, LIMIT_CAPTURE_BYTES + 100);
    isolate_result_free(&result);
}

static void jobs_end_in_their_own_time(void **state) {
    (void)state;
    isolate_job *jobs[] = {isolate_start(hang, NULL, roomy), NULL,
                           isolate_start(send_text, "quick", roomy)};
    assert_int_equal(isolate_wait_any(jobs, 3), 2);
    isolate_result quick = isolate_finish(jobs[2]);
    isolate_cancel(jobs[0]);
    isolate_result slow = isolate_finish(jobs[0]);
    assert_string_equal(quick.sent.bytes, "quick");
    assert_int_equal(slow.outcome, ISOLATE_CANCELLED);
    isolate_result_free(&quick);
    isolate_result_free(&slow);
}

/* Starts a process that leaves its session and its parent. It holds the pipe open while it
 * lives. */
static void leave_a_daemon(void *pipe_end) {
    if (fork() == 0) {
        setsid();
        if (fork() != 0 || write(*(int *)pipe_end, "!", 1) != 1) _exit(0);
        alarm(60);
    }
    hang(NULL);
}

static void nothing_outlives_a_killed_suite(void **state) {
    (void)state;
    int alive[2];
    assert_int_equal(pipe(alive), 0);
    pid_t suite = fork();
    if (suite == 0) {
        isolate_run(leave_a_daemon, &alive[1], roomy);
        _exit(0);
    }
    close(alive[1]);
    char byte;
    assert_int_equal(read(alive[0], &byte, 1), 1);
    kill(suite, SIGKILL);
    waitpid(suite, NULL, 0);

    assert_int_equal(poll(&(struct pollfd){alive[0], POLLIN, 0}, 1, 20000), 1);
    assert_int_equal(read(alive[0], &byte, 1), 0);
    close(alive[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_come_back_forked_or_not),
        cmocka_unit_test(a_crash_keeps_what_was_sent_and_printed),
        cmocka_unit_test(even_a_successful_exit_is_a_crash),
        cmocka_unit_test(a_hang_is_a_timeout),
        cmocka_unit_test(a_heartbeat_restarts_the_cap),
        cmocka_unit_test(the_memory_cap_counts_descendants),
        cmocka_unit_test(a_flood_keeps_its_start_and_end),
        cmocka_unit_test(jobs_end_in_their_own_time),
        cmocka_unit_test(nothing_outlives_a_killed_suite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
