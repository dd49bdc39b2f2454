"""A tree file's statistics, as `treegen stats --json` prints them. docs/results.md defines each."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import zip_longest
from typing import Final, TypedDict, cast

import numpy as np

from player.cursor import Cursor
from player.mix import DRAWS
from player.treefile import BLANK, TreeFile
from treegen.core.credit import full_credit
from treegen.core.lexicon import Lexicon
from treegen.format.container import Contents
from treegen.format.metadata import MILLION, MixRecord, Record, Summary
from treegen.format.opened import (
    FileSource,
    OpenFile,
    UnknownWords,
    chosen_lengths,
    open_file,
    own_words,
)
from treegen.measuring.histograms import HARDEST, Histogram, Spread, added, ratio, share
from treegen.playing.lists import words_for
from treegen.playing.referee import one_tree, seeds_for
from treegen.strategies.catalogue import MISSES, Proof, objective_of
from treegen.weighing import Source

_CURVE_POINTS = 21
_GAME_VALUES: Final = ("floor", "best_reply", "upper_bound")

Curve = list[list[float]] | None


class Level(TypedDict):
    depth: int
    questions: int
    leaves: int
    branching: float | None


class HardWord(TypedDict):
    word: str
    misses: float


class Scalars(TypedDict, total=False):
    """The figures that fit a cell of a table."""

    words: int
    in_tree: int
    share_in_tree: float
    nodes: int
    bytes: int
    mean_depth: float
    max_depth: int
    entropy_bits: float
    depth_bound: float | None
    mean_misses: float
    worst_misses: int
    win_rate: float
    share_of_words_won: float
    total_weight: int
    weighted_misses: int
    value: int
    lower_bound: int
    gap: float
    proven: bool
    opening: str
    trees: int
    known_words: int
    floor: float
    best_reply: float
    upper_bound: float
    bound_proven: bool


class Figures(Scalars, total=False):
    """`stats` gives every key, with None for what the file cannot tell."""

    by_lives: list[dict[str, float]]
    misses: Spread
    depth: Spread
    levels: list[Level]
    hardest: list[HardWord]
    hardest_likely: list[HardWord]
    host: dict[str, float]
    curve: Curve


class Stats(TypedDict):
    strategy: str | None
    language: str | None
    credit: str | None
    weights: str | None
    built_in: bool | None
    top: int | None
    lives: int
    built_for_lives: int
    source: str
    file_bytes: int
    table_bytes: int
    lengths: dict[str, Figures]
    all: Figures


def groups(found: Stats) -> dict[str, Figures]:
    return {**found["lengths"], "all": found["all"]}


def stats(
    file: FileSource,
    *,
    lives: int | None = None,
    words: Lexicon | Source | None = None,
    lengths: Iterable[int] | None = None,
    replay: bool = True,
) -> Stats:
    """Figures for each length and for all of them; None where the file cannot tell.

    `words` replays a list for fresh figures, and `lengths` keeps only some word lengths. A file
    that keeps no records is replayed on its own list if it knows that, unless `replay` is false.
    """
    file = open_file(file)
    meta, sizes, lives = file.meta, file.stored_bytes(), file.meta.choose_lives(lives)
    words = None if words is None else words_for(file, words)
    source, records = _records(file, words, None if lengths is None else set(lengths), replay)
    provenance = words.provenance if words else meta.provenance

    def measure(part: Mapping[int, Record]) -> Figures:
        found = cast(Figures, dict.fromkeys(Figures.__annotations__)) | _of_shape(part)
        if source not in ("summary", "trees"):
            found |= _of_games(part, lives) | _of_entropy(part)
            found |= _of_proof(part, meta.strategy)
        if source == "stats" and not provenance and "chosen" in (meta.weights or ""):
            found["hardest"] = []  # such a file stored only the hardest of its likely words
        if source != "words" and meta.mix.keys() & part.keys():
            found |= _of_mix([meta.mix[length] for length in part if length in meta.mix])
            if found["share_in_tree"] == 1:  # the stored curves are of trees before pruning
                found["curve"] = _curve(meta.mix, part, meta.lives)
        found["trees"] = max((len(seeds_for(file, [length])) for length in part), default=0)
        return found | {"bytes": sum(sizes.get(length, 0) for length in part)}

    overall, likeliest = measure(records), one_tree(file, file.contents.trees).view
    if meta.summary and source == "summary":
        overall |= _of_summary(meta.summary, lives == meta.lives)
    return {
        "strategy": meta.strategy,
        "language": meta.language,
        "credit": full_credit(meta.credit) or None,
        "weights": _weighting(overall, provenance.weighting if provenance else meta.weights),
        "built_in": provenance.built_in if provenance else None,
        "top": provenance.top if provenance else None,
        "lives": lives,
        "built_for_lives": meta.lives,
        "source": source,
        "file_bytes": len(file.data),
        "table_bytes": file.view.table_rows * file.view.row_bytes,
        "lengths": {
            str(length): measure({length: record}) | {"opening": _opening(likeliest, length)}
            for length, record in sorted(records.items())
        },
        "all": overall,
    }


def _weighting(overall: Figures, named: str | None) -> str | None:
    """How the rates weigh the words; None where there are no rates.

    Counts and their square roots are both called `unequal`.
    """
    if not overall["words"]:
        return None
    uniform = overall["total_weight"] == overall["words"]
    if overall["total_weight"] is None and overall["win_rate"]:  # a summary has no total
        uniform = overall["win_rate"] == overall["share_of_words_won"] < 1
    if named in (None, "frequency", "sqrt"):
        return "uniform" if uniform else "unequal"
    return named


def _records(
    file: OpenFile, words: Lexicon | None, wanted: set[int] | None, replay: bool
) -> tuple[str, Mapping[int, Record]]:
    """Where the figures come from, and a record for each length."""
    if words is not None:
        return "words", _replayed(file, words, wanted)
    stored = file.meta.records
    if replay and not stored:
        with suppress(UnknownWords):
            return "replay", _replayed(file, own_words(file), wanted)
    lengths = chosen_lengths(stored or file.contents.trees, wanted, "the file has no word of")
    if stored:
        return "stats", {length: stored[length] for length in lengths}
    shapes = {length: _shape(file.contents, length) for length in lengths}
    return "summary" if file.meta.summary and wanted is None else "trees", shapes


def _replayed(file: OpenFile, lexicon: Lexicon, wanted: set[int] | None) -> dict[int, Record]:
    from treegen.measuring.records import tally

    lengths = chosen_lengths(lexicon.by_length, wanted, "the list has no word of")
    records, stored = tally(file.contents, lexicon.only(lengths)), file.meta.records
    # A bound holds only for the list it was found on, of which the file may have some lengths.
    if file.meta.fingerprint in (lexicon.fingerprint(), lexicon.only(stored).fingerprint()):
        return {length: stored.get(length, {}) | fresh for length, fresh in records.items()}
    return records


def _shape(contents: Contents, length: int) -> Record:
    """The part of a record that the tree itself shows."""
    questions, leaves = contents.trees[length].by_depth() if length in contents.trees else ([], [])
    return {"in_tree": sum(leaves), "questions": questions, "leaves": leaves}


def _opening(file: TreeFile, length: int) -> str:
    """The tree's questions for as long as each one misses."""
    cursor, guessed = Cursor(file, 0, length), ""
    while True:
        cursor.advance(BLANK * length, guessed)
        if cursor.word or not cursor.letter:
            return guessed
        guessed += cursor.letter


