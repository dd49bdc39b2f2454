"""Several tree files, played on the same secrets."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treegen.core.errors import TreegenError
from treegen.core.lexicon import Alphabet
from treegen.core.own_player import TreeFile
from treegen.format.opened import FileSource, OpenFile, open_file
from treegen.measuring.histograms import Histogram
from treegen.playing.replay import Games, words_in
from treegen.playing.secrets import PHRASE, lengths_of, of_lengths, play_all
from treegen.wordlist import Secrets

MAX_FILES = 26  # each is shown as a letter


def widest_alphabet(files: Sequence[OpenFile]) -> Alphabet:
    """The one to read secrets in, as another file may fold some of its letters."""
    return max((file.alphabet for file in files), key=lambda found: len(found.letters))


def compare(
    paths: Sequence[FileSource],
    secrets: Secrets | None = None,
    *,
    lives: int | None = None,
    lengths: Collection[int] | None = None,
) -> dict[str, Any]:
    """What `treegen compare --json` prints. With no secrets, each word in any tree counts once."""
    if not 2 <= len(paths) <= MAX_FILES:
        raise TreegenError(f"compare takes from 2 to {MAX_FILES} tree files")
    files = [open_file(path) for path in paths]
    lives = files[0].meta.choose_lives(lives)
    weights = secrets.weights if secrets else _words_in_trees(files)
    letters = "".join({letter for file in files for letter in file.alphabet.letters})
    asked = of_lengths(weights, letters, lengths)
    words = _playable(asked, letters, [file.view for file in files])
    games = [play_all(file, _respell(words, file.view)) for file in files]
    weight = np.array([weights[word] for word in words], np.int64)
    sizes = np.array(lengths_of(words, letters))
    return {
        "lives": lives,
        "files": [
            {"file": file.path, "file_bytes": len(file.data), "strategy": file.meta.strategy}
            for file in files
        ],
        "weighted": bool(weight.min() < weight.max()),
        "skipped": len(asked) - len(words),
        "lengths": {
            "phrases" if size == PHRASE else str(size): _group(games, weight, sizes == size, lives)
            for size in sorted(set(sizes.tolist()))
        },
        "all": _group(games, weight, np.ones(len(words), bool), lives),
        "changed": _changed(words, weight, games, lives),
    }


def _words_in_trees(files: Sequence[OpenFile]) -> Mapping[str, int]:
    words = {word for file in files for word in words_in(file.contents).weights()}
    if not words:
        raise TreegenError("these files hold no words, so give some with --secrets")
    return dict.fromkeys(sorted(words), 1)


def _playable(secrets: list[str], letters: str, indexes: Sequence[TreeFile]) -> list[str]:
    foreign = {char for char in letters for index in indexes if char not in index.plays_as}
    kept = [secret for secret in secrets if foreign.isdisjoint(secret)]
    if not kept:
        raise TreegenError("no secret can be spelt in the alphabet of every file")
    return kept


def _respell(secrets: list[str], index: TreeFile) -> list[str]:
    return "\n".join(secrets).translate(str.maketrans(index.plays_as)).split("\n")


def _group(
    games: Sequence[Games], weights: NDArray[np.int64], rows: NDArray[np.bool_], lives: int
) -> dict[str, Any]:
    results = [
        Histogram.of(played.misses[rows], weights[rows]).score(lives)
        | {"in_tree": int(played.in_tree[rows].sum())}
        for played in games
    ]
    return {"secrets": int(rows.sum()), "results": results}


def _changed(
    words: Sequence[str], weights: NDArray[np.int64], games: Sequence[Games], lives: int
) -> list[dict[str, Any]]:
    """The secrets that one file wins and another loses: the heaviest, then the widest swing."""
    misses = np.stack([played.misses for played in games], axis=1).astype(int)
    least, most = misses.min(axis=1), misses.max(axis=1)
    rows = np.flatnonzero((least < lives) & (most >= lives))
    rows = rows[np.lexsort(((least - most)[rows], -weights[rows]))]
    found = zip(rows.tolist(), weights[rows].tolist(), misses[rows].tolist(), strict=True)
    return [{"word": words[row], "weight": weight, "misses": each} for row, weight, each in found]
