"""Costs and lower bounds that need no search. docs/strategies.md gives the arguments in full."""

from treegen.core.jit import inlined
from treegen.core.lexicon import MAX_LETTERS
from treegen.core.native import lowest_bit
from treegen.strategies.search.parts import clue_of
from treegen.strategies.search.state import UNLIMITED, Moves, Part, Word, Workspace


@inlined
def settle_trivial(space: Workspace, part: Part) -> bool:
    """Give the part its exact cost, if that is plain without weighing the letters."""
    if part.lives == 0:
        cost = part.weight
    elif part.size <= max(part.lives, 1):
        cost = 0  # each miss rules out a candidate, so there are fewer misses than candidates
    elif part.size == 2:
        cost = _pair_cost(space, part)
    else:
        return False
    part.lower = part.upper = cost
    return True


@inlined
def _pair_cost(space: Workspace, part: Part) -> int:
    """Nothing if a letter of both words tells them apart. Otherwise the lighter takes a miss."""
    one, other = space.rows[part.start], space.rows[part.start + 1]
    heavy: Word = space.words[one]
    light: Word = space.words[other]
    common = heavy.letters & light.letters & ~part.guessed
    while common:
        letter = lowest_bit(common)
        common &= common - 1
        if clue_of(space, one, letter) != clue_of(space, other, letter):
            return 0
    return light.weight


@inlined
def all_miss_bound(moves: Moves, part: Part) -> int:
    """The first k guesses hit at most the weight that the k likeliest letters hit between them.

    The rest of the weight misses k times, but for one word that the misses may leave alone. That
    word is covered too, since confirming it would be a guess that hits. Where no letter is in two
    candidates, guessing in this order meets the bound.
    """
    left, misses = part.weight, 0
    for place in range(moves.count):
        left -= moves.hit[moves.letters[place]]
        if left <= 0:
            break
        if place + 1 == part.lives:
            return int(left)
        misses += left
    return misses if part.lives == UNLIMITED else 0


@inlined
def bound_last_misses(space: Workspace, moves: Moves, part: Part) -> None:
    """With one life, a letter's miss is lost. With two, so is all that one more letter misses."""
    for letter in moves.letters[: moves.count]:
        moves.missed[letter] = part.weight - moves.hit[letter]
    if part.lives == 1:
        return
    listed = 0
    for letter in moves.letters[: moves.count]:
        listed |= 1 << letter
        for other in range(len(space.pairs)):
            space.pairs[letter, other] = 0
    for at in range(part.start, part.start + part.size):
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
