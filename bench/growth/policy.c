#include "bench/growth/policy.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/limits.h"
#include "common/numbers.h"
#include "common/text.h"

enum { DEFAULT_CAPACITY = 256, DEFAULT_STEP = 256, DEFAULT_CALLBACK_LIMIT = 16384 };
#define DEFAULT_FACTOR 1.5
#define LARGEST_FACTOR 16.0

static const char *const growth_names[] = {
    [LAB_DOUBLING] = "doubling", [LAB_STEP] = "step",       [LAB_FACTOR] = "factor",
    [LAB_CALLBACK] = "callback", [LAB_RESERVE] = "reserve", [LAB_OWN] = "own",
};

/* ZenECS's advice for small, medium and large games, and for phones. */
static const policy presets[] = {
    {{.growth = LAB_DOUBLING, .initial = 256}, "small"},
    {{.growth = LAB_DOUBLING, .initial = 1024}, "medium"},
    {{.growth = LAB_DOUBLING, .initial = 4096}, "large"},
    {{.growth = LAB_STEP, .initial = 128, .step = 64}, "mobile"},
};

/* Cuts `text` at the first `mark`, and returns what follows it, or null. */
static char *cut(char *text, char mark) {
    char *found = strchr(text, mark);
    if (found) *found++ = '\0';
    return found;
}

/* As in a world's description, a number that is left out or zero means the default. */
static bool parse_slots(const char *what, const char *text, uint64_t fallback, uint64_t *slots,
                        problem *why) {
    *slots = 0;
    if (text && !parse_count(text, slots, why))
        return problem_set(why, "%s: %s", what, why->message);
    if (*slots > LIMIT_ENTITIES)
        return problem_set(why, "%s %s is too large: it would overflow the limit of %s slots", what,
                           text, format_count(LIMIT_ENTITIES).text);
    if (*slots == 0) *slots = fallback;
    return true;
}

static bool parse_parameter(const char *text, lab_policy *settings, problem *why) {
    switch (settings->growth) {
    case LAB_STEP: return parse_slots("the step", text, DEFAULT_STEP, &settings->step, why);
    case LAB_CALLBACK:
        return parse_slots("the largest step", text, DEFAULT_CALLBACK_LIMIT, &settings->step, why);
    case LAB_FACTOR:
        settings->factor = DEFAULT_FACTOR;
        if (text && !parse_real(text, &settings->factor, why))
            return problem_set(why, "the factor: %s", why->message);
        if (settings->factor > 1 && settings->factor <= LARGEST_FACTOR) return true;
        return problem_set(why, "the factor must be above 1, and at most %g", LARGEST_FACTOR);
    default:
        return !text || problem_set(why, "%s takes no parameter", growth_names[settings->growth]);
    }
}

static bool parse_parts(char *name, lab_policy *settings, problem *why) {
    const char *initial = cut(name, '@');
    const char *parameter = cut(name, ':');
    for (size_t i = 0; i < COUNT_OF(growth_names); i++) {
        if (strcmp(name, growth_names[i]) != 0) continue;
        settings->growth = (lab_growth)i;
        if (i == LAB_OWN && initial) return problem_set(why, "own takes no capacity");
        const uint64_t fallback = i == LAB_RESERVE || i == LAB_OWN ? 0 : DEFAULT_CAPACITY;
        return parse_parameter(parameter, settings, why) &&
               parse_slots("the initial capacity", initial, fallback, &settings->initial, why);
    }
    return problem_set(why,
                       "unknown policy '%s': there are doubling, step, factor, callback, "
                       "reserve and own, and the presets small, medium, large and mobile",
                       name);
}

bool policy_parse(const char *text, policy *parsed, problem *why) {
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        if (strcmp(text, presets[i].preset) != 0) continue;
        *parsed = presets[i];
        return true;
    }
    *parsed = (policy){0};
    char *copy = xstrdup(text);
    const bool good = parse_parts(copy, &parsed->settings, why);
    free(copy);
    return good;
}

policy_text policy_name(const lab_policy *settings) {
    if (settings->growth == LAB_OWN) return (policy_text){"own"};
    char parameter[24] = "";
    if (settings->growth == LAB_FACTOR)
        snprintf(parameter, sizeof parameter, ":%.15g", settings->factor);
    if (settings->step) snprintf(parameter, sizeof parameter, ":%" PRIu64, settings->step);
    policy_text name;
    snprintf(name.text, sizeof name.text, "%s%s@%" PRIu64, growth_names[settings->growth],
             parameter, settings->initial);
    return name;
}

