"""One game, with what the trees knew at each guess."""

from itertools import groupby
from typing import Any

from treegen.core.errors import TreegenError
from treegen.core.own_player import BLANK, CERTAIN, Cursor, Game
from treegen.format.nodes import pattern_of, read_tree
from treegen.format.opened import FileSource, open_file
from treegen.measuring.histograms import ratio

_EXAMPLES = 5


class _Slot:
    """One word of the secret: its place in its tree, and the tree's words that still fit."""

    def __init__(self, cursor: Cursor, word: str, candidates: list[str]) -> None:
        self.cursor, self.word, self.candidates = cursor, word, candidates
        self.in_tree = word in candidates
        self.left_after: int | None = None

    def see(self, game: Game) -> None:
        self.cursor.advance(game.board, game.guessed)
        unfinished = BLANK in game.board[self.cursor.start : self.cursor.end]
        if self.left_after is None and unfinished and not self.cursor.letter:
            self.left_after = len(game.guessed)

    def narrow(self, letter: str) -> None:
        places = [at for at, char in enumerate(self.word) if char == letter]
        fitting = [word for word in self.candidates if word.count(letter) == len(places)]
        self.candidates = [word for word in fitting if all(word[at] == letter for at in places)]


def explain(file: FileSource, secret: str, *, lives: int | None = None) -> dict[str, Any]:
    """What `treegen explain --json` prints. The game goes on past the last life, to its end."""
    file = open_file(file)
    index, lives = file.view, file.meta.choose_lives(lives)
    secret = index.spell(secret.strip())
    if BLANK in secret or index.index.keys().isdisjoint(secret):
        raise TreegenError("explain takes a whole word or phrase, such as apple")
    game = Game(index, "".join(BLANK if char in index.index else char for char in secret), "")
    spans = _spans(game.board)
    trees = {n: read_tree(file.contents, n) for n in {end - start for start, end in spans}}
    listed = {n: tree.familiar_first() if tree else [] for n, tree in trees.items()}
    slots = [_Slot(Cursor(index, a, b), secret[a:b], listed[b - a]) for a, b in spans]
    for slot in slots:
        slot.see(game)
    steps = []
    while letter := game.guess():
        steps.append(_step(game, letter, secret, slots, "table" if index.table_rows else "order"))
    return {
        "secret": secret,
        "lives": lives,
        "won": game.misses < lives,
        "misses": game.misses,
        "words": [
            {
                "word": slot.word,
                "candidates": len(listed[len(slot.word)]),
                "in_tree": slot.in_tree,
                "left_tree_after": slot.left_after,
            }
            for slot in slots
        ],
        "guesses": steps,
    }


def _spans(board: str) -> list[tuple[int, int]]:
    runs = groupby(range(len(board)), key=lambda at: board[at] == BLANK)
    return [(cells[0], cells[-1] + 1) for blank, run in runs if blank and (cells := list(run))]


def _step(
    game: Game, letter: str, secret: str, slots: list[_Slot], fallback: str
) -> dict[str, Any]:
    """Play the letter, and say who chose it and what it showed."""
    proposers = [slot.cursor for slot in slots if slot.cursor.letter == letter]
    surest = max(proposers, key=lambda cursor: cursor.odds, default=None)
    source = fallback if surest is None else "leaf" if surest.word else "question"
    odds = ratio(surest.odds, CERTAIN) if surest and source == "question" else None
    cells = zip(secret, game.board, strict=True)
    game.answer("".join(char if char == letter else cell for char, cell in cells))
    for slot in slots:
        slot.see(game)
        slot.narrow(letter)
    return {
        "guess": letter,
        "source": source,
        "odds": odds,
        "pattern": pattern_of(secret, letter),
        "board": game.board,
        "misses": game.misses,
        "candidates": [len(slot.candidates) for slot in slots],
        "examples": [slot.candidates[:_EXAMPLES] for slot in slots],
    }
