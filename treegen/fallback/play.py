"""Play the fallback in compiled code, letter for letter as player/table.py does."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from player.table import FALLS, WHOLE, WINDOW_KINDS
from player.treefile import MAX_SPAN
from treegen.core import lanes
from treegen.core.jit import batches, inlined, kernel
from treegen.core.lanes import Lanes, Rows, as_rows, load, narrowed, of_bits, store, total
from treegen.core.lexicon import MAX_LENGTH, MAX_LETTERS
from treegen.core.native import bit, lowest_bit, wide
from treegen.fallback.scores import Fallback

_WINDOWS = 16  # lanes, for the most windows around a blank
_CELLS = max(MAX_LETTERS + 2, MAX_LENGTH + 1)


class TableModel(NamedTuple):
    scores: Rows  # of the table, padded to 32 or 64 letters
    precedence: Rows  # one row: higher for a letter that is earlier in the order
    order: NDArray[np.uint8]
    span: int
    windows: int  # around a blank
    terms: Rows  # see _terms


class Workspace(NamedTuple):
    """Room to work out a guess."""

    cells: NDArray[np.uint32]  # the board, with MAX_SPAN edge cells on either side
    rows: Rows  # by position: the row that each window of that blank read
    sums: Rows  # by position: the sum of those rows
    shares: Rows  # by position: how it shared that blank among the letters


def new_model(fallback: Fallback) -> TableModel:
    rows, letters = len(fallback.scores), len(fallback.order)
    scores = np.zeros((rows, 32 if letters <= 32 else MAX_LETTERS), np.uint8)
    scores[:, : fallback.scores.shape[1]] = fallback.scores
    order = np.array(list(fallback.order), np.uint8)
    precedence = np.zeros((1, scores.shape[1]), np.uint8)
    precedence[0, order] = np.arange(letters)[::-1]
    span, windows = fallback.span, (fallback.span + 1) * (fallback.span + 2) // 2
    terms = as_rows(_terms(span, letters + 2) % max(rows, 1))
    return TableModel(as_rows(scores), as_rows(precedence), order, span, windows, terms)


def _terms(span: int, base: int) -> NDArray[np.uint32]:
    """A window's key is a sum, with a term for each cell in it, so all are found at once.

    [place * _CELLS + cell, window] is that term, where the blank is at place MAX_SPAN. The blank's
    own term holds the kind of window, and goes by the word's length in place of a cell.
    """
    terms = np.zeros((2 * MAX_SPAN + 1, _CELLS, _WINDOWS), np.uint32)
    windows = [(left, right) for left in range(span + 1) for right in range(span + 1 - left)]
    for window, (left, right) in enumerate(windows):
        digits = [*range(-1, -left - 1, -1), *range(1, right + 1)] or [0]
        for power, offset in enumerate(reversed(digits)):
            terms[MAX_SPAN + offset, :, window] = np.arange(_CELLS) * base**power * WINDOW_KINDS
        terms[MAX_SPAN, :, window] += 5 * left + right
    return terms.reshape(-1, _WINDOWS)


def new_workspace(model: TableModel) -> Workspace:
    by_letter = np.zeros((MAX_LENGTH, model.scores["lanes"].shape[1]), np.uint16)
    rows = as_rows(np.zeros((MAX_LENGTH, _WINDOWS), np.uint32))
    cells = np.zeros(MAX_LENGTH + 2 * MAX_SPAN, np.uint32)
    return Workspace(cells, rows, as_rows(by_letter), as_rows(by_letter))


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
    held, misses, blanks, hit = letters_of(word), 0, 0, True
    while held & ~guessed and misses < spare:
        blanks = read_board(model, work, word, guessed) if hit else blanks
        letter = bit(choose(model, work, blanks, guessed))
        guessed, hit = guessed | letter, bool(held & letter)
        misses += not hit
    return guessed, misses


@inlined
def letters_of(word: NDArray[np.uint8]) -> np.uint64:
    held = np.uint64(0)
    for at in range(len(word)):
        held |= bit(word[at])
    return held


@inlined
def choose(model: TableModel, work: Workspace, blanks: int, guessed: np.uint64) -> int:
    """The next letter, on the board that was last read."""
    unguessed = unguessed_of(model, guessed)
    return best_of(model, score_letters(work, blanks, unguessed), unguessed)


@inlined
def read_board(
    model: TableModel, work: Workspace, word: NDArray[np.uint8], guessed: np.uint64
) -> int:
    """Add up the table's rows for each blank, which a miss leaves as they are.

    Returns the blanks, bit n being position n.
    """
    letters, blanks = len(model.order), 0
    for at in range(MAX_SPAN):
        work.cells[at] = work.cells[np.uint32(MAX_SPAN + len(word) + at)] = letters + 1
    for at in range(len(word)):
        hidden = wide(not guessed & bit(word[at]))
        work.cells[MAX_SPAN + at] = word[at] + (letters - word[at]) * hidden
        blanks |= hidden << at
    blanks = left = blanks if len(model.scores) else 0
    while left:
        at = lowest_bit(left)
        keys = load(model.terms, MAX_SPAN * _CELLS + len(word))
        for place in range(2 * MAX_SPAN + 1):
            if place != MAX_SPAN:
                keys = keys + load(model.terms, place * _CELLS + work.cells[np.uint32(at + place)])
        for times in (4, 2, 1):  # the remainder, as a window has at most five terms
            keys = keys - times * len(model.scores)
            keys = keys + (keys >> 31 & times * len(model.scores))
        store(work.rows, at, keys)
        rows = work.rows[np.uint32(at)]["lanes"]
        sums = narrowed(load(model.scores, rows[0]))
        for window in range(1, model.windows):
            sums = sums + narrowed(load(model.scores, rows[np.uint32(window)]))
        store(work.sums, at, sums)
        left &= left - 1
    return blanks


@inlined
def score_letters(work: Workspace, blanks: int, unguessed: Lanes) -> Lanes:
    """Each letter's shares of all blanks."""
    scores, mask = unguessed & 0, narrowed(unguessed)
    while blanks:
        at = lowest_bit(blanks)
        shares = _share_blank(narrowed(load(work.sums, at)), mask)
        store(work.shares, at, shares)
        scores = scores + shares
        blanks &= blanks - 1
    return scores


