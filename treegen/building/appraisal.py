"""What the nodes of a tree are worth, and which letters suit a tree that will be cut.

At each board the choice is to leave the words to the fallback, to name one of them, or to ask a
letter. The first two are played out. The letter is that of a given tree, or else the one with the
least cost in lost games and bits together, by a nested rollout: at level 0 it is the likeliest, and
at each level above, several letters are compared at the level below and the best is followed.
"""

from concurrent.futures import CancelledError
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from player.mix import DRAWS
from treegen.core.jit import inlined, kernel, step, stop_flag
from treegen.core.lanes import of_bits
from treegen.core.lexicon import MAX_LETTERS, Words
from treegen.core.native import bit, count_bits, lowest_bit, prefetch, wide
from treegen.core.tree import LEAF, Tree
from treegen.fallback import play
from treegen.format.prices import ROOT, Prices, edge_bits, leaf_bits, question_bits
from treegen.strategies.clues import MISS, Splitter, clue_of, find_clues, partition, splitter
from treegen.strategies.grow import paths_of

Floats = NDArray[np.float64]

_TIE = 0.001  # of a lost game, for each miss: among equal wins, prefer fewer misses
_FEW = 8  # a leaf is tried for so few words, or for a word with one part in so many of the weight
_LEAST_BITS = 4.0  # no node is taken to cost less
_FALLBACK = -1  # as a level
_NODE = np.dtype(
    [(name, "i4") for name in ("letter", "parent", "clue", "depth", "misses", "word", "size")]
    + [(name, "f8") for name in ("weight", "fallback_cost", "leaf_cost", "asking", "naming")]
)
_MEMO = np.dtype(
    [("guessed", "u8"), ("cost", "f8"), ("word", "i4"), ("level", "i1"), ("letter", "i1")],
    align=True,
)


class Appraised(NamedTuple):
    """A tree and, by node, the weighted cost saved if the fallback plays from straight after it."""

    tree: Tree
    asking: Floats  # by asking its letter
    naming: Floats  # by naming its word
    bits: Floats  # [asking or naming, node], with its edge
    chance: int = DRAWS  # that the tree is the one played


class Market(NamedTuple):
    """What a node competes with, and what it costs."""

    table: play.TableModel
    prices: Prices
    price: float  # of a bit, in weighted games


class Reach(NamedTuple):
    level: int
    width: int  # the likeliest letters to compare
    named: int = 2  # the heaviest words to try as a leaf


GREEDY = Reach(level=0, width=1)


def game_costs(lives: int | None) -> Floats:
    """What a game costs, by its misses: with no `lives` just those, and else mostly a loss."""
    misses = np.arange(MAX_LETTERS + 2, dtype=np.float64)
    return (misses >= lives) + _TIE * np.minimum(misses, lives) if lives else misses


