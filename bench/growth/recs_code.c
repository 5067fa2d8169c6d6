#include "bench/growth/code.h"

#include <inttypes.h>
#include <string.h>

void advice_add_recs_code(advice *given, const lab_game *game) {
    const trial *entry = given->chosen;
    text_buffer *code = &given->code;
    if (!entry) return;
    const lab_policy *settings = &entry->policy.settings;
    if (settings->growth == LAB_CALLBACK)
        text_format(code,
                    "// At file scope:\n"
                    "static size_t grow(void *context, size_t capacity, size_t required) {\n"
                    "    (void)context;\n"
                    "    size_t next = capacity + (capacity < %" PRIu64 " ? capacity : %" PRIu64
                    ");\n"
                    "    return next < required ? required : next;\n"
                    "}\n\n",
                    settings->step, settings->step);
    text_append(code, "recs_world *world = recs_world_new(&(recs_world_desc){\n");
    uint64_t capacity = settings->initial;
    switch (settings->growth) {
    case LAB_OWN: break;
    case LAB_DOUBLING: text_append(code, "    .growth = RECS_GROW_DOUBLING,\n"); break;
    case LAB_STEP:
        text_format(code, "    .growth = RECS_GROW_STEP,\n    .growth_step = %" PRIu64 ",\n",
                    settings->step);
        break;
    case LAB_FACTOR:
        text_format(code, "    .growth = RECS_GROW_FACTOR,\n    .growth_factor = %.15g,\n",
                    settings->factor);
        break;
    case LAB_CALLBACK:
        text_append(code, "    .growth = RECS_GROW_CALLBACK,\n    .growth_callback = grow,\n");
        break;
    case LAB_RESERVE:
        text_append(code, "    .growth = RECS_GROW_STEP,\n");
        capacity += 1 + game->component_count;
        break;
    }
    if (capacity) text_format(code, "    .initial_capacity = %" PRIu64 ",\n", capacity);
    if (strcmp(entry->allocator, "mapped") != 0)
        text_format(code, "    .heap_only = true, // measured with %s's malloc\n",
                    entry->allocator);
    text_append(code, "});\n");
    if (trial_is_baseline(entry))
        text_format(
            code,
            "// Then call recs_archetype_reserve() for each archetype's part of the %" PRIu64
            " entities.\n",
            settings->initial);
}
