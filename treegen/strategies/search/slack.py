"""Decide how high each piece's lower bound must rise for a guess to be ruled out.

The pieces' upper bounds add up to more than is needed, and the excess is slack. A piece that is
granted some need not be solved exactly. The sharing affects only speed: each goal is set from the
slack that is really left, and a pass that falls short is followed by another.
"""

import math

from treegen.core.jit import inlined
from treegen.strategies.search.state import UNKNOWN, Part, Workspace

_SHARING_ROUNDS = 3


@inlined
def next_goal(
    space: Workspace, first: int, end: int, at: int, slack: int, shares: int, excess: int
) -> tuple[int, int, int, int]:
    """The next piece below `at` that needs a higher lower bound, that bound, and the slack and
    shares left. The caller adds the bound that the piece reaches back to the slack."""
    while True:
        if shares <= 0 or slack < 0:
            at, slack, shares = end, excess, _share(space, first, end, excess)
        at -= 1
        piece: Part = space.parts[at]
        gap = piece.upper - piece.lower
        if piece.share == 0:
            continue
        if piece.share == shares:
            granted = slack
        elif piece.share == gap:
            granted = min(gap, slack)
        else:
            granted = min(int(slack * (piece.share / shares) + 0.5), slack)
        shares -= piece.share
        if granted < gap:
            return at, piece.upper - granted, slack - piece.upper, shares
        slack -= gap


@inlined
def _share(space: Workspace, first: int, end: int, slack: int) -> int:
    """Large, uncertain pieces are dearest to search, so they claim most, up to their whole gap."""
    for at in range(first, end):
        piece: Part = space.parts[at]
        piece.share = int(math.sqrt(float(piece.upper - piece.lower) * piece.size) * 16)
    rate = 0.0
    for _ in range(_SHARING_ROUNDS):
        left, claims = float(slack), 0
        for at in range(first, end):
            piece = space.parts[at]
            if piece.share * rate >= piece.upper - piece.lower:
                left -= piece.upper - piece.lower
            else:
                claims += piece.share
        if claims:
            rate = max(left / claims, rate)
    shares = 0
    for at in range(first, end):
        piece = space.parts[at]
        piece.share = min(piece.upper - piece.lower, int(min(piece.share * rate, UNKNOWN)) + 1)
        shares += piece.share
    return shares
