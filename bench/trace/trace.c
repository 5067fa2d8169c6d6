/* The traces that are made to measure. */
#include "bench/trace/trace.h"

#include <math.h>
#include <string.h>

#include "common/files.h"
#include "common/limits.h"
#include "common/numbers.h"

enum { BURSTS = 5, WAVES = 4, LEVELS = 4 };

/* Where frame `number` of `frames` falls when the trace is cut into equal parts. */
typedef struct position {
    unsigned part;
    double within; /* above 0, and 1 in the part's last frame */
    bool starts_part;
} position;

static position locate(uint64_t number, uint64_t frames, unsigned parts) {
    const uint64_t part = ((number + 1) * parts - 1) / frames;
    const uint64_t first = part * frames / parts, end = (part + 1) * frames / parts;
    return (position){(unsigned)part, (double)(number + 1 - first) / (double)(end - first),
                      number == first};
}

static lab_frame share_of(uint64_t peak, double share) {
    return (lab_frame){.live = (uint32_t)llround((double)peak * share)};
}

static lab_frame ramp(position at, uint64_t peak) {
    return share_of(peak, at.within);
}

/* A quiet tenth, and ever larger crowds that appear in one frame and dwindle. */
static lab_frame bursts(position at, uint64_t peak) {
    const double crowd = 0.9 * (at.part + 1) / BURSTS;
    const double left = at.within < 0.5 ? 0 : fmin(1, (1 - at.within) * 4);
    return share_of(peak, 0.1 + crowd * left);
}

/* Each wave rises higher than the last, and ebbs. */
static lab_frame waves(position at, uint64_t peak) {
    const double height = fmin(1, 1.05 * sin(M_PI * at.within));
    return share_of(peak, height * (at.part + 1) / WAVES);
}

/* Filled in the first tenth; then one in a hundred is replaced each frame. */
static lab_frame churn(position at, uint64_t peak) {
    lab_frame frame = share_of(peak, fmin(1, at.within * 10));
    frame.replaced = at.within > 0.1 ? (frame.live + 99) / 100 : 0;
    return frame;
}

/* Each level loads in its first fifth, after a reset. */
static lab_frame levels(position at, uint64_t peak) {
    static const double sizes[LEVELS] = {0.4, 1, 0.25, 0.7};
    lab_frame frame = share_of(peak, sizes[at.part] * fmin(1, at.within * 5));
    frame.reset = at.starts_part && at.part > 0;
    return frame;
}

static const struct shape {
    const char *name;
    lab_frame (*frame)(position at, uint64_t peak);
    unsigned parts;
} shapes[] = {
    {"ramp", ramp, 1},   {"bursts", bursts, BURSTS}, {"waves", waves, WAVES},
    {"churn", churn, 1}, {"steady", churn, 1},       {"levels", levels, LEVELS},
};

static bool parse_bounded(const char *what, const char *text, uint64_t least, uint64_t most,
                          uint64_t *value, problem *why) {
    if (!parse_count(text, value, why)) return problem_set(why, "%s: %s", what, why->message);
    if (*value >= least && *value <= most) return true;
    return problem_set(why, "%s must be from %s to %s", what, format_count(least).text,
                       format_count(most).text);
}

static bool generate(const struct shape *shape, const char *sizes, uint64_t frames, trace *made,
                     problem *why) {
    const char *colon = strchr(sizes, ':');
    char *peak_text = xstrndup(sizes, colon ? (size_t)(colon - sizes) : strlen(sizes));
    uint64_t peak;
    const bool good =
        parse_bounded("the number of entities", trim(peak_text), 1, LIMIT_ENTITIES, &peak, why) &&
        (!colon || parse_bounded("the number of frames", colon + 1, 8 * (uint64_t)shape->parts,
                                 LIMIT_FRAMES, &frames, why));
    free(peak_text);
    if (!good) return problem_set(why, "%s: %s", made->name, why->message);
    for (uint64_t number = 0; number < frames; number++)
        array_push(&made->frames, shape->frame(locate(number, frames, shape->parts), peak));
    return true;
}

static const struct shape *shape_starting(const char *name) {
    const size_t length = strcspn(name, ":");
    for (const struct shape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++)
        if (strlen(shape->name) == length && memcmp(shape->name, name, length) == 0) return shape;
    return NULL;
}

/* Whether the name is meant as SHAPE:PEAK[:FRAMES], and not as the path of a CSV file. */
static bool names_a_shape(const char *name) {
    if (strchr(name, ':')) return shape_starting(name) || !file_exists(name);
    return shape_starting(name) && !file_exists(name);
}

static bool finish(bool good, trace *loaded) {
    if (!good) trace_free(loaded);
    for (size_t i = 0; i < loaded->frames.count; i++)
        if (loaded->frames.items[i].live > loaded->peak)
            loaded->peak = loaded->frames.items[i].live;
    return good;
}

bool trace_shape(const char *name, uint64_t frames, trace *made, problem *why) {
    *made = (trace){.name = name};
    const struct shape *shape = shape_starting(name);
    const char *colon = strchr(name, ':');
    if (!shape)
        return problem_set(
            why, "%s is no file, and no shape: there are ramp, bursts, waves, churn and levels",
            name);
    if (!colon) return problem_set(why, "%s needs a size, as in %s:100000", name, name);
    return finish(generate(shape, colon + 1, frames, made, why), made);
}

bool trace_file(const char *path, const char *column, trace *loaded, problem *why) {
    *loaded = (trace){.name = path};
    line_reader lines;
    if (!lines_open(&lines, path, why)) return false;
    const bool good = trace_read(&lines, column, loaded, why);
    lines_close(&lines);
    return finish(good, loaded);
}

bool trace_load(const char *name, const char *column, trace *loaded, problem *why) {
    if (!names_a_shape(name)) return trace_file(name, column, loaded, why);
    return trace_shape(name, USUAL_FRAMES, loaded, why) ||
           problem_set(why, "--trace %s", why->message);
}

void trace_free(trace *self) {
    array_free(&self->frames);
    text_free(&self->reading);
}
