"""The best file within --max-bytes: which table, which letters, and which branches."""

import math
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from treegen.building.contents import assemble
from treegen.building.options import Options
from treegen.building.pruning.lookahead import GREEDY, Lookahead, Reach, reach_for
from treegen.building.pruning.prune import Pruner
from treegen.building.pruning.worth import Appraised, appraise, game_costs
from treegen.core.jit import in_parallel
from treegen.core.lexicon import Lexicon, Words
from treegen.core.progress import Progress
from treegen.core.tree import Tree
from treegen.fallback.coach import coached
from treegen.fallback.play import new_model
from treegen.fallback.scores import Fallback
from treegen.fallback.train import MAX_TABLE_BYTES, Starts, least_table_bytes, train
from treegen.format.container import Contents
from treegen.format.decode import descend
from treegen.playing.replay import replay

_SMALL_TABLE, _LARGER_TABLES = 1 / 32, (1 / 8, 1 / 4, 1 / 2, 3 / 4)  # as shares of the room
_COACHED_GAMES = 100_000  # for each unit of effort past the first
_NODES_PER_BYTE = 1.5  # to appraise; about four times as many as fit
_LEAST_SAMPLE = 20_000
_BITS_FOR_A_WORD = 40
_MOST_PLANS = 8
_SECANTS = 10


class Trial(NamedTuple):
    cost: float
    price: float  # of a bit
    contents: Contents  # with no metadata


