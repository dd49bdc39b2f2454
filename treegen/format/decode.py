"""Bytes become node arrays."""

import numpy as np

from player.older import OlderReader
from player.treefile import TreeFile, damaged
from treegen.core.tree import LEAF, NODE_KINDS, Nodes

# Room to try in turn. The last is a limit, as damaged links could describe any number.
_NODES_IN_A_BYTE = (4, 32, 256)


def decode(file: TreeFile, span: range, start: int, length: int) -> Nodes:
    """The tree that starts at an offset, within its length's span of the file."""
    if file.older_reader:
        return _older(file, start, len(span), length)
    from treegen.format.coder import NODE, model_of, new_coder, run

    model = model_of(bytes(file.order), file.weights(), file.has_odds, file.has_pairs)
    source = file.data[span.start : span.stop + 1]  # a stream's last decisions read one byte more
    for each in _NODES_IN_A_BYTE:
        most = 4096 + each * len(span)
        nodes, words = np.zeros(most, NODE), np.zeros((most, length), np.uint8)
        nodes[0]["parent"], nodes[0]["far"], nodes[0]["start"] = -1, True, start - span.start
        coder = new_coder(model, nodes, words, source)
        try:
            found = nodes[: run(coder, np.zeros(0, np.int32))]
        except IndexError as error:
            if coder.state[0]["nodes"] < most or each == _NODES_IN_A_BYTE[-1]:
                raise damaged(str(error)) from None
            continue
        break
    fields = [found[name].copy() for name in Nodes._fields[:-1]]
    return Nodes._make([*fields, words[: coder.state[0]["leaves"]]])


def _older(file: TreeFile, start: int, size: int, length: int) -> Nodes:
    reader, words = OlderReader(file, start, length), list[list[int]]()
    found: list[tuple[int, int, int, int, int, int]] = []

    def visit(parent: int, pattern: int, depth: int, asked: frozenset[int]) -> None:
        at, letter = len(found), LEAF if reader.word else reader.letter
        if letter in asked or at > 4096 + _NODES_IN_A_BYTE[-1] * size:
            raise damaged("a tree is larger than any game")
        found.append(
            (letter, 0 if reader.word else reader.odds, parent, pattern, depth, len(words))
        )
        if reader.word:
            words.append(reader.word)
            return
        for places, node in reader.edges():
            reader.go(node)
            visit(at, sum(1 << length - place for place in places), depth + 1, asked | {letter})

    visit(-1, 0, 0, frozenset())
    kinds = zip(zip(*found, strict=True), NODE_KINDS, strict=True)
    fields = [np.array(column, kind) for column, kind in kinds]
    return Nodes._make([*fields, np.array(words, np.uint8).reshape(-1, length)])
