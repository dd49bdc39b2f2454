"""Choose letters for a tree that will be cut: the least cost of lost games and of bits together.

At each board the choice is to leave the words to the fallback, to name one of them, or to ask a
letter. At level 0 the letter is the likeliest. At each level above, several letters are compared
at the level below, and the best is followed: a nested rollout.

A board's words are `rows[depth, start:end]`, heaviest first, where `depth` counts its guesses.
"""

import math
from concurrent.futures import CancelledError
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.building.pruning.worth import Appraised, Floats, Worth
from treegen.core.jit import inlined, kernel, step, stop_flag
from treegen.core.lanes import of_bits
from treegen.core.lexicon import Words
from treegen.core.native import count_bits, lowest_bit, wide
from treegen.core.tree import LEAF, Tree
from treegen.fallback import play
from treegen.format.encode import Sizes, sizes
from treegen.strategies.clues import REPEAT, find_clues

_FEW = 8  # a leaf is tried for so few words, or for a word with one part in so many of the weight
_FALLBACK = -1  # as a level
_MEMO = np.dtype(
    [("guessed", "u8"), ("cost", "f8"), ("word", "i4"), ("level", "i1"), ("letter", "i1")],
    align=True,
)
_NODE = np.dtype(
    [(name, "i4") for name in ("letter", "parent", "clue", "depth", "misses", "word", "size")]
    + [(name, "f8") for name in ("weight", "falling", "naming")]
)


class Reach(NamedTuple):
    level: int
    width: int  # the likeliest letters to compare, and the heaviest words to try as a leaf


GREEDY = Reach(level=0, width=3)


def reach_for(effort: float, length: int) -> Reach:
    """Past eight letters or so, another level gains more than the same time spent on width. Short
    words are few and hard, so they get more of both."""
    root = math.sqrt(effort)
    level, width = (1, 4 * root) if effort <= 4 else (2, 2.5 * math.sqrt(root))
    return Reach(level + (length <= 4), math.ceil(width) + 3 * (length <= 3))


class _Space(NamedTuple):
    letters: NDArray[np.uint8]
    weights: NDArray[np.int32]  # in all, under 2**25
    held: NDArray[np.uint64]  # by word: its letters
    clues: NDArray[np.int32]  # [letter, word]; a miss is the letter's own number
    costs: Floats  # of a game, by its misses
    most_misses: int  # more cost nothing
    price: float
    width: int
    sizes: Sizes
    rows: NDArray[np.int32]
    ends: NDArray[np.int32]  # [depth, start]: the end of that board's words
    counts: NDArray[np.int32]  # by clue; zero between uses
    memo: NDArray[np.void]  # entries overwrite each other, which changes no result
    model: play.Model
    board: play.Board
    stop: NDArray[np.bool_]


class _Board(NamedTuple):
    start: int
    guessed: np.uint64
    misses: int


class Lookahead:
    """Plans the tree of one length."""

    def __init__(self, words: Words, letters: int, costs: Floats) -> None:
        self._order = np.argsort(-words.weights, kind="stable").astype(np.int32)
        self._letters, weights = words.take(self._order)
        self._unit = max(1.0, int(weights.sum()) / (1 << 24))
        self._weights = np.ceil(weights / self._unit).astype(np.int32)
        self._held = np.bitwise_or.reduce(np.uint64(1) << self._letters, axis=1)
        found = find_clues(self._letters)
        self._patterns, self._costs = found.pattern, costs
        self._clues = np.repeat(np.arange(letters, dtype=np.int32)[:, None], len(weights), axis=1)
        word, position = np.nonzero(found.of_cell != REPEAT)
        self._clues[self._letters[word, position], word] = found.of_cell[word, position]

    def plan(self, model: play.Model, price: float, reach: Reach) -> Appraised:
        """The tree for this price of a bit, with every node that might be worth its bits."""
        letters, count = self._clues.shape
        rows, ends = np.zeros((2, letters + 2, count), np.int32)
        rows[0], ends[0, 0] = np.arange(count), count
        slots = 1 << min(22, count.bit_length() + 2 + 2 * reach.level)
        space = _Space(
            self._letters, self._weights, self._held, self._clues, self._costs,
            int(self._costs.argmax()),
            price / self._unit, reach.width, sizes(letters), rows, ends,
            np.zeros(len(self._patterns), np.int32), np.zeros(slots, _MEMO),
            model, play.new_board(model), stop_flag(),
        )  # fmt: skip
        nodes = np.zeros(count * (letters + 1), _NODE)
        return self._appraised(
            nodes[: _write(space, _Board(0, np.uint64(0), 0), reach.level, nodes, 0)]
        )

    def _appraised(self, nodes: NDArray[np.void]) -> Appraised:
        breadth_first = np.argsort(nodes["depth"], kind="stable")
        nodes = nodes[breadth_first]
        parent = np.argsort(breadth_first).astype(np.int32)[nodes["parent"]]
        parent[0] = -1
        pattern = self._patterns[nodes["clue"]]

        def of_children(values: Floats) -> Floats:
            return np.bincount(parent[1:], values[1:], len(nodes)).astype(np.float64)

        tree = Tree(
            letter=nodes["letter"].astype(np.int8),
            parent=parent,
            pattern=pattern,
            depth=nodes["depth"].astype(np.uint8),
            misses=nodes["misses"].astype(np.uint8),
            weight=nodes["weight"].astype(np.int64),
            missed=of_children(nodes["weight"] * (pattern == 0)).astype(np.int64),
            word=self._order[nodes["word"]],
            start=np.zeros(len(nodes), np.int32),  # unknown, and not needed once it is appraised
            size=nodes["size"].copy(),
            order=self._order,
        )
        asking = of_children(nodes["falling"]) + np.diff(self._costs)[tree.misses] * tree.missed
        question = np.where(tree.letter == LEAF, -np.inf, nodes["falling"] - asking)
        leaf = nodes["falling"] - nodes["naming"]
        return Appraised(tree, Worth(self._unit * question, self._unit * leaf))


