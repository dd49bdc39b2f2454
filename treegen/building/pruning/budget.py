"""The best file within --max-bytes: which table, which branches, and how much metadata."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import msgpack
import numpy as np
from numpy.typing import NDArray

from treegen.building.contents import assemble, provenance, with_statistics
from treegen.building.options import Options, Progress
from treegen.building.pruning.one_price import ForestPruner, lives_at_stake
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Lexicon, Words
from treegen.fallback.scores import Fallback
from treegen.fallback.train import MAX_TABLE_BYTES, least_table_bytes, table_rows, train
from treegen.format.container import Contents, pack
from treegen.format.decode import descend
from treegen.measuring.histograms import MILLION, Summary, summarise, value_of
from treegen.measuring.records import tally
from treegen.strategies.forest import Forest

_TABLE_SHARES = (1 / 32, 1 / 8, 1 / 4, 1 / 2, 3 / 4)
_METADATA_SHARE = 0.01  # the most that full statistics and the long credit may take
_NODES_PER_BYTE = 1.5  # to appraise; about four times as many as fit
_PRICE_STEPS = 24
_JUDGED_GAMES = 100_000


class _Trial(NamedTuple):
    cost: int
    contents: Contents  # with no metadata


def check_budget(lexicon: Lexicon, options: Options, limit: int) -> None:
    """Refuse a budget with no room for the alphabet, the credit and any --fallback."""
    letters = len(lexicon.alphabet.letters)
    rows = table_rows(options.fallback, letters) if options.fallback else 0
    fallback = Fallback(bytes(range(letters)), np.zeros((rows, letters), np.uint8))
    least = len(pack(Contents(lexicon.alphabet, {}, fallback, _least_meta(lexicon, options))))
    if limit < least:
        table = " with that --fallback" if rows else ""
        raise TreegenError(f"--max-bytes {limit} is too small: the minimum{table} is {least} bytes")


def fit(
    whole: Contents,
    lexicon: Lexicon,
    forest: Forest,
    options: Options,
    limit: int,
    progress: Progress,
) -> bytes:
    """Cut down `whole`, a file with all its trees and statistics that is larger than the limit."""
    least = _least_meta(lexicon, options)
    rich = len(msgpack.packb(whole.meta)) <= _METADATA_SHARE * limit
    # Replaying a pruned file gives longer histograms, so its statistics get room to double.
    reserve = {**least, "spare": bytes(2 * len(msgpack.packb(whole.meta)))} if rich else least
    contents, records = whole, whole.meta["stats"]
    if len(pack(replace(whole, meta=least))) > limit:
        contents = _Fitter(lexicon, forest, options, limit, reserve).best(whole.fallback, progress)
        progress("replaying", None, "")
        records = tally(contents, lexicon, options.jobs)
    if rich:
        contents = replace(contents, meta=provenance(lexicon, options))
        data = pack(with_statistics(contents, records, forest.lower_bounds, options))
        if len(data) <= limit:
            return data
    summary = summarise(list(records.values()), options.lives)
    return pack(replace(contents, meta={**least, "summary": summary}))


def _least_meta(lexicon: Lexicon, options: Options) -> dict[str, Any]:
    """The short credit, and a summary as large as any of this list can be."""
    words = len(lexicon)
    summary = Summary(words, words, words, MILLION, 64 * MILLION, 64 * MILLION, 64, 64)
    credit = {"credit": lexicon.credit.short} if lexicon.credit.short else {}
    return {**provenance(lexicon, options), **credit, "summary": summary}


def _sample(lexicon: Lexicon, step: float) -> Lexicon:
    """A shorter list that plays like the whole one: a word weighs the steps that fall on it."""
    by_length = {}
    for length, words in lexicon.by_length.items():
        steps = np.diff(np.cumsum(words.weights) // step, prepend=0).astype(np.int64)
        if steps.any():
            by_length[length] = Words(words.letters, steps).take(steps > 0)
    return replace(lexicon, by_length=by_length)


class _Fitter:
    def __init__(
        self,
        lexicon: Lexicon,
        forest: Forest,
        options: Options,
        limit: int,
        meta: Mapping[str, Any],
    ) -> None:
        self._lexicon, self._trees, self._options = lexicon, forest.trees, options
        self._limit, self._meta = limit, meta
        weights = np.sort(np.concatenate([tree.weight for tree in forest.trees.values()]))
        self._least_weight = float(weights[-math.ceil(_NODES_PER_BYTE * limit) :][0])
        self._total_weight = float(sum(tree.weight[0] for tree in forest.trees.values()))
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
            alive = games.misses < (lives_at_stake(self._options) or letters)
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
        objective = "most-wins" if lives_at_stake(options) else "fewest-misses"
        cost = sum(value_of(record, objective, options.lives) for record in records.values())
        return _Trial(cost, fitting)

    def _size(self, contents: Contents) -> int:
        return len(pack(replace(contents, meta=self._meta)))