@inlined
def unguessed_of(model: TableModel, guessed: np.uint64) -> Lanes:
    """A mask of the alphabet's other letters."""
    alphabet = ~np.uint64(0) >> np.uint64(MAX_LETTERS - len(model.order))
    return of_bits(model.scores, alphabet & ~guessed)


@inlined
def best_of(model: TableModel, scores: Lanes, unguessed: Lanes) -> int:
    """The unguessed letter with the highest score; of equals, the first in the order."""
    best = lanes.greatest((scores * MAX_LETTERS + load(model.precedence, 0)) & unguessed)
    return wide(model.order[len(model.order) - 1 - (best & (MAX_LETTERS - 1))])


@inlined
def _share_blank(sums: Lanes, unguessed: Lanes) -> Lanes:
    gaps = ((sums - lanes.greatest(sums & unguessed)) * -1) & unguessed
    odd, high = gaps & 1, gaps >> 1 & 1
    falls = (  # FALLS[gaps & 3]
        odd * (FALLS[1] - FALLS[0])
        + high * (FALLS[2] - FALLS[0])
        + (odd & high) * (FALLS[3] - FALLS[2] - FALLS[1] + FALLS[0])
        + FALLS[0]
    )
    weights = lanes.widened(falls >> lanes.at_most(gaps >> 2, 15) & unguessed)
    shares: Lanes = weights * wide(np.uint32(1 << 28) // np.uint32(total(weights))) >> 16
    return shares


def regrets(
    model: TableModel,
    words: NDArray[np.uint8],
    guessed: NDArray[np.uint64],
    letters: NDArray[np.uint8],
) -> NDArray[np.float64]:
    """By word, how much likelier the table thinks its own guess than a given letter."""
    scores, work = np.zeros((len(words), 2), np.uint32), new_workspace(model)
    for some in batches(len(words), 1 << 16):
        _compare(model, work, words[some], guessed[some], letters[some], scores[some])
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
        blanks = read_board(model, work, words[game], guessed[game])
        found = score_letters(work, blanks, unguessed_of(model, guessed[game]))
        scores[game, 0] = total(found & of_bits(model.scores, bit(letters[game])))
        scores[game, 1] = lanes.greatest(found)
