"""The arithmetic coder and the trees' grammar, written once for reading and for writing.

Each step is given what a writer would write, and returns what a reader finds. docs/format.md is
the specification, and player/reader.py walks the same bytes in place.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from player.reader import DIGIT, FAR, INNER, LINK, MISS, MORE, MOST_DIGITS, NO, ODDS, PLACE, SINGLE
from player.treefile import ASK, CERTAIN
from treegen.core.jit import inlined, kernel, step
from treegen.core.lexicon import MAX_LENGTH
from treegen.core.native import bit, wide
from treegen.core.tree import LEAF

NEUTRAL = -1  # a model's last weight, which is always 8
NODE = np.dtype(
    [("pattern", "u8")]
    + [(name, "i4") for name in ("parent", "first", "next", "word", "same", "start")]
    + [("letter", "i1"), ("odds", "u1"), ("depth", "u1"), ("far", "?")],
    align=True,
)
"""`first` and `next` are a child and a sibling, or 0. A link is the `same` as another node."""

_STATE = np.dtype([(n, "i8") for n in ("at", "span", "code", "back", "nodes", "leaves", "notes")])
NO_CHANCES = np.array(NO)


class Model(NamedTuple):
    order: NDArray[np.uint8]  # of the letters, commonest first
    weights: NDArray[np.uint8]  # as a file lays them out, and then NEUTRAL
    has_odds: bool
    has_pairs: bool


def model_of(order: bytes, weights: bytes, has_odds: bool, has_pairs: bool) -> Model:
    return Model(
        np.array([*order], np.uint8), np.array([*weights, 8], np.uint8), has_odds, has_pairs
    )


class Coder(NamedTuple):
    reads: bool
    model: Model
    notes: NDArray[np.int16]  # by decision: while there is room: its three weights, and 1 for a yes
    nodes: NDArray[np.void]
    words: NDArray[np.uint8]
    source: NDArray[np.uint8]
    sums: NDArray[np.int32]  # the bytes being written, before their carries
    cells: NDArray[np.int64]  # the board, from 1
    state: NDArray[np.void]


def new_coder(
    model: Model, nodes: NDArray[np.void], words: NDArray[np.uint8], source: bytes = b""
) -> Coder:
    """It reads a source if there is one, and else writes."""
    # Five times what random letters take. Untouched pages cost nothing.
    room = 0 if source else 4096 + len(nodes) * (32 + 4 * words.shape[1])
    return Coder(
        bool(source), model, np.zeros((0, 4), np.int16), nodes, words,
        np.frombuffer(bytearray(source), np.uint8), np.zeros(room, np.int32),
        np.zeros(MAX_LENGTH + 2, np.int64), np.zeros(1, _STATE),
    )  # fmt: skip


def example_call() -> tuple[Any, ...]:
    coder = new_coder(model_of(b"", b"", False, False), np.zeros(0, NODE), np.zeros((0, 0), "u1"))
    return _run, coder, np.zeros(0, np.int32), 1


def run(coder: Coder, streams: NDArray[np.int32], every: int = 1) -> int:
    """Write these nodes' streams, and return the bytes; or read all from the first node's `start`,
    and return the nodes. A sample takes only one in `every`."""
    coder.state["nodes"] = 1
    return _run(coder, streams, every)


@kernel
def _run(coder: Coder, streams: NDArray[np.int32], every: int) -> int:
    state, done, end, size = coder.state[0], wide(0), wide(0), wide(8)
    while done < (state["nodes"] if coder.reads else len(streams)):
        at = done if coder.reads else wide(streams[done])
        node, done = coder.nodes[at], done + 1
        if not coder.reads:
            node["start"] = end
        if node["far"] and (done + len(streams)) % every == 0:
            _stream(coder, at)
            size = 0 if coder.reads else _close(coder, end)
        end, size = end + size, min(size, 32)  # a stream that a sample skips is like the last
    return wide(state["nodes"] if coder.reads else end)


@inlined
def _stream(coder: Coder, at: int) -> None:
    """A root or a far question, with all that is near it."""
    state, node, asked = coder.state[0], coder.nodes[at], np.uint64(0)
    length, blank, below = coder.words.shape[1], len(coder.model.order), at
    state["at"], state["back"], state["span"], state["code"] = node["start"], node["start"], 1, 0
    for place in range(length + 2):
        coder.cells[place] = blank + (not 0 < place <= length)
    while coder.nodes[below]["parent"] >= 0:
        letter = wide(coder.nodes[coder.nodes[below]["parent"]]["letter"])
        _show(coder, coder.nodes[below]["pattern"], letter)
        below, asked = wide(coder.nodes[below]["parent"]), asked | bit(letter)
    if node["parent"] < 0 and not _flag(coder, INNER, 0, 0, node["letter"] != LEAF):
        node["letter"] = LEAF
    _node(coder, at, asked)


@inlined
def _close(coder: Coder, start: int) -> int:
    """Carry, and drop the last byte if any value of it would do. Returns the stream's size."""
    state, sums = coder.state[0], coder.sums
    last, end = state["at"] - 1, state["at"]
    if (-sums[last] & 255) + 256 <= state["span"]:
        sums[last], end = sums[last] + (-sums[last] & 255), last
    for at in range(last, start, -1):
        sums[at - 1] += sums[at] >> 8
        sums[at] &= 255
    return wide(end - start)


