"""Keep the part of a tree that is worth more than its bits, at a given price for a bit."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from player.mix import DRAWS
from treegen.building.appraisal import Appraised, Appraiser, Floats, game_costs
from treegen.building.options import Options
from treegen.core.jit import in_parallel, kernel
from treegen.core.lexicon import Lexicon
from treegen.core.tree import LEAF, Tree
from treegen.fallback import play
from treegen.fallback.scores import Fallback
from treegen.format.container import Contents
from treegen.format.encode import encode, sizes

_DROP, _ASK, _NAME = range(3)
_TRUST = 30  # candidates that say as much about an unlisted word as the table does


class Pruner:
    """Prunes one tree. At one price for all of them, a byte is worth the same in each."""

    def __init__(self, appraised: Appraised, length: int, letters: int) -> None:
        self.length, self.chance = length, appraised.chance
        useful = np.maximum(appraised.asking, appraised.naming) > -np.inf
        self._tree = appraised.tree.only(useful)
        self._asking, self._naming = appraised.asking[useful], appraised.naming[useful]
        blanks, bits = np.bitwise_count(self._tree.hidden(length)), sizes(letters)
        edge = np.where(self._tree.parent < 0, bits.root, bits.edge[blanks[self._tree.parent]])
        # A slight tilt parts nodes of equal worth, so that some price keeps any share of them.
        tilt = 1 + np.arange(len(blanks)) / (1000 * len(blanks) + 1)
        self._question_bits = tilt * (edge + bits.size_field + bits.question)
        self._leaf_bits = tilt * (edge + bits.leaf[blanks])

    def prune(self, price: float) -> Tree | None:
        """The subtree whose worth most exceeds its price, or None if no tree is best."""
        tree = self._tree
        choices = np.zeros(len(tree.letter), np.int8)
        asking = self._asking - price * self._question_bits
        _choose(tree.parent, asking, self._naming - price * self._leaf_bits, choices)
        if not choices.any():
            return None
        letter = np.where(choices == _NAME, np.int8(LEAF), tree.letter)
        return tree._replace(letter=letter).only(choices != _DROP)


def pruned(
    pruners: Iterable[Pruner], price: float, lexicon: Lexicon, fallback: Fallback
) -> Contents:
    """The packed trees at a price, with no metadata. Several of one length are its mix."""
    packed = defaultdict(list)
    for pruner in pruners:
        if (tree := pruner.prune(price * (DRAWS / pruner.chance))) is not None:
            data = encode(tree, lexicon.by_length[pruner.length], len(fallback.order))
            packed[pruner.length].append((pruner.chance, data))
    likeliest = {length: mix[0][1] for length, mix in packed.items()}
    mixes = {length: mix for length, mix in packed.items() if len(mix) > 1}
    return Contents(lexicon.alphabet, likeliest, fallback, {}, mixes)


@kernel
def _choose(
    parent: NDArray[np.int32], asking: Floats, naming: Floats, choices: NDArray[np.int8]
) -> None:
    """From the leaves up, add each node's best profit to its parent's profit from asking."""
    for node in range(len(parent) - 1, -1, -1):
        profit = max(asking[node], naming[node])
        if profit >= 0:
            choices[node] = _NAME if naming[node] >= asking[node] else _ASK
            if node:
                asking[parent[node]] += profit
    for node in range(1, len(parent)):
        if choices[parent[node]] != _ASK:
            choices[node] = _DROP


def hand_over(
    trees: Mapping[int, Tree], lexicon: Lexicon, fallback: Fallback, options: Options
) -> Contents:
    """The trees without the nodes where, with --unknown-share, the table is the better bet."""
    model, letters = play.new_model(fallback), len(fallback.order)

    def pruner(length: int) -> Pruner:
        appraiser = Appraiser(lexicon.by_length[length], letters, game_costs(None))
        listed = appraiser.appraise(model, -1, trees[length])  # at this price, every node
        mixed = with_unlisted(listed, lexicon, length, model, options.unknown_share)
        return Pruner(mixed, length, letters)

    return pruned(in_parallel(pruner, trees, options.jobs), 0, lexicon, fallback)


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
    return Appraised(tree, asking, naming)
