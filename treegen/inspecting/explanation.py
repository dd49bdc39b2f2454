"""One game: what the trees knew at each guess, and how good a person's guesses were."""

import re
from typing import TYPE_CHECKING, TypedDict

from player import Player
from player.boards import read_letters
from player.cursor import Cursor
from player.hints.vocabulary import WordIndex
from player.treefile import BLANK
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Lexicon
from treegen.format.nodes import pattern_of
from treegen.format.opened import FileSource, OpenFile, open_file, words_in
from treegen.inspecting.captions import list_phrase, stored_odds
from treegen.measuring.histograms import ratio
from treegen.playing.lists import example_words
from treegen.playing.referee import TreeGuesser, one_tree, play, play_each_tree, word_lengths
from treegen.playing.replay import play_all
from treegen.weighing import Source

if TYPE_CHECKING:
    from treegen.playing.solvers import HintChoice

_EXAMPLES = 5


class Route(TypedDict):
    word: str
    candidates: int
    in_tree: bool
    depth: int | None
    left_tree_after: int | None
    named: str | None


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


class TreeGame(TypedDict):
    chance: float
    misses: int


class Explanation(TypedDict):
    secret: str
    lives: int
    won: bool
    misses: int
    words: list[Route]
    guesses: list[Step]
    review: Review | None
    win_chance: float
    tree: int
    trees: list[TreeGame]


def explain(
    file: FileSource,
    secret: str,
    *,
    lives: int | None = None,
    guesses: str | None = None,
    words: Lexicon | Source | None = None,
    hints: "HintChoice" = None,
    tree: int = 1,
) -> Explanation:
    """What `treegen explain --json` prints. The game goes on past the last life, to its end.

    `guesses` adds a review of a person's game, with chances from `words` or `hints` if given.
    In a mix, the game is that of the `tree` with this rank by chance.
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
    routes, steps = _played(file, secret, tree)
    games = play_each_tree(file, Player(file.data), secret)
    trees = [TreeGame(chance=ratio(chance), misses=played.misses) for chance, played in games]
    return {
        "secret": secret,
        "lives": lives,
        "won": steps[-1]["misses"] < lives,
        "misses": steps[-1]["misses"],
        "words": routes,
        "guesses": steps,
        "review": reviewed,
        "win_chance": ratio(sum(chance for chance, played in games if played.misses < lives)),
        "tree": tree,
        "trees": trees if len(routes) == 1 else [],
    }


def _played(file: OpenFile, secret: str, tree: int) -> tuple[list[Route], list[Step]]:
    """The referee's game, with each of its words followed down its tree."""
    lengths = word_lengths(file, secret)
    weights, file = example_words(file, lengths).weights(), one_tree(file, lengths, tree)
    view, guesses = file.view, play(TreeGuesser(Player(file.data)), secret).guesses
    board = view.board(secret, "")
    cursors = [Cursor(view, *run.span()) for run in re.finditer(f"{BLANK}+", board)]
    indexes = {length: _index(file, length, weights) for length in set(lengths)}
    routes, steps = list[Route](), list[Step]()
    for word in (secret[c.start : c.end] for c in cursors):
        alone = play_all(file, [word])
        route: Route = {
            "word": word,
            "candidates": len(indexes[len(word)].cells) // len(word),
            "in_tree": bool(alone.in_tree[0]),
            "depth": int(alone.depth[0]) if alone.in_tree[0] else None,
            "left_tree_after": None,
            "named": None,
        }
        routes.append(route)
    for turn, letter in enumerate(guesses):
        for cursor, route in zip(cursors, routes, strict=True):
            cursor.advance(board, guesses[:turn])
            route["named"] = cursor.word or route["named"]
            unfinished = BLANK in board[cursor.start : cursor.end]
            if route["left_tree_after"] is None and unfinished and not cursor.letter:
                route["left_tree_after"] = turn
        surest = max((c for c in cursors if c.letter == letter), key=lambda c: c.odds, default=None)
        odds = surest.odds if surest and not surest.word and view.has_odds else 0
        fallback = "table" if view.table_rows else "order"
        board = view.board(secret, guessed := guesses[: turn + 1])
        slots = [(indexes[c.end - c.start], board[c.start : c.end]) for c in cursors]
        fitting = [(index, index.fitting(slot, guessed)) for index, slot in slots]
        step: Step = {
            "guess": letter,
            "source": fallback if surest is None else "leaf" if surest.word else "question",
            "odds": stored_odds(odds),
            "pattern": pattern_of(secret, letter),
            "board": board,
            "misses": len(set(guessed) - set(secret)),
            "candidates": [len(rows) for _, rows in fitting],
            "examples": [[*map(index.spell, rows[:_EXAMPLES])] for index, rows in fitting],
        }
        steps.append(step)
    return routes, steps


def _index(file: OpenFile, length: int, weights: dict[str, int]) -> WordIndex:
    """The words of a tree, heaviest first."""
    words = sorted(words_in(file.contents, [length]).weights(), key=lambda w: -weights.get(w, 0))
    codes = {ord(letter): at for at, letter in enumerate(file.alphabet.letters)}
    return WordIndex("".join(words).translate(codes).encode(), length, file.alphabet.letters)


def _review(
    file: OpenFile,
    secret: str,
    guesses: str,
    lives: int,
    words: Lexicon | Source | None,
    hints: "HintChoice",
) -> Review:
    """The chance that each guess had, beside the best that there was.

    A tree knows only its own order of guesses, so the hint solver judges. A repeated guess counts
    once, and one of a letter that the file lacks is a miss.
    """
    from treegen.playing.solvers import hint_words, hints_for

    own, spelt = file.view.index, file.view.spell_guesses(read_letters(guesses))
    played = (char if char in own else char.lower() for char in spelt)
    letters = "".join(dict.fromkeys(char for char in played if char in own or char.isalpha()))
    if not letters:
        raise TreegenError("--guesses takes the letters in the order they were guessed, as in eat")
    lexicon = hint_words(file, words, hints)
    solver, board = hints_for(file, lexicon, hints), file.view.board(secret, "")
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
    assumes = _assumption(lexicon, given=words is not None or hints not in (None, True))
    return {"assumes": assumes, "won": won, "guesses": moves}


def _assumption(lexicon: Lexicon | None, given: bool) -> str:
    if given:
        return f"the words and weights of the given {'list' if lexicon else 'hint file'}"
    if lexicon is None:
        return "English words as people pick them, and phrases as in running text"
    equal = all(words.weights.max() == 1 for words in lexicon.by_length.values())
    weighting = "uniform" if equal else lexicon.provenance.weighting
    return list_phrase("the file's own list", weighting, lexicon.provenance.built_in)
