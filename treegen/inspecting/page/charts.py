"""Which charts the report has, and what each one shows."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from matplotlib.ticker import EngFormatter, Formatter, PercentFormatter, ScalarFormatter

from treegen.core.wording import counted, percent
from treegen.inspecting.captions import count, decimal
from treegen.inspecting.page.plotting import COLOURS, Key, Plot, Series, line_width
from treegen.measuring.figures import Figures
from treegen.measuring.histograms import shares
from treegen.measuring.statistics import Stats, groups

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
