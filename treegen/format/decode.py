"""Compiled readers of a packed tree: list its words, and send many words down it at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import inlined, kernel
from treegen.core.lexicon import MAX_LETTERS, letter_bits
from treegen.core.native import count_bits
from treegen.core.own_player import ODDS_BITS, SIZE_BITS, damaged
from treegen.format.bits import ONE, get, low_bits

_MOST_LEVELS = MAX_LETTERS + 1


class Survey(NamedTuple):
    """What a tree holds."""

    words: NDArray[np.uint8]  # a row for each leaf, in the file's order
    questions: NDArray[np.int64]  # by depth
    leaves: NDArray[np.int64]  # by depth


class Descents(NamedTuple):
    """By word: its game up to its own leaf, or up to where it left the tree."""

    guessed: NDArray[np.uint64]  # bit n is letter n
    misses: NDArray[np.uint8]
    in_tree: NDArray[np.bool_]


class _Packed(NamedTuple):
    stream: NDArray[np.uint64]
    length: int
    letters: int
    width: int


class _Path(NamedTuple):
    """By depth: the questions above the node at hand."""

    letter: NDArray[np.int64]
    hidden: NDArray[np.uint64]  # bit n is position n
    more: NDArray[np.bool_]  # whether it has edges still to read
    word: NDArray[np.uint8]  # by position, not depth: the letters revealed so far


def survey(packed: bytes, length: int, letters: int) -> Survey:
    tree = _open(packed, length, letters)
    path = _Path(
        np.zeros(_MOST_LEVELS, np.int64),
        np.zeros(_MOST_LEVELS, np.uint64),
        np.zeros(_MOST_LEVELS, np.bool_),
        np.zeros(length, np.uint8),
    )
    most = 8 * len(packed) // 3 + 1  # an edge takes at least 3 bits; untouched rows cost nothing
    found = Survey(np.zeros((most, length), np.uint8), *np.zeros((2, _MOST_LEVELS), np.int64))
    try:
        words = _survey(tree, path, found)
    except IndexError as error:
        raise damaged(str(error)) from None
    levels = len(np.trim_zeros(found.questions + found.leaves, "b"))
    return Survey(found.words[:words].copy(), found.questions[:levels], found.leaves[:levels])


def descend(packed: bytes | None, words: NDArray[np.uint8], letters: int) -> Descents:
    """Play each word as the player does, for as long as the tree has an answer."""
    count, length = words.shape
    found = Descents(np.zeros(count, np.uint64), np.zeros(count, np.uint8), np.zeros(count, bool))
    if packed:
        try:
            _descend(_open(packed, length, letters), words, found, np.zeros(length, np.uint8))
        except IndexError as error:
            raise damaged(str(error)) from None
    return found


def _open(packed: bytes, length: int, letters: int) -> _Packed:
    stream = np.frombuffer(packed + bytes(16 - len(packed) % 8), "<u8").astype(np.uint64)
    return _Packed(stream, length, letters, letter_bits(letters))


@inlined
def _letter(tree: _Packed, at: int) -> np.int64:
    letter = np.int64(get(tree.stream, at, tree.width))
    if letter >= tree.letters:
        raise IndexError("a tree names a letter outside the alphabet")
    return letter


@inlined
def _edge(tree: _Packed, at: int, blanks: int) -> tuple[bool, bool, np.uint64, int, int]:
    """Whether the child is a question, whether it is the last, its pattern, start and size."""
    tag = int(np.int64(get(tree.stream, at, 2)))
    pattern = get(tree.stream, at + 2, blanks)
    at += 2 + blanks
    size = tree.width * (blanks - count_bits(pattern))
    if tag == 1:
        size_bits = SIZE_BITS[np.int64(get(tree.stream, at, 2))]
        size = int(np.int64(get(tree.stream, at + 2, size_bits)))
        at += 2 + size_bits
    return tag & 1 != 0, tag & 2 != 0, pattern, at, size


@kernel
def _survey(tree: _Packed, path: _Path, found: Survey) -> int:
    """Read the nodes in the order they are stored. Returns the number of words."""
    at, inner = 1, get(tree.stream, 0, 1) != 0
    depth, words, hidden = 0, 0, low_bits(tree.length)
    while True:
        if depth >= _MOST_LEVELS or words >= len(found.words):
            raise IndexError("a tree is deeper than any game")
        if inner:
            found.questions[depth] += 1
            path.letter[depth], path.hidden[depth] = _letter(tree, at), hidden
            at += tree.width + ODDS_BITS + 1
            path.more[depth] = get(tree.stream, at - 1, 1) != 0
        else:
            found.leaves[depth] += 1
            for position in range(tree.length):
                if hidden >> np.uint64(position) & ONE:
                    path.word[position] = _letter(tree, at)
                    at += tree.width
                found.words[words, position] = path.word[position]
            words += 1
            depth -= 1
        while depth >= 0 and not path.more[depth]:
            depth -= 1
        if depth < 0:
            return words
        inner, last, pattern, at, _ = _edge(tree, at, count_bits(path.hidden[depth]))
        path.more[depth] = not last
        hidden = _reveal(path, depth, pattern)
        depth += 1


@inlined
def _reveal(path: _Path, depth: int, pattern: np.uint64) -> np.uint64:
    """Put a question's letter where a stored pattern shows it. Returns what stays hidden."""
    hidden: np.uint64 = path.hidden[depth]
    for position in range(len(path.word)):
        if hidden >> np.uint64(position) & ONE:
            if pattern & ONE:
                path.word[position] = path.letter[depth]
                hidden ^= ONE << np.uint64(position)
            pattern >>= ONE
    return hidden


