"""One game, with what the trees knew at each guess."""

import re
from typing import TYPE_CHECKING, TypedDict

from player import Game
from player.cursor import CERTAIN, Cursor
from player.treefile import BLANK
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Lexicon
from treegen.format.nodes import Node, pattern_of, read_tree
from treegen.format.opened import FileSource, OpenFile, open_file
from treegen.measuring.histograms import ratio
from treegen.wordlist import Source

if TYPE_CHECKING:
    from treegen.hinting import HintSource
    from treegen.inspecting.review import Review

_EXAMPLES = 5


class Route(TypedDict):
    word: str
    candidates: int
    in_tree: bool
    depth: int | None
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
    review: "Review | None"


def explain(
    file: FileSource,
    secret: str,
    *,
    lives: int | None = None,
    guesses: str | None = None,
    words: Lexicon | Source | None = None,
    hints: "HintSource | None" = None,
) -> Explanation:
    """What `treegen explain --json` prints. The game goes on past the last life, to its end.

    `guesses` adds a review of a person's game, with chances from `words` or `hints` if given.
    """
    file = open_file(file)
    secret, lives = file.view.spell(secret.strip()), file.meta.choose_lives(lives)
    if BLANK in secret or file.view.index.keys().isdisjoint(secret):
        raise TreegenError("explain takes a whole word or phrase, such as apple")
    reviewed = None
    if guesses is not None:
        from treegen.inspecting.review import review

        reviewed = review(file, secret, guesses, lives, words, hints)
    elif words is not None or hints is not None:
        raise TreegenError("--words and --hints are for reviewing a game: give its --guesses")
    routes, steps = _played(file, secret)
    return {
        "secret": secret,
        "lives": lives,
        "won": steps[-1]["misses"] < lives,
        "misses": steps[-1]["misses"],
        "words": routes,
        "guesses": steps,
        "review": reviewed,
    }


def _played(file: OpenFile, secret: str) -> tuple[list[Route], list[Step]]:
    index = file.view
    game = Game(index, index.board(secret, ""), "")
    cursors = [Cursor(index, *run.span()) for run in re.finditer(f"{BLANK}+", game.board)]
    words = [secret[cursor.start : cursor.end] for cursor in cursors]
    trees = {n: read_tree(file.contents, n) for n in set(map(len, words))}
    listed = {n: tree.familiar_first() if tree else [] for n, tree in trees.items()}
    fitting = [listed[len(word)] for word in words]
    routes = [_route(word, trees[len(word)]) for word in words]
    steps: list[Step] = []
    while letter := game.guess():
        for cursor, route in zip(cursors, routes, strict=True):
            cursor.advance(game.board, game.guessed)
            unfinished = BLANK in game.board[cursor.start : cursor.end]
            if route["left_tree_after"] is None and unfinished and not cursor.letter:
                route["left_tree_after"] = len(steps)
        surest = max((c for c in cursors if c.letter == letter), key=lambda c: c.odds, default=None)
        fallback = "table" if index.table_rows else "order"
        game.answer(index.board(secret, game.guessed + letter))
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
    return routes, steps


def _route(word: str, tree: Node | None) -> Route:
    levels = enumerate(tree.levels() if tree else ())
    depth = next((at for at, level in levels if any(node.word == word for node in level)), None)
    return {
        "word": word,
        "candidates": tree.words if tree else 0,
        "in_tree": depth is not None,
        "depth": depth,
        "left_tree_after": None,
    }


def _narrowed(words: list[str], secret: str, letter: str) -> list[str]:
    places = [at for at, char in enumerate(secret) if char == letter]
    fitting = [word for word in words if word.count(letter) == len(places)]
    return [word for word in fitting if all(word[at] == letter for at in places)]
