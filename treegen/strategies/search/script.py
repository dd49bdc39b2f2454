"""Turn a finished search into the guesses against each word."""

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import inlined, step
from treegen.strategies.search.engine import search
from treegen.strategies.search.parts import list_letters, reset, split
from treegen.strategies.search.state import ALL_MOVES, UNKNOWN, UNLIMITED, Moves, Part, Workspace

_RESTORING_WORK = 200_000


@step
def write(
    space: Workspace,
    ties: Workspace,
    script: NDArray[np.uint8],
    at: int,
    first: int,
    depth: int,
    work: int,
    exact: bool,
) -> None:
    """Fill in `script[word, n]`, guess number n against each word of part `at`, until stopped.

    `ties` searches for few misses, which decides between letters that lose the same weight. Each
    choice may take `work` for each word. An exact one owes nothing to what the memo holds.
    """
    part: Part = space.parts[at]
    lives = part.lives
    letter = _choose(space, ties, at, first, work * part.size, exact)
    for row in space.rows[part.start : part.start + part.size]:
        script[row, depth] = letter
    for at in range(first, first + part.size + 1):
        space.parts[at]["promised"] = space.parts[at]["upper"]
    part.lives = lives
    end = split(space, part, letter, first)
    space.parts[first]["lives"] -= lives > 0
    for at in range(end - 1, first - 1, -1):
        if space.parts[at]["size"] > 1 and not space.stop[0]:
            write(space, ties, script, at, end, depth + 1, work, exact)


@step
def _choose(space: Workspace, ties: Workspace, at: int, first: int, work: int, exact: bool) -> int:
    part: Part = space.parts[at]
    moves: Moves = space.moves[0]
    lives, preferred = part.lives, -1
    if lives != UNLIMITED:
        preferred = _best_letter(ties, at, first, UNLIMITED, work)
    if lives == 0 or part.size <= lives:  # lost or won already, whatever is guessed
        return preferred
    known = _best_letter(space, at, first, lives, UNKNOWN if exact else 0)
    if space.stop[0] or not (exact or work):
        return known
    if not exact and part.upper > part.promised:  # the memo has evicted that tree
        _run(space, at, UNKNOWN, first, ALL_MOVES, work + _RESTORING_WORK)
        known = part.letter
    cost, work = part.upper, UNKNOWN if exact else work
    list_letters(ties, moves, part)  # for `safest`, only `ties` has the words' weights
    _put_first(moves, preferred if preferred >= 0 or exact else known)
    for place in range(moves.count):
        settled = moves.letters[place] == known and not exact  # tried for its pieces' costs
        part.lower, part.upper = cost, cost + 1
        _run(space, at, UNKNOWN, first, place, work + _RESTORING_WORK * settled)
        if settled or part.upper <= cost:
            return int(moves.letters[place])
    return known


@inlined
def _put_first(moves: Moves, letter: int) -> None:
    for place in range(moves.count - 1, 0, -1):
        if moves.letters[place] == letter:
            moves.letters[place], moves.letters[place - 1] = moves.letters[place - 1], letter


@step
def _best_letter(space: Workspace, at: int, first: int, lives: int, work: int) -> int:
    """The best letter known for the part after so much more search."""
    reset(space, at, lives)
    _run(space, at, 0, first, ALL_MOVES, UNKNOWN)
    if work:
        _run(space, at, UNKNOWN, first, ALL_MOVES, work)
    return int(space.parts[at]["letter"])


@step
def _run(space: Workspace, at: int, goal: int, first: int, only: int, work: int) -> None:
    space.status[0]["limit"] = space.status[0]["work"] + work
    search(space, at, goal, first, 0, only)
