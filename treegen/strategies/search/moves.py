"""What to try next on a set: a guess, or a cheaper game whose cost is a lower bound.

All three cheaper games rest on one fact. A set's tree also serves each of its subsets, so the set
costs at least as much as any subset, and at least the sum over any partition.

- TRIM keeps only the heaviest words.
- GIFT reveals the likeliest letter, and charges no life if it misses.
- GROUP rules out several rare letters at once. The words that hold none of them are within the
  miss of each, so what those words lose with one life fewer, each of the letters loses too.
"""

from treegen.core.jit import inlined
from treegen.core.native import lowest_bit
from treegen.strategies.search.bounds import postponement_bound
from treegen.strategies.search.memo import key_of
from treegen.strategies.search.state import (
    GIFT,
    GROUP,
    GUESS,
    TRIM,
    UNKNOWN,
    UNLIMITED,
    Record,
    Workspace,
    satisfied,
    target_of,
)

GROUP_MARGIN = 2  # a group is searched only if its upper bound is this many times the target
_GROUP_REACH = 1.5  # at first, a group's letters may hit this many times the set's weight
_TRIM_SIZE = 32  # smaller sets are not worth trimming
_TRIM_SLACK = 0.6  # the share of the slack that a trim may be expected to use up
_SHARED_SIZE = 24  # threads keep out of each other's way in sets of this size and up


@inlined
def plan_moves(space: Workspace, node: Record, part: Record, width: int) -> None:
    node.untried = (1 << min(node.choices, width) - 1 << 1) - 1
    node.put_off, node.floor = 0, UNKNOWN
    node.kept = node.may_gift = node.reach = 0
    if node.goal and node.choices > 1 and part.upper < UNKNOWN:
        if part.size >= _TRIM_SIZE and node.goal < part.upper:
            node.kept = _worth_keeping(space, part, part.upper - node.goal)
        if part.lives != UNLIMITED:
            node.may_gift = node.goal <= part.upper
            node.reach = int(part.weight * _GROUP_REACH) if part.lives > 1 else 0


@inlined
def _worth_keeping(space: Workspace, part: Record, slack: int) -> int:
    """How many of the heaviest words should be enough to reach the goal; 0 if more than half.

    Cuts fall only where the row number passes a power of two, so that trimmed sets recur.
    """
    rate = part.upper / part.weight + (2 if part.lives == UNLIMITED else 0.3)  # a light word's cost
    spare, kept = slack * _TRIM_SLACK / rate, part.size
    for at in range(part.size - 1, 0, -1):
        row, before = space.rows[part.start + at], space.rows[part.start + at - 1]
        spare -= space.words[row]["weight"]
        if spare < 0:
            break
        if row ^ before > before:
            kept = at
    return int(kept) if 2 * kept <= part.size else 0


@inlined
def choose_move(space: Workspace, node: Record, part: Record) -> bool:
    """Set the node's next move. Returns False if none is needed."""
    if satisfied(node, part):
        return False
    if node.kept or node.may_gift:
        node.move, node.letter = TRIM if node.kept else GIFT, node.letters[0]
        return True
    while node.untried | node.put_off:
        fresh = node.untried != 0
        pool = node.untried if fresh else node.put_off
        place = lowest_bit(pool)
        node.letter, node.places = node.letters[place], _group(node, pool) if place else 1
        node.untried &= ~node.places
        node.put_off &= ~node.places
        if _too_rare(node, part):
            continue
        if _claim(space, node, part) or not fresh:
            node.move = GUESS if node.places == 1 << place else GROUP
            return True
        node.put_off |= node.places
    part.lower = max(part.lower, min(node.floor, part.upper))
    return False


@inlined
def _too_rare(node: Record, part: Record) -> bool:
    if part.lives != UNLIMITED or part.upper == UNKNOWN:
        return False
    bound = postponement_bound(part.weight, node.hit[node.letter])
    if bound < target_of(node, part):
        return False
    node.floor, node.untried = min(node.floor, bound), 0  # the rest are rarer still
    return True


@inlined
def _group(node: Record, pool: int) -> int:
    """The first place in the pool, and as many more as stay within the node's reach."""
    places = hit = 0
    while pool:
        place = lowest_bit(pool)
        hit += node.hit[node.letters[place]]
        if places and hit > node.reach:
            break
        places |= 1 << place
        pool &= pool - 1
    return places


@inlined
def group_letters(node: Record) -> tuple[int, int]:
    """The letters of the move at hand, and the sum of the weights that they hit."""
    letters = hit = 0
    places = node.places
    while places:
        letter = node.letters[lowest_bit(places)]
        letters |= 1 << letter
        hit += node.hit[letter]
        places &= places - 1
    return letters, hit


@inlined
def end_move(space: Workspace, node: Record, part: Record) -> None:
    """Draw from a finished move what it shows of the set."""
    bound_by_pieces(space, node, part)
    if node.move == TRIM:
        node.kept = 0
    elif node.move == GIFT:
        node.may_gift = False
    elif node.move == GROUP and node.lower < target_of(node, part):
        node.untried |= node.places
        node.reach = group_letters(node)[1] * 2 // 3
    else:
        node.floor = min(node.floor, node.lower)
    if node.move in (GUESS, GROUP) and _is_shared(space, node, part):
        space.busy[(key_of(part) + node.letter) & len(space.busy) - 1] = 0


@inlined
def bound_by_pieces(space: Workspace, node: Record, part: Record) -> None:
    """The set costs at least the sum of the move's pieces, but for what a miss was charged."""
    if node.move in (TRIM, GIFT):
        part.lower = max(part.lower, node.lower)
    elif node.move == GUESS:
        miss: Record = space.parts[node.first]
        charge = miss.weight if part.lives == UNLIMITED else miss.lower
        part.lower = max(part.lower, node.lower - charge)


@inlined
def _claim(space: Workspace, node: Record, part: Record) -> bool:
    """Tell other threads that this move is taken. Returns False if one of them has it already.

    They then try it last, and mostly find its result in the memo. A race costs only time.
    """
    if not _is_shared(space, node, part):
        return True
    tag = key_of(part) + node.letter
    free = space.busy[tag & len(space.busy) - 1] != tag
    space.busy[tag & len(space.busy) - 1] = tag
    return bool(free)


@inlined
def _is_shared(space: Workspace, node: Record, part: Record) -> bool:
    return bool(len(space.busy) and node.goal and part.size >= _SHARED_SIZE)
