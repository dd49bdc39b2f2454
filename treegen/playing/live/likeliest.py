"""The solver behind `hint`: exact candidates for every word, and the table where none fits."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.own_player import BLANK, WHOLE, TreeFile, add_shares
from treegen.format.container import Contents, pack
from treegen.playing.live.dictionary import Dictionary

_OWN_TABLE_BYTES = 1 << 14


class Ranking(NamedTuple):
    letters: list[int]  # the unguessed ones, best first
    chances: NDArray[np.float64]  # by letter, of a hit in any word
    bits: NDArray[np.float64]  # by letter, summed over the words that have candidates


class HintSolver:
    """Guesses the likeliest hit. Without a file that has a table, it learns one when needed."""

    def __init__(self, dictionary: Dictionary, file: TreeFile | None) -> None:
        self.alphabet = dictionary.alphabet
        self._dictionary, self._file = dictionary, file

    def guess(self, board: str, guessed: str) -> str:
        return self.alphabet[self.rank(board, guessed).letters[0]]

    def rank(self, board: str, guessed: str) -> Ranking:
        """The words are taken to be independent. Of equal chances, more bits are better."""
        unguessed = np.flatnonzero(self._dictionary.unguessed(board, guessed)).tolist()
        missing, bits = np.ones(len(self.alphabet)), np.zeros(len(self.alphabet))
        for slot in self._dictionary.slots(board):
            if BLANK not in slot:
                continue
            if candidates := self._dictionary.fit(slot, board + guessed):
                missing *= 1 - candidates.chances
                bits += candidates.bits
            else:
                missing *= self._table_missing(slot, unguessed)
        best = sorted(unguessed, key=lambda letter: (missing[letter], -bits[letter]))
        return Ranking(best, 1 - missing, bits)

    def _table_missing(self, slot: str, unguessed: list[int]) -> NDArray[np.float64]:
        """By letter, the chance that no blank holds it, were its share even over the blanks."""
        scores, blanks = [0] * len(self.alphabet), slot.count(BLANK)
        add_shares(self._table, slot, unguessed, scores)
        return (1 - np.array(scores, np.float64) / (WHOLE * blanks)) ** blanks

    @cached_property
    def _table(self) -> TreeFile:
        if self._file and self._file.table_rows and "".join(self._file.letters) == self.alphabet:
            return self._file
        from treegen.fallback.train import train

        lexicon = self._dictionary.lexicon
        return TreeFile(pack(Contents(lexicon.alphabet, {}, train(lexicon, _OWN_TABLE_BYTES), {})))
