#include "bench/statistics.h"

#include <math.h>

#include "common/memory.h"
#include "common/random.h"

enum { RESAMPLES = 2000, LARGEST_EXACT_SET = 25 };

static int ascending(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void sort_samples(double *samples, size_t count) {
    qsort(samples, count, sizeof *samples, ascending);
}

static double sort_for_median(double *samples, size_t count) {
    sort_samples(samples, count);
    return (samples[(count - 1) / 2] + samples[count / 2]) / 2;
}

double median(const double *samples, size_t count) {
    double *copy = xmemdup(samples, count * sizeof *samples);
    const double middle = sort_for_median(copy, count);
    free(copy);
    return middle;
}

interval median_interval(const double *samples, size_t count) {
    double medians[RESAMPLES];
    double *resample = xcalloc(count, sizeof *resample);
    rng generator = rng_seeded(count);
    for (size_t r = 0; r < RESAMPLES; r++) {
        for (size_t i = 0; i < count; i++) resample[i] = samples[rng_below(&generator, count)];
        medians[r] = sort_for_median(resample, count);
    }
    free(resample);
    sort_samples(medians, RESAMPLES);
    return (interval){medians[RESAMPLES / 40], medians[RESAMPLES - 1 - RESAMPLES / 40]};
}

/* The chance of a U of at most `u`. The number of orderings with each U is a coefficient of the
 * Gaussian binomial, the product over i of (1 - q^(n+i)) / (1 - q^i). */
static double exact_tail(size_t m, size_t n, size_t u) {
    double orderings[LARGEST_EXACT_SET * LARGEST_EXACT_SET + 1] = {1};
    double all = 1;
    for (size_t i = 1; i <= m; i++) {
        for (size_t k = u; k >= n + i; k--) orderings[k] -= orderings[k - n - i];
        for (size_t k = i; k <= u; k++) orderings[k] += orderings[k - i];
        all = all * (double)(n + i) / (double)i;
    }
    double tail = 0;
    for (size_t k = 0; k <= u; k++) tail += orderings[k];
    return tail / all;
}

static size_t occurrences(double value, const double *samples, size_t count) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) found += samples[i] == value;
    return found;
}

/* The sum of t^3 - t over groups of t equal samples. */
static double tie_term(const double *a, size_t a_count, const double *b, size_t b_count) {
    double term = 0;
    for (size_t i = 0; i < a_count + b_count; i++) {
        const double value = i < a_count ? a[i] : b[i - a_count];
        const size_t group = occurrences(value, a, a_count) + occurrences(value, b, b_count);
        term += (double)(group * group - 1);
    }
    return term;
}

double mann_whitney_p(const double *a, size_t a_count, const double *b, size_t b_count) {
    const double pairs = (double)(a_count * b_count), total = (double)(a_count + b_count);
    double u = 0;
    for (size_t i = 0; i < a_count; i++)
        for (size_t j = 0; j < b_count; j++) u += a[i] == b[j] ? 0.5 : a[i] < b[j];
    u = fmin(u, pairs - u);

    const double ties = tie_term(a, a_count, b, b_count);
    if (ties == 0 && a_count <= LARGEST_EXACT_SET && b_count <= LARGEST_EXACT_SET)
        return fmin(1, 2 * exact_tail(a_count, b_count, (size_t)u));
    const double variance = pairs / 12 * (total + 1 - ties / (total * (total - 1)));
    if (variance <= 0) return 1;
    return fmin(1, erfc((pairs / 2 - u - 0.5) / sqrt(2 * variance)));
}

bool medians_differ(double a, double b) {
    return fmax(a, b) > fmin(a, b) * (1 + MINIMUM_EFFECT);
}

bool samples_differ(const double *a, size_t a_count, const double *b, size_t b_count) {
    return medians_differ(median(a, a_count), median(b, b_count)) &&
           mann_whitney_p(a, a_count, b, b_count) < SIGNIFICANCE;
}
