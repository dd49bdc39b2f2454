"""Best replies to a host's weights: quick ones from the trees found so far, and searched ones.

A position is a set of candidates and a count of misses. Trees that reach the same position can
swap what they do from there, so a few hundred trees hold a vast number of others. One pass over
their moves finds the best of those, a hundred times sooner than a search.
"""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import kernel
from treegen.core.lexicon import MAX_LETTERS, Words
from treegen.core.native import wide
from treegen.core.tree import LEAF, Tree
from treegen.strategies import grow
from treegen.strategies.clues import Indices
from treegen.strategies.search.nodes import FULL_WIDTH, UNKNOWN
from treegen.strategies.search.searcher import Searcher

Integers = NDArray[np.int64]
Weights = NDArray[np.float64]

_SCALE = 1 << 36  # weights become integers with this sum, so that ties are exact
_NUMBER_BITS = 26  # a position's loss has its move's number below it, so the least is the oldest
_NUMBER = (1 << _NUMBER_BITS) - 1
_SEARCHED_SHARE = 0.99  # a search leaves out the lightest words, beyond this share of the weight
_WIDTHS = (2, 3, 4, 6, 9, 14, FULL_WIDTH)
_WORK = 3_000_000  # of one search, in words handled
_MEMORY = 1 << 24
_LEAST_SHARE = 0.01  # of the weight, for a subtree to be searched
_MOST_SHUNNED, _SHUN_CHANCE, _HEAVY_SHARE = 13, 0.85, 0.1
_GO_ON = np.zeros(1, np.bool_)


class Reply(NamedTuple):
    won: NDArray[np.bool_]  # by row
    moves: Indices


class _Moves(NamedTuple):
    """Edges of a graph whose vertices are the words, as losses, and then the positions."""

    number: Indices  # in the order of their finding
    source: Indices
    bounds: Indices  # move m leads to targets[bounds[m] : bounds[m + 1]]
    targets: Indices

    def take(self, moves: NDArray[np.intp]) -> "_Moves":
        bounds, targets = np.zeros(len(moves) + 1, np.uint32), np.empty_like(self.targets)
        taken = _Moves(self.number[moves], self.source[moves], bounds, targets)
        _copy_targets(self, moves, taken)
        return taken


class Repertoire:
    """The moves of every tree added. Of equal moves the oldest is played, so replies agree."""

    def __init__(self, words: Words, lives: int, first: Tree) -> None:
        self.words, self.lives = words, lives
        self._word_keys = word_keys(len(words.weights))
        self._vertices: dict[int, int] = {}  # by position's key
        self._numbers: dict[int, int] = {}  # of the moves, by that key and the letter
        self._all = _Moves(*(np.zeros(size, np.uint32) for size in (0, 0, 1, 0)))
        self._keys, self._letters, self._ranks, self._order = np.zeros((4, 0), np.int64)
        self._random = Random(0).random
        self.add(first)

    def add(self, tree: Tree) -> None:
        """With no more candidates than lives any guess wins, so such positions are left out."""
        left = self.lives - tree.misses.astype(np.int64)
        is_open = (left > 0) & (tree.size > left)
        keys, nodes = grow.position_keys(tree, self._word_keys), np.flatnonzero(is_open)
        count, vertex = len(tree.order), np.zeros(len(left), np.uint32)
        vertex[nodes] = count + _numbered(keys[nodes], self._vertices)
        numbers = _numbered(keys[nodes] * MAX_LETTERS + tree.letter[nodes], self._numbers)
        fresh = nodes[is_new := numbers >= len(self._keys)]
        # A move leads to its open children, and to each word of a child that has no life left.
        children = np.flatnonzero(np.isin(tree.parent, fresh) & (is_open | (left == 0)))
        sizes = np.where(is_open, 1, tree.size)[children]
        starts = np.where(is_open[children], count + children, tree.start[children])
        places = np.repeat(starts - sizes.cumsum() + sizes, sizes) + np.arange(sizes.sum())
        counts = np.bincount(tree.parent[children], sizes, len(left))[fresh].astype(np.int64)
        bounds, targets = self._all.bounds[-1] + counts.cumsum(), np.append(tree.order, vertex)
        added = zip(
            self._all, (numbers[is_new], vertex[fresh], bounds, targets[places]), strict=True
        )
        self._all = _Moves(*(np.append(old, np.array(new, np.uint32)) for old, new in added))
        self._keys = np.append(self._keys, keys[fresh])
        self._letters = np.append(self._letters, tree.letter[fresh])
        self._ranks = np.append(self._ranks, tree.size[fresh].astype(np.int64) << 32 | counts)
        self._order = np.append(self._order, numbers[is_new])  # nearly sorted, so quick to sort
        self._settle()

    def _settle(self) -> None:
        """Order the moves from small positions to large, and leave out those of positions whose
        words can all be won: their choice is the same for any weights.

        Moves with equally many targets go together, which halves the time of a pass over them.
        """
        order = self._order = self._order[np.argsort(self._ranks[self._order], kind="stable")]
        count = len(self.words.weights)
        self._loss = np.zeros(count + len(self._vertices), np.int64)
        self._contested = self._all.take(order)
        self.reply(np.ones(count))
        self._contested = self._all.take(order[self._loss[self._all.source[order]] > _NUMBER])

    def reply(self, weights: Weights) -> Reply:
        """The tree that wins most weight, of those that the moves allow."""
        won, played = np.ones(len(weights), np.bool_), np.empty(len(weights), np.uint32)
        self._loss[: len(weights)] = weights * (_SCALE / weights.sum())
        self._loss[: len(weights)] <<= _NUMBER_BITS
        _choose(self._contested, self._loss)
        return Reply(won, played[: _follow(self._all, self._loss, won, played)])

    def tree(self, reply: Reply, words: Words) -> Tree:
        """`words` are the repertoire's, with any weights."""
        keys, letters = self._keys[reply.moves], self._letters[reply.moves]
        return grow.likeliest(words, grow.Policy(self._word_keys, keys, letters))

    def search(self, weights: Weights, parts: int, effort: float = 1) -> bool:
        """Add a searched reply, and say whether it is a gain.

        With several parts, only the subtrees of the quick reply that weigh under one part are
        searched. Those searches are far wider than one of the whole.
        """
        quick, words = self.reply(weights), reweighed(self.words, weights)
        tree, subtrees = self.tree(quick, words), []
        light = tree.weight <= tree.weight[0] / parts
        highest = light & (~light[tree.parent] | (tree.parent < 0))
        left = self.lives - tree.misses.astype(np.int64)
        heavy = tree.weight > tree.weight[0] * _LEAST_SHARE
        nodes = np.flatnonzero(highest & heavy & (left > 0) & (tree.size > left))
        for node in nodes.tolist():
            subtree, share = tree.subtree(node), tree.weight[node] / tree.weight[nodes].sum()
            found = self._searched(
                words.take(subtree.rows), int(left[node]), int(_WORK * effort * share)
            )
            subtrees.append(subtree._replace(tree=found))
        self.add(tree.grafted(subtrees))
        return bool(words.weights @ self.reply(weights).won > words.weights @ quick.won)

    def _searched(self, words: Words, lives: int, work: int) -> Tree:
        """A narrow search tries the likeliest letters, which a hard host expects. The best reply
        often starts with rare ones, so each search shuns a random few of the likeliest."""
        rows = np.sort(likeliest_rows(words.weights, _SEARCHED_SHARE, least=lives + 1))
        heavy = words.take(rows)
        holds = np.zeros((len(rows), MAX_LETTERS), np.bool_)
        np.put_along_axis(holds, heavy.letters, True, axis=1)
        common = np.argsort(-(heavy.weights @ holds) * ~holds.all(axis=0), kind="stable").tolist()
        common = common[: int(self._random() * _MOST_SHUNNED)]
        searcher = Searcher(heavy, _GO_ON, _MEMORY, max(work, 1))
        searcher.shun(
            [letter for letter in common if self._random() < _SHUN_CHANCE],
            int(heavy.weights.sum() * _HEAVY_SHARE),
        )
        for width in _WIDTHS:
            searcher.search(lives, UNKNOWN, width)
        script = searcher.script(lives, 0, False, False, _GO_ON)
        assert script is not None
        return extended(grow.scripted(heavy, script), rows, words, lives)


