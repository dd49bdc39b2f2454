"""One game, with what the trees knew at each guess."""

import re
from typing import TypedDict

from treegen.core.errors import TreegenError
from treegen.core.own_player import BLANK, CERTAIN, Cursor, Game
from treegen.format.nodes import pattern_of, read_tree
from treegen.format.opened import FileSource, open_file
from treegen.measuring.histograms import ratio

_EXAMPLES = 5


class Route(TypedDict):
    word: str
    candidates: int
    in_tree: bool
    left_tree_after: int | None


class Step(TypedDict):
    guess: str
    source: str
    odds: float | None
    pattern: int
    board: str
    misses: int
    candidates: list[int]
    examples: list[list[str]]


class Explanation(TypedDict):
    secret: str
    lives: int
    won: bool
    misses: int
    words: list[Route]
    guesses: list[Step]


def explain(file: FileSource, secret: str, *, lives: int | None = None) -> Explanation:
    """What `treegen explain --json` prints. The game goes on past the last life, to its end."""
    file = open_file(file)
    index, lives = file.view, file.meta.choose_lives(lives)
    secret = index.spell(secret.strip())
    if BLANK in secret or index.index.keys().isdisjoint(secret):
        raise TreegenError("explain takes a whole word or phrase, such as apple")
    game = Game(index, "".join(BLANK if char in index.index else char for char in secret), "")
    cursors = [Cursor(index, *run.span()) for run in re.finditer(f"{BLANK}+", game.board)]
    words = [secret[cursor.start : cursor.end] for cursor in cursors]
    trees = {n: read_tree(file.contents, n) for n in set(map(len, words))}
    listed = {n: tree.familiar_first() if tree else [] for n, tree in trees.items()}
    fitting = [listed[len(word)] for word in words]
    routes = [
        Route(word=word, candidates=len(fits), in_tree=word in fits, left_tree_after=None)
        for word, fits in zip(words, fitting, strict=True)
    ]
    steps: list[Step] = []
    while letter := game.guess():
        for cursor, route in zip(cursors, routes, strict=True):
            cursor.advance(game.board, game.guessed)
            unfinished = BLANK in game.board[cursor.start : cursor.end]
            if route["left_tree_after"] is None and unfinished and not cursor.letter:
                route["left_tree_after"] = len(steps)
        surest = max((c for c in cursors if c.letter == letter), key=lambda c: c.odds, default=None)
        fallback = "table" if index.table_rows else "order"
        cells = zip(secret, game.board, strict=True)
        game.answer("".join(char if char == letter else cell for char, cell in cells))
        fitting = [_narrowed(fits, word, letter) for word, fits in zip(words, fitting, strict=True)]
        step: Step = {
            "guess": letter,
            "source": fallback if surest is None else "leaf" if surest.word else "question",
            "odds": ratio(surest.odds, CERTAIN) if surest and not surest.word else None,
            "pattern": pattern_of(secret, letter),
            "board": game.board,
            "misses": game.misses,
            "candidates": [len(fits) for fits in fitting],
            "examples": [fits[:_EXAMPLES] for fits in fitting],
        }
        steps.append(step)
    won, misses = game.misses < lives, game.misses
    return Explanation(
        secret=secret, lives=lives, won=won, misses=misses, words=routes, guesses=steps
    )


def _narrowed(words: list[str], secret: str, letter: str) -> list[str]:
    places = [at for at, char in enumerate(secret) if char == letter]
    fitting = [word for word in words if word.count(letter) == len(places)]
    return [word for word in fitting if all(word[at] == letter for at in places)]
