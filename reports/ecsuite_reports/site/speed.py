"""The pages on workloads, on scaling and on allocators."""

from typing import NamedTuple

from .. import figures
from ..ranking import Contest, Wins, main_allocator, main_contests, ratio, rows_differ, wins
from ..results.context import Machine
from ..results.rows import BenchRow, Task
from ..results.run import grouped
from ..stats import Estimate
from .charts import speed as charts
from .pages import Image, Pages

Contests = dict[Machine, list[Contest]]


class Leaders(NamedTuple):
    runtime: str
    allocator: str
    contests: int
    wins: dict[str, Wins]


class Scaling(NamedTuple):
    task: Task
    sizes: list[int]
    lines: dict[str, dict[int, Estimate]]
    runtime: str


class AllocatorEffect(NamedTuple):
    ratio: float
    differs: bool


class AllocatorTable(NamedTuple):
    base: str
    other: str
    entities: int
    # By workload, then by library.
    rows: dict[str, dict[str, AllocatorEffect]]


def leaders(held: list[Contest]) -> list[Leaders]:
    """For each runtime that has a contest, the native first."""
    found = []
    for runtime in sorted({entry.row.runtime for each in held for entry in each.entries}):
        if main := main_contests([each for each in held if each.leaders(runtime)]):
            found.append(Leaders(runtime, main[0].task.allocator, len(main), wins(main, runtime)))
    return found


def render_workloads(pages: Pages, contests: Contests) -> None:
    def card(contest: Contest, drawn: bool) -> tuple[Contest, Image | None]:
        chart = charts.bar_chart(contest, pages.looks) if drawn else None
        return contest, pages.image(chart, f"Bar chart of {contest.task}") if chart else None

    machines: dict[Machine, dict[str, list[tuple[Contest, Image | None]]]] = {}
    for machine, held in contests.items():
        machines[machine] = {}
        for workload, each in grouped(held, lambda contest: contest.task.workload).items():
            drawn = main_allocator(each)
            machines[machine][workload] = [card(c, c.task.allocator == drawn) for c in each]
    pages.render("workloads", machines=machines)


def scalings(held: list[Contest]) -> list[Scaling]:
    """For each workload and runtime that has figures at several sizes."""
    allocator = main_allocator(held)
    chosen = (each for each in held if each.task.allocator == allocator and each.task.entities)
    found = []
    for task, same in grouped(chosen, lambda each: each.task._replace(entities=0)).items():
        entries = (entry for contest in same for entry in contest.entries)
        for runtime, own in sorted(grouped(entries, lambda entry: entry.row.runtime).items()):
            lines: dict[str, dict[int, Estimate]] = {}
            for entry in own:
                if entry.estimate and entry.standing != "unranked":
                    lines.setdefault(entry.row.adapter, {})[entry.row.task.entities] = (
                        entry.estimate
                    )
            sizes = sorted({size for line in lines.values() for size in line})
            if len(sizes) > 1:
                found.append(Scaling(task, sizes, lines, runtime))
    return found


def render_scaling(pages: Pages, by_machine: dict[Machine, list[Scaling]]) -> None:
    def card(scaling: Scaling) -> tuple[Scaling, Image]:
        lines = {name: scaling.lines[name] for name in pages.looks if name in scaling.lines}
        chart = charts.scaling_chart(scaling.task.unit, lines, pages.looks)
        description = f"Line chart of {scaling.task.workload} by entity count"
        return scaling._replace(lines=lines), pages.image(chart, description)

    machines = {machine: [card(each) for each in found] for machine, found in by_machine.items()}
    pages.render("scaling", machines=machines)


def allocator_tables(held: list[Contest]) -> list[AllocatorTable]:
    """Each other allocator against the main one, at each size."""
    base = main_allocator(held)
    rows: dict[tuple[str, Task], BenchRow] = {
        (entry.row.adapter, contest.task): entry.row
        for contest in held
        for entry in contest.entries
        if entry.estimate and entry.standing != "unranked"
    }
    tables: dict[tuple[str, int], AllocatorTable] = {}
    for (adapter, task), row in rows.items():
        twin = rows.get((adapter, task._replace(allocator=base)))
        times = ratio(row, twin)
        if twin and times and times > 0 and task.allocator != base:
            key = (task.allocator, task.entities)
            table = tables.setdefault(key, AllocatorTable(base, *key, {}))
            effects = table.rows.setdefault(task.name, {})
            effects[adapter] = AllocatorEffect(times, rows_differ(row, twin))
    return [tables[key] for key in sorted(tables)]


def render_allocators(pages: Pages, by_machine: dict[Machine, list[AllocatorTable]]) -> None:
    def card(table: AllocatorTable) -> tuple[AllocatorTable, list[str], Image]:
        adapters = [name for name in pages.looks if any(name in row for row in table.rows.values())]
        ratios = {
            workload: {name: row[name].ratio for name in adapters if name in row}
            for workload, row in table.rows.items()
        }
        title = f"{table.other} ÷ {table.base}, {figures.count(table.entities)} entities"
        chart = charts.ratio_chart(title, ratios, pages.looks)
        return table, adapters, pages.image(chart, f"Dot chart of {title}")

    machines = {machine: [card(each) for each in found] for machine, found in by_machine.items()}
    pages.render("allocators", machines=machines)