def _numbered(keys: Integers, numbers: dict[int, int]) -> Integers:
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys.tolist()], np.int64)


@kernel
def _copy_targets(given: _Moves, moves: NDArray[np.intp], taken: _Moves) -> None:
    end = 0
    for at, move in enumerate(moves):
        for target in given.targets[given.bounds[move] : given.bounds[move + 1]]:
            taken.targets[end] = target
            end += 1
        taken.bounds[at + 1] = end


@kernel
def _choose(moves: _Moves, loss: Integers) -> None:
    """Find each position's least loss, and its move."""
    for source in moves.source:
        loss[source] = np.iinfo(np.int64).max
    for move in range(len(moves.source)):
        total, source = wide(moves.number[move]), moves.source[move]
        for at in range(moves.bounds[move], moves.bounds[move + 1]):
            total += loss[moves.targets[np.uint32(at)]] & ~_NUMBER
        loss[source] = min(loss[source], total)


@kernel
def _follow(moves: _Moves, loss: Integers, won: NDArray[np.bool_], played: Indices) -> int:
    """List the chosen moves from the root on, and strike out their losses. Returns a count."""
    played[0], done, count = loss[len(won)] & _NUMBER, 0, 1
    while done < count:
        for target in moves.targets[moves.bounds[played[done]] : moves.bounds[played[done] + 1]]:
            if target < len(won):
                won[target] = False
            else:
                played[count] = loss[target] & _NUMBER
                count += 1
        done += 1
    return count


def extended(tree: Tree, rows: NDArray[np.intp], words: Words, lives: int) -> Tree:
    """A tree for all the words, which wins whatever a tree for some rows of them does."""
    keys = np.zeros(len(words.weights), np.int64)
    keys[rows] = word_keys(len(rows))
    alive = tree.misses < lives
    positions = grow.position_keys(tree, keys[rows])[alive]
    return grow.likeliest(words, grow.Policy(keys, positions, tree.letter[alive]))


def likeliest_rows(weights: Integers, share: float, least: int) -> NDArray[np.intp]:
    """The fewest rows that have a share of the weight, heaviest first."""
    rows = np.argsort(-weights, kind="stable")
    count = np.searchsorted(np.cumsum(weights[rows]), share * weights.sum()) + 1
    return rows[: max(int(count), least)]


def reweighed(words: Words, weights: Weights) -> Words:
    return Words(words.letters, (weights * (_SCALE / weights.sum())).astype(np.int64) + 1)


def words_won(tree: Tree, lives: int) -> NDArray[np.bool_]:
    won = np.zeros(len(tree.order), np.bool_)
    won[tree.word[(tree.letter == LEAF) & (tree.misses < lives)]] = True
    return won


def word_keys(count: int) -> Integers:
    return np.random.PCG64(0).random_raw(count).view(np.int64)
