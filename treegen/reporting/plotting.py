"""Draw with matplotlib, to SVG that is sized for a phone and scales up."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import matplotlib
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.ticker import Formatter, MaxNLocator

COLOURS = ("#1f63b5", "#d9730d", "#1a8a6a", "#b4479b", "#6b5b3e", "#222222")

_INK = "#444b55"
_HEIGHT = 2.9  # inches, before the legend
_LEGEND_ROW = 0.2
_BAR_WIDTH = 0.84


class Series(NamedTuple):
    label: str
    colour: str
    form: str  # "bars", "line" or "dashed"
    values: Sequence[float]  # at the plot's `first` x, and at each whole number on; NaN is a gap


@contextmanager
def style() -> Iterator[None]:
    """The same picture whatever the user's settings, with labels kept as plain text."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(
            {
                "svg.fonttype": "none",
                "svg.hashsalt": "hangman",
                "text.parse_math": False,
                "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
                "axes.spines.top": False,
                "axes.spines.right": False,
                "axes.spines.left": False,
                "axes.edgecolor": _INK,
                "axes.labelcolor": _INK,
                "xtick.color": _INK,
                "ytick.color": _INK,
                "xtick.bottom": False,
                "ytick.left": False,
            }
        )
        yield


class Plot:
    """One kind of chart. It is drawn again for each length, since making axes is the slow part."""

    def __init__(self, x_label: str, y_format: Formatter, first: int, legend_rows: int) -> None:
        height = _HEIGHT + _LEGEND_ROW * legend_rows
        self._figure, self._first = Figure(figsize=(4.4, height)), first
        bottom = (0.58 + _LEGEND_ROW * legend_rows) / height
        self._axes = self._figure.add_axes((0.14, bottom, 0.83, 1 - 0.42 / height - bottom))
        self._title = self._figure.text(0.02, 1 - 0.24 / height, "", weight="bold", size=11)
        self._axes.set_xlabel(x_label)
        self._axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1))
        self._axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        self._axes.yaxis.set_major_formatter(y_format)
        self._axes.set_axisbelow(True)
        self._axes.grid(axis="y", color="#e2e5ea")

    def draw(self, title: str, series: Sequence[Series], divide: float | None = None) -> str:
        """`divide` puts a dotted line at that x."""
        self._title.set_text(title)
        artists = [self._add(one) for one in series]
        labels = {one.label: artist for one, artist in zip(series, artists, strict=True)}
        labels.pop("", None)
        if divide is not None:
            artists.append(self._axes.axvline(divide, color="#b3261e", linestyle=":", lw=1.2))
        if labels:
            artists.append(self._legend(labels))
        last = self._first + max(len(one.values) for one in series) - 1
        self._axes.set_xlim(self._first - 0.6, max(last, self._first + 3) + 0.6)
        top = max((y for one in series for y in one.values if y > 0), default=1)
        self._axes.set_ylim(0, 1.05 * top)
        svg = io.StringIO()
        self._figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
        for artist in artists:
            artist.remove()
        return svg.getvalue()

    def _legend(self, labels: dict[str, Artist]) -> Artist:
        return self._figure.legend(
            list(labels.values()),
            list(labels),
            loc="lower center",
            ncols=2 if max(map(len, labels)) <= 18 else 1,
            frameon=False,
            fontsize=9,
            borderaxespad=0,
            labelspacing=0.3,
        )

    def _add(self, series: Series) -> Artist:
        xs = range(self._first, self._first + len(series.values))
        if series.form != "bars":
            dashes = "--" if series.form == "dashed" else "-"
            marker = "o" if len(xs) == 1 else ""
            return self._axes.plot(xs, series.values, dashes + marker, c=series.colour, lw=1.8)[0]
        # One outline with a gap of no height between bars, in place of a patch for each bar.
        edges = [x + side * _BAR_WIDTH / 2 for x in xs for side in (-1, 1)]
        heights = [h for value in series.values for h in (value, 0)][:-1]
        return self._axes.stairs(heights, edges, fill=True, color=series.colour)
