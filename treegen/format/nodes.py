"""One length's tree as Python objects, for looking at. It needs no compiled code."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from player.cursor import CERTAIN, ODDS_BITS, SIZE_BITS
from player.treefile import BLANK, MAX_LETTERS, damaged
from treegen.core.lexicon import letter_bits
from treegen.format.container import Contents


@dataclass(slots=True)
class Node:
    """A question, which has a guess, or a leaf, which has a word."""

    board: str
    guess: str = ""
    odds: int = CERTAIN
    word: str = ""
    children: Sequence["Node"] = ()
    words: int = 1  # the leaves from here down

    def levels(self) -> Iterator[list["Node"]]:
        """The nodes at each depth, from this one down."""
        level = [self]
        while level:
            yield level
            level = [child for node in level for child in node.children]

    def leaves(self) -> Iterator[str]:
        """The words in the file's order, where `build` puts the heaviest first."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            if node.word:
                yield node.word
            waiting += reversed(node.children)

    def familiar_first(self) -> list[str]:
        """The words, led by the heaviest of each large branch: the file has no weights to sort."""
        heads = [self, *(c for level in self.levels() for n in level for c in n.children[1:])]
        heads.sort(key=lambda node: -node.words)
        led = (word for node in heads if (word := node.first_word()))
        return list(dict.fromkeys(led))

    def first_word(self) -> str | None:
        return self.word or next(self.leaves(), None)


def question(board: str, guess: str, odds: int, children: Sequence[Node]) -> Node:
    return Node(board, guess, odds, "", children, sum(child.words for child in children))


def pattern_of(board: str, letter: str) -> int:
    """Where a board shows a letter. The leftmost position is the highest bit."""
    return sum(1 << at for at, char in enumerate(reversed(board)) if char == letter)


def read_tree(contents: Contents, length: int) -> Node | None:
    if length not in contents.trees:
        return None
    reader = _Reader(contents.trees[length], contents.alphabet.letters)
    return reader.node(reader.take(1), BLANK * length, 0)


class _Reader:
    """Reads the nodes in the order they are stored. docs/format.md has the grammar."""

    def __init__(self, packed: bytes, letters: str) -> None:
        self._packed, self._letters = packed, letters
        self._width = letter_bits(len(letters))
        self._at, self._end = 0, 8 * len(packed)

    def take(self, count: int) -> int:
        start = self._at
        self._at = end = start + count
        if end > self._end:
            raise damaged("a tree runs past its end")
        bits = int.from_bytes(self._packed[start >> 3 : (end + 7) >> 3], "little")
        return bits >> (start & 7) & ((1 << count) - 1)

    def node(self, inner: int, board: str, depth: int) -> Node:
        if not inner:
            word = "".join([self._letter() if cell == BLANK else cell for cell in board])
            return Node(board, word=word)
        if depth >= MAX_LETTERS:
            raise damaged("a tree is deeper than any game")
        guess, odds, more = self._letter(), self.take(ODDS_BITS), self.take(1)
        blanks = [at for at, cell in enumerate(board) if cell == BLANK]
        children = []
        while more:
            edge = self.take(2 + len(blanks))
            inner, more = edge & 1, not edge & 2
            if inner and more:
                self.take(SIZE_BITS[self.take(2)])
            children.append(self.node(inner, _reveal(board, blanks, edge >> 2, guess), depth + 1))
        return question(board, guess, odds, children)

    def _letter(self) -> str:
        index = self.take(self._width)
        if index >= len(self._letters):
            raise damaged("a tree names a letter outside the alphabet")
        return self._letters[index]


def _reveal(board: str, blanks: list[int], pattern: int, letter: str) -> str:
    for at in blanks:
        if pattern & 1:
            board = board[:at] + letter + board[at + 1 :]
        pattern >>= 1
    return board
