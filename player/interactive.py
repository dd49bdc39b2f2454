"""Guess the word that a person is thinking of."""

from .errors import BoardError
from .game import Game
from .terminal import printable
from .treefile import BLANK, MAX_LENGTH, TreeFile

_HELP = """Answer each guess with the board (_pp__) or the letter's positions (2 3).
Enter alone is a miss; `undo` takes back an answer, and `quit` ends the game."""
_MISS = ("", "n", "no", "miss", "0", "-")


def converse(file: TreeFile, lives: int) -> None:
    try:
        boards = [_first_board(file)]
        print(_HELP)
        denied: set[str] = set()
        while _turn(file, boards, denied, lives):
            pass
    except EOFError:
        print()


def _ask(prompt: str) -> str:
    reply = input(printable(prompt)).strip()
    if reply.lower() == "quit":
        raise EOFError
    return reply


def _first_board(file: TreeFile) -> str:
    while True:
        reply = _ask("How many letters? (For a phrase, 3 5 or ___ _____) ")
        try:
            lengths = _numbers(reply)
            if lengths and not all(0 < length <= MAX_LENGTH for length in lengths):
                raise BoardError(f"a word has from 1 to {MAX_LENGTH} letters")
            board = " ".join(BLANK * length for length in lengths) or reply
            if BLANK not in board:
                raise BoardError("type a number, such as 5")
            return Game(file, board, "").board
        except BoardError as error:
            print(printable(f"Sorry, {error}."))


def _turn(file: TreeFile, boards: list[str], denied: set[str], lives: int) -> bool:
    """Ask one question, and add to or take from the boards so far. False ends the game."""
    game = Game(file, boards[0], "")
    for board in boards[1:]:
        game.answer(board)
    if BLANK not in game.board:
        print(printable(f"It is {game.board}. Misses: {game.misses}."))
        return False
    if game.misses >= lives or len(game.guessed) == len(file.letters):
        reply = _ask(f"You win. Misses: {game.misses}. (Enter, or undo) ")
        if reply.lower() != "undo":
            return False
    elif game.word and game.word not in denied:
        reply = _ask(f"Is it {game.word}? (y/n) ")
        if reply.lower() in ("y", "yes"):
            print(printable(f"It is {game.word}. Misses: {game.misses}."))
            return False
        if reply.lower() in ("n", "no"):
            denied.add(game.word)
    else:
        reply = _ask(f"{game.board}   lives: {lives - game.misses}   Is there {game.guess()!r}? ")
        if reply.lower() != "undo":
            _take_answer(file, game, reply, boards)
    if reply.lower() == "undo":
        if len(boards) == 1:
            print("There is nothing to undo.")
        del boards[max(1, len(boards) - 1) :]
    return True


def _take_answer(file: TreeFile, game: Game, reply: str, boards: list[str]) -> None:
    try:
        boards.append(_board_after(file, game, reply))
    except BoardError as error:
        print(printable(f"Sorry, {error}."))


def _board_after(file: TreeFile, game: Game, reply: str) -> str:
    """A typed board may be spaced out, and may leave out the letters that were already known."""
    letter, board = game.guess() or "", list(game.board)
    cells = [at for at, char in enumerate(board) if char == BLANK or char in file.index]
    spells_the_word = reply.lower() == game.board.replace(BLANK, letter)  # it may be "no"
    if reply.lower() in _MISS and not spells_the_word:
        return game.board
    if not (positions := _numbers(reply)):
        typed = [char for char in file.spell(reply) if char == BLANK or char in file.index]
        if len(typed) != len(cells):
            raise BoardError(f"type all {len(cells)} cells, or positions, or Enter for a miss")
        if any(
            char not in (BLANK, letter, board[at]) for char, at in zip(typed, cells, strict=True)
        ):
            raise BoardError(f"only {letter!r} can be new on the board")
        positions = [number for number, char in enumerate(typed, 1) if char == letter]
    for number in positions:
        if not 0 < number <= len(cells) or game.board[cells[number - 1]] != BLANK:
            raise BoardError(f"position {number} is not one of the blanks")
        board[cells[number - 1]] = letter
    return "".join(board)


def _numbers(reply: str) -> list[int]:
    """The numbers in a reply that holds nothing else."""
    parts = reply.replace(",", " ").split()
    return [int(part) for part in parts] if all(p.isdecimal() and len(p) < 9 for p in parts) else []
