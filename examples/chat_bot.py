"""A chat bot that guesses everyone's words, and keeps their games across restarts.

Run `python chat_bot.py games.db` and type lines such as `ann: new _____`, or call `reply` from your
chat service's handler. With an export, import its package in place of `player`.
"""

import sqlite3
import sys

from player import BoardError, load

HELP = "Say `new _____` to start, then the board after each guess, `no` or `undo`."
PLAYER, LIVES = load(), 6


def reply(games: sqlite3.Connection, user: str, message: str) -> str:
    saved = games.execute("SELECT state FROM games WHERE user = ?", [user]).fetchone()
    try:
        if message.lower().startswith("new "):
            game = PLAYER.game(message[4:].strip())
        elif not saved:
            return HELP
        else:
            game = PLAYER.resume(saved[0])
            if message.lower() == "undo":
                game.undo()
            elif game.misses < LIVES:
                game.answer(game.board if message.lower() == "no" else message)
        letter = game.guess() if game.misses < LIVES else None
    except BoardError as error:
        return f"Sorry, {error}. {HELP}"
    with games:  # commits
        games.execute("REPLACE INTO games VALUES (?, ?)", [user, game.save()])
    if letter:
        return f"{game.board}: is there any {letter}?"
    return f"I win: {game.board}!" if game.misses < LIVES else f"You win! {HELP}"


if __name__ == "__main__":
    database = sqlite3.connect(sys.argv[1] if sys.argv[1:] else "games.db")
    database.execute("CREATE TABLE IF NOT EXISTS games (user TEXT PRIMARY KEY, state TEXT)")
    for line in sys.stdin:
        name, _, text = line.partition(":")
        print(f"@{name.strip()}", reply(database, name.strip(), text.strip()), flush=True)
