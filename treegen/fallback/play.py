"""Play the fallback in compiled code, letter for letter as player/table.py does."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import inlined, kernel
from treegen.core.lexicon import MAX_LENGTH, MAX_LETTERS
from treegen.core.own_player import FALLS, MAX_SPAN, WHOLE, WINDOW_KINDS
from treegen.fallback.scores import Fallback

MOST_WINDOWS = 15
_WEIGHT_OF_GAP = np.array([FALLS[gap & 3] >> (gap >> 2) for gap in range(256)], np.uint32)


class Model(NamedTuple):
    scores: NDArray[np.uint8]  # [row, letter], padded to whole 64-bit words
    lanes: NDArray[np.uint64]  # the same memory, to add eight scores at a time
    order: NDArray[np.uint8]
    span: int


class Board(NamedTuple):
    """A game in progress, and room to work out its next guess."""

    cells: NDArray[np.uint32]  # the board, with MAX_SPAN edge cells on either side
    unguessed: NDArray[np.uint8]  # by letter: 255 or 0, to be used as a mask
    rows: NDArray[np.uint32]  # of the windows around the blank at hand
    sums: NDArray[np.uint8]  # by letter, of those rows
    sum_lanes: NDArray[np.uint64]  # the same memory
    shares: NDArray[np.uint32]  # by letter, of the blank at hand
    scores: NDArray[np.uint32]  # by letter, over all blanks


def new_model(fallback: Fallback) -> Model:
    letters = len(fallback.order)
    scores = np.zeros((len(fallback.scores), (letters + 7) // 8 * 8), np.uint8)
    scores[:, : fallback.scores.shape[1]] = fallback.scores
    order = np.array(list(fallback.order), np.uint8)
    return Model(scores, scores.view(np.uint64), order, fallback.span)


def new_board() -> Board:
    sums = np.zeros(MAX_LETTERS, np.uint8)
    return Board(
        cells=np.zeros(MAX_LENGTH + 2 * MAX_SPAN, np.uint32),
        unguessed=np.zeros(MAX_LETTERS, np.uint8),
        rows=np.zeros(MOST_WINDOWS, np.uint32),
        sums=sums,
        sum_lanes=sums.view(np.uint64),
        shares=np.zeros(MAX_LETTERS, np.uint32),
        scores=np.zeros(MAX_LETTERS, np.uint32),
    )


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
    _finish(model, new_board(), words, guessed, spare, misses)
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
        word = words[game]
        blanks = set_up(model, board, word, guessed[game])
        while blanks and misses[game] < spare[game]:
            score_letters(model, board, len(word))
            letter = take_best(model, board)
            guessed[game] |= np.uint64(1) << np.uint64(letter)
            shown = reveal(board, word, letter)
            blanks -= shown
            misses[game] += shown == 0


@inlined
def set_up(model: Model, board: Board, word: NDArray[np.uint8], guessed: np.uint64) -> int:
    """Lay out the board that a word shows after some guesses. Returns its number of blanks."""
    letters, blanks = len(model.order), 0
    for letter in range(letters):
        board.unguessed[letter] = 0 if guessed >> np.uint64(letter) & np.uint64(1) else 255
        board.scores[letter] = 0
    for at in range(MAX_SPAN):
        board.cells[at] = board.cells[MAX_SPAN + len(word) + at] = letters + 1
    for at in range(len(word)):
        hidden = board.unguessed[word[at]] != 0
        board.cells[MAX_SPAN + at] = letters if hidden else word[at]
        blanks += hidden
    return blanks


@inlined
def reveal(board: Board, word: NDArray[np.uint8], letter: int) -> int:
    """Show a letter on the board, and return how many cells it fills."""
    shown = 0
    for at in range(len(word)):
        if word[at] == letter:
            board.cells[MAX_SPAN + at] = letter
            shown += 1
    return shown


@inlined
def score_letters(model: Model, board: Board, length: int) -> None:
    for at in range(length if len(model.scores) else 0):
        if board.cells[MAX_SPAN + at] == len(model.order):
            share_blank(model, board, at, length)


@inlined
def take_best(model: Model, board: Board) -> int:
    """The unguessed letter with the highest score. It becomes guessed, and the scores clear."""
    best, best_score = 0, -1
    for letter in model.order:
        if board.unguessed[letter] and np.int64(board.scores[letter]) > best_score:
            best, best_score = letter, board.scores[letter]
        board.scores[letter] = 0
    board.unguessed[best] = 0
    return best


@inlined
def share_blank(model: Model, board: Board, at: int, length: int) -> int:
    """Share one blank among the letters, and add that to their scores. Returns the rows read."""
    windows = _find_rows(model, board, MAX_SPAN + at, length)
    for lane in range(model.lanes.shape[1]):
        lane_sum = np.uint64(0)
        for window in range(windows):
            lane_sum += model.lanes[board.rows[window], lane]
        board.sum_lanes[lane] = lane_sum
    top, total = np.uint8(0), np.uint32(0)
    for letter in range(model.scores.shape[1]):
        top = max(top, board.sums[letter] & board.unguessed[letter])
    for letter in range(len(model.order)):
        weight = _WEIGHT_OF_GAP[np.uint8(top - board.sums[letter])]
        board.shares[letter] = weight * (board.unguessed[letter] & np.uint8(1))
        total += board.shares[letter]
    scale = np.uint32(1 << 28) // np.uint32(total)
    for letter in range(model.scores.shape[1]):
        board.shares[letter] = np.uint32(board.shares[letter] * scale) >> np.uint32(16)
        board.scores[letter] += board.shares[letter]
    return windows


@inlined
def _find_rows(model: Model, board: Board, at: int, length: int) -> int:
    base, rows = len(model.order) + 2, np.uint32(len(model.scores))
    windows, before = 0, 0
    for left in range(model.span + 1):
        if left:
            before = before * base + board.cells[np.uint32(at - left)]
        code = before
        for right in range(model.span + 1 - left):
            if right:
                code = code * base + board.cells[np.uint32(at + right)]
            key = (code if windows else length) * WINDOW_KINDS + 5 * left + right
            board.rows[np.uint32(windows)] = np.uint32(key) % rows
            windows += 1
    return windows


def regrets(
    model: Model, words: NDArray[np.uint8], guessed: NDArray[np.uint64], letters: NDArray[np.uint8]
) -> NDArray[np.float64]:
    """By word, how much likelier the table thinks its own guess than a given letter."""
    scores = np.zeros((len(words), 2), np.uint32)
    _compare(model, new_board(), words, guessed, letters, scores)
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
        set_up(model, board, words[game], guessed[game])
        score_letters(model, board, words.shape[1])
        scores[game, 0], scores[game, 1] = board.scores[letters[game]], board.scores.max()
