"""Turn a finished search into the guesses against each word."""

from typing import NamedTuple, cast

import numba
import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import Function, kernel
from treegen.strategies.search.engine import abandon, advance, enter, start, start_trial
from treegen.strategies.search.parts import free_letter, list_letters, split
from treegen.strategies.search.state import PART, UNKNOWN, UNLIMITED, Record, Workspace

_RESTORING_WORK = 200_000


def _pasted(function: Function) -> Function:
    """Compiled as part of its caller. As a kernel, each would compile the whole engine again."""
    return cast(Function, numba.njit(inline="always")(function))


class Care(NamedTuple):
    """How much more searching the choice of each guess may take."""

    exact: bool  # take the first best letter, so the tree owes nothing to what the memo holds
    work: int  # for each word of a set, to find a letter that misses less and to test it


class Draft(NamedTuple):
    script: NDArray[np.uint8]  # [word, n]: guess number n against the word
    order: NDArray[np.uint32]  # words, with each pending set's together
    pending: NDArray[np.void]  # a stack of the sets that still need a guess
    depths: NDArray[np.int64]  # the guesses on the way to each
    promised: NDArray[np.int64]  # by piece of the last guess: the cost that the guess counted on


def new_draft(count: int, letters: int) -> Draft:
    return Draft(
        np.zeros((count, letters), np.uint8),
        np.arange(count, dtype=np.uint32),
        np.empty(count, PART),
        np.empty(count, np.int64),
        np.empty(count + 2, np.int64),
    )


@kernel
def write(space: Workspace, adviser: Workspace, draft: Draft, lives: int, care: Care) -> bool:
    """Fill in the script. Returns False if it was told to stop first.

    The adviser searches for few misses, which decides between letters that lose the same weight.
    """
    whole: Record = draft.pending[0]
    whole.start, whole.size, whole.lives, draft.depths[0] = 0, len(draft.order), lives, 0
    whole.upper = UNKNOWN
    pending = int(whole.size > 1)
    while pending:
        pending -= 1
        whole, depth = draft.pending[pending], draft.depths[pending]
        first, size = whole.start, whole.size
        for at in range(size):
            space.rows[at] = adviser.rows[at] = draft.order[first + at]
        letter = _choose(space, adviser, whole, care)
        if space.stop[0]:
            return False
        for at in range(size):
            draft.script[space.rows[at], depth] = letter
        for at in range(size + 2):
            draft.promised[at] = space.parts[at]["upper"]
        end = split(space, space.parts[0], letter, 1, size)
        if whole.lives > 0:
            space.parts[1]["lives"] -= 1
        for at in range(size):
            draft.order[first + at] = space.rows[size + at]
        for at in range(1, end):
            part: Record = space.parts[at]
            if part.size > 1:
                part.start, part.upper = part.start + first - size, draft.promised[at]
                draft.pending[pending], draft.depths[pending] = part, depth + 1
                pending += 1
    return True


@_pasted
def _choose(space: Workspace, adviser: Workspace, whole: Record, care: Care) -> int:
    """The guess for a set whose words are in the first rows. It is left as the root part."""
    size, lives = whole.size, whole.lives
    part: Record = space.parts[0]
    advice = -1
    if lives != UNLIMITED:
        advice = _best_letter(adviser, size, UNLIMITED, care.work * size)
    if lives == 0 or size <= lives:  # lost or won already, whatever is guessed
        start(space, size, lives, 0)
        return advice
    known = _best_letter(space, size, lives, UNKNOWN if care.exact else 0)
    if space.stop[0] or not (care.exact or care.work):
        return known
    if part.upper > whole.upper:  # the memo has evicted the tree that was promised
        enter(space, 0, 0, UNKNOWN)
        _run(space, care.work * size + _RESTORING_WORK)
        known = part.letter
    cost, work = part.upper, UNKNOWN if care.exact else care.work * size
    for letter in _preferences(space, adviser, advice, care.exact, known):
        settled = letter == known and not care.exact  # tried only to learn its pieces' costs
        start_trial(space, letter, cost)
        _run(space, work + _RESTORING_WORK * settled)
        if settled or part.upper <= cost:
            return int(letter)
    return known


@kernel
def _preferences(
    space: Workspace, adviser: Workspace, advice: int, exact: bool, known: int
) -> NDArray[np.int64]:
    """The root part's letters, in the order in which they take a tie."""
    part: Record = space.parts[0]
    node: Record = space.nodes[0]
    letters = np.empty(len(node.letters) + 1, np.int64)
    letters[0] = free_letter(space, part)
    if letters[0] >= 0:
        node.hit[letters[0]] = part.weight
        return letters[:1]
    list_letters(space, node, part)
    by_weight: Record = adviser.nodes[0]  # for `safest`, only the adviser has the words' weights
    list_letters(adviser, by_weight, part)
    letters[0], count = advice if advice >= 0 or exact else known, 1
    for letter in by_weight.letters[: by_weight.choices]:
        if letter != letters[0]:
            letters[count] = letter
            count += 1
    return letters[int(letters[0] < 0) : count]


@_pasted
def _best_letter(space: Workspace, size: int, lives: int, work: int) -> int:
    """The best letter known for the set after so much more search."""
    start(space, size, lives, 0)
    _run(space, UNKNOWN)
    if work:
        enter(space, 0, 0, UNKNOWN)
        _run(space, work)
    letter: int = space.parts[0]["letter"]
    return letter


@_pasted
def _run(space: Workspace, work: int) -> None:
    status: Record = space.status[0]
    status.limit = status.work + work
    if not advance(space):
        abandon(space)
