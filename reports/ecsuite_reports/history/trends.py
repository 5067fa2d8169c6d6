"""Series over the runs of a history, and the steps in them."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from .. import stats
from ..results.context import Machine
from ..results.rows import FLOOR
from ..results.run import grouped
from .digest import Readings
from .timeline import Point

# A step must set this many runs on each side apart, where there are so many.
STEP_WINDOW = 4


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


@dataclass(frozen=True)
class Line:
    """A library's samples, in a segment for each stretch in which the workload stayed the same."""

    adapter: str
    segments: list[list[Sample]]
    steps: list[Step]


def steps_in(samples: list[Sample]) -> list[Step]:
    """A lasting change of level. A lone spike is none, unless it is the last run."""
    levels = [sample.median for sample in samples]
    steps = []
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
            steps.append(Step(this.run, median(before), median(after)))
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


def lines_of(by_adapter: dict[str, list[list[Sample]]]) -> list[Line]:
    """Where the floor steps too, it is the machine that changed."""
    steps = {
        adapter: [step for segment in segments for step in steps_in(segment)]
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
    return {subject: lines_of(segments) for subject, segments in collector.segments.items()}
