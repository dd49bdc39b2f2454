"""One word's place in its tree."""

from .reader import Reader
from .treefile import BLANK, TreeFile


class Cursor:
    """Follows the cells board[start:end] down the tree for their length.

    At a question, `letter` is the guess and `odds` its chance of a hit. At a leaf, `word` is the
    only candidate and `letter` its first hidden one. Out of the tree, both are empty.
    """

    def __init__(self, file: TreeFile, start: int, end: int) -> None:
        self.file = file
        self.start = start
        self.end = end
        self.letter = self.word = ""
        self.odds = 0
        root = file.tree_at(end - start)
        self._node = (file.older_reader or Reader)(file, root, end - start) if root else None

    def advance(self, board: str, guessed: str) -> None:
        """Answer every question that the board can, and stop at the first that it cannot."""
        shown, letters = board[self.start : self.end], self.file.letters
        while node := self._node:
            self.letter, self.odds = letters[node.letter], node.odds
            if node.word:
                self.word, self._node = "".join([letters[at] for at in node.word]), None
            elif self.letter not in guessed:
                return
            elif not node.follow([at + 1 for at, char in enumerate(shown) if char == self.letter]):
                self._node = None
        self.letter = ""
        for at, letter in enumerate(self.word):  # a leaf's word is kept only while it fits
            if shown[at] != (letter if letter in guessed else BLANK):
                self.letter = self.word = ""
                return
            if not self.letter and letter not in guessed:
                self.letter = letter
