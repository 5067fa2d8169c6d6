"""Series over the runs of a history, and the steps in them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from .. import stats
from ..results.context import Machine
from ..results.rows import COUNTED_UNITS, FLOOR
from ..results.run import grouped
from .digest import Readings
from .timeline import Point

# A step must set this many runs on each side apart, where there are so many.
STEP_WINDOW = 4
# Its test takes more, so that a few runs which fell apart by chance do not vouch for themselves.
TEST_WINDOW = 10


class Subject(NamedTuple):
    """What a chart follows. Without a machine it is the ratio to the floor, on any machine."""

    workload: str
    entities: int
    allocator: str
    unit: str
    runtime: str
    machine: Machine | None


class Sample(NamedTuple):
    run: int
    median: float
    low: float
    high: float


class Step(NamedTuple):
    run: int
    before: float
    after: float
    # None for a count, and where the runs are too few for any test.
    p_value: float | None
    is_confirmed: bool


@dataclass(frozen=True)
class Line:
    """A library's samples, in a segment for each stretch in which the workload stayed the same."""

    adapter: str
    segments: list[list[Sample]]
    steps: list[Step]


def shifts(samples: list[Sample]) -> Iterator[int]:
    """Where the level seems to change. A lone spike is no shift, unless it is the last run."""
    levels = [sample.median for sample in samples]
    for index in range(1, len(samples)):
        last, this = samples[index - 1], samples[index]
        if this.low <= last.high and last.low <= this.high:
            continue
        before, after = (
            levels[max(index - STEP_WINDOW, 0) : index],
            levels[index : index + STEP_WINDOW],
        )
        higher, lower = (after, before) if this.median > last.median else (before, after)
        if stats.exceeds(min(higher), max(lower), stats.MINIMUM_EFFECT):
            yield index


def steps_in(samples: list[Sample], is_counted: bool = False) -> list[Step]:
    """The shifts that no test rejects. It takes runs, as the rounds of one share its luck."""
    levels = [sample.median for sample in samples]
    rises = {index: levels[index] > levels[index - 1] for index in shifts(samples)}

    def sides(index: int, edges: list[int]) -> tuple[list[float], list[float]]:
        start = max([0, index - TEST_WINDOW, *(edge for edge in edges if edge < index)])
        end = min([index + TEST_WINDOW, *(edge for edge in edges if edge > index)])
        return levels[start:index], levels[index:end]

    steps = []
    for index, is_rise in rises.items():
        old, new = map(median, sides(index, list(rises)))
        step = Step(samples[index].run, old, new, None, is_counted)
        # A further shift the same way only bears this one out.
        before, after = sides(index, [other for other in rises if rises[other] != is_rise])
        if is_counted or not stats.can_differ(len(before), len(after)):
            steps.append(step)
        elif stats.differ(before, after):
            steps.append(step._replace(p_value=stats.p_value(before, after), is_confirmed=True))
    return steps


def ratios(number: int, task: Readings) -> dict[str, Sample]:
    floor = next((each for each in task.readings if each.is_floor and each.low > 0), None)
    if floor is None:
        return {}
    return {
        each.adapter: Sample(
            number, each.median / floor.median, each.low / floor.high, each.high / floor.low
        )
        for each in task.readings
        if not each.is_floor and not each.runtime
    }


class Collector:
    def __init__(self) -> None:
        self.segments: dict[Subject, dict[str, list[list[Sample]]]] = defaultdict(dict)
        self.versions: dict[Subject, dict[str, tuple[int, str]]] = defaultdict(dict)

    def add(self, subject: Subject, version: tuple[int, str], samples: dict[str, Sample]) -> None:
        if not samples:
            return
        segments, versions = self.segments[subject], self.versions[subject]
        for adapter, sample in samples.items():
            if versions.get(adapter) != version:
                versions[adapter] = version
                segments.setdefault(adapter, []).append([])
            segments[adapter][-1].append(sample)


def lines_of(by_adapter: dict[str, list[list[Sample]]], is_counted: bool) -> list[Line]:
    """Where the floor steps too, it is the machine that changed."""
    steps = {
        adapter: [step for segment in segments for step in steps_in(segment, is_counted)]
        for adapter, segments in by_adapter.items()
    }
    shared = {(step.run, step.after > step.before) for step in steps.get(FLOOR, [])}
    return [
        Line(name, segments, [s for s in steps[name] if (s.run, s.after > s.before) not in shared])
        for name, segments in by_adapter.items()
    ]


def trends(points: list[Point]) -> dict[Subject, list[Line]]:
    collector = Collector()
    for point in points:
        for readings in (task for entry in point.entries for task in entry.digest.tasks):
            task, number = readings.task, point.number
            subject = Subject(task.workload, task.entities, task.allocator, task.unit, "", None)
            version = (task.definition, task.parameters)
            for runtime, own in grouped(readings.readings, lambda each: each.runtime).items():
                samples = {r.adapter: Sample(number, r.median, r.low, r.high) for r in own}
                timed = subject._replace(runtime=runtime, machine=readings.machine)
                collector.add(timed, version, samples)
            collector.add(subject, version, ratios(number, readings))
    return {
        subject: lines_of(segments, subject.unit in COUNTED_UNITS)
        for subject, segments in collector.segments.items()
    }
