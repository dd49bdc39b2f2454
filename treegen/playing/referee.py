"""One referee for every kind of guesser. It shows them the board, and never the secret."""

from typing import NamedTuple, Protocol

from player import Game, Player
from player.treefile import BLANK
from treegen.core.errors import TreegenError


class Guesser(Protocol):
    @property
    def alphabet(self) -> str: ...

    def guess(self, board: str, guessed: str) -> str | None: ...


class Played(NamedTuple):
    guesses: str
    misses: int


def play(guesser: Guesser, secret: str) -> Played:
    """A whole game, with unlimited lives. Characters outside the alphabet show from the start."""
    alphabet = guesser.alphabet
    board = "".join(BLANK if char in alphabet else char for char in secret)
    guessed, misses = "", 0
    while board != secret:
        letter = guesser.guess(board, guessed)
        if not letter or letter in guessed or letter not in alphabet:
            raise TreegenError(f"the guesser answered {letter!r} to {board!r} after {guessed!r}")
        guessed += letter
        if letter in secret:
            board = "".join(c if c == letter else old for c, old in zip(secret, board, strict=True))
        else:
            misses += 1
    return Played(guessed, misses)


class TreeGuesser:
    """A player that keeps its Game between calls, instead of walking from the root."""

    def __init__(self, player: Player) -> None:
        self.alphabet = player.alphabet
        self._player = player
        self._game: Game | None = None

    def guess(self, board: str, guessed: str) -> str | None:
        if guessed and self._game:
            self._game.answer(board)
        else:
            self._game = self._player.game(board, guessed)
        return self._game.guess()