def _of_games(records: Mapping[int, Record], lives: int) -> Figures:
    misses, depth = (Histogram.over(records.values(), key) for key in ("misses", "depth"))
    words = round(sum(misses.words))
    scores = [misses.score(n + 1) for n in range(len(misses.words))]
    return cast(Figures, misses.score(lives)) | {
        "words": words,
        "share_in_tree": share(sum(record["in_tree"] for record in records.values()), words),
        "mean_depth": ratio(depth.mean()),
        "max_depth": depth.most(),
        "total_weight": round(sum(misses.weight)),
        "weighted_misses": round(MISSES.cost(misses.weight, lives)),
        "by_lives": [
            {"lives": n, "win_rate": s["win_rate"], "share_of_words_won": s["share_of_words_won"]}
            for n, s in enumerate(scores, 1)
        ],
        "misses": misses.spread(),
        "depth": depth.spread(),
        "hardest": _hardest(record["hardest"] for record in records.values()),
        "hardest_likely": _hardest(r.get("hardest_likely", r["hardest"]) for r in records.values()),
    }


def _hardest(by_length: Iterable[Mapping[str, int]]) -> list[HardWord]:
    """No more than one length stores, or a word that it left out could be harder than the last."""
    words = [HardWord(word=w, misses=n) for hardest in by_length for w, n in hardest.items()]
    return sorted(words, key=lambda word: -word["misses"])[:HARDEST]


