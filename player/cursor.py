"""One word's place in its tree."""

from .treefile import BLANK, MIX_VERSION, TreeFile, damaged

SIZE_BITS = (7, 9, 13, 31)
ODDS_BITS = 4
LINK_BITS = 24
CERTAIN = 15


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
        self._blanks = list(range(start, end))  # as the tree knows them
        self._body = 8 * file.tree_at(end - start)  # in bits; 0 once there is nothing to read
        self._inner = 0
        self._edges = 0
        if self._body:
            self._inner = file.number(self._body >> 3, 1) & 1
            self._body += 1

    def advance(self, board: str, guessed: str) -> None:
        """Answer every question that the board can, and stop at the first that it cannot."""
        while self._body:
            if not self._inner:
                self._read_word(board, guessed)
                return
            if not self.letter:
                self._read_question()
            if self.letter not in guessed:
                return
            self._follow(board)
        if self.word:
            self._match(board, guessed)

    def _bits(self, count: int) -> int:
        at = self._body
        return self.file.number(at >> 3, ((at & 7) + count + 7) >> 3) >> (at & 7)

    def _read_question(self) -> None:
        width = self.file.letter_bits
        bits = self._bits(width + ODDS_BITS + 1)
        if self.file.version == MIX_VERSION and not bits >> width & (2 << ODDS_BITS) - 1:  # a link
            self._body += width + ODDS_BITS + 1
            self._body += LINK_BITS + (self._bits(LINK_BITS) & (1 << LINK_BITS) - 1)
            bits = self._bits(width + ODDS_BITS + 1)
        self.letter = self._name(bits & ((1 << width) - 1))
        self.odds = bits >> width & CERTAIN
        has_edges = bits >> (width + ODDS_BITS) & 1
        self._edges = self._body + width + ODDS_BITS + 1 if has_edges else 0

    def _read_word(self, board: str, guessed: str) -> None:
        width = self.file.letter_bits
        bits = self._bits(width * len(self._blanks))
        cells = list(board[self.start : self.end])
        for at in self._blanks:
            cells[at - self.start] = self._name(bits & ((1 << width) - 1))
            bits >>= width
        self.word, self.odds, self._body = "".join(cells), CERTAIN, 0
        self._match(board, guessed)

    def _name(self, index: int) -> str:
        if index >= len(self.file.letters):
            raise damaged("a tree names a letter outside the alphabet")
        return self.file.letters[index]

    def _match(self, board: str, guessed: str) -> None:
        """Keep the leaf's word only while it fits the board."""
        self.letter = ""
        for at in self._blanks:
            letter = self.word[at - self.start]
            if board[at] != (letter if letter in guessed else BLANK):
                self.letter = self.word = ""
                return
            if not self.letter and letter not in guessed:
                self.letter = letter

    def _follow(self, board: str) -> None:
        """Move to the child for the pattern that the board shows, or out of the tree."""
        width = len(self._blanks)
        wanted, bit, blanks = 0, 1, []
        for cell in self._blanks:
            if board[cell] == self.letter:
                wanted |= bit
            else:
                blanks.append(cell)
            bit <<= 1
        self._blanks, self._body, self.letter = blanks, 0, ""

        # This loop is the player's hot spot, so it reads each edge in one slice and calls nothing.
        at, data, mask, reach = self._edges, self.file.data, bit - 1, (width + 49) >> 3
        end, letter_bits = 8 * self.file.size, self.file.letter_bits
        while at:
            if at >= end:
                raise damaged("a tree runs past its end")
            bits = int.from_bytes(data[at >> 3 : (at >> 3) + reach], "little") >> (at & 7)
            pattern = bits >> 2 & mask
            at += 2 + width
            if bits & 3 == 1:  # an inner node with siblings after it, so its size is stored
                size_bits = SIZE_BITS[bits >> (2 + width) & 3]
                at += 2 + size_bits
                size = bits >> (4 + width) & ((1 << size_bits) - 1)
            else:
                size = letter_bits * (width - bin(pattern).count("1"))
            if pattern == wanted:
                self._body, self._inner = at, bits & 1
                return
            at = 0 if bits & 2 else at + size
