import random

import pytest
import scipy.stats

from ecsuite_reports import stats
from ecsuite_reports.comparison.changes import Verdict
from ecsuite_reports.comparison.gate import Pair, judge, typical_ratio
from reports.tests.samples import about


@pytest.mark.parametrize(
    ("sizes", "digits", "method"),
    [
        ((5, 5), 9, "exact"),
        ((4, 25), 9, "exact"),
        ((9, 9), 0, "asymptotic"),
        ((40, 60), 9, "asymptotic"),
    ],
)
def test_p_values_are_scipys(sizes, digits, method):
    noise = random.Random(1)
    for shift in (0, 0.5, 1, 3):
        first = [round(noise.gauss(10, 1), digits) for _ in range(sizes[0])]
        second = [round(noise.gauss(10 + shift, 1), digits) for _ in range(sizes[1])]
        expected = scipy.stats.mannwhitneyu(first, second, method=method).pvalue
        assert stats.p_value(first, second) == pytest.approx(expected)


def test_a_difference_needs_both_significance_and_size():
    assert stats.differ(about(10), about(10.6))
    assert not stats.differ(about(10), about(10.4))
    assert not stats.differ(about(10)[:3], about(20)[:3])
    assert not stats.differ([5] * 9, [5] * 9)


def test_intervals_mostly_hold_the_true_median():
    noise = random.Random(2)
    estimates = [stats.estimate([noise.gauss(0, 1) for _ in range(15)]) for _ in range(300)]
    assert 0.85 < sum(each.low <= 0 <= each.high for each in estimates) / 300 < 0.99


def test_a_slowdown_shows_when_the_medians_fall_on_different_machine_speeds():
    old = about(1.0) * 4 + about(1.25) * 5
    new = about(1.25) * 5 + about(1.25 * 1.25) * 4
    assert not stats.differ(old, new)
    assert typical_ratio(old, new) == pytest.approx(1.25, abs=0.01)
    assert judge([Pair(old, new, 0.05)]) == [(Verdict.REGRESSION, "")]


def test_seventy_noisy_rows_that_did_not_change_seldom_trip_the_gate():
    noise = random.Random(3)

    def rounds():
        return [noise.lognormvariate(0, 0.1) for _ in range(10)]

    runs = [[Pair(rounds(), rounds(), 0.05) for _ in range(70)] for _ in range(20)]
    assert sum(any(pair.differs for pair in run) for run in runs) > 10
    assert sum((Verdict.REGRESSION, "") in judge(run) for run in runs) <= 1


def test_one_plain_slowdown_among_seventy_rows_of_five_rounds_is_caught():
    pairs = [Pair(about(10)[:5], about(10.01)[:5], 0.05) for _ in range(69)]
    verdicts = judge([*pairs, Pair(about(10)[:5], about(12.5)[:5], 0.05)])
    assert [verdict for verdict, _ in verdicts] == [Verdict.UNCHANGED] * 69 + [Verdict.REGRESSION]
