"""Play the fallback in compiled code, letter for letter as player/table.py does."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from player.table import FALLS, WHOLE, WINDOW_KINDS
from player.treefile import MAX_SPAN
from treegen.core.jit import batches, inlined, kernel
from treegen.core.lanes import Lanes, Rows, as_rows, at_most, greatest, load, of_bits, store, total
from treegen.core.lexicon import MAX_LENGTH, MAX_LETTERS
from treegen.core.native import lowest_bit, wide
from treegen.fallback.scores import Fallback

_KEY_BITS = 29
_ONE = np.uint64(1)


class TableModel(NamedTuple):
    scores: Rows  # of the table, padded to 32 or 64 letters
    precedence: Rows  # one row: higher for a letter that is earlier in the order
    order: NDArray[np.uint8]
    span: int
    windows: int  # around a blank
    reciprocal: int  # key * reciprocal >> shift is key // rows, without a division
    shift: int


class Workspace(NamedTuple):
    """Room to work out a guess."""

    cells: NDArray[np.uint32]  # the board, with MAX_SPAN edge cells on either side
    rows: NDArray[np.uint32]  # [position, window]: what the table read for a blank
    shares: Rows  # by position: how it shared that blank among the letters


def new_model(fallback: Fallback) -> TableModel:
    rows, letters = len(fallback.scores), len(fallback.order)
    scores = np.zeros((rows, 32 if letters <= 32 else MAX_LETTERS), np.uint8)
    scores[:, : fallback.scores.shape[1]] = fallback.scores
    order = np.array(list(fallback.order), np.uint8)
    precedence = np.zeros((1, scores.shape[1]), np.uint8)
    precedence[0, order] = np.arange(letters)[::-1]
    shift = _KEY_BITS + rows.bit_length()
    reciprocal = (1 << shift) // max(rows, 1) + 1
    span, windows = fallback.span, (fallback.span + 1) * (fallback.span + 2) // 2
    return TableModel(as_rows(scores), as_rows(precedence), order, span, windows, reciprocal, shift)


def new_workspace(model: TableModel) -> Workspace:
    return Workspace(
        np.zeros(MAX_LENGTH + 2 * MAX_SPAN, np.uint32),
        np.zeros((MAX_LENGTH, model.windows), np.uint32),
        as_rows(np.zeros((MAX_LENGTH, model.scores["lanes"].shape[1]), np.uint16)),
    )


def finish(
    model: TableModel, words: NDArray[np.uint8], guessed: NDArray[np.uint64]
) -> tuple[NDArray[np.uint64], NDArray[np.uint8]]:
    """Finish each word's game from the letters already guessed, bit n being letter n.

    Returns all its guesses, and the added misses.
    """
    guessed, misses = guessed.copy(), np.zeros(len(words), np.uint8)
    for some in batches(len(words), 1 << 16):
        _finish(model, new_workspace(model), words[some], guessed[some], misses[some])
    return guessed, misses


@kernel
def _finish(
    model: TableModel,
    work: Workspace,
    words: NDArray[np.uint8],
    guessed: NDArray[np.uint64],
    misses: NDArray[np.uint8],
) -> None:
    for game in range(len(words)):
        guessed[game], misses[game] = play_out(model, work, words[game], guessed[game], MAX_LETTERS)


@inlined
def play_out(
    model: TableModel, work: Workspace, word: NDArray[np.uint8], guessed: np.uint64, spare: int
) -> tuple[np.uint64, int]:
    """One game of `finish`, which is given up after its `spare` misses."""
    held, misses = letters_of(word), 0
    while held & ~guessed and misses < spare:
        letter = bit(guess(model, work, word, guessed))
        guessed |= letter
        misses += not held & letter
    return guessed, misses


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
def guess(model: TableModel, work: Workspace, word: NDArray[np.uint8], guessed: np.uint64) -> int:
    """The fallback's next letter, on the board that a word shows after some guesses."""
    scores = score_letters(model, work, word, guessed)[0]
    return best_of(model, scores, unguessed_of(model, guessed))


