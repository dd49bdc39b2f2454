"""A game whose guesses come from hints, for the `hangman-player` command."""

from functools import lru_cache
from typing import Any

from ..game import Game
from ..guesser import Player
from ..treefile import BLANK
from .solver import Advice, Doubt, Hints

_SURE = 0.9  # the chance at which it names the secret
_SHOWN = 3


class HintedPlayer(Player):
    def __init__(self, hints: Hints) -> None:
        self._hints, self._file = hints, hints._file.spelling

    def _start(self, board: str, guessed: str, seed: int | None) -> Game:
        return HintedGame(self._hints, board, guessed)


class HintedGame(Game):
    def __init__(self, hints: Hints, board: str, guessed: str) -> None:
        super().__init__(hints._file.spelling, board, guessed)
        self._hints, self._advise = hints, lru_cache(1)(hints.advise)

    def guess(self) -> str | None:
        self._letter = self._letter or self._hints.guess(self.board, self.guessed) or ""
        return self._letter or None

    @property
    def word(self) -> str | None:
        if BLANK not in self.board or self._is_hopeless():
            return None if BLANK in self.board else self.board
        best = self.advice()["phrases"][:1]
        return best[0]["phrase"] if best and best[0]["probability"] >= _SURE else None

    def advice(self) -> Advice:
        return self._advise(self.board, self.guessed)

    def summary(self) -> dict[str, object]:
        """Its thinking, as the protocol gives it."""
        advice = self.advice()
        return {
            "letters": advice["letters"][:_SHOWN],
            "slots": advice["slots"],
            "phrases": advice["phrases"],
            "doubt": self.doubt(""),
        }

    def thinking(self) -> list[str]:
        """The best letters, each open slot's likeliest words, and the likeliest phrases."""
        advice = self.advice()
        lines = [_line("letters", advice["letters"], "letter")]
        for slot in advice["slots"]:
            if BLANK in slot["board"]:
                lines.append(_line(slot["board"], slot["words"], "word"))
        if len(advice["slots"]) > 1 and advice["phrases"]:
            lines.append(_line("phrases", advice["phrases"], "phrase"))
        return lines

    def doubt(self, confirmed: str) -> Doubt | None:
        if self._is_hopeless():
            return None
        return self._hints.doubt(self.board, self.guessed, confirmed)

    def reopen(self, letter: str) -> None:
        """Forget the answer about one letter, which is then the guess."""
        self.turns -= letter in self.guessed[len(self.guessed) - self.turns :]
        self.board = self.board.replace(letter, BLANK)
        self.guessed, self._letter = self.guessed.replace(letter, ""), letter

    def _is_hopeless(self) -> bool:
        return len(self.guessed) == len(self._file.letters)


def _line(title: str, rows: list[Any], key: str) -> str:
    chances = [(row[key], row["probability"]) for row in rows[:_SHOWN]]
    shown = [f"{name} {p:.0%}" if p > 0.005 else f"{name} <1%" for name, p in chances]
    return f"{title}: {', '.join(shown) or 'no listed word fits'}"
