"""Charts of growth policies on one trace."""

from collections.abc import Callable

from ... import figures
from ...results.rows import GrowthRow, Series
from ..palette import Look
from .canvas import Canvas, Chart, line_style, marker_style, plain, set_round_ticks

DEMAND = {"color": "#c9ced6", "linewidth": 7}
MARKERS_PER_LINE = 5


def byte_scale(largest: float) -> tuple[str, int]:
    return ("MiB", 2**20) if largest >= 2**21 else ("KiB", 2**10)


def compact(value: float) -> str:
    return figures.count(value) if value >= 1000 else plain(value)


def over_time(
    title: str,
    policies: dict[str, Series],
    looks: dict[str, Look],
    values_of: Callable[[Series], list[float]],
    first_entries: dict[str, dict[str, object]] | None = None,
) -> Canvas:
    styles = {policy: line_style(looks[policy]) for policy in policies}
    canvas = Canvas(title, legend={**(first_entries or {}), **styles})
    for number, (policy, series) in enumerate(policies.items()):
        # Staggered markers tell apart lines that lie on each other.
        gap = max(len(series.frame) // MARKERS_PER_LINE, 1)
        canvas.axes.plot(
            series.frame,
            values_of(series),
            drawstyle="steps-post",
            markevery=(gap * number // len(policies), gap),
            linewidth=1.2,
            **styles[policy],
        )
    canvas.axes.set_xlabel("frame")
    canvas.axes.margins(x=0.01)
    canvas.axes.autoscale_view()
    set_round_ticks(canvas.axes.xaxis, compact, whole=True)
    return canvas


def capacity_chart(policies: dict[str, Series], looks: dict[str, Look]) -> Chart:
    canvas = over_time(
        "Capacity against demand, in entities",
        policies,
        looks,
        lambda series: series.capacity,
        {"live entities": DEMAND},
    )
    demand = next(iter(policies.values()))
    canvas.axes.fill_between(demand.frame, demand.live, step="post", color="#dde1e6", linewidth=0)
    canvas.scale_y([0, *(max(series.capacity) for series in policies.values())], compact)
    return canvas.finish()


def spike_chart(policies: dict[str, Series], looks: dict[str, Look]) -> Chart:
    def microseconds(series: Series) -> list[float]:
        return [time / 1000 for time in series.frame_ns]

    canvas = over_time("Frame time, in µs", policies, looks, microseconds)
    times = [time for series in policies.values() for time in microseconds(series) if time > 0]
    canvas.scale_y(times or [0])
    return canvas.finish()


def memory_chart(
    kind: str, policies: dict[str, Series], looks: dict[str, Look], budget: float | None
) -> Chart:
    largest = max(max(series.bytes) for series in policies.values())
    unit, scale = byte_scale(largest)
    canvas = over_time(
        f"{kind} memory, in {unit}",
        policies,
        looks,
        lambda series: [size / scale for size in series.bytes],
    )
    if budget and budget <= 2 * largest:
        largest = max(largest, budget)
        canvas.axes.axhline(budget / scale, color="#111", linestyle=":", linewidth=1)
        canvas.axes.text(0, budget / scale, " budget", va="bottom")
    canvas.scale_y([0, largest / scale])
    return canvas.finish()


def trade_off_chart(rows: list[GrowthRow], looks: dict[str, Look]) -> Chart:
    """Every setting that was tried. Those with no look of their own are grey."""
    unit, scale = byte_scale(max(row.peak_bytes for row in rows))
    styles = {
        row.policy: {**marker_style(looks[row.policy]), "linestyle": "none"}
        for row in rows
        if row.policy in looks
    }
    others = {"color": "#b4bac3", "marker": ".", "linestyle": "none"}
    legend = styles if len(styles) == len(rows) else {**styles, "other settings": others}
    canvas = Canvas("Worst frame, in µs, against peak memory", legend=legend)
    times = [row.measures["worst_frame_ns"] / 1000 for row in rows]
    for row, time in zip(rows, times, strict=True):
        style = styles.get(row.policy, others)
        canvas.axes.plot(row.peak_bytes / scale, time, zorder=2 + (style is not others), **style)
    canvas.axes.set_xlabel(f"peak {unit}")
    canvas.axes.set_xlim(0, max(row.peak_bytes for row in rows) / scale * 1.08 or 1)
    set_round_ticks(canvas.axes.xaxis)
    canvas.scale_y(times)
    return canvas.finish()


def resize_chart(policies: dict[str, list[float]], looks: dict[str, Look]) -> Chart:
    """For results that have capacities but no series."""
    styles = {policy: line_style(looks[policy]) for policy in policies}
    canvas = Canvas("Capacity, in entities", legend=styles)
    for policy, capacities in policies.items():
        canvas.axes.plot(capacities, markevery=max(len(capacities) // 10, 1), **styles[policy])
    canvas.axes.set_xlabel("resizes")
    canvas.axes.autoscale_view()
    set_round_ticks(canvas.axes.xaxis, compact, whole=True)
    canvas.scale_y([0, *(size for sizes in policies.values() for size in sizes)], compact)
    return canvas.finish()
