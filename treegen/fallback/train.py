"""Learn the letter-context table by playing it against the word list.

Each blank of each board is one example for a softmax over the unguessed letters. The games use
the rounded four-bit scores that the file will hold, while the steps add up in finer ones. All of
it is integer arithmetic and square roots, so every machine learns the same table.
"""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.errors import TreegenError
from treegen.core.jit import inlined, kernel
from treegen.core.lanes import Lanes, Rows, as_rows, at_least, at_most, load, of_bits, store, total
from treegen.core.lexicon import Lexicon
from treegen.core.native import lowest_bit
from treegen.core.own_player import MAX_SPAN, WHOLE
from treegen.fallback import play
from treegen.fallback.scores import Fallback, letter_order

MAX_TABLE_BYTES = 1 << 24
_FINE_BITS = 11
_FINEST = (16 << _FINE_BITS) - 1
_RATE = 4.0  # in scores
_GIVE_UP = 8  # misses; later boards would rarely be seen in a real game
_BATCH = 5000
_SEED = 1
_MOST_GAMES = 330_000


class _Learner(NamedTuple):
    fine: Rows  # the scores, with _FINE_BITS more bits
    errors: NDArray[np.float64]  # by row: its squared errors so far, which slow it (AdaGrad)


def train(
    lexicon: Lexicon,
    size: int,
    advance: Callable[[float], None] | None = None,
    starts: Mapping[int, NDArray[np.uint64]] | None = None,
) -> Fallback:
    """A fallback whose table takes at most `size` bytes. `advance` is told the share done.

    `starts` gives, for each word, the letters that a tree will have guessed before the table plays.
    """
    letters = len(lexicon.alphabet.letters)
    rows = table_rows(size, letters)
    empty = Fallback(letter_order(lexicon), np.full((rows, letters), 8, np.uint8), _span(rows))
    model, board = play.new_model(empty), play.new_board()
    scores = model.scores["lanes"]
    fine = np.full(scores.shape, 17 << (_FINE_BITS - 1), np.uint16)
    learner = _Learner(as_rows(fine), np.full(rows, 4.0))
    cells, spans, drawn = _secrets(lexicon, min(_MOST_GAMES, 20_000 + 40 * rows, 30 * len(lexicon)))
    guessed = np.concatenate([*starts.values()])[drawn] if starts else np.zeros(len(drawn), "u8")
    for done in range(0, len(spans), _BATCH):
        rate = _RATE * min(1.0, 2 * (1 - done / len(spans)))
        batch = slice(done, done + _BATCH)
        _learn(model, board, learner, cells, spans[batch], guessed[batch], rate)
        if advance:
            advance(min(1.0, (done + _BATCH) / len(spans)))
    return empty._replace(scores=scores[:, :letters].copy())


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


def _secrets(
    lexicon: Lexicon, games: int
) -> tuple[NDArray[np.uint8], NDArray[np.int64], NDArray[np.intp]]:
    """All the words end to end, each secret's start and end among them, and its number.

    Words are drawn at even steps through their weights to the power 3/4: phrases are made of
    common words, but what leaves a tree is mostly a rare one.
    """
    groups = lexicon.by_length.values()
    lengths = np.concatenate([np.full(len(w.weights), w.letters.shape[1]) for w in groups])
    roots = np.sqrt(np.concatenate([words.weights for words in groups]))
    reach = np.cumsum(roots * np.sqrt(roots))
    drawn = np.searchsorted(reach, (np.arange(games) + 0.5) * (reach[-1] / games))
    # PCG64 promises the same raw numbers in every numpy release, and its shuffles do not.
    drawn = drawn[np.argsort(np.random.PCG64(_SEED).random_raw(games), kind="stable")]
    ends = np.cumsum(lengths)[drawn]
    cells = np.concatenate([words.letters.ravel() for words in groups])
    return cells, np.stack([ends - lengths[drawn], ends], axis=1), drawn


@kernel
def _learn(
    model: play.Model,
    board: play.Board,
    learner: _Learner,
    cells: NDArray[np.uint8],
    spans: NDArray[np.int64],
    guessed: NDArray[np.uint64],
    rate: float,
) -> None:
    for game in range(len(spans)):
        word, known, misses = cells[spans[game, 0] : spans[game, 1]], guessed[game], 0
        held = play.letters_of(word)
        while held & ~known and misses < _GIVE_UP:
            blanks, unguessed = (
                play.set_up(model, board, word, known),
                play.unguessed_of(model, known),
            )
            scores = unguessed & 0
            while blanks:
                at = lowest_bit(blanks)
                windows = play.find_rows(model, board, at, len(word))
                shares = play.share_blank(model, board, windows, unguessed)
                truth = of_bits(model.scores, play.bit(word[at])) & WHOLE
                _correct(model, board, learner, windows, truth - shares, rate)
                scores = scores + shares
                blanks &= blanks - 1
            letter = play.bit(play.best_of(model, scores, unguessed))
            known |= letter
            misses += not held & letter


@inlined
def _correct(
    model: play.Model, board: play.Board, learner: _Learner, windows: int, slope: Lanes, rate: float
) -> None:
    """Move the rows just read towards the letter that is really under the blank."""
    error = total(slope * slope) / WHOLE**2
    for window in range(windows):
        row = board.rows[window]
        learner.errors[row] += error
        stride = np.int32(rate * (1 << _FINE_BITS) / math.sqrt(learner.errors[row]))
        moved = load(learner.fine, row) + (slope * stride + WHOLE // 2 >> 12)
        moved = at_most(at_least(moved, 0), _FINEST)
        store(learner.fine, row, moved)
        store(model.scores, row, moved >> _FINE_BITS)
