"""Draw with matplotlib, to SVG that is sized for a phone and scales up."""

import io
import math
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, StepPatch
from matplotlib.ticker import Formatter, MaxNLocator

COLOURS = ("#1f63b5", "#c9660a", "#16805f", "#b4479b", "#7a6230", "#222222")

_INK = "#444b55"
_WIDTH, _HEIGHT = 4.4, 3.05  # in inches, before the legend
_LEGEND_ROW = 0.18
_SHORT_LABEL = 24
_SUBTITLE = 60
_THINNEST = 1.5
_BAR_WIDTH = 0.84
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "hangman",
    "text.parse_math": False,
    "lines.scale_dashes": False,
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
    **dict.fromkeys(("axes.spines.top", "axes.spines.right", "axes.spines.left"), False),
    **dict.fromkeys(("axes.edgecolor", "xtick.color", "ytick.color"), _INK),
    **dict.fromkeys(("xtick.bottom", "ytick.left"), False),
}
_DASHES = {"line": (), "dashed": (6, 4), "dotted": (1.5, 2)}


class Key(NamedTuple):
    """How a series is drawn, and named in the legend."""

    label: str
    colour: str
    form: Literal["bars", "line", "dashed", "dotted"]
    width: float = _THINNEST

    def line(self, xs: Sequence[float] = (), ys: Sequence[float] = (), **more: Any) -> Line2D:
        dashes = _DASHES[self.form]
        return Line2D(
            xs, ys, color=self.colour, dashes=dashes, lw=self.width, clip_on=False, **more
        )


class Series(NamedTuple):
    key: Key
    values: Sequence[float]  # at the plot's `first` x, and at each whole number on; NaN is a gap


def line_width(place: int, count: int) -> float:
    """Each line is thinner than those under it, so that equal lines all show."""
    return _THINNEST + (count - 1 - place) * min(1.7, 5 / count)


@contextmanager
def style() -> Iterator[None]:
    """The same picture whatever the user's settings, with labels kept as plain text."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text
        yield


class Plot:
    """One kind of chart. It is drawn again for each length, since making axes is the slow part."""

    def __init__(
        self,
        subtitle: str,
        x_label: str,
        y_format: Formatter,
        first: int,
        keys: Sequence[Key],
        divide: tuple[float, str] | None = None,
    ) -> None:
        """`divide` is the x of a dotted line, and its name. A saved picture has to stand alone."""
        keys = [*keys, Key(divide[1], "#b3261e", "dotted")] if divide else keys
        columns = 2 if max((len(key.label) for key in keys), default=0) <= _SHORT_LABEL else 1
        legend = _LEGEND_ROW * math.ceil(len(keys) / columns)
        height = _HEIGHT + legend
        self._figure, self._first = Figure(figsize=(_WIDTH, height)), first
        self._canvas = FigureCanvasSVG(self._figure)
        self._title = self._figure.text(0.02, 1 - 0.22 / height, "", weight="bold", size=11)
        subtitle = subtitle[:_SUBTITLE] + "…" * (len(subtitle) > _SUBTITLE)
        self._figure.text(0.02, 1 - 0.41 / height, subtitle, color=_INK, size=8.5)
        self._figure.text(0.55, (legend + 0.16) / height, x_label, ha="center", color=_INK)
        self._axes = self._add_axes(y_format, (legend + 0.55) / height, 1 - 0.57 / height)
        if divide:
            upright = self._axes.get_xaxis_transform()
            rule = keys[-1].line([divide[0]] * 2, [0, 1], transform=upright, zorder=3)
            self._axes.add_line(rule).set_clip_on(True)
        if keys:
            self._add_legend(keys, columns)

    def draw(self, title: str, series: Sequence[Series]) -> str:
        self._title.set_text(title)
        artists = [self._add(one) for one in series]
        last = self._first + max(len(one.values) for one in series) - 1
        top = max((y for one in series for y in one.values if y > 0), default=1)
        self._axes.set_xlim(self._first - 0.6, max(last, self._first + 3) + 0.6)
        self._axes.set_ylim(0, 1.05 * top)
        svg = io.StringIO()
        self._canvas.print_svg(svg, metadata={"Date": None, "Creator": None})  # type: ignore[no-untyped-call]
        for artist in artists:
            artist.remove()
        return svg.getvalue()

    def _add_axes(self, y_format: Formatter, bottom: float, top: float) -> Axes:
        axes = self._figure.add_axes((0.14, bottom, 0.83, top - bottom))
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1))
        axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(y_format)
        axes.set_axisbelow(True)
        axes.grid(axis="y", color="#e2e5ea")
        # Placing even empty labels by hand spares measuring every tick again for each drawing.
        axes.xaxis.set_label_coords(0, 0)
        axes.yaxis.set_label_coords(0, 0)
        axes.set_title("", y=1)
        return axes

    def _add_legend(self, keys: Sequence[Key], columns: int) -> None:
        self._figure.legend(
            [Patch(color=key.colour) if key.form == "bars" else key.line() for key in keys],
            [f" {key.label}" for key in keys],  # matplotlib hides a label that starts with _
            loc="lower center",
            ncols=columns,
            frameon=False,
            fontsize=9,
            borderaxespad=0,
            labelspacing=0.3,
        )

    def _add(self, series: Series) -> Artist:
        key, values = series
        xs = range(self._first, self._first + len(values))
        if key.form != "bars":
            gaps = [True, *map(math.isnan, values), True]
            lone = [gaps[at] and gaps[at + 2] for at in range(len(values))]  # these make no line
            line = key.line(xs, values, marker="o", markevery=lone, ms=2 + 2 * key.width)
            if key.form == "dashed":
                line.set_markerfacecolor("none")
            return self._axes.add_line(line)
        # One outline with a gap of no height between bars, in place of a patch for each bar.
        edges = [x + side * _BAR_WIDTH / 2 for x in xs for side in (-1, 1)]
        heights = [height for value in values for height in (value if value > 0 else 0, 0)][:-1]
        return self._axes.add_artist(StepPatch(heights, edges, color=key.colour, lw=0))
