"""`treegen stats` as text, and as CSV."""

from collections.abc import Mapping
from typing import Any

import click

from treegen.core.wording import counted
from treegen.inspecting import captions
from treegen.inspecting.captions import count, decimal, percent
from treegen.inspecting.terminal.layout import WIDTH, bar, heading, paragraph, table
from treegen.inspecting.terminal.spreadsheet import to_csv
from treegen.measuring.figures import SCALARS, Figures

Found = Mapping[str, Any]

_LABEL = 10
_BAR = 24
_TAIL = 0.001  # a histogram's last row gathers the values that hold less than this together
_LIVES_SHOWN = 10


def stats_csv(found: Found) -> str:
    groups = {**found["lengths"], "all": found["all"]}
    rows = [{"length": length, "lives": found["lives"], **row} for length, row in groups.items()]
    return to_csv(("length", "lives", *SCALARS), rows)


def stats_text(name: str, found: Found, plain: bool) -> list[str]:
    overall = found["all"]
    lines = [click.style(line, bold=True) for line in paragraph(name)]
    for label, text in _headline(found, overall).items():
        lines += paragraph(text, label, _LABEL)
    if missing := captions.cannot_know(found):
        lines += ["", *paragraph(missing)]
    if overall["misses"]:
        lines += heading("Misses in a game") + _histogram(overall["misses"], plain, found["lives"])
        lines += heading("Depth: guesses until one word is left")
        lines += _histogram(overall["depth"], plain)
        lines += heading("Games won, by lives") + _by_lives(found, plain)
    if overall["levels"]:
        lines += heading("Nodes at each depth") + _levels(overall["levels"], plain)
    if len(found["lengths"]) > 1:
        lines += heading("By length") + _by_length(found)
    if openings := _openings(found):
        lines += heading("Opening guesses, while every one misses") + openings
    if overall["hardest"]:
        hardest = ", ".join(f"{row['word']}({row['misses']})" for row in overall["hardest"])
        lines += heading("Hardest words, with their misses") + paragraph(hardest)
    if found["credit"]:
        lines += heading("Credit") + paragraph(found["credit"])
    return lines


def _headline(found: Found, overall: Figures) -> dict[str, str]:
    lengths, lives = list(found["lengths"]), counted(found["lives"], "life", "lives")
    scope = f"length {lengths[0]}" if len(lengths) == 1 else counted(len(lengths), "length")
    words = f"{count(overall['in_tree'])} in the tree ({scope})"
    if overall["words"] == overall["in_tree"]:
        words = f"{count(overall['words'])}, all in the tree ({scope})"
    elif overall["words"]:
        words += f", {percent(overall['share_in_tree'])} of the list's {count(overall['words'])}"
    size = f"{count(found['file_bytes'])} bytes; {count(overall['bytes'])} for "
    size += counted(overall["nodes"], "node")
    if found["table_bytes"]:
        size += f", {count(found['table_bytes'])} for the table"
    lines = {
        "Strategy": captions.verdict(found),
        "Words": words,
        "File": size,
    }
    if overall["win_rate"] is not None:
        lines["Wins"] = (
            f"{percent(overall['win_rate'])} by weight and "
            f"{percent(overall['share_of_words_won'])} of words, with {lives}"
        )
    if overall["words"]:
        lines["Misses"] = f"mean {overall['mean_misses']:.3f}, worst {overall['worst_misses']}"
        lines["Depth"] = f"mean {overall['mean_depth']:.3f}, greatest {overall['max_depth']}"
    if overall["depth_bound"] is not None:
        bound, bits = overall["depth_bound"], overall["entropy_bits"]
        lines["Depth"] += f"; entropy bound {bound:.3f}, from {bits:.2f} bits"
    return lines


def _paired_bars(rows: list[tuple[str, float, float]], plain: bool) -> list[str]:
    """Each row's share by weight and by words, on one scale."""
    top = max(max(shares) for _, *shares in rows) or 1

    def draw(share: float, colour: str) -> str:
        return f"{percent(share):>6} {click.style(bar(share / top, _BAR, plain), fg=colour)}"

    header = click.style(f"{'':9}{'by weight':{_BAR + 9}}by words", dim=True)
    return [header] + [
        f"{label:>6}  {draw(weight, 'blue')}  {draw(words, 'yellow')}"
        for label, weight, words in rows
    ]


