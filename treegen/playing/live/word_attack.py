"""The classic n-gram solver, as a baseline."""

import numpy as np
from numpy.typing import NDArray

from player.treefile import BLANK
from treegen.fallback.scores import letter_order
from treegen.playing.live.dictionary import Dictionary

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
