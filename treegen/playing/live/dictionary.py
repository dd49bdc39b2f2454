"""The listed words that fit one slot of a board, and what each letter would tell about them."""

import re
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from player.treefile import BLANK
from treegen.core.lexicon import Lexicon, Words

_ONE = np.uint64(1)
_REMEMBERED_SLOTS = 20_000


class Candidates:
    """The words that fit a slot. Arrays by letter cover the whole alphabet."""

    def __init__(self, words: Words | None, rows: NDArray[np.intp], letters: int) -> None:
        self._all, self._rows, self._letters = words, rows.astype(np.int32), letters

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def words(self) -> Words:
        assert self._all is not None, "no word has this length"
        return self._all.take(self._rows)

    @cached_property
    def hits(self) -> NDArray[np.int64]:
        """By letter, the weight of the words that hold it."""
        words = self.words
        held = np.zeros((len(self), self._letters), bool)
        np.put_along_axis(held, words.letters, True, axis=1)
        hits: NDArray[np.int64] = words.weights @ held
        return hits

    @cached_property
    def chances(self) -> NDArray[np.float64]:
        chances: NDArray[np.float64] = self.hits / self.words.weights.sum()
        return chances

    @cached_property
    def bits(self) -> NDArray[np.float64]:
        """By letter, the entropy of its split."""
        return split_bits(*self.words, self._letters)


def split_bits(
    cells: NDArray[np.uint8], weights: NDArray[np.int64] | NDArray[np.float64], letters: int
) -> NDArray[np.float64]:
    """By letter, the entropy of how its patterns split these words."""
    patterns = np.zeros(cells.shape, np.uint64)
    for position in range(cells.shape[1]):
        patterns = patterns << _ONE | (cells == cells[:, [position]])
    # A word counts once for a letter: in the cell of the pattern's highest bit.
    first = patterns >> np.arange(cells.shape[1], dtype=np.uint64)[::-1] == 1
    letter, pattern, weight = cells[first], patterns[first], weights[first.nonzero()[0]]
    order = np.lexsort((pattern, letter))
    letter, pattern = letter[order], pattern[order]
    starts = np.flatnonzero(np.append(True, (np.diff(letter) != 0) | (np.diff(pattern) != 0)))
    parts, total = np.add.reduceat(weight[order], starts), weights.sum()
    hits = np.zeros(letters, weights.dtype)
    np.add.at(hits, letter[starts], parts)
    missed = np.maximum(total - hits, 0) / total
    return np.bincount(letter[starts], _surprise(parts / total), letters) + _surprise(missed)


def _surprise(shares: NDArray[np.float64]) -> NDArray[np.float64]:
    bits: NDArray[np.float64] = 0.0 - shares * np.log2(np.where(shares > 0, shares, 1))
    return bits


class Dictionary:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.alphabet = lexicon.alphabet.letters
        self._slot = re.compile(f"[{BLANK}{re.escape(self.alphabet)}]+")
        self._held: dict[int, NDArray[np.uint64]] = {}
        self._remembered = lru_cache(_REMEMBERED_SLOTS)(self._fit)

    def slots(self, board: str) -> list[str]:
        """The board's words, finished or not."""
        return self._slot.findall(board)

    def unguessed(self, board: str, guessed: str) -> NDArray[np.bool_]:
        return np.array([letter not in board + guessed for letter in self.alphabet])

    def fit(self, slot: str, known: str) -> Candidates:
        """The words that show this slot once the known letters have been guessed."""
        return self._remembered(slot, frozenset(known).intersection(self.alphabet))

    def _fit(self, slot: str, known: frozenset[str]) -> Candidates:
        words = self.lexicon.by_length.get(len(slot))
        if words is None:
            return Candidates(None, np.zeros(0, np.intp), len(self.alphabet))
        if len(slot) not in self._held:
            self._held[len(slot)] = np.bitwise_or.reduce(_ONE << words.letters, axis=1)
        shown = np.uint64(sum(1 << self.alphabet.index(letter) for letter in set(slot) - {BLANK}))
        asked = np.uint64(sum(1 << self.alphabet.index(letter) for letter in known)) | shown
        rows = np.flatnonzero(self._held[len(slot)] & asked == shown)
        for position, char in enumerate(slot if shown else ""):
            cells = words.letters[rows, position]
            fits = (
                _ONE << cells & shown == 0 if char == BLANK else cells == self.alphabet.index(char)
            )
            rows = rows[fits]
        return Candidates(words, rows, len(self.alphabet))