def _histogram(spread: Found, plain: bool, lives: int | None = None) -> list[str]:
    weight, words = ([n / sum(spread[by]) for n in spread[by]] for by in ("weight", "words"))
    first = next(value for value, share in enumerate(words) if share)
    last = len(words) - 1
    while last > (lives or 0) and max(sum(weight[last - 1 :]), sum(words[last - 1 :])) < _TAIL:
        last -= 1
    rows = [(str(value), weight[value], words[value]) for value in range(first, last)]
    more = "+" if last < len(words) - 1 else ""
    rows.append((f"{last}{more}", sum(weight[last:]), sum(words[last:])))
    lines = _paired_bars(rows, plain)
    if lives is not None and lives <= last:
        rule = " lost from here on ".center(2 * _BAR + 16, "-" if plain else "─")
        lines.insert(1 + max(0, lives - first), " " * 8 + click.style(rule, fg="red"))
    by_weight, by_words = (_percentiles(spread["percentiles"][by]) for by in ("weight", "words"))
    return [*lines, f"{'':9}{by_weight:{_BAR + 9}}{by_words}"]


def _percentiles(values: Mapping[str, int]) -> str:
    return ", ".join(f"p{share} = {value}" for share, value in values.items())


def _by_lives(found: Found, plain: bool) -> list[str]:
    shown = found["all"]["by_lives"][: max(_LIVES_SHOWN, found["lives"])]
    rows = [(str(row["lives"]), row["win_rate"], row["share_of_words_won"]) for row in shown]
    return _paired_bars(rows, plain)


def _levels(levels: list[dict[str, Any]], plain: bool) -> list[str]:
    nodes = [level["questions"] + level["leaves"] for level in levels]
    rows = [
        (
            level["depth"],
            count(level["questions"]),
            count(level["leaves"]),
            decimal(level["branching"]) if level["questions"] else "",
            bar(size / (max(nodes) or 1), _BAR, plain),
        )
        for level, size in zip(levels, nodes, strict=True)
    ]
    return table([(" depth", "questions", "leaves", "branching", "nodes"), *rows], ">>>><")


def _by_length(found: Found) -> list[str]:
    groups: dict[str, Found] = {**found["lengths"], "all": found["all"]}
    if not found["all"]["misses"]:
        keys = ("in_tree", "nodes", "bytes")
        rows = [(length, *(count(row[key]) for key in keys)) for length, row in groups.items()]
        return table([("length", "in tree", "nodes", "bytes"), *rows], ">>>>")
    columns = _length_columns(found, groups)
    lines = _from_columns(columns)
    for spare in ("nodes", "bytes"):  # a very large list's counts are too wide for them all
        if max(len(click.unstyle(line)) for line in lines) > WIDTH:
            columns = [column for column in columns if column[1] != spare]
            lines = _from_columns(columns)
    if columns[-1][1] == "gap":
        lines += paragraph(f"gap: the most {captions.gap_unit(found)} between it and the optimum.")
    return lines


def _from_columns(columns: list[list[str]]) -> list[str]:
    return table(zip(*columns, strict=True), ">" * len(columns), headers=2)


def _length_columns(found: Found, groups: Mapping[str, Found]) -> list[list[str]]:
    """Each has two lines of header."""
    rows = groups.values()
    gaps = [captions.gap(found, row) for row in rows]
    in_tree = ["in", "tree", *(percent(row["share_in_tree"]) for row in rows)]
    return [
        ["", "len", *groups],
        ["", "words", *(count(row["words"]) for row in rows)],
        *([in_tree] if found["all"]["in_tree"] < found["all"]["words"] else []),
        ["", "nodes", *(count(row["nodes"]) for row in rows)],
        ["", "bytes", *(count(row["bytes"]) for row in rows)],
        ["depth", "mean max", *(_pair(row, "mean_depth", "max_depth") for row in rows)],
        ["misses", "mean max", *(_pair(row, "mean_misses", "worst_misses") for row in rows)],
        ["won by", "weight", *(percent(row["win_rate"]) for row in rows)],
        ["won by", "words", *(percent(row["share_of_words_won"]) for row in rows)],
        *([["", "gap", *gaps]] if any(gaps) else []),
    ]


def _pair(row: Found, mean: str, most: str) -> str:
    return f"{row[mean]:.2f} {row[most]:3}"


def _openings(found: Found) -> list[str]:
    return [
        line
        for length, row in found["lengths"].items()
        for line in paragraph(" ".join(row["opening"]), f"{'length ' + length:>9}", _LABEL + 1)
    ]
