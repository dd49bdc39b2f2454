"""Play the fallback in compiled code, letter for letter as player/table.py does."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import inlined, kernel, spells
from treegen.core.lanes import Lanes, Rows, as_rows, at_most, greatest, load, of_bits, total
from treegen.core.lexicon import MAX_LENGTH, MAX_LETTERS
from treegen.core.native import lowest_bit, wide
from treegen.core.own_player import FALLS, MAX_SPAN, WHOLE, WINDOW_KINDS
from treegen.fallback.scores import Fallback

_MOST_WINDOWS = 15
_KEY_BITS = 29
_ONE = np.uint64(1)


class Model(NamedTuple):
    scores: Rows  # of the table, padded to 32 or 64 letters
    precedence: Rows  # one row: higher for a letter that is earlier in the order
    order: NDArray[np.uint8]
    span: int
    reciprocal: int  # key * reciprocal >> shift is key // rows, without a division
    shift: int


class Board(NamedTuple):
    """Room to work out a guess."""

    cells: NDArray[np.uint32]  # the board, with MAX_SPAN edge cells on either side
    rows: NDArray[np.uint32]  # of the windows around the blank at hand


def new_model(fallback: Fallback) -> Model:
    rows, letters = len(fallback.scores), len(fallback.order)
    scores = np.zeros((rows, 32 if letters <= 32 else MAX_LETTERS), np.uint8)
    scores[:, : fallback.scores.shape[1]] = fallback.scores
    order = np.array(list(fallback.order), np.uint8)
    precedence = np.zeros((1, scores.shape[1]), np.uint8)
    precedence[0, order] = np.arange(letters)[::-1]
    shift = _KEY_BITS + rows.bit_length()
    reciprocal = (1 << shift) // max(rows, 1) + 1
    return Model(as_rows(scores), as_rows(precedence), order, fallback.span, reciprocal, shift)


def new_board() -> Board:
    return Board(np.zeros(MAX_LENGTH + 2 * MAX_SPAN, np.uint32), np.zeros(_MOST_WINDOWS, np.uint32))


def finish(
    model: Model,
    words: NDArray[np.uint8],
    guessed: NDArray[np.uint64],
    spare: NDArray[np.uint8] | None = None,
) -> tuple[NDArray[np.uint64], NDArray[np.uint8]]:
    """Finish each word's game from the letters already guessed, bit n being letter n.

    A game is given up after its `spare` misses. Returns all its guesses, and the added misses.
    """
    guessed, misses = guessed.copy(), np.zeros(len(words), np.uint8)
    spare = np.full(len(words), MAX_LETTERS, np.uint8) if spare is None else spare
    for some in spells(len(words), 1 << 16):
        _finish(model, new_board(), words[some], guessed[some], spare[some], misses[some])
    return guessed, misses


@kernel
def _finish(
    model: Model,
    board: Board,
    words: NDArray[np.uint8],
    guessed: NDArray[np.uint64],
    spare: NDArray[np.uint8],
    misses: NDArray[np.uint8],
) -> None:
    for game in range(len(words)):
        held = letters_of(words[game])
        while held & ~guessed[game] and misses[game] < spare[game]:
            letter = bit(guess(model, board, words[game], guessed[game]))
            guessed[game] |= letter
            misses[game] += not held & letter


@inlined
def bit(letter: int) -> np.uint64:
    return _ONE << np.uint64(letter)


@inlined
def letters_of(word: NDArray[np.uint8]) -> np.uint64:
    held = np.uint64(0)
    for at in range(len(word)):
        held |= _ONE << np.uint64(word[at])
    return held


@inlined
def guess(model: Model, board: Board, word: NDArray[np.uint8], guessed: np.uint64) -> int:
    """The fallback's next letter, on the board that a word shows after some guesses."""
    return best_of(model, _score_letters(model, board, word, guessed), unguessed_of(model, guessed))


@inlined
def _score_letters(
    model: Model, board: Board, word: NDArray[np.uint8], guessed: np.uint64
) -> Lanes:
    unguessed = unguessed_of(model, guessed)
    scores = unguessed & 0
    if len(model.scores):
        blanks = set_up(model, board, word, guessed)
        while blanks:
            windows = find_rows(model, board, lowest_bit(blanks), len(word))
            scores = scores + share_blank(model, board, windows, unguessed)
            blanks &= blanks - 1
    return scores


