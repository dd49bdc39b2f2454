"""The recurrence, solved by branch and bound with a memo.

    cost(words, 0 lives) = the words' weight
    cost(one word, lives) = 0
    cost(words, lives) = the least, over the letters that split the words, of
        cost(the words without it, lives - 1) + the sum of cost(the words with each pattern, lives)

With UNLIMITED lives, a miss is charged its words' weight instead, so the cost is weighted misses.

`search` is that recursion. Below it stand the moves that it tries, the bounds that rule moves out,
and the goals that it sets its children. Each bound's argument stands beside its code.
"""

import math

from treegen.core.jit import inlined, step
from treegen.core.lexicon import MAX_LETTERS
from treegen.core.native import count_bits, lowest_bit, wide
from treegen.strategies.clues import clue_of
from treegen.strategies.search.memo import key_of, prefetch_entries, recall, remember
from treegen.strategies.search.nodes import (
    ALL_MOVES,
    UNKNOWN,
    UNLIMITED,
    Moves,
    Node,
    Status,
    Word,
    Workspace,
    list_letters,
    select,
    sort_letters,
    split,
)

GUESS, TRIM, GIFT, GROUP = range(4)
_STEP_WORK = 16  # what a pass over a set costs beyond its words, in words
_GROUP_REACH = 1.5  # at first, a group's letters may hit this many times the set's weight
_TRIM_SIZE = 32  # smaller sets are not worth trimming
_TRIM_SLACK = 0.6  # the share of the slack that a trim may be expected to use up
_PAIR_WIDTH = 6  # a narrower search tries too few letters to pay for weighing their pairs
_FEW_LETTERS = 3  # so few are quicker to try than a cheaper game
_SHARED_SIZE = 24  # threads keep out of each other's way in sets of this size and up
_GROUP_MARGIN = 2  # a group is searched only if its upper bound is this many times the target
_SHARING_ROUNDS = 3


@step
def search(space: Workspace, at: int, goal: int, first: int, depth: int, only: int) -> None:
    """Search node `at` until its lower bound reaches the goal or meets its upper bound.

    With a goal of zero it only gets an upper bound, by guessing likeliest letters. Its children are
    numbered from `first`. `only` is ALL_MOVES, or the place of one letter that is listed already.
    """
    status: Status = space.status[0]
    node: Node = space.nodes[at]
    moves: Moves = space.moves[depth]
    if only == ALL_MOVES:
        # Step 1. Look the set up.
        recall(space.memo, node, status.width)
        if _enough(node, node.lower, goal):
            return
        # Step 2. List the letters, and bound the cost by their weights.
        _list_moves(space, moves, node, goal)
    else:
        _only_move(moves, only)

    # Step 3. Try each move: the cheaper games, and then the guesses.
    while _running(space) and not _enough(node, node.lower, goal):
        if not _next_move(space, moves, node, goal):
            break
        # Step 4. Split the set, charge for the miss, and add up what is known of the children.
        end = _make_move(space, moves, node, first)
        lower, upper, unknown = _add_up(space, moves, first, end)

        # Step 5. Give every child an upper bound.
        at = end
        while unknown and _running(space) and not _enough(node, lower, goal):
            at -= 1
            child: Node = space.nodes[at]
            if child.upper == UNKNOWN:
                lower -= child.lower
                search(space, at, wide(0), end, depth + 1, wide(ALL_MOVES))
                lower, upper, unknown = lower + child.lower, upper + child.upper, unknown - 1

        # Step 6. Raise the children's lower bounds, until they rule the move out or it is solved.
        # The worse a guess is, the more slack its children have, and the shallower their search.
        slack = shares = 0
        while not unknown and _running(space):
            if moves.kind == GUESS and upper < node.upper:
                node.upper, node.letter = upper, moves.letter
            target = min(goal, node.upper)
            needed = target * _GROUP_MARGIN if moves.kind == GROUP else target
            if _enough(node, lower, goal) or upper < needed:
                break
            at, aim, slack, shares = _next_goal(
                space, first, end, at, slack, shares, upper - target
            )
            child = space.nodes[at]
            lower, upper = lower - child.lower, upper - child.upper
            search(space, at, aim, end, depth + 1, wide(ALL_MOVES))
            lower, upper, slack = lower + child.lower, upper + child.upper, slack + child.lower

        # Step 7. Learn from the move.
        _end_move(space, moves, node, goal, lower, space.nodes[first])

    # Step 8. Store the bounds. They hold even if the search was cut short.
    if only == ALL_MOVES and node.upper < UNKNOWN:
        recall(space.memo, node, status.width)  # another thread may have got further
        remember(space.memo, node, status.width)


