"""Branch and bound over sets of candidates. `reference.py` has the same steps in plain Python."""

from treegen.core.jit import inlined, step
from treegen.core.native import wide
from treegen.strategies.search.bounds import settle_trivial
from treegen.strategies.search.memo import expect, recall, remember
from treegen.strategies.search.moves import (
    GROUP,
    GUESS,
    end_move,
    list_moves,
    make_move,
    next_move,
    only_move,
)
from treegen.strategies.search.slack import next_goal
from treegen.strategies.search.state import ALL_MOVES, UNKNOWN, Moves, Part, Status, Workspace

_GROUP_MARGIN = 2  # a group is searched only if its upper bound is this many times the target


@step
def search(space: Workspace, at: int, goal: int, first: int, depth: int, only: int) -> None:
    """Search part number `at` until its lower bound reaches the goal or meets its upper bound.

    With a goal of zero it only gets an upper bound, by guessing likeliest letters. Its pieces are
    numbered from `first`. `only` is ALL_MOVES, or the place of one letter that is listed already.
    """
    status: Status = space.status[0]
    part: Part = space.parts[at]
    moves: Moves = space.moves[depth]
    if only == ALL_MOVES:
        # Step 1. Look the set up.
        recall(space.memo, part, status.width)
        if _enough(part, part.lower, goal):
            return
        # Step 2. List the letters, and bound the cost by their weights.
        list_moves(space, moves, part, goal)
    else:
        only_move(moves, only)

    # Step 3. Try each move: the cheaper games, and then the guesses.
    while _running(space) and not _enough(part, part.lower, goal):
        if not next_move(space, moves, part, goal):
            break
        # Step 4. Split the set, charge for the miss, and add up what is known of the pieces.
        end = make_move(space, moves, part, first)
        lower, upper, unknown = _add_up(space, moves, first, end)

        # Step 5. Give every piece an upper bound.
        at = end
        while unknown and _running(space) and not _enough(part, lower, goal):
            at -= 1
            piece: Part = space.parts[at]
            if piece.upper == UNKNOWN:
                lower -= piece.lower
                search(space, at, wide(0), end, depth + 1, wide(ALL_MOVES))
                lower, upper, unknown = lower + piece.lower, upper + piece.upper, unknown - 1

        # Step 6. Raise the pieces' lower bounds, until they rule the move out or it is solved.
        # The worse a guess is, the more slack its pieces have, and the shallower their search.
        slack = shares = 0
        while not unknown and _running(space):
            if moves.kind == GUESS and upper < part.upper:
                part.upper, part.letter = upper, moves.letter
            target = min(goal, part.upper)
            needed = target * _GROUP_MARGIN if moves.kind == GROUP else target
            if _enough(part, lower, goal) or upper < needed:
                break
            at, aim, slack, shares = next_goal(space, first, end, at, slack, shares, upper - target)
            piece = space.parts[at]
            lower, upper = lower - piece.lower, upper - piece.upper
            search(space, at, aim, end, depth + 1, wide(ALL_MOVES))
            lower, upper, slack = lower + piece.lower, upper + piece.upper, slack + piece.lower

        # Step 7. Learn from the move.
        end_move(space, moves, part, goal, lower, space.parts[first])

    # Step 8. Store the bounds. They hold even if the search was cut short.
    if only == ALL_MOVES and part.upper < UNKNOWN:
        recall(space.memo, part, status.width)  # another thread may have got further
        remember(space.memo, part, status.width)


@inlined
def _running(space: Workspace) -> bool:
    status: Status = space.status[0]
    return status.work < status.limit and not space.stop[0]


@inlined
def _enough(part: Part, lower: int, goal: int) -> bool:
    """Whether the part has a tree, and this bound or its own leaves nothing to look for."""
    return part.upper < UNKNOWN and max(lower, part.lower) >= min(goal, part.upper)


@inlined
def _add_up(space: Workspace, moves: Moves, first: int, end: int) -> tuple[int, int, int]:
    """The move's lower bound, its upper bound so far, and how many pieces have none."""
    lower, upper, unknown = moves.charge, moves.charge, 0
    for at in range(first, end):
        if not settle_trivial(space, space.parts[at]):
            expect(space.memo, space.parts[at])
    for at in range(first, end):
        piece: Part = space.parts[at]
        if piece.upper == UNKNOWN:
            recall(space.memo, piece, space.status[0]["width"])
        lower += piece.lower
        upper += piece.upper if piece.upper < UNKNOWN else 0
        unknown += piece.upper == UNKNOWN
    return lower, upper, unknown