bool policies_equal(const policy *a, const policy *b) {
    return strcmp(policy_name(&a->settings).text, policy_name(&b->settings).text) == 0;
}

/* reserve_code.c prints these same rules for the user to paste. */
uint64_t policy_capacity_for(const lab_policy *settings, uint64_t capacity, uint64_t needed) {
    const uint64_t step = settings->step;
    while (capacity < needed) {
        if (settings->growth == LAB_STEP)
            capacity = needed + (step - needed % step) % step;
        else if (settings->growth == LAB_FACTOR)
            capacity = (uint64_t)ceil((double)capacity * settings->factor);
        else if (settings->growth == LAB_CALLBACK)
            capacity += capacity < step ? capacity : step;
        else
            capacity += capacity < LEAST_DOUBLING ? LEAST_DOUBLING : capacity;
    }
    return capacity;
}

static void add(policy_array *policies, lab_policy settings) {
    array_push(policies, (policy){.settings = settings});
}

void policies_add_standard(policy_array *policies) {
    for (size_t i = 0; i < COUNT_OF(presets); i++) array_push(policies, presets[i]);
    add(policies, (lab_policy){LAB_FACTOR, DEFAULT_CAPACITY, .factor = DEFAULT_FACTOR});
    add(policies, (lab_policy){LAB_CALLBACK, DEFAULT_CAPACITY, .step = DEFAULT_CALLBACK_LIMIT});
    add(policies, (lab_policy){.growth = LAB_RESERVE});
}

static uint64_t power_of_two_below(uint64_t number, uint64_t least) {
    uint64_t power = least;
    while (power * 2 <= number) power *= 2;
    return power;
}

/* Round numbers only: a setting fitted to the trace's exact peak would not outlive the next
 * level. */
void policies_add_candidates(policy_array *policies, uint64_t peak_slots) {
    const uint64_t starts[] = {peak_slots < DEFAULT_CAPACITY ? 16 : DEFAULT_CAPACITY,
                               power_of_two_below(peak_slots / 2, 16)};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        add(policies, (lab_policy){LAB_DOUBLING, .initial = starts[i]});
        add(policies, (lab_policy){LAB_FACTOR, starts[i], .factor = 1.25});
        for (uint64_t steps = 2; steps <= 32; steps *= 4)
            add(policies, (lab_policy){LAB_STEP, starts[i],
                                       .step = power_of_two_below(peak_slots / steps, 32)});
    }
}

/* 0.25, 25% and 25 are the same share; a bare 1 is everybody. */
static bool parse_share(char *text, uint32_t *holders, problem *why) {
    const bool percent = ends_with(text, "%");
    if (percent) text[strlen(text) - 1] = '\0';
    double share;
    if (!parse_real(text, &share, why))
        return problem_set(why, "'%s' is neither 'pool' nor a share, such as 25%% or 0.25", text);
    if (percent || share > 1) share /= 100;
    if (share * LAB_PATTERN < 0.5 || share > 1)
        return problem_set(why, "the share must be from 0.1%% to 100%%");
    *holders = (uint32_t)lround(share * LAB_PATTERN);
    return true;
}

static bool parse_component_parts(char *size_text, lab_component *parsed, problem *why) {
    char *rest = cut(size_text, ':');
    uint64_t size;
    if (!parse_size(size_text, &size, why)) return problem_set(why, "the size: %s", why->message);
    if (size > LIMIT_COMPONENT_BYTES)
        return problem_set(why, "the size is over the limit of %s",
                           format_size(LIMIT_COMPONENT_BYTES).text);
    *parsed = (lab_component){.size = (uint32_t)size, .holders = LAB_PATTERN};
    if (rest && (strcmp(rest, "pool") == 0 || starts_with(rest, "pool:"))) {
        parsed->pooled = true;
        rest = cut(rest, ':');
    }
    return !rest || parse_share(rest, &parsed->holders, why);
}

bool component_parse(const char *text, lab_component *parsed, problem *why) {
    char *copy = xstrdup(text);
    const bool good = parse_component_parts(copy, parsed, why);
    free(copy);
    return good;
}
