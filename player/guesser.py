"""The player. This module and those it imports, but for older.py, also run on MicroPython."""

from .game import SAVED_MIX_VERSION, SAVED_VERSION, Game, checksum
from .treefile import BLANK, MAX_LENGTH, BoardError, TreeFile, TreeFileError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .treefile import Data


def view_of(data: "Data") -> TreeFile:
    """The index of a file of any version that this package reads."""
    if bytes(data[10:11]) in (b"\1", b"\2"):
        try:
            from .older import OlderFile
        except ImportError:  # in an export, where TreeFile says what to do
            return TreeFile(data)
        return OlderFile(data)
    return TreeFile(data)


class Player:
    """Answers boards from a tree file, which it reads in place. It holds no game of its own."""

    def __init__(self, data: "Data") -> None:
        self._file = view_of(data)
        if self._file.is_mix:
            try:
                from .mix import Dealer
            except ImportError:
                raise TreeFileError("this export plays no mix: export the mix") from None
            self._dealer = Dealer(self._file)

    @property
    def alphabet(self) -> str:
        """The letters that it can guess."""
        return "".join(self._file.letters)

    def check(self) -> None:
        """Raise TreeFileError unless the file's CRC is right. `load` has already done so."""
        self._file.check()

    def guess(
        self, board: str, guessed: "Iterable[str]" = "", seed: "int | None" = None
    ) -> "str | None":
        """The next letter for a board such as "_pp__", or None if it is finished.

        `guessed` may be in any order, and need not repeat the letters on the board.
        """
        return self.game(board, guessed, seed).guess()

    def game(
        self, board: "str | int", guessed: "Iterable[str]" = "", seed: "int | None" = None
    ) -> "Game":
        """A game from a board, or from the length of a word.

        In a mix, the seed picks the trees. With none, a new game draws afresh, and one that is
        under way stays on the trees whose own guesses led to it.
        """
        if isinstance(board, int):
            if not 0 < board <= MAX_LENGTH:
                raise BoardError(f"a word has from 1 to {MAX_LENGTH} letters, not {board}")
            board = BLANK * board
        if seed is not None and not _is_below(str(seed), 1 << 32):
            raise ValueError(f"a seed is a whole number from 0 to 4294967295, not {seed!r}")
        return self._start(board, "".join(guessed), None if seed is None else int(seed))

    def _start(self, board: str, guessed: str, seed: "int | None") -> "Game":
        if self._file.is_mix:
            return self._dealer.game(board, guessed, seed)
        return Game(self._file, board, guessed)

    def resume(self, state: "str | bytes") -> "Game":
        """The game that `Game.save` wrote, with this tree file or another that has its letters.

        The text may come as UTF-8 bytes. Raises BoardError if it is damaged.
        """
        text = state if isinstance(state, str) else state.decode("utf-8", "replace")
        seed, board, guessed, asked, turns = _read_state(text.strip())
        game = self._start(board, guessed, seed)
        if (game.board, game.guessed) != (board, guessed) or asked not in self.alphabet:
            raise BoardError("the saved game has letters that this file lacks")
        game._letter, game.turns = asked, turns  # another file might not have asked that
        return game

    def board(self, secret: str, guessed: "Iterable[str]" = "") -> str:
        """What a referee shows of a secret, in the file's own letters: "Café", "e" is "___e"."""
        return self._file.board(secret, "".join(guessed))

    def walk(self, length: int, patterns: "Iterable[int]" = (), seed: int = 0) -> "str | None":
        """The next letter, once each guess so far has revealed its pattern.

        A pattern has a bit for each position, the leftmost highest, and 0 is a miss. One of
        64 bits may also come as a signed number. Patterns cannot tell which tree of a mix asked, so
        the seed is 0 unless given.
        """
        game = self.game(length, "", seed)
        for pattern in patterns:
            if length == 64 and -(1 << 63) <= pattern < 0:
                pattern += 1 << 64
            letter = game.guess()
            if letter is None or pattern >> length:
                raise BoardError(f"the pattern {pattern:#b} does not fit {game.board!r}")
            shown = [pattern >> (length - 1 - at) & 1 for at in range(length)]
            game.answer("".join(letter if shown[at] else game.board[at] for at in range(length)))
        return game.guess()


def _read_state(state: str) -> tuple["int | None", str, str, str, int]:
    """The fields that `Game.save` wrote. Only the board can hold a colon, which is no letter."""
    version, colon, rest = state.partition(":")
    if not (colon and version.isdigit() and len(version) < 4):
        raise BoardError("not a saved game; make one with `Game.save`")
    if version not in (SAVED_VERSION, SAVED_MIX_VERSION):
        raise BoardError(
            f"the saved game has version {version}, and this player reads up to "
            + f"{SAVED_MIX_VERSION}: upgrade hangman-treegen"
        )
    has_seed = version == SAVED_MIX_VERSION
    seed, _, rest = rest.partition(":") if has_seed else ("0", "", rest)
    fields = rest.rsplit(":", 4)
    if len(fields) == 5 and fields[4] == checksum(state[:-8]) and _is_below(seed, 1 << 32):
        board, guessed, asked, turns, _ = fields
        can_ask = len(asked) == 1 and asked not in guessed and BLANK in board
        if _is_below(turns, len(guessed) + 1) and (can_ask or not asked):
            return int(seed) if has_seed else None, board, guessed, asked, int(turns)
    raise BoardError("the saved game is damaged")


def _is_below(digits: str, limit: int) -> bool:
    return 0 < len(digits) <= 10 and not digits.strip("0123456789") and int(digits) < limit
