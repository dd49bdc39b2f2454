"""A tree file's statistics, as `treegen stats --json` prints them."""

from collections.abc import Mapping, Sequence
from typing import Any

from treegen.format.container import Contents, Source, unpack
from treegen.lexicon import Lexicon
from treegen.options import check_lives
from treegen.records import DEFAULT_LIVES, MILLION, Summary, added, moment


def stats(
    file: Source, *, lives: int | None = None, words: Lexicon | None = None
) -> dict[str, Any]:
    """Figures for each length and for all of them. `words` replays a list for fresh ones."""
    contents = unpack(file)
    built_for = contents.meta.get("lives", DEFAULT_LIVES)
    check_lives(lives := built_for if lives is None else lives)
    records = contents.meta.get("stats")
    if words is not None:
        from treegen.tally import tally

        records = tally(contents, words.in_alphabet(contents.alphabet))
    about = {"strategy": contents.meta.get("strategy"), "lives": lives}
    if records is None:
        return about | {"lengths": {}, "all": _from_summary(Summary(*contents.meta["summary"]))}
    lengths = {
        length: _figures([record], lives)
        | {"bytes": _tree_bytes(contents, [length])}
        | {key: record.get(key) for key in ("value", "lower_bound")}
        | {"proven": record.get("proven", False)}
        for length, record in records.items()
    }
    overall = _figures(list(records.values()), lives) | {"bytes": _tree_bytes(contents, records)}
    return about | {"lengths": lengths, "all": overall}


def _tree_bytes(contents: Contents, lengths: Any) -> int:
    return sum(len(contents.trees.get(int(length), b"")) for length in lengths)


def _figures(records: Sequence[Mapping[str, Any]], lives: int) -> dict[str, Any]:
    words, weight = (added(record["misses"][by] for record in records) for by in (0, 1))
    depth = added(record["depth"][1] for record in records)
    total = sum(weight)
    return {
        "words": sum(words),
        "in_tree": sum(record["in_tree"] for record in records),
        "nodes": sum(sum(record["questions"]) + sum(record["leaves"]) for record in records),
        "mean_depth": round(moment(depth) / total, 6),
        "max_depth": len(depth) - 1,
        "mean_misses": round(moment(weight) / total, 6),
        "worst_misses": len(weight) - 1,
        "win_rate": round(sum(weight[:lives]) / total, 6),
        "share_of_words_won": round(sum(words[:lives]) / sum(words), 6),
        "total_weight": total,
        "weighted_misses": moment(weight),
    }


def _from_summary(summary: Summary) -> dict[str, Any]:
    return {
        "words": summary.words,
        "in_tree": summary.in_tree,
        "mean_depth": summary.mean_depth / MILLION,
        "max_depth": summary.max_depth,
        "mean_misses": summary.mean_misses / MILLION,
        "worst_misses": summary.worst_misses,
        "win_rate": summary.win_rate / MILLION,
        "share_of_words_won": round(summary.words_won / summary.words, 6),
    }
