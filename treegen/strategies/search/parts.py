"""Split a set of candidates by a letter, and list the letters worth guessing."""

from treegen.core.jit import inlined
from treegen.core.native import count_bits, lowest_bit
from treegen.strategies.search.state import UNKNOWN, Record, Workspace


@inlined
def clue_of(space: Workspace, row: int, letter: int) -> int:
    """What the letter reveals of a word that holds it."""
    word: Record = space.words[row]
    clue: int = space.clues[row, count_bits(word.letters & ~(-1 << letter))]
    return clue


@inlined
def _begin_part(part: Record, whole: Record, guess: int, clue: int) -> None:
    part.size = part.weight = part.key = part.check = part.lower = part.letter = 0
    part.upper, part.clue, part.lives = UNKNOWN, clue, whole.lives
    part.guessed = whole.guessed | guess


@inlined
def split(space: Workspace, whole: Record, letter: int, first: int, top: int) -> int:
    """Make parts from number `first` on, with their rows from `top` on. Returns where they end.

    The first part is the miss, even if it is empty.
    """
    _begin_part(space.parts[first], whole, 1 << letter, 0)
    end = first + 1
    for at in range(whole.size):
        row = space.rows[whole.start + at]
        word: Record = space.words[row]
        home = first
        if word.letters >> letter & 1:
            clue = clue_of(space, row, letter)
            if space.slots[clue] == 0:
                _begin_part(space.parts[end], whole, 1 << letter, clue)
                space.slots[clue] = end
                end += 1
            home = space.slots[clue]
        part: Record = space.parts[home]
        part.size += 1
        part.weight += word.weight
        part.key ^= word.key
        part.check ^= word.check
        space.homes[at] = home
    for home in range(first, end):
        part = space.parts[home]
        top += part.size
        part.start, space.slots[part.clue] = top, 0
    for at in range(whole.size - 1, -1, -1):
        part = space.parts[space.homes[at]]
        part.start -= 1
        space.rows[part.start] = space.rows[whole.start + at]
    return end


@inlined
def select(space: Workspace, whole: Record, count: int, absent: int, first: int, top: int) -> int:
    """Make one part of the words, among the heaviest `count`, that hold none of some letters."""
    part: Record = space.parts[first]
    _begin_part(part, whole, 0, 0)
    part.start = top
    for at in range(whole.start, whole.start + count):
        row = space.rows[at]
        word: Record = space.words[row]
        if word.letters & absent == 0:
            space.rows[top + part.size] = row
            part.size += 1
            part.weight += word.weight
            part.key ^= word.key
            part.check ^= word.check
    return first + 1


@inlined
def free_letter(space: Workspace, part: Record) -> int:
    """The first letter that is in every candidate and splits them, or -1.

    Guessing it at once is best: it cannot miss, and parts never cost more than their whole.
    """
    common = ~part.guessed
    for at in range(part.start, part.start + part.size):
        word: Record = space.words[space.rows[at]]
        common &= word.letters
        if common == 0:
            return -1
    while common:
        letter = lowest_bit(common)
        common &= common - 1
        clue = clue_of(space, space.rows[part.start], letter)
        for at in range(part.start + 1, part.start + part.size):
            if clue_of(space, space.rows[at], letter) != clue:
                return letter
        part.guessed |= 1 << letter
    return -1


@inlined
def list_letters(space: Workspace, node: Record, part: Record) -> bool:
    """List the letters worth a try, likeliest first. Returns whether any is in two candidates."""
    present = shared = 0
    for letter in range(space.status[0]["letters"]):
        node.hit[letter], node.beside[letter] = 0, -1
    for at in range(part.start, part.start + part.size):
        word: Record = space.words[space.rows[at]]
        held = rest = word.letters & ~part.guessed
        weight = word.weight
        shared |= present & held
        present |= held
        while rest:
            letter = lowest_bit(rest)
            rest &= rest - 1
            node.hit[letter] += weight
            node.beside[letter] &= held
    choices = 0
    while present:
        letter = lowest_bit(present)
        present &= present - 1
        if not _dominated(node, letter):
            place = choices
            while place and node.hit[node.letters[place - 1]] < node.hit[letter]:
                node.letters[place] = node.letters[place - 1]
                place -= 1
            node.letters[place] = letter
            choices += 1
    node.choices = choices
    return shared != 0


@inlined
def _dominated(node: Record, letter: int) -> bool:
    """Whether another letter is in every candidate that holds this one, and goes before it.

    Guessing the other first is never worse. If it misses, this one would have missed too, and we
    know so without asking. If it hits, it cost nothing, and this one can follow.
    """
    others = node.beside[letter] & ~(1 << letter)
    if others & ~(-1 << letter):
        return True
    while others:
        if node.hit[lowest_bit(others)] > node.hit[letter]:
            return True
        others &= others - 1
    return False
