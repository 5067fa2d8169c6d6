/* Plays a program on a library, in a fresh process and under caps, and judges what it gave. */
#ifndef ECSUITE_GAME_PLAY_H
#define ECSUITE_GAME_PLAY_H

#include "adapters/host/isolate.h"
#include "adapters/host/library.h"
#include "bench/game/shared_play.h"

typedef struct play_settings {
    const char *title, *allocator;
    metric metric;
    bool surveys;
    isolate_caps caps;
} play_settings;

typedef struct played_frame {
    double ns;
    uint64_t resident_bytes; /* in a survey: the most at any of its clock steps */
} played_frame;

typedef struct play_result {
    /* Its figure and its allocations are for a mean frame, in nanoseconds or the metric's count.
     * Its verdict is VERDICT_NONE only after Ctrl-C. The rest is there only after a pass. */
    round_reply reply;
    ARRAY(played_frame) frames;
    double phase_ns[PHASE_COUNT]; /* in a mean frame */
    double worst_ns;
    double total_ns;      /* up to the end of the last frame, from before the world was made */
    uint64_t allocations; /* likewise */
    uint64_t peak_bytes;  /* the growth of resident memory */
} play_result;

play_result play_program(const library *player, const program *played, play_settings settings);
void play_result_free(play_result *result);

/* Ample caps, for a user who gave none. */
isolate_caps play_caps(const library *player, const program *played);

#endif
