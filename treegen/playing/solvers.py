"""Solvers that search a word list during the game, which the player never does."""

import re
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from player.hints import Hints
from player.treefile import BLANK
from treegen.core.errors import TreegenError
from treegen.core.lexicon import OWN_LIST, Lexicon, Words
from treegen.fallback.scores import letter_order
from treegen.format.opened import OpenFile
from treegen.hinting import HintSource, list_hints, open_hints, small_table
from treegen.playing import SOLVERS
from treegen.playing.referee import Guesser
from treegen.strategies.catalogue import TIE_BITS
from treegen.wordlist import Source, as_lexicon, read_words

_ENGLISH = "abcdefghijklmnopqrstuvwxyz"


def live_solver(
    name: str, file: OpenFile, words: Lexicon | Source | None, hints: HintSource | None = None
) -> Guesser:
    if name not in SOLVERS:
        raise TreegenError(f"unknown solver {name!r}; choose from {', '.join(SOLVERS)}")
    if name == "hint":
        return hints_for(file, words, hints)
    lexicon = _list_of(file, name) if words is None else words
    dictionary = Dictionary(as_lexicon(lexicon, file.alphabet))
    return EntropySolver(dictionary) if name == "entropy" else WordAttack(dictionary)


def hints_for(
    file: OpenFile, words: Lexicon | Source | None = None, hints: HintSource | None = None
) -> Hints:
    """The hints that go with a tree file, unless a list or a hint file is given."""
    if hints is not None:
        if words is not None:
            raise TreegenError("hints come from --words or from --hints, not from both")
        solver = open_hints(hints)
        if lacking := sorted(set(file.alphabet.letters) - set(solver.alphabet)):
            raise TreegenError(f"the hint file's alphabet lacks {', '.join(lacking)}")
        return solver
    if words is None and has_english_hints(file):
        return open_hints()
    lexicon = as_lexicon(_list_of(file, "hint") if words is None else words, file.alphabet)
    table = file.contents.fallback if file.view.table_rows else small_table(lexicon)
    return list_hints(lexicon, table)


def has_english_hints(file: OpenFile) -> bool:
    """Whether the file is from the default English list, as the shipped hint file is."""
    english = file.meta.language == "en" and file.alphabet.letters == _ENGLISH
    return english and is_from_default_list(file)


def is_from_default_list(file: OpenFile) -> bool:
    return "wordfreq" in (file.meta.credit or "") and OWN_LIST not in (file.meta.weights or "")


def _list_of(file: OpenFile, solver: str) -> Lexicon:
    """The default list if the file came from it, as its credit shows; else the file's own words."""
    if is_from_default_list(file):
        split = solver != "entropy"
        return read_words(language=file.meta.language, alphabet=file.alphabet, split_phrases=split)
    if file.meta.is_pruned():
        raise TreegenError("a pruned file lacks some of its words: give the solver --words LIST")
    from treegen.playing.replay import words_in

    return words_in(file.contents)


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


class EntropySolver:
    """Spells out any word that is known; else takes the most bits, summed over the words."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.alphabet = dictionary.alphabet
        self._dictionary = dictionary
        self._order = letter_order(dictionary.lexicon)

    def guess(self, board: str, guessed: str) -> str:
        bits, chances = np.zeros((2, len(self.alphabet)))
        for slot in self._dictionary.slots(board):
            if BLANK in slot and (candidates := self._dictionary.fit(slot, board + guessed)):
                if len(candidates) == 1:
                    return self.alphabet[candidates.words.letters[0, slot.index(BLANK)]]
                bits += candidates.bits
                chances += candidates.chances
        if not bits.any():
            unguessed = self._dictionary.unguessed(board, guessed)
            return next(self.alphabet[letter] for letter in self._order if unguessed[letter])
        tied = (bits > 0) & (bits >= bits.max() - TIE_BITS)
        return self.alphabet[np.where(tied, chances, -1).argmax()]


_OPENING = "eioua"


class WordAttack:
    """Opens with vowels, then attacks the most revealed word through its candidates' bigrams."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.alphabet = dictionary.alphabet
        self._dictionary = dictionary
        self._unigrams = letter_order(dictionary.lexicon)

    def guess(self, board: str, guessed: str) -> str:
        slots = self._dictionary.slots(board)
        if not "".join(slots).strip(BLANK):
            for vowel in _OPENING:
                if vowel in self.alphabet and vowel not in guessed:
                    return vowel
        unguessed = self._dictionary.unguessed(board, guessed)
        for slot in sorted(slots, key=lambda slot: (slot.count(BLANK) / len(slot), -len(slot))):
            if BLANK in slot and (counts := self._counts(slot, board + guessed) * unguessed).any():
                return self.alphabet[counts.argmax()]
        return next(self.alphabet[letter] for letter in self._unigrams if unguessed[letter])

    def _counts(self, slot: str, known: str) -> NDArray[np.float64]:
        """By letter, the weight of its bigrams with the known neighbours of the slot's blanks."""
        mark = len(self.alphabet)  # the start or the end of a word
        counts = np.zeros(mark + 1)
        if candidates := self._dictionary.fit(slot, known):
            letters, weights = candidates.words
            rows = np.pad(letters, ((0, 0), (1, 1)), constant_values=mark)
            pairs = rows[:, :-1].astype(np.intp) * (mark + 1) + rows[:, 1:]
            bigrams = np.bincount(pairs.ravel(), weights.repeat(len(slot) + 1), (mark + 1) ** 2)
            bigrams = bigrams.reshape(mark + 1, mark + 1)
            cells = [mark, *(None if c == BLANK else self.alphabet.index(c) for c in slot), mark]
            for left, right in zip(cells, cells[1:], strict=False):
                if left is not None and right is None:
                    counts += bigrams[left]
                elif left is None and right is not None:
                    counts += bigrams[:, right]
        return counts[:mark]
