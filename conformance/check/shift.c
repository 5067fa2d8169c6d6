#include "conformance/check/shift.h"

#include "common/clock.h"

static size_t reports_size(const check_run *run) {
    return (run->result_count + 1) * sizeof(attempt_report);
}

/* A failure ends its shift, and counts only in a fresh server. So listed ones go first, where each
 * costs one start and not two. */
static bool goes_first(const case_result *result) {
    return result->known && result->subject->claims.serves_many_cases;
}

case_queue queue_make(const check_run *run) {
    case_queue self = {run, xcalloc(run->result_count, sizeof *self.order),
                       isolate_shared_new(sizeof *self.taken),
                       isolate_shared_new(reports_size(run))};
    size_t *next = self.order;
    for (size_t start = 0; start < run->result_count; start += run->shard.count) {
        for (size_t i = start; i < start + run->shard.count; i++)
            if (goes_first(&run->results[i])) *next++ = i;
        for (size_t i = start; i < start + run->shard.count; i++)
            if (!goes_first(&run->results[i])) *next++ = i;
    }
    return self;
}

void queue_free(case_queue *self) {
    isolate_shared_free(self->reports, reports_size(self->run));
    isolate_shared_free(self->taken, sizeof *self->taken);
    free(self->order);
}

bool queue_take(const case_queue *self, const library *subject, size_t *position) {
    size_t turn = atomic_load(self->taken);
    do {
        if (turn >= self->run->result_count) return false;
        *position = self->order[turn];
        if (subject && self->run->results[*position].subject != subject) return false;
    } while (!atomic_compare_exchange_weak(self->taken, &turn, turn + 1));
    return true;
}

attempt queue_attempt(const case_queue *self, size_t position) {
    const case_result *result = &self->run->results[position];
    return (attempt){result->subject, result->tried, &self->reports[position], NULL};
}

void shift_run(void *argument) {
    const shift *self = argument;
    backend *server = NULL;
    for (size_t position = self->first;;) {
        attempt task = queue_attempt(self->queue, position);
        bool takes_many = task.subject->claims.serves_many_cases;
        task.kept_open = takes_many ? &server : NULL;
        *task.report = (attempt_report){.line = task.tried->written.line, .follows_others = server};
        double start = clock_seconds();
        isolate_heartbeat();
        attempt_run(&task);
        task.report->seconds = clock_seconds() - start;
        if (!takes_many || outcome_is_failure(task.report->outcome) ||
            !queue_take(self->queue, task.subject, &position))
            break;
        isolate_send(&position, sizeof position);
    }
    if (server) server->close(server);
}
