"""What to try next on a set: a guess, or a cheaper game whose cost is a lower bound.

All three cheaper games rest on one fact. A set's tree also serves each of its subsets, so the set
costs at least as much as any subset, and at least the sum over any partition.

- TRIM keeps only the heaviest words.
- GIFT reveals the likeliest letter, and charges no life if it misses.
- GROUP rules out several rare letters at once. The words that hold none of them are within the
  miss of each, so what those words lose with one life fewer, each of the letters loses too.
"""

from treegen.core.jit import inlined
from treegen.core.native import count_bits, lowest_bit
from treegen.strategies.search.bounds import all_miss_bound, bound_last_misses, postponement_bound
from treegen.strategies.search.memo import key_of
from treegen.strategies.search.parts import list_letters, select, sort_letters, split
from treegen.strategies.search.state import UNKNOWN, UNLIMITED, Moves, Part, Status, Workspace

GUESS, TRIM, GIFT, GROUP = range(4)
_STEP_WORK = 16  # what a pass over a set costs beyond its words, in words
_GROUP_REACH = 1.5  # at first, a group's letters may hit this many times the set's weight
_TRIM_SIZE = 32  # smaller sets are not worth trimming
_TRIM_SLACK = 0.6  # the share of the slack that a trim may be expected to use up
_PAIR_WIDTH = 6  # a narrower search tries too few letters to pay for weighing their pairs
_FEW_LETTERS = 3  # so few are quicker to try than a cheaper game
_SHARED_SIZE = 24  # threads keep out of each other's way in sets of this size and up


@inlined
def list_moves(space: Workspace, moves: Moves, part: Part, goal: int) -> None:
    status: Status = space.status[0]
    status.work += part.size + _STEP_WORK
    overlap = list_letters(space, moves, part)
    bound = all_miss_bound(moves, part)
    part.lower = max(part.lower, bound)
    only_move(moves, 0)
    if not overlap:
        part.lower, part.upper, part.letter = bound, bound, moves.letters[0]
        return
    moves.untried = (1 << min(moves.count, status.width) - 1 << 1) - 1
    if moves.count > 1 and part.upper < UNKNOWN and part.lower < min(goal, part.upper):
        if part.size >= _TRIM_SIZE and goal < part.upper:
            moves.trim = _worth_keeping(space, part, part.upper - goal)
        moves.gift = part.lives != UNLIMITED and goal <= part.upper
        moves.futility = part.lives == 1 or (part.lives == 2 and status.width >= _PAIR_WIDTH)
        if moves.futility:
            status.work += part.size * (part.lives - 1)
            bound_last_misses(space, moves, part)
        elif part.lives != UNLIMITED:
            moves.reach = int(part.weight * _GROUP_REACH)
    sort_letters(moves, status.stakes)


@inlined
def only_move(moves: Moves, place: int) -> None:
    moves.untried, moves.floor = 1 << place, UNKNOWN
    moves.put_off = moves.trim = moves.gift = moves.reach = moves.futility = 0


@inlined
def _worth_keeping(space: Workspace, part: Part, slack: int) -> int:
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
def next_move(space: Workspace, moves: Moves, part: Part, goal: int) -> bool:
    """Pick a move. If none is left, the part costs at least what its best letter does."""
    if moves.futility:
        _drop_futile(moves, min(goal, part.upper))
    if moves.trim or moves.gift:
        moves.kind, moves.letter = TRIM if moves.trim else GIFT, moves.letters[0]
        return True
    while moves.untried | moves.put_off:
        fresh = moves.untried != 0
        pool = moves.untried if fresh else moves.put_off
        _pick(moves, pool, 0 if pool & 1 else moves.reach)  # the likeliest letter goes alone
        if part.lives == UNLIMITED and part.upper < UNKNOWN:
            bound = postponement_bound(part.weight, moves.hit[moves.letter])
            if bound >= min(goal, part.upper):
                moves.floor, moves.untried = min(moves.floor, bound), 0  # the rest are rarer still
                continue
        if _claim(space, moves, part, goal) or not fresh:
            moves.kind = GROUP if moves.places & moves.places - 1 else GUESS
            return True
        moves.put_off |= moves.places
    part.lower = max(part.lower, min(moves.floor, part.upper))
    return False


@inlined
def _drop_futile(moves: Moves, target: int) -> None:
    """Rule out the letters whose miss alone loses too much."""
    places = moves.untried
    while places:
        missed = moves.missed[moves.letters[lowest_bit(places)]]
        if missed >= target:
            moves.untried ^= places & -places
            moves.floor = min(moves.floor, missed)
        places &= places - 1
    if count_bits(moves.untried) <= _FEW_LETTERS:
        moves.trim = moves.gift = 0


@inlined
def _pick(moves: Moves, pool: int, reach: int) -> None:
    """Take the first place in the pool, and as many more as hit no more than `reach` in all."""
    moves.letter, moves.places, moves.group, moves.hits = moves.letters[lowest_bit(pool)], 0, 0, 0
    while pool:
        letter = moves.letters[lowest_bit(pool)]
        if moves.places and moves.hits + moves.hit[letter] > reach:
            break
        moves.places |= pool & -pool
        moves.group |= 1 << letter
        moves.hits += moves.hit[letter]
        pool &= pool - 1
    moves.untried &= ~moves.places
    moves.put_off &= ~moves.places


@inlined
def make_move(space: Workspace, moves: Moves, part: Part, first: int) -> int:
    """Make the move's pieces, from number `first` on. Returns where they end."""
    space.status[0]["work"] += part.size + _STEP_WORK
    if moves.kind in (GUESS, GIFT):
        end = split(space, part, moves.letter, first)
    else:
        count, absent = (moves.trim, 0) if moves.kind == TRIM else (part.size, moves.group)
        end = select(space, part, count, absent, first)
    miss: Part = space.parts[first]
    charged = moves.kind in (GUESS, GROUP)
    moves.charge = miss.weight if charged and part.lives == UNLIMITED else 0
    miss.lives -= charged and part.lives != UNLIMITED
    return end


@inlined
def end_move(space: Workspace, moves: Moves, part: Part, goal: int, lower: int, miss: Part) -> None:
    """Draw from a move's lower bound what it shows of the set."""
    reached = lower >= min(goal, part.upper)
    space.status[0]["cutoffs"][moves.kind] += reached
    if moves.kind in (TRIM, GIFT):
        part.lower = max(part.lower, lower)
        moves.trim, moves.gift = 0, moves.gift if moves.kind == TRIM else 0
        return
    if moves.kind == GUESS:  # but for what the miss was charged, its pieces are a partition
        charge = miss.weight if part.lives == UNLIMITED else miss.lower
        part.lower = max(part.lower, lower - charge)
    if reached or moves.kind == GUESS:
        moves.floor = min(moves.floor, lower)
    else:
        moves.untried |= moves.places
        moves.reach = moves.hits * 2 // 3
    if len(space.busy) and goal and part.size >= _SHARED_SIZE:
        space.busy[(key_of(part) + moves.letter) & len(space.busy) - 1] = 0


@inlined
def _claim(space: Workspace, moves: Moves, part: Part, goal: int) -> bool:
    """Tell other threads that this move is taken. Returns False if one of them has it already.

    They then try it last, and mostly find its result in the memo. A race costs only time.
    """
    if not (len(space.busy) and goal and part.size >= _SHARED_SIZE):
        return True
    tag = key_of(part) + moves.letter
    free = space.busy[tag & len(space.busy) - 1] != tag
    space.busy[tag & len(space.busy) - 1] = tag
    return bool(free)
