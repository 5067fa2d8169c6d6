"""Medians, their intervals, and the rule for a tie.

This is bench/statistics.c again, down to the resamples drawn, so that the site and the terminal
never disagree. A test compares the two.
"""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

SIGNIFICANCE = 0.05
MINIMUM_EFFECT = 0.05
RESAMPLES = 2000
LARGEST_EXACT_SET = 25

BITS_64 = 2**64 - 1


class Estimate(NamedTuple):
    median: float
    low: float
    high: float


def splitmix64(state: int) -> Iterator[int]:
    while True:
        state = (state + 0x9E3779B97F4A7C15) & BITS_64
        bits = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) & BITS_64
        bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & BITS_64
        yield bits ^ (bits >> 31)


@lru_cache(maxsize=8)
def resamples(size: int) -> NDArray[np.intp]:
    """The indexes that each resample takes."""
    draws = (bits * size >> 64 for bits in splitmix64(size))
    return np.fromiter(draws, np.intp, RESAMPLES * size).reshape(RESAMPLES, size)


def estimate(samples: Sequence[float]) -> Estimate:
    """The median, and its 95% percentile bootstrap interval."""
    drawn = np.asarray(samples, dtype=float)[resamples(len(samples))]
    medians = np.sort(np.median(drawn, axis=1))
    tail = RESAMPLES // 40
    return Estimate(median(samples), float(medians[tail]), float(medians[-1 - tail]))


@cache
def exact_tail(m: int, n: int, u: int) -> float:
    """The chance of a U of at most `u`, from the coefficients of the Gaussian binomial."""
    orderings = [1] + [0] * u
    for i in range(1, m + 1):
        for k in range(u, n + i - 1, -1):
            orderings[k] -= orderings[k - n - i]
        for k in range(i, u + 1):
            orderings[k] += orderings[k - i]
    return sum(orderings) / math.comb(m + n, m)


def p_value(first: Sequence[float], second: Sequence[float]) -> float:
    """The two-sided Mann-Whitney test: exact for small sets with no ties."""
    m, n = len(first), len(second)
    ordered = sorted(second)
    u = sum(bisect_left(ordered, value) + bisect_right(ordered, value) for value in first) / 2
    u = min(u, m * n - u)

    ties = sum(group**3 - group for group in Counter([*first, *second]).values())
    if not ties and max(m, n) <= LARGEST_EXACT_SET:
        return min(1.0, 2 * exact_tail(m, n, int(u)))
    variance = m * n / 12 * (m + n + 1 - ties / ((m + n) * (m + n - 1)))
    if variance <= 0:
        return 1.0
    return min(1.0, math.erfc((m * n / 2 - u - 0.5) / math.sqrt(2 * variance)))


def can_differ(m: int, n: int) -> bool:
    """Whether sets of these sizes are large enough for the test to tell any apart."""
    return 2 * exact_tail(m, n, 0) < SIGNIFICANCE


def exceeds(larger: float, smaller: float, effect: float) -> bool:
    return larger > smaller * (1 + effect)


def apart(first: float, second: float, effect: float = MINIMUM_EFFECT) -> bool:
    return exceeds(max(first, second), min(first, second), effect)


def differ(first: Sequence[float], second: Sequence[float]) -> bool:
    """Anything else is a tie."""
    return apart(median(first), median(second)) and p_value(first, second) < SIGNIFICANCE
