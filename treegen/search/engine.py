"""Branch and bound over sets of candidates, on an explicit stack so that it can pause.

A part is searched with a goal, until its lower bound reaches the goal or meets its upper bound.
With a goal of zero it only gets an upper bound, by guessing likeliest letters.

A guess is ruled out when the lower bounds of its parts add up to the goal. Their upper bounds
usually add up to more, and that slack is shared out as lower goals for the parts. So only the best
guesses are ever solved exactly, and the worse a guess is, the shallower its search.
"""

from treegen.jit import kernel
from treegen.search.bounds import all_miss_bound, postponement_bound, settle_trivial
from treegen.search.memo import key_of, recall, remember
from treegen.search.native import inlined, lowest_bit
from treegen.search.parts import free_letter, list_letters, split
from treegen.search.state import NO_LETTER, UNKNOWN, UNLIMITED, Record, Workspace

_STEP_WORK = 16  # what a split costs beyond its words, in words
_SHARED_SIZE = 24  # threads keep out of each other's way in sets of this size and up


@kernel
def advance(space: Workspace) -> bool:
    """Search until done, told to stop, or at the work limit. Returns whether it is done."""
    status: Record = space.status[0]
    while status.depth >= 0:
        if status.work >= status.limit or space.stop[0]:
            return False
        node: Record = space.nodes[status.depth]
        part: Record = space.parts[node.part]
        if node.choices == 0 and not _open(space, status, node, part):
            _leave(space, status, part)
        elif node.letter != NO_LETTER:
            if not _descend(space, status, node, part):
                _end_guess(space, node, part)
        elif _choose(space, node, part):
            _begin_guess(space, status, node, part)
        else:
            _close(space, status, part)
            _leave(space, status, part)
    return True


@inlined
def enter(space: Workspace, depth: int, part: int, goal: int) -> None:
    """Put a part on the stack."""
    status: Record = space.status[0]
    node: Record = space.nodes[depth]
    status.depth, node.part, node.goal, node.choices = depth, part, goal, 0


@inlined
def _target(node: Record, part: Record) -> int:
    """A guess that costs this much is of no interest."""
    target: int = min(node.goal, part.upper)
    return target


@inlined
def _satisfied(node: Record, part: Record) -> bool:
    return bool(part.upper < UNKNOWN and part.lower >= _target(node, part))


@inlined
def _open(space: Workspace, status: Record, node: Record, part: Record) -> bool:
    """List the part's letters. Returns False if there is no need to try them."""
    recall(space.memo, part, status.width)
    if _satisfied(node, part):
        return False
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
    node.untried = (1 << min(node.choices, status.width) - 1 << 1) - 1
    node.put_off, node.floor, node.letter = 0, UNKNOWN, NO_LETTER
    node.gift = node.goal > 0 and node.choices > 1 and _gift_may_do(node, part)
    return True


@inlined
def _gift_may_do(node: Record, part: Record) -> bool:
    """Whether the goal might be reached even if the likeliest letter's miss cost nothing."""
    if part.upper == UNKNOWN:
        return False
    if part.lives != UNLIMITED:
        return bool(part.upper > node.goal)
    return bool(part.upper - (part.weight - node.hit[node.letters[0]]) * 1.2 > node.goal)


@inlined
def _choose(space: Workspace, node: Record, part: Record) -> bool:
    """Pick the next letter to try. Returns False if none is needed."""
    if _satisfied(node, part):
        return False
    if node.gift:
        node.letter = node.letters[0]
        return True
    while node.untried | node.put_off:
        fresh = node.untried != 0
        place = lowest_bit(node.untried if fresh else node.put_off)
        node.untried &= ~(1 << place)
        node.put_off &= ~(1 << place)
        letter = node.letters[place]
        if part.lives == UNLIMITED and part.upper < UNKNOWN:
            bound = postponement_bound(part.weight, node.hit[letter])
            if bound >= _target(node, part):
                node.floor, node.untried = min(node.floor, bound), 0  # the rest are rarer still
                continue
        if _is_shared(space, node, part):
            tag = _tag(part, letter)
            if fresh and space.busy[tag & len(space.busy) - 1] == tag:
                node.put_off |= 1 << place
                continue
            space.busy[tag & len(space.busy) - 1] = tag
        node.letter = letter
        return True
    part.lower = max(part.lower, min(node.floor, part.upper))
    return False


@inlined
def _is_shared(space: Workspace, node: Record, part: Record) -> bool:
    return bool(len(space.busy) and node.goal and part.size >= _SHARED_SIZE)


@inlined
def _tag(part: Record, letter: int) -> int:
    return key_of(part) + letter


