"""Keep the part of a tree that is worth more than its bits, at a given price for a bit."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from player.mix import DRAWS
from treegen.building.appraisal import Appraised, Appraiser, Floats, Market, game_costs
from treegen.core.jit import in_parallel, kernel
from treegen.core.lexicon import Lexicon
from treegen.core.tree import LEAF, Tree
from treegen.fallback import play
from treegen.fallback.scores import Fallback
from treegen.format.container import Coded, Contents
from treegen.format.prices import prices_of
from treegen.strategies.options import Options

_DROP, _ASK, _NAME = range(3)
_TRUST = 30  # candidates that say as much about an unlisted word as the table does


class Pruner:
    """Prunes trees of any lengths, at one price for a bit, so that it is worth the same in each."""

    def __init__(self, appraised: Mapping[int, Sequence[Appraised]]) -> None:
        self._trees: list[tuple[int, int, Tree]] = []
        fields: list[tuple[NDArray[Any], ...]] = [(np.zeros(0, np.int64), *np.zeros((4, 0)))]
        first = 0
        for length, mix in appraised.items():
            for whole, asking, naming, bits, chance in mix:
                useful = np.maximum(asking, naming) > -np.inf
                self._trees.append((length, chance, tree := whole.only(useful)))
                parent = np.where(tree.parent < 0, -1, tree.parent.astype(np.int64) + first)
                # A slight tilt parts nodes of equal worth, so that some price keeps any share.
                share = chance / DRAWS / (1 + np.arange(len(parent)) / (1000 * len(parent) + 1))
                worth = asking[useful] * share, naming[useful] * share
                fields.append((parent, *worth, *bits[:, useful]))
                first += len(parent)
        self._offers = _Offers._make(map(np.concatenate, zip(*fields, strict=True)))

    def price_for(self, bits: float, low: float, high: float) -> float:
        """The lowest in a range at which the trees are expected to take no more."""
        while high > low * 1.000001:
            price = math.sqrt(low * high)
            low, high = (price, high) if self.bits_at(price) > bits else (low, price)
        return high

    def prune(self, price: float, lexicon: Lexicon, fallback: Fallback, is_tight: bool) -> Contents:
        """The subtrees whose worth most exceeds their price, with no metadata."""
        step = lexicon.provenance.odds_step(is_tight)
        choices, found = self._choices(price)[0], defaultdict(list)
        for length, chance, tree in self._trees:
            own, choices = np.split(choices, [len(tree.letter)])
            if own.any():
                letter = np.where(own == _NAME, np.int8(LEAF), tree.letter)
                kept = tree._replace(letter=letter).only(own != _DROP)
                words = lexicon.by_length[length].letters
                found[length].append((chance, kept.nodes(words, step)))
        likeliest = {length: mix[0][1] for length, mix in found.items()}
        mixes = {length: mix for length, mix in found.items() if len(mix) > 1}
        return Contents(lexicon.alphabet, likeliest, fallback, {}, mixes)

    def bits_at(self, price: float) -> float:
        return self._choices(price)[1]

    def _choices(self, price: float) -> tuple[NDArray[np.int8], float]:
        count = len(self._offers.parent)
        choices = np.zeros(count, np.int8)
        return choices, _choose(self._offers, float(price), np.zeros(count), choices)


class _Offers(NamedTuple):
    parent: NDArray[np.int64]
    asking: Floats
    naming: Floats
    asking_bits: Floats
    naming_bits: Floats


@kernel
def _choose(offers: _Offers, price: float, below: Floats, choices: NDArray[np.int8]) -> float:
    """From the leaves up, add each node's best profit to its parent's profit from asking. Returns
    the bits of the nodes that are kept."""
    for node in range(len(choices) - 1, -1, -1):
        asking = offers.asking[node] - price * offers.asking_bits[node] + below[node]
        naming = offers.naming[node] - price * offers.naming_bits[node]
        if naming >= 0 or asking >= 0:
            choices[node] = _ASK if asking > naming else _NAME
            if offers.parent[node] >= 0:
                below[offers.parent[node]] += max(asking, naming)
    bits = 0.0
    for node in range(len(choices)):
        if offers.parent[node] >= 0 and choices[offers.parent[node]] != _ASK:
            choices[node] = _DROP
        bits += offers.asking_bits[node] if choices[node] == _ASK else 0
        bits += offers.naming_bits[node] if choices[node] == _NAME else 0
    return bits


def market_for(fallback: Fallback, price: float, coded: Coded | None = None) -> Market:
    """Bits are priced by the model of the last trees that were coded, if there are any."""
    weights, has_odds = (coded.weights, coded.has_odds) if coded else (b"", False)
    return Market(play.new_model(fallback), prices_of(fallback.order, weights, has_odds), price)


def hand_over(
    trees: Mapping[int, Tree], lexicon: Lexicon, fallback: Fallback, options: Options
) -> Contents:
    """The trees without the nodes where, with --unknown-share, the table is the better bet."""
    market, letters = market_for(fallback, 0), len(fallback.order)

    def appraise(length: int) -> list[Appraised]:
        appraiser = Appraiser(lexicon.by_length[length], letters, game_costs(None))
        listed = appraiser.appraise(market._replace(price=-1e-9), trees[length])  # so, every node
        return [with_unlisted(listed, lexicon, length, market.table, options.unknown_share)]

    appraised = dict(zip(trees, in_parallel(appraise, trees, options.jobs), strict=True))
    return Pruner(appraised).prune(0, lexicon, fallback, is_tight=False)


def with_unlisted(
    appraised: Appraised, lexicon: Lexicon, length: int, model: play.TableModel, share: float
) -> Appraised:
    """The worth, in misses, when a share of the secrets are not in the list.

    Unlisted words reach a node about as often as listed ones. They gain from it what its
    candidates do if those are many; if they are few, the letter fits just them, and costs
    what the table says it does.
    """
    tree = appraised.tree
    mean_weight = sum(int(w.weights.sum()) for w in lexicon.by_length.values()) / len(lexicon)
    guessed = np.zeros(len(tree.letter), np.uint64)
    for level in tree.levels()[1:]:
        parents = tree.parent[level]
        guessed[level] = guessed[parents] | np.uint64(1) << tree.letter[parents].astype(np.uint8)
    rows = lexicon.by_length[length].letters[tree.word]
    hidden = guessed[:, None] >> rows & np.uint64(1) == 0
    first_hidden = rows[np.arange(len(rows)), hidden.argmax(axis=1)]
    trust = (tree.size - 1) / (tree.size - 1 + _TRUST)

    def mixed(gain: Floats, letters: NDArray[np.uint8]) -> Floats:
        at = np.flatnonzero(np.isfinite(gain) & hidden.any(axis=1))
        regret = play.regrets(model, rows[at], guessed[at], letters[at])
        each = trust[at] * gain[at] / tree.weight[at] - (1 - trust[at]) * regret
        result = gain.copy()
        result[at] = (1 - share) * gain[at] + share * mean_weight * tree.size[at] * each
        return result

    asking = mixed(appraised.asking, tree.letter.astype(np.uint8))
    naming = mixed(np.where(tree.letter == LEAF, appraised.naming, -np.inf), first_hidden)
    return appraised._replace(asking=asking, naming=naming)
