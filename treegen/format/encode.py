"""Node arrays become bytes: which subtrees get streams, which are shared, and the coder's model."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from player.reader import MOST_NEAR
from player.treefile import ASK
from treegen.core.jit import in_parallel, kernel
from treegen.core.native import wide
from treegen.core.tree import LEAF, Nodes
from treegen.format.coder import NEUTRAL, NO_CHANCES, NODE, model_of, new_coder, run
from treegen.format.container import Coded, Mixed, Stored

_SMALL_FILE = 40_000  # nodes
# A subtree is far if its nodes times those behind it, whose games must pass it, exceed this.
_PASSING = (1_500, 200)  # a small file is denser, and a large one quicker
_LEAST_SHARED = 4  # nodes that are worth a link
_NODES_FOR_A_PAIR = 2  # with fewer, the pairs' weights would not pay for themselves
_SAMPLE_NODES, _MOST_NOTES = 16_000, 1 << 21
_LESSONS = (16, 8, 4, 2, 1)  # each goes through one in so many of the sample's decisions
_FINE = 24  # more bits than a stored weight has
_RATE = 2 << _FINE  # a nat of log-odds is nearly three weights
_PRIME = 2_654_435_761


class _Layout(NamedTuple):
    nodes: NDArray[np.void]  # of all a length's trees
    words: NDArray[np.uint8]
    streams: NDArray[np.int32]  # as they are written: each after all that it leads to
    roots: NDArray[np.intp]


def encode(
    mixes: Mapping[int, Mixed], order: bytes, jobs: int | None = None, like: Coded | None = None
) -> Coded:
    """Every length's trees, under a model that is fitted to them or taken from `like`."""
    trees = [tree for mix in mixes.values() for _, tree in mix]
    count = sum(len(tree.letter) for tree in trees)
    passing = _PASSING[count > _SMALL_FILE]
    jobs = 1 if count < _SMALL_FILE else jobs
    layouts = in_parallel(lambda mix: _lay_out([t for _, t in mix], passing), mixes.values(), jobs)
    if not like:
        has_pairs = count > _NODES_FOR_A_PAIR * (len(order) + 2) ** 2
        like = _fitted(layouts, order, any(tree.odds.any() for tree in trees), has_pairs)
    model = model_of(order, like.weights, like.has_odds, like.has_pairs)

    def write(pair: tuple[Mixed, _Layout]) -> Stored:
        mix, (nodes, words, streams, roots) = pair
        coder = new_coder(model, nodes, words)
        data = coder.sums[: run(coder, streams)].astype(np.uint8).tobytes()
        starts = nodes["start"][nodes["same"][roots]].tolist()
        return Stored(data, [(chance, at) for (chance, _), at in zip(mix, starts, strict=True)])

    stored = in_parallel(write, zip(mixes.values(), layouts, strict=True), jobs)
    return like._replace(lengths=dict(zip(mixes, stored, strict=True)))


def first_weights(letters: int) -> bytes:
    """Every flag is even, and each letter in turn has a chance of an eighth."""
    return bytes([8] * ASK + [4] * 2 * letters + [8] * (letters + 2) ** 2)


