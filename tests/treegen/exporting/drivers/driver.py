"""driver.py FILE ALPHABET MODE < LINES, as driver.c. It is copied beside an export."""

import sys

import hangman


def play(player, secret):
    alphabet = sys.argv[2]
    game = player.game("".join("_" if char in alphabet else char for char in secret))
    cells = list(game.board)
    while letter := game.guess():
        for at, char in enumerate(secret):
            if char == letter:
                cells[at] = char
        game.answer("".join(cells))
    return game.guessed


def play_forgivingly(player, secret):
    """Each guess is answered wrongly, saved, resumed, taken back and answered. The saved texts."""
    game, states = player.game(player.board(secret)), []
    while letter := game.guess():
        game.answer(game.board.replace("_", letter, 1))
        game = player.resume(game.save())
        game.undo()
        states.append(game.save())
        game.answer(player.board(secret, game.guessed + game.guess()))
    return "|".join(states + [game.save()])


def answer(player, line):
    try:
        if sys.argv[3] == "forgiving":
            return play_forgivingly(player, line)
        if sys.argv[3] == "referee":
            return player.board(*line.split("\t"))
        if sys.argv[3] == "games":
            return play(player, line)
        game = player.resume(line) if sys.argv[3] == "resume" else player.game(*line.split("\t"))
        if sys.argv[3] == "resume":
            return "|".join([game.board, game.guessed, str(game.turns), game.guess() or ""])
        if sys.argv[3] == "words":
            return game.word or ""
        if sys.argv[3] == "boards":
            return game.guess() or ""
        return "|".join([game.board, game.guessed, str(game.misses), game.word or ""])
    except hangman.BoardError:
        return "bad board"


with open(sys.argv[1], "rb") as file:
    try:
        on_micropython = sys.implementation.name == "micropython"
        player = hangman.load(file) if on_micropython else hangman.Player(file.read())
        player.check()
        for line in sys.stdin.buffer.read().decode().split("\n")[:-1]:
            print(answer(player, line))
    except hangman.TreeFileError as error:
        print("bad version" if "version" in str(error) else "bad file")
