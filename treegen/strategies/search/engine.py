"""Branch and bound over sets of candidates, on an explicit stack so that it can pause.

A part is searched with a goal, until its lower bound reaches the goal or meets its upper bound.
With a goal of zero it only gets an upper bound, by guessing likeliest letters.

A move cuts the part into pieces. Each piece first gets an upper bound, and then a goal, until the
lower bounds add up to enough. So only the best guesses are ever solved exactly, and the worse a
guess is, the shallower its search.
"""

from treegen.core.jit import inlined, kernel, step
from treegen.strategies.search.bounds import all_miss_bound, settle_trivial
from treegen.strategies.search.memo import expect, recall, remember
from treegen.strategies.search.moves import (
    GROUP_MARGIN,
    bound_by_pieces,
    choose_move,
    end_move,
    group_letters,
    plan_moves,
)
from treegen.strategies.search.parts import free_letter, list_letters, select, split
from treegen.strategies.search.slack import next_goal
from treegen.strategies.search.state import (
    BETWEEN,
    GROUP,
    GUESS,
    TRIM,
    UNKNOWN,
    UNLIMITED,
    UNOPENED,
    Record,
    Workspace,
    satisfied,
    target_of,
)

_STEP_WORK = 16  # what a pass over a set costs beyond its words, in words


@kernel
def advance(space: Workspace) -> bool:
    """Search until done, told to stop, or at the work limit. Returns whether it is done."""
    status: Record = space.status[0]
    while status.depth >= 0:
        if status.work >= status.limit or space.stop[0]:
            return False
        node: Record = space.nodes[status.depth]
        part: Record = space.parts[node.part]
        if node.move == UNOPENED:
            recall(space.memo, part, status.width)
            if satisfied(node, part):
                _leave(space, status, part)
            else:
                _open(space, status, node, part)
        elif node.move != BETWEEN:
            if not _descend(space, status, node, part):
                end_move(space, node, part)
                node.move = BETWEEN
        elif choose_move(space, node, part):
            _cut(space, status, node, part)
            _add_up(space, status, node, part)
        else:
            _close(space, status, part)
            _leave(space, status, part)
    return True


@inlined
def enter(space: Workspace, depth: int, part: int, goal: int) -> None:
    """Put a part on the stack."""
    status: Record = space.status[0]
    node: Record = space.nodes[depth]
    status.depth, node.part, node.goal, node.move = depth, part, goal, UNOPENED


@inlined
def _open(space: Workspace, status: Record, node: Record, part: Record) -> None:
    """List the part's letters, and bound its cost by their weights."""
    status.work += part.size + _STEP_WORK
    letter = free_letter(space, part)
    if letter >= 0:
        node.letters[0], node.hit[letter], node.choices = letter, part.weight, 1
    else:
        overlap = list_letters(space, node, part)
        bound = all_miss_bound(node, part)
        part.lower = max(part.lower, bound)
        if not overlap:
            part.lower, part.upper, part.letter = bound, bound, node.letters[0]
    plan_moves(space, node, part, status.width)
    node.move = BETWEEN


@inlined
def _cut(space: Workspace, status: Record, node: Record, part: Record) -> None:
    """Put the move's pieces on top of those of the move above."""
    node.first, top = 1, part.size
    if status.depth:
        above: Record = space.nodes[status.depth - 1]
        last: Record = space.parts[above.end - 1]
        node.first, top = above.end, last.start + last.size
    status.work += part.size + _STEP_WORK
    if node.move in (TRIM, GROUP):
        count, absent = (node.kept, 0) if node.move == TRIM else (part.size, group_letters(node)[0])
        node.end = select(space, part, count, absent, node.first, top)
    else:
        node.end = split(space, part, node.letter, node.first, top)


