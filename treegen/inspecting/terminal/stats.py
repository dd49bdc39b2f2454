"""`treegen stats` as text, and as CSV."""

from typing import Literal

import click

from treegen.core.errors import TreegenError
from treegen.core.wording import counted, percent
from treegen.inspecting import captions
from treegen.inspecting.captions import count, decimal
from treegen.inspecting.terminal import bar, heading, paragraph, table, to_csv
from treegen.measuring.histograms import Spread, shares
from treegen.measuring.statistics import Figures, Level, Scalars, Stats, groups

_LABEL = 10
_BAR = 24
_LIVES_SHOWN = 10


def stats_csv(found: Stats) -> str:
    lives = found["lives"]
    rows = [{"length": key, "lives": lives, **row} for key, row in found["lengths"].items()]
    return to_csv(("length", "lives", *Scalars.__annotations__), rows)


def histogram_csv(found: Stats, of: Literal["misses", "depth"]) -> str:
    if not found["all"][of]:
        raise TreegenError(captions.cannot_know(found))
    rows = [
        {"length": length, of: value, "words": words, "weight": weight}
        for length, row in found["lengths"].items()
        for value, (words, weight) in enumerate(
            zip(row[of]["words"], row[of]["weight"], strict=True)
        )
    ]
    return to_csv(("length", of, "words", "weight"), rows)


def stats_text(name: str, found: Stats) -> list[str]:
    overall = found["all"]
    likeliest = " of the likeliest tree" if overall["trees"] > 1 else ""
    lines = [click.style(line, bold=True) for line in paragraph(name)]
    for label, text in _headline(found, overall).items():
        lines += paragraph(text, label, _LABEL)
    if missing := captions.cannot_know(found):
        lines += ["", *paragraph(missing)]
    if overall["misses"]:
        lines += heading("Misses in a game") + _histogram(overall["misses"], found["lives"])
        lines += heading("Depth: guesses until one word is left")
        lines += _histogram(overall["depth"])
        lines += heading("Games won, by lives") + _by_lives(found)
    if overall["levels"]:
        lines += heading(f"Nodes at each depth{likeliest}") + _levels(overall["levels"])
    if len(found["lengths"]) > 1:
        lines += heading("By length") + _by_length(found)
    if overall["floor"] is not None:
        lines += heading("The mix, by length") + _mixes(found)
    if openings := _openings(found):
        lines += heading(f"Opening guesses{likeliest}, while every one misses") + openings
    for title, words in captions.hardest(overall).items():
        hardest = ", ".join(f"{row['word']}({row['misses']:.3g})" for row in words)
        lines += heading(f"{title}, with their misses") + paragraph(hardest)
    if found["credit"]:
        lines += heading("Credit") + paragraph(found["credit"])
    return lines


def _headline(found: Stats, overall: Figures) -> dict[str, str]:
    lengths, lives = list(found["lengths"]), counted(found["lives"], "life")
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
    lines = {"Strategy": captions.verdict(found), "Words": words, "File": size}
    if overall["win_rate"] is not None:
        lines["Wins"] = (
            f"{percent(overall['win_rate'])} by weight and "
            f"{percent(overall['share_of_words_won'])} of words, with {lives}"
        )
    if floor := captions.floor(found, overall):
        lines["Floor"] = floor
    if overall["words"]:
        lines["Misses"] = f"mean {overall['mean_misses']:.3f}, worst {overall['worst_misses']}"
        lines["Depth"] = f"mean {overall['mean_depth']:.3f}, greatest {overall['max_depth']}"
    if overall["depth_bound"] is not None:
        bound, bits = overall["depth_bound"], overall["entropy_bits"]
        lines["Depth"] += f"; entropy bound {bound:.3f}, from {bits:.2f} bits"
    if assumption := captions.assumption(found):
        lines["Against"] = assumption
    return lines


