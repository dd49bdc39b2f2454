"""A person's game: the chance that each guess had, beside the best that there was.

A tree file keeps no weights, and knows only its own order of guesses, so the hint solver judges.
"""

from typing import TypedDict

from player.treefile import BLANK
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Lexicon
from treegen.format.opened import OpenFile
from treegen.hinting import HintSource
from treegen.measuring.histograms import ratio
from treegen.playing.solvers import has_english_hints, hints_for, is_from_default_list
from treegen.wordlist import Source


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


def review(
    file: OpenFile,
    secret: str,
    guesses: str,
    lives: int,
    words: Lexicon | Source | None,
    hints: HintSource | None,
) -> Review:
    """`secret` is in the file's letters. A repeated guess counts once, and one of a letter that
    the file lacks is a miss."""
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
    if hints is not None:
        return "the words and weights of the given hint file"
    if words is not None:
        return "the words and weights of the given list"
    if has_english_hints(file):
        return "English words as people pick them, and phrases as in running text"
    if is_from_default_list(file):
        return f"the default list for {file.meta.language}, weighted by use in running text"
    return "the file's own words, each as likely as another; --words LIST gives their weights"