@inlined
def _add_up(space: Workspace, status: Record, node: Record, part: Record) -> None:
    """Charge for the miss, and add what is already known of the pieces."""
    miss: Record = space.parts[node.first]
    node.lower = node.upper = node.unknown = node.shares = 0
    if node.move in (GUESS, GROUP):
        if part.lives == UNLIMITED:
            node.lower = node.upper = miss.weight
        else:
            miss.lives -= 1
    for at in range(node.first, node.end):
        if not settle_trivial(space, space.parts[at]):
            expect(space.memo, space.parts[at])
    for at in range(node.first, node.end):
        piece: Record = space.parts[at]
        if piece.upper == UNKNOWN:
            recall(space.memo, piece, status.width)
        _count(node, piece, 1)
    node.at = node.end


@inlined
def _count(node: Record, piece: Record, sign: int) -> None:
    """Add a piece's bounds to the move's, or take them away."""
    node.lower += sign * piece.lower
    if piece.upper < UNKNOWN:
        node.upper += sign * piece.upper
    else:
        node.unknown += sign


@inlined
def _descend(space: Workspace, status: Record, node: Record, part: Record) -> bool:
    """Put the next piece on the stack. Returns False if the move needs no more search."""
    if node.move == GUESS and node.unknown == 0 and node.upper < part.upper:
        part.upper, part.letter = node.upper, node.letter
    target = target_of(node, part)
    if part.upper < UNKNOWN and max(node.lower, part.lower) >= target:
        return False
    if node.unknown:
        goal = 0
        node.at -= 1
        while space.parts[node.at]["upper"] < UNKNOWN:
            node.at -= 1
    elif node.upper < (target * GROUP_MARGIN if node.move == GROUP else target):
        return False  # a cheaper game that turned out too cheap
    else:
        goal = next_goal(space, node, target)
    _count(node, space.parts[node.at], -1)
    enter(space, status.depth + 1, node.at, goal)
    return True


@inlined
def _close(space: Workspace, status: Record, part: Record) -> None:
    if status.on_trial and status.depth == 0:
        return
    part.lower = min(part.lower, part.upper)
    recall(space.memo, part, status.width)  # another thread may have got further
    remember(space.memo, part, status.width)


@inlined
def _leave(space: Workspace, status: Record, part: Record) -> None:
    """Take the part off the stack, and hand its bounds to the move above."""
    status.depth -= 1
    if status.depth >= 0:
        above: Record = space.nodes[status.depth]
        _count(above, part, 1)
        above.slack += part.lower


@kernel
def start(space: Workspace, size: int, lives: int, goal: int) -> None:
    """Begin a search of the words in the first `size` rows."""
    part: Record = space.parts[0]
    part.start = part.weight = part.key = part.check = part.guessed = part.lower = part.letter = 0
    part.size, part.lives, part.upper = size, lives, UNKNOWN
    for at in range(size):
        word: Record = space.words[space.rows[at]]
        part.weight += word.weight
        part.key ^= word.key
        part.check ^= word.check
    space.status[0]["on_trial"] = False
    enter(space, 0, 0, goal)


@step
def start_trial(space: Workspace, letter: int, cost: int) -> None:
    """Begin asking whether the last set searched can be played for `cost`, from this letter.

    If it can, its upper bound will come down to the cost.
    """
    part: Record = space.parts[0]
    node: Record = space.nodes[0]
    enter(space, 0, 0, UNKNOWN)
    space.status[0]["on_trial"] = True
    part.lower, part.upper = cost, cost + 1
    node.letters[0], node.untried, node.floor, node.move = letter, 1, UNKNOWN, BETWEEN
    node.put_off = node.kept = node.may_gift = 0


@kernel
def abandon(space: Workspace) -> None:
    """Give up a paused search, keeping what it has found."""
    status: Record = space.status[0]
    while status.depth >= 0:
        node: Record = space.nodes[status.depth]
        part: Record = space.parts[node.part]
        bound_by_pieces(space, node, part)
        if part.upper < UNKNOWN:
            _close(space, status, part)
        _leave(space, status, part)
