"""Tune a table for the results of whole games, where training fits it to letters.

A small table cannot know every letter, so it should know those that decide games. At each turn
its few best letters are each played to the end, and the scores move towards those that ended
better than expected: a policy gradient, with a letter's chance taken as a power of its score.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from player.table import WHOLE
from treegen.core.jit import inlined, kernel, spells
from treegen.core.lanes import Lanes, at_least, at_most, greatest, load, of_bits, total
from treegen.core.lexicon import MAX_LETTERS, Lexicon
from treegen.core.native import count_bits, lowest_bit
from treegen.fallback import play
from treegen.fallback.scores import Fallback
from treegen.fallback.train import (
    BATCH,
    MOST_GAMES,
    Games,
    Learner,
    Starts,
    correct,
    draw_games,
    fallback_from,
    slowed,
    trained,
)

_TRIED = 4  # letters at each turn
_SHARPNESS = 8  # the power of a score that is its letter's chance
_LEAST_CHANCE = 0.02  # beside the best letter's
_STEP = 0.35  # in scores, for a row that training used as much as the average one
_NEAR_LOSS = (
    0.05,
    0.2,
    0.85,
    0.97,
    1,
)  # costs from two misses short of a loss: near ones teach too
_EASY, _HOPELESS = 4, 5  # misses short of a loss, and past it; such games are skipped
_PULL_BITS, _MOST_PULL = 10, 16.0
_TRY = np.dtype([("letter", "i8"), ("score", "f8"), ("chance", "f8"), ("cost", "f8")])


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
    """A table for the most wins with so many lives or, with none, for the fewest misses."""
    aim = _Aim(np.arange(MAX_LETTERS + 1) / 4, MAX_LETTERS, -1, MAX_LETTERS)
    if lives:
        costs = np.array([0.0] * lives + [*_NEAR_LOSS])[2:]
        aim = _Aim(costs, lives, lives - _EASY, lives + _HOPELESS)
    learner = trained(lexicon, size, None, starts)
    rate = _STEP * math.sqrt(math.fsum(learner.errors.tolist()) / len(learner.errors))
    drawn = draw_games(lexicon, MOST_GAMES, starts)
    for batch in spells(games, BATCH):
        first = batch.start % MOST_GAMES
        some = drawn.take(slice(first, first + batch.stop - batch.start))
        _coach(learner, some, aim, slowed(rate, batch.start / games), np.zeros(_TRIED, _TRY))
        advance(batch.stop / games)
    return fallback_from(learner)


@kernel
def _coach(learner: Learner, games: Games, aim: _Aim, rate: float, tries: NDArray[np.void]) -> None:
    model, board = learner.model, learner.board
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
                    tries[one]["cost"] = aim.costs[
                        _misses(learner, word, after, len(aim.costs) - 1)
                    ]
                pulls = _pulls(model, tries[:count])
                blanks = (
                    play.score_letters(model, board, word, guessed)[1] if greatest(pulls) else 0
                )
                while blanks:
                    _pull(learner, lowest_bit(blanks), pulls, rate)
                    blanks &= blanks - 1
            guessed |= play.bit(tries[0]["letter"])


@inlined
def _misses(learner: Learner, word: NDArray[np.uint8], guessed: np.uint64, most: int) -> int:
    """At the end of the game that the table plays from here."""
    misses = count_bits(guessed & ~play.letters_of(word))
    return misses + play.play_out(learner.model, learner.board, word, guessed, most - misses)[1]


@inlined
def _best_letters(
    learner: Learner, word: NDArray[np.uint8], guessed: np.uint64, tries: NDArray[np.void]
) -> int:
    """List the letters that the table nearly chose, after its own. Returns how many there are."""
    model = learner.model
    scores = play.score_letters(model, learner.board, word, guessed)[0]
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
def _pulls(model: play.Model, tries: NDArray[np.void]) -> Lanes:
    """By letter: how fast the expected cost falls as its score rises, with _PULL_BITS more bits."""
    chances = expected = 0.0
    for one in tries:
        chances += one["chance"]
        expected += one["chance"] * one["cost"]
    pulls = of_bits(model.scores, np.uint64(0))
    for one in tries:
        gain = one["chance"] / chances * (expected / chances - one["cost"])
        pull = max(-_MOST_PULL, min(gain * _SHARPNESS * WHOLE / one["score"], _MOST_PULL))
        lane = of_bits(model.scores, play.bit(one["letter"]))
        pulls = pulls + (lane & int(pull * (1 << _PULL_BITS)))
    return pulls


@inlined
def _pull(learner: Learner, at: int, pulls: Lanes, rate: float) -> None:
    """Pass the pulls back through one blank's softmax."""
    shares = load(learner.board.shares, at)
    slope = (pulls - total(pulls * shares) // WHOLE) * shares + (1 << _PULL_BITS - 1) >> _PULL_BITS
    correct(learner, at, at_most(at_least(slope, -WHOLE), WHOLE), rate)
