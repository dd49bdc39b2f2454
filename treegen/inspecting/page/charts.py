"""The report's charts, drawn by matplotlib as SVG that is sized for a phone and scales up.

A saved picture has to stand alone, so each names the files that it draws, and their secrets.
"""

import io
import math
import textwrap
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import StepPatch
from matplotlib.ticker import EngFormatter, MaxNLocator, ScalarFormatter

from treegen.core.wording import counted, percent
from treegen.format.opened import OpenFile
from treegen.inspecting.captions import at_least, count, decimal
from treegen.measuring.histograms import shares
from treegen.measuring.statistics import Figures, Stats, groups

ALL = "all"
COLOURS = ("#1f63b5", "#c9660a", "#16805f", "#b4479b", "#7a6230", "#222222")

_DEPTH = "guesses until the word is named"
_LIVES_SHOWN = 12
_VALUES_TOLD = 12
_WINS = {"weight": "win_rate", "words": "share_of_words_won"}
_UNITS: dict[str, Any] = {  # on an axis, and in words
    "share of games": (lambda: lambda y, _: f"{100 * y:.3g}%", percent),
    "misses": (ScalarFormatter, decimal),
    "bytes": (lambda: EngFormatter(sep=""), count),
}
_WIDTH, _HEIGHT, _LINE = 4.4, 2.95, 0.15  # in inches: a chart without its legend, and a line of it
_LABEL_COLUMNS, _NOTE_COLUMNS = 52, 70
_INK = "#444b55"
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "hangman",
    "text.parse_math": False,
    "lines.scale_dashes": False,
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
    **dict.fromkeys(("axes.spines.top", "axes.spines.right", "axes.spines.left"), False),
    **dict.fromkeys(("axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"), _INK),
    **dict.fromkeys(("xtick.bottom", "ytick.left"), False),
}


class Shown(NamedTuple):
    """A file in the report."""

    name: str
    letter: str
    colour: str
    file: OpenFile
    stats: Stats
    secrets: str  # whom its rates are against

    def figures(self, length: str) -> Figures | None:
        return groups(self.stats).get(length)


class Series(NamedTuple):
    of: Shown
    points: Mapping[Any, float]  # NaN is a gap
    by: str = "weight"  # or words

    @property
    def label(self) -> str:
        return self.of.name + (", each word counted once" if self.by == "words" else "")


class Chart(NamedTuple):
    name: str  # of the saved picture
    title: str
    x_label: str
    y_label: str  # one of _UNITS
    series: list[Series]
    rule: tuple[float, str] | None = None  # the x of a dotted line, and its name
    bars: bool = False  # if it draws one file
    from_zero: bool = True

    def describe(self) -> str:
        """For someone who cannot see it."""
        told, tell = [f"{self.title}, by {self.x_label}"], _UNITS[self.y_label][1]
        for one in self.series:
            points = (f"{tell(y)} at {x:g}" for x, y in one.points.items() if not math.isnan(y))
            told.append(f"{one.label}: {', '.join([*points][:_VALUES_TOLD])}")
        return ". ".join(told)


def length_charts(files: Sequence[Shown], length: str) -> list[Chart]:
    """Wins, misses and depth, of the files that know them."""
    lives = files[0].stats["lives"]
    wins, misses, depth = list[Series](), list[Series](), list[Series]()
    for file in files:
        if (row := file.figures(length)) and row["misses"]:
            for by in _weighings(file):
                # Past the worst game every one is won, so all lines can run to the same end.
                won = {at["lives"]: at[_WINS[by]] for at in row["by_lives"]}
                span = range(1, max(_LIVES_SHOWN, lives + 1) + 1)
                wins.append(Series(file, {n: won.get(n, 1) for n in span}, by))
                for series, spread in ((misses, row["misses"]), (depth, row["depth"])):
                    series.append(Series(file, dict(enumerate([*shares(spread[by]), 0])), by))
    scope, games = _scope(length), "share of games"
    last_life = lives, counted(lives, "life", "lives")
    lost = lives - 0.5, f"lost to the right of this, with {last_life[1]}"
    charts = (
        Chart(f"wins-{length}", f"Games won, {scope}", "lives", games, wins, last_life),
        Chart(f"misses-{length}", f"Misses, {scope}", "wrong guesses", games, misses, lost, True),
        Chart(f"depth-{length}", f"Depth, {scope}", _DEPTH, games, depth, bars=True),
    )
    rows = [(file, file.figures(length)) for file in files]
    trades = [_trade_chart(file, length, row) for file, row in rows if row and row["curve"]]
    return [chart for chart in charts if chart.series] + trades


def _trade_chart(file: Shown, length: str, row: Figures) -> Chart:
    """The wins that each floor leaves a mix."""
    lives = counted(file.stats["built_for_lives"], "life", "lives")
    return Chart(
        f"floor-{file.letter}-{length}",
        f"Wins at each floor, {_scope(length)}",
        "floor: the worst covered word's chance, in %",
        "share of games",
        [Series(file, {100 * floor: won for floor, won in row["curve"] or ()})],
        (100 * row["floor"], f"this file's floor, {at_least(row['floor'])} with {lives}"),
        from_zero=False,
    )


def _scope(length: str) -> str:
    return "all lengths" if length == ALL else f"length {length}"


