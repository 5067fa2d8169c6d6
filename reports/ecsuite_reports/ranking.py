"""Who is fastest at each task. A contest never spans machines, nor a ranking runtimes."""

from collections import Counter
from dataclasses import dataclass, replace
from statistics import median

from . import stats
from .results.context import REFERENCE, Machine
from .results.rows import COUNTED_UNITS, BenchRow, Play, Task
from .results.run import Run, grouped


@dataclass(frozen=True)
class Entry:
    row: BenchRow
    estimate: stats.Estimate | None
    # best, tie, behind, alone, reference, floor, unranked, or the outcome if that is no pass
    standing: str
    over_best: float | None
    over_floor: float | None


@dataclass(frozen=True)
class Contest:
    """One task on one machine, by runtime with the native first. Each has its best at its head."""

    task: Task
    entries: list[Entry]

    @property
    def floor(self) -> stats.Estimate | None:
        return next((entry.estimate for entry in self.entries if entry.standing == "floor"), None)

    @property
    def play(self) -> Play | None:
        return next((entry.row.play for entry in self.entries if entry.row.play), None)

    def ranked(self, runtime: str = "") -> list[Entry]:
        return [
            entry
            for entry in self.entries
            if entry.row.runtime == runtime and entry.standing in ("best", "tie", "behind")
        ]

    def leaders(self, runtime: str = "") -> list[Entry]:
        return [entry for entry in self.ranked(runtime) if entry.standing != "behind"]

    def entry_of(self, adapter: str) -> Entry | None:
        return next((entry for entry in self.entries if entry.row.adapter == adapter), None)

    def place_of(self, entry: Entry) -> tuple[int, int] | None:
        """Its place, and of how many libraries. Those that tie share a place."""
        rivals = self.ranked(entry.row.runtime)
        if entry not in rivals:
            return None
        faster = (each.row for each in rivals[: rivals.index(entry)])
        ahead = {family(row.adapter) for row in faster if rows_differ(row, entry.row)}
        libraries = {family(each.row.adapter) for each in rivals}
        return 1 + len(ahead - {family(entry.row.adapter)}), len(libraries)


@dataclass(frozen=True)
class Wins:
    """The contests in which a library leads."""

    outright: list[Task]
    tied: list[Task]
    # In how many it was ranked at all.
    entered: int


def family(adapter: str) -> str:
    """The label that an adapter shares with its variant builds, such as entt+nomixin."""
    return adapter.partition("+")[0] or adapter


def is_reference(adapter: str) -> bool:
    return family(adapter) == REFERENCE


def rows_differ(first: BenchRow, second: BenchRow) -> bool:
    if first.task.unit in COUNTED_UNITS:
        return stats.apart(median_of(first), median_of(second))
    return stats.differ(first.samples, second.samples)


def median_of(row: BenchRow) -> float:
    return median(row.samples)


def ratio(row: BenchRow, base: BenchRow | None) -> float | None:
    if base is None or not row.samples or median_of(base) <= 0:
        return None
    return median_of(row) / median_of(base)


def standings(ranked: list[BenchRow]) -> list[str]:
    if len({family(row.adapter) for row in ranked}) < 2:
        return ["alone"] * len(ranked)
    others = ["behind" if rows_differ(ranked[0], row) else "tie" for row in ranked[1:]]
    return ["tie" if "tie" in others else "best", *others]


def entries_of_runtime(run: Run, rows: list[BenchRow], floor: BenchRow | None) -> list[Entry]:
    timed = sorted((row for row in rows if row.samples), key=median_of)
    unranked = [row for row in timed if row.is_floor or not run.is_rankable(row)]
    ranked = [row for row in timed if row not in unranked]

    entries = []
    for row, standing in zip(ranked, standings(ranked), strict=True):
        over_best = None if standing == "alone" else ratio(row, ranked[0])
        entries.append(
            Entry(row, stats.estimate(row.samples), standing, over_best, ratio(row, floor))
        )
    for row in unranked:
        standing = "floor" if row.is_floor else "unranked"
        entries.append(Entry(row, stats.estimate(row.samples), standing, None, None))
    return entries + [Entry(row, None, row.outcome, None, None) for row in rows if not row.samples]


def contest(run: Run, task: Task, rows: list[BenchRow]) -> Contest:
    floors = (row for row in rows if row.is_floor and row.samples)
    floor = min(floors, key=median_of, default=None)
    by_runtime = sorted(grouped(rows, lambda row: row.runtime).items())
    return Contest(
        task, [each for _, own in by_runtime for each in entries_of_runtime(run, own, floor)]
    )


def contests(run: Run) -> dict[Machine, list[Contest]]:
    """Workloads keep the order in which they ran; sizes ascend."""
    by_machine = {}
    for machine, rows in grouped(run.benches, lambda row: row.machine).items():
        by_machine[machine] = [
            contest(run, task, rivals)
            for workload in grouped(rows, lambda row: row.task.workload).values()
            for task, rivals in sorted(grouped(workload, lambda row: row.task).items())
        ]
    return by_machine


def with_reference_apart(held: Contest) -> Contest:
    """The reference follows the native libraries, and is measured against the best of them."""
    native = [
        entry
        for entry in held.entries
        if not entry.row.runtime and entry.standing in ("best", "tie", "behind", "alone")
    ]
    rivals = [entry for entry in native if not is_reference(entry.row.adapter)]
    best = rivals[0].row if rivals else None
    standing_of = dict(
        zip((e.row.adapter for e in rivals), standings([e.row for e in rivals]), strict=True)
    )
    anew = []
    for entry in sorted(native, key=lambda entry: entry not in rivals):
        standing = standing_of.get(entry.row.adapter, "reference")
        over_best = None if standing == "alone" else ratio(entry.row, best)
        anew.append(replace(entry, standing=standing, over_best=over_best))
    return Contest(held.task, anew + [entry for entry in held.entries if entry not in native])


def main_allocator(held: list[Contest]) -> str:
    allocators = [contest.task.allocator for contest in held]
    return "glibc" if "glibc" in allocators else allocators[0]


def main_contests(held: list[Contest]) -> list[Contest]:
    """Under one allocator, and by counts only if nothing was timed, so no work counts twice."""
    timed = [each for each in held if each.task.unit not in COUNTED_UNITS] or held
    allocator = main_allocator(timed) if timed else ""
    return [each for each in timed if each.task.allocator == allocator]


def wins(held: list[Contest], runtime: str = "") -> dict[str, Wins]:
    """Most first. A tie between two builds of one library is that library's win."""
    entered = Counter(
        name for each in held for name in {family(e.row.adapter) for e in each.ranked(runtime)}
    )
    table: dict[str, Wins] = {}
    for each in held:
        leaders = dict.fromkeys(family(entry.row.adapter) for entry in each.leaders(runtime))
        for name in leaders:
            record = table.setdefault(name, Wins([], [], entered[name]))
            (record.outright if len(leaders) == 1 else record.tied).append(each.task)
    order = sorted(table, key=lambda name: (-len(table[name].outright), -len(table[name].tied)))
    return {name: table[name] for name in order}
