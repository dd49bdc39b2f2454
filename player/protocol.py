"""Answer a game server's states, a line of JSON each. docs/playing.md describes the protocol."""

import json
from typing import Any, BinaryIO, NamedTuple, TextIO

from .game import Game
from .treefile import BLANK, TreeFile

MAX_LINE = 1 << 16
MAX_GAMES = 4096
_FINISHED = ("WIN", "LOSE", "FREE", "DEAD")
_ONGOING = ("ONGOING", "ALIVE")
_FIELDS: dict[str, list[type]] = {
    "state": [str],
    "status": [str],
    "guessed": [str],
    "remaining_guesses": [int],
    "token": [str, int],
}


class _Turn(NamedTuple):
    board: str
    guessed: str  # before the guess
    remaining: int | None
    guess: str


def serve(file: TreeFile, requests: BinaryIO, answers: TextIO) -> None:
    games: dict[str, _Turn] = {}  # by token, the least recently used first
    while line := requests.readline(MAX_LINE + 1):
        answer: dict[str, str | None]
        try:
            if len(line) > MAX_LINE:
                while line and not line.endswith(b"\n"):
                    line = requests.readline(MAX_LINE)
                raise ValueError(f"a line has at most {MAX_LINE} bytes")
            answer = {"guess": _respond(file, games, _parse(line))}
        except ValueError as error:
            answer = {"error": str(error)}
        print(json.dumps(answer), file=answers, flush=True)


def _parse(line: bytes) -> dict[str, Any]:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"the line is not JSON: {error}") from None
    if not isinstance(request, dict):
        raise ValueError('a request is an object, such as {"state": "_pp__"}')
    for field, allowed in _FIELDS.items():
        if request.get(field) is not None and type(request[field]) not in allowed:
            raise ValueError(f"{field} must be {'a string' if str in allowed else 'an integer'}")
    return request


def _respond(file: TreeFile, games: dict[str, _Turn], request: dict[str, Any]) -> str | None:
    token, state = repr(request.get("token")), request.get("state")
    status = (request.get("status") or _ONGOING[0]).upper()
    if status not in _ONGOING + _FINISHED:
        raise ValueError(f"status must be one of {', '.join(_ONGOING + _FINISHED)}")
    if status in _FINISHED:
        guess = None
    elif state is None:
        raise ValueError('the request has no state, such as "_pp__"')
    elif request.get("status") and BLANK not in state and set(state) & set("*?.-"):
        raise ValueError(f"the game is ongoing, but its state has no blank; a blank is {BLANK}")
    elif request.get("guessed") is not None:
        guess = Game(file, state, request["guessed"]).guess()
    else:
        remaining = request.get("remaining_guesses")
        game = Game(file, state, _guessed(games.get(token), file.spell(state), remaining))
        if guess := game.guess():
            games.pop(token, None)
            games[token] = _Turn(game.board, game.guessed, remaining, guess)
            if len(games) > MAX_GAMES:
                del games[next(iter(games))]
    if guess is None:
        if request.get("guessed") is None:
            games.pop(token, None)
        return None
    shown = [char for char in state or "" if char in file.plays_as]
    in_capitals = any(map(str.isupper, shown)) and not any(map(str.islower, shown))
    return file.capitals.get(guess, guess) if in_capitals else guess


def _guessed(last: _Turn | None, board: str, remaining: int | None) -> str:
    """The letters guessed before this board: none, unless it follows from the last turn."""
    if last is None or board.replace(last.guess, BLANK) != last.board:
        return ""
    if remaining is not None and last.remaining is not None:
        if remaining > last.remaining:
            return ""
        if remaining == last.remaining and board == last.board:
            return last.guessed  # a repeated request, as a miss would have cost a guess
    return last.guessed + last.guess