def _of_entropy(records: Mapping[int, Record]) -> Figures:
    """The entropy of a secret whose length is known, and Shannon's bound on its mean depth.

    The answers on the way to a word are a prefix code for it, in an alphabet of the patterns that
    one guess can show: at most 2^length, and at most one for each word. So the mean depth is at
    least the entropy over the logarithm of that number. A pruned tree's leaf may name a word that
    is not yet the only candidate, which is no prefix code, so it has no bound.
    """
    total = bits = bound = 0.0
    pruned = False
    for length, record in records.items():
        words, weight = map(sum, record["misses"])
        total += weight
        bits += weight * record["millibits"] / 1000
        if words > 1:
            least_bits = max(0, record["millibits"] - 0.5) / 1000  # it was stored rounded
            bound += weight * least_bits / min(length, math.log2(words))
        pruned |= record["in_tree"] < words
    return {
        "entropy_bits": round(bits / total, 3),
        "depth_bound": None if pruned else ratio(bound, total),
    }


def _of_shape(records: Mapping[int, Record]) -> Figures:
    """The nodes, and the mean number of branches of a question at each depth."""
    questions, leaves = (added(r[key] for r in records.values()) for key in ("questions", "leaves"))
    counts = list(zip_longest(questions, leaves, fillvalue=0))
    below = [*map(sum, counts[1:]), 0]
    return {
        "in_tree": sum(record["in_tree"] for record in records.values()),
        "nodes": sum(questions) + sum(leaves),
        "levels": [
            {
                "depth": depth,
                "questions": asked,
                "leaves": ended,
                "branching": ratio(below[depth], asked) if asked else None,
            }
            for depth, (asked, ended) in enumerate(counts)
        ],
    }


def _of_proof(records: Mapping[int, Record], strategy: str | None) -> Figures:
    """What the search minimised, and how far that can be from the optimum."""
    objective, known = objective_of(strategy), records.values()
    if objective is None or not all("lower_bound" in record for record in known):
        return {"proven": False}
    value, bound = (objective.total(r[key] for r in known) for key in ("value", "lower_bound"))
    gap = ratio(objective.rate(value - bound, sum(Histogram.over(known, "misses").weight)))
    return {"value": value, "lower_bound": bound, "gap": gap, "proven": Proof(value, bound).proven}


def _of_mix(held: list[MixRecord]) -> Figures:
    """The host also picks the length, so the worst length sets the floor and its bounds."""
    floor, reply, bound = (min(mix[key] for mix in held) for key in _GAME_VALUES)
    host = min(held, key=lambda mix: mix["best_reply"]).get("host", {})
    return {
        "known_words": sum(mix["known"] for mix in held),
        "floor": share(floor, DRAWS),
        "best_reply": share(reply, DRAWS),
        "upper_bound": share(bound, DRAWS),
        "bound_proven": reply == bound,
        "host": {word: share(draws, DRAWS) for word, draws in host.items()},
    }


def _curve(mixes: Mapping[int, MixRecord], records: Mapping[int, Record], lives: int) -> Curve:
    """The wins at each floor, through the file's own. Points between two mixes are reached too."""
    held = {length: mixes[length] for length in records if length in mixes}
    if not all(mix.get("curve") for mix in held.values()):
        return None
    own = min(mix["floor"] for mix in held.values())
    highest = min(mix["curve"][-1][0] for mix in held.values())
    floors = np.union1d(np.linspace(0, highest, _CURVE_POINTS).round(), [own])
    wins, weights = [], [sum(record["misses"][1]) for record in records.values()]
    for length, record in records.items():
        won = float(Histogram(*record["misses"]).win_rate(lives))
        kept, stored = (held[length]["floor"], held[length]["curve"]) if length in held else (0, [])
        lower = [(at, max(rate / DRAWS, won)) for at, rate in stored if at < kept]
        higher = [(at, min(rate / DRAWS, won)) for at, rate in stored if at > kept]
        # A length that keeps more than the file's floor gives that up in proportion.
        asked = np.maximum(floors, np.interp(floors, [0, own], [0, kept]))
        wins.append(np.interp(asked, *np.array([*lower, (kept, won), *higher]).T))
    means = np.average(wins, axis=0, weights=weights).tolist()
    return [
        [share(at, DRAWS), share(rate)] for at, rate in zip(floors.tolist(), means, strict=True)
    ]


def _of_summary(summary: Summary, same_lives: bool) -> Figures:
    """Its wins were counted at the file's own lives, and say nothing about any other number."""
    won, words = ratio(summary.win_rate, MILLION), share(summary.words_won, summary.words)
    return {
        "words": summary.words,
        "share_in_tree": share(summary.in_tree, summary.words),
        "mean_depth": ratio(summary.mean_depth, MILLION),
        "max_depth": summary.max_depth,
        "mean_misses": ratio(summary.mean_misses, MILLION),
        "worst_misses": summary.worst_misses,
        **({"win_rate": won, "share_of_words_won": words} if same_lives else {}),
    }
