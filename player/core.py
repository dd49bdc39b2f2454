"""The player. This module and those it imports also run on MicroPython."""

from .errors import BoardError
from .game import Game, resumed
from .treefile import BLANK, MAX_LENGTH, TreeFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .treefile import Data


class Player:
    """Answers boards from a tree file, which it reads in place. It holds no game of its own."""

    def __init__(self, data: "Data") -> None:
        self._file = TreeFile(data)

    @property
    def alphabet(self) -> str:
        """The letters that it can guess."""
        return "".join(self._file.letters)

    def check(self) -> None:
        """Raise TreeFileError unless the file's CRC is right. `load` has already done so."""
        self._file.check()

    def guess(self, board: str, guessed: "Iterable[str]" = "") -> "str | None":
        """The next letter for a board such as "_pp__", or None if it is finished.

        `guessed` may be in any order, and need not repeat the letters on the board.
        """
        return self.game(board, guessed).guess()

    def game(self, board: "str | int", guessed: "Iterable[str]" = "") -> Game:
        """A game from a board, or from the length of a word."""
        if isinstance(board, int):
            if not 0 < board <= MAX_LENGTH:
                raise BoardError(f"a word has from 1 to {MAX_LENGTH} letters, not {board}")
            board = BLANK * board
        return Game(self._file, board, "".join(guessed))

    def resume(self, state: "str | bytes") -> Game:
        """The game that `Game.save` wrote, with this tree file or another that has its letters.

        The text may come as UTF-8 bytes. Raises BoardError if it is damaged.
        """
        text = state if isinstance(state, str) else state.decode("utf-8", "replace")
        return resumed(self._file, text.strip())

    def board(self, secret: str, guessed: "Iterable[str]" = "") -> str:
        """What a referee shows of a secret, in the file's own letters: "Café", "e" is "___e"."""
        return self._file.board(secret, "".join(guessed))

    def walk(self, length: int, patterns: "Iterable[int]" = ()) -> "str | None":
        """The next letter, once each guess so far has revealed its pattern.

        A pattern has a bit for each position, the leftmost highest, and 0 is a miss. One of
        64 bits may also come as a signed number.
        """
        game = self.game(length)
        for pattern in patterns:
            if length == 64 and -(1 << 63) <= pattern < 0:
                pattern += 1 << 64
            letter = game.guess()
            if letter is None or pattern >> length:
                raise BoardError(f"the pattern {pattern:#b} does not fit {game.board!r}")
            shown = [pattern >> (length - 1 - at) & 1 for at in range(length)]
            game.answer("".join(letter if shown[at] else game.board[at] for at in range(length)))
        return game.guess()
