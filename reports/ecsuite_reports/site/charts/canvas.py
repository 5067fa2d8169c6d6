"""What every chart shares. Margins are set by hand: matplotlib's own layout triples the time."""

import io
import logging
import math
import warnings
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator, FuncFormatter, MaxNLocator, NullLocator

from ...text import shortened
from ..palette import Look

# In inches. A chart is as wide as a phone, so its text stays legible there.
WIDTH = 4.4
PLOT_HEIGHT = 1.9
TOP_MARGIN = 0.28
BOTTOM_MARGIN = 0.48
RIGHT_MARGIN = 0.22
LEGEND_ROW = 0.21
PIXELS_PER_INCH = 96
LONGEST_LABEL = 18
INK = "#3b4048"

matplotlib.rcParams.update(
    {
        "text.parse_math": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "ecsuite",
        "font.size": 9,
        "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
        "text.color": INK,
        "axes.labelcolor": INK,
        "axes.edgecolor": "#9aa1ab",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "grid.color": "#e6e8eb",
        "xtick.color": INK,
        "ytick.color": INK,
        "ytick.major.size": 0,
        "lines.linewidth": 1.5,
        "lines.markersize": 5.5,
    }
)
# The browser draws the text, with whatever font has the characters.
warnings.filterwarnings("ignore", r"Glyph \d+ .* missing|Matplotlib currently does not support")
logging.getLogger("matplotlib").setLevel(logging.ERROR)


class Chart(NamedTuple):
    svg: bytes
    width: int
    height: int


def label(text: str) -> str:
    return shortened(text, LONGEST_LABEL)


def plain(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def marker_style(look: Look) -> dict[str, Any]:
    face = "white" if look.hollow else look.colour
    return {"color": look.colour, "marker": look.marker, "markerfacecolor": face}


def line_style(look: Look) -> dict[str, Any]:
    return {**marker_style(look), "linestyle": "--" if look.hollow else "-"}


def legend_columns(names: Iterable[str]) -> int:
    return 3 if max((len(name) for name in names), default=0) <= 12 else 2


class Canvas:
    def __init__(
        self,
        title: str,
        *,
        height: float = PLOT_HEIGHT,
        left: float = 0.62,
        legend: dict[str, dict[str, Any]] | None = None,
    ) -> None:
        """`legend` has the style of each line, by its name."""
        entries = legend or {}
        columns = legend_columns(entries)
        bottom = BOTTOM_MARGIN + LEGEND_ROW * math.ceil(len(entries) / columns)
        self.height = TOP_MARGIN + height + bottom
        self.figure = Figure(figsize=(WIDTH, self.height))
        width = WIDTH - left - RIGHT_MARGIN
        self.axes: Axes = self.figure.add_axes(
            (left / WIDTH, bottom / self.height, width / WIDTH, height / self.height)
        )
        self.figure.text(0.01, 1 - 0.04 / self.height, shortened(title, 60), va="top")
        if entries:
            self.figure.legend(
                [Line2D([], [], **style) for style in entries.values()],
                [label(name) for name in entries],
                loc="lower center",
                ncols=columns,
                frameon=False,
                borderpad=0,
                borderaxespad=0.2,
                columnspacing=1.2,
            )

    def scale_y(self, values: list[float], show: Callable[[float], str] = plain) -> None:
        """From zero, unless the values span so much that only a log scale shows them all."""
        self.axes.grid(axis="y")
        low, high = min(values), max(values)
        if low > 0 and high > 8 * low:
            self.axes.set_yscale("log")
            self.axes.set_ylim(low / 1.3, high * 1.3)
            set_ticks(self.axes.yaxis, log_ticks(low / 1.3, high * 1.3), show)
        else:
            self.axes.set_ylim(min(low, 0), high * 1.08 if high > 0 else 1)
            set_round_ticks(self.axes.yaxis, show)

    def finish(self) -> Chart:
        out = io.BytesIO()
        metadata = {"Date": None, "Creator": None, "Format": None, "Type": None}
        self.figure.savefig(out, format="svg", metadata=metadata)
        size = (round(inches * PIXELS_PER_INCH) for inches in (WIDTH, self.height))
        return Chart(out.getvalue(), *size)


def log_ticks(low: float, high: float) -> list[float]:
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    ticks: list[float] = []
    for multiples in ((1, 2, 5), (1, 3), (1,)):
        candidates = (multiple * 10.0**decade for decade in decades for multiple in multiples)
        ticks = [tick for tick in candidates if low <= tick <= high]
        if len(ticks) <= 6:
            break
    return ticks[:: 1 + len(ticks) // 7]


def set_ticks(axis: Axis, ticks: list[float], show: Callable[[float], str]) -> None:
    axis.set_major_locator(FixedLocator(ticks))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(lambda value, _: show(value)))


def set_round_ticks(axis: Axis, show: Callable[[float], str] = plain, whole: bool = False) -> None:
    low, high = sorted(axis.get_view_interval())
    locator = MaxNLocator(5, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1 if whole else 2)
    set_ticks(axis, [tick for tick in locator.tick_values(low, high) if low <= tick <= high], show)