def _fitted(layouts: Sequence[_Layout], order: bytes, has_odds: bool, has_pairs: bool) -> Coded:
    """The weights learn from a sample of the streams, in integers, so alike on every machine."""
    model = model_of(order, first_weights(len(order)), has_odds, has_pairs)
    every = sum(len(layout.nodes) for layout in layouts) // _SAMPLE_NODES + 1
    notes, count = np.zeros((_MOST_NOTES, 4), np.int16), 0
    for nodes, words, streams, _ in layouts:
        coder = new_coder(model, nodes, words)._replace(notes=notes[count:])
        run(coder, streams, every)
        count += int(coder.state[0]["notes"])
    fine, seen = model.weights.astype(np.int64) << _FINE, np.zeros(len(model.weights), np.int64)
    for share in _LESSONS:
        seen = seen // 2 + (1 << 14)  # what it saw with worse weights counts for less
        _learn(notes[:count], count // share, fine, seen)
    weights = (fine[:NEUTRAL] + (1 << _FINE - 1) >> _FINE).astype(np.uint8)
    return Coded({}, weights.tobytes(), has_odds, has_pairs)


@kernel
def _learn(
    notes: NDArray[np.int16], count: int, fine: NDArray[np.int64], seen: NDArray[np.int64]
) -> None:
    """A Newton step for each weight alone, after each of so many decisions in a shuffled order."""
    at, stride = wide(0), _PRIME % len(notes)
    for _ in range(count):
        at += stride - len(notes) * (at + stride >= len(notes))
        score = fine[notes[at, 0]] + fine[notes[at, 1]] + fine[notes[at, 2]]
        no = NO_CHANCES[score + (1 << _FINE - 1) >> _FINE]
        error = (no if notes[at, 3] else no - (1 << 14)) * _RATE
        for slot in range(3):
            weight = wide(notes[at, slot])
            if weight != NEUTRAL:
                seen[weight] += no * ((1 << 14) - no) >> 14
                moved = fine[weight] + error // seen[weight]
                fine[weight] = min(max(moved, 0), 15 << _FINE)


def _lay_out(trees: Sequence[Nodes], passing: int) -> _Layout:
    """Node 0 stands for none. The likeliest tree comes last, and so is written first."""
    ends = 1 + np.cumsum([len(tree.letter) for tree in trees[::-1]])
    roots = (ends - [len(tree.letter) for tree in trees[::-1]])[::-1]
    nodes = np.zeros(ends[-1], NODE)
    shares_words = all(tree.words is trees[0].words for tree in trees)
    rows = np.cumsum([0, *(len(tree.words) * (not shares_words) for tree in trees)])
    for tree, root, row in zip(trees, roots, rows, strict=False):
        own = nodes[root : root + len(tree.letter)]
        own["letter"], own["odds"], own["pattern"] = tree.letter, tree.odds, tree.pattern
        own["parent"], own["word"], own["depth"] = tree.parent + root, tree.word + row, tree.depth
    nodes["parent"][roots], nodes["same"] = -1, np.arange(len(nodes))
    words = trees[0].words if shares_words else np.concatenate([tree.words for tree in trees])

    # A miss comes first, then single places from the left, then the largest of the rest.
    pattern, parents = nodes["pattern"].copy(), nodes["parent"].astype(np.int64)
    depths = nodes["depth"].copy()
    sizes, places = np.ones(len(nodes), np.int64), np.arange(len(nodes))
    for depth in range(depths.max(), 0, -1):
        level = np.flatnonzero(depths == depth)
        np.add.at(sizes, parents[level], sizes[level])
    turn = np.where(
        pattern & pattern - 1, 1023 - np.minimum(sizes, 900), 64 - np.bitwise_count(pattern - 1)
    )
    edges = np.argsort(parents << 10 | turn, kind="stable")
    _join(nodes, edges, sizes, places)
    depth_first = np.zeros(len(nodes), np.int32)
    depth_first[places] = np.arange(len(nodes))
    later = (places + sizes)[parents] - (places + sizes)  # nodes of the siblings that follow
    nodes["far"] = (sizes > MOST_NEAR) | ((sizes - 1) * later > passing) | (parents < 0)
    written = _share(nodes, words, sizes, depth_first) if len(trees) > 1 else nodes["far"]
    return _Layout(nodes, words, depth_first[written[depth_first]][::-1].copy(), roots)


@kernel
def _join(
    nodes: NDArray[np.void],
    edges: NDArray[np.intp],
    sizes: NDArray[np.int64],
    places: NDArray[np.intp],
) -> None:
    """Chain the siblings, and find each node's place in depth-first order."""
    for at in range(len(edges) - 1, -1, -1):
        child = edges[at]
        parent = nodes[child]["parent"]
        if parent > 0:
            nodes[child]["next"], nodes[parent]["first"] = nodes[parent]["first"], child
    for at in range(1, len(nodes)):
        child, place = nodes[at]["first"], places[at] + 1
        while child:
            places[child] = place
            child, place = nodes[child]["next"], place + sizes[child]


def _share(
    nodes: NDArray[np.void],
    words: NDArray[np.uint8],
    sizes: NDArray[np.int64],
    depth_first: NDArray[np.int32],
) -> NDArray[np.bool_]:
    """Turn each later copy of a subtree into a link. Returns the nodes that still have streams."""
    keys = np.zeros(len(nodes), np.uint64)
    _hash(nodes, words, keys)
    large = depth_first[(sizes[depth_first] >= _LEAST_SHARED)][::-1]
    _, first, kind = np.unique(keys[large], return_index=True, return_inverse=True)
    nodes["same"][large] = large[first][kind]
    is_copy = nodes["same"] != np.arange(len(nodes))
    # What lies under a copy is not written, and is itself a copy if it is large enough to ask.
    links = np.flatnonzero(is_copy & ~is_copy[np.maximum(nodes["parent"], 0)])
    nodes["far"][links] = nodes["far"][nodes["same"][links]] = True
    written: NDArray[np.bool_] = nodes["far"] & ~is_copy
    return written


@kernel
def _hash(nodes: NDArray[np.void], words: NDArray[np.uint8], keys: NDArray[np.uint64]) -> None:
    """Equal keys mean equal subtrees after the same answers, in any order: so the same bytes."""
    odd, half = np.uint64(0x9E3779B97F4A7C15), np.uint64(32)
    for at in range(1, len(nodes)):
        if nodes[at]["parent"] > 0:
            key = nodes[at]["pattern"] * odd
            key = (key ^ key >> half) + np.uint64(nodes[nodes[at]["parent"]]["letter"] + 1) * odd
            key = (key ^ key >> half) * odd
            keys[at] = keys[nodes[at]["parent"]] + (key ^ key >> half)
    for at in range(len(nodes) - 1, 0, -1):
        node = nodes[at]
        key = keys[at] * odd + np.uint64(node["letter"] + 1 + 256 * node["odds"])
        for place in range(words.shape[1] if node["letter"] == LEAF else 0):
            key = (key ^ key >> half) * odd + np.uint64(words[node["word"], place])
        key = (key ^ key >> half) * odd
        keys[at] = key ^ key >> half
        if node["parent"] > 0:
            keys[node["parent"]] += keys[at]
