"""The growth lab's page."""

from typing import NamedTuple

from ..results.context import Context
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


class Lab(NamedTuple):
    context: Context
    looks: dict[str, Look]
    trials: list[Trial]


def drawn_policies(rows: list[GrowthRow]) -> list[str]:
    """More lines than this cannot be told apart, so what is recommended goes first."""
    candidates = [row for row in rows if row.series or row.recommended] or rows
    ordered = sorted(candidates, key=lambda row: not row.recommended)
    return list(dict.fromkeys(row.policy for row in ordered))[:MOST_LINES]


def trial(pages: Pages, rows: list[GrowthRow], looks: dict[str, Look], context: Context) -> Trial:
    drawn = {}
    if series := {row.policy: row.series for row in rows if row.series and row.policy in looks}:
        drawn["Capacity against demand"] = charts.capacity_chart(series, looks)
        drawn["Frame times"] = charts.spike_chart(series, looks)
        drawn["Memory over time"] = charts.memory_chart(series, looks, context.budget_bytes)
    elif growing := {row.policy: row.capacities for row in rows if row.policy in looks}:
        drawn["Capacity at each resize"] = charts.resize_chart(growing, looks)
    if timed := [row for row in rows if "worst_frame_ns" in row.measures]:
        drawn["Worst frame against peak memory"] = charts.trade_off_chart(timed, looks)

    trace, allocator = rows[0].trace, rows[0].allocator
    images = [pages.image(chart, f"{name}: {trace}, {allocator}") for name, chart in drawn.items()]
    return Trial(trace, allocator, rows, images)


def render_growth(pages: Pages) -> None:
    """Each file is a lab of its own, since it has its own machine, components and advice."""
    labs = []
    for file in pages.run.files:
        if file.growths:
            groups = grouped(file.growths, lambda row: (row.trace, row.allocator))
            looks = looks_for(drawn_policies(file.growths))
            trials = [trial(pages, rows, looks, file.context) for rows in groups.values()]
            labs.append(Lab(file.context, looks, trials))
    pages.render("growth", labs=labs)