@step
def _node(coder: Coder, at: int, asked: np.uint64) -> None:
    node, cells, blank = coder.nodes[at], coder.cells, len(coder.model.order)
    length, blanks = coder.words.shape[1], wide(0)
    if node["letter"] == LEAF:
        _spell(coder, node, asked)
        return
    node["letter"] = letter = _letter(coder, ASK, blank, blank, asked, wide(node["letter"]))
    odds, asked = wide(1), asked | bit(letter)
    for digit in range(3 if coder.model.has_odds else -1, -1, -1):
        odds += odds + _flag(coder, ODDS, odds, wide(node["far"]), node["odds"] >> digit & 1 > 0)
        node["odds"] |= (odds & 1) << digit
    for place in range(1, length + 1):
        blanks += cells[place] == blank
    shape, count, child = 8 * node["far"] + min(blanks, 7), wide(0), wide(node["first"])

    for turn in range(1 << 62):  # the miss, each single place, and then the other patterns
        wanted, kind = coder.nodes[child]["pattern"], (turn > 0) + (turn > length)
        if kind == 0:
            pattern = np.uint64(0)
            if not _flag(coder, MISS, shape, wide(odds == 16 + CERTAIN), child > 0 and not wanted):
                continue
        elif kind == 1:
            pattern, weight = bit(length - turn), SINGLE + 16 * count + shape
            if cells[turn] != blank or not _placed(coder, weight, letter, turn, wanted == pattern):
                continue
        elif _flag(coder, MORE, shape, count, child > 0):
            pattern = _places(coder, letter, blanks, wanted)
        else:
            return
        child = _new_child(coder, at, pattern) if coder.reads else child
        if not _leads_far(coder, child, kind, shape, count):
            _node(coder, child, asked)
        _show(coder, pattern, blank)
        count, child = 3 if kind == 2 else min(count + 1, 2), wide(coder.nodes[child]["next"])


@inlined
def _new_child(coder: Coder, parent: int, pattern: np.uint64) -> int:
    at = wide(coder.state[0]["nodes"])
    if at >= len(coder.nodes):
        raise IndexError("a tree has more nodes than its bytes can hold")
    child, coder.state[0]["nodes"] = coder.nodes[at], at + 1
    child["parent"], child["pattern"] = parent, pattern
    child["depth"] = coder.nodes[parent]["depth"] + 1
    return at


@inlined
def _leads_far(coder: Coder, at: int, kind: int, shape: int, count: int) -> bool:
    """What an edge leads to and, if that has a stream of its own, how far back it starts."""
    node, state = coder.nodes[at], coder.state[0]
    if not _flag(coder, INNER + 20 * kind, shape, count, node["letter"] != LEAF):
        node["letter"] = LEAF
        return False
    node["far"] = _flag(coder, FAR, shape, kind, node["far"])
    if node["far"]:
        is_link = _flag(coder, LINK, shape, kind, node["same"] != at)
        wanted, digits, distance = state["back"] - coder.nodes[node["same"]]["start"], 0, wide(1)
        while _flag(coder, DIGIT, min(digits, 15), wide(is_link), wanted >> digits > 1):
            digits += 1
            if digits > MOST_DIGITS:
                raise IndexError("a distance is too long")
        for digit in range(digits - 1, -1, -1):
            is_one = _decide(coder, NEUTRAL, NEUTRAL, NEUTRAL, wanted >> digit & 1 > 0)
            distance += distance + is_one
        node["start"] = state["back"] - distance
        state["back"] -= 0 if is_link else distance
    return bool(node["far"])


