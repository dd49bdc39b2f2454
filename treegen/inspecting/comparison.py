"""Several tree files, played on the same secrets."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from player import files
from player.treefile import TreeFile
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Alphabet
from treegen.format.container import unpack
from treegen.format.metadata import read_metadata
from treegen.measuring.figures import ratio
from treegen.playing.replay import Games, words_in
from treegen.playing.secrets import PHRASE, lengths_of, of_lengths, play_all
from treegen.wordlist import Secrets

MAX_FILES = 26  # each is shown as a letter


def widest_alphabet(paths: Sequence[str]) -> Alphabet:
    """The one to read secrets in, as another file may fold some of its letters."""
    return max((unpack(path).alphabet for path in paths), key=lambda found: len(found.letters))


def compare(
    paths: Sequence[str],
    secrets: Secrets | None = None,
    *,
    lives: int | None = None,
    lengths: Collection[int] | None = None,
) -> dict[str, Any]:
    """What `treegen compare --json` prints. With no secrets, each word in any tree counts once."""
    if not 2 <= len(paths) <= MAX_FILES:
        raise TreegenError(f"compare takes from 2 to {MAX_FILES} tree files")
    datas = [files.read(path) for path in paths]
    metas = [read_metadata(unpack(data).meta) for data in datas]
    lives = metas[0].choose_lives(lives)
    weights = secrets.weights if secrets else _words_in_trees(datas)
    indexes = [TreeFile(data) for data in datas]
    letters = "".join({letter for index in indexes for letter in index.letters})
    asked = of_lengths(weights, letters, lengths)
    words = _playable(asked, letters, indexes)
    games = [
        play_all(data, _respell(words, index)) for data, index in zip(datas, indexes, strict=True)
    ]
    weight = np.array([weights[word] for word in words], np.int64)
    sizes = np.array(lengths_of(words, letters))
    return {
        "lives": lives,
        "files": [
            {"file": path, "file_bytes": len(data), "strategy": meta.strategy}
            for path, data, meta in zip(paths, datas, metas, strict=True)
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


def _words_in_trees(datas: Sequence[bytes]) -> Mapping[str, int]:
    words = {word for data in datas for word in words_in(unpack(data)).weights()}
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
    weight, results = weights[rows], []
    total = int(weight.sum())
    for played in games:
        misses = played.misses[rows]
        results.append(
            {
                "win_rate": ratio(int(weight[misses < lives].sum()), total),
                "share_of_words_won": ratio(int((misses < lives).sum()), len(misses)),
                "mean_misses": ratio(int(weight @ misses), total),
                "worst_misses": int(misses.max()),
                "in_tree": int(played.in_tree[rows].sum()),
            }
        )
    return {"secrets": len(weight), "results": results}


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
