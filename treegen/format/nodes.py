"""One length's tree as Python objects, for looking at. It needs no compiled code."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from player.cursor import CERTAIN, ODDS_BITS
from player.treefile import BLANK, MAX_LETTERS, damaged
from treegen.core.lexicon import letter_bits
from treegen.format.container import Contents
from treegen.format.sharing import bits_of, edges_of, number_at


@dataclass(slots=True)
class TreeNode:
    """A question, which has a guess, or a leaf, which has a word."""

    board: str
    guess: str = ""
    odds: int = CERTAIN
    word: str = ""
    children: Sequence["TreeNode"] = ()
    words: int = 1  # the leaves from here down

    def levels(self) -> Iterator[list["TreeNode"]]:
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


def question(board: str, guess: str, odds: int, children: Sequence[TreeNode]) -> TreeNode:
    return TreeNode(board, guess, odds, "", children, sum(child.words for child in children))


def pattern_of(board: str, letter: str) -> int:
    """Where a board shows a letter. The leftmost position is the highest bit."""
    return sum(1 << at for at, char in enumerate(reversed(board)) if char == letter)


def read_tree(contents: Contents, length: int) -> TreeNode | None:
    if length not in contents.trees:
        return None
    letters, bits = contents.alphabet.letters, bits_of(contents.trees[length])
    width = letter_bits(len(letters))

    def letter(at: int) -> str:
        if (index := number_at(bits, at, width)) >= len(letters):
            raise damaged("a tree names a letter outside the alphabet")
        return letters[index]

    def node(inner: bool, at: int, board: str, depth: int) -> TreeNode:
        if not inner:
            hidden = map(letter, count(at, width))
            return TreeNode(board, word="".join([next(hidden) if c == BLANK else c for c in board]))
        if depth >= MAX_LETTERS:
            raise damaged("a tree is deeper than any game")
        guess, odds, children = letter(at), number_at(bits, at + width, ODDS_BITS), []
        for edge in edges_of(bits, at, board.count(BLANK), width):
            pattern = iter(edge.head[2:])
            shown = [guess if c == BLANK and next(pattern) == "1" else c for c in board]
            children.append(node(edge.is_question, edge.start, "".join(shown), depth + 1))
        return question(board, guess, odds, children)

    return node(bits[0] == "1", 1, BLANK * length, 0)
