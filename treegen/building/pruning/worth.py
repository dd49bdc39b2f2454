"""What each node of a tree is worth, against leaving its candidates to the fallback."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.building.options import Options
from treegen.core.jit import in_parallel
from treegen.core.lexicon import MAX_LETTERS, Lexicon, Words
from treegen.core.tree import LEAF, Tree
from treegen.fallback import play
from treegen.fallback.scores import Fallback

_SAMPLE = 40  # games played from one node
_TIE = 0.001  # of a lost game, for each miss: among equal wins, prefer fewer misses
_TRUST = 30  # candidates that say as much about an unlisted word as the table does
_ONE = np.uint64(1)

Floats = NDArray[np.float64]
Nodes = NDArray[np.intp]


class Worth(NamedTuple):
    """By node, the weighted cost saved, if the fallback plays from straight after it."""

    question: Floats  # by asking its letter
    leaf: Floats  # by naming its word


class Appraised(NamedTuple):
    tree: Tree
    worth: Worth


def game_costs(lives: int | None) -> Floats:
    """What a game costs, by its misses: with no `lives` just those, and else mostly a loss."""
    misses = np.arange(MAX_LETTERS + 2, dtype=np.float64)
    return (misses >= lives) + _TIE * np.minimum(misses, lives) if lives else misses


def appraise(
    lexicon: Lexicon,
    trees: Mapping[int, Tree],
    fallback: Fallback,
    options: Options,
    least_weight: float = 0,
) -> dict[int, Appraised]:
    model = play.new_model(fallback)
    mean_weight = sum(int(tree.weight[0]) for tree in trees.values()) / len(lexicon)

    def appraised(length: int) -> Appraised:
        words = lexicon.by_length[length]
        appraisal = Appraisal(trees[length], words, model, options.lives_at_stake)
        worth = appraisal.worth(least_weight)
        if options.unknown_share:
            worth = appraisal.with_unlisted(worth, options.unknown_share, mean_weight)
        return Appraised(trees[length], worth)

    return dict(zip(trees, in_parallel(appraised, trees, options.jobs), strict=True))


class Appraisal:
    """Plays the fallback from the nodes of one tree. With `lives`, a cost is a lost game; with
    none, a miss."""

    def __init__(self, tree: Tree, words: Words, model: play.Model, lives: int | None) -> None:
        self._tree, self._words, self._model, self._lives = tree, words, model, lives
        self._guessed = np.zeros(len(tree.letter), np.uint64)
        for level in tree.levels()[1:]:
            parents = tree.parent[level]
            self._guessed[level] = self._guessed[parents] | _bits(tree.letter[parents])

    def worth(self, least_weight: float) -> Worth:
        """Nodes lighter than `least_weight` are not tried, and count as worth less than nothing."""
        tree = self._tree
        tried = (tree.weight >= least_weight) & (tree.misses < (self._lives or MAX_LETTERS))
        reached = np.append(True, tried[tree.parent[1:]])
        falling_back = self._costs(np.flatnonzero(reached), named=False)
        asking = np.bincount(tree.parent[1:], falling_back[1:], len(tried))
        named = tried & (self._words.weights[tree.word] >= least_weight)
        naming = self._costs(np.flatnonzero(named), named=True)
        return Worth(
            np.where(tried & (tree.letter != LEAF), falling_back - asking, -np.inf),
            np.where(named, falling_back - naming, -np.inf),
        )

    def with_unlisted(self, worth: Worth, share: float, mean_weight: float) -> Worth:
        """The worth, in misses, when a share of the secrets are not in the list.

        Unlisted words reach a node about as often as listed ones. They gain from it what its
        candidates do if those are many; if they are few, the letter fits just them, and costs
        what the table says it does.
        """
        tree = self._tree
        rows = self._words.letters[tree.word]
        hidden = self._guessed[:, None] & _bits(rows) == 0
        spelt = rows[np.arange(len(rows)), hidden.argmax(axis=1)]
        trust = (tree.size - 1) / (tree.size - 1 + _TRUST)

        def mixed(gain: Floats, letters: NDArray[np.uint8], trust: Floats) -> Floats:
            at = np.flatnonzero(np.isfinite(gain) & hidden.any(axis=1))
            regret = play.regrets(self._model, rows[at], self._guessed[at], letters[at])
            each = trust[at] * gain[at] / tree.weight[at] - (1 - trust[at]) * regret
            result = gain.copy()
            result[at] = (1 - share) * gain[at] + share * mean_weight * tree.size[at] * each
            return result

        leaves = np.where(tree.letter == LEAF, worth.leaf, -np.inf)
        return Worth(
            mixed(worth.question, tree.letter.astype(np.uint8), trust), mixed(leaves, spelt, trust)
        )

    def _costs(self, nodes: Nodes, named: bool) -> Floats:
        """By node, its candidates' cost if the fallback takes over there, or after a leaf there."""
        node, word, weight = self._sample(nodes)
        rows, guessed = self._words.letters[word], self._guessed[node]
        misses = self._tree.misses[node].astype(np.int64)
        if named:
            guessed, added = _try_word(self._words.letters[self._tree.word[node]], rows, guessed)
            misses += added
        spare = np.maximum((self._lives or MAX_LETTERS) - misses, 0).astype(np.uint8)
        misses += play.finish(self._model, rows, guessed, spare)[1]
        cost = game_costs(self._lives)[misses]
        return np.bincount(node, cost * weight, len(self._guessed)).astype(np.float64)

    def _sample(self, nodes: Nodes) -> tuple[Nodes, NDArray[np.int32], Floats]:
        """Games as (node, word, weight): all of a few candidates, or of many, words drawn at even
        steps through their weight."""
        tree = self._tree
        counts = np.minimum(tree.size[nodes], _SAMPLE)
        node = np.repeat(nodes, counts)
        step = np.arange(len(node)) - np.repeat(np.cumsum(counts) - counts, counts)
        weights = self._words.weights[tree.order]
        reach = np.cumsum(weights)
        start, many = tree.start[node], tree.size[node] > _SAMPLE
        mark = reach[start] - weights[start] + (2 * step + 1) * tree.weight[node] // (2 * _SAMPLE)
        place = np.where(many, np.searchsorted(reach, mark, side="right"), start + step)
        weight = np.where(many, tree.weight[node] / _SAMPLE, weights[place])
        fresh = np.flatnonzero(np.diff(node, prepend=-1) | np.diff(place, prepend=-1))
        return node[fresh], tree.order[place[fresh]], np.add.reduceat(weight, fresh)


def _bits(letters: NDArray[np.int8] | NDArray[np.uint8]) -> NDArray[np.uint64]:
    return _ONE << letters.astype(np.uint64)


def _try_word(
    named: NDArray[np.uint8], secrets: NDArray[np.uint8], guessed: NDArray[np.uint64]
) -> tuple[NDArray[np.uint64], NDArray[np.int64]]:
    """Spell out named words until the boards contradict them. Returns the guesses and misses."""
    held = np.bitwise_or.reduce(_bits(secrets), axis=1)
    wrong = np.bitwise_or.reduce((_bits(named) | _bits(secrets)) * (named != secrets), axis=1)
    after = guessed.copy()
    for letters in named.T:
        after |= _bits(letters) * (after & wrong == 0)
    return after, np.bitwise_count(after & ~guessed & ~held).astype(np.int64)
