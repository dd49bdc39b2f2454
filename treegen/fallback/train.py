"""Learn the letter-context table by playing it against the word list.

Each blank of each board is one example for a softmax over the unguessed letters. The games use
the rounded four-bit scores that the file will hold, while the steps add up in finer ones. All of
it is arithmetic that IEEE 754 fixes to the bit, so every machine learns the same table.
"""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from player.table import WHOLE
from player.treefile import MAX_SPAN
from treegen.core.errors import TreegenError
from treegen.core.jit import inlined, kernel, spells
from treegen.core.lanes import Lanes, Rows, as_rows, at_least, at_most, load, of_bits, store, total
from treegen.core.lexicon import Lexicon
from treegen.core.native import lowest_bit
from treegen.fallback import play
from treegen.fallback.scores import Fallback, letter_order

MAX_TABLE_BYTES = 1 << 24
_FINE_BITS = 11
_FINEST = (16 << _FINE_BITS) - 1
_RATE = 5.0  # in scores
_GIVE_UP = 8  # misses; later boards would rarely be seen in a real game
BATCH = 5000
_SEED = 1
MOST_GAMES = 330_000
_FROM_SCRATCH = 6  # one game in so many has no opening


class Course(NamedTuple):
    """The games that a table learns from."""

    most_games: int
    opening: int  # letters drawn for an opening
    commonest: int  # the letters that they are drawn from
    favours_rare: bool


# Phrases are made of common words, but what leaves a tree is mostly a rare one.
_USUAL = Course(MOST_GAMES, opening=4, commonest=10, favours_rare=True)
# Chosen secrets bring the rare words, and favouring those again would drown the running text. Such
# a mix is for phrases, where the other words have asked for many letters that this one would not.
_CHOSEN_AND_TEXT = Course(1_600_000, opening=10, commonest=14, favours_rare=False)


class Learner(NamedTuple):
    model: play.Model
    board: play.Board
    fine: Rows  # the scores, with _FINE_BITS more bits
    errors: NDArray[np.float32]  # by row: its squared errors so far, which slow it (AdaGrad)


class Games(NamedTuple):
    cells: NDArray[np.uint8]  # all the words, end to end
    spans: NDArray[np.int64]  # by game: its word's start and end among them
    guessed: NDArray[np.uint64]  # by game: the letters guessed before the table plays

    def take(self, games: slice) -> "Games":
        return Games(self.cells, self.spans[games], self.guessed[games])


Starts = Mapping[int, NDArray[np.uint64]]
"""For each word, the letters that a tree will have guessed before the table plays."""


def train(
    lexicon: Lexicon,
    size: int,
    advance: Callable[[float], None] | None = None,
    starts: Starts | None = None,
) -> Fallback:
    """A fallback whose table takes at most `size` bytes. `advance` is told the share done."""
    return fallback_from(trained(lexicon, size, advance, starts))


def trained(
    lexicon: Lexicon, size: int, advance: Callable[[float], None] | None, starts: Starts | None
) -> Learner:
    letters = len(lexicon.alphabet.letters)
    rows = table_rows(size, letters)
    empty = Fallback(letter_order(lexicon), np.full((rows, letters), 8, np.uint8), _span(rows))
    model = play.new_model(empty)
    fine = np.full(model.scores["lanes"].shape, 17 << (_FINE_BITS - 1), np.uint16)
    learner = Learner(model, play.new_board(model), as_rows(fine), np.full(rows, 4, np.float32))
    mixed = "chosen" in lexicon.weighting and "frequency" in lexicon.weighting
    course = _CHOSEN_AND_TEXT if mixed and starts is None else _USUAL
    count = min(course.most_games, 20_000 + 40 * rows, 30 * len(lexicon))
    games = draw_games(lexicon, count, starts, course)
    if starts is None:
        games = games._replace(guessed=_openings(model.order, count, course))
    for batch in spells(count, BATCH):
        _learn(learner, games.take(batch), slowed(_RATE, batch.start / count))
        if advance:
            advance(batch.stop / count)
    return learner


def slowed(rate: float, done: float) -> float:
    """Steps shrink to nothing over the second half of the games."""
    return rate * min(1.0, 2 * (1 - done))


def fallback_from(learner: Learner) -> Fallback:
    model = learner.model
    scores = model.scores["lanes"][:, : len(model.order)].copy()
    return Fallback(model.order.tobytes(), scores, model.span)


