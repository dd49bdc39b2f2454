"""Answer a game server's states, a line of JSON each. docs/playing.md describes the protocol."""

import json
from typing import Any, BinaryIO, NamedTuple, TextIO

from .boards import read_board, read_letters
from .game import MAX_BOARD, Game
from .guesser import Player
from .treefile import BLANK, TreeFile

MAX_LINE = 1 << 16
MAX_GAMES = 4096
_TOKEN_KEPT = 64  # of a longer token, only its hash tells the rest
_FINISHED = ("WIN", "LOSE", "FREE", "DEAD")
_ONGOING = ("ONGOING", "ALIVE")
_FIELDS: dict[str, list[type]] = {
    "state": [str],
    "status": [str],
    "guessed": [str],
    "remaining_guesses": [int],
    "token": [str, int],
    "seed": [int],
    "spaced": [bool],
    "advise": [bool],
}
_OTHER_BLANKS = set("*?.-")  # here they are punctuation, but they may be meant as blanks
_NO_BLANK = f"the state has no blank: write each as {BLANK}, or end the game with the status WIN"
_KINDS = {str: "a string", int: "an integer", bool: "true or false"}


class _Turn(NamedTuple):
    board: str
    guessed: str  # before the guess
    remaining: int | None
    guess: str
    seed: int | None


def serve(player: Player, requests: BinaryIO, answers: TextIO) -> None:
    games: dict[str, _Turn] = {}  # by token, the least recently used first
    while line := requests.readline(MAX_LINE + 1):
        try:
            if len(line) > MAX_LINE:
                while line and not line.endswith(b"\n"):
                    line = requests.readline(MAX_LINE)
                raise ValueError(f"a line has at most {MAX_LINE} bytes")
            answer = _respond(player, games, _parse(line))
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
            raise ValueError(f"{field} must be {_KINDS[allowed[0]]}")
    return request


def _respond(player: Player, games: dict[str, _Turn], request: dict[str, Any]) -> dict[str, object]:
    file = player._file
    name, state = ascii(request.get("token")), request.get("state")
    token = f"{name[:_TOKEN_KEPT]} {hash(name)}"
    status = (request.get("status") or _ONGOING[0]).upper()
    if status not in _ONGOING + _FINISHED:
        raise ValueError(f"status must be one of {', '.join(_ONGOING + _FINISHED)}")
    remembers, remaining = request.get("guessed") is None, request.get("remaining_guesses")
    if status in _FINISHED:
        guess = None
    elif state is None:
        raise ValueError('the request has no state, such as "_pp__"')
    elif remaining is not None and remaining < 0:
        raise ValueError(f"remaining_guesses cannot be {remaining} in a game that goes on")
    else:
        last = games.get(token) if remembers else None
        board, note = _board(file, state, request.get("spaced"), last)
        last = last if last and _follows(last, file.spell(board), remaining) else None
        typed = read_letters(request.get("guessed") or "")
        guessed = _guessed(last, file.spell(board), remaining) if remembers else typed
        game = player.game(board, guessed, last.seed if last else request.get("seed"))
        guess = game.guess()
        is_doubtful = not guess and set(board) & _OTHER_BLANKS
        if is_doubtful and (request.get("status") or not (last or _is_own_game(player, game))):
            raise ValueError(_NO_BLANK)
    if remembers:
        games.pop(token, None)
    if guess is None:
        return {"guess": None}
    if remembers:
        games[token] = _Turn(game.board, game.guessed, remaining, guess, game.seed)
        if len(games) > MAX_GAMES:
            del games[next(iter(games))]
    shown = [char for char in board if char in file.plays_as]
    in_capitals = any(map(str.isupper, shown)) and not any(map(str.islower, shown))
    answer = {"guess": file.capitals.get(guess, guess) if in_capitals else guess}
    advice = game.summary() if request.get("advise") and hasattr(game, "summary") else {}
    return {**answer, **({"board": board} if note else {}), **advice}


def _board(file: TreeFile, state: str, spaced: bool | None, last: _Turn | None) -> tuple[str, str]:
    """A game that began as a phrase stays one, however its short words come to look."""
    if len(state) > 2 * MAX_BOARD:
        return state, ""  # it is refused
    plain, (board, note) = read_board(state, "", False)[0], read_board(state, "", spaced)
    if note and not (spaced is None and last and _follows(last, file.spell(plain))):
        return board, "" if spaced else note
    return plain, ""


def _follows(last: _Turn, board: str, remaining: int | None = None) -> bool:
    """Whether this is the same game, and not a new one."""
    has_risen = remaining is not None and last.remaining is not None and remaining > last.remaining
    return board.replace(last.guess, BLANK) == last.board and not has_risen


def _guessed(last: _Turn | None, board: str, remaining: int | None) -> str:
    """The letters guessed before this board."""
    if last is None:
        return ""
    if remaining is not None and (board, remaining) == (last.board, last.remaining):
        return last.guessed  # a repeated request, as a miss would have cost a guess
    return last.guessed + last.guess


def _is_own_game(player: Player, game: Game) -> bool:
    """Whether the player's guesses finished this board: "yo-yo", as against "h-ngm-n"."""
    if sum(char in _OTHER_BLANKS for char in game.board) > sum(map(str.isalpha, game.board)):
        return False  # one guess would finish "-a---a-"
    replay = player.game(player.board(game.board), "", game.seed)
    while (letter := replay.guess()) and letter in game.guessed:
        replay.answer(player.board(game.board, replay.guessed + letter))
    return not letter
