"""Number what guesses can reveal, and partition words by it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import inlined, kernel
from treegen.core.lexicon import MAX_LETTERS
from treegen.core.native import count_bits, wide

MISS = 0  # as a clue
Indices = NDArray[np.uint32]


class Clues(NamedTuple):
    """Every (letter, pattern) that some word can reveal, numbered densely.

    Splitting candidates by a letter is then counting by clue number, with no hashing, whatever the
    word length.
    """

    held: NDArray[np.int64]  # by word: a mask of its letters
    of_word: Indices  # [word, n]: MISS, then its letters' clues in alphabetical order
    letter: NDArray[np.uint8]  # by clue
    pattern: NDArray[np.uint64]  # by clue; the leftmost position is the highest bit


def find_clues(letters: NDArray[np.uint8]) -> Clues:
    (words, length), most = letters.shape, letters.size + MAX_LETTERS
    held, of_word = np.zeros(words, np.int64), np.zeros((words, length + 1), np.uint32)
    clues = Clues(held, of_word, np.zeros(most, np.uint8), np.zeros(most, np.uint64))
    count = _number(letters, clues, np.zeros(most, np.int32))
    return Clues(held, of_word, clues.letter[:count].copy(), clues.pattern[:count].copy())


@inlined
def _column(held: int, letter: int) -> np.uint64:
    """Of `of_word`: where a word has its clue for a letter. It takes no branch."""
    up_to = held << 63 - letter
    return np.uint64(count_bits(up_to) & up_to >> 63)


@kernel
def _number(letters: NDArray[np.uint8], clues: Clues, extended: NDArray[np.int32]) -> int:
    """Extend each clue by one position at a time. Returns how many clues there are."""
    words, length = letters.shape
    for word in range(words):
        for letter in letters[word]:
            clues.held[word] |= 1 << letter
    count = MAX_LETTERS  # each number below stands for a letter that has no position yet
    for position in range(length):
        fresh = count
        bit = np.uint64(1) << np.uint64(length - 1 - position)
        for word in range(words):
            letter = letters[word, position]
            at = _column(clues.held[word], letter)
            before = max(clues.of_word[word, at], letter)
            if extended[before] < fresh:
                extended[before] = count
                clues.letter[count] = letter
                clues.pattern[count] = clues.pattern[before] | bit
                count += 1
            clues.of_word[word, at] = extended[before]
    return count


class Splitter(NamedTuple):
    """One thread's room for `partition`."""

    held: NDArray[np.int64]
    of_word: Indices
    counts: Indices  # by clue; zero between uses
    found: Indices  # the clue of each word being split
    clues: Indices  # by part
    ends: Indices  # by part


def splitter(clues: Clues) -> Splitter:
    counts, *room = np.zeros((4, max(len(clues.letter), len(clues.held) + 2)), np.uint32)
    return Splitter(clues.held, clues.of_word, counts, *room)


@inlined
def clue_of(room: Splitter, word: int, letter: int) -> int:
    clue: int = room.of_word[word, _column(room.held[word], letter)]
    return clue


@inlined
def partition(
    room: Splitter, words: NDArray[np.integer], letter: int, into: Indices, miss_first: bool
) -> int:
    """Copy words so that those with one clue stand together, and return the number of parts.

    Words keep their order, and parts have that of their first words. With `miss_first`, though,
    the miss leads even if it is empty.
    """
    parts, room.clues[0] = wide(miss_first), MISS
    for at in range(len(words)):
        room.found[at] = room.clues[parts] = clue = clue_of(room, words[at], letter)
        parts += (room.counts[clue] == 0) & (clue != MISS or not miss_first)
        room.counts[clue] += 1
    end = 0
    for part in range(parts):  # a clue's count turns into the place for its next word
        clue = room.clues[part]
        room.counts[clue], end = end, end + room.counts[clue]
        room.ends[part] = end
    for at in range(len(words)):
        clue = room.found[at]
        place = room.counts[clue]
        into[place], room.counts[clue] = words[at], place + 1
    for part in range(parts):
        room.counts[room.clues[part]] = 0
    return parts
