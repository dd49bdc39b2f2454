"""The cost of a board in lost games and bits together, by a nested rollout.

At each board the choice is to leave the words to the fallback, to name one of them, or to ask a
letter. At level 0 the letter is the likeliest. At each level above, several letters are compared
at the level below, and the best is followed.
"""

from concurrent.futures import CancelledError

import numpy as np
from numpy.typing import NDArray

from treegen.building.pruning.board_stack import (
    Board,
    Space,
    blanks_of,
    child_of,
    end_of,
    heaviest,
    holds,
    note,
    recall,
    split,
    weight_of,
)
from treegen.core.jit import inlined, kernel, step
from treegen.core.lanes import of_bits
from treegen.core.native import count_bits, lowest_bit, wide
from treegen.core.tree import LEAF
from treegen.fallback import play

_FEW = 8  # a leaf is tried for so few words, or for a word with one part in so many of the weight
_FALLBACK = -1  # as a level
NODE = np.dtype(
    [(name, "i4") for name in ("letter", "parent", "clue", "depth", "misses", "word", "size")]
    + [(name, "f8") for name in ("weight", "falling", "naming")]
)


@kernel
def write(space: Space, board: Board, level: int, nodes: NDArray[np.void], at: int) -> int:
    """Fill in node `at`, and its subtree after it. Returns the next free node."""
    node, free = nodes[at], at + 1
    node["depth"], node["misses"] = count_bits(board.guessed), board.misses
    node["size"], node["weight"] = end_of(space, board) - board.start, weight_of(space, board)
    node["falling"] = _fall(space, board)
    node["letter"], node["naming"], node["word"] = LEAF, np.inf, heaviest(space, board)
    if node["falling"] <= space.price * _least_bits(space, board):
        return free
    node["naming"], node["word"] = _name(space, board)
    letter = node["letter"] = _solve(space, board, level, np.inf)[1]
    start = board.start
    if letter == LEAF:
        return free
    split(space, board, letter)
    while start < end_of(space, board):
        child = child_of(space, board, letter, start)
        nodes[free]["parent"], nodes[free]["clue"] = at, space.clues[letter, heaviest(space, child)]
        free = write(space, child, level, nodes, free)
        start = end_of(space, child)
    return free


@step
def _solve(space: Space, board: Board, level: int, edge: float) -> tuple[float, int]:
    """The least cost of a board whose edge takes so many bits, and the best letter to ask."""
    falling = _fall(space, board)
    if falling <= space.price * _least_bits(space, board):
        return falling, LEAF
    known = recall(space, board, level)
    if holds(known, space, board, level):
        return min(falling, space.price * edge + known["cost"]), known["letter"]
    if space.stop[0]:
        raise CancelledError
    blanks = blanks_of(space, board)
    leaf_price = space.price * space.sizes.leaf[blanks]
    naming = leaf_price + _name(space, board)[0] if leaf_price < falling else np.inf
    question_price = space.price * (space.sizes.question + space.sizes.size_field)
    best, least = LEAF, np.inf
    letters, trying = _candidates(space, board, level), max(level - 1, 0)
    while letters:
        letter = lowest_bit(wide(letters))
        letters ^= play.bit(letter)
        cost, start = question_price + split(space, board, letter), board.start
        while start < end_of(space, board) and cost < least:
            child = child_of(space, board, letter, start)
            cost += _solve(space, child, trying, float(space.sizes.edge[blanks]))[0]
            start = end_of(space, child)
        if cost < least:
            best, least = letter, cost
        if not letters and trying < level:
            letters, trying, least = play.bit(best), level, np.inf
    note(known, space, board, level, min(least, naming), best)
    return min(falling, space.price * edge + min(least, naming)), best


@inlined
def _candidates(space: Space, board: Board, level: int) -> np.uint64:
    model, depth = space.model, count_bits(board.guessed)
    hits, present = of_bits(model.scores, np.uint64(0)), np.uint64(0)
    for at in range(board.start, end_of(space, board)):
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
def _name(space: Space, board: Board) -> tuple[float, int]:
    """The least cost of spelling out one word until the board contradicts it, and that word."""
    depth, end = count_bits(board.guessed), end_of(space, board)
    best, least = heaviest(space, board), np.inf
    if end - board.start > _FEW and space.weights[best] * _FEW < weight_of(space, board):
        return least, best
    for at in range(board.start, min(end, board.start + space.width)):
        word, cost, spelt = space.rows[depth, at], 0.0, board
        for position in range(space.letters.shape[1]):
            letter = wide(space.letters[word, position])
            if end_of(space, spelt) == spelt.start + 1:
                break
            if not spelt.guessed & play.bit(letter):
                above, start = spelt, spelt.start
                cost += split(space, above, letter)
                while start < end_of(space, above):
                    child = child_of(space, above, letter, start)
                    if space.clues[letter, heaviest(space, child)] == space.clues[letter, word]:
                        spelt = child
                    else:
                        cost += _fall(space, child)
                    start = end_of(space, child)
        if cost < least:
            best, least = word, cost
    return least, best


@step
def _fall(space: Space, board: Board) -> float:
    """The cost of leaving a board to the fallback."""
    word = heaviest(space, board)
    if board.misses >= space.most_misses or not space.held[word] & ~board.guessed:
        return 0.0
    known = recall(space, board, _FALLBACK)
    if holds(known, space, board, _FALLBACK):
        return float(known["cost"])
    if end_of(space, board) == board.start + 1:
        spare = space.most_misses - board.misses
        spelling = space.letters[word]
        _, added = play.play_out(space.model, space.board, spelling, board.guessed, spare)
        cost = space.weights[word] * (space.costs[board.misses + added] - space.costs[board.misses])
    else:
        letter = _fallback_letter(space, board)
        cost, start = split(space, board, letter), board.start
        while start < end_of(space, board):
            child = child_of(space, board, letter, start)
            cost += _fall(space, child)
            start = end_of(space, child)
    note(known, space, board, _FALLBACK, cost, LEAF)
    return float(cost)


@inlined
def _fallback_letter(space: Space, board: Board) -> int:
    word = space.letters[heaviest(space, board)]
    return play.guess(space.model, space.board, word, board.guessed)


@inlined
def _least_bits(space: Space, board: Board) -> float:
    """No node for this board takes fewer, so it is not worth one if it costs less than these."""
    blanks = blanks_of(space, board)
    return float(space.sizes.edge[blanks] + min(space.sizes.leaf[blanks], space.sizes.question))
