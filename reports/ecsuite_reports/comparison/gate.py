"""Decides whether a figure changed. docs/ci.md gives the rules and their measured error rates."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from .. import stats
from .changes import Verdict


@dataclass(frozen=True)
class Pair:
    old: Sequence[float]
    new: Sequence[float]
    threshold: float
    # Instructions and allocations repeat from round to round, so one round of them is enough.
    counted: bool = False
    # How much the floor's time grew between the two runs, which is the machine's doing.
    drift: float = 1.0

    @property
    def direction(self) -> Verdict:
        return Verdict.REGRESSION if median(self.new) > median(self.old) else Verdict.IMPROVEMENT

    @property
    def medians_apart(self) -> bool:
        return stats.apart(median(self.old), median(self.new), self.threshold)

    @property
    def rounds_apart(self) -> bool:
        """Whether every round of one side is past every round of the other, by the threshold."""
        return stats.exceeds(min(self.new), max(self.old), self.threshold) or stats.exceeds(
            min(self.old), max(self.new), self.threshold
        )

    def without_drift(self) -> "Pair":
        return Pair([sample * self.drift for sample in self.old], self.new, self.threshold)


def surely_within(pair: Pair) -> bool:
    """Two one-sided tests: the new rounds lie inside the old ones, widened by the threshold."""
    if max(*pair.old, *pair.new) == min(*pair.old, *pair.new):
        return True
    factors = (1 + pair.threshold, 1 / (1 + pair.threshold))
    return all(
        stats.p_value([sample * factor for sample in pair.old], pair.new) < 2 * stats.SIGNIFICANCE
        for factor in factors
    )


def holm_cutoff(p_values: list[float]) -> float:
    """The p-values below this are significant with all of the tests taken together."""
    for passed, value in enumerate(sorted(p_values)):
        if value >= stats.SIGNIFICANCE / (len(p_values) - passed):
            return value
    return stats.SIGNIFICANCE


def judge_count(pair: Pair) -> tuple[Verdict, str]:
    if not pair.medians_apart:
        return Verdict.UNCHANGED, ""
    return (pair.direction, "") if pair.rounds_apart else (Verdict.INCONCLUSIVE, "counts vary")


def judge_measurement(pair: Pair, p_value: float, cutoff: float) -> tuple[Verdict, str]:
    if not pair.medians_apart and surely_within(pair):
        return Verdict.UNCHANGED, ""
    if not pair.medians_apart or p_value >= stats.SIGNIFICANCE:
        few = min(len(pair.old), len(pair.new)) < 4
        return Verdict.INCONCLUSIVE, "too few rounds" if few else "within the noise"
    if p_value >= cutoff and not pair.rounds_apart:
        return Verdict.INCONCLUSIVE, "needs more rounds"
    steady = pair.without_drift()
    if steady.direction != pair.direction or not stats.differ(steady.old, pair.new, pair.threshold):
        return Verdict.INCONCLUSIVE, "the floor moved too"
    return pair.direction, ""


def judge(pairs: list[Pair]) -> list[tuple[Verdict, str]]:
    """A verdict and a note for each. Among many rows, some always look changed by chance."""
    p_values = {
        index: stats.p_value(pair.old, pair.new)
        for index, pair in enumerate(pairs)
        if not pair.counted
    }
    cutoff = holm_cutoff(list(p_values.values()))
    return [
        judge_count(pair) if pair.counted else judge_measurement(pair, p_values[index], cutoff)
        for index, pair in enumerate(pairs)
    ]
