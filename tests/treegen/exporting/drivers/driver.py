"""driver.py FILE ALPHABET MODE SEED STEP < LINES, as driver.c. It is copied beside an export."""

import sys

import hangman


def play(player, secret, seed):
    alphabet = sys.argv[2]
    game = player.game("".join("_" if char in alphabet else char for char in secret), "", seed)
    cells = list(game.board)
    while letter := game.guess():
        for at, char in enumerate(secret):
            if char == letter:
                cells[at] = char
        game.answer("".join(cells))
    return game.guessed


def play_statelessly(player, secret, seed):
    guessed = ""
    while letter := player.guess(player.board(secret, guessed), guessed, seed):
        guessed += letter
    return guessed


def play_forgivingly(player, secret, seed):
    """Each guess is answered wrongly, saved, resumed, taken back and answered. The saved texts."""
    game, states = player.game(player.board(secret), "", seed), []
    while letter := game.guess():
        game.answer(game.board.replace("_", letter, 1))
        game = player.resume(game.save())
        game.undo()
        states.append(game.save())
        game.answer(player.board(secret, game.guessed + game.guess()))
    return "|".join(states + [game.save()])


def answer(player, line, seed):
    try:
        if sys.argv[3] == "forgiving":
            return play_forgivingly(player, line, seed)
        if sys.argv[3] == "referee":
            return player.board(*line.split("\t"))
        if sys.argv[3] == "games":
            return play(player, line, seed)
        if sys.argv[3] == "stateless":
            return play_statelessly(player, line, seed)
        if sys.argv[3] == "resume":
            game = player.resume(line)
            return "|".join([game.board, game.guessed, str(game.turns), game.guess() or ""])
        game = player.game(*line.split("\t"), seed=seed)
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
        for at, line in enumerate(sys.stdin.buffer.read().decode().split("\n")[:-1]):
            seed = (int(sys.argv[4]) + at * int(sys.argv[5])) % 2**32 if sys.argv[4] else None
            print(answer(player, line, seed))
    except hangman.TreeFileError as error:
        print("bad version" if "version" in str(error) or "mix" in str(error) else "bad file")
