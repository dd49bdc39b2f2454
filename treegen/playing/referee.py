"""One referee for every kind of guesser. It shows them the board, and never the secret."""

import re
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from player import Game, Player
from player.mix import DRAWS, seed_for, trees_of
from player.treefile import BLANK
from treegen.core.errors import TreegenError, whole_number
from treegen.format.opened import OpenFile, open_file

_SAMPLED_SEEDS = 32


class Guesser(Protocol):
    @property
    def alphabet(self) -> str: ...

    def guess(self, board: str, guessed: str) -> str | None: ...


class Played(NamedTuple):
    guesses: str
    misses: int


def play(guesser: Guesser, secret: str) -> Played:
    """A whole game, with unlimited lives. Characters outside the alphabet show from the start."""
    alphabet = guesser.alphabet
    board = "".join(BLANK if char in alphabet else char for char in secret)
    guessed, misses = "", 0
    while board != secret:
        letter = guesser.guess(board, guessed)
        if not letter or letter in guessed or letter not in alphabet:
            raise TreegenError(f"the guesser answered {letter!r} to {board!r} after {guessed!r}")
        guessed += letter
        if letter in secret:
            board = "".join(c if c == letter else old for c, old in zip(secret, board, strict=True))
        else:
            misses += 1
    return Played(guessed, misses)


class TreeGuesser:
    """A player that keeps its Game between calls, instead of walking from the root."""

    def __init__(self, player: Player, seed: int | None = None) -> None:
        self.alphabet = player.alphabet
        self._player, self._seed = player, seed
        self._game: Game | None = None

    def guess(self, board: str, guessed: str) -> str | None:
        if guessed and self._game:
            self._game.answer(board)
        else:
            self._game = self._player.game(board, guessed, self._seed)
        return self._game.guess()


def word_lengths(file: OpenFile, secret: str) -> list[int]:
    return [len(word) for word in re.findall(f"{BLANK}+", file.view.board(secret, ""))]


def seeds_for(file: OpenFile, lengths: Iterable[int]) -> list[tuple[float, int]]:
    """A chance and a seed for each tree that words of these lengths may meet, likeliest first.

    Several lengths' trees combine in too many ways, so there the seeds are a sample.
    """
    match [length for length in set(lengths) if length in file.contents.mixes]:
        case []:
            return [(1, 0)]
        case [length]:
            trees = trees_of(file.view, length)
            return [(chance / DRAWS, seed_for(last, length)) for chance, last, _ in trees]
    return [(1 / _SAMPLED_SEEDS, seed) for seed in range(_SAMPLED_SEEDS)]


def one_tree(file: OpenFile, lengths: Iterable[int], number: int = 1) -> OpenFile:
    """A mix as a plain file of these lengths: of each, the tree of this rank, or else its last."""
    sizes = {length: len(trees_of(file.view, length)) for length in lengths}
    whole_number(number, "--tree", 1, max([1, *sizes.values()]))
    if not file.contents.mixes:
        return file
    ranks = {length: min(number, size) - 1 for length, size in sizes.items() if size}
    return open_file(file.repacked(file.contents.meta, ranks))


def play_each_tree(file: OpenFile, player: Player, secret: str) -> list[tuple[float, Played]]:
    """The games that the file's player may have with a secret, and their chances."""
    seeds = seeds_for(file, word_lengths(file, secret))
    return [(chance, play(TreeGuesser(player, seed), secret)) for chance, seed in seeds]
