"""Changes in time, memory and counts."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from statistics import median
from typing import NamedTuple

from .. import figures, stats
from ..results.context import Machine
from ..results.rows import COUNTED_UNITS, BenchRow, Task
from ..results.run import Run
from .changes import ABSENT, Change, Verdict
from .gate import FEWEST_ROUNDS, Pair, judge, typical_ratio
from .outcomes import outcome_verdict

METRICS = ("time", *COUNTED_UNITS)
COUNT_THRESHOLD = 0.01


@dataclass(frozen=True)
class Rules:
    metrics: tuple[str, ...] = METRICS
    threshold: float | None = None
    may_be_missing: tuple[str, ...] = ()

    def threshold_for(self, topic: str) -> float:
        if self.threshold is not None:
            return self.threshold
        return COUNT_THRESHOLD if topic in COUNTED_UNITS else stats.MINIMUM_EFFECT


def topic_of(task: Task) -> str:
    if task.unit == "bytes":
        return "memory"
    return task.unit if task.unit in COUNTED_UNITS else "time"


def figures_of(row: BenchRow) -> dict[str, list[float]]:
    """A row's samples by topic. It may hold counts beside its main figure."""
    counts = {"instructions": row.instructions, "allocations": row.allocations}
    found = {topic: [value] for topic, value in counts.items() if value is not None}
    return {**found, topic_of(row.task): row.samples} if row.samples else {}


def topics_of(row: BenchRow) -> list[str]:
    """A row with no figures stands for those that it would have had."""
    if row.samples:
        return list(figures_of(row))
    return list(COUNTED_UNITS) if row.task.unit == "instructions" else [topic_of(row.task)]


class Figure(NamedTuple):
    """What is compared with its like in the other run."""

    topic: str
    adapter: str
    task: Task

    def place(self, row: BenchRow) -> Hashable:
        """The same, whatever the workload's definition and parameters, which set a game's size."""
        return (
            self.topic,
            self.adapter,
            str(self.task._replace(entities=0) if row.play else self.task),
        )


def figures_in(row: BenchRow) -> list[Figure]:
    """Allocations are the same figure whether or not instructions were counted beside them."""
    return [
        Figure(topic, row.adapter, row.task._replace(unit=topic))
        if topic in COUNTED_UNITS
        else Figure(topic, row.adapter, row.task)
        for topic in topics_of(row)
    ]


def conditions(topic: str, machine: Machine) -> Hashable:
    """As much of the machine as a topic's figures depend on."""
    return {"time": machine, "memory": machine.huge_pages}.get(topic)


def is_judged(topic: str, row: BenchRow, rules: Rules) -> bool:
    """Only a timed run weighs a game or a server, so a gate that counts need not wait for one."""
    if topic == "memory":
        return "time" in rules.metrics or not (row.play or row.runtime)
    return topic in rules.metrics


def rows_by_figure(rows: list[BenchRow], rules: Rules) -> dict[Figure, list[BenchRow]]:
    """The floor is no library, so it is never judged: it tells how the machine changed."""
    found: dict[Figure, list[BenchRow]] = {}
    for row in rows:
        for figure in figures_in(row):
            if not row.is_floor and is_judged(figure.topic, row, rules):
                found.setdefault(figure, []).append(row)
    return found


def likest(topic: str, candidates: list[BenchRow], row: BenchRow) -> BenchRow | None:
    """Of equals, the latest."""
    wanted = conditions(topic, row.machine)
    return max(
        reversed(candidates),
        key=lambda each: (conditions(topic, each.machine) == wanted, each.machine == row.machine),
        default=None,
    )


def floors(run: Run) -> dict[tuple[Machine, Task], list[float]]:
    return {
        (row.machine, row.task): row.samples
        for row in run.benches
        if row.is_floor and row.samples and min(row.samples) > 0
    }


def outcome_change(figure: Figure, old: BenchRow | None, new: BenchRow | None) -> Change:
    was, now = (row.outcome if row else ABSENT for row in (old, new))
    verdict, note = outcome_verdict(was, now)
    return Change(verdict, figure.topic, figure.adapter, str(figure.task), was, now, note=note)


def figure_change(topic: str, row: BenchRow, pair: Pair) -> Change:
    """Inconclusive until the gate has judged it."""
    unit = "" if topic in COUNTED_UNITS else f" {row.task.unit}"
    was, now = (figures.number(median(rounds)) + unit for rounds in (pair.old, pair.new))
    amount = figures.change(1, pair.ratio)
    return Change(Verdict.INCONCLUSIVE, topic, row.adapter, str(row.task), was, now, amount)


def pair_of(topic: str, old: BenchRow, new: BenchRow, rules: Rules) -> Pair:
    """Memory repeats to the page, so a run that counts measures it in a single round.

    A server's does not repeat, since it rests on when garbage is collected.
    """
    was, now = figures_of(old)[topic], figures_of(new)[topic]
    too_few_to_test = min(len(was), len(now)) < FEWEST_ROUNDS
    counted = topic in COUNTED_UNITS or (topic == "memory" and too_few_to_test and not new.runtime)
    return Pair(was, now, rules.threshold_for(topic), counted)


def lost_figures(
    before: dict[Figure, list[BenchRow]], after: dict[Figure, list[BenchRow]]
) -> Iterator[Change]:
    redefined = {figure.place(rows[-1]) for figure, rows in after.items() if figure not in before}
    for figure, rows in before.items():
        if figure not in after:
            change = outcome_change(figure, rows[-1], None)
            if figure.place(rows[-1]) in redefined:
                change = replace(change, note="the workload's definition or parameters changed")
            yield change


def why_unlike(topic: str, old: BenchRow, new: BenchRow) -> str:
    if old.runtime != new.runtime:
        return "the runtimes differ"
    if conditions(topic, old.machine) != conditions(topic, new.machine):
        return "the machines are unlike" if topic == "time" else "the huge-page modes differ"
    return ""


def bench_changes(old: Run, new: Run, rules: Rules) -> Iterator[Change]:
    before, after = (rows_by_figure(run.benches, rules) for run in (old, new))
    yield from lost_figures(before, after)
    old_floors, new_floors = floors(old), floors(new)
    changes, pairs = [], []
    for figure, row in ((figure, row) for figure, rows in after.items() for row in rows):
        topic = figure.topic
        earlier = likest(topic, before.get(figure, []), row)
        if not (earlier and earlier.samples and row.samples):
            yield outcome_change(figure, earlier, row)
        elif note := why_unlike(topic, earlier, row):
            yield replace(outcome_change(figure, earlier, row), verdict=Verdict.MISSING, note=note)
        else:
            pair, key = pair_of(topic, earlier, row, rules), (row.machine, row.task)
            if topic == "time" and key in old_floors and key in new_floors:
                pair = replace(pair, drift=typical_ratio(old_floors[key], new_floors[key]))
            changes.append(figure_change(topic, row, pair))
            pairs.append(pair)
    for change, (verdict, note) in zip(changes, judge(pairs), strict=True):
        yield replace(change, verdict=verdict, note=note)
