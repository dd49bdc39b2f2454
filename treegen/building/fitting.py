"""The budget's loop: refit the table, plan the trees, find the price of a bit, and code them."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from treegen.building.appraisal import GREEDY, Appraised, Appraiser, Market, Reach, game_costs
from treegen.building.mixes import appraise_mix
from treegen.building.pruning import Pruner, market_for, with_unlisted
from treegen.core.jit import in_parallel
from treegen.core.lexicon import MAX_LETTERS, Lexicon, Words
from treegen.core.progress import Progress
from treegen.fallback.scores import Fallback
from treegen.fallback.train import MAX_TABLE_BYTES, Learner, Starts, least_table_bytes
from treegen.format.container import Coded, Contents
from treegen.playing.descent import descend
from treegen.playing.replay import replay_mix
from treegen.strategies.forest import Forest
from treegen.strategies.options import Options

_TABLE_SHARES = (0.11, 0.22, 0.44, 0.8)  # of the room
_LEAST_RETURN = 0.65
_SAMPLE_FOR_A_BYTE, _LEAST_SAMPLE = 5, 60_000
_GAMES_FOR_A_BYTE, _MOST_GAMES = 80, 2_000_000  # of coaching, at an effort of 1
_WIDTH, _WIDTH_AT = 6, 24 << 10  # letters to compare in a file of so many bytes; fewer in a larger
_PRICE_FALL = 0.8  # as a better table saves more by itself
_BITS_FOR_A_WORD = 22
_MOST_PLANS, _MOST_CODINGS, _GUIDED = 8, 14, 5


class Trial(NamedTuple):
    cost: float
    price: float  # of a bit
    contents: Contents  # with no metadata
    coded: Coded


class Fitter:
    """Cuts back whole trees if it is given any, and else plans trees that are meant to be cut."""

    def __init__(
        self,
        lexicon: Lexicon,
        whole: Forest,
        options: Options,
        spare: Callable[[Contents, Coded], int],
        deadline: float,
        progress: Progress,
    ) -> None:
        self._lexicon, self._whole, self._options, self._spare = lexicon, whole, options, spare
        self._limit, self._deadline, self._progress = options.max_bytes or 0, deadline, progress
        self._costs, letters = game_costs(options.pruning_lives), len(lexicon.alphabet.letters)
        wanted = max(_LEAST_SAMPLE, _SAMPLE_FOR_A_BYTE * self._limit) * math.sqrt(options.effort)
        drawn = sample(lexicon, wanted)
        for length, mix in whole.mixes.items():  # a length with known words is never passed over
            if mix.known.any() and length not in drawn:
                drawn[length] = lexicon.by_length[length]
        self._sample = {length: words.take(words.weights > 0) for length, words in drawn.items()}
        self._appraisers = {n: Appraiser(words, letters, self._costs) for n, words in drawn.items()}
        weights = np.sort(np.concatenate([words.weights for words in self._sample.values()]))
        guess = weights[-(self._limit // 2) :][0] / _BITS_FOR_A_WORD
        empty = Contents(lexicon.alphabet, {}, Fallback(b""), {})
        self.best = Trial(math.inf, guess, empty, Coded({}))

    def fit(self, fallback: Fallback) -> tuple[Contents, Coded]:
        """Only the quick rounds go on past the deadline."""
        with suppress(TimeoutError):
            for table, effort in self._rounds(fallback):
                trial = self._round(table, effort, self.best)
                self.best = trial if trial.cost <= self.best.cost else self.best
        return self.best.contents, self.best.coded

    def _rounds(self, fallback: Fallback) -> Iterator[tuple[Fallback, float]]:
        """Each round's table, refitted to the best trees so far, and its effort for the letters."""
        options, learner = self._options, None
        self._progress("fitting", None, "")
        yield fallback, 0
        for size in self._table_sizes():
            self._progress("fitting", None, f"with a table of {size:,} bytes")
            if self._spare(self.best.contents, self.best.coded) >= size:
                # No listed word has a use for this room, so a table that is nearly as good gets it.
                self.best = self.best._replace(cost=self.best.cost * 1.01)
            before, (left, starts) = self.best, self._left(self._sample)
            pupil = Learner(self._lexicon, size, options.jobs)
            pupil.train(*((left, starts) if len(left) else (self._lexicon, None)))
            yield pupil.fallback(), 0
            learner = learner if self.best is before else pupil
            # The next doubling would gain no more than this one, for twice the bytes.
            pays = before.cost - self.best.cost > 8 * size * before.price * _LEAST_RETURN
            if not pays and self._spare(self.best.contents, self.best.coded) < size:
                break
        games = min(_GAMES_FOR_A_BYTE * self._limit, _MOST_GAMES) * min(options.effort, 2)
        for done in range(math.ceil(math.sqrt(options.effort)) if options.plans_letters else 0):
            before, (left, starts) = self.best, self._left(self._lexicon.by_length)
            if learner and len(left):
                lives, pace = options.pruning_lives, 1 / (1 + done)
                learner.coach(left, starts, lives, math.ceil(games), self._advance, pace)
            self._progress("fitting", None, "choosing letters")
            yield learner.fallback() if learner else before.contents.fallback, options.effort
            if self.best is before:
                break

    def _table_sizes(self) -> list[int]:
        if (given := self._options.fallback) is not None:
            return [given] * bool(given)
        room = self._spare(replace(self.best.contents, trees={}), Coded({}))
        least = least_table_bytes(len(self._lexicon.alphabet.letters))
        sizes = {min(int(share * room), MAX_TABLE_BYTES) for share in _TABLE_SHARES}
        return sorted(size for size in sizes if size >= least)

    def _advance(self, done: float) -> None:
        if time.monotonic() >= self._deadline:
            raise TimeoutError
        self._progress("coaching", done, "")

    def _round(self, table: Fallback, effort: float, last: Trial) -> Trial:
        """It plans again at the price that fits, until that is near the price it planned for."""
        last = last._replace(price=last.price * _PRICE_FALL)
        for _ in range(_MOST_PLANS):
            seconds = self._deadline - time.monotonic() if effort else None
            appraise = partial(self._appraise, market_for(table, last.price, last.coded), effort)
            found = in_parallel(appraise, self._sample, self._options.jobs, seconds)
            planned, pruner = last.price, Pruner(dict(zip(self._sample, found, strict=True)))
            last = self._cheapest(pruner, table, planned / 4, planned * 4)
            if planned / 1.5 < last.price < planned * 2:
                break
        return last._replace(cost=self._cost(last.contents))

    def _appraise(self, market: Market, effort: float, length: int) -> list[Appraised]:
        appraiser, share = self._appraisers[length], self._options.unknown_share
        if mix := self._whole.mixes.get(length):
            return [*appraise_mix(appraiser, market, mix, self._options.lives)]
        if not self._whole.trees:
            return [appraiser.plan(market, self._reach(effort, length))]
        found = appraiser.appraise(market, self._whole.trees[length])
        return [
            with_unlisted(found, self._lexicon, length, market.table, share) if share else found
        ]

    def _reach(self, effort: float, length: int) -> Reach:
        """Past a dozen letters, another level gains more than the same time spent on width. Short
        words are few and hard, so they get more."""
        if not effort:
            return GREEDY
        level, times = (1, effort**0.5) if effort <= 6 else (2, effort**0.25 / 2)
        width = math.ceil(_WIDTH * times * (_WIDTH_AT / self._limit) ** 0.12)
        return Reach(level, min(width + 3 * (length <= 5), MAX_LETTERS))

    def _cheapest(self, pruner: Pruner, table: Fallback, low: float, high: float) -> Trial:
        """The trees at the lowest price for a bit, within a range, at which they fit.

        Their expected bits give a price, and coding them tells how far to correct that.
        """
        fitting = Trial(0, high, Contents(self._lexicon.alphabet, {}, table, {}), Coded({}))
        bits, slack = 8.0 * self._spare(fitting.contents, fitting.coded), self._limit // 2000 + 2
        like = None
        for done in range(_MOST_CODINGS):
            price = pruner.price_for(bits, low, high) if done < _GUIDED else math.sqrt(low * high)
            contents = pruner.prune(price, self._lexicon, table, is_tight=True)
            coded = contents.coded(self._options.jobs, like)
            if (spare := self._spare(contents, coded)) >= 0:
                fitting, high = Trial(0, price, contents, coded), price
            else:
                low = price
            if 0 <= spare <= slack or high <= low * 1.00001:
                break
            like = coded if done and abs(spare) < self._limit / 50 and coded.lengths else None
            bits = pruner.bits_at(price) + 8 * (spare - slack / 2)
        return fitting

    def _cost(self, contents: Contents) -> float:
        def cost(words: Words) -> float:
            games = replay_mix(contents, words.letters)
            weights = np.bincount(games.misses, words.weights[games.secret] * games.chance)
            return math.fsum(weights * self._costs[: len(weights)])

        if self._whole.mixes and not contents.trees:  # the table has left no room for the floor
            return math.inf
        return math.fsum(in_parallel(cost, self._sample.values(), self._options.jobs))

    def _left(self, by_length: Mapping[int, Words]) -> tuple[Lexicon, Starts]:
        """The words that leave the best trees while it still matters, and their guesses so far."""
        starts, left = {}, {}
        for length, words in by_length.items():
            games = descend(self.best.contents.trees.get(length), words.letters)
            left[length] = words.take(out := (games.misses < self._costs.argmax()) & ~games.in_tree)
            starts[length] = games.guessed[out]
        return replace(self._lexicon, by_length=left), starts


def sample(lexicon: Lexicon, wanted: float) -> dict[int, Words]:
    """Weights by which about so many words play like the whole list: the heavy ones as they are,
    and others drawn at even steps through their weight. The rest weigh 0."""
    if len(lexicon) <= wanted:
        return dict(lexicon.by_length)
    weights = np.sort(np.concatenate([words.weights for words in lexicon.by_length.values()]))
    counts = np.cumsum(weights) // weights + np.arange(len(weights))[::-1]  # with each as the step
    heavy = int((counts <= wanted).sum())
    step = math.ceil(int(weights[: len(weights) - heavy].sum()) / (wanted - heavy + 1))
    by_length = {}
    for length, words in lexicon.by_length.items():
        light = words.weights < step
        drawn = step * np.diff((np.cumsum(words.weights * light) + step // 2) // step, prepend=0)
        if (kept := np.where(light, drawn, words.weights)).any():
            by_length[length] = Words(words.letters, kept)
    return by_length
