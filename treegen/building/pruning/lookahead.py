"""Choose letters for a tree that will be cut: the least cost in lost games and bits together."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.building.pruning.board_stack import MEMO, Board, Space
from treegen.building.pruning.rollout import NODE, write
from treegen.building.pruning.worth import Appraised, Floats, Worth
from treegen.core.jit import stop_flag
from treegen.core.lexicon import Words
from treegen.core.tree import LEAF, Tree
from treegen.fallback import play
from treegen.format.encode import sizes
from treegen.strategies.clues import REPEAT, find_clues


class Reach(NamedTuple):
    level: int
    width: int  # the likeliest letters to compare, and the heaviest words to try as a leaf


GREEDY = Reach(level=0, width=3)


def reach_for(effort: float, length: int) -> Reach:
    """Past eight letters or so, another level gains more than the same time spent on width. Short
    words are few and hard, so they get more of both."""
    root = math.sqrt(effort)
    level, width = (1, 4 * root) if effort <= 4 else (2, 2.5 * math.sqrt(root))
    return Reach(level + (length <= 4), math.ceil(width) + 3 * (length <= 3))


class Lookahead:
    """Plans the tree of one length."""

    def __init__(self, words: Words, letters: int, costs: Floats) -> None:
        self._order = np.argsort(-words.weights, kind="stable").astype(np.int32)
        self._letters, weights = words.take(self._order)
        self._unit = max(1.0, int(weights.sum()) / (1 << 24))
        self._weights = np.ceil(weights / self._unit).astype(np.int32)
        self._held = np.bitwise_or.reduce(np.uint64(1) << self._letters, axis=1)
        found = find_clues(self._letters)
        self._patterns, self._costs = found.pattern, costs
        self._clues = np.repeat(np.arange(letters, dtype=np.int32)[:, None], len(weights), axis=1)
        word, position = np.nonzero(found.of_cell != REPEAT)
        self._clues[self._letters[word, position], word] = found.of_cell[word, position]

    def plan(self, model: play.Model, price: float, reach: Reach) -> Appraised:
        """The tree for this price of a bit, with every node that might be worth its bits."""
        letters, count = self._clues.shape
        rows, ends = np.zeros((2, letters + 2, count), np.int32)
        rows[0], ends[0, 0] = np.arange(count), count
        slots = 1 << min(22, count.bit_length() + 2 + 2 * reach.level)
        space = Space(
            self._letters, self._weights, self._held, self._clues, self._costs,
            int(self._costs.argmax()),
            price / self._unit, reach.width, sizes(letters), rows, ends,
            np.zeros(len(self._patterns), np.int32), np.zeros(slots, MEMO),
            model, play.new_board(model), stop_flag(),
        )  # fmt: skip
        nodes = np.zeros(count * (letters + 1), NODE)
        written = write(space, Board(0, np.uint64(0), 0), reach.level, nodes, 0)
        return self._appraised(nodes[:written])

    def _appraised(self, nodes: NDArray[np.void]) -> Appraised:
        breadth_first = np.argsort(nodes["depth"], kind="stable")
        nodes = nodes[breadth_first]
        parent = np.argsort(breadth_first).astype(np.int32)[nodes["parent"]]
        parent[0] = -1
        pattern = self._patterns[nodes["clue"]]

        def of_children(values: Floats) -> Floats:
            return np.bincount(parent[1:], values[1:], len(nodes)).astype(np.float64)

        tree = Tree(
            letter=nodes["letter"].astype(np.int8),
            parent=parent,
            pattern=pattern,
            depth=nodes["depth"].astype(np.uint8),
            misses=nodes["misses"].astype(np.uint8),
            weight=nodes["weight"].astype(np.int64),
            missed=of_children(nodes["weight"] * (pattern == 0)).astype(np.int64),
            word=self._order[nodes["word"]],
            start=np.zeros(len(nodes), np.int32),  # unknown, and not needed once it is appraised
            size=nodes["size"].copy(),
            order=self._order,
        )
        asking = of_children(nodes["falling"]) + np.diff(self._costs)[tree.misses] * tree.missed
        question = np.where(tree.letter == LEAF, -np.inf, nodes["falling"] - asking)
        leaf = nodes["falling"] - nodes["naming"]
        return Appraised(tree, Worth(self._unit * question, self._unit * leaf))
