"""The search's nodes, which are sets of candidates: how they are held, split and weighed.

Sets of letters are bit masks in signed integers.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import inlined
from treegen.core.lexicon import MAX_LETTERS, Words
from treegen.core.native import lowest_bit
from treegen.strategies.clues import Splitter, clue_of, find_clues, partition, splitter

UNKNOWN = 1 << 62  # above every cost
UNLIMITED = -1  # as lives: the cost is weighted misses. With any other lives it is the weight lost
FULL_WIDTH = MAX_LETTERS
ALL_MOVES = -1
_BUSY_TAGS = 1 << 14
_SHUNNING = 4  # the bits that a shunned letter's priority loses
_MOST_TRIMS = 32  # on the way to a node, since each halves it

Row = NDArray[np.int64]  # a field with an integer for each letter


class Word:
    letters: int
    weight: int
    priority: int  # what it counts for in the order of the letters
    key: int
    check: int


class Node:
    """A set of candidates, and what is known of its cost."""

    start: int  # its words are rows[start : start + size], heaviest first
    size: int
    weight: int
    key: int  # with `check`, the exclusive or of its words' random numbers
    check: int
    guessed: int  # the letters guessed on the way here
    lives: int
    lower: int
    upper: int  # the cost of a tree that starts with `letter`, or UNKNOWN
    letter: int
    share: int  # of the slack of the move that made it
    expected: int  # in a finished tree: the cost that its parent's guess counted on


class Moves:
    """The move picker of a node that is being searched."""

    letters: Row  # those worth a try, likeliest first
    hit: Row  # by letter: the weight of the words that hold it
    missed: Row  # by letter: a bound on the weight that its miss loses, if `futility`
    futility: int
    count: int  # of `letters`
    untried: int  # a mask of places in `letters`
    deferred: int  # the same, for those that another thread was trying
    least: int  # the least lower bound of the letters tried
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
    width: int  # the most letters to try on a set
    work: int  # words handled so far: a measure of time that is the same on every machine
    limit: int  # the work at which to give up
    shunned: int  # letters that a narrow search tries late,
    heavy: int  # in sets of this weight and up
    beside: Row  # while listing, by letter: the letters in every word that holds it
    priorities: Row  # and the priorities of those words


def records(kind: type, count: int) -> NDArray[Any]:
    """Zeroed records with a class's fields. Kernels pass them by reference."""
    shapes = {
        name: () if hint is int else MAX_LETTERS for name, hint in kind.__annotations__.items()
    }
    return np.zeros(count, np.dtype([(n, np.int64, s) for n, s in shapes.items()], align=True))


class Workspace(NamedTuple):
    """One thread's search. Moves, nodes and rows are stacks."""

    words: NDArray[Any]
    room: Splitter
    memo: NDArray[np.int64]
    busy: NDArray[np.int64]  # tags of the guesses that threads are trying; empty for a lone thread
    stop: NDArray[np.bool_]  # one flag
    status: NDArray[Any]  # one Status
    moves: NDArray[Any]
    nodes: NDArray[Any]
    rows: NDArray[np.uint32]
    pairs: NDArray[np.int64]  # by two letters: the weight of the words that hold both


def workspaces(
    listed: Words, memo: NDArray[np.int64], stop: NDArray[np.bool_], threads: int
) -> Iterator[Workspace]:
    """For words that stand heaviest first, room for the deepest search there can be. Pages that it
    never reaches cost no memory."""
    count, letters = len(listed.weights), int(listed.letters.max()) + 1
    words, clues = records(Word, count), find_clues(listed.letters)
    words["letters"] = clues.held
    words["weight"] = words["priority"] = listed.weights
    words["key"], words["check"] = np.random.PCG64(0).random_raw((2, count)).view(np.int64)
    levels = letters + _MOST_TRIMS + 2
    busy = np.zeros(_BUSY_TAGS if threads > 1 else 0, np.int64)
    for _ in range(threads):
        moves, nodes = records(Moves, levels), records(Node, count + 2 * levels)
        room, status = splitter(clues), records(Status, 1)
        rows, pairs = np.empty(count * (letters + 3), np.uint32), np.empty((letters, letters), "i8")
        yield Workspace(words, room, memo, busy, stop, status, moves, nodes, rows, pairs)


@inlined
def _make_node(
    space: Workspace, node: Node, start: int, end: int, guessed: int, lives: int
) -> None:
    """Of some rows, with no bounds."""
    weight = key = check = 0
    for row in space.rows[start:end]:
        word: Word = space.words[row]
        weight, key, check = weight + word.weight, key ^ word.key, check ^ word.check
    node.start, node.size = start, end - start
    node.weight, node.key, node.check = weight, key, check
    node.guessed, node.lives, node.lower, node.upper, node.letter = guessed, lives, 0, UNKNOWN, 0


