"""What the report's charts show. templates/chart.svg draws one."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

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
_UNITS: dict[str, Any] = {"share of games": percent, "misses": decimal, "bytes": count}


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
    points: Mapping[Any, float]
    by: str = "weight"  # or words

    @property
    def label(self) -> str:
        return self.of.name + (", each word counted once" if self.by == "words" else "")


class Axis(NamedTuple):
    low: float
    high: float

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)

    def ticks(self, least_step: float = 0) -> list[float]:
        """Up to seven round values."""
        rough = max((self.high - self.low) / 7, least_step)
        steps = (n * 10 ** math.floor(math.log10(rough)) for n in (1, 2, 5, 10))
        step = next(step for step in steps if step >= rough)
        return [n * step for n in range(math.ceil(self.low / step), int(self.high / step) + 1)]


class Chart(NamedTuple):
    name: str  # of the saved picture
    title: str
    x_label: str
    y_label: str  # one of _UNITS
    series: list[Series]
    rule: tuple[float, str] | None = None  # the x of a dotted line, and its name
    bars: bool = False  # if it draws one file
    is_curve: bool = False  # of values at any x, rather than at whole numbers and from 0

    def describe(self) -> str:
        """For someone who cannot see it."""
        told, tell = [f"{self.title}, by {self.x_label}"], _UNITS[self.y_label]
        for one in self.series:
            points = [f"{tell(y)} at {x:.4g}" for x, y in one.points.items()]
            told.append(f"{one.label}: {', '.join(points[:_VALUES_TOLD])}")
        return ". ".join(told)

    def axes(self) -> tuple[Axis, Axis]:
        xs, ys = zip(*(point for one in self.series for point in one.points.items()), strict=True)
        bottom, top = min(ys) - 0.01 if self.is_curve else 0, max(ys) or 1
        across = Axis(min(xs) - 0.6, max(*xs, min(xs) + 3) + 0.6)
        return across, Axis(bottom, top + 0.05 * (top - bottom))

    def notes(self) -> list[str]:
        """Whom the games were against, once for all the files that share it."""
        names: dict[str, dict[str, None]] = {}
        for one in self.series if self.y_label != "bytes" else ():
            names.setdefault(one.of.secrets, {})[one.of.name] = None
        if len(names) == 1:
            return [f"Against {secrets}." for secrets in names]
        return [f"{', '.join(files)}: against {secrets}." for secrets, files in names.items()]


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
    last_life = lives, counted(lives, "life")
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
    lives = counted(file.stats["built_for_lives"], "life")
    return Chart(
        f"floor-{file.letter}-{length}",
        f"Wins at each floor, {_scope(length)}",
        "floor: the worst covered word's chance, in %",
        "share of games",
        [Series(file, {100 * floor: won for floor, won in row["curve"] or ()})],
        (100 * row["floor"], f"this file's floor, {at_least(row['floor'])} with {lives}"),
        is_curve=True,
    )


def _scope(length: str) -> str:
    return "all lengths" if length == ALL else f"length {length}"


def overview_charts(files: Sequence[Shown]) -> list[Chart]:
    """The wins, the misses and the bytes against the word length."""
    if len({length for file in files for length in file.stats["lengths"]}) < 2:
        return []

    def across(file: Shown, field: str) -> dict[int, float]:
        rows: dict[str, Any] = file.stats["lengths"]
        return {int(length): row[field] for length, row in rows.items()}

    measured = [file for file in files if file.stats["all"]["misses"]]
    wins = [
        Series(file, across(file, _WINS[by]), by) for file in measured for by in _weighings(file)
    ]
    misses = [Series(file, across(file, "mean_misses")) for file in measured]
    sizes = [Series(file, across(file, "bytes")) for file in files if file.stats["lengths"]]
    lives = counted(files[0].stats["lives"], "life")
    charts = (
        Chart("wins-by-length", f"Games won with {lives}", "word length", "share of games", wins),
        Chart("misses-by-length", "Mean misses, playing on", "word length", "misses", misses),
        Chart("bytes-by-length", "Size of each length's tree", "word length", "bytes", sizes),
    )
    return [chart for chart in charts if chart.series]


def _weighings(file: Shown) -> list[Literal["weight", "words"]]:
    return ["weight"] if file.stats["weights"] == "uniform" else ["weight", "words"]
