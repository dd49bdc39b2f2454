"""One length's tree as Python objects, for looking at."""

from collections.abc import Sequence
from dataclasses import dataclass

from player.treefile import BLANK, CERTAIN
from treegen.core.tree import LEAF
from treegen.format.container import Contents


@dataclass(slots=True)
class TreeNode:
    """A question, which has a guess, or a leaf, which has a word."""

    board: str
    guess: str = ""
    odds: int = CERTAIN
    word: str = ""
    children: Sequence["TreeNode"] = ()
    words: int = 1  # the leaves from here down


def question(board: str, guess: str, odds: int, children: Sequence[TreeNode]) -> TreeNode:
    return TreeNode(board, guess, odds, "", children, sum(child.words for child in children))


def pattern_of(board: str, letter: str) -> int:
    """Where a board shows a letter. The leftmost position is the highest bit."""
    return sum(1 << at for at, char in enumerate(reversed(board)) if char == letter)


def read_tree(contents: Contents, length: int) -> TreeNode | None:
    if length not in contents.trees:
        return None
    tree, letters = contents.trees[length], contents.alphabet.letters
    words = iter(contents.alphabet.decode(tree.named()))
    nodes: list[TreeNode] = []
    columns = tree.letter, tree.odds, tree.parent, tree.pattern
    for letter, odds, parent, pattern in zip(*(c.tolist() for c in columns), strict=True):
        board = nodes[parent].board if nodes else BLANK * length
        while pattern:
            at, pattern = length - pattern.bit_length(), pattern ^ 1 << pattern.bit_length() - 1
            board = board[:at] + nodes[parent].guess + board[at + 1 :]
        if letter == LEAF:
            nodes.append(TreeNode(board, word=next(words)))
        else:
            nodes.append(TreeNode(board, letters[letter], odds, "", [], 0))
    for node, parent in zip(nodes[:0:-1], tree.parent[:0:-1].tolist(), strict=True):
        nodes[parent].children = [node, *nodes[parent].children]
        nodes[parent].words += node.words
    return nodes[0]