@inlined
def _top(space: Workspace, first: int) -> int:
    below: Node = space.nodes[first - 1]
    return below.start + below.size


@inlined
def reset(space: Workspace, at: int, lives: int) -> None:
    """Weigh a node's rows afresh, and forget its bounds."""
    node: Node = space.nodes[at]
    _make_node(space, node, node.start, node.start + node.size, 0, lives)


@inlined
def split(space: Workspace, parent: Node, letter: int, first: int) -> int:
    """Make children from number `first` on, the miss first even if empty. Returns their end."""
    top = start = _top(space, first)
    rows, guessed = space.rows[parent.start :][: parent.size], parent.guessed | 1 << letter
    parts = partition(space.room, rows, letter, space.rows[top:], True)
    for part in range(parts):
        end = top + space.room.ends[part]
        _make_node(space, space.nodes[first + part], start, end, guessed, parent.lives)
        start = end
    return first + parts


@inlined
def select(space: Workspace, parent: Node, count: int, absent: int, first: int) -> int:
    """Make one node of the words, among the heaviest `count`, that hold none of some letters."""
    start = end = _top(space, first)
    for row in space.rows[parent.start : parent.start + count]:
        space.rows[end] = row
        end += space.room.held[row] & absent == 0
    _make_node(space, space.nodes[first], start, end, parent.guessed, parent.lives)
    return first + 1


@inlined
def _free_letter(space: Workspace, node: Node) -> int:
    """The first letter that is in every candidate and splits them, or -1.

    Guessing it at once is best: it cannot miss, and children never cost more than their parent.
    """
    common = ~node.guessed
    for row in space.rows[node.start : node.start + node.size]:
        word: Word = space.words[row]
        common &= word.letters
        if common == 0:
            return -1
    while common:
        letter = lowest_bit(common)
        common &= common - 1
        clue = clue_of(space.room, space.rows[node.start], letter)
        for at in range(node.start + 1, node.start + node.size):
            if clue_of(space.room, space.rows[at], letter) != clue:
                return letter
        node.guessed |= 1 << letter
    return -1


@inlined
def list_letters(space: Workspace, moves: Moves, node: Node) -> bool:
    """List the letters worth a try, likeliest first. Returns whether any is in two candidates."""
    letter = _free_letter(space, node)
    if letter >= 0:
        moves.letters[0], moves.hit[letter], moves.count = letter, node.weight, 1
        return True
    status: Status = space.status[0]
    present = shared = 0
    for letter in range(len(space.pairs)):
        moves.hit[letter], status.priorities[letter], status.beside[letter] = 0, 0, -1
    for row in space.rows[node.start : node.start + node.size]:
        word: Word = space.words[row]
        held = rest = word.letters & ~node.guessed
        weight, priority = word.weight, word.priority
        shared |= present & held
        present |= held
        while rest:
            letter = lowest_bit(rest)
            rest &= rest - 1
            moves.hit[letter] += weight
            status.priorities[letter] += priority
            status.beside[letter] &= held
    shunned = status.shunned if node.weight >= status.heavy else 0
    while shunned:
        status.priorities[lowest_bit(shunned)] >>= _SHUNNING
        shunned &= shunned - 1
    moves.count = 0
    while present:
        letter = lowest_bit(present)
        present &= present - 1
        if not _dominated(moves.hit, status.beside[letter], letter):
            moves.letters[moves.count] = letter
            moves.count += 1
    sort_letters(moves, moves.hit)
    return shared != 0


@inlined
def sort_letters(moves: Moves, by: Row) -> None:
    """Greatest first, and stable."""
    for place in range(1, moves.count):
        letter = moves.letters[place]
        while place and by[moves.letters[place - 1]] < by[letter]:
            moves.letters[place] = moves.letters[place - 1]
            place -= 1
        moves.letters[place] = letter


@inlined
def _dominated(hit: Row, beside: int, letter: int) -> bool:
    """Whether another letter is in every candidate that holds this one, and goes before it.

    Guessing the other first is never worse. If it misses, this one would have missed too, and we
    know so without asking. If it hits, it cost nothing, and this one can follow.
    """
    others = beside & ~(1 << letter)
    if others & ~(-1 << letter):
        return True
    while others:
        if hit[lowest_bit(others)] > hit[letter]:
            return True
        others &= others - 1
    return False
