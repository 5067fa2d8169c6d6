#include "common/interrupt.h"

#include <signal.h>
#include <stdio.h>

#include "common/clock.h"
#include "common/memory.h"

static const int watched[] = {SIGINT, SIGTERM, SIGHUP};
static volatile sig_atomic_t received;

static void die_by(int number) {
    signal(number, SIG_DFL);
    raise(number);
}

static void note_signal(int number) {
    /* Wrappers such as timeout(1) deliver one interruption twice in quick succession. */
    static uint64_t first_at;
    if (!received) {
        received = number;
        first_at = clock_ns();
    } else if (clock_ns() - first_at > 1000000000) {
        die_by(number);
    }
}

void interrupt_watch(void) {
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART}, before;
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(watched); i++) {
        sigaction(watched[i], NULL, &before);
        bool under_nohup = watched[i] == SIGHUP && before.sa_handler == SIG_IGN;
        if (!under_nohup) sigaction(watched[i], &action, NULL);
    }
}

void interrupt_unwatch(void) {
    for (size_t i = 0; i < COUNT_OF(watched); i++) signal(watched[i], SIG_DFL);
    received = 0;
}

bool interrupted(void) {
    return received != 0;
}

void exit_if_interrupted(const char *consequence) {
    if (!received) return;
    warning("interrupted; %s", consequence);
    fflush(NULL);
    die_by(received);
    exit(128 + received);
}
