"""The best file within --max-bytes: which table, and which branches."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.building.contents import assemble
from treegen.building.options import Options
from treegen.building.pruning.one_price import ForestPruner
from treegen.core.lexicon import Lexicon, Words
from treegen.core.progress import Progress
from treegen.core.tree import Tree
from treegen.fallback.scores import Fallback
from treegen.fallback.train import MAX_TABLE_BYTES, least_table_bytes, train
from treegen.format.container import Contents, pack
from treegen.format.decode import descend
from treegen.measuring.histograms import Histogram
from treegen.measuring.records import tally

_TABLE_SHARES = (1 / 32, 1 / 8, 1 / 4, 1 / 2, 3 / 4)
_NODES_PER_BYTE = 1.5  # to appraise; about four times as many as fit
_PRICE_STEPS = 24
_JUDGED_GAMES = 100_000


class _Trial(NamedTuple):
    cost: int
    contents: Contents  # with no metadata


def _sample(lexicon: Lexicon, step: float) -> Lexicon:
    """A shorter list that plays like the whole one: a word weighs the steps that fall on it."""
    by_length = {}
    for length, words in lexicon.by_length.items():
        steps = np.diff(np.cumsum(words.weights) // step, prepend=0).astype(np.int64)
        if steps.any():
            by_length[length] = Words(words.letters, steps).take(steps > 0)
    return replace(lexicon, by_length=by_length)


class Fitter:
    def __init__(
        self,
        lexicon: Lexicon,
        trees: Mapping[int, Tree],
        options: Options,
        limit: int,
        meta: Mapping[str, Any],
    ) -> None:
        self._lexicon, self._trees, self._options = lexicon, trees, options
        self._limit, self._meta = limit, meta
        weights = np.sort(np.concatenate([tree.weight for tree in trees.values()]))
        self._least_weight = float(weights[-math.ceil(_NODES_PER_BYTE * limit) :][0])
        self._total_weight = float(sum(tree.weight[0] for tree in trees.values()))
        self._judges = _sample(lexicon, self._total_weight / _JUDGED_GAMES)

    def best(self, fallback: Fallback, progress: Progress) -> Contents:
        """Try ever larger tables, each taught on what the best file so far leaves to it."""
        progress("fitting", 0, "")
        best = self._trial(fallback)
        if self._options.fallback is not None:
            return best.contents
        least = least_table_bytes(len(fallback.order))
        room = self._limit - self._size(replace(best.contents, trees={}))
        sizes = [min(int(share * room), MAX_TABLE_BYTES) for share in _TABLE_SHARES]
        for done, size in enumerate(size for size in sizes if size >= 4 * least):
            progress("fitting", (done + 1) / (len(sizes) + 1), f"with a table of {size:,} bytes")
            left, starts = self._left_to_fallback(best.contents)
            if not len(left):
                break
            trial = self._trial(train(left, size, starts=starts))
            if trial.cost < best.cost:
                best = trial
            elif done:
                break
        return best.contents

    def _left_to_fallback(
        self, contents: Contents
    ) -> tuple[Lexicon, dict[int, NDArray[np.uint64]]]:
        """The words that leave the trees while it still matters, and their guesses so far."""
        letters, starts, left = len(contents.fallback.order), {}, {}
        for length, words in self._lexicon.by_length.items():
            games = descend(contents.trees.get(length), words.letters, letters)
            alive = games.misses < (self._options.lives_at_stake or letters)
            left[length] = words.take(out := alive & ~games.in_tree)
            starts[length] = games.guessed[out]
        return replace(self._lexicon, by_length=left), starts

    def _trial(self, fallback: Fallback) -> _Trial:
        """The file with this fallback, at the lowest price for a bit at which it fits."""
        lexicon, options = self._lexicon, self._options
        pruner = ForestPruner(lexicon, self._trees, fallback, options, self._least_weight)
        fitting = assemble(lexicon, {}, fallback, options)
        low, high = 1e-7, self._total_weight
        for _ in range(_PRICE_STEPS):
            price = math.sqrt(low * high)
            contents = assemble(lexicon, pruner.prune(price), fallback, options)
            if self._size(contents) <= self._limit:
                fitting, high = contents, price
            else:
                low = price
        records = tally(fitting, self._judges, options.jobs)
        weight = Histogram.over(records.values(), "misses").weight
        return _Trial(options.pruning_objective.cost(weight, options.lives), fitting)

    def _size(self, contents: Contents) -> int:
        return len(pack(replace(contents, meta=self._meta)))
