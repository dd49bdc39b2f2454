"""The hint solver: a board's slots, linked by pairs, give letters, words and phrases."""

import os
from collections.abc import Iterable
from heapq import nlargest
from itertools import pairwise, product
from typing import NamedTuple, TypedDict

from ..files import shipped
from ..game import Game
from ..treefile import BLANK, MAX_LENGTH
from .hintfile import MAGIC, MAX_BYTES, HintFile, Links, Pairs
from .posterior import Weights, best_phrases, forward_backward, hit_in_blanks, hits_in_phrase
from .slots import Slot, SlotReader
from .vocabulary import ALONE, Lazy

SHIPPED = "en.hints"
TIE = 1e-7  # chances this close are equal, and the commoner letter goes first
_WORDS_SHOWN = 8
_PHRASES_SHOWN = 5
_SLIP = 1 / 16  # how much rarer a wrong answer gets with each cell that it has wrong


class LetterChance(TypedDict):
    letter: str
    probability: float


class WordChance(TypedDict):
    word: str
    probability: float


class PhraseChance(TypedDict):
    phrase: str
    probability: float


class SlotAdvice(TypedDict):
    board: str
    candidates: int
    words: list[WordChance]


class Advice(TypedDict):
    board: str
    missed: str
    guess: str | None
    letters: list[LetterChance]
    slots: list[SlotAdvice]
    phrases: list[PhraseChance]


class Doubt(TypedDict):
    letter: str
    word: str


class Position(NamedTuple):
    board: str
    known: str  # the letters that no blank can hide
    unguessed: list[int]  # the commonest first
    slots: list[Slot]
    links: list[Links]  # from each slot to the one before