def least_table_bytes(letters: int) -> int:
    return 7 * ((letters + 1) // 2)


def table_rows(size: int, letters: int) -> int:
    """The most rows that fit, rounded down to a prime so that windows spread evenly over them."""
    least = least_table_bytes(letters)
    if not least <= size <= MAX_TABLE_BYTES:
        raise TreegenError(f"--fallback {size}: a table takes from {least} bytes to 16M")
    rows = size // ((letters + 1) // 2)
    while any(rows % factor == 0 for factor in range(2, math.isqrt(rows) + 1)):
        rows -= 1
    return rows


def _span(rows: int) -> int:
    """Wider windows know more, but crowd a small table."""
    return 1 if rows < 100 else 2 if rows < 900 else 3 if rows < 5000 else MAX_SPAN


def draw_games(
    lexicon: Lexicon, games: int, starts: Starts | None, course: Course = _USUAL
) -> Games:
    """Games in a fixed, shuffled order.

    Words are drawn at even steps through their weights: to the power 3/4, to favour rare ones.
    """
    groups = lexicon.by_length.values()
    lengths = np.concatenate([np.full(len(w.weights), w.letters.shape[1]) for w in groups])
    weights = np.concatenate([words.weights for words in groups])
    roots = np.sqrt(weights)
    reach = np.cumsum(roots * np.sqrt(roots) if course.favours_rare else weights)
    drawn = np.searchsorted(reach, (np.arange(games) + 0.5) * (reach[-1] / games))
    # PCG64 promises the same raw numbers in every numpy release, and its shuffles do not.
    drawn = drawn[np.argsort(np.random.PCG64(_SEED).random_raw(games), kind="stable")]
    ends = np.cumsum(lengths)[drawn]
    cells = np.concatenate([words.letters.ravel() for words in groups])
    guessed = np.concatenate([*starts.values()])[drawn] if starts else np.zeros(games, np.uint64)
    return Games(cells, np.stack([ends - lengths[drawn], ends], axis=1), guessed)


def _openings(order: NDArray[np.uint8], games: int, course: Course) -> NDArray[np.uint64]:
    """A few common letters for most games. Nearly blank boards are slow to play and soon learnt."""
    common = np.uint64(1) << order[: course.commonest]
    draws, openings = np.random.PCG64(_SEED + 1), np.zeros(games, np.uint64)
    for _ in range(course.opening):
        openings |= common[draws.random_raw(games) % len(common)]
    openings[::_FROM_SCRATCH] = 0
    return openings


@kernel
def _learn(learner: Learner, games: Games, rate: float) -> None:
    model, board = learner.model, learner.board
    for game in range(len(games.spans)):
        word = games.cells[games.spans[game, 0] : games.spans[game, 1]]
        held, guessed, misses = play.letters_of(word), games.guessed[game], 0
        while held & ~guessed and misses < _GIVE_UP:
            scores, blanks = play.score_letters(model, board, word, guessed)
            while blanks:
                at = lowest_bit(blanks)
                truth = of_bits(model.scores, play.bit(word[at])) & WHOLE
                correct(learner, at, truth - load(board.shares, at), rate)
                blanks &= blanks - 1
            letter = play.bit(play.best_of(model, scores, play.unguessed_of(model, guessed)))
            guessed |= letter
            misses += not held & letter


@inlined
def correct(learner: Learner, at: int, slope: Lanes, rate: float) -> None:
    """Move the rows of a blank along a slope, whose lanes are at most WHOLE either way."""
    error = np.float32(total(slope * slope) / WHOLE**2)
    for window in range(learner.model.windows):
        row = learner.board.rows[at, window]
        learner.errors[row] += error
        stride = np.int32(np.float32(rate * (1 << _FINE_BITS)) * _inverse_root(learner.errors[row]))
        moved = load(learner.fine, row) + (slope * stride + WHOLE // 2 >> 12)
        moved = at_most(at_least(moved, 0), _FINEST)
        store(learner.fine, row, moved)
        store(learner.model.scores, row, moved >> _FINE_BITS)


@inlined
def _inverse_root(value: np.float32) -> np.float32:
    """Within 4%, by halving the exponent: near enough for a step, and far quicker than dividing."""
    return np.int32(0x5F3759DF - (np.float32(value).view(np.int32) >> 1)).view(np.float32)