@inlined
def _running(space: Workspace) -> bool:
    status: Status = space.status[0]
    return status.work < status.limit and not space.stop[0]


@inlined
def _enough(node: Node, lower: int, goal: int) -> bool:
    """Whether the node has a tree, and this bound or its own leaves nothing to look for."""
    return node.upper < UNKNOWN and max(lower, node.lower) >= min(goal, node.upper)


@inlined
def _add_up(space: Workspace, moves: Moves, first: int, end: int) -> tuple[int, int, int]:
    """The move's lower bound, its upper bound so far, and how many children have none."""
    lower, upper, unknown = moves.charge, moves.charge, 0
    for at in range(first, end):
        if not settle_trivial(space, space.nodes[at]):
            prefetch_entries(space.memo, space.nodes[at])
    for at in range(first, end):
        child: Node = space.nodes[at]
        if child.upper == UNKNOWN:
            recall(space.memo, child, space.status[0]["width"])
        lower += child.lower
        upper += child.upper if child.upper < UNKNOWN else 0
        unknown += child.upper == UNKNOWN
    return lower, upper, unknown


# Moves. A move is a GUESS, or a cheaper game whose cost is a lower bound. All three cheaper games
# rest on one fact. A set's tree also serves each of its subsets, so the set costs at least as much
# as any subset, and at least the sum over any partition.
#
# - TRIM keeps only the heaviest words.
# - GIFT reveals the likeliest letter, and charges no life if it misses.
# - GROUP rules out several rare letters at once. The words that hold none of them are within the
#   miss of each, so what those words lose with one life fewer, each of the letters loses too.


@inlined
def _list_moves(space: Workspace, moves: Moves, node: Node, goal: int) -> None:
    status: Status = space.status[0]
    status.work += node.size + _STEP_WORK
    overlap = list_letters(space, moves, node)
    bound = all_miss_bound(moves, node)
    node.lower = max(node.lower, bound)
    _only_move(moves, 0)
    if not overlap:
        node.lower, node.upper, node.letter = bound, bound, moves.letters[0]
        return
    moves.untried = (1 << min(moves.count, status.width) - 1 << 1) - 1
    if moves.count > 1 and node.upper < UNKNOWN and node.lower < min(goal, node.upper):
        if node.size >= _TRIM_SIZE and goal < node.upper:
            moves.trim = _worth_keeping(space, node, node.upper - goal)
        moves.gift = node.lives != UNLIMITED and goal <= node.upper
        moves.futility = node.lives == 1 or (node.lives == 2 and status.width >= _PAIR_WIDTH)
        if moves.futility:
            status.work += node.size * (node.lives - 1)
            bound_last_misses(space, moves, node)
        elif node.lives != UNLIMITED:
            moves.reach = int(node.weight * _GROUP_REACH)
    sort_letters(moves, status.priorities)


@inlined
def _only_move(moves: Moves, place: int) -> None:
    moves.untried, moves.least = 1 << place, UNKNOWN
    moves.deferred = moves.trim = moves.gift = moves.reach = moves.futility = 0


@inlined
def _worth_keeping(space: Workspace, node: Node, slack: int) -> int:
    """How many of the heaviest words should be enough to reach the goal; 0 if more than half.

    Cuts fall only where the row number passes a power of two, so that trimmed sets recur.
    """
    rate = node.upper / node.weight + (2 if node.lives == UNLIMITED else 0.3)  # a light word's cost
    spare, kept = slack * _TRIM_SLACK / rate, node.size
    for at in range(node.size - 1, 0, -1):
        row, before = space.rows[node.start + at], space.rows[node.start + at - 1]
        spare -= space.words[row]["weight"]
        if spare < 0:
            break
        if row ^ before > before:
            kept = at
    return int(kept) if 2 * kept <= node.size else 0


