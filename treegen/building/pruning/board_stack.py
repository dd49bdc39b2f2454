"""The boards of a rollout: their words, how a guess splits them, and a memo of their costs.

A board's words are `rows[depth, start:end]`, heaviest first, where `depth` counts its guesses.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.building.pruning.worth import Floats
from treegen.core.jit import inlined
from treegen.core.native import count_bits, wide
from treegen.fallback import play
from treegen.format.encode import Sizes

MEMO = np.dtype(
    [("guessed", "u8"), ("cost", "f8"), ("word", "i4"), ("level", "i1"), ("letter", "i1")],
    align=True,
)


class Space(NamedTuple):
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


class Board(NamedTuple):
    start: int
    guessed: np.uint64
    misses: int


@inlined
def split(space: Space, board: Board, letter: int) -> float:
    """Sort a board's words by their clues into the next depth. Returns the cost of the misses."""
    depth, end, missed = count_bits(board.guessed), end_of(space, board), 0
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
def child_of(space: Space, board: Board, letter: int, start: int) -> Board:
    word = space.rows[count_bits(board.guessed) + 1, start]
    missed = space.clues[letter, word] == letter
    return Board(start, board.guessed | play.bit(letter), board.misses + missed)


@inlined
def heaviest(space: Space, board: Board) -> int:
    return wide(space.rows[count_bits(board.guessed), board.start])


@inlined
def end_of(space: Space, board: Board) -> int:
    return wide(space.ends[count_bits(board.guessed), board.start])


@inlined
def weight_of(space: Space, board: Board) -> int:
    weight = 0
    for at in range(board.start, end_of(space, board)):
        weight += space.weights[space.rows[count_bits(board.guessed), at]]
    return weight


@inlined
def blanks_of(space: Space, board: Board) -> int:
    word, blanks = heaviest(space, board), 0
    for position in range(space.letters.shape[1]):
        blanks += not board.guessed & play.bit(wide(space.letters[word, position]))
    return blanks


@inlined
def recall(space: Space, board: Board, level: int) -> np.void:
    """The guesses and any one word tell a board from all others."""
    tag = np.uint64(heaviest(space, board) * 8 + level + 1)
    key = board.guessed * np.uint64(0x9E3779B97F4A7C15) + tag
    key = (key ^ key >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9) >> np.uint64(32)
    known: np.void = space.memo[key & np.uint64(len(space.memo) - 1)]
    return known


@inlined
def holds(known: np.void, space: Space, board: Board, level: int) -> bool:
    same = known["guessed"] == board.guessed and known["word"] == heaviest(space, board) + 1
    return bool(same and known["level"] == level)


@inlined
def note(known: np.void, space: Space, board: Board, level: int, cost: float, letter: int) -> None:
    known["guessed"], known["word"] = board.guessed, heaviest(space, board) + 1
    known["level"], known["cost"], known["letter"] = level, cost, letter
