"""A file's metadata: its shape is checked on opening, and any field may have been left out."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple, NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

from treegen.core.centibels import logarithm
from treegen.core.errors import whole_number
from treegen.core.lexicon import MAX_LENGTH, MAX_TOTAL_WEIGHT, Lexicon
from treegen.core.provenance import Provenance
from treegen.strategies.catalogue import DEFAULT_LIVES, MAX_LIVES

MILLION = 1_000_000
_KINDS = {
    "credit": str,
    "strategy": str,
    "language": str,
    "weights": str,
    "list": bytes,
    "lengths": int,
    "stats": dict,
    "mix": dict,
}
_BAND = 10  # centibels; weights in one band are stored as their mean
_LENGTHS = {str(length) for length in range(1, MAX_LENGTH + 1)}


class Record(TypedDict, total=False):
    """One length's statistics. docs/format.md defines each."""

    in_tree: int
    millibits: int
    misses: list[list[int]]
    depth: list[list[int]]
    questions: list[int]
    leaves: list[int]
    hardest: dict[str, int]
    hardest_likely: dict[str, int]
    value: int
    lower_bound: int
    proven: bool


class MixRecord(TypedDict):
    """What a length's mix promises. Chances are in 65536ths; docs/format.md defines each."""

    floor: int
    known: int
    least_weight: int
    best_reply: int
    upper_bound: int
    lighter: NotRequired[list[str]]
    host: NotRequired[dict[str, int]]
    curve: NotRequired[list[list[int]]]


class Summary(NamedTuple):
    """What a file keeps where the full records would take too much of its byte budget."""

    words: int
    in_tree: int
    words_won: int
    win_rate: int  # in millionths, as are the means
    mean_misses: int
    mean_depth: int
    worst_misses: int
    max_depth: int


class Metadata:
    def __init__(self, meta: Mapping[str, Any]) -> None:
        self.strategy: str | None = meta.get("strategy")
        self.provenance: Provenance | None = None
        self.language: str | None = meta.get("language")
        self.weights: str | None = meta.get("weights")
        if "provenance" in meta:
            self.provenance = Provenance.from_record(meta["provenance"])
            self.language, self.weights = self.provenance.language, self.provenance.weighting
        self.credit: str | None = meta.get("credit")
        self.fingerprint: bytes | None = meta.get("list")
        self.lengths = [n + 1 for n in range(MAX_LENGTH) if meta.get("lengths", 0) >> n & 1]
        self.lives: int = meta.get("lives", DEFAULT_LIVES)
        self.records: dict[int, Record] = {int(n): r for n, r in meta.get("stats", {}).items()}
        self.mix: dict[int, MixRecord] = {int(n): r for n, r in meta.get("mix", {}).items()}
        self.summary = Summary(*meta["summary"]) if "summary" in meta else None

    def choose_lives(self, asked: int | None) -> int:
        return self.lives if asked is None else whole_number(asked, "--lives", 1, MAX_LIVES)

    def in_tree(self) -> int | None:
        """How many words the trees name, if any figures say."""
        counts = [record["in_tree"] for record in self.records.values()]
        return sum(counts) if counts else self.summary.in_tree if self.summary else None

    def is_pruned(self) -> bool:
        """Whether the trees may lack words of their list, as they may if no figures say."""
        if self.records:
            return any(r["in_tree"] < sum(r["misses"][0]) for r in self.records.values())
        return self.summary is None or self.summary.in_tree < self.summary.words


def description(lexicon: Lexicon, strategy: str, lives: int) -> dict[str, Any]:
    """The metadata that is known before the trees are."""
    lengths = sum(1 << length - 1 for length in lexicon.by_length)
    meta = {
        "strategy": strategy,
        "lives": lives if lives != DEFAULT_LIVES else None,
        "language": lexicon.language,
        "weights": lexicon.provenance.weighting,
        "provenance": lexicon.provenance.to_record(),
        "lengths": lexicon.provenance.can_reread and lengths,
        "list": lexicon.fingerprint(),
        "credit": lexicon.credit.full,
    }
    return {key: value for key, value in meta.items() if value}


