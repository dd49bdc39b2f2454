"""Advice for a person in the middle of a game."""

import re
from typing import Any

import numpy as np

from treegen.core.lexicon import Lexicon
from treegen.core.own_player import BLANK, BoardError, Game, TreeFile, files
from treegen.fallback.scores import Fallback
from treegen.format.container import Contents, pack
from treegen.playing.live.dictionary import Dictionary
from treegen.playing.live.likeliest import HintSolver
from treegen.wordlist import Source, as_lexicon, read_words

_WORDS_SHOWN = 8


def hint(board: str, missed: str = "", *, words: Lexicon | Source | None = None) -> dict[str, Any]:
    """The likeliest words for each slot and the best letters, as `treegen hint --json` has them."""
    lexicon = read_words(split_phrases=True) if words is None else as_lexicon(words)
    board, missed = _understand(board, missed, lexicon)
    dictionary = Dictionary(lexicon)
    english = lexicon.language == "en"
    solver = HintSolver(dictionary, TreeFile(files.read(None)) if english else None)
    ranking = solver.rank(board, missed)
    letters = [
        {
            "letter": dictionary.alphabet[letter],
            "probability": round(float(ranking.chances[letter]), 6),
            "bits": round(float(ranking.bits[letter]), 6),
        }
        for letter in (ranking.letters if BLANK in board else [])
    ]
    return {
        "board": board,
        "missed": missed,
        "guess": letters[0]["letter"] if letters else None,
        "letters": letters,
        "slots": [_slot(dictionary, slot, board + missed) for slot in dictionary.slots(board)],
    }


def _understand(board: str, missed: str, lexicon: Lexicon) -> tuple[str, str]:
    """The board and the missed letters as the player would have them. Raises BoardError."""
    order = Fallback(bytes(range(len(lexicon.alphabet.letters))))
    file = TreeFile(pack(Contents(lexicon.alphabet, {}, order, {})))
    board = file.spell(_tidy(board))
    missed = "".join(
        dict.fromkeys(char for char in file.spell(missed, strict=False) if char in file.index)
    )
    if both := [letter for letter in missed if letter in board]:
        raise BoardError(f"{both[0]!r} is on the board, so it cannot be among the missed letters")
    Game(file, board, missed).guess()  # it refuses a board that no game could reach
    return board, missed


def _tidy(board: str) -> str:
    if BLANK not in board:
        board = board.replace(max("?.", key=board.count), BLANK)
    groups = [
        cells for part in board.replace("/", " ").split() if (cells := re.findall(r"\w", part))
    ]
    hidden_alone = all(len(cells) == 1 for cells in groups if BLANK in cells)
    if hidden_alone and 2 * sum(len(cells) == 1 for cells in groups) > len(groups):  # spaced out
        return " ".join("".join(word.split()) for word in re.split(r"\s*/\s*|\s\s+", board.strip()))
    return " ".join(board.split())


def _slot(dictionary: Dictionary, slot: str, known: str) -> dict[str, Any]:
    words = []
    if candidates := dictionary.fit(slot, known):
        letters, weights = candidates.words
        best = np.argsort(-weights, kind="stable")[:_WORDS_SHOWN]
        shares = (weights[best] / weights.sum()).round(6).tolist()
        spelt = dictionary.lexicon.alphabet.spell(letters[best])
        words = [{"word": w, "probability": share} for w, share in zip(spelt, shares, strict=True)]
    return {"board": slot, "candidates": len(candidates), "words": words}
