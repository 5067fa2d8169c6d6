#include "adapters/host/pipe/client.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "adapters/host/isolate.h"
#include "adapters/host/pipe/answer.h"
#include "adapters/host/pipe/hello.h"
#include "adapters/host/pipe/request.h"
#include "common/clock.h"
#include "common/files.h"
#include "common/limits.h"
#include "common/numbers.h"
#include "common/terminal.h"

/* How much of a line a message quotes. */
#define EXCERPT_BYTES 160

typedef struct client {
    backend base;
    pid_t server;
    int to_server, from_server;
    text_buffer request, received, note;
} client;

static void append_excerpt(text_buffer *message, const text_buffer *line) {
    size_t length = line->length - (line->length && line->bytes[line->length - 1] == '\n');
    if (length == 0) text_append(message, "an empty line");
    text_append_harmless(message, line->bytes, length < EXCERPT_BYTES ? length : EXCERPT_BYTES);
    if (length > EXCERPT_BYTES) text_format(message, "... (%s)", format_size(length).text);
}

static const char *describe_exchange(client *self) {
    text_truncate(&self->note, 0);
    text_append(&self->note, "asked ");
    append_excerpt(&self->note, &self->request);
    text_append(&self->note, self->received.length ? ", it sent " : ", it sent nothing");
    if (self->received.length) append_excerpt(&self->note, &self->received);
    return text_string(&self->note);
}

static _Noreturn void abandon(client *self, const char *cause) {
    isolate_abandon("%s; %s", cause, describe_exchange(self));
}

static bool server_ends_within(client *self, double seconds, int *status) {
    for (double deadline = clock_seconds() + seconds; clock_seconds() < deadline;) {
        if (waitpid(self->server, status, WNOHANG) != 0) return true;
        nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
    }
    return false;
}

static _Noreturn void abandon_closed(client *self) {
    int status = 0;
    problem why;
    if (!server_ends_within(self, 1, &status)) {
        problem_set(&why, "the server closed its output");
    } else if (WIFSIGNALED(status)) {
        problem_set(&why, "the server was killed by signal %d (%s)", WTERMSIG(status),
                    strsignal(WTERMSIG(status)));
    } else {
        problem_set(&why, "the server exited with status %d", WEXITSTATUS(status));
    }
    if (self->received.length) problem_set(&why, "%s in the middle of a line", why.message);
    abandon(self, why.message);
}

static void receive_line(client *self) {
    for (;;) {
        char block[65536];
        ssize_t got = read(self->from_server, block, sizeof block);
        if (got < 0 && errno == EINTR) continue;
        if (got <= 0) abandon_closed(self);
        text_append_bytes(&self->received, block, (size_t)got);
        if (memchr(block, '\n', (size_t)got)) return;
        if (self->received.length > LIMIT_PIPE_LINE_BYTES)
            abandon(self, "the server's line is longer than the limit");
        isolate_note(describe_exchange(self));
    }
}

/* Leaves the answer in `received`, and gives the length of its first line. */
static size_t exchange(client *self, json_t *message) {
    text_truncate(&self->request, 0);
    text_truncate(&self->received, 0);
    wire_append_line(&self->request, message);
    isolate_note(describe_exchange(self));
    /* A server that has gone may have said why, so a failed write still goes on to read. */
    write_all(self->to_server, self->request.bytes, self->request.length);
    receive_line(self);
    isolate_note("");
    const char *end = memchr(self->received.bytes, '\n', self->received.length);
    return (size_t)(end - self->received.bytes);
}

static void require_sound(client *self, bool decoded, size_t length, problem *why) {
    if (decoded && length + 1 == self->received.length) return;
    problem_set(why, "the server broke the protocol: %s",
                decoded ? "it sent more than one line" : why->message);
    abandon(self, why->message);
}

static void answer(backend *base, const call *request, reply *result) {
    client *self = (client *)base;
    size_t length = exchange(self, request_encode(request));
    problem why;
    bool decoded = answer_decode(request, self->received.bytes, length, result, &why);
    require_sound(self, decoded, length, &why);
}

json_t *pipe_ask(backend *server, json_t *request) {
    client *self = (client *)server;
    const size_t length = exchange(self, request);
    problem why;
    wire_reader reader = {.why = &why};
    json_t *message = wire_read_line(&reader, self->received.bytes, length);
    require_sound(self, !reader.failed, length, &why);
    return message;
}

void pipe_require(backend *server, const wire_reader *reader) {
    client *self = (client *)server;
    require_sound(self, !reader->failed, self->received.length - 1, reader->why);
}

static void close_client(backend *base) {
    client *self = (client *)base;
    close(self->to_server);
    int status;
    if (!server_ends_within(self, 0.2, &status)) {
        kill(self->server, SIGKILL);
        waitpid(self->server, &status, 0);
    }
    close(self->from_server);
    text_free(&self->request);
    text_free(&self->received);
    text_free(&self->note);
    free(self);
}

static void start_server(client *self, const char *command) {
    int input[2], output[2];
    if (pipe2(input, O_CLOEXEC) != 0 || pipe2(output, O_CLOEXEC) != 0)
        fatal_broken("cannot make a pipe: %s", strerror(errno));
    self->server = fork();
    if (self->server < 0) fatal_broken("cannot start a process: %s", strerror(errno));
    if (self->server == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        signal(SIGPIPE, SIG_DFL);
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    signal(SIGPIPE, SIG_IGN);
    close(input[0]);
    close(output[1]);
    self->to_server = input[1];
    self->from_server = output[0];
}

backend *pipe_open(const char *command, claims *out) {
    client *self = xcalloc(1, sizeof *self);
    self->base = (backend){answer, close_client};
    start_server(self, command);

    claims unwanted;
    problem why;
    size_t length = exchange(self, hello_request());
    bool decoded = hello_decode(self->received.bytes, length, out ? out : &unwanted, &why);
    require_sound(self, decoded, length, &why);
    return &self->base;
}
