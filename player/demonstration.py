"""Show a game against a known secret, move by move."""

from .errors import BoardError
from .starting import hinted, suggest_hints
from .terminal import printable
from .treefile import BLANK, TreeFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .starting import Start


def demonstrate(file: TreeFile, start: "Start", secret: str, lives: int) -> None:
    secret = file.spell(secret.strip(), strict=False)
    if BLANK in secret or not any(map(str.isalpha, secret)):
        raise BoardError(f"--word takes a whole word or phrase, such as apple, not {secret!r}")
    hidden = {char for char in secret if char.isalpha() or char in file.index}
    game = start("".join(BLANK if char in hidden else char for char in secret), "")
    suggest_hints(game)
    print(f"        {printable(game.board)}")
    known = None
    while game.misses < lives and len(game.guessed) < len(file.letters):
        if not (letter := game.guess()):
            break
        for thought in thinker.thinking() if (thinker := hinted(game)) else ():
            print(printable(f"          {thought}"))
        cells = zip(secret, game.board, strict=True)  # not `file.board`: a foreign letter may hide
        game.answer("".join(char if char == letter else cell for char, cell in cells))
        line = f"{letter} {'hit ' if letter in secret else 'miss'}  {game.board}"
        if game.word and game.word not in (known, game.board):
            line += f"   {game.word}?"
        known = game.word
        print(printable(line))
    if foreign := sorted(hidden - file.index.keys()):
        print(f"This file's alphabet lacks {', '.join(foreign)}; see --alphabet in treegen build.")
    result = "Won" if game.board == secret else "Lost"
    print(f"{result}. Guesses: {len(game.guessed)}, misses: {game.misses}, lives: {lives}.")
