"""The report's charts, drawn by matplotlib as SVG that is sized for a phone and scales up."""

import io
import math
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, StepPatch
from matplotlib.ticker import (
    EngFormatter,
    Formatter,
    MaxNLocator,
    PercentFormatter,
    ScalarFormatter,
)

from treegen.core.wording import counted, percent
from treegen.inspecting.captions import count, decimal
from treegen.measuring.histograms import shares
from treegen.measuring.statistics import Figures, Stats, groups

ALL = "all"

_By = Literal["weight", "words"]
_LABEL_LENGTH = 36
_VALUES_TOLD = 12
_LIVES_SHOWN = 12
_WINS = {"weight": "win_rate", "words": "share_of_words_won"}
_UNITS: dict[str, tuple[Callable[[], Formatter], Callable[[Any], str]]] = {  # on an axis, in words
    "wins": (lambda: PercentFormatter(1, 0), percent),
    "misses": (ScalarFormatter, decimal),
    "bytes": (lambda: EngFormatter(sep=""), count),
}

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


class Entry(NamedTuple):
    """A file in the report."""

    name: str
    letter: str
    colour: str
    data: bytes
    stats: Stats

    def figures(self, length: str) -> Figures | None:
        return groups(self.stats).get(length)


class Chart(NamedTuple):
    name: str  # of the saved picture
    description: str
    svg: str


def length_charts(
    entries: Sequence[Entry], lengths: Sequence[str], subtitle: str
) -> dict[str, list[Chart]]:
    """Wins, misses and depth for each length. A file without its records is left out of them."""
    charts: dict[str, list[Chart]] = {length: [] for length in lengths}
    lives = entries[0].stats["lives"]
    kinds: list[tuple[Literal["wins", "misses", "depth"], str, str, tuple[float, str] | None]] = [
        ("wins", "Games won", "lives", (lives, counted(lives, "life", "lives"))),
        ("misses", "Misses in a game", "misses", (lives - 0.5, "lost from here on")),
        ("depth", "Depth", "guesses until the tree names the word", None),
    ]
    for kind, heading, x_label, divide in kinds:
        keys, legend = _paired_keys(entries, bars=kind != "wins")
        first = 1 if kind == "wins" else 0
        plot = Plot(subtitle, x_label, PercentFormatter(1, 0), first, legend, divide)
        for length in lengths:
            series = [
                Series(key, _wins(row, by, lives) if kind == "wins" else shares(row[kind][by]))
                for entry, by, key in keys
                if (row := entry.figures(length))
            ]
            if series:
                title = f"{heading}, {'all lengths' if length == ALL else f'length {length}'}"
                told = _describe(f"{title}, by {x_label}", series, first, percent)
                charts[length].append(Chart(f"{kind}-{length}", told, plot.draw(title, series)))
    return charts


def _wins(figures: Figures, by: _By, lives: int) -> list[float]:
    """Past the worst game every one is won, so all files' lines can run to the same end."""
    most = max(_LIVES_SHOWN, lives + 1)
    return [*(row[_WINS[by]] for row in figures["by_lives"]), *[1] * most][:most]


def overview_charts(entries: Sequence[Entry], subtitle: str) -> list[Chart]:
    """The wins, the misses and the bytes against the word length."""
    lengths = {int(length) for entry in entries for length in entry.stats["lengths"]}
    if len(lengths) < 2:
        return []
    span = range(min(lengths), max(lengths) + 1)

    def across(entry: Entry, field: str) -> list[float]:
        rows: dict[str, Any] = entry.stats["lengths"]
        return [rows.get(str(length), {}).get(field, math.nan) for length in span]

    def draw(name: str, title: str, series: list[Series], legend: list[Key]) -> Chart:
        axis, tell = _UNITS[name]
        told = _describe(f"{title}, by word length", series, span.start, tell)
        svg = Plot(subtitle, "word length", axis(), span.start, legend).draw(title, series)
        return Chart(f"{name}-by-length", told, svg)

    keys, legend = _paired_keys(entries, bars=False)
    wins = [Series(key, across(entry, _WINS[by])) for entry, by, key in keys]
    measured, alone = _measured(entries), len(entries) == 1
    misses = [Series(_key(e, measured, alone), across(e, "mean_misses")) for e in measured]
    sizes = [Series(_key(entry, entries, alone), across(entry, "bytes")) for entry in entries]
    lives = counted(entries[0].stats["lives"], "life", "lives")
    kinds = (
        ("wins", f"Games won with {lives}", wins, legend),
        ("misses", "Mean misses, by weight", misses, [one.key for one in misses]),
        ("bytes", "Bytes in each tree", sizes, [one.key for one in sizes]),
    )
    return [draw(*kind) for kind in kinds if kind[2]]


def _measured(entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.stats["all"]["misses"]]


def _key(entry: Entry, drawn: Sequence[Entry], alone: bool) -> Key:
    name = f"{'…' * (len(entry.name) > _LABEL_LENGTH)}{entry.name[-_LABEL_LENGTH:]}"
    if alone:
        return Key(name, entry.colour, "bars")
    width = line_width(drawn.index(entry), len(drawn))
    return Key(f"{entry.letter}: {name}", entry.colour, "line", width)


def _paired_keys(
    entries: Sequence[Entry], bars: bool
) -> tuple[list[tuple[Entry, _By, Key]], list[Key]]:
    """By weight and, where that can differ, by words, for each file with records; and a legend.

    Among several files, the colour tells the file.
    """
    keys: list[tuple[Entry, _By, Key]] = []
    measured, alone = _measured(entries), len(entries) == 1
    for entry in measured:
        uniform, solid = entry.stats["weights"] == "uniform", _key(entry, measured, alone)
        dashed = solid._replace(label=f"{entry.letter}, by words", form="dashed")
        if alone:
            label = "by weight or words" if uniform else "by weight"
            solid = Key(label, entry.colour, "bars" if bars else "line", line_width(0, 2))
            dashed = Key("by words", COLOURS[1], "dashed")
        keys.append((entry, "weight", solid))
        if not uniform:
            keys.append((entry, "words", dashed))
    if alone:
        return keys, [key for _, _, key in keys]
    files = [key for _, by, key in keys if by == "weight"]
    forms = [Key("by weight", "grey", "line"), Key("by words", "grey", "dashed")]
    return keys, files + forms * (len(keys) > len(files))


def _describe(title: str, series: Sequence[Series], first: int, tell: Callable[[Any], str]) -> str:
    """The chart for someone who cannot see it."""
    told = [title]
    for key, values in series:
        points = enumerate(values[:_VALUES_TOLD], first)
        known = (f"{tell(y)} at {x}" for x, y in points if not math.isnan(y))
        told.append(f"{key.label}: {', '.join(known)}")
    return ". ".join(told)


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
