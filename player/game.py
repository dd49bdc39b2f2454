"""The player and its games. This module and those it imports also run on MicroPython."""

from .cursor import CERTAIN, Cursor
from .table import add_shares
from .treefile import BLANK, MAX_LENGTH, MIX_VERSION, BoardError, TreeFile, TreeFileError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .treefile import Data

MAX_BOARD = 1024
ODDS_SCORE = 192  # for each fifteenth of a chance; a whole blank in the table is worth 4096
QUIET_PICKLE_BYTES = 1 << 16
SAVED_VERSION, SAVED_MIX_VERSION = "1", "2"


class Player:
    """Answers boards from a tree file, which it reads in place. It holds no game of its own."""

    def __init__(self, data: "Data") -> None:
        self._file = TreeFile(data)
        if self._file.version == MIX_VERSION:
            try:
                from .mix import Dealer
            except ImportError:
                raise TreeFileError(
                    "this export plays no mix (version 2): export the mix"
                ) from None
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
        if self._file.version == MIX_VERSION:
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


class Game:
    """One game, which keeps its place in the trees between guesses. `Player.game` makes one.

    `board` and `guessed` are in the file's own letters: lower case, with accents folded.
    """

    turns = 0
    """How many answers it has taken, and so how many `undo` can take back."""

    def __init__(self, file: TreeFile, board: str, guessed: str) -> None:
        if len(board) > MAX_BOARD:
            raise BoardError(f"a board has at most {MAX_BOARD} characters")
        self._file = file
        self.board = file.spell(board)
        self.guessed = ""
        for char in file.spell_guesses(guessed) + self.board:
            if char in file.index and char not in self.guessed:
                self.guessed += char
        self._letter = ""
        self._walk_from_the_roots()

    def _walk_from_the_roots(self) -> None:
        file = self._file
        words = _words(file, self.board)
        self._is_phrase = len(words) > 1
        self._cursors = [Cursor(file, *at) for at in words if BLANK in self.board[at[0] : at[1]]]
        for cursor in self._cursors:
            cursor.advance(self.board, self.guessed)

    @property
    def seed(self) -> "int | None":
        """What picked its trees from a mix; None for a file of single trees."""
        return self._file.seed

    @property
    def misses(self) -> int:
        """How many of the guessed letters are not on the board."""
        return sum(letter not in self.board for letter in self.guessed)

    @property
    def word(self) -> "str | None":
        """The word or phrase, once the board shows it or each of its words is at a leaf."""
        text = self.board
        for cursor in self._cursors:
            if cursor.word:
                text = text[: cursor.start] + cursor.word + text[cursor.end :]
        return None if BLANK in text else text

    def guess(self) -> "str | None":
        """The next letter, or None when the board is finished. Asking again changes nothing."""
        if not self._letter:
            if BLANK not in self.board:
                return None
            # Even a phrase's last word is scored, as the others have told it more than its tree.
            alone = "" if self._is_phrase else self._cursors[0].letter
            self._letter = alone or self._combine()
        return self._letter

    def answer(self, board: str) -> None:
        """Take the board as it stands after the guess; after a miss it is the same as before."""
        letter = self._letter or self.guess()
        if not letter:
            raise BoardError("the game is over, so there is no guess to answer")
        if board.replace(letter, BLANK) != self.board:
            board = self._file.spell(board)
            if board.replace(letter, BLANK) != self.board:
                raise BoardError(f"guessing {letter!r} cannot turn {self.board!r} into {board!r}")
        self.board, self._letter = board, ""
        self.guessed += letter
        self.turns += 1
        if self._is_phrase:  # a finished word proposes nothing
            self._cursors = [c for c in self._cursors if BLANK in board[c.start : c.end]]
        for cursor in self._cursors:
            cursor.advance(board, self.guessed)

    def undo(self) -> None:
        """Take back the last answer, so that its letter is the guess again."""
        if not self.turns:
            raise BoardError("there is no answer to take back")
        self.guessed, self._letter = self.guessed[:-1], self.guessed[-1]
        self.board = self.board.replace(self._letter, BLANK)
        self.turns -= 1
        self._walk_from_the_roots()

    def save(self) -> str:
        """The game as a short text, from which `Player.resume` goes on."""
        head = SAVED_VERSION if self.seed is None else f"{SAVED_MIX_VERSION}:{self.seed}"
        text = f"{head}:{self.board}:{self.guessed}:{self._letter}:{self.turns}:"
        return text + _checksum(text)

    def __copy__(self) -> "Game":
        twin = Game(self._file, self.board, self.guessed)
        twin._letter, twin.turns = self._letter, self.turns
        return twin

    def __deepcopy__(self, memo: object) -> "Game":
        return self.__copy__()

    def __getstate__(self) -> object:
        if self._file.size > QUIET_PICKLE_BYTES:
            from warnings import warn

            size = f"{self._file.size} bytes"
            warn(f"a pickled game holds its tree file, {size}: store game.save()", stacklevel=2)
        return self.__dict__

    def _combine(self) -> str:
        """The best-scoring letter over all the words, from the certain ones if there are any."""
        file = self._file
        unguessed = [letter for letter in file.order if file.letters[letter] not in self.guessed]
        if not unguessed:
            raise BoardError(f"every letter has been guessed, yet {self.board!r} has blanks")
        scores, certain = [0] * len(file.letters), set()
        for cursor in self._cursors:
            if cursor.letter:
                scores[file.index[cursor.letter]] += ODDS_SCORE * cursor.odds
                if cursor.odds == CERTAIN:
                    certain.add(file.index[cursor.letter])
        choices = [letter for letter in unguessed if letter in certain]
        if file.table_rows and not choices:
            for cursor in self._cursors:
                add_shares(file, self.board[cursor.start : cursor.end], unguessed, scores)
        return file.letters[max(choices or unguessed, key=lambda letter: scores[letter])]


def _words(file: TreeFile, board: str) -> list[tuple[int, int]]:
    """Where each word starts and ends. Anything but a letter or a blank parts words."""
    spans, start = [], 0
    for end, char in enumerate(board + " "):
        if char != BLANK and char not in file.index:
            if end - start > MAX_LENGTH:
                raise BoardError(f"a word has at most {MAX_LENGTH} letters, not {end - start}")
            if end > start:
                spans.append((start, end))
            start = end + 1
    if not spans:
        raise BoardError(f"the board {board!r} has no letters and no blanks; a blank is {BLANK!r}")
    return spans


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
    seed, _, rest = rest.partition(":") if version == SAVED_MIX_VERSION else ("0", "", rest)
    fields = rest.rsplit(":", 4)
    if len(fields) == 5 and fields[4] == _checksum(state[:-8]) and _is_below(seed, 1 << 32):
        board, guessed, asked, turns, _ = fields
        can_ask = len(asked) == 1 and asked not in guessed and BLANK in board
        if _is_below(turns, len(guessed) + 1) and (can_ask or not asked):
            return (
                None if version == SAVED_VERSION else int(seed),
                board,
                guessed,
                asked,
                int(turns),
            )
    raise BoardError("the saved game is damaged")


def _is_below(digits: str, limit: int) -> bool:
    return 0 < len(digits) <= 10 and not digits.strip("0123456789") and int(digits) < limit


def _checksum(text: str) -> str:
    from binascii import crc32

    return f"{crc32(text.encode('utf-8', 'replace')):08x}"
