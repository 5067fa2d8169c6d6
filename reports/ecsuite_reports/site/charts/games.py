"""Charts of one game."""

from ..palette import look_at
from .canvas import Canvas, Chart, label, set_round_ticks
from .speed import BAR_ROW, CHARACTER_WIDTH


def phase_chart(title: str, libraries: dict[str, dict[str, float]]) -> Chart:
    """A bar for each library, in a part for each phase. The legend is in the order of the parts."""
    phases = dict.fromkeys(phase for times in libraries.values() for phase in times)
    colours = {phase: look_at(place).colour for place, phase in enumerate(phases)}
    legend = {
        phase: {"color": colour, "marker": "s", "linestyle": "none"}
        for phase, colour in colours.items()
    }
    names = [label(name) for name in libraries]
    left = 0.15 + CHARACTER_WIDTH * max(8, *map(len, names))
    canvas = Canvas(title, height=BAR_ROW * len(names) + 0.06, left=left, legend=legend)
    axes, ends = canvas.axes, [0.0] * len(names)
    for phase, colour in colours.items():
        times = [max(each.get(phase, 0), 0) for each in libraries.values()]
        axes.barh(range(len(names)), times, 0.66, ends, color=colour, edgecolor="white", lw=0.5)
        ends = [end + time for end, time in zip(ends, times, strict=True)]
    axes.set_xlim(0, max(ends) * 1.03 or 1)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.set_yticks(range(len(names)), names)
    axes.set_xlabel("µs a frame")
    axes.grid(axis="x")
    set_round_ticks(axes.xaxis)
    return canvas.finish()
