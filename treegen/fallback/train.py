"""Learn the letter-context table by playing it against the word list, and coach it to win.

Each blank of each board is one example for a softmax over the unguessed letters. The games use
the rounded four-bit scores that the file will hold, while the steps add up in finer ones. All of
it is arithmetic that IEEE 754 fixes to the bit, so every machine learns the same table.
"""

import math
from collections.abc import Callable, Mapping
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from player.table import WHOLE
from player.treefile import MAX_SPAN
from treegen.core import lanes
from treegen.core.errors import TreegenError
from treegen.core.jit import batches, in_parallel, inlined, kernel
from treegen.core.lanes import Lanes, Rows, as_rows, load, narrowed, of_bits, store, total
from treegen.core.lexicon import MAX_LETTERS, Lexicon
from treegen.core.native import bit, count_bits, lowest_bit
from treegen.core.progress import Progress, no_progress
from treegen.fallback import play
from treegen.fallback.scores import Fallback, letter_order

MAX_TABLE_BYTES = 1 << 24
_LEAST_USUAL, _USUAL_FOR_A_LENGTH, _MOST_USUAL, _FOR_PHRASES = 512, 16 << 10, 64 << 10, 512 << 10
_BYTES_FOR_A_WORD = 16  # a list teaches a larger table little more
_FINE_BITS = 11
_FINEST = (16 << _FINE_BITS) - 1
_GIVE_UP = 8  # misses; later boards would rarely be seen in a real game
_BATCH = 10_000
_GOLDEN = (math.sqrt(5) - 1) / 2
_FROM_SCRATCH = 6  # one game in so many has no opening

# For coaching:
_TRIED = 3  # letters at each turn
_SHARPNESS = 8  # the power of a score that is its letter's chance
_LEAST_CHANCE = 0.02  # beside the best letter's
_STEP = 0.35  # in scores, for a row that training used as much as the average one
# The costs from two misses short of a loss on, as near ones teach too.
_NEAR_LOSS = (0.05, 0.2, 0.85, 0.97, 1)
_EASY, _HOPELESS = 3, 3  # misses short of a loss, and past it; such games are skipped
_SLOPE_BITS, _MOST_SLOPE = 10, 16.0
_ENDING = np.dtype([("guessed", "u8"), ("game", "i4"), ("misses", "i4")])
_ENDING_BITS = 10
_TRY = np.dtype([("letter", "i8"), ("score", "f8"), ("chance", "f8"), ("cost", "f8")])


class _Curriculum(NamedTuple):
    """The games that a table learns from."""

    most_games: int
    opening: int  # letters drawn for an opening
    commonest: int  # the letters that they are drawn from
    favours_rare: bool
    rate: float  # in scores


# Phrases are made of common words, but what leaves a tree is mostly a rare one.
_USUAL = _Curriculum(800_000, opening=7, commonest=12, favours_rare=True, rate=7.0)
# Chosen secrets bring the rare words, and favouring those again would drown the running text. Such
# a mix is for phrases, where the other words have asked for many letters that this one would not.
_CHOSEN_AND_TEXT = _Curriculum(1_600_000, opening=10, commonest=14, favours_rare=False, rate=14.0)


class _Pupil(NamedTuple):
    model: play.TableModel
    work: play.Workspace
    fine: Rows  # the scores, with _FINE_BITS more bits
    errors: NDArray[np.float32]  # by row: its squared errors so far, which slow it (AdaGrad)


class _Lessons(NamedTuple):
    cells: NDArray[np.uint8]  # all the words, end to end
    spans: NDArray[np.int64]  # by game: its word's start and end among them
    guessed: NDArray[np.uint64]  # by game: the letters guessed before the table plays


class _Aim(NamedTuple):
    costs: NDArray[np.float64]  # of a game, by its misses; the last stands for any more
    lives: int
    easy: int  # a game with no more misses is skipped
    hopeless: int  # as is one with so many


class _Rollouts(NamedTuple):
    work: play.Workspace
    tries: NDArray[np.void]
    endings: NDArray[np.void]  # by a hash of the guesses: the misses at the end of the game
    trail: NDArray[np.uint64]  # the guesses at each turn of a rollout


Advance = Callable[[float], None] | None
"""Told the share of the games that have been played."""

Starts = Mapping[int, NDArray[np.uint64]]
"""For each word, the letters that a tree will have guessed before the table plays."""


