"""The search's nodes, which are sets of candidates: how they are held, split and weighed.

Sets of letters are bit masks in signed integers.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import inlined
from treegen.core.lexicon import MAX_LETTERS, Words
from treegen.core.native import count_bits, lowest_bit
from treegen.strategies.grow import REPEAT, find_clues

UNKNOWN = 1 << 62  # above every cost
UNLIMITED = -1  # as lives: the cost is weighted misses. With any other lives it is the weight lost
FULL_WIDTH = MAX_LETTERS
ALL_MOVES = -1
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
    clue: int  # what its parent's guess revealed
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
    letters: int  # in the alphabet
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


class Problem(NamedTuple):
    """The words of one length, heaviest first. Threads share it and never change it."""

    words: NDArray[Any]  # of Word
    clues: NDArray[np.uint32]  # [word, n]: what the word's nth letter of the alphabet reveals
    source: NDArray[np.intp]  # each word's row in the word list
    kinds: int  # of clue
    letters: int


class Workspace(NamedTuple):
    """One thread's search. Moves, nodes and rows are stacks."""

    words: NDArray[Any]
    clues: NDArray[np.uint32]
    memo: NDArray[np.int64]
    busy: NDArray[np.int64]  # tags of the guesses that threads are trying; empty for a lone thread
    stop: NDArray[np.bool_]  # one flag
    status: NDArray[Any]  # one Status
    moves: NDArray[Any]
    nodes: NDArray[Any]
    rows: NDArray[np.uint32]
    pairs: NDArray[np.int64]  # by two letters: the weight of the words that hold both
    homes: NDArray[np.uint32]  # the node that each word being split goes to
    slots: NDArray[np.uint32]  # by clue: its node in the split at hand; zero between splits


def problem_of(listed: Words) -> Problem:
    source = np.argsort(-listed.weights, kind="stable")
    letters, weights = listed.letters[source], listed.weights[source]
    words, found = records(Word, len(source)), find_clues(letters)
    words["letters"] = np.bitwise_or.reduce(np.int64(1) << letters, axis=1)
    words["weight"] = words["priority"] = weights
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
        nodes=records(Node, count + 2 * levels),
        rows=np.empty(count * (problem.letters + 3), np.uint32),
        pairs=np.empty((problem.letters, problem.letters), np.int64),
        homes=np.empty(count, np.uint32),
        slots=np.zeros(problem.kinds, np.uint32),
    )


@inlined
def clue_of(space: Workspace, row: int, letter: int) -> int:
    """What the letter reveals of a word that holds it."""
    word: Word = space.words[row]
    clue: int = space.clues[row, count_bits(word.letters & ~(-1 << letter))]
    return clue


@inlined
def _begin_node(node: Node, parent: Node, guess: int, clue: int) -> None:
    node.size = node.weight = node.key = node.check = node.lower = node.letter = 0
    node.upper, node.clue, node.lives = UNKNOWN, clue, parent.lives
    node.guessed = parent.guessed | guess


@inlined
def _add_word(node: Node, word: Word) -> None:
    node.size += 1
    node.weight += word.weight
    node.key ^= word.key
    node.check ^= word.check


@inlined
def _top(space: Workspace, first: int) -> int:
    below: Node = space.nodes[first - 1]
    return below.start + below.size


@inlined
def reset(space: Workspace, at: int, lives: int) -> None:
    """Weigh a node's rows afresh, and forget its bounds."""
    node: Node = space.nodes[at]
    rows = space.rows[node.start : node.start + node.size]
    _begin_node(node, node, 0, 0)
    node.lives, node.guessed = lives, 0
    for row in rows:
        _add_word(node, space.words[row])


@inlined
def split(space: Workspace, parent: Node, letter: int, first: int) -> int:
    """Make children from number `first` on, the miss first even if empty. Returns their end."""
    _begin_node(space.nodes[first], parent, 1 << letter, 0)
    end, top = first + 1, _top(space, first)
    for at in range(parent.size):
        row = space.rows[parent.start + at]
        word: Word = space.words[row]
        home = first
        if word.letters >> letter & 1:
            clue = clue_of(space, row, letter)
            if space.slots[clue] == 0:
                _begin_node(space.nodes[end], parent, 1 << letter, clue)
                space.slots[clue] = end
                end += 1
            home = space.slots[clue]
        _add_word(space.nodes[home], word)
        space.homes[at] = home
    for home in range(first, end):
        node: Node = space.nodes[home]
        top += node.size
        node.start, space.slots[node.clue] = top, 0
    for at in range(parent.size - 1, -1, -1):
        node = space.nodes[space.homes[at]]
        node.start -= 1
        space.rows[node.start] = space.rows[parent.start + at]
    return end


@inlined
def select(space: Workspace, parent: Node, count: int, absent: int, first: int) -> int:
    """Make one node of the words, among the heaviest `count`, that hold none of some letters."""
    node: Node = space.nodes[first]
    _begin_node(node, parent, 0, 0)
    node.start = _top(space, first)
    for at in range(parent.start, parent.start + count):
        row = space.rows[at]
        word: Word = space.words[row]
        if word.letters & absent == 0:
            space.rows[node.start + node.size] = row
            _add_word(node, word)
    return first + 1


@inlined
def _free_letter(space: Workspace, node: Node) -> int:
    """The first letter that is in every candidate and splits them, or -1.

    Guessing it at once is best: it cannot miss, and children never cost more than their parent.
    """
    common = ~node.guessed
    for at in range(node.start, node.start + node.size):
        word: Word = space.words[space.rows[at]]
        common &= word.letters
        if common == 0:
            return -1
    while common:
        letter = lowest_bit(common)
        common &= common - 1
        clue = clue_of(space, space.rows[node.start], letter)
        for at in range(node.start + 1, node.start + node.size):
            if clue_of(space, space.rows[at], letter) != clue:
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
    for letter in range(status.letters):
        moves.hit[letter], status.priorities[letter], status.beside[letter] = 0, 0, -1
    for at in range(node.start, node.start + node.size):
        word: Word = space.words[space.rows[at]]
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
