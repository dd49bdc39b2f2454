"""What the command's modes share: how a game starts, and whether hints play it."""

import sys

from .game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .hints.hinted_game import HintedGame

    Start = Callable[[str, str], Game]  # from a board and the guessed letters


def hinted(game: Game) -> "HintedGame | None":
    """The game, if hints play it. Asking does not import them."""
    return None if type(game) is Game else game  # type: ignore[return-value]


def suggest_hints(game: Game) -> None:
    """Say so if the walk has been given a game that hints play better."""
    if not hinted(game) and (game._is_phrase or game.guessed):
        kind = "a game that is under way" if game.guessed else "a phrase"
        print(f"Note: --solver hint plays {kind} better.", file=sys.stderr)
