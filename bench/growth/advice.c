#include "bench/growth/advice.h"

#include <string.h>

#include "bench/statistics.h"
#include "common/numbers.h"

/* Pre-reserving needs the peak known in advance, so it is compared with the policies that grow but
 * never puts one of them out of the running. */
static bool beats(const trial *a, const trial *b) {
    if (a->mishap || (trial_is_baseline(a) && !trial_is_baseline(b))) return false;
    const uint64_t a_bytes = a->end.peak_bytes, b_bytes = b->end.peak_bytes;
    return a_bytes <= b_bytes && a->worst_frame_ns <= b->worst_frame_ns &&
           (a_bytes < b_bytes || a->worst_frame_ns < b->worst_frame_ns);
}

static void mark_frontier(trial_array *trials) {
    for (size_t i = 0; i < trials->count; i++) {
        trial *entry = &trials->items[i];
        entry->frontier = !entry->mishap;
        for (size_t j = 0; j < trials->count && entry->frontier; j++)
            entry->frontier = !beats(&trials->items[j], entry);
    }
}

/* Whole pages, and what an allocator keeps, can make the resident peak the larger. Pages that are
 * never touched can make it the smaller. */
static uint64_t budget_needed(const trial *entry) {
    const uint64_t allocated = entry->end.peak_bytes, resident = entry->resident_peak_bytes;
    return allocated > resident ? allocated : resident;
}

static bool is_eligible(const trial *entry, uint64_t budget, bool baseline) {
    return !entry->mishap && trial_is_baseline(entry) == baseline &&
           (budget == 0 || budget_needed(entry) <= budget);
}

/* A gap of half as much again is never put down to noise, however few or scattered the rounds. */
static bool frames_differ(const trial *a, const trial *b) {
    const double ratio = a->worst_frame_ns / b->worst_frame_ns;
    if (ratio > 1.5 || ratio < 1 / 1.5) return true;
    return samples_differ(a->worst_frames_ns.items, a->worst_frames_ns.count,
                          b->worst_frames_ns.items, b->worst_frames_ns.count);
}

/* A policy is code to write and keep, so it must gain something on the library's own growth. */
static bool saves_memory(const trial *smaller, const trial *own) {
    return medians_differ((double)own->end.peak_bytes, (double)smaller->end.peak_bytes);
}

typedef struct verdict {
    trial *best;
    size_t eligible, tied;
} verdict;

/* The shortest worst frame; of those that cannot be told from it, the smallest. */
static verdict judge(trial_array *trials, uint64_t budget, bool baseline) {
    trial *const first = trials->items, *const end = first + trials->count, *fastest = NULL;
    for (trial *entry = first; entry < end; entry++)
        if (is_eligible(entry, budget, baseline) &&
            (!fastest || entry->worst_frame_ns < fastest->worst_frame_ns))
            fastest = entry;
    verdict found = {.best = fastest};
    trial *own = NULL;
    for (trial *entry = first; fastest && entry < end; entry++) {
        if (!is_eligible(entry, budget, baseline)) continue;
        found.eligible++;
        if (entry != fastest && frames_differ(entry, fastest)) continue;
        found.tied++;
        /* Not by the frontier: the setting that beats this one may be over the budget. */
        if (entry->end.peak_bytes < found.best->end.peak_bytes || beats(entry, found.best))
            found.best = entry;
        if (trial_is_own(entry) && (!own || beats(entry, own))) own = entry;
    }
    if (own && !saves_memory(found.best, own)) found.best = own;
    return found;
}

static void describe(text_buffer *words, const trial *entry) {
    text_append(words, trial_is_own(entry) ? "the library's own growth"
                                           : policy_name(&entry->policy.settings).text);
    if (strcmp(entry->allocator, "runtime") != 0) text_format(words, " on %s", entry->allocator);
    if (entry->outside)
        text_format(words, ", with a resident peak of %s", format_size(entry->end.peak_bytes).text);
    else
        text_format(words, ", with a peak of %s (%s resident)",
                    format_size(entry->end.peak_bytes).text,
                    format_size(entry->resident_peak_bytes).text);
    text_format(words, " and a worst frame of %s.\n", format_duration(entry->worst_frame_ns).text);
}

/* Returns the smallest, if any finished. */
static const trial *say_nothing_fits(text_buffer *words, const trial_array *trials,
                                     uint64_t budget) {
    const trial *smallest = NULL;
    for (size_t i = 0; i < trials->count; i++) {
        const trial *entry = &trials->items[i];
        if (entry->mishap || (smallest && budget_needed(entry) >= budget_needed(smallest)))
            continue;
        if (!smallest || !trial_is_own(smallest) || saves_memory(entry, smallest)) smallest = entry;
    }
    if (!smallest) {
        text_append(words, "No setting finished, so there is no advice.\n");
        return NULL;
    }
    text_format(words, "Nothing fits the budget of %s. The smallest is ", format_size(budget).text);
    describe(words, smallest);
    return smallest;
}

static void say_if_noise(text_buffer *words, const verdict *found) {
    if (found->tied < 2) return;
    if (found->tied == found->eligible)
        text_append(words, "The differences in worst frame are noise, so memory decided.\n");
    else
        text_format(words,
                    "The differences among the %zu shortest worst frames are noise, so memory "
                    "decided between those.\n",
                    found->tied);
}

advice advise(trial_array *trials, uint64_t budget) {
    mark_frontier(trials);
    const verdict growing = judge(trials, budget, false), reserving = judge(trials, budget, true);
    const verdict *chosen = growing.best ? &growing : &reserving;
    advice given = {0};
    if (!chosen->best) {
        given.smallest = say_nothing_fits(&given.words, trials, budget);
        given.baseline = judge(trials, 0, true).best;
        return given;
    }
    chosen->best->recommended = true;
    text_append(&given.words, "Recommended");
    if (budget) text_format(&given.words, " within %s", format_size(budget).text);
    text_append(&given.words, ": ");
    describe(&given.words, chosen->best);
    say_if_noise(&given.words, chosen);
    if (growing.best && reserving.best) {
        text_append(&given.words, "If the peak is known in advance, the baseline is ");
        describe(&given.words, reserving.best);
    }
    given.chosen = chosen->best;
    given.baseline = reserving.best;
    return given;
}

void advice_free(advice *self) {
    text_free(&self->words);
    text_free(&self->code);
}