def overview_charts(files: Sequence[Shown]) -> list[Chart]:
    """The wins, the misses and the bytes against the word length."""
    lengths = {int(length) for file in files for length in file.stats["lengths"]}
    if len(lengths) < 2:
        return []

    def across(file: Shown, field: str) -> dict[int, float]:
        rows: dict[str, Any] = file.stats["lengths"]
        span = range(min(lengths), max(lengths) + 1)
        return {length: rows.get(str(length), {}).get(field, math.nan) for length in span}

    measured = [file for file in files if file.stats["all"]["misses"]]
    wins = [
        Series(file, across(file, _WINS[by]), by) for file in measured for by in _weighings(file)
    ]
    misses = [Series(file, across(file, "mean_misses")) for file in measured]
    sizes = [Series(file, across(file, "bytes")) for file in files]
    lives = counted(files[0].stats["lives"], "life", "lives")
    charts = (
        Chart("wins-by-length", f"Games won with {lives}", "word length", "share of games", wins),
        Chart("misses-by-length", "Mean misses, playing on", "word length", "misses", misses),
        Chart("bytes-by-length", "Size of each length's tree", "word length", "bytes", sizes),
    )
    return [chart for chart in charts if chart.series]


def _weighings(file: Shown) -> list[Literal["weight", "words"]]:
    return ["weight"] if file.stats["weights"] == "uniform" else ["weight", "words"]


@contextmanager
def style() -> Iterator[None]:
    """The same picture whatever the user's settings, with labels kept as plain text."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text
        yield


class Canvas:
    """Draws every chart on one pair of axes, since making them is the slow part."""

    def __init__(self) -> None:
        self._figure = Figure()
        self._axes = axes = self._figure.add_subplot()
        axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1))
        axes.set_axisbelow(True)
        axes.grid(axis="y", color="#e2e5ea")
        # Placing the labels by hand spares measuring every tick again for each drawing.
        axes.xaxis.set_label_coords(0.5, -0.14)
        axes.yaxis.set_label_coords(-0.14, 0.5)

    def svg(self, chart: Chart) -> str:
        axes, count = self._axes, len(chart.series)
        axes.set_title(chart.title, x=-0.2, y=1.04, loc="left", weight="bold", size=11)
        axes.set(xlabel=chart.x_label, ylabel=chart.y_label)
        axes.yaxis.set_major_formatter(_UNITS[chart.y_label][0]())
        xs = [x for one in chart.series for x, y in one.points.items() if not math.isnan(y)]
        axes.set_xlim(min(xs) - 0.6, max(*xs, min(xs) + 3) + 0.6)
        top = max((y for one in chart.series for y in one.points.values() if y > 0), default=1)
        bottom = 0 if chart.from_zero else min(chart.series[0].points.values()) - 0.01
        axes.set_ylim(bottom, top + 0.05 * (top - bottom))
        # Each line is thinner than those under it, so that equal lines all show.
        widths = (1.5 + (count - 1 - at) * min(1.2, 4 / count) for at in range(count))
        drawn = [self._add(chart, *drawing) for drawing in zip(chart.series, widths, strict=True)]
        labels = [textwrap.fill(one.label, _LABEL_COLUMNS) for one in chart.series]
        if chart.rule:
            drawn.append(axes.axvline(chart.rule[0], color="#b3261e", dashes=(1.5, 2), zorder=3))
            labels.append(chart.rule[1])
        drawn += self._explain(drawn, labels, _secrets_of(chart))
        svg = io.StringIO()
        self._figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
        for artist in drawn:
            artist.remove()
        return svg.getvalue()

    def _add(self, chart: Chart, series: Series, width: float) -> Artist:
        xs, ys, colour = [*series.points], [*series.points.values()], series.of.colour
        alone = all(one.of is series.of for one in chart.series)
        if alone and chart.bars and series.by == "weight":
            # One outline with gaps of no height is smaller than a patch for each bar.
            edges = [x + side for x in xs for side in (-0.42, 0.42)]
            heights = [height for y in ys for height in (y, 0)][:-1]
            return self._axes.add_artist(StepPatch(heights, edges, color=colour, lw=0))
        gaps = [True, *map(math.isnan, ys), True]
        lone = [gaps[at] and gaps[at + 2] for at in range(len(ys))]  # these make no line
        line = Line2D(xs, ys, color=colour, lw=width, marker="o", markevery=lone, ms=2 + 2 * width)
        if series.by == "words":
            line.set(dashes=(6, 4), markerfacecolor="none", color=_INK if alone else colour)
        line.set_clip_on(False)
        return self._axes.add_line(line)

    def _explain(self, keys: list[Artist], labels: list[str], notes: list[str]) -> list[Artist]:
        """Add the legend and the notes, and make the figure tall enough for them."""
        note = "\n".join(textwrap.fill(note, _NOTE_COLUMNS) for note in notes)
        below = _LINE * (0.9 * len(note.splitlines()) + 0.5)
        legend = below + _LINE * sum(len(label.splitlines()) + 0.2 for label in labels)
        height = _HEIGHT + legend
        self._figure.set_size_inches(_WIDTH, height)
        self._axes.set_position((0.18, (legend + 0.55) / height, 0.79, 2 / height))
        return [
            self._figure.text(0.02, 0.05 / height, note, color=_INK, size=8, va="bottom"),
            self._figure.legend(
                keys,
                [f" {label}" for label in labels],  # matplotlib hides a label that starts with _
                loc=(0.01, below / height),
                frameon=False,
                fontsize=9,
                labelspacing=0.3,
                markerscale=0,
            ),
        ]


def _secrets_of(chart: Chart) -> list[str]:
    """Whom the games were against, once for all the files that share it."""
    names: dict[str, dict[str, None]] = {}
    for one in chart.series if chart.y_label != "bytes" else ():
        names.setdefault(one.of.secrets, {})[one.of.name] = None
    if len(names) == 1:
        return [f"Against {secrets}." for secrets in names]
    return [f"{', '.join(files)}: against {secrets}." for secrets, files in names.items()]
