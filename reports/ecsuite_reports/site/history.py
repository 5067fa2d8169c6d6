"""The history's overview, and a page of trends for each workload."""

from typing import NamedTuple

from .. import figures
from ..comparison.changes import Comparison
from ..history.timeline import Point, Timeline
from ..history.trends import Line, Sample, Step, Subject, trends
from ..results.context import Machine
from ..results.run import grouped, shard_list
from ..text import slug
from .charts.history import trend_chart
from .charts.speed import unit_words
from .pages import Image, Pages

# Drawing takes most of a publish, so older machines keep their tables but lose their charts.
MACHINES_DRAWN = 3
STEPS_LISTED = 100


class Trend(NamedTuple):
    subject: Subject
    lines: list[Line]
    image: Image | None


class Landmark(NamedTuple):
    subject: Subject
    adapter: str
    step: Step


def page_of(workload: str) -> str:
    return f"history-{slug(workload)}"


def machines_by_last_use(points: list[Point]) -> list[Machine]:
    return list(dict.fromkeys(machine for point in points[::-1] for machine in point.machines))


def score_lines(points: list[Point], measure: str) -> list[Line]:
    """A run that lacks a shard would look like a fall, so it is left out."""
    samples: dict[str, list[Sample]] = {}
    for point in points:
        if not point.missing_shards:
            for adapter, score in point.scores.items():
                value = getattr(score, measure)
                samples.setdefault(adapter, []).append(Sample(point.number, value, value, value))
    return [Line(adapter, [each], []) for adapter, each in samples.items()]


class HistoryPages:
    def __init__(self, pages: Pages, timeline: Timeline) -> None:
        self.pages, self.points = pages, timeline.points
        self.machines = machines_by_last_use(self.points)
        self.trends = trends(self.points)

    def image(self, title: str, lines: list[Line], description: str) -> Image:
        chart = trend_chart(title, lines, len(self.points), self.pages.looks)
        return self.pages.image(chart, description)

    def trend(self, subject: Subject, allocator: str) -> Trend:
        lines = self.trends[subject]
        machine = subject.machine
        if subject.allocator != allocator or machine in self.machines[MACHINES_DRAWN:]:
            return Trend(subject, lines, None)
        title = unit_words(subject.unit) if machine else "times the floor"
        description = (
            f"Trend of {subject.workload} at {figures.count(subject.entities)}, in {title}"
        )
        return Trend(subject, lines, self.image(title, lines, description))

    def render_workload(self, workload: str, subjects: list[Subject]) -> None:
        allocator = min(
            (subject.allocator for subject in subjects), key=lambda a: (a != "glibc", a)
        )
        by_machine = grouped(sorted(subjects, key=lambda s: s[:-1]), lambda s: s.machine)
        sections = {
            machine: [self.trend(subject, allocator) for subject in by_machine[machine]]
            for machine in (None, *self.machines)
            if machine in by_machine
        }
        self.pages.render(
            "trends", page_of(workload), workload=workload, sections=sections, points=self.points
        )

    def landmarks(self) -> list[Landmark]:
        """Steps on each machine, latest first."""
        found = [
            Landmark(subject, line.adapter, step)
            for subject, lines in self.trends.items()
            for line in lines
            for step in line.steps
            if subject.machine
        ]
        return sorted(found, key=lambda landmark: -landmark.step.run)

    def render(self, changes: Comparison | None) -> None:
        workloads = grouped(self.trends, lambda subject: subject.workload)
        for workload, subjects in workloads.items():
            self.render_workload(workload, subjects)
        scores = [
            self.image(title, lines, f"Trend of {title}")
            for title, measure in (("cases that pass", "passed"), ("cases that fail", "failed"))
            if (lines := score_lines(self.points, measure))
        ]
        self.pages.render(
            "history",
            changes=changes,
            points=self.points,
            adapters=list(dict.fromkeys(name for p in self.points[::-1] for name in p.scores)),
            scores=scores,
            workloads={workload: page_of(workload) for workload in workloads},
            landmarks=self.landmarks(),
            steps_listed=STEPS_LISTED,
            shard_list=shard_list,
        )