@kernel
def _write(space: _Space, board: _Board, level: int, nodes: NDArray[np.void], at: int) -> int:
    """Fill in node `at`, and its subtree after it. Returns the next free node."""
    node, free = nodes[at], at + 1
    node["depth"], node["misses"] = count_bits(board.guessed), board.misses
    node["size"], node["weight"] = _end(space, board) - board.start, _weight(space, board)
    node["falling"] = _fall(space, board)
    node["letter"], node["naming"], node["word"] = LEAF, np.inf, _first(space, board)
    if node["falling"] <= space.price * _least_bits(space, board):
        return free
    node["naming"], node["word"] = _name(space, board)
    letter = node["letter"] = _solve(space, board, level, np.inf)[1]
    start = board.start
    if letter == LEAF:
        return free
    _split(space, board, letter)
    while start < _end(space, board):
        child = _child(space, board, letter, start)
        nodes[free]["parent"], nodes[free]["clue"] = at, space.clues[letter, _first(space, child)]
        free = _write(space, child, level, nodes, free)
        start = _end(space, child)
    return free


@step
def _solve(space: _Space, board: _Board, level: int, edge: float) -> tuple[float, int]:
    """The least cost of a board whose edge takes so many bits, and the best letter to ask."""
    falling = _fall(space, board)
    if falling <= space.price * _least_bits(space, board):
        return falling, LEAF
    known = _recall(space, board, level)
    if _holds(known, space, board, level):
        return min(falling, space.price * edge + known["cost"]), known["letter"]
    if space.stop[0]:
        raise CancelledError
    blanks = _blanks(space, board)
    leaf_price = space.price * space.sizes.leaf[blanks]
    naming = leaf_price + _name(space, board)[0] if leaf_price < falling else np.inf
    question_price = space.price * (space.sizes.question + space.sizes.size_field)
    best, least = LEAF, np.inf
    letters, trying = _candidates(space, board, level), max(level - 1, 0)
    while letters:
        letter = lowest_bit(wide(letters))
        letters ^= play.bit(letter)
        cost, start = question_price + _split(space, board, letter), board.start
        while start < _end(space, board) and cost < least:
            child = _child(space, board, letter, start)
            cost += _solve(space, child, trying, float(space.sizes.edge[blanks]))[0]
            start = _end(space, child)
        if cost < least:
            best, least = letter, cost
        if not letters and trying < level:
            letters, trying, least = play.bit(best), level, np.inf
    _note(known, space, board, level, min(least, naming), best)
    return min(falling, space.price * edge + min(least, naming)), best


@inlined
def _candidates(space: _Space, board: _Board, level: int) -> np.uint64:
    model, depth = space.model, count_bits(board.guessed)
    hits, present = of_bits(model.scores, np.uint64(0)), np.uint64(0)
    for at in range(board.start, _end(space, board)):
        word = space.rows[depth, at]
        hits = hits + (of_bits(model.scores, space.held[word]) & space.weights[word])
        present |= space.held[word]
    present &= ~board.guessed
    left = present
    for _ in range(space.width if level else 1):
        if left:
            left ^= play.bit(play.best_of(model, hits, of_bits(model.scores, left)))
    if level:
        left &= ~play.bit(_fallback_letter(space, board))
    return present & ~left


@step
def _name(space: _Space, board: _Board) -> tuple[float, int]:
    """The least cost of spelling out one word until the board contradicts it, and that word."""
    depth, end = count_bits(board.guessed), _end(space, board)
    best, least = _first(space, board), np.inf
    if end - board.start > _FEW and space.weights[best] * _FEW < _weight(space, board):
        return least, best
    for at in range(board.start, min(end, board.start + space.width)):
        word, cost, spelt = space.rows[depth, at], 0.0, board
        for position in range(space.letters.shape[1]):
            letter = wide(space.letters[word, position])
            if _end(space, spelt) == spelt.start + 1:
                break
            if not spelt.guessed & play.bit(letter):
                above, start = spelt, spelt.start
                cost += _split(space, above, letter)
                while start < _end(space, above):
                    child = _child(space, above, letter, start)
                    if space.clues[letter, _first(space, child)] == space.clues[letter, word]:
                        spelt = child
                    else:
                        cost += _fall(space, child)
                    start = _end(space, child)
        if cost < least:
            best, least = word, cost
    return least, best


