"""Turn a finished search into the guesses against each word."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.jit import kernel
from treegen.search.engine import abandon, advance, enter, start, start_trial
from treegen.search.parts import free_letter, list_letters, split
from treegen.search.state import PART, UNKNOWN, UNLIMITED, Record, Workspace


class Care(NamedTuple):
    """How much more searching the choice of each guess may take."""

    exact: bool  # take the first best letter, so the tree owes nothing to what the memo holds
    trial_work: int  # per word of a set, to test whether a letter that misses less loses no more
    advice_work: int  # per word of a set, to find the letter that misses least


class Draft(NamedTuple):
    script: NDArray[np.uint8]  # [word, n]: guess number n against the word
    order: NDArray[np.uint32]  # words, with each pending set's together
    pending: NDArray[np.void]  # a stack of the sets that still need a guess
    depths: NDArray[np.int64]  # the guesses on the way to each


def new_draft(count: int, letters: int) -> Draft:
    return Draft(
        np.zeros((count, letters), np.uint8),
        np.arange(count, dtype=np.uint32),
        np.empty(count, PART),
        np.empty(count, np.int64),
    )


@kernel
def write(space: Workspace, adviser: Workspace, draft: Draft, lives: int, care: Care) -> bool:
    """Fill in the script. Returns False if it was told to stop first.

    The adviser searches for few misses, which decides between letters that lose the same weight.
    """
    whole: Record = draft.pending[0]
    whole.start, whole.size, whole.lives, draft.depths[0] = 0, len(draft.order), lives, 0
    pending = int(whole.size > 1)
    while pending:
        pending -= 1
        whole, depth = draft.pending[pending], draft.depths[pending]
        first, size = whole.start, whole.size
        for at in range(size):
            space.rows[at] = adviser.rows[at] = draft.order[first + at]
        letter = _choose(space, adviser, size, whole.lives, care)
        if space.stop[0]:
            return False
        for at in range(size):
            draft.script[space.rows[at], depth] = letter
        end = split(space, space.parts[0], letter, 1, size)
        if whole.lives > 0:
            space.parts[1]["lives"] -= 1
        for at in range(size):
            draft.order[first + at] = space.rows[size + at]
        for at in range(1, end):
            part: Record = space.parts[at]
            if part.size > 1:
                part.start += first - size
                draft.pending[pending], draft.depths[pending] = part, depth + 1
                pending += 1
    return True


@kernel
def _choose(space: Workspace, adviser: Workspace, size: int, lives: int, care: Care) -> int:
    """The guess for the words in the first `size` rows, which it leaves as the root part."""
    if lives == 0 or size <= lives:  # lost or won already, whatever is guessed
        start(space, size, lives, np.int64(0))
        return _best_letter(adviser, size, np.int64(UNLIMITED), care.advice_work * size)
    known = _best_letter(space, size, lives, UNKNOWN if care.exact else 0)
    if space.stop[0] or not (care.exact or (lives != UNLIMITED and care.trial_work)):
        return known
    part: Record = space.parts[0]
    node: Record = space.nodes[0]
    cost, work = part.upper, UNKNOWN if care.exact else care.trial_work * size
    free = free_letter(space, part)
    if free >= 0:
        return free
    list_letters(space, node, part)
    letters = node.letters[: node.choices].copy()
    if lives != UNLIMITED:
        advice = _best_letter(adviser, size, np.int64(UNLIMITED), care.advice_work * size)
        if _will_do(space, advice, cost, work):
            return advice
    for letter in letters:
        if (letter == known and not care.exact) or _will_do(space, letter, cost, work):
            return int(letter)
    return known


@kernel
def _best_letter(space: Workspace, size: int, lives: int, work: int) -> int:
    """The best letter known for the set after so much more search."""
    start(space, size, lives, np.int64(0))
    _run(space, np.int64(UNKNOWN))
    if work:
        enter(space, 0, 0, UNKNOWN)
        _run(space, work)
    letter: int = space.parts[0]["letter"]
    return letter


@kernel
def _will_do(space: Workspace, letter: int, cost: int, work: int) -> bool:
    start_trial(space, letter, cost)
    _run(space, work)
    return bool(space.parts[0]["upper"] <= cost)


@kernel
def _run(space: Workspace, work: int) -> None:
    status: Record = space.status[0]
    status.limit = status.work + work
    if not advance(space):
        abandon(space)
