"""A lower bound on the weight lost, from a game in which the guesser forgets its misses.

Here a state is only a board and the lives left, so there are few enough to solve them all. On
each board the guesser assigns a different letter to each life, and collects what every one of them
wins, even words that an earlier letter would have taken. No real tree wins more: on a board it
tries different letters until one hits, each with a life fewer, and then wins no more than could be
won of all the words that fit the new board. It also loses at least what one letter's hits lose.

A word may so be won twice, which weakens the bound. But any prices up to the words' weights give a
valid bound too, so subgradient steps lower the prices of such words: a Lagrangian relaxation.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import kernel, step
from treegen.core.lexicon import MAX_LETTERS, MAX_TOTAL_WEIGHT, Words

Integers = NDArray[np.int64]

_MOST_LENGTH = 4  # longer words have too many routes to be won by, and too many boards
_MOST_ROUNDS, _MOST_WORDS = 400, 1 << 16
_ROUNDS_WANTED = 60  # light words are left out, until the work allows so many
_FIRST_STEP, _LAST_STEP, _MOMENTUM = 0.6, 0.015, 0.5
_FAR = 1 << 62


class _Boards(NamedTuple):
    """Every board that some word can show. The blank one is first, and children follow parents."""

    size: Integers  # by board: the words that fit it
    moves: Integers  # board b has moves number moves[b] to moves[b + 1], one for each letter
    hits: Integers  # move m leads to children[hits[m] : hits[m + 1]]
    children: Integers
    word: Integers  # with `board`, each word and each board that it fits
    board: Integers


def is_promising(words: Words, lives: int) -> bool:
    """Whether the words are many, beside the most of this length that any tree can win."""
    count, length = words.letters.shape
    return bool(length <= _MOST_LENGTH and math.perm(lives + length - 1, length) <= 2 * count)


def relaxed_bounds(words: Words, lives: int, work: int) -> Iterator[int]:
    """A lower bound from each round. A round's work is one for each word and board that it fits."""
    length = words.letters.shape[1]
    count = min(len(words.weights), max((work >> length) // _ROUNDS_WANTED, 1), _MOST_WORDS)
    words = words.take(np.argsort(-words.weights, kind="stable")[:count])
    boards, rounds = _boards(words.letters), min((work >> length) // count, _MOST_ROUNDS)
    scale = MAX_TOTAL_WEIGHT // int(words.weights.sum())
    weights = words.weights * scale
    prices = np.minimum(weights, weights[count // 8]).astype(np.float64)
    direction = np.zeros(count)
    for done in range(rounds):
        slope = np.zeros(count, np.int64)
        lost, used = np.zeros((2, len(boards.size), lives + 1), np.int64)
        scratch = np.zeros((lives + 7, MAX_LETTERS + 1), np.int64)
        _solve(boards, np.minimum(prices.astype(np.int64), weights), lost, used, scratch, slope)
        yield -(-int(lost[0, lives]) // scale)
        direction = _MOMENTUM * direction + (1 - _MOMENTUM) * np.maximum(slope, -4)
        change = direction * (_LAST_STEP + _FIRST_STEP * (1 - done / rounds) ** 2)
        prices = np.minimum(prices * (1 + change.clip(0)) / (1 - change.clip(None, 0)), weights)


def _boards(letters: NDArray[np.uint8]) -> _Boards:
    places = np.arange(letters.shape[1])
    shown = np.arange(1 << len(places))  # sets of places, as masks
    twins = (letters[:, :, None] == letters[:, None, :]) @ (1 << places)
    among = shown >> places[:, None] & 1
    fits = np.bitwise_or.reduce(twins[:, :, None] * among, axis=1) == shown
    word, mask = np.nonzero(fits)
    keys = ((letters + np.int64(1) << 7 * places) @ among)[fits]
    _, one, board, size = np.unique(keys, True, True, True)
    number = np.zeros(fits.shape, np.int64)
    number[fits] = board
    # A board has a parent for each letter on it. A board that only one word fits needs no moves.
    child, place = np.nonzero(among.T[mask[one]] & (twins[word[one]] % (1 << places) == 0))
    row = word[one][child]
    parent = number[row, mask[one][child] & ~twins[row, place]]
    move = (parent * MAX_LETTERS + letters[row, place])[size[parent] > 1]
    order = np.argsort(move, kind="stable")
    children = child[size[parent] > 1][order]
    move, hits = np.unique(move[order], return_index=True)
    moves = np.searchsorted(move, np.arange(len(size) + 1) * MAX_LETTERS)
    return _Boards(size, moves, np.append(hits, len(children)), children, word, board)


@kernel
def _solve(
    boards: _Boards,
    prices: Integers,
    lost: Integers,
    used: Integers,
    scratch: Integers,
    slope: Integers,
) -> None:
    """Fill in `lost[board, lives]`, and the slope of the blank board's loss by each word's price.

    `used` counts how often each entry of `lost` is a term of that loss. With no lives, all is lost.
    """
    most = lost.shape[1] - 1
    for at in range(len(boards.word)):
        lost[boards.board[at], 0] += prices[boards.word[at]]
    for board in range(len(lost) - 1, -1, -1):
        for lives in range(1, min(most + 1, boards.size[board])):
            lost[board, lives] = _least_loss(boards, lost, scratch, board, lives)[0]
    used[0, most] = 1
    for board in range(len(lost)):
        top = most
        while top and not (used[board, top] and lost[board, top]):
            top -= 1
        for lives in range(1, top + 1):
            loss, gift = _least_loss(boards, lost, scratch, board, lives)
            times = used[board, lives] if loss else 0
            used[board, 0] += 0 if gift else times
            for move in range(boards.moves[board], boards.moves[board + 1]):
                column = move - boards.moves[board] + 1
                life = lives * (column == gift) if gift else scratch[_LIFE, column]
                for at in range(boards.hits[move], boards.hits[move + 1] if life else 0):
                    used[boards.children[at], life] += times
                    used[boards.children[at], 0] -= 0 if gift else times
    for at in range(len(boards.word)):
        slope[boards.word[at]] += used[boards.board[at], 0]


# The scratch table has a column for each of a board's moves, from 1. Row n, from 1, is what each
# wins with n lives. These rows are the Hungarian method's; _LIFE_PRICE has a column for each life.
_LIFE, _LIFE_PRICE, _MOVE_PRICE, _SLACK, _VIA, _SEEN = range(-6, 0)


@step
def _least_loss(
    boards: _Boards, lost: Integers, scratch: Integers, board: int, lives: int
) -> tuple[int, int]:
    """A board's loss, and the move whose hits alone lose as much, or 0. Lives must rise from 1."""
    first = boards.moves[board]
    count = boards.moves[board + 1] - first
    if lives == 1:
        for column in range(max(count, lost.shape[1] - 1) + 1):
            scratch[_LIFE, column] = scratch[_LIFE_PRICE, column] = scratch[_MOVE_PRICE, column] = 0
    loss = gift = 0
    for column in range(1, count + 1):
        at_risk = losing = 0
        for at in range(boards.hits[first + column - 1], boards.hits[first + column]):
            at_risk += lost[boards.children[at], 0]
            losing += lost[boards.children[at], lives]
        scratch[lives, column] = at_risk - losing
        if losing > loss:
            loss, gift = losing, column
    if count <= lives:  # every letter can be tried, and the last life is never lost
        return loss, gift
    unwon = lost[board, 0] - _assign(scratch, lives, count)
    return (unwon, 0) if unwon > loss else (loss, gift)


@step
def _assign(table: Integers, life: int, count: int) -> int:
    """Add a life to the best assignment of moves to lives, by a shortest augmenting path.

    Returns what the assignment wins.
    """
    for column in range(count + 1):
        table[_SLACK, column], table[_SEEN, column] = _FAR, 0
    table[_LIFE, 0], end = life, 0
    while table[_LIFE, end]:
        table[_SEEN, end], row, least, nearest = 1, table[_LIFE, end], _FAR, 0
        for column in range(1, count + 1):
            if not table[_SEEN, column]:
                slack = table[_LIFE_PRICE, row] + table[_MOVE_PRICE, column] - table[row, column]
                if slack < table[_SLACK, column]:
                    table[_SLACK, column], table[_VIA, column] = slack, end
                if table[_SLACK, column] < least:
                    least, nearest = table[_SLACK, column], column
        for column in range(count + 1):
            if table[_SEEN, column]:
                table[_LIFE_PRICE, table[_LIFE, column]] -= least
                table[_MOVE_PRICE, column] += least
            else:
                table[_SLACK, column] -= least
        end = nearest
    while end:
        table[_LIFE, end] = table[_LIFE, table[_VIA, end]]
        end = table[_VIA, end]
    return -int(table[_MOVE_PRICE, 0])
