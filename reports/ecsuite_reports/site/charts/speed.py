"""Charts of one run's benchmarks."""

from ... import figures
from ...ranking import Contest, Entry
from ...stats import Estimate
from ..palette import FLOOR_LOOK, Look
from .canvas import INK, Canvas, Chart, label, line_style, set_round_ticks, set_ticks

BAR_ROW = 0.24
CHARACTER_WIDTH = 0.078
UNITS = {
    "ns": "ns per operation",
    "us": "µs",
    "bytes": "bytes per entity",
    "instructions": "instructions per operation",
}


def unit_words(unit: str) -> str:
    return UNITS.get(unit, unit)


def entry_label(entry: Entry) -> str:
    return label(entry.row.adapter) + (" (ref.)" if entry.standing == "reference" else "")


def bar_chart(contest: Contest, looks: dict[str, Look]) -> Chart | None:
    """Medians with their intervals, and the floor as a line.

    Only the first runtime is drawn, since a slower one would squash its bars.
    """
    bars = [
        (entry, entry.estimate)
        for entry in contest.entries
        if entry.estimate and entry.standing not in ("floor", "unranked")
    ]
    if not bars:
        return None
    runtime = bars[0][0].row.runtime
    bars = [bar for bar in bars if bar[0].row.runtime == runtime]
    names = [entry_label(entry) for entry, _ in bars]
    left = 0.15 + CHARACTER_WIDTH * max(8, *map(len, names))
    canvas = Canvas(runtime, height=BAR_ROW * len(bars) + 0.06, left=left)
    axes, floor = canvas.axes, None if runtime else contest.floor

    # One wild round must not squash every bar, so an interval may run off the edge.
    longest = max(min(estimate.high, 1.5 * estimate.median) for _, estimate in bars)
    reach = max(longest, floor.median if floor else 0) or 1
    for position, (entry, estimate) in enumerate(bars):
        draw_bar(canvas, position, entry, estimate, looks[entry.row.adapter], reach)
    if floor:
        axes.axvline(floor.median, color=FLOOR_LOOK.colour, linestyle=":", zorder=1.5)
        axes.text(floor.median, -0.7, "floor", color=FLOOR_LOOK.colour, ha="left", va="bottom")
    is_clipped = any(estimate.high > reach for _, estimate in bars)
    axes.set_xlim(0, reach * (1.8 if is_clipped else 1.28))
    axes.set_ylim(len(bars) - 0.4, -0.6)
    axes.set_yticks(range(len(bars)), names)
    axes.set_xlabel(unit_words(contest.task.unit))
    set_round_ticks(axes.xaxis)
    return canvas.finish()


def draw_bar(
    canvas: Canvas, position: int, entry: Entry, estimate: Estimate, look: Look, reach: float
) -> None:
    axes, high = canvas.axes, min(estimate.high, reach)
    fill = f"{look.colour}40" if look.hollow else look.colour
    axes.barh(position, estimate.median, height=0.66, color=fill, edgecolor=look.colour)
    words = figures.number(estimate.median) + (" tie" if entry.standing == "tie" else "")
    caps = [0] if high < estimate.high else [0, 1]
    axes.plot([estimate.low, high], [position] * 2, color="#111", lw=1, marker="|", markevery=caps)
    if high < estimate.high:
        axes.plot(high, position, ">", color="#111", markersize=4.5)
        words += f" (to {figures.number(estimate.high)})"
    weight = "bold" if entry.standing in ("best", "tie") else "normal"
    gap = 0.05 if high < estimate.high else 0.025
    axes.text(high + reach * gap, position, words, va="center", color=INK, weight=weight)


def scaling_chart(
    unit: str, lines: dict[str, dict[int, Estimate]], looks: dict[str, Look]
) -> Chart:
    """`lines` has each library's figure by entity count."""
    styles = {adapter: line_style(looks[adapter]) for adapter in lines}
    canvas = Canvas(unit_words(unit), legend=styles)
    for adapter, line in lines.items():
        medians, lows, highs = zip(*line.values(), strict=True)
        canvas.axes.plot(list(line), medians, **styles[adapter])
        canvas.axes.vlines(list(line), lows, highs, color=looks[adapter].colour, linewidth=1)
    sizes = sorted({float(size) for line in lines.values() for size in line})
    canvas.axes.set_xscale("log")
    canvas.axes.set_xlabel("entities")
    set_ticks(canvas.axes.xaxis, sizes[:: 1 + len(sizes) // 7], figures.count)
    canvas.scale_y([estimate.median for line in lines.values() for estimate in line.values()])
    for adapter, line in lines.items():
        mark_clipped(canvas, line, looks[adapter])
    return canvas.finish()


def mark_clipped(canvas: Canvas, line: dict[int, Estimate], look: Look) -> None:
    """An arrow where an interval runs off the chart."""
    bottom, top = canvas.axes.get_ylim()
    for size, (_, low, high) in line.items():
        for edge, arrow, is_past in ((top, "↑", high > top), (bottom, "↓", low < bottom)):
            if is_past:
                canvas.axes.text(size, edge, arrow, color=look.colour, ha="center", va="center")


def ratio_chart(title: str, rows: dict[str, dict[str, float]], looks: dict[str, Look]) -> Chart:
    """A row of dots for each workload, one for each library, about a line at 1."""
    adapters = dict.fromkeys(adapter for row in rows.values() for adapter in row)
    styles = {name: {**line_style(looks[name]), "linestyle": "none"} for name in adapters}
    names = [label(name) for name in rows]
    left = 0.15 + CHARACTER_WIDTH * max(map(len, names))
    canvas = Canvas(title, height=0.2 * len(rows) + 0.1, left=left, legend=styles)
    axes = canvas.axes
    for adapter, style in styles.items():
        dots = [(row[adapter], at) for at, row in enumerate(rows.values()) if adapter in row]
        axes.plot(*zip(*dots, strict=True), **style)

    extreme = max(max(ratio, 1 / ratio) for row in rows.values() for ratio in row.values())
    reach = max(1.5, extreme * 1.1)
    step = 1.25 if reach < 2.2 else 2 if reach < 8 else 10
    axes.axvline(1, color=INK, linewidth=1)
    axes.set_xscale("log")
    axes.set_xlim(1 / reach, reach)
    ticks = [step**power for power in range(-2, 3) if 1 / reach <= step**power <= reach]
    set_ticks(axes.xaxis, ticks, lambda ratio: f"{ratio:.3g}×")
    axes.set_xlabel("ratio of medians")
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.set_yticks(range(len(rows)), names)
    axes.grid(axis="y")
    return canvas.finish()
