/* The memory that a command shares with the process that plays a program once. */
#ifndef ECSUITE_GAME_SHARED_PLAY_H
#define ECSUITE_GAME_SHARED_PLAY_H

#include "bench/game/program.h"
#include "bench/round/shared_results.h"

/* What was read at a clock step. */
typedef struct reading {
    uint64_t ns, allocations, resident_bytes; /* since the play began */
    uint32_t digest;
    bool timed; /* set beforehand: the stretch that ends here counts */
} reading;

/* After the readings come the program's types, shapes, systems and members, in that order. */
typedef struct shared_play {
    round_request request; /* its plug-in, allocator and metric */
    bool surveys;          /* read resident memory at each clock step, which spoils the times */
    int program_file;
    uint64_t word_count, reading_count;
    ecsuite_game game; /* without its pointers */

    round_reply reply;
    uint64_t peak_bytes;
    reading readings[];
} shared_play;

/* Null if every digest is right. */
static inline const mark *first_missed_mark(const program *played, const reading *readings) {
    for (size_t i = 0; i < played->marks.count; i++)
        if (readings[i].digest != played->marks.items[i].digest) return &played->marks.items[i];
    return NULL;
}

#endif
