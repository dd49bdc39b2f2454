"""Advice for a person in the middle of a game."""

import re
from typing import TypedDict

import numpy as np

from player import BoardError
from player.boards import as_written, read_board, read_letters
from player.hints import Hints
from player.hints.slots import Slot
from player.hints.solver import LetterChance, PhraseChance, SlotAdvice
from player.treefile import BLANK
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Lexicon
from treegen.fallback.scores import Fallback, fallback_of, letter_order
from treegen.hinting import list_hints, open_hints, small_table
from treegen.playing.solvers import HintChoice, split_bits
from treegen.weighing import Source, as_lexicon


class LetterHint(LetterChance):
    bits: float


class Hint(TypedDict):
    board: str
    missed: str
    guess: str | None
    letters: list[LetterHint]
    slots: list[SlotAdvice]
    phrases: list[PhraseChance]


def hint(
    board: str,
    missed: str = "",
    *,
    words: Lexicon | Source | None = None,
    hints: HintChoice = None,
    free: str = "",
) -> Hint:
    """The best letters and the likeliest words and phrases, as `treegen hint --json` has them.

    They come from a word list or from a hint file, by default the English one. The letters in
    `free` were shown without a guess, so they may still hide at other places.
    """
    hints = None if hints is True else hints
    if words is not None and hints is not None:
        raise TreegenError("hints come from a word list or from a hint file, not from both")
    board, missed, free = typed_board(board)[0], read_letters(missed), read_letters(free)
    solver = open_hints(hints) if words is None else _for_board(as_lexicon(words), board, missed)
    spelling = solver._file.spelling
    shown = spelling.spell(board)
    for letter in spelling.spell_guesses(missed):
        if letter in spelling.index and letter in shown:
            raise BoardError(
                f"{letter!r} is on the board, so it cannot be among the missed letters"
            )
    position = solver._read(board, missed, free)
    advice, chances = solver._advise(position)
    bits = _bits(solver.alphabet, position.slots, chances)
    for row in (row for slot in advice["slots"] for row in slot["words"]):
        row["word"] = as_written(spelling, row["word"])
    for phrase in advice["phrases"]:
        phrase["phrase"] = as_written(spelling, phrase["phrase"])
    return {
        **advice,
        "letters": [{**row, "bits": round(bits[row["letter"]], 6)} for row in advice["letters"]],
    }


def typed_board(text: str) -> tuple[str, str]:
    """As `read_board`. Dashes are blanks, unless they can be hyphens among other blanks."""
    hyphens = re.search("[?.]", text) and not re.search(r"(?<![\w?.])-|-(?![\w?.])", text)
    return read_board(text, "?." if hyphens else "?.-")


def _for_board(lexicon: Lexicon, board: str, missed: str) -> Hints:
    """A solver with only what this board needs: its lengths, and a table if no word fits."""
    order = Fallback(letter_order(lexicon))
    slots = list_hints(lexicon.only(()), order)._read(board, missed).slots
    needed = lexicon.only({len(slot.text) for slot in slots})
    solver = list_hints(needed, order)
    if all(slot.words or BLANK not in slot.text for slot in solver._read(board, missed).slots):
        return solver
    if lexicon.language == "en" and lexicon.alphabet.letters == (english := open_hints()).alphabet:
        return list_hints(needed, fallback_of(english._file.spelling))
    return list_hints(needed, small_table(lexicon))


def _bits(alphabet: str, slots: list[Slot], by_slot: list[dict[int, float]]) -> dict[str, float]:
    """By letter, the entropy of how it splits each slot's listed words, summed over the slots."""
    bits = dict.fromkeys(alphabet, 0.0)
    for slot, chances in zip(slots, by_slot, strict=True):
        if slot.words:
            cells = np.frombuffer(slot.vocabulary.cells, np.uint8).reshape(-1, len(slot.text))
            shares = np.array([chances[word] for word in slot.words])
            splits = split_bits(cells[slot.words], shares, len(alphabet) + 1)
            for letter, more in zip(alphabet, splits.tolist(), strict=False):
                bits[letter] += more
    return bits
