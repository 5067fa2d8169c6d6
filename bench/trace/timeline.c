#include "bench/trace/timeline.h"

#include <string.h>
#include <strings.h>

#include "common/limits.h"
#include "common/numbers.h"

typedef struct timeline {
    const table_body *body;
    const columns *place;
    row_count *counts;
    size_t length;
    bool labelled; /* the rows have several labels */
    bool timed;    /* the clock tells the order */
} timeline;

typedef struct trend {
    bool rises, falls;
} trend;

static void trend_add(trend *self, double before, double after) {
    self->rises |= after > before;
    self->falls |= after < before;
}

static int by_time_and_label(const void *left, const void *right) {
    const row_count *a = left, *b = right;
    if (a->when != b->when) return a->when < b->when ? -1 : 1;
    const int labels = strcasecmp(a->label, b->label);
    return labels ? labels : (a->row > b->row) - (a->row < b->row);
}

static void reverse(row_count *counts, size_t length) {
    for (size_t i = 0; i < length / 2; i++) {
        const row_count first = counts[i];
        counts[i] = counts[length - 1 - i];
        counts[length - 1 - i] = first;
    }
}

static bool refuse_labels(const timeline *self, const char *first, row_count other, problem *why) {
    const bool types = self->place->labels_add_up;
    return row_problem(self->body->table, other.row, why,
                       "the rows count different things ('%.40s', '%.40s')%s; name one with "
                       "--column, or %s",
                       first, other.label,
                       types ? ", and no two share a frame in which to add them up" : "",
                       types ? "give each row its frame's number"
                             : "if they add up, head the columns 'frame', 'type' and 'live'");
}

static bool put_in_order(timeline *self, text_buffer *reading, problem *why) {
    trend time = {0}, live = {0};
    for (size_t i = 1; i < self->length; i++) {
        trend_add(&time, self->counts[i - 1].when, self->counts[i].when);
        trend_add(&live, (double)self->counts[i - 1].live, (double)self->counts[i].live);
    }
    const bool may_be_durations = self->place->clock_means == MEANS_TIME && !self->labelled;
    if (time.rises && time.falls && may_be_durations) {
        self->timed = false;
        if (live.rises == live.falls) return true;
        return row_problem(self->body->table, self->counts[0].row, why,
                           "the counts are in order and the times are not; sort the rows by time, "
                           "or head that column 'duration' if it tells how long each frame took");
    }
    if (time.falls && !time.rises) reverse(self->counts, self->length);
    if (self->labelled || (time.rises && time.falls))
        qsort(self->counts, self->length, sizeof *self->counts, by_time_and_label);
    if (time.falls)
        text_format(reading, "Played the rows %s column %zu.\n",
                    time.rises ? "in the order of" : "from the last to the first, by",
                    self->place->clock + 1);
    return true;
}

/* A coarse clock gives many frames one time, but a frame has one number. */
static bool shares_frame(const timeline *self, size_t i) {
    return i > 0 && self->timed && self->counts[i].when == self->counts[i - 1].when &&
           (self->labelled || self->place->clock_means == MEANS_FRAME);
}

static bool refuse_repeat(const timeline *self, size_t i, problem *why) {
    const spreadsheet *table = self->body->table;
    return row_problem(table, self->counts[i].row, why,
                       "frame '%.40s' is also on line %zu; keep one row for each frame, or if the "
                       "rows add up, tell them apart in a column headed 'type'",
                       cell_at(table, self->counts[i].row, self->place->clock),
                       row_line(table, self->counts[i - 1].row));
}

static bool add_up_frames(const timeline *self, trace *loaded, problem *why) {
    const spreadsheet *table = self->body->table;
    for (size_t i = 0; i < self->length; i++) {
        const row_count *count = &self->counts[i];
        if (!shares_frame(self, i))
            array_push(&loaded->frames, (lab_frame){0});
        else if (strcasecmp(count->label, count[-1].label) == 0)
            return refuse_repeat(self, i, why);
        if (loaded->frames.count > LIMIT_FRAMES)
            return row_problem(table, count->row, why, "over the limit of %s frames",
                               format_count(LIMIT_FRAMES).text);
        lab_frame *frame = &loaded->frames.items[loaded->frames.count - 1];
        frame->live += (uint32_t)count->live;
        if (frame->live > LIMIT_ENTITIES)
            return row_problem(table, count->row, why,
                               "the frame's rows add up to over the limit of %s entities",
                               format_count(LIMIT_ENTITIES).text);
    }
    return true;
}

static void say_if_gaps(const timeline *self, trace *loaded) {
    const double span = self->counts[self->length - 1].when - self->counts[0].when + 1;
    if (self->timed && self->place->clock_means == MEANS_FRAME &&
        span > (double)loaded->frames.count)
        text_append(&loaded->reading, "The frames' numbers have gaps. Growth across a gap is "
                                      "played in one frame, which overstates the worst frame.\n");
}

bool timeline_make(const table_body *body, const columns *place, row_count_array *counts,
                   trace *loaded, problem *why) {
    const char *first = counts->items[0].label;
    row_count other = counts->items[0];
    for (size_t i = 1; i < counts->count && strcasecmp(other.label, first) == 0; i++)
        other = counts->items[i];
    timeline self = {body,
                     place,
                     counts->items,
                     counts->count,
                     .labelled = strcasecmp(other.label, first) != 0,
                     .timed = place->clock != NOWHERE};
    if (self.labelled && !place->labels_add_up) return refuse_labels(&self, first, other, why);
    if (self.timed && !put_in_order(&self, &loaded->reading, why)) return false;
    if (!add_up_frames(&self, loaded, why)) return false;
    if (self.labelled && loaded->frames.count == self.length)
        return refuse_labels(&self, first, other, why);
    if (self.labelled)
        text_format(
            &loaded->reading,
            "Added up each frame's rows, one for each '%.40s'; a missing row counts as 0.\n",
            heading_at(body, place->label));
    say_if_gaps(&self, loaded);
    return true;
}
