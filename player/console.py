"""Games at a terminal: against a known secret, or one that a person is thinking of."""

import sys

from .boards import as_written, read_board, read_letters
from .game import Game
from .guesser import Player
from .terminal import printable
from .treefile import BLANK, MAX_LENGTH, BoardError, TreeFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .hints.hinted_game import HintedGame

_HELP = """Answer each guess with the board (_pp__) or the letter's positions (2 3).
Enter alone is a miss; `undo` takes back an answer, and `quit` ends the game."""
_MISS = ("", "n", "no", "miss", "0", "-")
_MOST_DOUBTS = 2  # once so many answers are confirmed, the word is taken to be unlisted


def demonstrate(player: Player, secret: str, lives: int, seed: int | None, to_hint: str) -> None:
    file = player._file
    secret = file.spell(secret.strip(), strict=False)
    if BLANK in secret or not any(map(str.isalpha, secret)):
        raise BoardError(f"--word takes a whole word or phrase, such as apple, not {secret!r}")
    hidden = {char for char in secret if char.isalpha() or char in file.index}
    game = player.game("".join(BLANK if char in hidden else char for char in secret), "", seed)
    _warn(file, game, lives, to_hint)
    print(f"        {printable(game.board)}")
    known = None
    while game.misses < lives and len(game.guessed) < len(file.letters):
        if not (letter := game.guess()):
            break
        for thought in thinker.thinking() if (thinker := _hinted(game)) else ():
            _say(file, f"          {thought}")
        cells = zip(secret, game.board, strict=True)  # not `file.board`: a foreign letter may hide
        game.answer("".join(char if char == letter else cell for char, cell in cells))
        line = f"{letter} {'hit ' if letter in secret else 'miss'}  {game.board}"
        if game.word and game.word not in (known, game.board):
            line += f"   {game.word}?"
        known = game.word
        _say(file, line)
    if foreign := sorted(hidden - file.index.keys()):
        print(f"This file's alphabet lacks {', '.join(foreign)}; see --alphabet in treegen build.")
    result = "Won" if game.board == secret else "Lost"
    print(f"{result}. Guesses: {len(game.guessed)}, misses: {game.misses}, lives: {lives}.")


def converse(player: Player, lives: int, seed: int | None, to_hint: str) -> None:
    try:
        game = _first_game(player, seed)
        _warn(player._file, game, lives, to_hint)
        print(_HELP)
        denied: set[str] = set()
        confirmed: set[str] = set()
        while _turn(player._file, game, denied, confirmed, lives):
            pass
    except EOFError:
        print()


def _say(file: TreeFile, text: str) -> None:
    print(printable(as_written(file, text)))


def _ask(prompt: str) -> str:
    reply = input(printable(prompt)).strip()
    if reply.lower() == "quit":
        raise EOFError
    return reply


def _confirm(question: str) -> str:
    """The reply, as y, n or undo."""
    while (reply := _ask(f"{question} (y/n) ").lower()) not in ("y", "yes", "n", "no", "undo"):
        print("Sorry, answer y or n.")
    return reply if reply == "undo" else reply[0]


def _first_game(player: Player, seed: int | None) -> Game:
    while True:
        reply = _ask("How many letters? (For a phrase, 3 5 or ___ _____) ")
        try:
            lengths = _numbers(reply)
            if lengths and not all(0 < length <= MAX_LENGTH for length in lengths):
                raise BoardError(f"a word has from 1 to {MAX_LENGTH} letters")
            board, note = (
                (" ".join(BLANK * n for n in lengths), "") if lengths else read_board(reply)
            )
            if BLANK not in board:
                raise BoardError("type a number, such as 5, or a board with _ for each blank")
            game = player.game(board, "", seed)
            if note:
                print(printable(f"The board is {note}."))
            if _hinted(game) and game.guessed:
                missed = _ask("Which letters have missed so far? (Enter for none) ")
                return player.game(board, "" if missed.lower() == "none" else read_letters(missed))
            return game
        except BoardError as error:
            print(printable(f"Sorry, {error}."))


def _turn(file: TreeFile, game: Game, denied: set[str], confirmed: set[str], lives: int) -> bool:
    """Ask one question, and act on the reply. False ends the game."""
    if BLANK not in game.board:
        _say(file, f"It is {game.board}. Misses: {game.misses}.")
        return False
    thinker, shown = _hinted(game), as_written(file, game.board)
    if thinker and len(confirmed) < _MOST_DOUBTS and (doubt := thinker.doubt("".join(confirmed))):
        letter = doubt["letter"]
        reply = _confirm(
            f"No word that I know fits {shown}, but {as_written(file, doubt['word'])} nearly does. "
            f"Was your answer about {letter!r} right?"
        )
        if reply == "y":
            confirmed.add(letter)
        elif reply == "n":
            thinker.reopen(letter)
    elif game.misses >= lives or len(game.guessed) == len(file.letters):
        reply = _ask(f"You win. Misses: {game.misses}. (Enter, or undo) ")
        if reply.lower() != "undo":
            return False
    elif (word := game.word) and word not in denied:
        reply = _confirm(f"Is it {as_written(file, word)}?")
        if reply == "y":
            _say(file, f"It is {word}. Misses: {game.misses}.")
            return False
        if reply == "n":
            denied.add(word)
    else:
        for line in thinker.thinking() if thinker else ():
            _say(file, f"    {line}")
        reply = _ask(f"{shown}   lives: {lives - game.misses}   Is there {game.guess()!r}? ")
        if reply.lower() != "undo":
            _take_answer(file, game, reply)
    if reply.lower() == "undo":
        if game.turns:
            game.undo()
        else:
            print("There is nothing to undo.")
    return True


def _take_answer(file: TreeFile, game: Game, reply: str) -> None:
    try:
        game.answer(_board_after(file, game, reply))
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
        typed = _cells(file, reply)
        if len(typed) != len(cells):
            typed = _cells(file, read_board(reply)[0])  # its blanks may be ? or .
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


def _cells(file: TreeFile, board: str) -> list[str]:
    return [char for char in file.spell(board) if char == BLANK or char in file.index]


def _numbers(reply: str) -> list[int]:
    """The numbers in a reply that holds nothing else."""
    parts = reply.replace(",", " ").split()
    return [int(part) for part in parts] if all(p.isdecimal() and len(p) < 9 for p in parts) else []


def _hinted(game: Game) -> "HintedGame | None":
    """The game, if hints play it. Asking does not import them."""
    return game if hasattr(game, "advice") else None  # type: ignore[return-value]


def _warn(file: TreeFile, game: Game, lives: int, to_hint: str) -> None:
    """Say where this game is not one that the trees were made for."""
    notes, lengths = [], {cursor.end - cursor.start for cursor in game._cursors}
    if lives < (built_for := file.lives):
        notes.append(f"the trees were built for {built_for} lives, and this game has {lives}")
    if lacking := ", ".join(str(n) for n in sorted(lengths) if not file.tree_at(n)):
        notes.append(f"the file has no tree for length {lacking}, so it knows no such word")
    if game._is_phrase or game.guessed:
        kind = "a game that is under way" if game.guessed else "a phrase"
        notes.append(f"hints play {kind} better: {to_hint}")
    for note in () if _hinted(game) else notes:
        print(f"Note: {note}.", file=sys.stderr)
