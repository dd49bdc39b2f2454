"""The records that the search works on. Sets of letters are bit masks in signed integers."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import inlined, kernel
from treegen.core.lexicon import MAX_LETTERS, Words
from treegen.core.native import count_bits
from treegen.strategies.clues import find_clues

Record = Any  # one element of a structured array, which kernels pass by reference

UNKNOWN = 1 << 62  # above every cost
UNLIMITED = -1  # as lives: the cost is weighted misses. With any other lives it is the weight lost
FULL_WIDTH = MAX_LETTERS
UNOPENED, BETWEEN, GUESS, TRIM, GIFT, GROUP = range(6)  # a node before, between and in its moves
_MOST_TRIMS = 32  # on the way to a part, since each halves it


def _record(*names: str, by_letter: tuple[str, ...] = ()) -> np.dtype[np.void]:
    fields: list[Any] = [(name, np.int64) for name in names]
    return np.dtype(fields + [(name, np.int64, MAX_LETTERS) for name in by_letter], align=True)


WORD = _record("letters", "weight", "key", "check")

# A set of candidates, and what is known of its cost.
PART = _record(
    "start",  # its words are rows[start : start + size], heaviest first
    "size",
    "weight",
    "key",  # with `check`, the exclusive or of its words' random numbers
    "check",
    "clue",  # what its parent's guess revealed
    "guessed",  # the letters guessed on the way here
    "lives",
    "lower",
    "upper",  # the cost of a tree that starts with `letter`, or UNKNOWN
    "letter",
    "share",  # of the slack of the move that made it
)

# A part that is being searched, and the move that is being tried on it.
NODE = _record(
    "part",
    "goal",  # the search of this part may stop once its lower bound is this high
    "choices",  # how many of `letters` are worth a try
    "untried",  # a mask of places in `letters`
    "put_off",  # the same, for those that another thread was trying
    "floor",  # the least lower bound of the letters tried
    "kept",  # the words that a TRIM is to keep, or 0 if none is due
    "may_gift",  # whether a GIFT is due
    "reach",  # the most that the letters of a GROUP may hit
    "move",
    "letter",  # the move's first letter
    "places",  # of all the move's letters
    "first",  # its pieces are parts[first:end], the miss first
    "end",
    "at",  # the piece last searched; they are taken from the end
    "lower",  # the charge for the miss plus the pieces' lower bounds
    "upper",  # the same for their upper bounds, where known
    "unknown",  # the pieces with no upper bound
    "slack",  # how far the pieces left in this pass may stay below their upper bounds
    "shares",  # the sum of their shares
    by_letter=(
        "letters",  # likeliest first
        "hit",  # the weight of the words that hold the letter
        "beside",  # the letters that are in all of those words
    ),
)

STATUS = _record(
    "letters",  # in the alphabet
    "depth",  # of the node at hand; -1 once the search is done
    "width",  # the most letters to try on a set
    "work",  # words handled so far: a measure of time that is the same on every machine
    "limit",  # the work at which to pause
    "on_trial",  # whether the root is held to one letter, so that its bounds are not the set's
)


class Problem(NamedTuple):
    """The words of one length, heaviest first. Threads share it and never change it."""

    words: NDArray[np.void]
    clues: NDArray[np.uint32]  # [word, n]: what the word's nth letter of the alphabet reveals
    source: NDArray[np.intp]  # each word's row in the word list
    kinds: int  # of clue
    letters: int


class Workspace(NamedTuple):
    """One thread's search. Nodes, parts and rows are stacks, so it can pause at any step."""

    words: NDArray[np.void]
    clues: NDArray[np.uint32]
    memo: NDArray[np.int64]
    busy: NDArray[np.int64]  # tags of the guesses that threads are trying; empty for a lone thread
    stop: NDArray[np.bool_]  # one flag
    status: NDArray[np.void]  # one record
    nodes: NDArray[np.void]
    parts: NDArray[np.void]
    rows: NDArray[np.uint32]
    homes: NDArray[np.uint32]  # the part that each word being split goes to
    slots: NDArray[np.uint32]  # by clue: its part in the split at hand; zero between splits


@inlined
def target_of(node: Record, part: Record) -> int:
    """A guess that costs this much is of no interest."""
    target: int = min(node.goal, part.upper)
    return target


@inlined
def satisfied(node: Record, part: Record) -> bool:
    return bool(part.upper < UNKNOWN and part.lower >= target_of(node, part))


def pose(words: Words) -> Problem:
    source = np.argsort(-words.weights, kind="stable")
    letters = words.letters[source]
    count, length = letters.shape
    alphabet = int(letters.max()) + 1
    records = np.zeros(count, WORD)
    records["weight"] = words.weights[source]
    keys = np.random.PCG64(0).random_raw((2, count))
    records["key"], records["check"] = keys.view(np.int64)
    found = find_clues(letters)
    clues = np.zeros((count, min(length, alphabet)), np.uint32)
    _index_clues(letters, found.of_cell, records, clues)
    return Problem(records, clues, source, len(found.letter), alphabet)


@kernel
def _index_clues(
    letters: NDArray[np.uint8],
    of_cell: NDArray[np.int32],
    records: NDArray[np.void],
    clues: NDArray[np.uint32],
) -> None:
    for row in range(len(records)):
        word: Record = records[row]
        for position in range(letters.shape[1]):
            word.letters |= 1 << letters[row, position]
        for position in range(letters.shape[1]):
            if of_cell[row, position] >= 0:
                rank = count_bits(word.letters & ~(-1 << letters[row, position]))
                clues[row, rank] = of_cell[row, position]


def workspace(problem: Problem, memo: NDArray[np.int64], stop: NDArray[np.bool_]) -> Workspace:
    """Room for the deepest search there can be. Pages that it never reaches cost no memory."""
    count, levels = len(problem.words), problem.letters + _MOST_TRIMS + 2
    status = np.zeros(1, STATUS)
    status["letters"] = problem.letters
    return Workspace(
        words=problem.words,
        clues=problem.clues,
        memo=memo,
        busy=np.zeros(0, np.int64),
        stop=stop,
        status=status,
        nodes=np.zeros(levels, NODE),
        parts=np.zeros(count + 2 * levels, PART),
        rows=np.empty(count * (problem.letters + 3), np.uint32),
        homes=np.empty(count, np.uint32),
        slots=np.zeros(problem.kinds, np.uint32),
    )
