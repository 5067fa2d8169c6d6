"""Charts over the runs of a history."""

import math
from statistics import median

from ...history.trends import Line, Sample
from ..palette import Look
from .canvas import Canvas, Chart, line_style, set_round_ticks

MOST_POINTS = 120
MARKERS_PER_LINE = 20


def thinned(samples: list[Sample], stride: int) -> list[tuple[float, float]]:
    """The median of each `stride` runs, but the ends as they are."""
    if stride == 1 or len(samples) < 3:
        return [(sample.run, sample.median) for sample in samples]
    first, *middle, last = samples
    groups = (middle[start : start + stride] for start in range(0, len(middle), stride))
    return [
        (first.run, first.median),
        *((group[len(group) // 2].run, median(s.median for s in group)) for group in groups),
        (last.run, last.median),
    ]


def trend_chart(title: str, lines: list[Line], runs: int, looks: dict[str, Look]) -> Chart:
    """The table below it is its legend. Drawing one for each of hundreds of charts is slow."""
    styles = {line.adapter: line_style(looks[line.adapter]) for line in lines}
    canvas = Canvas(title)
    axes = canvas.axes
    levels: list[float] = []
    for line in lines:
        stride = math.ceil(sum(map(len, line.segments)) / MOST_POINTS)
        for segment in line.segments:
            numbers, values = zip(*thinned(segment, stride), strict=True)
            gap = 1 if len(values) <= MARKERS_PER_LINE else MARKERS_PER_LINE
            axes.plot(numbers, values, markevery=gap, markersize=4.5, **styles[line.adapter])
            levels += values

    confirmed = (step for line in lines for step in line.steps if step.is_confirmed)
    if steps := [(step.run, step.after) for step in confirmed]:
        axes.plot(*zip(*steps, strict=True), "o", color="#111", fillstyle="none", markersize=12)
    margin = max(0.3, runs * 0.03)
    axes.set_xlim(1 - margin, runs + margin)
    axes.set_xlabel("run")
    set_round_ticks(axes.xaxis, whole=True)
    canvas.scale_y(levels)
    return canvas.finish()