def _paired_bars(rows: list[tuple[str, float, float]], *footer: tuple[str, ...]) -> list[str]:
    """Each row's share by weight and by words, on one scale."""
    top = max(max(pair) for _, *pair in rows) or 1
    cells = [
        (label, percent(weight), bar(weight / top, _BAR), percent(words), bar(words / top, _BAR))
        for label, weight, words in rows
    ]
    header = ("", "", "by weight", "", "by words")
    return table([header, *cells, *footer], ">><><", colours=("", "", "blue", "", "yellow"))


def _histogram(spread: Spread, lives: int | None = None) -> list[str]:
    weight, words = shares(spread["weight"]), shares(spread["words"])
    rows = [(str(value), *pair) for value, pair in enumerate(zip(weight, words, strict=True))]
    told = {
        by: ", ".join(f"p{share} = {value}" for share, value in values.items())
        for by, values in spread["percentiles"].items()
    }
    lines = _paired_bars(rows, ("", "", told["weight"], "", told["words"]))
    if lives is not None and lives < len(rows):
        rule = " lost from here on ".center(2 * _BAR + 22, "─")
        lines.insert(1 + lives, click.style(rule, fg="red"))
    return lines


def _by_lives(found: Stats) -> list[str]:
    shown = found["all"]["by_lives"][: max(_LIVES_SHOWN, found["lives"])]
    rows = [(str(row["lives"]), row["win_rate"], row["share_of_words_won"]) for row in shown]
    return _paired_bars(rows)


def _levels(levels: list[Level]) -> list[str]:
    nodes = [level["questions"] + level["leaves"] for level in levels]
    rows = [
        (
            level["depth"],
            count(level["questions"]),
            count(level["leaves"]),
            decimal(level["branching"]) if level["branching"] is not None else "",
            bar(size / (max(nodes) or 1), _BAR),
        )
        for level, size in zip(levels, nodes, strict=True)
    ]
    return table([(" depth", "questions", "leaves", "branching", "nodes"), *rows], ">>>><")


def _by_length(found: Stats) -> list[str]:
    """Each column has two lines of header."""
    lengths, rows = list(groups(found)), groups(found).values()
    sizes = [count(row["bytes"]) for row in rows]
    if not found["all"]["misses"]:
        cells = zip(lengths, (count(row["in_tree"]) for row in rows), sizes, strict=True)
        return table([("length", "in tree", "bytes"), *cells], ">>>")
    gaps = [captions.gap(found, row) for row in rows]
    in_tree = ["in", "tree", *(percent(row["share_in_tree"]) for row in rows)]
    columns = [
        ["", "len", *lengths],
        ["", "words", *(count(row["words"]) for row in rows)],
        *([in_tree] if found["all"]["in_tree"] < found["all"]["words"] else []),
        ["", "bytes", *sizes],
        ["depth", "mean max", *(f"{r['mean_depth']:.2f} {r['max_depth']:3}" for r in rows)],
        ["misses", "mean max", *(f"{r['mean_misses']:.2f} {r['worst_misses']:3}" for r in rows)],
        ["won by", "weight", *(percent(row["win_rate"]) for row in rows)],
        ["won by", "words", *(percent(row["share_of_words_won"]) for row in rows)],
        *([["", "gap", *gaps]] if any(gaps) else []),
    ]
    lines = table(zip(*columns, strict=True), ">" * len(columns), headers=2)
    if any(gaps):
        lines += paragraph(f"gap: the most {captions.gap_unit(found)} between it and the optimum.")
    return lines


def _mixes(found: Stats) -> list[str]:
    rows = [
        (
            length,
            row["trees"],
            count(row["known_words"]),
            captions.at_least(row["floor"]),
            *map(percent, (row["best_reply"], row["upper_bound"])),
            "proven" if row["bound_proven"] else "",
        )
        for length, row in found["lengths"].items()
        if row["floor"] is not None
    ]
    header = ("length", "trees", "words covered", "floor", "best reply", "at most", "")
    return table([header, *rows], ">>>>>><")


def _openings(found: Stats) -> list[str]:
    return [
        line
        for length, row in found["lengths"].items()
        for line in paragraph(" ".join(row["opening"]), f"{'length ' + length:>9}", _LABEL + 1)
    ]
