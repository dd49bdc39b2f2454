"""A chat bot that guesses everyone's words or sets them one, and keeps the games across restarts.

Run `python chat_bot.py games.db` and type lines such as `ann: new 5`, or call `reply` from your
chat service's handler. With an export, import its package in place of `player`, and let `_secret`
return its `draw(difficulty)`.

A reply never quotes a message, which could hold a mention such as @everyone, a link or markup.
"""

import re
import sqlite3
import sys

from player import BoardError, Game, load

HELP = (
    "Say `new 5` or `new ___ _____`, then the board after each guess, `no` or `undo`. "
    "To guess my word, say `swap`, alone or with `easy`, `hard` or `hardest`, then letters."
)
PLAYER, LIVES = load(), 6
SWAPPED = "swapped:"  # starts the state of a game in which the user guesses


def reply(games: sqlite3.Connection, user: str, message: str) -> str:
    saved = games.execute("SELECT state FROM games WHERE user = ?", [user]).fetchone()
    message = " ".join(message.lower().replace("’", "'").replace("`", "").split())
    try:
        if asked := re.fullmatch(r"swap ?(easy|medium|hard|hardest)?", message):
            state, answer = _user_guesses(_secret(asked[1] or "medium"), "", "")
        elif message.startswith("new "):
            board = re.sub(r"\b[1-9][0-9]?\b", lambda length: "_" * int(length[0]), message[4:])
            state, answer = _bot_guesses(PLAYER.game(_checked(board)), "")
        elif not saved or not message:
            return HELP
        elif saved[0].startswith(SWAPPED):
            secret, _, guessed = saved[0].removeprefix(SWAPPED).rpartition(":")
            state, answer = _user_guesses(secret, guessed, message)
        else:
            state, answer = _bot_guesses(PLAYER.resume(saved[0]), message)
    except BoardError:  # whose text may quote the message
        return f"Sorry, that does not fit our game. {HELP}"
    with games:  # commits
        games.execute("REPLACE INTO games VALUES (?, ?)", [user, state])
    return answer


def _checked(board: str) -> str:
    """The player takes any other character as a gap between words, and would give it back."""
    if not all(char.isalpha() or char in "_ '-" for char in board):
        raise BoardError("not a board")
    return board


def _bot_guesses(game: Game, message: str) -> tuple[str, str]:
    if message == "undo":
        game.undo()
    elif message and game.misses < LIVES:
        game.answer(game.board if message == "no" else _checked(message))
    if game.misses >= LIVES:
        return game.save(), f"You win! {HELP}"
    letter = game.guess()
    return game.save(), f"`{game.board}`: is there any {letter}?" if letter else "I win!"


def _secret(difficulty: str) -> str:
    import treegen

    (word,) = treegen.draw(difficulty=difficulty)
    return word


def _user_guesses(secret: str, guessed: str, message: str) -> tuple[str, str]:
    def game() -> Game:
        return PLAYER.game(PLAYER.board(secret, guessed), guessed)

    if message and game().misses < LIVES and "_" in game().board:
        if len(message) > 1 or not message.isalpha():
            raise BoardError("not a letter")
        guessed += PLAYER.board(message, message)
    state, board, left = f"{SWAPPED}{secret}:{guessed}", game().board, LIVES - game().misses
    if "_" not in board:
        return state, f"You win: `{secret}`! {HELP}"
    return state, f"`{board}`: pick a letter. Lives: {left}." if left else f"I win: `{secret}`!"


if __name__ == "__main__":
    database = sqlite3.connect(sys.argv[1] if sys.argv[1:] else "games.db")
    database.execute("CREATE TABLE IF NOT EXISTS games (user TEXT PRIMARY KEY, state TEXT)")
    for line in sys.stdin:
        name, _, text = line.partition(":")
        print(reply(database, name.strip(), text), flush=True)
