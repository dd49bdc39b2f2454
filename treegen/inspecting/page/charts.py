"""Which charts the report has, and what each one shows."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from matplotlib.ticker import EngFormatter, Formatter, PercentFormatter, ScalarFormatter

from treegen.core.wording import counted
from treegen.inspecting.captions import count, decimal, percent
from treegen.inspecting.page.plotting import COLOURS, Key, Plot, Series
from treegen.measuring.figures import Figures
from treegen.measuring.histograms import shares
from treegen.measuring.statistics import Stats, groups

_By = Literal["weight", "words"]

ALL = "all"

_LABEL_LENGTH = 36
_VALUES_TOLD = 12
_LIVES_SHOWN = 12
_WINS = {"weight": "win_rate", "words": "share_of_words_won"}
_UNITS: dict[str, tuple[Callable[[], Formatter], Callable[[Any], str]]] = {  # on an axis, in words
    "wins": (lambda: PercentFormatter(1, 0), percent),
    "misses": (ScalarFormatter, decimal),
    "bytes": (lambda: EngFormatter(sep=""), count),
}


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


def _wins(figures: Figures, by: _By, lives: int) -> list[float]:
    """Past the worst game every one is won, so all files' lines can run to the same end."""
    rates = [row[_WINS[by]] for row in figures["by_lives"]][: max(_LIVES_SHOWN, lives + 1)]
    return rates + [1] * (_LIVES_SHOWN - len(rates))


def length_charts(entries: Sequence[Entry], lengths: Sequence[str]) -> dict[str, list[Chart]]:
    """Wins, misses and depth for each length. A file without its records is left out of them."""
    charts: dict[str, list[Chart]] = {length: [] for length in lengths}
    lives = entries[0].stats["lives"]
    kinds: list[tuple[Literal["wins", "misses", "depth"], str, str, float | None]] = [
        ("wins", "Games won", "lives", lives),
        ("misses", "Misses in a game", "misses", lives - 0.5),
        ("depth", "Depth", "guesses until one word is left", None),
    ]
    for kind, heading, x_label, divide in kinds:
        keys, first = _keys(entries, bars=kind != "wins"), 1 if kind == "wins" else 0
        plot = Plot(x_label, PercentFormatter(1, 0), first, _legend(keys))
        for length in lengths:
            series = [
                Series(key, _wins(row, by, lives) if kind == "wins" else shares(row[kind][by]))
                for entry, by, key in keys
                if (row := entry.figures(length))
            ]
            if series:
                title = f"{heading}, {'all lengths' if length == ALL else f'length {length}'}"
                told = _describe(f"{title}, by {x_label}", series, first, percent)
                svg = plot.draw(title, series, divide)
                charts[length].append(Chart(f"{kind}-{length}", told, svg))
    return charts


def overview_charts(entries: Sequence[Entry]) -> list[Chart]:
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
        svg = Plot("word length", axis(), span.start, legend).draw(title, series)
        return Chart(f"{name}-by-length", told, svg)

    alone, keys = len(entries) == 1, _keys(entries, bars=False)
    own = {e.letter: Key(_label(e, alone), e.colour, "bars" if alone else "line") for e in entries}
    wins = [Series(key, across(entry, _WINS[by])) for entry, by, key in keys]
    misses = [Series(own[e.letter], across(e, "mean_misses")) for e in _measured(entries)]
    sizes = [Series(own[entry.letter], across(entry, "bytes")) for entry in entries]
    lives = counted(entries[0].stats["lives"], "life", "lives")
    kinds = (
        ("wins", f"Games won with {lives}", wins, _legend(keys)),
        ("misses", "Mean misses, by weight", misses, [one.key for one in misses]),
        ("bytes", "Bytes in each tree", sizes, [one.key for one in sizes]),
    )
    return [draw(*kind) for kind in kinds if kind[2]]


def _measured(entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.stats["all"]["misses"]]


def _keys(entries: Sequence[Entry], bars: bool) -> list[tuple[Entry, _By, Key]]:
    """By weight and by words, for each file with records. Among several, colour is the file."""
    keys: list[tuple[Entry, _By, Key]] = []
    for entry in _measured(entries):
        if len(entries) == 1:
            weight = Key("by weight", entry.colour, "bars" if bars else "line")
            words = Key("by words", COLOURS[1], "dashed")
        else:
            weight = Key(_label(entry), entry.colour, "line")
            words = Key(f"{entry.letter}, by words", entry.colour, "dashed")
        keys += [(entry, "weight", weight), (entry, "words", words)]
    return keys


def _legend(keys: Sequence[tuple[Entry, _By, Key]]) -> list[Key]:
    if len(keys) <= 2:
        return [key for _, _, key in keys]
    return [*(key for _, by, key in keys if by == "weight"), Key("by words", "grey", "dashed")]


def _label(entry: Entry, alone: bool = False) -> str:
    cut = len(entry.name) > _LABEL_LENGTH
    name = f"{'…' if cut else ''}{entry.name[-_LABEL_LENGTH:]}"
    return name if alone else f"{name} ({entry.letter})"


def _describe(title: str, series: Sequence[Series], first: int, tell: Callable[[Any], str]) -> str:
    """The chart for someone who cannot see it."""
    told = [title]
    for key, values in series:
        points = enumerate(values[:_VALUES_TOLD], first)
        known = (f"{tell(y)} at {x}" for x, y in points if not math.isnan(y))
        told.append(f"{key.label}: {', '.join(known)}")
    return ". ".join(told)