class Fitter:
    """Cuts back the strategy's whole trees, if it has grown them, and plans trees that are meant
    to be cut, if it leaves the letters open. All lengths share one price for a bit."""

    def __init__(
        self,
        lexicon: Lexicon,
        whole: Mapping[int, Tree],
        options: Options,
        spare: Callable[[Contents], int],
    ) -> None:
        self._lexicon, self._whole, self._options, self._spare = lexicon, whole, options, spare
        self._limit = options.max_bytes or 0
        self.best: Trial | None = None
        self._costs = game_costs(options.lives_at_stake)
        wanted = max(_LEAST_SAMPLE, self._limit) * math.sqrt(options.effort)
        self._sample = sample(lexicon, wanted)
        self._lookaheads = {
            length: Lookahead(words, len(lexicon.alphabet.letters), self._costs)
            for length, words in self._sample.by_length.items()
            if options.plans_letters
        }

    def fit(self, fallback: Fallback, deadline: float, progress: Progress) -> None:
        """Leave the best file in `best`. Only the quick trials go on past the deadline."""
        progress("fitting", None, "")
        weights = np.sort(np.concatenate([w.weights for w in self._sample.by_length.values()]))
        price = weights[-(self._limit // 3) :][0] / _BITS_FOR_A_WORD  # as a first guess
        best = self._keep(self._quick(fallback, price))
        if self._options.fallback is None:
            best = self._size_table(best, progress)
        if not self._lookaheads:
            return
        if self._whole:
            best = self._keep(self._cut(best.contents.fallback))
        with suppress(TimeoutError):
            if self._options.effort > 1 and len(best.contents.fallback.scores):
                best = self._coach_table(best, deadline, progress)
            progress("fitting", None, "choosing letters")
            reach = partial(reach_for, self._options.effort)
            self._keep(self._planned(best.contents.fallback, best.price, reach, deadline))

    def _keep(self, trial: Trial) -> Trial:
        if self.best is None or trial.cost < self.best.cost:
            self.best = trial
        return self.best

    def _size_table(self, best: Trial, progress: Progress) -> Trial:
        """Try larger tables for as long as they help; and if that is not at all, smaller ones."""
        room = self._spare(replace(best.contents, trees={}))
        least = 4 * least_table_bytes(len(best.contents.fallback.order))
        sizes = [min(int(share * room), MAX_TABLE_BYTES) for share in _LARGER_TABLES]
        for done, size in enumerate(size for size in sizes if size >= least):
            before, best = best, self._with_table(best, size, progress)
            if done and best is before:
                break
        if least <= (size := int(_SMALL_TABLE * room)) and _table_bytes(best) <= sizes[0]:
            best = self._with_table(best, min(size, MAX_TABLE_BYTES), progress)
        return best

    def _with_table(self, best: Trial, size: int, progress: Progress) -> Trial:
        progress("fitting", None, f"with a table of {size:,} bytes")
        left, starts = self._left_to_fallback(self._sample, best.contents)
        if not len(left):
            return best
        return self._keep(self._quick(train(left, size, starts=starts), best.price))

    def _coach_table(self, best: Trial, deadline: float, progress: Progress) -> Trial:
        def advance(done: float) -> None:
            if time.monotonic() >= deadline:
                raise TimeoutError
            progress("coaching", done, "")

        left, starts = self._left_to_fallback(self._lexicon, best.contents)
        if not len(left):
            return best
        games = math.ceil(_COACHED_GAMES * (self._options.effort - 1))
        lives = self._options.lives_at_stake
        table = coached(left, _table_bytes(best), starts, lives, games, advance)
        return self._keep(self._quick(table, best.price))

    def _quick(self, fallback: Fallback, price: float) -> Trial:
        if not self._lookaheads:
            return self._cut(fallback)
        return self._planned(fallback, price, lambda _: GREEDY)

    def _planned(
        self,
        fallback: Fallback,
        price: float,
        reach: Callable[[int], Reach],
        deadline: float = math.inf,
    ) -> Trial:
        """Plans again at the price that fits, until that is near the price planned for."""
        model, lookaheads = new_model(fallback), self._lookaheads

        def plan(price: float, length: int) -> Appraised:
            return lookaheads[length].plan(model, price, reach(length))

        for _ in range(_MOST_PLANS):
            seconds = min(deadline - time.monotonic(), threading.TIMEOUT_MAX / 2)
            plans = in_parallel(partial(plan, price), lookaheads, self._options.jobs, seconds)
            appraised = dict(zip(lookaheads, plans, strict=True))
            trial = self._fitted(self._sample, appraised, fallback, price / 4, price * 4)
            if price / 1.5 < trial.price < price * 2:
                break
            price = trial.price
        return trial

    def _cut(self, fallback: Fallback) -> Trial:
        weights = np.sort(np.concatenate([tree.weight for tree in self._whole.values()]))
        least_weight = float(weights[-math.ceil(_NODES_PER_BYTE * self._limit) :][0])
        appraised = appraise(self._lexicon, self._whole, fallback, self._options, least_weight)
        return self._fitted(self._lexicon, appraised, fallback, 1e-7, float(weights[-1]))

    def _fitted(
        self,
        lexicon: Lexicon,
        appraised: Mapping[int, Appraised],
        fallback: Fallback,
        low: float,
        high: float,
    ) -> Trial:
        """The file at the lowest price for a bit, within a range, at which it fits."""
        pruner, alone = Pruner(appraised, len(fallback.order)), replace(self._options, jobs=1)
        fitting = assemble(lexicon, {}, fallback, alone)
        slack = self._limit // 2000
        tried: list[tuple[float, float]] = []
        while high > low * 1.00001 and self._spare(fitting) > slack:
            price = _next_price(tried, low, high)
            contents = assemble(lexicon, pruner.prune(price), fallback, alone)
            tried.append((price, (spare := self._spare(contents)) - slack / 2))
            if spare >= 0:
                fitting, high = contents, price
            else:
                low = price
        return Trial(self._cost(fitting), high, fitting)

    def _cost(self, contents: Contents) -> float:
        def cost(words: Words) -> float:
            weights = np.bincount(replay(contents, words.letters).misses, words.weights)
            return math.fsum(weights * self._costs[: len(weights)])

        return math.fsum(in_parallel(cost, self._sample.by_length.values(), self._options.jobs))

    def _left_to_fallback(self, lexicon: Lexicon, contents: Contents) -> tuple[Lexicon, Starts]:
        """The words that leave the trees while it still matters, and their guesses so far."""
        letters, starts, left = len(contents.fallback.order), {}, {}
        for length, words in lexicon.by_length.items():
            games = descend(contents.trees.get(length), words.letters, letters)
            left[length] = words.take(out := (games.misses < self._costs.argmax()) & ~games.in_tree)
            starts[length] = games.guessed[out]
        return replace(lexicon, by_length=left), starts


def _next_price(tried: list[tuple[float, float]], low: float, high: float) -> float:
    """By the secant through the last two prices and their spare bytes, or else by bisection."""
    if 2 <= len(tried) < _SECANTS and tried[-1][1] != tried[-2][1]:
        (first, first_spare), (second, spare) = tried[-2:]
        price = second - spare * (second - first) / (spare - first_spare)
        if low < price < high:
            return price
    return math.sqrt(low * high)


def _table_bytes(trial: Trial) -> int:
    return len(trial.contents.fallback.packed())


def sample(lexicon: Lexicon, wanted: float) -> Lexicon:
    """About so many words, which play like the whole list: the heavy ones as they are, and others
    drawn at even steps through their weight."""
    if len(lexicon) <= wanted:
        return lexicon
    weights = np.sort(np.concatenate([words.weights for words in lexicon.by_length.values()]))
    counts = np.cumsum(weights) // weights + np.arange(len(weights))[::-1]  # with each as the step
    heavy = int((counts <= wanted).sum())
    step = math.ceil(int(weights[: len(weights) - heavy].sum()) / (wanted - heavy + 1))
    by_length = {}
    for length, words in lexicon.by_length.items():
        light = words.weights < step
        drawn = step * np.diff((np.cumsum(words.weights * light) + step // 2) // step, prepend=0)
        if (kept := np.where(light, drawn, words.weights)).any():
            by_length[length] = Words(words.letters, kept).take(kept > 0)
    return replace(lexicon, by_length=by_length)
