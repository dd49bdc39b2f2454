"""Learn the letter-context table by playing it against the word list, and coach it to win.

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
from treegen.core.jit import batches, inlined, kernel
from treegen.core.lanes import (
    Lanes,
    Rows,
    as_rows,
    at_least,
    at_most,
    greatest,
    load,
    of_bits,
    store,
    total,
)
from treegen.core.lexicon import MAX_LETTERS, Lexicon
from treegen.core.native import count_bits, lowest_bit
from treegen.core.progress import Progress, no_progress
from treegen.fallback import play
from treegen.fallback.scores import Fallback, letter_order

MAX_TABLE_BYTES = 1 << 24
_LEAST_USUAL, _USUAL_FOR_A_LENGTH, _MOST_USUAL, _FOR_PHRASES = 512, 16 << 10, 64 << 10, 512 << 10
_BYTES_FOR_A_WORD = 16  # a list teaches a larger table little more
_FINE_BITS = 11
_FINEST = (16 << _FINE_BITS) - 1
_RATE = 5.0  # in scores
_GIVE_UP = 8  # misses; later boards would rarely be seen in a real game
_BATCH = 5000
_SEED = 1
_MOST_GAMES = 330_000
_FROM_SCRATCH = 6  # one game in so many has no opening

# For coaching:
_TRIED = 4  # letters at each turn
_SHARPNESS = 8  # the power of a score that is its letter's chance
_LEAST_CHANCE = 0.02  # beside the best letter's
_STEP = 0.35  # in scores, for a row that training used as much as the average one
# The costs from two misses short of a loss on, as near ones teach too.
_NEAR_LOSS = (0.05, 0.2, 0.85, 0.97, 1)
_EASY, _HOPELESS = 4, 5  # misses short of a loss, and past it; such games are skipped
_SLOPE_BITS, _MOST_SLOPE = 10, 16.0
_TRY = np.dtype([("letter", "i8"), ("score", "f8"), ("chance", "f8"), ("cost", "f8")])


class _Curriculum(NamedTuple):
    """The games that a table learns from."""

    most_games: int
    opening: int  # letters drawn for an opening
    commonest: int  # the letters that they are drawn from
    favours_rare: bool


# Phrases are made of common words, but what leaves a tree is mostly a rare one.
_USUAL = _Curriculum(_MOST_GAMES, opening=4, commonest=10, favours_rare=True)
# Chosen secrets bring the rare words, and favouring those again would drown the running text. Such
# a mix is for phrases, where the other words have asked for many letters that this one would not.
_CHOSEN_AND_TEXT = _Curriculum(1_600_000, opening=10, commonest=14, favours_rare=False)


class _Learner(NamedTuple):
    model: play.TableModel
    work: play.Workspace
    fine: Rows  # the scores, with _FINE_BITS more bits
    errors: NDArray[np.float32]  # by row: its squared errors so far, which slow it (AdaGrad)


class _Lessons(NamedTuple):
    cells: NDArray[np.uint8]  # all the words, end to end
    spans: NDArray[np.int64]  # by game: its word's start and end among them
    guessed: NDArray[np.uint64]  # by game: the letters guessed before the table plays

    def take(self, games: slice) -> "_Lessons":
        return _Lessons(self.cells, self.spans[games], self.guessed[games])


Starts = Mapping[int, NDArray[np.uint64]]
"""For each word, the letters that a tree will have guessed before the table plays."""


def usual_table(lexicon: Lexicon, progress: Progress, room: int = MAX_TABLE_BYTES) -> Fallback:
    """The fallback of a build that names no size: a table that suits the list, if one fits."""
    most = min(_USUAL_FOR_A_LENGTH * len(lexicon.by_length), _MOST_USUAL)
    most = min(most, max(len(lexicon), _USUAL_FOR_A_LENGTH))  # stay small beside the trees
    taught = max(_BYTES_FOR_A_WORD * len(lexicon), _LEAST_USUAL)
    size = min(taught, _FOR_PHRASES if lexicon.provenance.phrases else most, room)
    if size < least_table_bytes(len(lexicon.alphabet.letters)):
        return Fallback(letter_order(lexicon))
    return train(lexicon, size, progress)


def train(
    lexicon: Lexicon, size: int, progress: Progress = no_progress, starts: Starts | None = None
) -> Fallback:
    """A fallback whose table takes at most `size` bytes."""
    return _fallback_from(_trained(lexicon, size, progress, starts))


def _trained(lexicon: Lexicon, size: int, progress: Progress, starts: Starts | None) -> _Learner:
    letters = len(lexicon.alphabet.letters)
    rows = table_rows(size, letters)
    empty = Fallback(letter_order(lexicon), np.full((rows, letters), 8, np.uint8), _span(rows))
    model = play.new_model(empty)
    fine = np.full(model.scores["lanes"].shape, 17 << (_FINE_BITS - 1), np.uint16)
    learner = _Learner(
        model, play.new_workspace(model), as_rows(fine), np.full(rows, 4, np.float32)
    )
    mixed = lexicon.provenance.uses("chosen") and lexicon.provenance.uses("frequency")
    curriculum = _CHOSEN_AND_TEXT if mixed and starts is None else _USUAL
    count = min(curriculum.most_games, 20_000 + 40 * rows, 30 * len(lexicon))
    games = _draw_games(lexicon, count, starts, curriculum)
    if starts is None:
        games = games._replace(guessed=_openings(model.order, count, curriculum))
    for batch in batches(count, _BATCH):
        _learn(learner, games.take(batch), _slowed(_RATE, batch.start / count))
        progress("training", batch.stop / count, "")
    return learner


def _slowed(rate: float, done: float) -> float:
    """Steps shrink to nothing over the second half of the games."""
    return rate * min(1.0, 2 * (1 - done))


def _fallback_from(learner: _Learner) -> Fallback:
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


def _draw_games(
    lexicon: Lexicon, games: int, starts: Starts | None, curriculum: _Curriculum = _USUAL
) -> _Lessons:
    """Games in a fixed, shuffled order.

    Words are drawn at even steps through their weights: to the power 3/4, to favour rare ones.
    """
    groups = lexicon.by_length.values()
    lengths = np.concatenate([np.full(len(w.weights), w.letters.shape[1]) for w in groups])
    weights = np.concatenate([words.weights for words in groups])
    roots = np.sqrt(weights)
    reach = np.cumsum(roots * np.sqrt(roots) if curriculum.favours_rare else weights)
    drawn = np.searchsorted(reach, (np.arange(games) + 0.5) * (reach[-1] / games))
    # PCG64 promises the same raw numbers in every numpy release, and its shuffles do not.
    drawn = drawn[np.argsort(np.random.PCG64(_SEED).random_raw(games), kind="stable")]
    ends = np.cumsum(lengths)[drawn]
    cells = np.concatenate([words.letters.ravel() for words in groups])
    guessed = np.concatenate([*starts.values()])[drawn] if starts else np.zeros(games, np.uint64)
    return _Lessons(cells, np.stack([ends - lengths[drawn], ends], axis=1), guessed)


def _openings(order: NDArray[np.uint8], games: int, curriculum: _Curriculum) -> NDArray[np.uint64]:
    """A few common letters for most games. Nearly blank boards are slow to play and soon learnt."""
    common = np.uint64(1) << order[: curriculum.commonest]
    draws, openings = np.random.PCG64(_SEED + 1), np.zeros(games, np.uint64)
    for _ in range(curriculum.opening):
        openings |= common[draws.random_raw(games) % len(common)]
    openings[::_FROM_SCRATCH] = 0
    return openings


@kernel
def _learn(learner: _Learner, games: _Lessons, rate: float) -> None:
    model, work = learner.model, learner.work
    for game in range(len(games.spans)):
        word = games.cells[games.spans[game, 0] : games.spans[game, 1]]
        held, guessed, misses = play.letters_of(word), games.guessed[game], 0
        while held & ~guessed and misses < _GIVE_UP:
            scores, blanks = play.score_letters(model, work, word, guessed)
            while blanks:
                at = lowest_bit(blanks)
                truth = of_bits(model.scores, play.bit(word[at])) & WHOLE
                _correct(learner, at, truth - load(work.shares, at), rate)
                blanks &= blanks - 1
            letter = play.bit(play.best_of(model, scores, play.unguessed_of(model, guessed)))
            guessed |= letter
            misses += not held & letter


@inlined
def _correct(learner: _Learner, at: int, slope: Lanes, rate: float) -> None:
    """Move the rows of a blank along a slope, whose lanes are at most WHOLE either way."""
    error = np.float32(total(slope * slope) / WHOLE**2)
    for window in range(learner.model.windows):
        row = learner.work.rows[at, window]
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


class _Aim(NamedTuple):
    costs: NDArray[np.float64]  # of a game, by its misses; the last stands for any more
    lives: int
    easy: int  # a game with no more misses is skipped
    hopeless: int  # as is one with so many


def coached(
    lexicon: Lexicon,
    size: int,
    starts: Starts,
    lives: int | None,
    games: int,
    advance: Callable[[float], None],
) -> Fallback:
    """A table for the most wins with so many lives or, with none, for the fewest misses.

    A small table cannot know every letter, so it should know those that decide games. At each turn
    its few best letters are each played to the end, and the scores move towards those that ended
    better than expected: a policy gradient, with a letter's chance taken as a power of its score.
    """
    aim = _Aim(np.arange(MAX_LETTERS + 1) / 4, MAX_LETTERS, -1, MAX_LETTERS)
    if lives:
        costs = np.array([0.0] * lives + [*_NEAR_LOSS])[2:]
        aim = _Aim(costs, lives, lives - _EASY, lives + _HOPELESS)
    learner = _trained(lexicon, size, no_progress, starts)
    rate = _STEP * math.sqrt(math.fsum(learner.errors.tolist()) / len(learner.errors))
    drawn = _draw_games(lexicon, _MOST_GAMES, starts)
    for batch in batches(games, _BATCH):
        first = batch.start % _MOST_GAMES
        some = drawn.take(slice(first, first + batch.stop - batch.start))
        _coach(learner, some, aim, _slowed(rate, batch.start / games), np.zeros(_TRIED, _TRY))
        advance(batch.stop / games)
    return _fallback_from(learner)


@kernel
def _coach(
    learner: _Learner, games: _Lessons, aim: _Aim, rate: float, tries: NDArray[np.void]
) -> None:
    model, work = learner.model, learner.work
    for game in range(len(games.spans)):
        word = games.cells[games.spans[game, 0] : games.spans[game, 1]]
        held, guessed = play.letters_of(word), games.guessed[game]
        if not aim.easy < _misses(learner, word, guessed, aim.hopeless) < aim.hopeless:
            continue
        while held & ~guessed and count_bits(guessed & ~held) < aim.lives:
            count = _best_letters(learner, word, guessed, tries)
            if count > 1:
                for one in range(count):
                    after = guessed | play.bit(tries[one]["letter"])
                    misses = _misses(learner, word, after, len(aim.costs) - 1)
                    tries[one]["cost"] = aim.costs[misses]
                gradient = _gradient(model, tries[:count])
                blanks = 0
                if greatest(gradient):
                    blanks = play.score_letters(model, work, word, guessed)[1]
                while blanks:
                    _backpropagate(learner, lowest_bit(blanks), gradient, rate)
                    blanks &= blanks - 1
            guessed |= play.bit(tries[0]["letter"])


@inlined
def _misses(learner: _Learner, word: NDArray[np.uint8], guessed: np.uint64, most: int) -> int:
    """At the end of the game that the table plays from here."""
    misses = count_bits(guessed & ~play.letters_of(word))
    return misses + play.play_out(learner.model, learner.work, word, guessed, most - misses)[1]


@inlined
def _best_letters(
    learner: _Learner, word: NDArray[np.uint8], guessed: np.uint64, tries: NDArray[np.void]
) -> int:
    """List the letters that the table nearly chose, after its own. Returns how many there are."""
    model = learner.model
    scores = play.score_letters(model, learner.work, word, guessed)[0]
    left, count = play.unguessed_of(model, guessed), 0
    while count < len(tries) and total(left):
        one = tries[count]
        one["letter"] = play.best_of(model, scores, left)
        lane = of_bits(model.scores, play.bit(one["letter"]))
        one["score"], left = total(scores & lane) + 1, left - lane
        one["chance"] = (one["score"] / tries[0]["score"]) ** _SHARPNESS
        if one["chance"] < _LEAST_CHANCE:
            break
        count += 1
    return count


@inlined
def _gradient(model: play.TableModel, tries: NDArray[np.void]) -> Lanes:
    """By letter: how fast the expected cost falls as its score rises, in _SLOPE_BITS more bits."""
    chances = expected = 0.0
    for one in tries:
        chances += one["chance"]
        expected += one["chance"] * one["cost"]
    gradient = of_bits(model.scores, np.uint64(0))
    for one in tries:
        gain = one["chance"] / chances * (expected / chances - one["cost"])
        slope = max(-_MOST_SLOPE, min(gain * _SHARPNESS * WHOLE / one["score"], _MOST_SLOPE))
        lane = of_bits(model.scores, play.bit(one["letter"]))
        gradient = gradient + (lane & int(slope * (1 << _SLOPE_BITS)))
    return gradient


@inlined
def _backpropagate(learner: _Learner, at: int, gradient: Lanes, rate: float) -> None:
    """Pass the gradient back through one blank's softmax."""
    shares = load(learner.work.shares, at)
    centred = gradient - total(gradient * shares) // WHOLE
    slope = centred * shares + (1 << _SLOPE_BITS - 1) >> _SLOPE_BITS
    _correct(learner, at, at_most(at_least(slope, -WHOLE), WHOLE), rate)
