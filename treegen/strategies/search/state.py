"""The records that the search works on. Sets of letters are bit masks in signed integers."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.lexicon import MAX_LETTERS, Words
from treegen.strategies.clues import REPEAT, find_clues

UNKNOWN = 1 << 62  # above every cost
UNLIMITED = -1  # as lives: the cost is weighted misses. With any other lives it is the weight lost
FULL_WIDTH = MAX_LETTERS
ALL_MOVES = -1
_MOST_TRIMS = 32  # on the way to a part, since each halves it

Row = NDArray[np.int64]  # a field with an integer for each letter


class Word:
    letters: int
    weight: int
    stake: int  # what it counts for in the order of the letters
    key: int
    check: int


class Part:
    """A set of candidates, and what is known of its cost."""

    start: int  # its words are rows[start : start + size], heaviest first
    size: int
    weight: int
    key: int  # with `check`, the exclusive or of its words' random numbers
    check: int
    clue: int  # what its parent's guess revealed
    guessed: int  # the letters guessed on the way here
    lives: int
    lower: int
    upper: int  # the cost of a tree that starts with `letter`, or UNKNOWN
    letter: int
    share: int  # of the slack of the move that made it
    promised: int  # in a finished tree: the cost that its parent's guess counted on


class Moves:
    """The move picker of a part that is being searched."""

    letters: Row  # those worth a try, likeliest first
    hit: Row  # by letter: the weight of the words that hold it
    missed: Row  # by letter: a bound on the weight that its miss loses, if `futility`
    futility: int
    count: int  # of `letters`
    untried: int  # a mask of places in `letters`
    put_off: int  # the same, for those that another thread was trying
    floor: int  # the least lower bound of the letters tried
    trim: int  # the words that a TRIM is to keep, or 0 if none is due
    gift: int  # whether a GIFT is due
    reach: int  # the most that the letters of a GROUP may hit
    kind: int  # of the move at hand
    letter: int  # its first letter
    places: int  # of all its letters
    group: int  # those letters
    charge: int  # for its miss, in weighted misses
    hits: int  # the sum of the weights that they hit


class Status:
    letters: int  # in the alphabet
    width: int  # the most letters to try on a set
    work: int  # words handled so far: a measure of time that is the same on every machine
    limit: int  # the work at which to give up
    cutoffs: Row  # by kind of move: how many reached their target
    beside: Row  # while listing, by letter: the letters in every word that holds it
    stakes: Row  # and the stakes of those words


def records(kind: type, count: int) -> NDArray[Any]:
    """Zeroed records with a class's fields. Kernels pass them by reference."""
    shapes = {
        name: () if hint is int else MAX_LETTERS for name, hint in kind.__annotations__.items()
    }
    return np.zeros(count, np.dtype([(n, np.int64, s) for n, s in shapes.items()], align=True))


class Problem(NamedTuple):
    """The words of one length, heaviest first. Threads share it and never change it."""

    words: NDArray[Any]  # of Word
    clues: NDArray[np.uint32]  # [word, n]: what the word's nth letter of the alphabet reveals
    source: NDArray[np.intp]  # each word's row in the word list
    kinds: int  # of clue
    letters: int


class Workspace(NamedTuple):
    """One thread's search. Moves, parts and rows are stacks."""

    words: NDArray[Any]
    clues: NDArray[np.uint32]
    memo: NDArray[np.int64]
    busy: NDArray[np.int64]  # tags of the guesses that threads are trying; empty for a lone thread
    stop: NDArray[np.bool_]  # one flag
    status: NDArray[Any]  # one Status
    moves: NDArray[Any]
    parts: NDArray[Any]
    rows: NDArray[np.uint32]
    pairs: NDArray[np.int64]  # by two letters: the weight of the words that hold both
    homes: NDArray[np.uint32]  # the part that each word being split goes to
    slots: NDArray[np.uint32]  # by clue: its part in the split at hand; zero between splits


def problem_of(listed: Words) -> Problem:
    source = np.argsort(-listed.weights, kind="stable")
    letters, weights = listed.letters[source], listed.weights[source]
    words, found = records(Word, len(source)), find_clues(letters)
    words["letters"] = np.bitwise_or.reduce(np.int64(1) << letters, axis=1)
    words["weight"] = words["stake"] = weights
    words["key"], words["check"] = np.random.PCG64(0).random_raw((2, len(source))).view(np.int64)
    order = np.argsort(np.where(found.of_cell == REPEAT, MAX_LETTERS, letters), axis=1)
    clues = np.take_along_axis(found.of_cell, order, axis=1).astype(np.uint32)
    return Problem(words, clues, source, len(found.letter), int(letters.max()) + 1)


def workspace(problem: Problem, memo: NDArray[np.int64], stop: NDArray[np.bool_]) -> Workspace:
    """Room for the deepest search there can be. Pages that it never reaches cost no memory."""
    count, levels = len(problem.words), problem.letters + _MOST_TRIMS + 2
    status = records(Status, 1)
    status["letters"] = problem.letters
    return Workspace(
        words=problem.words,
        clues=problem.clues,
        memo=memo,
        busy=np.zeros(0, np.int64),
        stop=stop,
        status=status,
        moves=records(Moves, levels),
        parts=records(Part, count + 2 * levels),
        rows=np.empty(count * (problem.letters + 3), np.uint32),
        pairs=np.empty((problem.letters, problem.letters), np.int64),
        homes=np.empty(count, np.uint32),
        slots=np.zeros(problem.kinds, np.uint32),
    )
