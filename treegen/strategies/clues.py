"""Clues: every (letter, pattern) that some word can reveal, numbered densely.

Splitting candidates by a letter is then counting by clue number, with no hashing, whatever the
word length. Clue number `letter` is that letter's miss.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import kernel
from treegen.core.lexicon import MAX_LETTERS

REPEAT = -1


class Clues(NamedTuple):
    of_cell: NDArray[np.int32]  # [word, position]: the letter's clue where it first occurs
    letter: NDArray[np.uint8]  # by clue
    pattern: NDArray[np.uint64]  # by clue; the leftmost position is the highest bit


def find_clues(letters: NDArray[np.uint8]) -> Clues:
    most = letters.size + MAX_LETTERS
    clues = Clues(
        np.full(letters.shape, REPEAT, np.int32),
        np.zeros(most, np.uint8),
        np.zeros(most, np.uint64),
    )
    clues.letter[:MAX_LETTERS] = np.arange(MAX_LETTERS)
    count = _number(letters, clues, np.zeros(most, np.int32))
    return Clues(clues.of_cell, clues.letter[:count].copy(), clues.pattern[:count].copy())


@kernel
def _number(letters: NDArray[np.uint8], clues: Clues, extended: NDArray[np.int32]) -> int:
    """Extend each clue by one position at a time. Returns how many clues there are."""
    words, length = letters.shape
    count = MAX_LETTERS
    for position in range(length):
        fresh = count
        bit = np.uint64(1) << np.uint64(length - 1 - position)
        for word in range(words):
            letter = letters[word, position]
            first = 0
            while letters[word, first] != letter:
                first += 1
            before = clues.of_cell[word, first] if first < position else np.int32(letter)
            if extended[before] < fresh:
                extended[before] = count
                clues.letter[count] = letter
                clues.pattern[count] = clues.pattern[before] | bit
                count += 1
            clues.of_cell[word, first] = extended[before]
    return count
