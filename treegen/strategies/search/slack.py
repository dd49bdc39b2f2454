"""Decide how high each piece's lower bound must rise for a guess to be ruled out.

The pieces' upper bounds add up to more than is needed, and the excess is slack. A piece that is
granted some need not be solved exactly. The sharing affects only speed: each goal is set from the
slack that is really left, and a pass that falls short is followed by another.
"""

import math

from treegen.core.jit import inlined
from treegen.strategies.search.state import UNKNOWN, Record, Workspace

_SHARING_ROUNDS = 3


@inlined
def next_goal(space: Workspace, node: Record, target: int) -> int:
    """Move to the next piece that needs a higher lower bound, and return the bound it needs.

    The target must be above the guess's lower bound, and no higher than its upper bound.
    """
    while True:
        if node.shares <= 0 or node.slack < 0:
            node.at, node.slack = node.end, node.upper - target
            _share(space, node)
        node.at -= 1
        piece: Record = space.parts[node.at]
        gap = piece.upper - piece.lower
        if piece.share == 0:
            continue
        if piece.share == node.shares:
            granted = node.slack
        elif piece.share == gap:
            granted = min(gap, node.slack)
        else:
            granted = min(int(node.slack * (piece.share / node.shares) + 0.5), node.slack)
        node.shares -= piece.share
        if granted < gap:
            node.slack -= piece.upper  # the lower bound that it reaches is added back
            goal: int = piece.upper - granted
            return goal
        node.slack -= gap


@inlined
def _share(space: Workspace, node: Record) -> None:
    """Large, uncertain pieces are dearest to search, so they claim most, up to their whole gap."""
    for at in range(node.first, node.end):
        piece: Record = space.parts[at]
        piece.share = int(math.sqrt(float(piece.upper - piece.lower) * piece.size) * 16)
    rate = 0.0
    for _ in range(_SHARING_ROUNDS):
        left, claims = float(node.slack), 0
        for at in range(node.first, node.end):
            piece = space.parts[at]
            if piece.share * rate >= piece.upper - piece.lower:
                left -= piece.upper - piece.lower
            else:
                claims += piece.share
        if claims:
            rate = max(left / claims, rate)
    node.shares = 0
    for at in range(node.first, node.end):
        piece = space.parts[at]
        piece.share = min(piece.upper - piece.lower, int(min(piece.share * rate, UNKNOWN)) + 1)
        node.shares += piece.share