@step
def _fall(space: _Space, board: _Board) -> float:
    """The cost of leaving a board to the fallback."""
    word = _first(space, board)
    if board.misses >= space.most_misses or not space.held[word] & ~board.guessed:
        return 0.0
    known = _recall(space, board, _FALLBACK)
    if _holds(known, space, board, _FALLBACK):
        return float(known["cost"])
    if _end(space, board) == board.start + 1:
        spare = space.most_misses - board.misses
        added = play.play_out(space.model, space.board, space.letters[word], board.guessed, spare)[
            1
        ]
        cost = space.weights[word] * (space.costs[board.misses + added] - space.costs[board.misses])
    else:
        letter = _fallback_letter(space, board)
        cost, start = _split(space, board, letter), board.start
        while start < _end(space, board):
            child = _child(space, board, letter, start)
            cost += _fall(space, child)
            start = _end(space, child)
    _note(known, space, board, _FALLBACK, cost, LEAF)
    return float(cost)


@inlined
def _fallback_letter(space: _Space, board: _Board) -> int:
    return play.guess(space.model, space.board, space.letters[_first(space, board)], board.guessed)


@inlined
def _split(space: _Space, board: _Board, letter: int) -> float:
    """Sort a board's words by their clues into the next depth. Returns the cost of the misses."""
    depth, end, missed = count_bits(board.guessed), _end(space, board), 0
    for at in range(board.start, end):
        word = space.rows[depth, at]
        space.counts[space.clues[letter, word]] -= 1
        missed += space.weights[word] * (space.clues[letter, word] == letter)
    free = board.start
    for at in range(board.start, end):  # a clue's count turns into the place for its next word
        word = space.rows[depth, at]
        clue = space.clues[letter, word]
        if space.counts[clue] < 0:
            space.ends[depth + 1, free] = free - space.counts[clue]
            space.counts[clue], free = free, free - space.counts[clue]
        space.rows[depth + 1, space.counts[clue]] = word
        space.counts[clue] += 1
    free = board.start
    while free < end:
        space.counts[space.clues[letter, space.rows[depth + 1, free]]] = 0
        free = space.ends[depth + 1, free]
    return float(missed * (space.costs[board.misses + 1] - space.costs[board.misses]))


@inlined
def _child(space: _Space, board: _Board, letter: int, start: int) -> _Board:
    word = space.rows[count_bits(board.guessed) + 1, start]
    missed = space.clues[letter, word] == letter
    return _Board(start, board.guessed | play.bit(letter), board.misses + missed)


@inlined
def _first(space: _Space, board: _Board) -> int:
    return wide(space.rows[count_bits(board.guessed), board.start])


@inlined
def _end(space: _Space, board: _Board) -> int:
    return wide(space.ends[count_bits(board.guessed), board.start])


@inlined
def _weight(space: _Space, board: _Board) -> int:
    weight = 0
    for at in range(board.start, _end(space, board)):
        weight += space.weights[space.rows[count_bits(board.guessed), at]]
    return weight


@inlined
def _blanks(space: _Space, board: _Board) -> int:
    word, blanks = _first(space, board), 0
    for position in range(space.letters.shape[1]):
        blanks += not board.guessed & play.bit(wide(space.letters[word, position]))
    return blanks


@inlined
def _least_bits(space: _Space, board: _Board) -> float:
    """No node for this board takes fewer, so it is not worth one if it costs less than these."""
    blanks = _blanks(space, board)
    return float(space.sizes.edge[blanks] + min(space.sizes.leaf[blanks], space.sizes.question))


@inlined
def _recall(space: _Space, board: _Board, level: int) -> np.void:
    """The guesses and any one word tell a board from all others."""
    key = board.guessed * np.uint64(0x9E3779B97F4A7C15) + np.uint64(
        _first(space, board) * 8 + level + 1
    )
    key = (key ^ key >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9) >> np.uint64(32)
    known: np.void = space.memo[key & np.uint64(len(space.memo) - 1)]
    return known


@inlined
def _holds(known: np.void, space: _Space, board: _Board, level: int) -> bool:
    same = known["guessed"] == board.guessed and known["word"] == _first(space, board) + 1
    return bool(same and known["level"] == level)


@inlined
def _note(
    known: np.void, space: _Space, board: _Board, level: int, cost: float, letter: int
) -> None:
    known["guessed"], known["word"] = board.guessed, _first(space, board) + 1
    known["level"], known["cost"], known["letter"] = level, cost, letter