def usual_table(
    lexicon: Lexicon, progress: Progress, room: int = MAX_TABLE_BYTES, jobs: int | None = None
) -> Fallback:
    """The fallback of a build that names no size: a table that suits the list, if one fits."""
    most = min(_USUAL_FOR_A_LENGTH * len(lexicon.by_length), _MOST_USUAL)
    most = min(most, max(len(lexicon), _USUAL_FOR_A_LENGTH))  # stay small beside the trees
    taught = max(_BYTES_FOR_A_WORD * len(lexicon), _LEAST_USUAL)
    size = min(taught, _FOR_PHRASES if lexicon.provenance.phrases else most, room)
    if size < least_table_bytes(len(lexicon.alphabet.letters)):
        return Fallback(letter_order(lexicon))
    return train(lexicon, size, progress, jobs=jobs)


def train(
    lexicon: Lexicon, size: int, progress: Progress = no_progress, jobs: int | None = None
) -> Fallback:
    """A fallback whose table takes at most `size` bytes."""
    learner = Learner(lexicon, size, jobs)
    learner.train(lexicon, None, lambda done: progress("training", done, ""))
    return learner.fallback()


class Learner:
    """A table of at most `size` bytes. Each call to `train` or `coach` goes on from the last."""

    def __init__(self, lexicon: Lexicon, size: int, jobs: int | None = None) -> None:
        order = letter_order(lexicon)
        rows = table_rows(size, len(order))
        self._model = play.new_model(Fallback(order, np.zeros((rows, 0), np.uint8), _span(rows)))
        self._fine = np.full(self._model.scores["lanes"].shape, 17 << (_FINE_BITS - 1), np.uint16)
        self._errors = np.full(rows, 4, np.float32)
        self._jobs, self._draws, self._trained_errors = jobs, 0, 0.0

    def fallback(self) -> Fallback:
        scores = self._fine[:, : len(self._model.order)] >> _FINE_BITS
        return Fallback(self._model.order.tobytes(), scores.astype(np.uint8), self._model.span)

    def train(self, lexicon: Lexicon, starts: Starts | None, advance: Advance = None) -> None:
        """Learn which letter is behind each blank."""
        mixed = lexicon.provenance.uses("chosen") and lexicon.provenance.uses("frequency")
        curriculum = _CHOSEN_AND_TEXT if mixed and starts is None else _USUAL
        games = min(curriculum.most_games, 20_000 + 45 * len(self._fine), 30 * len(lexicon))
        draw = self._draw(lexicon, games, starts, curriculum)
        self._practise(_learn, draw, games, curriculum.rate, advance)
        self._trained_errors = math.fsum(self._errors.tolist()) / len(self._errors)

    def coach(
        self,
        lexicon: Lexicon,
        starts: Starts,
        lives: int | None,
        games: int,
        advance: Advance,
        pace: float,
    ) -> None:
        """Aim a trained table at the most wins with so many lives or, with none, the fewest misses.

        A small table cannot know every letter, so it should know those that decide games. At each
        turn its few best letters are each played to the end, and the scores move towards those that
        ended better than expected: a policy gradient, with a letter's chance a power of its score.
        """
        aim = _Aim(np.arange(MAX_LETTERS + 1) / 4, MAX_LETTERS, -1, MAX_LETTERS)
        if lives:
            costs = np.array([0.0] * lives + [*_NEAR_LOSS])[2:]
            aim = _Aim(costs, lives, lives - _EASY, lives + _HOPELESS)

        def lesson(pupil: _Pupil, lessons: _Lessons, rate: float) -> None:
            work, tries = play.new_workspace(pupil.model), np.zeros(_TRIED, _TRY)
            endings, trail = np.zeros(1 << _ENDING_BITS, _ENDING), np.zeros(MAX_LETTERS, np.uint64)
            _coach(pupil, lessons, aim, rate, _Rollouts(work, tries, endings, trail))

        rate = pace * _STEP * math.sqrt(self._trained_errors)
        self._practise(lesson, self._draw(lexicon, games, starts, _USUAL), games, rate, advance)

    def _practise(
        self,
        lesson: Callable[[_Pupil, _Lessons, float], None],
        draw: Callable[[range], _Lessons],
        games: int,
        rate: float,
        advance: Advance,
    ) -> None:
        """Two copies of the table each play half of a batch, and then they are averaged.

        There are two whatever the cores, so that the table does not depend on those. Steps
        shrink to nothing over the second half of the games.
        """

        def taught(numbers: range) -> _Pupil:
            scores, fine = as_rows((self._fine >> _FINE_BITS).astype(np.uint8)), as_rows(self._fine)
            model = self._model._replace(scores=scores)
            pupil = _Pupil(model, play.new_workspace(model), fine, self._errors.copy())
            lesson(pupil, draw(numbers), rate * min(1.0, 2 * (1 - numbers.start / games)))
            return pupil

        for batch in batches(games, max(min(_BATCH, games // 16), len(self._fine))):
            halves = [range(batch.start + half, batch.stop, 2) for half in (0, 1)]
            one, other = in_parallel(taught, halves, self._jobs)
            self._fine = one.fine["lanes"] + other.fine["lanes"] >> 1
            self._errors = one.errors + other.errors - self._errors
            if advance:
                advance(batch.stop / games)

    def _draw(
        self, lexicon: Lexicon, games: int, starts: Starts | None, curriculum: _Curriculum
    ) -> Callable[[range], _Lessons]:
        """Gives the games with certain numbers, of so many in all.

        Words are drawn at even steps through their weights, to the power 3/4 to favour rare ones,
        and played in strides of the golden ratio, so that any stretch is a fair sample.
        """
        groups = lexicon.by_length.values()
        lengths = np.concatenate([np.full(len(w.weights), w.letters.shape[1]) for w in groups])
        cells, ends = np.concatenate([w.letters.ravel() for w in groups]), np.cumsum(lengths)
        weights = np.concatenate([words.weights for words in groups])
        roots = np.sqrt(weights)
        reach = np.cumsum(roots * np.sqrt(roots) if curriculum.favours_rare else weights)
        self._draws += 1
        reached = (reach / reach[-1] * games + self._draws * _GOLDEN % 1).astype(np.int64)
        drawn = np.repeat(np.arange(len(reach), dtype=np.int32), np.diff(reached, prepend=0))
        stride = next(n for n in count(int(games * _GOLDEN)) if math.gcd(n, games) == 1)
        order, given = self._model.order, np.concatenate([*starts.values()]) if starts else None

        def lessons(some: range) -> _Lessons:
            words = drawn[np.arange(some.start, some.stop, some.step) * stride % games]
            spans = np.stack([ends[words] - lengths[words], ends[words]], axis=1)
            opened = _openings(order, some, curriculum) if given is None else given[words]
            return _Lessons(cells, spans, opened)

        return lessons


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


def _openings(
    order: NDArray[np.uint8], games: range, curriculum: _Curriculum
) -> NDArray[np.uint64]:
    """A few common letters for most games. Nearly blank boards are slow to play and soon learnt."""
    common = np.uint64(1) << order[: curriculum.commonest]
    # PCG64 promises the same raw numbers in every numpy release, and its other draws do not.
    draws, openings = np.random.PCG64(games.start), np.zeros(len(games), np.uint64)
    for _ in range(curriculum.opening):
        openings |= common[draws.random_raw(len(games)) % len(common)]
    openings[::_FROM_SCRATCH] = 0
    return openings


@kernel
def _learn(pupil: _Pupil, games: _Lessons, rate: float) -> None:
    model, work = pupil.model, pupil.work
    for game in range(len(games.spans)):
        word = games.cells[games.spans[game, 0] : games.spans[game, 1]]
        held, guessed, misses = play.letters_of(word), games.guessed[game], 0
        while held & ~guessed and misses < _GIVE_UP:
            blanks = play.read_board(model, work, word, guessed)
            letter = bit(play.choose(model, work, blanks, guessed))
            while blanks:
                at = lowest_bit(blanks)
                truth = of_bits(model.scores, bit(word[at])) & WHOLE
                _correct(pupil, at, truth - load(work.shares, at), rate)
                blanks &= blanks - 1
            guessed |= letter
            misses += not held & letter


@inlined
def _correct(pupil: _Pupil, at: int, slope: Lanes, rate: float) -> None:
    """Move the rows of a blank along a slope, in which WHOLE is a full step."""
    slope = lanes.at_most(lanes.at_least(slope, 1 - WHOLE), WHOLE - 1)
    error = np.float32(total(slope * slope) / (WHOLE * WHOLE))
    slope = lanes.widened(narrowed(slope * 8))  # with both factors in 16 bits, a product is quick
    rows = pupil.work.rows[np.uint32(at)]["lanes"]
    for window in range(pupil.model.windows):
        row = rows[np.uint32(window)]
        pupil.errors[row] += error
        stride = np.float32(rate * (4 << _FINE_BITS)) / np.sqrt(pupil.errors[row])
        move = narrowed(slope * np.int16(stride if stride < _FINEST else _FINEST) >> 16) + 1 >> 1
        fine = narrowed(load(pupil.fine, row))
        fine = lanes.at_least(fine + lanes.at_most(move, fine * -1 + _FINEST), 0)
        store(pupil.fine, row, fine)
        store(pupil.model.scores, row, fine >> _FINE_BITS)


@kernel
def _coach(pupil: _Pupil, games: _Lessons, aim: _Aim, rate: float, rollouts: _Rollouts) -> None:
    model, tries, most = pupil.model, rollouts.tries, len(aim.costs) - 1
    for game in range(len(games.spans)):
        word = games.cells[games.spans[game, 0] : games.spans[game, 1]]
        held, guessed = play.letters_of(word), games.guessed[game]
        unaided = _misses(model, rollouts, game, word, guessed, aim.hopeless)
        if not aim.easy < unaided < aim.hopeless:
            continue
        while held & ~guessed and count_bits(guessed & ~held) < aim.lives:
            blanks = play.read_board(model, pupil.work, word, guessed)
            unguessed = play.unguessed_of(model, guessed)
            scores = play.score_letters(pupil.work, blanks, unguessed)
            count = _best_letters(model, scores, unguessed, tries)
            if count > 1:
                for one in tries[:count]:
                    end = _misses(model, rollouts, game, word, guessed | bit(one["letter"]), most)
                    one["cost"] = aim.costs[min(end, most)]
                gradient = _gradient(model, tries[:count])
                while blanks and lanes.greatest(gradient):
                    _backpropagate(pupil, lowest_bit(blanks), gradient, rate)
                    blanks &= blanks - 1
            guessed |= bit(tries[0]["letter"])


@inlined
def _misses(
    model: play.TableModel,
    rollouts: _Rollouts,
    game: int,
    word: NDArray[np.uint8],
    guessed: np.uint64,
    most: int,
) -> int:
    """At the end of the game that the table plays from here, or at least `most`.

    A game's rollouts mostly ask the same letters in another order, and stop where they meet.
    """
    held, turns, blanks, hit = play.letters_of(word), 0, 0, True
    misses = count_bits(guessed & ~held)
    while held & ~guessed and misses < most:
        known = _ending(rollouts, guessed)
        if known["guessed"] == guessed and known["game"] == game + 1:
            misses = known["misses"]
            break
        rollouts.trail[turns], turns = guessed, turns + 1
        blanks = play.read_board(model, rollouts.work, word, guessed) if hit else blanks
        letter = bit(play.choose(model, rollouts.work, blanks, guessed))
        guessed, hit = guessed | letter, bool(held & letter)
        misses += not hit
    for passed in rollouts.trail[:turns]:
        known = _ending(rollouts, passed)
        known["guessed"], known["game"], known["misses"] = passed, game + 1, misses
    return misses


@inlined
def _ending(rollouts: _Rollouts, guessed: np.uint64) -> np.void:
    slot = guessed * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(64 - _ENDING_BITS)
    known: np.void = rollouts.endings[slot]
    return known


@inlined
def _best_letters(
    model: play.TableModel, scores: Lanes, left: Lanes, tries: NDArray[np.void]
) -> int:
    """List the letters that the table nearly chose, after its own. Returns how many there are."""
    count = 0
    while count < len(tries) and total(left):
        one = tries[count]
        one["letter"] = play.best_of(model, scores, left)
        lane = of_bits(model.scores, bit(one["letter"]))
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
        lane = of_bits(model.scores, bit(one["letter"]))
        gradient = gradient + (lane & int(slope * (1 << _SLOPE_BITS)))
    return gradient


@inlined
def _backpropagate(pupil: _Pupil, at: int, gradient: Lanes, rate: float) -> None:
    """Pass the gradient back through one blank's softmax."""
    shares = load(pupil.work.shares, at)
    centred = gradient - total(gradient * shares) // WHOLE
    slope = centred * shares + (1 << _SLOPE_BITS - 1) >> _SLOPE_BITS
    _correct(pupil, at, slope, rate)