class Appraiser:
    """For the words of one length. Those that weigh 0 are passed over.

    A node that cannot be worth its bits at the price, and all below it, is not appraised.
    """

    def __init__(self, words: Words, letters: int, costs: Floats) -> None:
        heaviest_first = np.argsort(-words.weights, kind="stable").astype(np.int32)
        self._order = heaviest_first[: np.count_nonzero(words.weights)]
        self._letters, weights = words.take(self._order)
        self._unit = max(1.0, int(weights.sum()) / (1 << 24))
        self._weights = np.ceil(weights / self._unit).astype(np.int32)
        self._clues, self._alphabet, self._costs = find_clues(self._letters), letters, costs

    def appraise(self, market: Market, tree: Tree) -> Appraised:
        """A whole tree, with its own letters."""
        paths = paths_of(tree)[self._order]
        nodes = self._walk(market, GREEDY._replace(named=1), tree.letter[paths])
        at = paths[nodes["word"], nodes["depth"]]
        worth, word = np.full((2, len(tree.letter)), -np.inf), tree.word.copy()
        worth[:, at], word[at] = self._worth(nodes), self._order[nodes["word"]]
        bits = np.zeros_like(worth)
        bits[:, at] = nodes["asking"], nodes["naming"]
        return Appraised(tree._replace(word=word), worth[0], worth[1], bits)

    def plan(self, market: Market, reach: Reach) -> Appraised:
        """A tree with the best letters for this price of a bit."""
        nodes = self._walk(market, reach, np.zeros((0, 0), np.int8))
        tree = Tree(
            letter=nodes["letter"].astype(np.int8),
            parent=nodes["parent"].copy(),
            pattern=self._clues.pattern[nodes["clue"]],
            depth=nodes["depth"].astype(np.uint8),
            misses=nodes["misses"].astype(np.uint8),
            weight=nodes["weight"].astype(np.int64),
            missed=self._missed(nodes).astype(np.int64),
            word=self._order[nodes["word"]],
            start=np.zeros(len(nodes), np.int32),  # unknown, and not needed once it is appraised
            size=nodes["size"].copy(),
            order=self._order,
        )
        return Appraised(tree, *self._worth(nodes), np.stack([nodes["asking"], nodes["naming"]]))

    def _walk(self, market: Market, reach: Reach, given: NDArray[np.int8]) -> NDArray[np.void]:
        """The nodes, breadth first."""
        letters, count = self._alphabet, len(self._weights)
        rows, ends = np.zeros((2, letters + 2, count), np.uint32)
        rows[0], ends[0, 0] = np.arange(count), count
        slots = 1 << min(22, count.bit_length() + 2 + 2 * reach.level)
        space = _Space(
            self._letters, self._weights, splitter(self._clues), given, self._costs,
            int(self._costs.argmax()),
            market.price / self._unit, reach, market.prices, self._clues.pattern, rows, ends,
            np.zeros(slots, _MEMO),
            market.table, play.new_workspace(market.table), stop_flag(),
        )  # fmt: skip
        nodes = np.zeros(count * (letters + 1), _NODE)
        nodes = nodes[
            : _write(space, _SearchBoard(0, np.uint64(0), 0, MISS), reach.level, nodes, 0)
        ]
        breadth_first = np.argsort(nodes["depth"], kind="stable")
        nodes = nodes[breadth_first]
        nodes["parent"] = np.append(-1, np.argsort(breadth_first)[nodes["parent"][1:]])
        return nodes

    def _worth(self, nodes: NDArray[np.void]) -> tuple[Floats, Floats]:
        before = nodes["fallback_cost"]
        misses = np.diff(self._costs)[nodes["misses"]] * self._missed(nodes)
        after = _of_children(nodes, before) + misses
        asking = np.where(nodes["letter"] == LEAF, -np.inf, before - after)
        return self._unit * asking, self._unit * (before - nodes["leaf_cost"])

    def _missed(self, nodes: NDArray[np.void]) -> Floats:
        return _of_children(nodes, nodes["weight"] * (self._clues.pattern[nodes["clue"]] == 0))


def _of_children(nodes: NDArray[np.void], values: Floats) -> Floats:
    return np.bincount(nodes["parent"][1:], values[1:], len(nodes)).astype(np.float64)


class _Space(NamedTuple):
    """A board's words are `rows[depth, start:end]`, heaviest first; `depth` counts its guesses."""

    letters: NDArray[np.uint8]
    weights: NDArray[np.int32]  # in all, under 2**25
    room: Splitter
    given: NDArray[np.int8]  # [word, depth]: a given tree's letters; empty if there is none
    costs: Floats  # of a game, by its misses
    most_misses: int  # more cost nothing
    price: float
    reach: Reach
    prices: Prices
    patterns: NDArray[np.uint64]  # by clue
    rows: NDArray[np.uint32]
    ends: NDArray[np.uint32]  # [depth, start]: the end of that board's words
    memo: NDArray[np.void]  # entries overwrite each other, which changes no result
    model: play.TableModel
    workspace: play.Workspace
    stop: NDArray[np.bool_]


class _SearchBoard(NamedTuple):
    start: int
    guessed: np.uint64
    misses: int
    clue: int  # that led here