@kernel
def _descend(
    tree: _Packed, words: NDArray[np.uint8], found: Descents, rest: NDArray[np.uint8]
) -> None:
    for word in range(len(words)):
        for position in range(tree.length):
            rest[position] = words[word, position]  # the letters under the blanks
        at, inner, blanks = 1, get(tree.stream, 0, 1) != 0, tree.length
        while at and inner and blanks:
            letter = _letter(tree, at)
            wanted, left = _take(rest, blanks, letter)
            _count(found, word, letter, left == blanks)
            at, inner = _child(tree, at + tree.width + ODDS_BITS, blanks, wanted)
            blanks = left
        if at and not inner:
            found.in_tree[word] = _spell(tree, at, rest, blanks, found, word)


@inlined
def _take(rest: NDArray[np.uint8], blanks: int, letter: np.int64) -> tuple[np.uint64, int]:
    """Remove a letter from the hidden ones. Returns its pattern, and how many stay hidden."""
    pattern, left = np.uint64(0), 0
    for blank in range(blanks):
        if rest[blank] == letter:
            pattern |= ONE << np.uint64(blank)
        else:
            rest[left] = rest[blank]
            left += 1
    return pattern, left


@inlined
def _count(found: Descents, word: int, letter: np.int64, missed: bool) -> None:
    bit = ONE << np.uint64(letter)
    found.misses[word] += missed and not found.guessed[word] & bit
    found.guessed[word] |= bit


@inlined
def _child(tree: _Packed, at: int, blanks: int, wanted: np.uint64) -> tuple[int, bool]:
    """Where the child for a pattern starts (0 if there is none), and whether it is a question."""
    last = get(tree.stream, at, 1) == 0
    at += 1
    while not last:
        inner, last, pattern, at, size = _edge(tree, at, blanks)
        if pattern == wanted:
            return at, inner
        at += size
    return 0, False


@inlined
def _spell(
    tree: _Packed, at: int, rest: NDArray[np.uint8], blanks: int, found: Descents, word: int
) -> bool:
    """Whether a leaf names this word. If not, guess its letters until the board shows that."""
    wrong = np.uint64(0)  # the letters whose guess would contradict the leaf
    for blank in range(blanks):
        letter = _letter(tree, at + blank * tree.width)
        if letter != rest[blank]:
            wrong |= ONE << np.uint64(letter) | ONE << np.uint64(rest[blank])
    for blank in range(blanks if wrong else 0):
        if found.guessed[word] & wrong:
            break
        letter = _letter(tree, at + blank * tree.width)
        missed = True
        for other in range(blanks):
            missed &= rest[other] != letter
        _count(found, word, letter, missed)
    return not wrong
