"""A tree file's statistics, as `treegen stats --json` prints them."""

from collections.abc import Iterable, Mapping
from typing import TypedDict, cast

from player.cursor import Cursor
from player.treefile import BLANK, TreeFile
from treegen.core.credit import WORDFREQ, full_credit
from treegen.core.lexicon import Lexicon
from treegen.format.container import Contents
from treegen.format.metadata import Record
from treegen.format.nodes import read_tree
from treegen.format.opened import FileSource, OpenFile, chosen_lengths, open_file
from treegen.measuring import figures
from treegen.measuring.figures import Figures
from treegen.weighing.traits import in_dictionary
from treegen.wordlist import Source, as_lexicon


class Stats(TypedDict):
    strategy: str | None
    language: str | None
    credit: str | None
    weights: str | None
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
) -> Stats:
    """Figures for each length and for all of them; None where the file cannot tell.

    `words` replays a list for fresh figures, and `lengths` keeps only some word lengths.
    """
    file = open_file(file)
    meta, trees, lives = file.meta, file.contents.trees, file.meta.choose_lives(lives)
    words = None if words is None else as_lexicon(words, file.alphabet)
    source, records = _records(file, words, None if lengths is None else set(lengths))
    credit = full_credit(words.credit.full if words else meta.credit)
    real = {word for record in records.values() for word in record.get("hardest", ())}
    if meta.language == "en" and WORDFREQ.full in credit:  # its hardest include qq and yyy
        real = in_dictionary(real)

    def measure(part: Mapping[int, Record]) -> Figures:
        found = cast(Figures, dict.fromkeys(Figures.__annotations__)) | figures.of_shape(part)
        if source in ("stats", "words"):
            found |= figures.of_games(part, lives, real) | figures.of_entropy(part)
            found |= figures.of_proof(part, meta.strategy)
        return found | {"bytes": sum(len(trees.get(length, b"")) for length in part)}

    overall = measure(records)
    if meta.summary and source == "summary":
        overall |= figures.of_summary(meta.summary, lives == meta.lives)
    return {
        "strategy": meta.strategy,
        "language": meta.language,
        "credit": full_credit(meta.credit) or None,
        "weights": _weighting(overall, words.weighting if words else meta.weights),
        "lives": lives,
        "built_for_lives": meta.lives,
        "source": source,
        "file_bytes": len(file.data),
        "table_bytes": file.view.table_rows * file.view.row_bytes,
        "lengths": {
            str(length): measure({length: record}) | {"opening": _opening(file.view, length)}
            for length, record in sorted(records.items())
        },
        "all": overall,
    }


def _weighting(overall: Figures, named: str | None) -> str | None:
    """How the rates weigh the words; None where there are no rates.

    A file does not record whether unequal weights are counts or their square roots.
    """
    if not overall["words"]:
        return None
    uniform = overall["total_weight"] == overall["words"]
    if overall["total_weight"] is None and overall["win_rate"]:  # a summary has no total
        uniform = overall["win_rate"] == overall["share_of_words_won"] < 1
    return named or ("uniform" if uniform else "unequal")


def _records(
    file: OpenFile, words: Lexicon | None, wanted: set[int] | None
) -> tuple[str, Mapping[int, Record]]:
    """Where the figures come from, and a record for each length."""
    if words is not None:
        return "words", _replayed(file, words, wanted)
    stored = file.meta.records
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
