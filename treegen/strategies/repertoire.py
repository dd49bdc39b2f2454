"""Best replies to a host's weights: quick ones from the trees found so far, and searched ones.

A position is a set of candidates and a count of misses. Trees that reach the same position can
swap what they do from there, so a few hundred trees hold a vast number of others. One pass over
their moves finds the best of those, a hundred times sooner than a search.
"""

from array import array
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import kernel
from treegen.core.lexicon import MAX_LETTERS, Words
from treegen.core.tree import LEAF, Tree
from treegen.strategies import grow
from treegen.strategies.search.nodes import FULL_WIDTH, UNKNOWN
from treegen.strategies.search.searcher import Searcher

Integers = NDArray[np.int64]
Weights = NDArray[np.float64]

_SCALE = 1 << 36  # weights become integers with this sum, so that ties are exact
_SEARCHED_SHARE = 0.99  # a search leaves out the lightest words, beyond this share of the weight
_WIDTHS = (2, 3, 4, 6, 9, 14, FULL_WIDTH)
_WORK = 3_000_000  # of one search, in words handled
_MEMORY = 1 << 24
_LEAST_SHARE = 0.01  # of the weight, for a subtree to be searched
_MOST_SHUNNED, _SHUN_CHANCE, _HEAVY_SHARE = 13, 0.85, 0.1
_GO_ON = np.zeros(1, np.bool_)


class Reply(NamedTuple):
    won: NDArray[np.bool_]  # by row
    moves: NDArray[np.int32]


class _Graph(NamedTuple):
    """Its vertices are the words, which stand for losing them, and then the positions."""

    order: NDArray[np.intp]  # of the moves: from small positions to large, and old to new
    source: NDArray[np.int32]  # by move
    bounds: NDArray[np.int32]  # move m leads to targets[bounds[m] : bounds[m + 1]]
    targets: NDArray[np.int32]
    loss: Integers  # by vertex
    choice: NDArray[np.int32]  # by vertex


class Repertoire:
    """The moves of every tree added. Of equal moves the oldest is played, so replies agree."""

    def __init__(self, words: Words, lives: int, first: Tree) -> None:
        self.words, self.lives = words, lives
        self._word_keys = word_keys(len(words.weights))
        self._vertices: dict[int, int] = {}  # by position's key
        self._moves: dict[tuple[int, int], int] = {}  # the size, by position's key and letter
        self._source, self._bounds, self._targets = array("i"), array("i", [0]), array("i")
        self._random = Random(0).random
        self.add(first)

    def add(self, tree: Tree) -> None:
        """With no more candidates than lives any guess wins, so such positions are left out."""
        left = self.lives - tree.misses.astype(np.int64)
        is_open = (left > 0) & (tree.size > left)
        nodes = np.flatnonzero(is_open)
        keys = grow.position_keys(tree, self._word_keys)[nodes].tolist()
        count, vertex = len(tree.order), np.zeros(len(left), np.int32)
        vertex[nodes] = [self._vertices.setdefault(k, count + len(self._vertices)) for k in keys]
        children = np.searchsorted(tree.parent, np.arange(len(left) + 1))
        moves = zip(keys, tree.letter[nodes].tolist(), strict=True)
        for node, move in zip(nodes.tolist(), moves, strict=True):
            if move in self._moves:
                continue
            self._moves[move] = int(tree.size[node])
            for child in range(children[node], children[node + 1]):
                if is_open[child]:
                    self._targets.append(vertex[child])
                elif left[child] == 0:
                    self._targets.extend(tree.order[tree.start[child] :][: tree.size[child]])
            self._source.append(vertex[node])
            self._bounds.append(len(self._targets))
        self._compile()

    def _compile(self) -> None:
        """A position whose words can all be won is settled here, whatever the weights."""
        count = len(self.words.weights)
        order = np.argsort(np.fromiter(self._moves.values(), np.int32), kind="stable")
        loss = np.zeros(count + len(self._vertices), np.int64)
        arrays = map(np.array, (self._source, self._bounds, self._targets))
        graph = self._graph = _Graph._make([order, *arrays, loss, loss.astype(np.int32)])
        self._contested = np.arange(count, len(loss))
        self.reply(np.ones(count))
        self._contested = count + np.flatnonzero(loss[count:])
        self._graph = graph._replace(order=order[loss[graph.source[order]] > 0])

    def reply(self, weights: Weights) -> Reply:
        """The tree that wins most weight, of those that the moves allow."""
        won, moves = np.ones(len(weights), np.bool_), np.empty(len(weights), np.int32)
        self._graph.loss[: len(weights)] = weights * (_SCALE / weights.sum())
        self._graph.loss[self._contested] = UNKNOWN
        return Reply(won, moves[: _best_moves(self._graph, won, moves)])

    def tree(self, reply: Reply, words: Words) -> Tree:
        """`words` are the repertoire's, with any weights."""
        moves = list(self._moves)
        keys, letters = np.array(sorted(moves[move] for move in reply.moves.tolist())).T
        return grow.likeliest(
            words, grow.Policy(self._word_keys, keys.copy(), letters.astype("i1"))
        )

    def search(self, weights: Weights, parts: int, work: int = _WORK) -> bool:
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
            found = self._searched(words.take(subtree.rows), int(left[node]), int(work * share))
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


@kernel
def _best_moves(graph: _Graph, won: NDArray[np.bool_], moves: NDArray[np.int32]) -> int:
    """Choose each position's move, then list those that are reached. Returns how many they are."""
    for move in graph.order:
        loss, source = 0, graph.source[move]
        for at in range(graph.bounds[move], graph.bounds[move + 1]):
            loss += graph.loss[graph.targets[at]]
        if loss < graph.loss[source]:
            graph.loss[source], graph.choice[source] = loss, move
    moves[0], done, count = graph.choice[len(won)], 0, 1
    while done < count:
        for at in range(graph.bounds[moves[done]], graph.bounds[moves[done] + 1]):
            if graph.targets[at] < len(won):
                won[graph.targets[at]] = False
            else:
                moves[count] = graph.choice[graph.targets[at]]
                count += 1
        done += 1
    return count


def extended(tree: Tree, rows: NDArray[np.intp], words: Words, lives: int) -> Tree:
    """A tree for all the words, which wins whatever a tree for some rows of them does."""
    keys = np.zeros(len(words.weights), np.int64)
    keys[rows] = word_keys(len(rows))
    alive = tree.misses < lives
    positions = grow.position_keys(tree, keys[rows])[alive]
    order = np.argsort(positions)
    return grow.likeliest(words, grow.Policy(keys, positions[order], tree.letter[alive][order]))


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
