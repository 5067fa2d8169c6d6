"""The growth lab's page."""

from typing import NamedTuple

from ..results.context import Advice, Context, Unfinished
from ..results.file import ResultFile
from ..results.rows import GrowthRow
from ..results.run import grouped
from .charts import growth as charts
from .pages import Image, Pages
from .palette import Look, looks_for

MOST_LINES = 9


class Trial(NamedTuple):
    """Policies on one trace, under one allocator."""

    trace: str
    allocator: str
    rows: list[GrowthRow]
    images: list[Image]


class Study(NamedTuple):
    """All that a file has on one library."""

    adapter: str
    runtime: str
    advice: list[Advice]
    unfinished: list[Unfinished]
    looks: dict[str, Look]
    trials: list[Trial]


class Lab(NamedTuple):
    context: Context
    studies: list[Study]


def drawn_policies(rows: list[GrowthRow]) -> list[str]:
    """More lines than this cannot be told apart, so what is recommended goes first."""
    candidates = [row for row in rows if row.series or row.recommended] or rows
    ordered = sorted(candidates, key=lambda row: not row.recommended)
    return list(dict.fromkeys(row.policy for row in ordered))[:MOST_LINES]


def trial(pages: Pages, rows: list[GrowthRow], looks: dict[str, Look], context: Context) -> Trial:
    drawn = {}
    if series := {row.policy: row.series for row in rows if row.series and row.policy in looks}:
        # A library's own growth has no known capacity, and a server's memory no series.
        if sized := {policy: each for policy, each in series.items() if any(each.capacity)}:
            drawn["Capacity against demand"] = charts.capacity_chart(sized, looks)
        drawn["Frame times"] = charts.spike_chart(series, looks)
        if weighed := {policy: each for policy, each in series.items() if each.bytes}:
            kind = "Resident" if rows[0].is_outside else "Allocated"
            drawn["Memory over time"] = charts.memory_chart(
                kind, weighed, looks, context.budget_bytes
            )
    elif growing := {
        row.policy: row.capacities for row in rows if row.policy in looks and row.capacities
    }:
        drawn["Capacity at each resize"] = charts.resize_chart(growing, looks)
    timed = [row for row in rows if "worst_frame_ns" in row.measures]
    if len(timed) > 1 or (timed and not rows[0].is_outside):
        drawn["Worst frame against peak memory"] = charts.trade_off_chart(timed, looks)

    trace, allocator = rows[0].trace, rows[0].allocator
    subject = f"{rows[0].adapter}, {trace}, {allocator}"
    images = [pages.image(chart, f"{name}: {subject}") for name, chart in drawn.items()]
    return Trial(trace, allocator, rows, images)


def study(pages: Pages, file: ResultFile, adapter: str) -> Study:
    context, rows = file.context, [row for row in file.growths if row.adapter == adapter]
    looks = looks_for(drawn_policies(rows))
    groups = grouped(rows, lambda row: (row.trace, row.allocator, row.is_outside))
    return Study(
        adapter,
        runtime=rows[0].runtime if rows else "",
        advice=[each for each in context.advice if each.adapter == adapter],
        unfinished=[each for each in context.unfinished if each.adapter == adapter],
        looks=looks,
        trials=[trial(pages, own, looks, context) for own in groups.values()],
    )


def adapters_in(file: ResultFile) -> list[str]:
    named = [row.adapter for row in file.growths]
    named += [each.adapter for each in file.context.unfinished]
    return list(dict.fromkeys(named + [each.adapter for each in file.context.advice]))


def render_growth(pages: Pages) -> None:
    """Each file is a lab of its own, since it has its own machine, components and advice."""
    labs = [
        Lab(file.context, [study(pages, file, adapter) for adapter in adapters_in(file)])
        for file in pages.run.files
        if file.growths
    ]
    pages.render("growth", labs=labs)
