"""Play whole lists against a tree file, as the player would: words in compiled code."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from player import Player
from treegen.core.progress import Progress, no_progress
from treegen.format.container import Contents
from treegen.format.decode import descend
from treegen.format.opened import OpenFile
from treegen.playing.lists import PHRASE, lengths_of
from treegen.playing.referee import TreeGuesser, play


class Outcomes(NamedTuple):
    """By word, with unlimited lives."""

    misses: NDArray[np.uint8]
    depth: NDArray[np.uint8]  # guesses to its own leaf; for a word with none, to the end
    in_tree: NDArray[np.bool_]


def replay(contents: Contents, words: NDArray[np.uint8]) -> Outcomes:
    """Play words of one length, given as rows of letter indices."""
    packed = contents.trees.get(words.shape[1])
    guessed, misses, in_tree = descend(packed, words, len(contents.alphabet.letters))
    if not in_tree.all():
        from treegen.fallback import play

        out = ~in_tree
        guessed[out], added = play.finish(
            play.new_model(contents.fallback), words[out], guessed[out]
        )
        misses[out] += added
    return Outcomes(misses, np.bitwise_count(guessed), in_tree)


def play_all(file: OpenFile, secrets: Sequence[str], progress: Progress = no_progress) -> Outcomes:
    """The games in order. A phrase has no leaf of its own, so its depth is its whole game."""
    contents, count = file.contents, len(secrets)
    games = Outcomes(np.zeros(count, np.uint8), np.zeros(count, np.uint8), np.zeros(count, bool))
    letters = contents.alphabet.letters
    codes, lengths = np.array([*map(ord, letters)]), np.array(lengths_of(secrets, letters))
    for length in set(lengths.tolist()) - {PHRASE}:
        rows = np.flatnonzero(lengths == length)
        text = "".join([secrets[row] for row in rows.tolist()]).encode("utf-32-le")
        words = np.searchsorted(codes, np.frombuffer(text, "<u4")).astype(np.uint8)
        for whole, part in zip(games, replay(contents, words.reshape(-1, length)), strict=True):
            whole[rows] = part
    guesser = TreeGuesser(Player(file.data))
    for row in np.flatnonzero(lengths == PHRASE).tolist():
        played = play(guesser, secrets[row])
        games.misses[row], games.depth[row] = played.misses, len(played.guesses)
        progress("playing", row / count, "")
    progress("playing", 1, "")
    return games
