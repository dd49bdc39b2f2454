"""A tree file's statistics, as `treegen stats --json` prints them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from player import files
from player.cursor import Cursor
from player.treefile import BLANK, TreeFile
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Lexicon
from treegen.format.container import Contents, Source, unpack
from treegen.format.metadata import Metadata, Record, read_metadata
from treegen.format.nodes import read_tree
from treegen.measuring import figures
from treegen.measuring.figures import Figures
from treegen.wordlist import Source as ListSource
from treegen.wordlist import as_lexicon

SCALARS = (
    *("words", "in_tree", "share_in_tree", "nodes", "bytes"),
    *("mean_depth", "max_depth", "entropy_bits", "depth_bound", "mean_misses", "worst_misses"),
    *("win_rate", "share_of_words_won", "total_weight", "weighted_misses"),
    *("value", "lower_bound", "gap", "proven", "opening"),
)
_UNKNOWN: Figures = dict.fromkeys((*SCALARS, "by_lives", "misses", "depth", "levels", "hardest"))


def stats(
    file: Source,
    *,
    lives: int | None = None,
    words: Lexicon | ListSource | None = None,
    lengths: Iterable[int] | None = None,
) -> dict[str, Any]:
    """Figures for each length and for all of them; None where the file cannot tell.

    `words` replays a list for fresh figures, and `lengths` keeps only some word lengths.
    """
    contents = unpack(data := files.read(file))
    meta = read_metadata(contents.meta)
    lives = meta.choose_lives(lives)
    source, records = _records(contents, meta, words, None if lengths is None else set(lengths))

    def measure(part: Mapping[int, Record]) -> Figures:
        found = _UNKNOWN | figures.of_shape(part)
        if source in ("stats", "words"):
            found |= figures.of_games(part, lives) | figures.of_entropy(part)
            found |= {"proven": False} | figures.of_proof(part, meta.strategy)
        return found | {"bytes": sum(len(contents.trees.get(length, b"")) for length in part)}

    overall, index = measure(records), TreeFile(data)
    if meta.summary and source == "summary":
        overall |= figures.of_summary(meta.summary, lives == meta.lives)
    return {
        "strategy": meta.strategy,
        "language": meta.language,
        "credit": meta.credit,
        "lives": lives,
        "built_for_lives": meta.lives,
        "source": source,
        "file_bytes": len(data),
        "table_bytes": index.table_rows * index.row_bytes,
        "lengths": {
            str(length): measure({length: record}) | {"opening": _opening(index, length)}
            for length, record in sorted(records.items())
        },
        "all": overall,
    }


def _records(
    contents: Contents, meta: Metadata, words: Lexicon | ListSource | None, wanted: set[int] | None
) -> tuple[str, Mapping[int, Record]]:
    """Where the figures come from, and a record for each length."""
    if words is not None:
        return "words", _replayed(contents, meta, as_lexicon(words, contents.alphabet), wanted)
    if meta.records:
        return "stats", {n: meta.records[n] for n in _chosen(meta.records, wanted, "the file")}
    shapes = {n: _shape(contents, n) for n in _chosen(contents.trees, wanted, "the file")}
    return "summary" if meta.summary and wanted is None else "trees", shapes


def _chosen(present: Collection[int], wanted: set[int] | None, owner: str) -> list[int]:
    if wanted is not None and wanted.isdisjoint(present):
        asked, has = (", ".join(map(str, sorted(part))) or "none" for part in (wanted, present))
        raise TreegenError(f"{owner} has no word of length {asked}; its lengths are {has}")
    return sorted(length for length in present if wanted is None or length in wanted)


def _replayed(
    contents: Contents, meta: Metadata, lexicon: Lexicon, wanted: set[int] | None
) -> dict[int, Record]:
    from treegen.measuring.records import tally

    chosen = {n: lexicon.by_length[n] for n in _chosen(lexicon.by_length, wanted, "the list")}
    records: dict[int, Record] = {}
    for length, fresh in tally(contents, replace(lexicon, by_length=chosen)).items():
        # A bound holds only for the list it was found on, which replays to the very same record.
        stored = meta.records.get(int(length), {})
        records[int(length)] = stored if fresh.items() <= stored.items() else fresh
    return records


def _shape(contents: Contents, length: int) -> Record:
    """The part of a record that the tree itself shows."""
    root = read_tree(contents, length)
    levels = list(root.levels()) if root else []
    leaves = [sum(bool(node.word) for node in level) for level in levels]
    questions = [len(level) - ended for level, ended in zip(levels, leaves, strict=True)]
    return {"in_tree": sum(leaves), "questions": questions, "leaves": leaves}


def _opening(file: TreeFile, length: int) -> str:
    """The tree's questions for as long as each one misses."""
    cursor, guessed = Cursor(file, 0, length), ""
    while True:
        cursor.advance(BLANK * length, guessed)
        if cursor.word or not cursor.letter:
            return guessed
        guessed += cursor.letter