class Hints:
    """Answers boards from a hint file. Like `Player`, it holds no game of its own.

    `free` are letters that the game showed without a guess. Until it is among those guessed, such a
    letter may still hide in a blank, and may be the guess.
    """

    def __init__(self, data: bytes) -> None:
        self._file = file = HintFile(data)
        self._reader = SlotReader(file)
        self._pairs: Lazy[tuple[int, int], Pairs] = Lazy(lambda lengths: Pairs(file, *lengths))
        self.data = data
        self.alphabet = "".join(file.spelling.letters)
        self.credit = file.credit

    def guess(
        self, board: str, guessed: Iterable[str] = "", *, free: Iterable[str] = ""
    ) -> str | None:
        """The likeliest hit on a board such as "hot _og", or None if it is finished."""
        guessed = "".join(guessed)
        if not free and (letter := self._guess_lone_word(board, guessed)):
            return letter
        position = self._read(board, guessed, free)
        if BLANK not in position.board:
            return None
        return self.alphabet[_best(position.unguessed, self._hits(position))]

    def chances(
        self, board: str, guessed: Iterable[str] = "", *, free: Iterable[str] = ""
    ) -> dict[str, float]:
        """Each unguessed letter's chance of a hit, the best first."""
        return self._chances(self._read(board, guessed, free))

    def advise(
        self, board: str, guessed: Iterable[str] = "", *, free: Iterable[str] = ""
    ) -> Advice:
        """The letters' chances, each slot's likeliest words, and the likeliest whole phrases."""
        return self._advise(self._read(board, guessed, free))[0]

    def _advise(self, position: Position) -> tuple[Advice, list[Weights]]:
        """The advice, and the chance of every word in every slot."""
        board, known, _, slots, links = position
        chances = self._chances(position)
        of_words, totals = forward_backward(slots, links)
        advice: Advice = {
            "board": board,
            "missed": "".join(letter for letter in known if letter not in board),
            "guess": next(iter(chances), None),
            "letters": [{"letter": key, "probability": round(p, 6)} for key, p in chances.items()],
            "slots": list(map(_slot_advice, slots, of_words)),
            "phrases": [
                {"phrase": _filled(board, slots, words), "probability": round(chance, 6)}
                for words, chance in best_phrases(slots, links, totals, _PHRASES_SHOWN)
                if not self._is_blocked(slots, words)
            ],
        }
        return advice, of_words

    def _is_blocked(self, slots: list[Slot], words: list[int]) -> bool:
        """Innocent words can make an obscene phrase. They still count towards the letters."""
        pairs = zip(slots, words, strict=True)  # an unlisted word is there only if all of it shows
        phrase = " ".join(slot.vocabulary.spell(word) or slot.text for slot, word in pairs)
        return any(f" {blocked} " in f" {phrase} " for blocked in self._file.blocked)

    def doubt(
        self,
        board: str,
        guessed: Iterable[str] = "",
        confirmed: Iterable[str] = "",
        *,
        free: Iterable[str] = "",
    ) -> Doubt | None:
        """Where no listed word fits, the likeliest that would if one letter's answer were changed.

        The answers about the `confirmed` letters are trusted.
        """
        position = self._read(board, guessed, free)
        trusted = self._file.spelling.spell_guesses("".join(confirmed))
        suspects = sorted(set(position.known) - set(trusted))
        unfit = [slot for slot in position.slots if BLANK in slot.text and not slot.words]
        doubts: list[tuple[float, Doubt]] = []
        for slot, letter in product(unfit, suspects):
            without = slot.text.replace(letter, BLANK), position.known.replace(letter, "")
            for word in slot.vocabulary.fitting(*without):
                cells = zip(spelt := slot.vocabulary.spell(word), slot.text, strict=True)
                slips = sum((a == letter) != (b == letter) for a, b in cells)
                weight = slot.weights[word] * _SLIP**slips
                doubts.append((weight, {"letter": letter, "word": spelt}))
        return max(doubts, key=lambda doubt: doubt[0], default=(0, None))[1]

    def _guess_lone_word(self, board: str, guessed: str) -> str | None:
        """A short cut, since most of the general way is overhead for one word.

        None unless the word is plainly spelt, and the table cannot change its guess.
        """
        is_plain = not (board + guessed).strip(BLANK + self.alphabet)
        if not (is_plain and BLANK in board and len(board) <= MAX_LENGTH):
            return None
        spelling, shown = self._file.spelling, board.replace(BLANK, "")
        if not board.isascii() and spelling.spell(board) != board:  # marks may compose
            return None
        known = "".join(dict.fromkeys(guessed + shown)).replace(BLANK, "")
        vocabulary = self._reader.vocabularies[len(board)]
        if not (words := vocabulary.fitting(board, known)):
            return None
        *held, total = vocabulary.weights_held(words)
        for letter in shown:
            held[spelling.index[letter]] = 0
        unlisted = self._reader.unlisted(board, known, vocabulary.weights[ALONE], total)
        runner_up, best = sorted([0, *held])[-2:]
        if unlisted and best - runner_up <= unlisted + TIE * (total + unlisted):
            return None
        enough = max(1, best - TIE * total)
        return spelling.letters[next(at for at in spelling.order if held[at] >= enough)]

    def _read(self, board: str, guessed: Iterable[str], free: Iterable[str] = "") -> Position:
        spelling, guessed = self._file.spelling, "".join(guessed)
        game, letters = Game(spelling, board, guessed), spelling.letters
        unsettled = {*spelling.spell_guesses("".join(free))} - {*spelling.spell_guesses(guessed)}
        known = "".join(letter for letter in game.guessed if letter not in unsettled)
        if not (unguessed := [at for at in spelling.order if letters[at] not in known]):
            game.guess()  # it refuses a board that still has blanks
        slots = self._reader.read(game.board, known)
        links: list[Links] = [{}]
        between: dict[tuple[str, str], Links] = {}  # a long blank board repeats itself
        for first, second in pairwise(slots):
            if (texts := (first.text, second.text)) not in between:
                pairs = self._pairs[len(first.text), len(second.text)]
                between[texts] = pairs.among(first.words, second.words)
            links.append(between[texts])
        return Position(game.board, known, unguessed, slots, links)

    def _hits(self, position: Position) -> list[float]:
        slots = position.slots
        misses = [self._reader.unlisted_misses(slot, position.unguessed) for slot in slots]
        links, letters = position.links, self._file.spelling.letters
        hits = hits_in_phrase(slots, links, misses)
        for at in position.unguessed:
            if letters[at] in position.board:  # it was given free, so only the blanks count
                hits[at] = hit_in_blanks(slots, links, letters[at], [miss[at] for miss in misses])
        return hits

    def _chances(self, position: Position) -> dict[str, float]:
        if BLANK not in position.board:
            return {}
        chances, left, ranked = self._hits(position), position.unguessed[:], {}
        while left:
            left.remove(letter := _best(left, chances))
            ranked[self.alphabet[letter]] = chances[letter]
        return ranked


def _best(letters: list[int], chances: list[float]) -> int:
    enough = max(map(chances.__getitem__, letters)) - TIE
    return next(letter for letter in letters if chances[letter] >= enough)


def _slot_advice(slot: Slot, chances: Weights) -> SlotAdvice:
    best = nlargest(_WORDS_SHOWN, slot.words, key=chances.__getitem__)
    spell = slot.vocabulary.spell
    words: list[WordChance] = [
        {"word": spell(w), "probability": round(chances[w], 6)} for w in best
    ]
    return {"board": slot.text, "candidates": len(slot.words), "words": words}


def _filled(board: str, slots: list[Slot], words: list[int]) -> str:
    cells = list(board)
    for slot, word in zip(slots, words, strict=True):
        for at, char in enumerate(slot.vocabulary.spell(word), slot.start):
            if cells[at] == BLANK:
                cells[at] = char
    return "".join(cells)


def load(source: str | os.PathLike[str] | bytes | bytearray | memoryview | None = None) -> Hints:
    """A solver for a hint file, given by path or as bytes; by default, the English one.

    Raises HintFileError if the file is damaged or foreign, and OSError if it cannot be read.
    """
    if not isinstance(source, bytes | bytearray | memoryview):
        with open(shipped(SHIPPED) if source is None else source, "rb") as file:
            head = file.peek()[: len(MAGIC)]  # joining it to the rest would copy the whole file
            source = file.read(MAX_BYTES) if MAGIC.startswith(head) else head
    return Hints(bytes(source))