@inlined
def _spell(coder: Coder, leaf: np.void, asked: np.uint64) -> None:
    cells, blank, state = coder.cells, len(coder.model.order), coder.state[0]
    if coder.reads:
        leaf["word"], state["leaves"] = state["leaves"], state["leaves"] + 1
    row, left = leaf["word"], cells[0]
    for place in range(coder.words.shape[1]):
        letter, wanted = cells[place + 1], wide(coder.words[row, place])
        if letter == blank:
            letter = _letter(coder, ASK + blank, left, cells[place + 2], asked, wanted)
        left = letter
        if coder.reads:
            coder.words[row, place] = letter


@inlined
def _letter(coder: Coder, group: int, left: int, right: int, asked: np.uint64, wanted: int) -> int:
    for at in range(len(coder.model.order)):
        letter = wide(coder.model.order[at])
        if not asked & bit(letter):
            before, after = _pair(coder, left, letter), _pair(coder, letter, right)
            if _decide(coder, group + letter, before, after, letter == wanted):
                return letter
    raise IndexError("a tree names no letter")


@inlined
def _places(coder: Coder, letter: int, blanks: int, wanted: np.uint64) -> np.uint64:
    pattern, length, found = np.uint64(0), coder.words.shape[1], 0
    for place in range(1, length + 1):
        if coder.cells[place] == len(coder.model.order):
            mask, weight = bit(length - place), PLACE + 8 * found + min(blanks, 7)
            if _placed(coder, weight, letter, place, bool(wanted & mask)):
                pattern, found = pattern | mask, min(found + 1, 2)
            blanks -= 1
    return pattern


@inlined
def _show(coder: Coder, pattern: np.uint64, cell: int) -> None:
    for shift in range(coder.words.shape[1]):
        if pattern & bit(shift):
            coder.cells[coder.words.shape[1] - shift] = cell


@inlined
def _placed(coder: Coder, weight: int, letter: int, place: int, wanted: bool) -> bool:
    """Whether the letter is in a blank; if so, it is written there."""
    left, right = coder.cells[place - 1], coder.cells[place + 1]
    found = _decide(coder, weight, _pair(coder, left, letter), _pair(coder, letter, right), wanted)
    if found:
        coder.cells[place] = letter
    return found


@inlined
def _pair(coder: Coder, left: int, right: int) -> int:
    letters = len(coder.model.order)
    return ASK + 2 * letters + left * (letters + 2) + right if coder.model.has_pairs else NEUTRAL


@inlined
def _flag(coder: Coder, row: int, first: int, second: int, wanted: bool) -> bool:
    return _decide(coder, row + first, row + 16 + second, NEUTRAL, wanted)


@inlined
def _decide(coder: Coder, first: int, second: int, third: int, yes: bool) -> bool:
    """One decision, whose chance comes from the sum of three weights."""
    state, weights = coder.state[0], coder.model.weights
    chance = NO_CHANCES[weights[first] + weights[second] + weights[third]]
    if state["span"] < 256:
        if not 0 <= state["at"] < max(len(coder.source), len(coder.sums)):
            raise IndexError("a tree runs past its end")
        if coder.reads:
            state["code"] = state["code"] << 8 | coder.source[state["at"]]
        state["span"], state["at"] = state["span"] << 8, state["at"] + 1
    no = state["span"] * chance >> 14
    if coder.reads:
        yes = state["code"] >= no
        state["code"] -= no * yes
    elif yes:
        coder.sums[state["at"] - 1] += no
    state["span"] = state["span"] - no if yes else no
    if state["notes"] < len(coder.notes):
        at, state["notes"] = state["notes"], state["notes"] + 1
        coder.notes[at, 0], coder.notes[at, 1] = first, second
        coder.notes[at, 2], coder.notes[at, 3] = third, yes
    return yes
