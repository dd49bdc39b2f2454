"""Secrets set against each other by one tree file, and tree files by the same secrets."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from treegen.core.errors import TreegenError
from treegen.core.lexicon import Alphabet, Lexicon
from treegen.format.opened import FileSource, OpenFile, open_file
from treegen.measuring.histograms import Histogram, Score
from treegen.playing.replay import PHRASE, Outcomes, lengths_of, of_lengths, play_all, words_in
from treegen.weighing import read_secrets
from treegen.wordlist import Secrets, Source

MAX_FILES = 26  # each is shown as a letter


class Rated(TypedDict):
    word: str
    misses: int
    depth: int
    won: bool
    in_tree: bool
    length: int
    weight: int


class Rating(TypedDict):
    lives: int
    skipped: int
    words: list[Rated]


def rate(
    file: FileSource,
    secrets: Secrets | Lexicon | Source,
    *,
    lives: int | None = None,
    lengths: Iterable[int] | None = None,
) -> Rating:
    """What `treegen rate --json` prints: by misses, then by depth, then alphabetically."""
    file = open_file(file)
    lives, secrets = file.meta.choose_lives(lives), as_secrets(secrets, [file])
    words = of_lengths(secrets.weights, file.alphabet.letters, lengths)
    games = zip(words, *(column.tolist() for column in play_all(file, words)), strict=True)
    rows = [
        Rated(
            word=word,
            misses=misses,
            depth=depth,
            won=misses < lives,
            in_tree=in_tree,
            length=len(word),
            weight=secrets.weights[word],
        )
        for word, misses, depth, in_tree in games
    ]
    rows.sort(key=lambda row: (-row["misses"], -row["depth"], row["word"]))
    return {"lives": lives, "skipped": secrets.skipped, "words": rows}


class Compared(TypedDict):
    file: str
    file_bytes: int
    strategy: str | None


class Result(Score):
    in_tree: int


class Group(TypedDict):
    secrets: int
    results: list[Result]


class Change(TypedDict):
    word: str
    weight: int
    misses: list[int]


class Comparison(TypedDict):
    lives: int
    files: list[Compared]
    weighted: bool
    skipped: int
    lengths: dict[str, Group]
    all: Group
    changed: list[Change]


def compare(
    files: Iterable[FileSource],
    secrets: Secrets | Lexicon | Source | None = None,
    *,
    lives: int | None = None,
    lengths: Iterable[int] | None = None,
) -> Comparison:
    """What `treegen compare --json` prints. With no secrets, each word in any tree counts once."""
    files = open_files(files, 2, MAX_FILES)
    lives = files[0].meta.choose_lives(lives)
    secrets = Secrets(_words_in_trees(files), ()) if secrets is None else as_secrets(secrets, files)
    weights = secrets.weights
    letters = "".join({letter for file in files for letter in file.alphabet.letters})
    asked = of_lengths(weights, letters, lengths)
    foreign = {char for char in letters for file in files if char not in file.view.plays_as}
    if not (words := [secret for secret in asked if foreign.isdisjoint(secret)]):
        raise TreegenError("no secret can be spelt in the alphabet of every file")
    respelt = ("\n".join(words).translate(str.maketrans(file.view.plays_as)) for file in files)
    games = [play_all(file, text.split("\n")) for file, text in zip(files, respelt, strict=True)]
    weight = np.array([weights[word] for word in words], np.int64)
    sizes = np.array(lengths_of(words, letters))

    def group(*lengths: int) -> Group:
        rows, results = np.isin(sizes, lengths), []
        for played in games:
            score = Histogram.of(played.misses[rows], weight[rows]).score(lives)
            results.append(Result(**score, in_tree=int(played.in_tree[rows].sum())))
        return {"secrets": int(rows.sum()), "results": results}

    present = np.unique(sizes).tolist()
    return {
        "lives": lives,
        "files": [
            {"file": file.path, "file_bytes": len(file.data), "strategy": file.meta.strategy}
            for file in files
        ],
        "weighted": bool(weight.min() < weight.max()),
        "skipped": secrets.skipped + len(asked) - len(words),
        "lengths": {"phrases" if size == PHRASE else str(size): group(size) for size in present},
        "all": group(*present),
        "changed": _changed(words, weight, games, lives),
    }


def _changed(
    words: Sequence[str], weights: NDArray[np.int64], games: Sequence[Outcomes], lives: int
) -> list[Change]:
    """The secrets that one file wins and another loses: the heaviest, then the widest swing."""
    misses = np.stack([played.misses for played in games], axis=1).astype(int)
    least, most = misses.min(axis=1), misses.max(axis=1)
    rows = np.flatnonzero((least < lives) & (most >= lives))
    order = rows[np.lexsort(((least - most)[rows], -weights[rows]))].tolist()
    return [Change(word=words[r], weight=int(weights[r]), misses=misses[r].tolist()) for r in order]


def _words_in_trees(files: Sequence[OpenFile]) -> dict[str, int]:
    words = {word for file in files for word in words_in(file.contents).weights()}
    if not words:
        raise TreegenError("these files hold no words, so give some with --secrets")
    return dict.fromkeys(sorted(words), 1)


def open_files(files: FileSource | Iterable[FileSource], least: int, most: int) -> list[OpenFile]:
    sources = [files] if isinstance(files, str | bytes | PathLike | OpenFile) else list(files)
    if not least <= len(sources) <= most:
        raise TreegenError(f"give from {least} to {most} tree files, not {len(sources)}")
    return [open_file(source) for source in sources]


def widest_alphabet(files: Sequence[OpenFile]) -> Alphabet:
    """The one to read a list in, as another file may fold some of its letters."""
    return max((file.alphabet for file in files), key=lambda found: len(found.letters))


def as_secrets(secrets: Secrets | Lexicon | Source, files: Sequence[OpenFile]) -> Secrets:
    if isinstance(secrets, Secrets):
        return secrets
    source = secrets.weights() if isinstance(secrets, Lexicon) else secrets
    return read_secrets(source, widest_alphabet(files))
