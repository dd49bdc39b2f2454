"""One game: what the trees knew at each guess, and how good a person's guesses were."""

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


class Move(TypedDict):
    guess: str
    hit: bool
    chance: float
    best: str
    best_chance: float
    board: str
    misses: int


class Review(TypedDict):
    assumes: str
    won: bool
    guesses: list[Move]


class Explanation(TypedDict):
    secret: str
    lives: int
    won: bool
    misses: int
    words: list[Route]
    guesses: list[Step]
    review: Review | None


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
        reviewed = _review(file, secret, guesses, lives, words, hints)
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


def _review(
    file: OpenFile,
    secret: str,
    guesses: str,
    lives: int,
    words: Lexicon | Source | None,
    hints: "HintSource | None",
) -> Review:
    """The chance that each guess had, beside the best that there was.

    A tree knows only its own order of guesses, so the hint solver judges. A repeated guess counts
    once, and one of a letter that the file lacks is a miss.
    """
    from treegen.playing.solvers import hints_for

    own, spelt = file.view.index, file.view.spell_guesses(guesses)
    played = (char if char in own else char.lower() for char in spelt)
    letters = "".join(dict.fromkeys(char for char in played if char in own or char.isalpha()))
    if not letters:
        raise TreegenError("--guesses takes the letters in the order they were guessed, as in eat")
    solver, board = hints_for(file, words, hints), file.view.board(secret, "")
    moves: list[Move] = []
    for turn, letter in enumerate(letters):
        if BLANK not in board:
            raise TreegenError(f'"{secret}" is spelt out before {letter} is guessed')
        chances = solver.chances(board, letters[:turn])
        best, board = next(iter(chances)), file.view.board(secret, letters[: turn + 1])
        move: Move = {
            "guess": letter,
            "hit": letter in secret,
            "chance": ratio(chances.get(letter, 0)),
            "best": best,
            "best_chance": ratio(chances[best]),
            "board": board,
            "misses": sum(guess not in secret for guess in letters[: turn + 1]),
        }
        moves.append(move)
    won = BLANK not in board and moves[-1]["misses"] < lives
    return {"assumes": _assumption(file, words, hints), "won": won, "guesses": moves}


def _assumption(file: OpenFile, words: object, hints: object) -> str:
    from treegen.playing.solvers import has_english_hints, is_from_default_list

    if hints is not None:
        return "the words and weights of the given hint file"
    if words is not None:
        return "the words and weights of the given list"
    if has_english_hints(file):
        return "English words as people pick them, and phrases as in running text"
    if is_from_default_list(file):
        return f"the default list for {file.meta.language}, weighted by use in running text"
    return "the file's own words, each as likely as another; --words LIST gives their weights"
