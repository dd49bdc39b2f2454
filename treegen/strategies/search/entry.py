"""The one kernel through which Python runs the engine. Each would compile all of it again."""

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import kernel
from treegen.strategies.search.engine import search
from treegen.strategies.search.parts import reset
from treegen.strategies.search.script import write
from treegen.strategies.search.state import ALL_MOVES, UNKNOWN, Part, Workspace


@kernel
def enter(
    space: Workspace, ties: Workspace, script: NDArray[np.uint8], lives: int, aim: int, exact: bool
) -> None:
    """Search all the words with a goal of `aim`, or write their script with `aim` as the work."""
    part: Part = space.parts[0]
    part.size, part.promised = len(space.words), UNKNOWN
    for row in range(part.size):
        space.rows[row] = row
    reset(space, 0, lives)
    if len(script):
        write(space, ties, script, 0, 1, 0, aim, exact)
    else:
        search(space, 0, aim, 1, 0, ALL_MOVES)