@kernel
def _write(space: _Space, board: _SearchBoard, level: int, nodes: NDArray[np.void], at: int) -> int:
    """Fill in node `at`, and its subtree after it. Returns the next free node.

    `grow` goes level by level, where a board's rollouts need all the rows below it; and it runs
    down to every word, which is four times as many nodes at `--max-bytes 4K --length 7`.
    """
    node, free = nodes[at], at + 1
    node["depth"], node["misses"] = count_bits(board.guessed), board.misses
    node["size"], node["weight"] = _end_of(space, board) - board.start, _weight_of(space, board)
    node["fallback_cost"] = _fallback_cost(space, board)
    node["letter"], node["leaf_cost"], node["word"] = LEAF, np.inf, _heaviest(space, board)
    edge = edge_bits(space.patterns[node["clue"]]) if at else ROOT
    if node["fallback_cost"] <= space.price * (edge + _LEAST_BITS):
        return free
    node["leaf_cost"], node["word"] = _leaf_cost(space, board, np.inf)
    node["naming"] = edge + leaf_bits(space.prices, space.letters[node["word"]], board.guessed)
    node["leaf_cost"] -= space.price * (node["naming"] - edge)
    if len(space.given):
        letter = wide(space.given[_heaviest(space, board), node["depth"]])
    else:
        letter = _solve(space, board, level, edge)[1]
    node["letter"], start = letter, board.start
    if letter == LEAF:
        return free
    node["asking"] = edge + question_bits(space.prices, letter, board.guessed)
    _split(space, board, letter)
    while start < _end_of(space, board):
        child = _child_of(space, board, letter, start)
        nodes[free]["parent"], nodes[free]["clue"] = at, child.clue
        free = _write(space, child, level, nodes, free)
        start = _end_of(space, child)
    return free


@step
def _solve(space: _Space, board: _SearchBoard, level: int, edge: float) -> tuple[float, int]:
    """The least cost of a board whose edge takes so many bits, and the best letter to ask."""
    unaided = _fallback_cost(space, board)
    if unaided <= space.price * (edge + _LEAST_BITS):
        return unaided, LEAF
    known = space.memo[_slot(space, board.guessed, _heaviest(space, board), level)]
    if _holds(known, space, board, level):
        return min(unaided, space.price * edge + known["cost"]), known["letter"]
    if space.stop[0]:
        raise CancelledError
    naming = _leaf_cost(space, board, unaided)[0]
    best, least = LEAF, np.inf
    letters, trying = _candidates(space, board, level), max(level - 1, 0)
    while letters:
        letter = lowest_bit(wide(letters))
        letters ^= bit(letter)
        cost = space.price * question_bits(space.prices, letter, board.guessed)
        cost, start = cost + _split(space, board, letter), board.start
        while start < _end_of(space, board) and cost < least:
            child = _child_of(space, board, letter, start)
            cost += _solve(space, child, trying, edge_bits(space.patterns[child.clue]))[0]
            start = _end_of(space, child)
        if cost < least:
            best, least = letter, cost
        if not letters and trying < level:
            letters, trying, least = bit(best), level, np.inf
    _note(known, space, board, level, min(least, naming), best)
    return min(unaided, space.price * edge + min(least, naming)), best


@inlined
def _candidates(space: _Space, board: _SearchBoard, level: int) -> np.uint64:
    model, depth = space.model, count_bits(board.guessed)
    hits, present = of_bits(model.scores, np.uint64(0)), np.uint64(0)
    for at in range(board.start, _end_of(space, board)):
        word = space.rows[depth, at]
        held = np.uint64(space.room.held[word])
        hits, present = hits + (of_bits(model.scores, held) & space.weights[word]), present | held
    present &= ~board.guessed
    left = present
    for _ in range(space.reach.width if level else 1):
        if left:
            left ^= bit(play.best_of(model, hits, of_bits(model.scores, left)))
    if level:
        left &= ~bit(_fallback_letter(space, board))
    return present & ~left


@step
def _leaf_cost(space: _Space, board: _SearchBoard, most: float) -> tuple[float, int]:
    """The least cost, with its bits, of spelling out one word until the board contradicts it, and
    that word. Costs of `most` or more are not told apart."""
    depth, end = count_bits(board.guessed), _end_of(space, board)
    best, least = _heaviest(space, board), np.inf
    if end - board.start > _FEW and space.weights[best] * _FEW < _weight_of(space, board):
        return least, best
    for at in range(board.start, min(end, board.start + space.reach.named)):
        word, named = space.rows[depth, at], board
        cost = space.price * leaf_bits(space.prices, space.letters[word], board.guessed)
        for position in range(space.letters.shape[1]):
            letter = wide(space.letters[word, position])
            if _end_of(space, named) == named.start + 1 or cost >= min(least, most):
                break
            if not named.guessed & bit(letter):
                above, start = named, named.start
                cost += _split(space, above, letter)
                while start < _end_of(space, above):
                    child = _child_of(space, above, letter, start)
                    if child.clue == clue_of(space.room, word, letter):
                        named = child
                    else:
                        cost += _fallback_cost(space, child)
                    start = _end_of(space, child)
        if cost < least:
            best, least = word, cost
    return least, best