@inlined
def _next_move(space: Workspace, moves: Moves, node: Node, goal: int) -> bool:
    """Pick a move. If none is left, the node costs at least what its best letter does."""
    if moves.futility:
        _drop_futile(moves, min(goal, node.upper))
    if moves.trim or moves.gift:
        moves.kind, moves.letter = TRIM if moves.trim else GIFT, moves.letters[0]
        return True
    while moves.untried | moves.deferred:
        fresh = moves.untried != 0
        pool = moves.untried if fresh else moves.deferred
        _pick(moves, pool, 0 if pool & 1 else moves.reach)  # the likeliest letter goes alone
        if node.lives == UNLIMITED and node.upper < UNKNOWN:
            bound = postponement_bound(node.weight, moves.hit[moves.letter])
            if bound >= min(goal, node.upper):
                moves.least, moves.untried = min(moves.least, bound), 0  # the rest are rarer still
                continue
        if _claim(space, moves, node, goal) or not fresh:
            moves.kind = GROUP if moves.places & moves.places - 1 else GUESS
            return True
        moves.deferred |= moves.places
    node.lower = max(node.lower, min(moves.least, node.upper))
    return False


@inlined
def _drop_futile(moves: Moves, target: int) -> None:
    """Rule out the letters whose miss alone loses too much."""
    places = moves.untried
    while places:
        missed = moves.missed[moves.letters[lowest_bit(places)]]
        if missed >= target:
            moves.untried ^= places & -places
            moves.least = min(moves.least, missed)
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
    moves.deferred &= ~moves.places


@inlined
def _make_move(space: Workspace, moves: Moves, node: Node, first: int) -> int:
    """Make the move's children, from number `first` on. Returns where they end."""
    space.status[0]["work"] += node.size + _STEP_WORK
    if moves.kind in (GUESS, GIFT):
        end = split(space, node, moves.letter, first)
    else:
        count, absent = (moves.trim, 0) if moves.kind == TRIM else (node.size, moves.group)
        end = select(space, node, count, absent, first)
    miss: Node = space.nodes[first]
    charged = moves.kind in (GUESS, GROUP)
    moves.charge = miss.weight if charged and node.lives == UNLIMITED else 0
    miss.lives -= charged and node.lives != UNLIMITED
    return end


@inlined
def _end_move(
    space: Workspace, moves: Moves, node: Node, goal: int, lower: int, miss: Node
) -> None:
    """Draw from a move's lower bound what it shows of the set."""
    reached = lower >= min(goal, node.upper)
    if moves.kind in (TRIM, GIFT):
        node.lower = max(node.lower, lower)
        moves.trim, moves.gift = 0, moves.gift if moves.kind == TRIM else 0
        return
    if moves.kind == GUESS:  # but for what the miss was charged, its children are a partition
        charge = miss.weight if node.lives == UNLIMITED else miss.lower
        node.lower = max(node.lower, lower - charge)
    if reached or moves.kind == GUESS:
        moves.least = min(moves.least, lower)
    else:
        moves.untried |= moves.places
        moves.reach = moves.hits * 2 // 3
    if len(space.busy) and goal and node.size >= _SHARED_SIZE:
        space.busy[(key_of(node) + moves.letter) & len(space.busy) - 1] = 0


@inlined
def _claim(space: Workspace, moves: Moves, node: Node, goal: int) -> bool:
    """Tell other threads that this move is taken. Returns False if one of them has it already.

    They then try it last, and mostly find its result in the memo. A race costs only time.
    """
    if not (len(space.busy) and goal and node.size >= _SHARED_SIZE):
        return True
    tag = key_of(node) + moves.letter
    free = space.busy[tag & len(space.busy) - 1] != tag
    space.busy[tag & len(space.busy) - 1] = tag
    return bool(free)


# Bounds that need no search.


@inlined
def settle_trivial(space: Workspace, node: Node) -> bool:
    """Give the node its exact cost, if that is plain without weighing the letters."""
    if node.lives == 0:
        cost = node.weight
    elif node.size <= max(node.lives, 1):
        cost = 0  # each miss rules out a candidate, so there are fewer misses than candidates
    elif node.size == 2:
        cost = _pair_cost(space, node)
    else:
        return False
    node.lower = node.upper = cost
    return True


@inlined
def _pair_cost(space: Workspace, node: Node) -> int:
    """Nothing if a letter of both words tells them apart. Otherwise any guess that splits them
    misses one, and the heavier has a letter that the lighter lacks."""
    one, other = space.rows[node.start], space.rows[node.start + 1]
    heavy: Word = space.words[one]
    light: Word = space.words[other]
    common = heavy.letters & light.letters & ~node.guessed
    while common:
        letter = lowest_bit(common)
        common &= common - 1
        if clue_of(space.room, one, letter) != clue_of(space.room, other, letter):
            return 0
    return light.weight


