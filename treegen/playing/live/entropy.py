"""The live solver that the entropy trees expand."""

import numpy as np

from player.treefile import BLANK
from treegen.fallback.scores import letter_order
from treegen.playing.live.dictionary import Dictionary
from treegen.strategies.settings import TIE_BITS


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
