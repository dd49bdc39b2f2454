"""The best file within --max-bytes: which metadata, table, letters and branches."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import msgpack
import numpy as np

from player.mix import DRAWS
from treegen.building.appraisal import GREEDY, Appraised, Appraiser, game_costs, reach_for
from treegen.building.mixes import appraise_mix, coverage, floor_only
from treegen.building.options import Options
from treegen.building.pruning import Pruner, pruned, with_unlisted
from treegen.core.errors import TreegenError
from treegen.core.jit import in_parallel
from treegen.core.lexicon import MAX_TOTAL_WEIGHT, Lexicon, Words
from treegen.core.progress import Progress, no_progress
from treegen.fallback.play import TableModel, new_model
from treegen.fallback.scores import Fallback
from treegen.fallback.train import (
    MAX_TABLE_BYTES,
    Starts,
    coached,
    least_table_bytes,
    table_rows,
    train,
    usual_table,
)
from treegen.format.container import Contents, pack
from treegen.format.decode import descend
from treegen.format.encode import encode_all, sizes
from treegen.format.metadata import MILLION, MixRecord, Summary, description, stored_weights
from treegen.measuring.records import summarise
from treegen.playing.replay import replay
from treegen.strategies.forest import Forest, run_strategy

_METADATA_SHARE = 0.02  # the most to keep free for full statistics, or for the exclusions
_TABLE_HEADER = 3  # the most bytes that msgpack adds for a table
_RECORD_BYTES = 600  # enough for nearly any length's statistics
_MIX_RECORD = dict.fromkeys(MixRecord.__required_keys__, MAX_TOTAL_WEIGHT)  # none is larger
_KNOWN_BYTES, _MANY_KNOWN = 4, 40_000  # a known word's bytes in each tree
_FLOOR_SHARE = 0.9  # of the room, the most for a mix's known words
_SEARCH_SAVING = 0.25  # a search makes a tree smaller by less than this share
_SMALL_TABLE, _LARGER_TABLES = 1 / 32, (1 / 8, 1 / 4, 1 / 2, 3 / 4)  # as shares of the room
_COACHED_GAMES = 100_000  # for each unit of effort past the first
_LEAST_SAMPLE = 20_000
_BITS_FOR_A_WORD = 40
_MOST_PLANS = 8
_SECANTS = 10


class Budget:
    """The room for trees and table, and what is left of it for the metadata."""

    def __init__(self, lexicon: Lexicon, options: Options, limit: int) -> None:
        """Refuses a limit with no room for the alphabet, the credit and any --fallback."""
        self._lexicon, self._options, self._limit = lexicon, options, limit
        self._began = time.monotonic()
        self._least = self._least_metadata()
        full = len(lexicon.credit.full.encode()) + _RECORD_BYTES * len(lexicon.by_length)
        self._reserve = full if full <= _METADATA_SHARE * limit else 0
        letters = len(lexicon.alphabet.letters)
        rows = table_rows(options.fallback, letters) if options.fallback else 0
        fallback = Fallback(bytes(range(letters)), np.zeros((rows, letters), np.uint8))
        if (least := self._size(Contents(lexicon.alphabet, {}, fallback, {}))) > limit:
            minimum = f"the minimum{' with that --fallback' if rows else ''} is {least} bytes"
            raise TreegenError(f"--max-bytes {limit} is too small: {minimum}")

    def _least_metadata(self) -> dict[str, object]:
        lexicon, words = self._lexicon, len(self._lexicon)
        meta = description(lexicon, self._options.strategy, self._options.lives)
        if len(msgpack.packb(meta["provenance"].get("digests"))) > _METADATA_SHARE * self._limit:
            meta["provenance"] = lexicon.provenance.to_record(brief=True)
        meta |= {"credit": lexicon.credit.short, "language": None, "weights": None}
        meta["summary"] = Summary(words, words, words, MILLION, 64 * MILLION, 64 * MILLION, 64, 64)
        return {key: value for key, value in meta.items() if value}

    def rules_out_search(self, fallback: Fallback) -> bool:
        """Whether so much will be cut that a search for whole trees would be wasted."""
        lexicon, options = self._lexicon, self._options
        if not options.plans_letters or options.prove:
            return False
        if len(lexicon) * sizes(len(fallback.order)).edge[1] > 8 * self._limit:
            return True
        greedy = Options(strategy="likeliest", jobs=options.jobs)
        whole = encode_all(run_strategy(lexicon, greedy, no_progress).trees, lexicon, options.jobs)
        room = self._limit - self._size(Contents(lexicon.alphabet, {}, fallback, {}))
        return (1 - _SEARCH_SAVING) * sum(map(len, whole.values())) > room

    def affordable_words(self) -> int | None:
        """About how many words a mix's floor can cover; None if the solver's choice will fit."""
        words = self._limit // (_KNOWN_BYTES * (1 + (self._options.mix or 1)))
        return max(words, 1) if words < _MANY_KNOWN else None

    def has_room_for_floor(self, forest: Forest, fallback: Fallback) -> bool:
        """If so, it keeps room for the floor's figures too."""
        lexicon, figures = self._lexicon, {}
        for n, mix in forest.mixes.items():
            if mix.known.any():
                _, lighter = coverage(mix, lexicon.by_length[n], lexicon.alphabet)
                figures[str(n)] = {**_MIX_RECORD, "lighter": lighter}
        least = floor_only(forest.mixes, lexicon, fallback, self._options.lives)
        needed = self._size(least) + len(msgpack.packb(figures)) + self._reserve
        if has_room := needed <= _FLOOR_SHARE * self._limit:
            self._least["mix"] = figures
        return has_room

    def fitted(self, uncut: Contents, forest: Forest, progress: Progress) -> tuple[Contents, bool]:
        """The best trees and table that fit, and whether Ctrl-C cut the choice short."""
        if uncut.trees and (room := self._limit - self._size(uncut)) >= 0:
            if self._options.fallback is None and not forest.interrupted:
                room -= len(msgpack.packb(stored_weights(self._lexicon, {}))) + _TABLE_HEADER
                uncut = replace(uncut, fallback=usual_table(self._lexicon, progress, room))
            return uncut, forest.interrupted
        seconds = 0 if forest.interrupted else self._options.time_limit
        deadline = self._began + (math.inf if seconds is None else seconds)
        fitter = _Fitter(self._lexicon, forest, self._options, self._spare)
        try:
            return fitter.fit(uncut.fallback, deadline, progress), forest.interrupted
        except KeyboardInterrupt:
            if not fitter.best:
                raise
            return fitter.best.contents, True

    def trimmed(self, described: Contents) -> Contents:
        """The file with as much of its metadata as fits."""
        meta = described.meta
        brief = self._least | {"summary": summarise(meta["stats"].values(), self._options.lives)}
        if "mix" in meta:
            keys = sorted([*_MIX_RECORD, "lighter"])
            brief["mix"] = {n: {key: r[key] for key in keys} for n, r in meta["mix"].items()}
        weights = {key: meta[key] for key in meta.keys() & {"word_weights"}}
        choices = (replace(described, meta=one) for one in (meta, brief | weights, brief))
        return next(contents for contents in choices if len(pack(contents)) <= self._limit)

    def _spare(self, contents: Contents) -> int:
        return self._limit - self._reserve - self._size(contents)

    def _size(self, contents: Contents) -> int:
        return len(pack(replace(contents, meta=self._least)))


