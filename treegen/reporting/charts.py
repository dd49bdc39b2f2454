"""Which charts the report has, and what each one shows."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from matplotlib.ticker import EngFormatter, PercentFormatter

from treegen.inspection.measures import Figures
from treegen.inspection.wording import count, counted, percent
from treegen.reporting.plotting import COLOURS, Plot, Series, style

ALL = "all"

_LABEL_LENGTH = 36
_VALUES_TOLD = 12


class Entry(NamedTuple):
    """A file in the report."""

    name: str
    letter: str
    data: bytes
    stats: Mapping[str, Any]

    def figures(self, length: str) -> Figures | None:
        found: Figures | None = {**self.stats["lengths"], ALL: self.stats[ALL]}.get(length)
        return found


class Chart(NamedTuple):
    name: str  # of the saved picture
    description: str
    svg: str


class _Kind(NamedTuple):
    name: str
    title: str
    x_label: str
    first: int
    shares: Callable[[Figures, str], list[float]]  # by "weight" or by "words"


def _wins(figures: Figures, by: str) -> list[float]:
    key = "win_rate" if by == "weight" else "share_of_words_won"
    return [row[key] for row in figures["by_lives"]]


def _spread(key: str) -> Callable[[Figures, str], list[float]]:
    return lambda figures, by: [n / sum(figures[key][by]) for n in figures[key][by]]


_KINDS = (
    _Kind("wins", "Games won", "lives", 1, _wins),
    _Kind("misses", "Misses in a game", "misses", 0, _spread("misses")),
    _Kind("depth", "Depth", "guesses until one word is left", 0, _spread("depth")),
)


def length_charts(entries: Sequence[Entry], lengths: Sequence[str]) -> dict[str, list[Chart]]:
    """Wins, misses and depth for each length. A file without its records is left out of them."""
    charts: dict[str, list[Chart]] = {length: [] for length in lengths}
    lives = entries[0].stats["lives"]
    with style():
        for kind in _KINDS:
            plot = Plot(kind.x_label, PercentFormatter(1, 0), kind.first, len(entries))
            divide = {"wins": lives, "misses": lives - 0.5}.get(kind.name)
            for length in lengths:
                if series := _series(kind, entries, length):
                    scope = "all lengths" if length == ALL else f"length {length}"
                    title = f"{kind.title}, {scope}"
                    told = _describe(f"{title}, by {kind.x_label}", series, kind.first, percent)
                    svg = plot.draw(title, series, divide)
                    charts[length].append(Chart(f"{kind.name}-{length}", told, svg))
    return charts


def _series(kind: _Kind, entries: Sequence[Entry], length: str) -> list[Series]:
    series = []
    for entry, colour in zip(entries, COLOURS, strict=False):
        figures = entry.figures(length)
        if figures and figures["misses"]:
            weight, words = (kind.shares(figures, by) for by in ("weight", "words"))
            series += _pair(entry, colour, weight, words, len(entries) == 1, kind.name != "wins")
    return series


def _pair(
    entry: Entry, colour: str, weight: list[float], words: list[float], alone: bool, bars: bool
) -> list[Series]:
    if alone:
        return [
            Series("by weight", colour, "bars" if bars else "line", weight),
            Series("by words", COLOURS[1], "dashed", words),
        ]
    return [Series(_label(entry), colour, "line", weight), Series("", colour, "dashed", words)]


def overview_charts(entries: Sequence[Entry]) -> list[Chart]:
    """The wins and the bytes against the word length."""
    lengths = [int(length) for entry in entries for length in entry.stats["lengths"]]
    if len(set(lengths)) < 2:
        return []
    span, alone = range(min(lengths), max(lengths) + 1), len(entries) == 1
    wins, sizes = [], []
    for entry, colour in zip(entries, COLOURS, strict=False):
        rows = [entry.stats["lengths"].get(str(length), {}) for length in span]
        values = [row.get("bytes", 0) for row in rows]
        sizes.append(Series(_label(entry), colour, "bars" if alone else "line", values))
        if entry.stats[ALL]["misses"]:
            keys = ("win_rate", "share_of_words_won")
            weight, words = ([row.get(key, math.nan) for row in rows] for key in keys)
            wins += _pair(entry, colour, weight, words, alone, bars=False)
    title = f"Games won with {counted(entries[0].stats['lives'], 'life', 'lives')}"
    kinds = (
        ("wins-by-length", title, wins, PercentFormatter(1, 0), percent),
        ("bytes-by-length", "Bytes in each tree", sizes, EngFormatter(sep=""), count),
    )
    with style():
        return [
            Chart(
                name,
                _describe(f"{title}, by word length", series, span.start, tell),
                Plot("word length", axis, span.start, len(entries)).draw(title, series),
            )
            for name, title, series, axis, tell in kinds
            if series
        ]


def _label(entry: Entry) -> str:
    cut = len(entry.name) > _LABEL_LENGTH
    return f"{entry.letter}: {'…' if cut else ''}{entry.name[-_LABEL_LENGTH:]}"


def _describe(title: str, series: Sequence[Series], first: int, tell: Callable[[Any], str]) -> str:
    """The chart for someone who cannot see it."""
    told = [title]
    for one in series:
        points = enumerate(one.values[:_VALUES_TOLD], first)
        if one.label:
            known = (f"{tell(y)} at {x}" for x, y in points if not math.isnan(y))
            told.append(f"{one.label}: {', '.join(known)}")
    return ". ".join(told)
