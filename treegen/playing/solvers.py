"""Solvers that search a word list during the game, which the player never does."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from player.hints import Hints
from player.hints.vocabulary import WordIndex
from player.treefile import BLANK
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Lexicon, Words
from treegen.core.provenance import Provenance
from treegen.fallback.scores import letter_order
from treegen.format.opened import OpenFile, UnknownWords, own_words, words_in
from treegen.hinting import HintSource, list_hints, open_hints, small_table
from treegen.playing import SOLVERS
from treegen.playing.lists import words_for
from treegen.playing.referee import Guesser
from treegen.strategies.catalogue import TIE_BITS
from treegen.weighing import Source

HintChoice = HintSource | Literal[True] | None
"""A hint file; or, as for a bare --hints, those that go with the trees."""

_ENGLISH_HINTS = Provenance("en")
_REMEMBERED_SLOTS = 20_000
_OPENING = "eioua"


def live_solver(
    name: str, file: OpenFile, words: Lexicon | Source | None, hints: HintChoice = None
) -> Guesser:
    if name not in SOLVERS:
        raise TreegenError(f"unknown solver {name!r}; choose from {', '.join(SOLVERS)}")
    if name == "hint":
        return hints_for(file, words, hints)
    lexicon = _whole_list(file, "give it with --words") if words is None else words
    return (EntropySolver if name == "entropy" else WordAttack)(words_for(file, lexicon))


def hints_for(
    file: OpenFile, words: Lexicon | Source | None = None, hints: HintChoice = None
) -> Hints:
    """The hints that go with a tree file, unless a list or a hint file is given."""
    if (lexicon := hint_words(file, words, hints)) is not None:
        table = file.contents.fallback if file.view.table_rows else small_table(lexicon)
        return list_hints(lexicon, table)
    if hints is None or hints is True:
        return open_hints()
    solver = open_hints(hints)
    if lacking := sorted(set(file.alphabet.letters) - set(solver.alphabet)):
        remedy = "make it again with `treegen build-hints`"
        raise TreegenError(f"the hint file's alphabet lacks {', '.join(lacking)}: {remedy}")
    return solver


def hint_words(file: OpenFile, words: Lexicon | Source | None, hints: HintChoice) -> Lexicon | None:
    """The list that those hints are made from; None if a hint file has them."""
    named = hints not in (None, True)
    if words is not None:
        if named:
            raise TreegenError("hints come from --words or from --hints, not from both")
        return words_for(file, words)
    remedy = "make a hint file of it with `treegen build-hints`, and give that to --hints"
    return None if named or _has_english_hints(file) else _whole_list(file, remedy)


def _has_english_hints(file: OpenFile) -> bool:
    """Whether the file has the words and weights of the shipped hint file, which adds pairs."""
    was = file.meta.provenance
    if was and was.phrases and was.built_in and was.uses("chosen"):
        was = replace(was, phrases=False, split_phrases=False, lists=_ENGLISH_HINTS.lists)
    return was is not None and replace(was, meaning=False) == _ENGLISH_HINTS


def _whole_list(file: OpenFile, remedy: str) -> Lexicon:
    """Its own list. A file that cannot tell the weights may still name every word."""
    try:
        return own_words(file)
    except UnknownWords:
        if file.meta.is_pruned():
            raise TreegenError(f"the trees may lack words of their list: {remedy}") from None
        return words_in(file.contents)


def split_bits(
    cells: NDArray[np.uint8], weights: NDArray[np.int64] | NDArray[np.float64], letters: int
) -> NDArray[np.float64]:
    """By letter, the entropy of how its patterns split these words."""
    patterns = np.zeros(cells.shape, np.uint64)
    for position in range(cells.shape[1]):
        patterns = patterns << np.uint64(1) | (cells == cells[:, [position]])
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


class _Searcher:
    """What the live solvers share: a list, in which they find the words that fit each slot."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.alphabet = letters = lexicon.alphabet.letters
        self._by_length, self._order = lexicon.by_length, letter_order(lexicon)
        self._indexes = {
            length: WordIndex(words.letters.tobytes(), length, letters)
            for length, words in lexicon.by_length.items()
        }
        self._slots = re.compile(f"[{BLANK}{re.escape(letters)}]+").findall

    def _known(self, board: str, guessed: str) -> str:
        return "".join(letter for letter in self.alphabet if letter in board + guessed)

    def _candidates(self, slot: str, known: str) -> Words | None:
        rows = self._indexes[len(slot)].fitting(slot, known) if len(slot) in self._indexes else []
        return self._by_length[len(slot)].take(np.array(rows)) if rows else None

    def _commonest(self, known: str) -> str:
        return next(self.alphabet[at] for at in self._order if self.alphabet[at] not in known)


class EntropySolver(_Searcher):
    """The solver that the entropy trees expand.

    It spells out any word that is known; else it takes the most bits, summed over the words.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(lexicon)
        self._remembered = lru_cache(_REMEMBERED_SLOTS)(self._appraise)

    def guess(self, board: str, guessed: str) -> str:
        known, total = self._known(board, guessed), np.zeros((2, len(self.alphabet)))
        for slot in self._slots(board):
            if BLANK in slot:
                if isinstance(found := self._remembered(slot, known), str):
                    return found
                total += found
        bits, chances = total
        if not bits.any():
            return self._commonest(known)
        tied = (bits > 0) & (bits >= bits.max() - TIE_BITS)
        return self.alphabet[np.where(tied, chances, -1).argmax()]

    def _appraise(self, slot: str, known: str) -> str | NDArray[np.float64]:
        """The next letter of the only candidate; or else each letter's bits, and its chance."""
        if (words := self._candidates(slot, known)) is None:
            return np.zeros(1)
        if len(words.weights) == 1:
            return self.alphabet[words.letters[0, slot.index(BLANK)]]
        held = np.zeros((len(words.weights), len(self.alphabet)), bool)
        np.put_along_axis(held, words.letters, True, axis=1)
        chances = words.weights @ held / words.weights.sum()
        return np.stack([split_bits(*words, len(self.alphabet)), chances])


class WordAttack(_Searcher):
    """The classic n-gram solver, as a baseline.

    It opens with vowels, then attacks the most revealed word through its candidates' bigrams.
    """

    def guess(self, board: str, guessed: str) -> str:
        slots, known = self._slots(board), self._known(board, guessed)
        if not "".join(slots).strip(BLANK):
            for vowel in _OPENING:
                if vowel in self.alphabet and vowel not in known:
                    return vowel
        unguessed = np.array([letter not in known for letter in self.alphabet])
        for slot in sorted(slots, key=lambda slot: (slot.count(BLANK) / len(slot), -len(slot))):
            if BLANK in slot and (counts := self._counts(slot, known) * unguessed).any():
                return self.alphabet[counts.argmax()]
        return self._commonest(known)

    def _counts(self, slot: str, known: str) -> NDArray[np.float64]:
        """By letter, the weight of its bigrams with the known neighbours of the slot's blanks."""
        mark = len(self.alphabet)  # the start or the end of a word
        counts = np.zeros(mark + 1)
        if candidates := self._candidates(slot, known):
            letters, weights = candidates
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
