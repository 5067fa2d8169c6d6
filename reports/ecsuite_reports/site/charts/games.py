"""Charts of one game."""

from ... import figures
from ...ranking import Entry, median_of
from ..palette import look_at
from .canvas import INK, Canvas, Chart, set_ticks
from .speed import BAR_ROW, CHARACTER_WIDTH, entry_label, unit_words


def shares_of(times: dict[str, float]) -> dict[str, float]:
    spent = {phase: time for phase, time in times.items() if time > 0}
    return {phase: time / sum(spent.values()) for phase, time in spent.items()}


def phase_chart(bars: list[tuple[Entry, dict[str, float]]]) -> Chart:
    """Shares, since on a scale of time the slowest library would squash every other bar."""
    phases = dict.fromkeys(phase for _, times in bars for phase in times)
    colours = {phase: look_at(place).colour for place, phase in enumerate(phases)}
    legend = {
        phase: {"color": colour, "marker": "s", "linestyle": "none"}
        for phase, colour in colours.items()
    }
    names = [entry_label(entry) for entry, _ in bars]
    left = 0.15 + CHARACTER_WIDTH * max(8, *map(len, names))
    height = BAR_ROW * len(names) + 0.06
    canvas = Canvas("Where the frame goes", height=height, left=left, legend=legend)
    axes, ends = canvas.axes, [0.0] * len(names)
    for phase, colour in colours.items():
        shares = [shares_of(times).get(phase, 0) for _, times in bars]
        axes.barh(range(len(names)), shares, 0.66, ends, color=colour, edgecolor="white", lw=0.5)
        ends = [end + share for end, share in zip(ends, shares, strict=True)]
    for position, (entry, _) in enumerate(bars):
        frame = f"{figures.number(median_of(entry.row))} {unit_words(entry.row.task.unit)}"
        axes.text(1.02, position, frame, va="center")
        if position and entry.row.runtime != bars[position - 1][0].row.runtime:
            axes.axhline(position - 0.5, color=INK, linewidth=0.6)
    axes.set_xlim(0, 1.28)
    axes.spines["bottom"].set_bounds(0, 1)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.set_yticks(range(len(names)), names)
    axes.set_xlabel("share of the library's own frame")
    set_ticks(axes.xaxis, [0, 0.25, 0.5, 0.75, 1], lambda share: f"{share:.0%}")
    return canvas.finish()
