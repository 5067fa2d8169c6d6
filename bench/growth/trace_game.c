#include "bench/growth/trace_game.h"

#include "bench/game/game_file.h"

enum { BUILT_IN = 2 }; /* Position and Velocity */

static bool is_like_position(const lab_component *component) {
    return component->size == sizeof(ecsuite_vec3) && !component->pooled &&
           component->holders == LAB_PATTERN;
}

game game_of_trace(const trace *played, const lab_game *components) {
    game made = {.name = xstrdup(played->name),
                 .frames = (uint32_t)played->frames.count,
                 .only_spawns = true};
    game_kind kind = {.name = xstrdup("entity"), .live.peak = played->peak};
    for (size_t i = 0; i < played->frames.count; i++)
        array_push(&kind.live.frames, played->frames.items[i]);
    int stood_in_for = 0;
    for (uint32_t i = 0; i < components->component_count; i++) {
        const lab_component *each = &components->components[i];
        if (stood_in_for < BUILT_IN && is_like_position(each)) {
            stood_in_for++;
            continue;
        }
        if (each->size > ECSUITE_GAME_LARGEST_TYPE)
            fatal_input("component %u is over the limit of %d bytes, which only recs may pass",
                        i + 1, ECSUITE_GAME_LARGEST_TYPE);
        array_push(&kind.has, (game_holding){made.type_count, (double)each->holders / LAB_PATTERN});
        array_push(&made.components, (game_component){xformat("component %u", i + 1), each->size,
                                                      made.type_count++, 1, each->pooled, false});
    }
    array_push(&made.kinds, kind);
    if (stood_in_for < BUILT_IN)
        array_push(&made.notes, xformat("Every entity also has %s of 12 bytes.",
                                        stood_in_for ? "a Velocity" : "a Position and a Velocity"));
    game_note_sizes(&made);
    problem why;
    if (!game_fits(&made, &why)) fatal_input("--trace %s: %s", played->name, why.message);
    return made;
}