class _Effort(NamedTuple):
    sample: float  # times the least
    coached_games: int
    lookahead: float

    @classmethod
    def of(cls, options: Options, limit: int) -> "_Effort":
        if options.best_fit:  # in the same time, coaching gains more than a second level does
            return cls(3, min(80 * limit, 3_000_000), 4)
        games = math.ceil(_COACHED_GAMES * (options.effort - 1))
        return cls(math.sqrt(options.effort), games, options.effort)


class _Trial(NamedTuple):
    cost: float
    price: float  # of a bit
    contents: Contents  # with no metadata


_Method = Callable[[TableModel, float, int], list[Appraised]]
"""Gives a length's appraised trees, for a table and the price of a bit."""


class _Fitter:
    """Cuts back the strategy's whole trees, if it has grown them, and plans trees that are meant
    to be cut, if it leaves the letters open. All lengths share one price for a bit."""

    def __init__(
        self,
        lexicon: Lexicon,
        whole: Forest,
        options: Options,
        spare: Callable[[Contents], int],
    ) -> None:
        self._lexicon, self._whole, self._options, self._spare = lexicon, whole, options, spare
        self._limit = options.max_bytes or 0
        self.best: _Trial | None = None
        self._costs = game_costs(options.pruning_lives)
        self._effort = _Effort.of(options, self._limit)
        drawn = sample(lexicon, max(_LEAST_SAMPLE, self._limit) * self._effort.sample)
        for length, mix in whole.mixes.items():  # a length with known words is never passed over
            if mix.known.any() and length not in drawn:
                drawn[length] = lexicon.by_length[length]
        kept = {length: words.take(words.weights > 0) for length, words in drawn.items()}
        self._sample = replace(lexicon, by_length=kept)
        letters = len(lexicon.alphabet.letters)
        self._appraisers = {n: Appraiser(words, letters, self._costs) for n, words in drawn.items()}
        self._plans = options.plans_letters and not whole.mixes
        self._quick: _Method = self._greedy if self._plans else self._cut

    def fit(self, fallback: Fallback, deadline: float, progress: Progress) -> Contents:
        """Only the quick trials go on past the deadline."""
        progress("fitting", None, "")
        weights = np.sort(np.concatenate([w.weights for w in self._sample.by_length.values()]))
        price = weights[-(self._limit // 3) :][0] / _BITS_FOR_A_WORD  # as a first guess
        best = self._try(self._quick, fallback, price)
        if self._options.fallback is None:
            best = self._size_table(best, progress)
            if self._options.best_fit or self._whole.mixes:
                best = self._fill_with_table(best, progress)
        if not self._plans:
            return best.contents
        if self._whole.trees:
            best = self._try(self._cut, best.contents.fallback, best.price)
        with suppress(TimeoutError):
            if self._effort.coached_games > 0 and len(best.contents.fallback.scores):
                best = self._coach_table(best, deadline, progress)
            progress("fitting", None, "choosing letters")
            best = self._try(self._looking_ahead, best.contents.fallback, best.price, deadline)
        return best.contents

    def _cut(self, model: TableModel, price: float, length: int) -> list[Appraised]:
        appraiser, share = self._appraisers[length], self._options.unknown_share
        if mix := self._whole.mixes.get(length):
            return [*appraise_mix(appraiser, model, price, mix, self._options.lives)]
        listed = appraiser.appraise(model, price, self._whole.trees[length])
        return [with_unlisted(listed, self._lexicon, length, model, share) if share else listed]

    def _greedy(self, model: TableModel, price: float, length: int) -> list[Appraised]:
        return [self._appraisers[length].plan(model, price, GREEDY)]

    def _looking_ahead(self, model: TableModel, price: float, length: int) -> list[Appraised]:
        reach = reach_for(self._effort.lookahead, length)
        return [self._appraisers[length].plan(model, price, reach)]

    def _size_table(self, best: _Trial, progress: Progress) -> _Trial:
        """Try larger tables for as long as they help; and if that is not at all, smaller ones."""
        room = self._spare(replace(best.contents, trees={}))
        least = 4 * least_table_bytes(len(best.contents.fallback.order))
        larger = [min(int(share * room), MAX_TABLE_BYTES) for share in _LARGER_TABLES]
        for done, size in enumerate(size for size in larger if size >= least):
            before, best = best, self._with_table(best, size, progress)
            if done and best is before:
                break
        if least <= (size := int(_SMALL_TABLE * room)) and _table_bytes(best) <= larger[0]:
            best = self._with_table(best, min(size, MAX_TABLE_BYTES), progress)
        return best

    def _fill_with_table(self, best: _Trial, progress: Progress) -> _Trial:
        """Room that no listed word has a use for goes to a table, for the unlisted ones."""
        room = self._spare(best.contents)
        if _table_bytes(best) or room < _LARGER_TABLES[0] * self._limit:
            return best
        self.best = best._replace(cost=math.inf)
        return self._try(self._quick, usual_table(self._lexicon, progress, room // 2), best.price)

    def _with_table(self, best: _Trial, size: int, progress: Progress) -> _Trial:
        progress("fitting", None, f"with a table of {size:,} bytes")
        left, starts = self._left_to_fallback(self._sample, best.contents)
        if not len(left):
            return best
        return self._try(self._quick, train(left, size, starts=starts), best.price)

    def _coach_table(self, best: _Trial, deadline: float, progress: Progress) -> _Trial:
        def advance(done: float) -> None:
            if time.monotonic() >= deadline:
                raise TimeoutError
            progress("coaching", done, "")

        left, starts = self._left_to_fallback(self._lexicon, best.contents)
        if not len(left):
            return best
        games, lives = self._effort.coached_games, self._options.pruning_lives
        table = coached(left, _table_bytes(best), starts, lives, games, advance)
        return self._try(self._quick, table, best.price)

    def _try(
        self, method: _Method, fallback: Fallback, price: float, deadline: float = math.inf
    ) -> _Trial:
        """The best file so far, after this trial.

        It appraises again at the price that fits, until that is near the price it appraised for.
        """
        model, lengths = new_model(fallback), self._appraisers.keys()
        for _ in range(_MOST_PLANS):
            seconds = min(deadline - time.monotonic(), threading.TIMEOUT_MAX / 2)
            found = in_parallel(partial(method, model, price), lengths, self._options.jobs, seconds)
            pruners = [
                Pruner(appraised, length, len(fallback.order))
                for length, trees in zip(lengths, found, strict=True)
                for appraised in trees
            ]
            trial = self._cheapest(pruners, fallback, price / 4, price * 4)
            if price / 1.5 < trial.price < price * 2:
                break
            price = trial.price
        if self.best is None or trial.cost < self.best.cost:
            self.best = trial
        return self.best

    def _cheapest(
        self, pruners: Sequence[Pruner], fallback: Fallback, low: float, high: float
    ) -> _Trial:
        """The file at the lowest price for a bit, within a range, at which it fits."""
        fitting = Contents(self._lexicon.alphabet, {}, fallback, {})
        slack, unused = self._limit // 2000, self._spare(fitting)
        tried: list[tuple[float, float]] = []
        while high > low * 1.00001 and unused > slack:
            price = _next_price(tried, low, high)
            contents = pruned(pruners, price, self._lexicon, fallback)
            tried.append((price, (spare := self._spare(contents)) - slack / 2))
            if spare >= 0:
                fitting, high, unused = contents, price, spare
            else:
                low = price
        return _Trial(self._cost(fitting), high, fitting)

    def _cost(self, contents: Contents) -> float:
        def cost(length: int) -> float:
            words, total = self._sample.by_length[length], 0.0
            for chance, tree in contents.mix(length):
                games = replay(contents, words.letters, tree)
                weights = np.bincount(games.misses, words.weights)
                total += chance / DRAWS * math.fsum(weights * self._costs[: len(weights)])
            return total

        if self._whole.mixes and not contents.trees:  # the table has left no room for the floor
            return math.inf
        return math.fsum(in_parallel(cost, self._sample.by_length, self._options.jobs))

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


def _table_bytes(trial: _Trial) -> int:
    return len(trial.contents.fallback.packed())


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
