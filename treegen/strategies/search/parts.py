"""Split a set of candidates by a letter, and list the letters worth guessing."""

from treegen.core.jit import inlined
from treegen.core.native import count_bits, lowest_bit
from treegen.strategies.search.state import UNKNOWN, Moves, Part, Row, Status, Word, Workspace


@inlined
def clue_of(space: Workspace, row: int, letter: int) -> int:
    """What the letter reveals of a word that holds it."""
    word: Word = space.words[row]
    clue: int = space.clues[row, count_bits(word.letters & ~(-1 << letter))]
    return clue


@inlined
def _begin_part(part: Part, whole: Part, guess: int, clue: int) -> None:
    part.size = part.weight = part.key = part.check = part.lower = part.letter = 0
    part.upper, part.clue, part.lives = UNKNOWN, clue, whole.lives
    part.guessed = whole.guessed | guess


@inlined
def _add_word(part: Part, word: Word) -> None:
    part.size += 1
    part.weight += word.weight
    part.key ^= word.key
    part.check ^= word.check


@inlined
def _top(space: Workspace, first: int) -> int:
    below: Part = space.parts[first - 1]
    return below.start + below.size


@inlined
def reset(space: Workspace, at: int, lives: int) -> None:
    """Weigh a part's rows afresh, and forget its bounds."""
    part: Part = space.parts[at]
    rows = space.rows[part.start : part.start + part.size]
    _begin_part(part, part, 0, 0)
    part.lives, part.guessed = lives, 0
    for row in rows:
        _add_word(part, space.words[row])


@inlined
def split(space: Workspace, whole: Part, letter: int, first: int) -> int:
    """Make parts from number `first` on, the miss first even if empty. Returns where they end."""
    _begin_part(space.parts[first], whole, 1 << letter, 0)
    end, top = first + 1, _top(space, first)
    for at in range(whole.size):
        row = space.rows[whole.start + at]
        word: Word = space.words[row]
        home = first
        if word.letters >> letter & 1:
            clue = clue_of(space, row, letter)
            if space.slots[clue] == 0:
                _begin_part(space.parts[end], whole, 1 << letter, clue)
                space.slots[clue] = end
                end += 1
            home = space.slots[clue]
        _add_word(space.parts[home], word)
        space.homes[at] = home
    for home in range(first, end):
        part: Part = space.parts[home]
        top += part.size
        part.start, space.slots[part.clue] = top, 0
    for at in range(whole.size - 1, -1, -1):
        part = space.parts[space.homes[at]]
        part.start -= 1
        space.rows[part.start] = space.rows[whole.start + at]
    return end


@inlined
def select(space: Workspace, whole: Part, count: int, absent: int, first: int) -> int:
    """Make one part of the words, among the heaviest `count`, that hold none of some letters."""
    part: Part = space.parts[first]
    _begin_part(part, whole, 0, 0)
    part.start = _top(space, first)
    for at in range(whole.start, whole.start + count):
        row = space.rows[at]
        word: Word = space.words[row]
        if word.letters & absent == 0:
            space.rows[part.start + part.size] = row
            _add_word(part, word)
    return first + 1


@inlined
def _free_letter(space: Workspace, part: Part) -> int:
    """The first letter that is in every candidate and splits them, or -1.

    Guessing it at once is best: it cannot miss, and parts never cost more than their whole.
    """
    common = ~part.guessed
    for at in range(part.start, part.start + part.size):
        word: Word = space.words[space.rows[at]]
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
def list_letters(space: Workspace, moves: Moves, part: Part) -> bool:
    """List the letters worth a try, likeliest first. Returns whether any is in two candidates."""
    letter = _free_letter(space, part)
    if letter >= 0:
        moves.letters[0], moves.hit[letter], moves.count = letter, part.weight, 1
        return True
    status: Status = space.status[0]
    present = shared = 0
    for letter in range(status.letters):
        moves.hit[letter], status.stakes[letter], status.beside[letter] = 0, 0, -1
    for at in range(part.start, part.start + part.size):
        word: Word = space.words[space.rows[at]]
        held = rest = word.letters & ~part.guessed
        weight, stake = word.weight, word.stake
        shared |= present & held
        present |= held
        while rest:
            letter = lowest_bit(rest)
            rest &= rest - 1
            moves.hit[letter] += weight
            status.stakes[letter] += stake
            status.beside[letter] &= held
    moves.count = 0
    while present:
        letter = lowest_bit(present)
        present &= present - 1
        if not _dominated(moves.hit, status.beside[letter], letter):
            moves.letters[moves.count] = letter
            moves.count += 1
    sort_letters(moves, moves.hit)
    return shared != 0


@inlined
def sort_letters(moves: Moves, by: Row) -> None:
    """Greatest first, and stable."""
    for place in range(1, moves.count):
        letter = moves.letters[place]
        while place and by[moves.letters[place - 1]] < by[letter]:
            moves.letters[place] = moves.letters[place - 1]
            place -= 1
        moves.letters[place] = letter


@inlined
def _dominated(hit: Row, beside: int, letter: int) -> bool:
    """Whether another letter is in every candidate that holds this one, and goes before it.

    Guessing the other first is never worse. If it misses, this one would have missed too, and we
    know so without asking. If it hits, it cost nothing, and this one can follow.
    """
    others = beside & ~(1 << letter)
    if others & ~(-1 << letter):
        return True
    while others:
        if hit[lowest_bit(others)] > hit[letter]:
            return True
        others &= others - 1
    return False