@inlined
def all_miss_bound(moves: Moves, node: Node) -> int:
    """The first k guesses hit at most the weight that the k likeliest letters hit between them.

    The rest of the weight misses k times, but for one word that the misses may leave alone. That
    word is covered too, since confirming it would be a guess that hits. Where no letter is in two
    candidates, guessing in this order meets the bound.
    """
    left, misses = node.weight, 0
    for place in range(moves.count):
        left -= moves.hit[moves.letters[place]]
        if left <= 0:
            break
        if place + 1 == node.lives:
            return int(left)
        misses += left
    return misses if node.lives == UNLIMITED else 0


@inlined
def bound_last_misses(space: Workspace, moves: Moves, node: Node) -> None:
    """With one life, a letter's miss is lost. With two, so is all that one more letter misses."""
    for letter in moves.letters[: moves.count]:
        moves.missed[letter] = node.weight - moves.hit[letter]
    if node.lives == 1:
        return
    listed = 0
    for letter in moves.letters[: moves.count]:
        listed |= 1 << letter
        for other in range(len(space.pairs)):
            space.pairs[letter, other] = 0
    for at in range(node.start, node.start + node.size):
        word: Word = space.words[space.rows[at]]
        held, weight = word.letters & listed, word.weight
        while held:
            letter = lowest_bit(held)
            rest = held = held & held - 1
            while rest:
                space.pairs[letter, lowest_bit(rest)] += weight
                rest &= rest - 1
    for letter in moves.letters[: moves.count]:
        saved = 0
        for other in moves.letters[: moves.count]:
            if moves.hit[other] <= saved:
                break
            if other != letter:
                both = space.pairs[min(letter, other), max(letter, other)]
                saved = max(saved, moves.hit[other] - both)
        moves.missed[letter] -= saved


@inlined
def postponement_bound(weight: int, hit: int) -> int:
    """The least that words without a letter can cost in weighted misses, if it is the best guess.

    Put the letter off until k other guesses have missed. Words that hold it pay at most k more
    misses each, and words without it that are found sooner save one. If that is no gain, those
    found sooner weigh at most k * hit, so at least weight - (k + 1) * hit of the words without it
    miss more than k times. Summing over k counts their misses.
    """
    terms = min(weight // hit, MAX_LETTERS)
    return terms * weight - terms * hit * (terms + 1) // 2


# Goals. The children's upper bounds add up to more than is needed to rule a guess out, and the
# excess is slack. A child that is granted some need not be solved exactly. The sharing affects only
# speed: each goal is set from the slack that is really left, and a pass that falls short is
# followed by another.


@inlined
def _next_goal(
    space: Workspace, first: int, end: int, at: int, slack: int, shares: int, excess: int
) -> tuple[int, int, int, int]:
    """The next child below `at` that needs a higher lower bound, that bound, and the slack and
    shares left. The caller adds the bound that the child reaches back to the slack."""
    while True:
        if shares <= 0 or slack < 0:
            at, slack, shares = end, excess, _share(space, first, end, excess)
        at -= 1
        child: Node = space.nodes[at]
        gap = child.upper - child.lower
        if child.share == 0:
            continue
        if child.share == shares:
            granted = slack
        elif child.share == gap:
            granted = min(gap, slack)
        else:
            granted = min(int(slack * (child.share / shares) + 0.5), slack)
        shares -= child.share
        if granted < gap:
            return at, child.upper - granted, slack - child.upper, shares
        slack -= gap


@inlined
def _share(space: Workspace, first: int, end: int, slack: int) -> int:
    """Large, uncertain children are dearest to search, so they claim most, up to their gap."""
    for at in range(first, end):
        child: Node = space.nodes[at]
        child.share = int(math.sqrt(float(child.upper - child.lower) * child.size) * 16)
    rate = 0.0
    for _ in range(_SHARING_ROUNDS):
        left, claims = float(slack), 0
        for at in range(first, end):
            child = space.nodes[at]
            if child.share * rate >= child.upper - child.lower:
                left -= child.upper - child.lower
            else:
                claims += child.share
        if claims:
            rate = max(left / claims, rate)
    shares = 0
    for at in range(first, end):
        child = space.nodes[at]
        child.share = min(child.upper - child.lower, int(min(child.share * rate, UNKNOWN)) + 1)
        shares += child.share
    return shares