@inlined
def _begin_guess(space: Workspace, status: Record, node: Record, part: Record) -> None:
    """Split the part, and add up what is already known of the pieces."""
    node.first, top = 1, part.size
    if status.depth:
        above: Record = space.nodes[status.depth - 1]
        last: Record = space.parts[above.end - 1]
        node.first, top = above.end, last.start + last.size
    node.end = split(space, part, node.letter, node.first, top)
    status.work += part.size + _STEP_WORK
    miss: Record = space.parts[node.first]
    node.lower = node.upper = node.unknown = 0
    if not node.gift:
        if part.lives == UNLIMITED:
            node.lower = node.upper = miss.weight
        else:
            miss.lives -= 1
    for at in range(node.first, node.end):
        piece: Record = space.parts[at]
        if not settle_trivial(space, piece):
            recall(space.memo, piece, status.width)
        _count(node, piece, 1)
    node.at, node.shares = node.end if node.unknown else node.first, 0


@inlined
def _count(node: Record, piece: Record, sign: int) -> None:
    """Add a piece's bounds to the guess's, or take them away."""
    node.lower += sign * piece.lower
    if piece.upper < UNKNOWN:
        node.upper += sign * piece.upper
    else:
        node.unknown += sign


@inlined
def _descend(space: Workspace, status: Record, node: Record, part: Record) -> bool:
    """Put the next piece on the stack. Returns False if the guess needs no more search."""
    if node.unknown == 0 and node.upper < part.upper and not node.gift:
        part.upper, part.letter = node.upper, node.letter
    target = _target(node, part)
    if part.upper < UNKNOWN and max(node.lower, part.lower) >= target:
        return False
    if node.unknown:
        goal = 0
        node.at -= 1
        while space.parts[node.at]["upper"] < UNKNOWN:
            node.at -= 1
    elif node.upper < target:
        return False
    else:
        goal = _next_goal(space, node, target)
    _count(node, space.parts[node.at], -1)
    enter(space, status.depth + 1, node.at, goal)
    return True


@inlined
def _claim(piece: Record) -> int:
    """A piece's claim on the slack."""
    claim: int = piece.upper - piece.lower
    return claim


@inlined
def _next_goal(space: Workspace, node: Record, target: int) -> int:
    """Move to the next piece that needs a higher lower bound, and return the bound it needs."""
    while True:
        if node.shares <= 0 or node.slack < 0:
            node.at, node.slack, node.shares = node.end, node.upper - target, 0
            for at in range(node.first, node.end):
                node.shares += _claim(space.parts[at])
        node.at -= 1
        piece: Record = space.parts[node.at]
        claim = _claim(piece)
        if claim == 0:
            continue
        allowed = min(int(node.slack * (claim / node.shares)), node.slack)
        node.shares -= claim
        if piece.upper - allowed > piece.lower:
            node.slack -= piece.upper  # `_leave` adds the lower bound that it reaches
            goal: int = piece.upper - allowed
            return goal
        node.slack -= piece.upper - piece.lower


@inlined
def _end_guess(space: Workspace, node: Record, part: Record) -> None:
    """A set costs at least the sum of its parts: its tree would serve for each of them."""
    miss: Record = space.parts[node.first]
    if node.gift or miss.size == 0:
        part.lower = max(part.lower, node.lower)
    elif part.lives == UNLIMITED:
        part.lower = max(part.lower, node.lower - miss.weight)
    else:
        part.lower = max(part.lower, node.lower - miss.lower)
    if not node.gift:
        node.floor = min(node.floor, node.lower)
        if _is_shared(space, node, part):
            space.busy[_tag(part, node.letter) & len(space.busy) - 1] = 0
    node.gift, node.letter = False, NO_LETTER


@inlined
def _close(space: Workspace, status: Record, part: Record) -> None:
    if status.on_trial and status.depth == 0:
        return
    part.lower = min(part.lower, part.upper)
    recall(space.memo, part, status.width)  # another thread may have got further
    remember(space.memo, part, status.width)


@inlined
def _leave(space: Workspace, status: Record, part: Record) -> None:
    """Take the part off the stack, and hand its bounds to the guess above."""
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


@inlined
def start_trial(space: Workspace, letter: int, cost: int) -> None:
    """Begin asking whether the last set searched can be played for `cost`, from this letter.

    If it can, its upper bound will come down to the cost.
    """
    part: Record = space.parts[0]
    node: Record = space.nodes[0]
    enter(space, 0, 0, UNKNOWN)
    space.status[0]["on_trial"] = True
    part.lower, part.upper = cost, cost + 1
    node.letters[0], node.choices, node.untried, node.put_off = letter, 1, 1, 0
    node.floor, node.gift, node.letter = UNKNOWN, False, NO_LETTER


@kernel
def abandon(space: Workspace) -> None:
    """Give up a paused search, keeping what it has found."""
    status: Record = space.status[0]
    while status.depth >= 0:
        part: Record = space.parts[space.nodes[status.depth]["part"]]
        if part.upper < UNKNOWN:
            _close(space, status, part)
        status.depth -= 1
