/* Medians, their intervals, and whether two sets of samples differ. Smaller samples are better. */
#ifndef ECSUITE_BENCH_STATISTICS_H
#define ECSUITE_BENCH_STATISTICS_H

#include <stdbool.h>
#include <stddef.h>

/* A difference is called only when it is both this unlikely to be chance and this large. */
#define SIGNIFICANCE 0.05
#define MINIMUM_EFFECT 0.05

typedef struct interval {
    double low, high;
} interval;

/* Smallest first. */
void sort_samples(double *samples, size_t count);

/* Each set has at least one sample. */
double median(const double *samples, size_t count);
/* The 95% percentile bootstrap. The same samples give the same interval. */
interval median_interval(const double *samples, size_t count);
/* Two-sided; exact for small sets with no ties. */
double mann_whitney_p(const double *a, size_t a_count, const double *b, size_t b_count);

bool medians_differ(double a, double b);
bool samples_differ(const double *a, size_t a_count, const double *b, size_t b_count);

#endif