@inlined
def unguessed_of(model: Model, guessed: np.uint64) -> Lanes:
    """A mask of the alphabet's other letters."""
    alphabet = ~np.uint64(0) >> np.uint64(MAX_LETTERS - len(model.order))
    return of_bits(model.scores, alphabet & ~guessed)


@inlined
def set_up(model: Model, board: Board, word: NDArray[np.uint8], guessed: np.uint64) -> int:
    """Lay out the board that a word shows. Returns its blanks, bit n being position n."""
    letters, blanks = len(model.order), 0
    for at in range(MAX_SPAN):
        board.cells[at] = board.cells[np.uint32(MAX_SPAN + len(word) + at)] = letters + 1
    for at in range(len(word)):
        hidden = wide(~guessed >> np.uint64(word[at]) & _ONE)
        board.cells[MAX_SPAN + at] = word[at] + (letters - word[at]) * hidden
        blanks |= hidden << at
    return blanks


@inlined
def best_of(model: Model, scores: Lanes, unguessed: Lanes) -> int:
    """The unguessed letter with the highest score; of equals, the first in the order."""
    best = greatest((scores * MAX_LETTERS + load(model.precedence, 0)) & unguessed)
    return wide(model.order[len(model.order) - 1 - (best & (MAX_LETTERS - 1))])


@inlined
def share_blank(model: Model, board: Board, windows: int, unguessed: Lanes) -> Lanes:
    """Each letter's share of the blank whose rows were just found."""
    sums = load(model.scores, board.rows[0])
    for window in range(1, windows):
        sums = sums + load(model.scores, board.rows[window])
    gaps = ((sums - greatest(sums & unguessed)) * -1) & unguessed
    odd, high = gaps & 1, gaps >> 1 & 1
    falls = (  # FALLS[gaps & 3]
        odd * (FALLS[1] - FALLS[0])
        + high * (FALLS[2] - FALLS[0])
        + (odd & high) * (FALLS[3] - FALLS[2] - FALLS[1] + FALLS[0])
        + FALLS[0]
    )
    weights = falls >> at_most(gaps >> 2, 31) & unguessed
    shares: Lanes = weights * wide(np.uint32(1 << 28) // np.uint32(total(weights))) >> 16
    return shares


@inlined
def find_rows(model: Model, board: Board, position: int, length: int) -> int:
    """Find the table's row for each window around a blank. Returns how many there are."""
    at, base = MAX_SPAN + position, len(model.order) + 2
    windows, before = 0, 0
    for left in range(MAX_SPAN + 1):  # fixed, so that both loops unroll
        if left:
            before = before * base + board.cells[np.uint32(at - left)]
        code = before
        for right in range(MAX_SPAN + 1):
            if left + right > min(model.span, MAX_SPAN):
                break
            if right:
                code = code * base + board.cells[np.uint32(at + right)]
            key = (code if left or right else length) * WINDOW_KINDS + 5 * left + right
            row = key - (key * model.reciprocal >> model.shift) * len(model.scores)
            board.rows[np.uint32(windows)] = row
            windows += 1
    return windows


def regrets(
    model: Model, words: NDArray[np.uint8], guessed: NDArray[np.uint64], letters: NDArray[np.uint8]
) -> NDArray[np.float64]:
    """By word, how much likelier the table thinks its own guess than a given letter."""
    scores = np.zeros((len(words), 2), np.uint32)
    for some in spells(len(words), 1 << 16):
        _compare(model, new_board(), words[some], guessed[some], letters[some], scores[some])
    # With a score of s blanks, the chance of a miss is about e^-s; this stays clear of libm.
    missing = (1 + scores / (4 * WHOLE)) ** 2
    chances: NDArray[np.float64] = 1 / (missing * missing)
    return chances[:, 0] - chances[:, 1]


@kernel
def _compare(
    model: Model,
    board: Board,
    words: NDArray[np.uint8],
    guessed: NDArray[np.uint64],
    letters: NDArray[np.uint8],
    scores: NDArray[np.uint32],
) -> None:
    for game in range(len(words)):
        found = _score_letters(model, board, words[game], guessed[game])
        scores[game, 0] = total(found & of_bits(model.scores, bit(letters[game])))
        scores[game, 1] = greatest(found)