def stored_weights(lexicon: Lexicon, mix: Mapping[str, MixRecord]) -> dict[str, Any]:
    """The metadata that gives whole trees' words their weights, unless the list is built in."""
    if lexicon.provenance.can_reread:
        return {}
    edges = {int(length): record["least_weight"] for length, record in mix.items()}
    by_length = lexicon.by_length.items()
    return {
        "word_weights": {str(n): _pack_weights(w.weights, edges.get(n, 0)) for n, w in by_length}
    }


def _pack_weights(weights: NDArray[np.int64], edge: int) -> list[Any]:
    """The mean weight of each band that has words, and each word's band in the fewest bits.

    A band starts at `edge`, so that the words of at least that weight are still just those.
    """
    bands = logarithm(weights) // _BAND + (weights >= edge)
    _, band, words = np.unique(bands, return_inverse=True, return_counts=True)
    sums = np.zeros(len(words), np.int64)
    np.add.at(sums, band, weights)
    bits = band[:, None] >> np.arange((len(words) - 1).bit_length()) & 1
    return [((sums + words // 2) // words).tolist(), np.packbits(bits, bitorder="little").tobytes()]


def unpack_weights(packed: list[Any], words: int) -> NDArray[np.int64]:
    means, stream = np.array(packed[0], np.int64), np.frombuffer(packed[1] + b"\0", np.uint8)
    width = (len(means) - 1).bit_length()
    bits = np.unpackbits(stream, count=words * width, bitorder="little").reshape(words, width)
    weights: NDArray[np.int64] = means.take(bits @ (1 << np.arange(width)), mode="clip")
    return weights


def is_sound(meta: Mapping[str, Any]) -> bool:
    """False, or an exception from looking, where a known key holds the wrong thing."""
    summary = meta.get("summary", [1] * len(Summary._fields))
    return (
        all(isinstance(meta[key], kind) for key, kind in _KINDS.items() if key in meta)
        and _are_counts([meta.get("lives", 1)])
        and 0 < meta.get("lives", 1) <= MAX_LIVES
        and ("provenance" not in meta or bool(Provenance.from_record(meta["provenance"])))
        and all(map(_are_weights, meta.get("word_weights", {}).values()))
        and _are_counts(summary)
        and Summary(*summary).words > 0
        and meta.get("stats") != {}
        and all(key in _LENGTHS and _is_record(r) for key, r in meta.get("stats", {}).items())
        and all(key in _LENGTHS and _is_mix_record(r) for key, r in meta.get("mix", {}).items())
    )


def _is_mix_record(record: Mapping[str, Any]) -> bool:
    host, curve = record.get("host", {}), record.get("curve", [])
    return (
        _are_counts([*(record[key] for key in MixRecord.__required_keys__), *host.values()])
        and all(isinstance(word, str) for word in [*host, *record.get("lighter", [])])
        and all(_are_counts(point) and len(point) == 2 for point in curve)
    )


def _is_record(record: Mapping[str, Any]) -> bool:
    histograms = [*record["misses"], *record["depth"]]
    hardest = [*record["hardest"].items(), *record.get("hardest_likely", {}).items()]
    numbers = [record["in_tree"], record["millibits"]]
    if record.keys() & {"value", "lower_bound", "proven"}:
        numbers += [record["value"], record["lower_bound"], int(record["proven"])]
        numbers.append(record["value"] - record["lower_bound"])
    return (
        len(record["misses"]) == len(record["depth"]) == 2
        and all(map(_are_counts, [numbers, record["questions"], record["leaves"]]))
        and all(map(_are_amounts, [*histograms, [misses for _, misses in hardest]]))
        and all(any(histogram) for histogram in histograms)
        and all(len(words) == len(weight) for words, weight in (record["misses"], record["depth"]))
        and len(record["questions"]) == len(record["leaves"])
        and all(isinstance(word, str) for word, _ in hardest)
    )


def _are_weights(packed: list[Any]) -> bool:
    means, bands = packed
    in_range = _are_counts(means) and 0 < min(means) <= max(means) <= MAX_TOTAL_WEIGHT
    return in_range and isinstance(bands, bytes)


def _are_amounts(values: object) -> bool:
    """A mix's figures are expectations, so they need not be whole."""
    return isinstance(values, list) and all(
        type(value) in (int, float) and 0 <= value < math.inf for value in values
    )


def _are_counts(values: object) -> bool:
    return isinstance(values, list) and all(type(value) is int and value >= 0 for value in values)
