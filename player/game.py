"""One game, and the choice of its letters."""

from .cursor import Cursor
from .table import add_shares
from .treefile import BLANK, CERTAIN, MAX_LENGTH, BoardError, TreeFile

MAX_BOARD = 1024
ODDS_SCORE = 192  # for each fifteenth of a chance; a whole blank in the table is worth 4096
QUIET_PICKLE_BYTES = 1 << 16
SAVED_VERSION, SAVED_MIX_VERSION = "1", "2"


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
        return text + checksum(text)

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


def checksum(text: str) -> str:
    from binascii import crc32

    return f"{crc32(text.encode('utf-8', 'replace')):08x}"