@step
def _fallback_cost(space: _Space, board: _SearchBoard) -> float:
    """The cost of leaving a board to the fallback."""
    word = _heaviest(space, board)
    if board.misses >= space.most_misses or not space.room.held[word] & ~wide(board.guessed):
        return 0.0
    known = space.memo[_slot(space, board.guessed, word, _FALLBACK)]
    if _holds(known, space, board, _FALLBACK):
        return float(known["cost"])
    if _end_of(space, board) == board.start + 1:
        spare = space.most_misses - board.misses
        secret = space.letters[word]
        _, added = play.play_out(space.model, space.workspace, secret, board.guessed, spare)
        cost = space.weights[word] * (space.costs[board.misses + added] - space.costs[board.misses])
    else:
        letter = _fallback_letter(space, board)
        cost, start = _split(space, board, letter), board.start
        while start < _end_of(space, board):
            child = _child_of(space, board, letter, start)
            cost += _fallback_cost(space, child)
            start = _end_of(space, child)
    _note(known, space, board, _FALLBACK, cost, LEAF)
    return float(cost)


@inlined
def _fallback_letter(space: _Space, board: _SearchBoard) -> int:
    word = space.letters[_heaviest(space, board)]
    blanks = play.read_board(space.model, space.workspace, word, board.guessed)
    return play.choose(space.model, space.workspace, blanks, board.guessed)


@inlined
def _split(space: _Space, board: _SearchBoard, letter: int) -> float:
    """Sort a board's words by their clues into the next depth. Returns the cost of the misses."""
    depth, start, missed = count_bits(board.guessed), board.start, 0
    words, into = space.rows[depth, start : _end_of(space, board)], space.rows[depth + 1, start:]
    for part in range(partition(space.room, words, letter, into, False)):
        end = space.ends[depth + 1, start] = board.start + space.room.ends[part]
        word = space.rows[depth + 1, start]
        prefetch(space.memo, _slot(space, board.guessed | bit(letter), word, _FALLBACK))
        for at in range(start, end if space.room.clues[part] == MISS else 0):
            missed += space.weights[space.rows[depth + 1, at]]
        start = end
    return float(missed * (space.costs[board.misses + 1] - space.costs[board.misses]))


@inlined
def _child_of(space: _Space, board: _SearchBoard, letter: int, start: int) -> _SearchBoard:
    clue = wide(clue_of(space.room, space.rows[count_bits(board.guessed) + 1, start], letter))
    return _SearchBoard(start, board.guessed | bit(letter), board.misses + (clue == MISS), clue)


@inlined
def _heaviest(space: _Space, board: _SearchBoard) -> int:
    return wide(space.rows[count_bits(board.guessed), board.start])


@inlined
def _end_of(space: _Space, board: _SearchBoard) -> int:
    return wide(space.ends[count_bits(board.guessed), board.start])


@inlined
def _weight_of(space: _Space, board: _SearchBoard) -> int:
    weight = 0
    for at in range(board.start, _end_of(space, board)):
        weight += space.weights[space.rows[count_bits(board.guessed), at]]
    return weight


@inlined
def _slot(space: _Space, guessed: np.uint64, word: int, level: int) -> int:
    """In the memo. The guesses and any one word tell a board from all others."""
    key = guessed * np.uint64(0x9E3779B97F4A7C15) + np.uint64(wide(word) * 8 + level + 1)
    key = (key ^ key >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9) >> np.uint64(32)
    return wide(key) & len(space.memo) - 1


@inlined
def _holds(known: np.void, space: _Space, board: _SearchBoard, level: int) -> bool:
    same = known["guessed"] == board.guessed and known["word"] == _heaviest(space, board) + 1
    return bool(same and known["level"] == level)


@inlined
def _note(
    known: np.void, space: _Space, board: _SearchBoard, level: int, cost: float, letter: int
) -> None:
    known["guessed"], known["word"] = board.guessed, _heaviest(space, board) + 1
    known["level"], known["cost"], known["letter"] = level, cost, letter
