#include "bench/growth/trial.h"

#include <math.h>

#include "bench/statistics.h"

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static size_t frames_a_point(size_t frames) {
    return (frames + SERIES_POINTS - 1) / SERIES_POINTS;
}

void trial_plot(trial *self, size_t frames, series_point frame) {
    if (frame.frame % frames_a_point(frames) == 0) array_push(&self->series, frame);
    series_point *point = &self->series.items[self->series.count - 1];
    point->live = larger(point->live, frame.live);
    point->capacity = larger(point->capacity, frame.capacity);
    point->bytes = larger(point->bytes, frame.bytes);
}

void trial_add_round(trial *self, double total_ns, uint64_t resident_peak_bytes) {
    array_push(&self->totals_ns, total_ns);
    self->resident_peak_bytes = larger(self->resident_peak_bytes, resident_peak_bytes);
}

double trial_ns_spent(const trial *self) {
    double ns = 0;
    for (size_t i = 0; i < self->totals_ns.count; i++) ns += self->totals_ns.items[i];
    return ns;
}

void trial_take_survey(trial *self, const shared_run *shared) {
    self->surveyed = true;
    self->end = shared->reply.end;
    self->estimated_bytes = shared->reply.estimated_bytes;
    for (size_t i = 0; i < shared->reply.capacity_count; i++)
        array_push(&self->capacities, shared->capacities[i]);

    const size_t frames = shared->request.frame_count;
    double all_slack = 0;
    for (size_t i = 0; i < frames; i++) {
        const frame_record *record = &shared->frames[i];
        const uint64_t slack = record->capacity - record->slots;
        all_slack += (double)slack;
        self->worst_slack = larger(self->worst_slack, slack);
        trial_plot(self, frames,
                   (series_point){i, record->frame.live, record->capacity, record->bytes, 0});
    }
    self->mean_slack = all_slack / (double)frames;
}

void trial_take_round(trial *self, const shared_run *shared) {
    trial_add_round(self, shared->reply.total_ns, shared->reply.resident_peak_bytes);
    for (size_t i = 0; i < shared->request.frame_count; i++)
        array_push(&self->frame_ns, shared->frames[i].ns);
}

/* A resize falls in the same frame every round, and a hiccup of the machine does not. So each
 * frame's time is its median over the rounds, and the worst frame is the worst of those. */
void trial_conclude(trial *self) {
    const size_t rounds = self->totals_ns.count, frames = self->frame_ns.count / rounds;
    double *typical = xcalloc(frames, sizeof *typical), *samples = xcalloc(rounds, sizeof *samples);
    size_t worst = 0;
    for (size_t i = 0; i < frames; i++) {
        for (size_t round = 0; round < rounds; round++)
            samples[round] = self->frame_ns.items[round * frames + i];
        typical[i] = median(samples, rounds);
        if (typical[i] > typical[worst]) worst = i;
        series_point *point = &self->series.items[i / frames_a_point(frames)];
        point->ns = fmax(point->ns, typical[i]);
    }
    for (size_t round = 0; round < rounds; round++)
        array_push(&self->worst_frames_ns, self->frame_ns.items[round * frames + worst]);
    self->worst_frame_ns = typical[worst];
    sort_samples(typical, frames);
    self->p99_frame_ns = typical[(frames * 99 + 99) / 100 - 1];
    self->total_ns = median(self->totals_ns.items, rounds);
    array_free(&self->frame_ns);
    free(samples);
    free(typical);
}

void trials_free(trial_array *trials) {
    for (size_t i = 0; i < trials->count; i++) {
        trial *self = &trials->items[i];
        free(self->mishap);
        array_free(&self->capacities);
        array_free(&self->series);
        array_free(&self->totals_ns);
        array_free(&self->worst_frames_ns);
        array_free(&self->frame_ns);
    }
    array_free(trials);
}
