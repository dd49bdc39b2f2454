"""A short cut to the guess for one word, since most of the general way is overhead there."""

from ..treefile import BLANK, MAX_LENGTH, TreeFile
from .hits import TIE, weights_held
from .slots import SlotReader
from .vocabulary import ALONE


class LoneWords:
    def __init__(self, spelling: TreeFile, reader: SlotReader) -> None:
        self._spelling, self._reader = spelling, reader
        self._cells = BLANK + "".join(spelling.letters)

    def guess(self, board: str, guessed: str) -> str | None:
        """None unless the board is one plainly spelt word, whose guess the table cannot change."""
        if (board + guessed).strip(self._cells) or BLANK not in board or len(board) > MAX_LENGTH:
            return None
        spelling, shown = self._spelling, board.replace(BLANK, "")
        if not board.isascii() and spelling.spell(board) != board:  # marks may compose
            return None
        known = "".join(dict.fromkeys(guessed + shown)).replace(BLANK, "")
        vocabulary = self._reader.vocabularies[len(board)]
        if not (words := vocabulary.fitting(board, known)):
            return None
        *held, total = weights_held(vocabulary, words, len(spelling.letters))
        for letter in shown:
            held[spelling.index[letter]] = 0
        unlisted = self._reader.unlisted(board, known, vocabulary.weights[ALONE], total)
        runner_up, best = sorted([0, *held])[-2:]
        if unlisted and best - runner_up <= unlisted + TIE * (total + unlisted):
            return None
        enough = max(1, best - TIE * total)
        return spelling.letters[next(at for at in spelling.order if held[at] >= enough)]