@inlined
def score_letters(
    model: TableModel, work: Workspace, word: NDArray[np.uint8], guessed: np.uint64
) -> tuple[Lanes, int]:
    """Each letter's shares of all blanks; and those blanks, bit n being position n."""
    unguessed = unguessed_of(model, guessed)
    scores = unguessed & 0
    blanks = left = _set_up(model, work, word, guessed) if len(model.scores) else 0
    while left:
        at = lowest_bit(left)
        _find_rows(model, work, at, len(word))
        shares = _share_blank(model, work, at, unguessed)
        store(work.shares, at, shares)
        scores = scores + shares
        left &= left - 1
    return scores, blanks


@inlined
def unguessed_of(model: TableModel, guessed: np.uint64) -> Lanes:
    """A mask of the alphabet's other letters."""
    alphabet = ~np.uint64(0) >> np.uint64(MAX_LETTERS - len(model.order))
    return of_bits(model.scores, alphabet & ~guessed)


@inlined
def _set_up(model: TableModel, work: Workspace, word: NDArray[np.uint8], guessed: np.uint64) -> int:
    """Lay out the board that a word shows. Returns its blanks."""
    letters, blanks = len(model.order), 0
    for at in range(MAX_SPAN):
        work.cells[at] = work.cells[np.uint32(MAX_SPAN + len(word) + at)] = letters + 1
    for at in range(len(word)):
        hidden = wide(~guessed >> np.uint64(word[at]) & _ONE)
        work.cells[MAX_SPAN + at] = word[at] + (letters - word[at]) * hidden
        blanks |= hidden << at
    return blanks


@inlined
def best_of(model: TableModel, scores: Lanes, unguessed: Lanes) -> int:
    """The unguessed letter with the highest score; of equals, the first in the order."""
    best = greatest((scores * MAX_LETTERS + load(model.precedence, 0)) & unguessed)
    return wide(model.order[len(model.order) - 1 - (best & (MAX_LETTERS - 1))])


@inlined
def _share_blank(model: TableModel, work: Workspace, at: int, unguessed: Lanes) -> Lanes:
    """Each letter's share of the blank whose rows were just found."""
    sums = load(model.scores, work.rows[at, 0])
    for window in range(1, model.windows):
        sums = sums + load(model.scores, work.rows[at, window])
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
def _find_rows(model: TableModel, work: Workspace, position: int, length: int) -> None:
    """Find the table's row for each window around a blank."""
    at, base = MAX_SPAN + position, len(model.order) + 2
    windows, before = 0, 0
    for left in range(MAX_SPAN + 1):  # fixed, so that both loops unroll
        if left:
            before = before * base + work.cells[np.uint32(at - left)]
        code = before
        for right in range(MAX_SPAN + 1):
            if left + right > min(model.span, MAX_SPAN):
                break
            if right:
                code = code * base + work.cells[np.uint32(at + right)]
            key = (code if left or right else length) * WINDOW_KINDS + 5 * left + right
            row = key - (key * model.reciprocal >> model.shift) * len(model.scores)
            work.rows[position, np.uint32(windows)] = row
            windows += 1


def regrets(
    model: TableModel,
    words: NDArray[np.uint8],
    guessed: NDArray[np.uint64],
    letters: NDArray[np.uint8],
) -> NDArray[np.float64]:
    """By word, how much likelier the table thinks its own guess than a given letter."""
    scores = np.zeros((len(words), 2), np.uint32)
    for some in batches(len(words), 1 << 16):
        _compare(
            model, new_workspace(model), words[some], guessed[some], letters[some], scores[some]
        )
    # With a score of s blanks, the chance of a miss is about e^-s; this stays clear of libm.
    missing = (1 + scores / (4 * WHOLE)) ** 2
    chances: NDArray[np.float64] = 1 / (missing * missing)
    return chances[:, 0] - chances[:, 1]


@kernel
def _compare(
    model: TableModel,
    work: Workspace,
    words: NDArray[np.uint8],
    guessed: NDArray[np.uint64],
    letters: NDArray[np.uint8],
    scores: NDArray[np.uint32],
) -> None:
    for game in range(len(words)):
        found = score_letters(model, work, words[game], guessed[game])[0]
        scores[game, 0] = total(found & of_bits(model.scores, bit(letters[game])))
        scores[game, 1] = greatest(found)
