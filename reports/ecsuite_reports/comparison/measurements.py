"""Changes in time, memory and counts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import median

from .. import figures, stats
from ..results.context import Machine
from ..results.rows import COUNTED_UNITS, BenchRow, Task
from ..results.run import Run
from .changes import Change, Verdict
from .gate import Pair, judge, typical_ratio
from .outcomes import ABSENT, outcome_verdict

METRICS = ("time", *COUNTED_UNITS)
COUNT_THRESHOLD = 0.01


@dataclass(frozen=True)
class Rules:
    metrics: tuple[str, ...] = METRICS
    threshold: float | None = None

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


def topics_of(row: BenchRow) -> set[str]:
    """A row that failed has no figures. If it is of any count, it stands for both counts."""
    counts = COUNTED_UNITS if row.task.unit in COUNTED_UNITS and not row.samples else ()
    return {topic_of(row.task), *figures_of(row), *counts}


def wanted_rows(run: Run, rules: Rules) -> list[BenchRow]:
    """The floor is no library, so it is never judged: it tells how the machine changed."""
    topics = {*rules.metrics, "memory"}
    return [row for row in run.benches if not row.is_floor and topics & topics_of(row)]


def matched(
    old: list[BenchRow], new: list[BenchRow]
) -> Iterator[tuple[BenchRow | None, BenchRow | None]]:
    """Pairs each row with the likest row of the same adapter, workload, size and allocator."""

    def place(row: BenchRow) -> tuple[str, str, int, str]:
        return row.adapter, row.task.workload, row.task.entities, row.task.allocator

    before: dict[tuple[str, str, int, str], list[BenchRow]] = {}
    for row in old:
        before.setdefault(place(row), []).append(row)
    for row in new:
        likeness = {
            (each.task == row.task, each.machine == row.machine): each
            for each in before.get(place(row), [])
        }
        yield (likeness[max(likeness)] if likeness else None), row
    still_there = {place(row) for row in new}
    yield from ((rows[0], None) for key, rows in before.items() if key not in still_there)


def floors(run: Run) -> dict[tuple[Machine, Task], list[float]]:
    return {
        (row.machine, row.task): row.samples
        for row in run.benches
        if row.is_floor and row.samples and min(row.samples) > 0
    }


def outcome_change(old: BenchRow | None, new: BenchRow | None) -> Change | None:
    """What there is to say of two rows whose figures cannot be compared."""
    row = new or old
    assert row is not None
    note = ""
    if old is None or new is None:
        verdict = Verdict.NEW if new else Verdict.MISSING
    elif not (old.samples and new.samples):
        verdict = outcome_verdict(old.outcome, new.outcome)
    elif (old.task.definition, old.task.parameters) != (new.task.definition, new.task.parameters):
        verdict, note = Verdict.INCONCLUSIVE, "the workload's definition changed"
    else:
        return None
    was, now = (each.outcome if each else ABSENT for each in (old, new))
    return Change(verdict, topic_of(row.task), row.adapter, str(row.task), was, now, note=note)


def figure_change(topic: str, row: BenchRow, pair: Pair) -> Change:
    """Inconclusive until the gate has judged it."""
    unit = "" if pair.counted else f" {row.task.unit}"
    was, now = (figures.number(median(rounds)) + unit for rounds in (pair.old, pair.new))
    amount = figures.change(1, pair.ratio)
    return Change(Verdict.INCONCLUSIVE, topic, row.adapter, str(row.task), was, now, amount)


def pairs_of(old: BenchRow, new: BenchRow, rules: Rules) -> Iterator[tuple[str, Pair]]:
    before, after = figures_of(old), figures_of(new)
    for topic in (*rules.metrics, "memory"):
        counted = topic in COUNTED_UNITS
        alike = old.machine == new.machine and old.task.unit == new.task.unit
        if topic in before and topic in after and (counted or alike):
            yield topic, Pair(before[topic], after[topic], rules.threshold_for(topic), counted)


def bench_changes(old: Run, new: Run, rules: Rules) -> Iterator[Change]:
    old_floors, new_floors = floors(old), floors(new)
    changes, pairs = [], []
    for before, after in matched(wanted_rows(old, rules), wanted_rows(new, rules)):
        if change := outcome_change(before, after):
            yield change
        elif before and after:
            for topic, pair in pairs_of(before, after, rules):
                key = (after.machine, after.task)
                if topic == "time" and key in old_floors and key in new_floors:
                    pair = replace(pair, drift=typical_ratio(old_floors[key], new_floors[key]))
                changes.append(figure_change(topic, after, pair))
                pairs.append(pair)
    for change, (verdict, note) in zip(changes, judge(pairs), strict=True):
        yield replace(change, verdict=verdict, note=note)


def growth_changes(old: Run, new: Run, rules: Rules) -> Iterator[Change]:
    """Peak bytes are counted, so they compare across machines, if the game is the same."""
    contexts = [file.context for file in (*old.files, *new.files) if file.growths]
    if len({(tuple(each.components), each.reset) for each in contexts}) > 1:
        return
    before = {(row.policy, row.trace, row.allocator): row.peak_bytes for row in old.growths}
    for row in new.growths:
        key = (row.policy, row.trace, row.allocator)
        if key in before:
            was, now = before[key], row.peak_bytes
            [(verdict, _)] = judge([Pair([was], [now], rules.threshold_for("memory"), True)])
            sizes = figures.size(was), figures.size(now)
            yield Change(verdict, "memory", "recs", " ".join(key), *sizes, figures.change(was, now))
