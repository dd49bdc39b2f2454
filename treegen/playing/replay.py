"""Play whole lists against a tree file, as the player would: words in compiled code."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from player import Player
from player.mix import DRAWS
from treegen.core.jit import in_parallel
from treegen.core.progress import Progress, no_progress
from treegen.core.tree import Nodes
from treegen.fallback.play import finish, new_model
from treegen.format.container import Contents
from treegen.format.opened import OpenFile
from treegen.playing.descent import Games, descend
from treegen.playing.lists import PHRASE, lengths_of
from treegen.playing.referee import play_each_tree


class Replays(NamedTuple):
    """By game. A secret has a game for each tree that it may meet, so most have just one."""

    secret: NDArray[np.intp]  # its place among the secrets
    chance: NDArray[Any]  # with no mix the integer 1, which keeps sums exact
    misses: NDArray[np.uint8]
    depth: NDArray[np.uint8]  # guesses to its own leaf; for a word with none, to the end
    in_tree: NDArray[np.bool_]  # true only in a secret's game with the likeliest tree

    @classmethod
    def join(cls, parts: Iterable["Replays"]) -> "Replays":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, games: NDArray[np.bool_]) -> "Replays":
        return Replays._make(column[games] for column in self)

    def mean(self, values: NDArray[Any]) -> NDArray[Any]:
        """By secret, the mean of a value that each game has."""
        means = np.zeros(self.secret.max() + 1, self.chance.dtype)
        np.add.at(means, self.secret, self.chance * values)
        return means


def replay(contents: Contents, words: NDArray[np.uint8], tree: Nodes | None = None) -> Games:
    """Play words of one length, as rows of letter indices. The default tree is the likeliest."""
    guessed, misses, in_tree = descend(tree or contents.trees.get(words.shape[1]), words)
    if not in_tree.all():
        out = ~in_tree
        guessed[out], added = finish(new_model(contents.fallback), words[out], guessed[out])
        misses[out] += added
    return Games(guessed, misses, in_tree)


def replay_mix(contents: Contents, words: NDArray[np.uint8]) -> Replays:
    """Play words of one length on each of its trees."""
    parts, rows = list[Replays](), np.arange(len(words))
    mix: Sequence[tuple[int, Nodes | None]] = contents.mixes.get(words.shape[1], ())
    for draws, tree in mix or [(DRAWS, None)]:
        guessed, misses, own = replay(contents, words, tree)
        chance = np.full(len(words), 1 if draws == DRAWS else draws / DRAWS)
        parts.append(Replays(rows, chance, misses, np.bitwise_count(guessed), own & (not parts)))
    return Replays.join(parts)


def win_chances(contents: Contents, words: NDArray[np.uint8], lives: int) -> NDArray[np.int64]:
    """By word, out of DRAWS."""
    games = replay_mix(contents, words)
    return np.asarray(games.mean(games.misses < lives) * DRAWS, np.int64)


def play_all(file: OpenFile, secrets: Sequence[str], progress: Progress = no_progress) -> Replays:
    """Phrases go through the player, and the depth of one is its whole game."""
    letters = file.alphabet.letters
    lengths = np.array(lengths_of(secrets, letters))
    index = np.zeros(ord(max(letters)) + 1, np.uint8)
    index[[*map(ord, letters)]] = range(len(letters))

    def play_words(length: int) -> Replays:
        rows = np.flatnonzero(lengths == length)
        text = "".join([secrets[row] for row in rows.tolist()]).encode("utf-32-le")
        games = replay_mix(file.contents, index[np.frombuffer(text, "<u4")].reshape(-1, length))
        return games._replace(secret=rows[games.secret])

    parts = in_parallel(play_words, sorted(set(lengths.tolist()) - {PHRASE}), None)
    player, phrases = Player(file.data), []
    for row in np.flatnonzero(lengths == PHRASE).tolist():
        for chance, played in play_each_tree(file, player, secrets[row]):
            phrases.append((row, chance, played.misses, len(played.guesses), False))
        progress("playing", row / len(secrets), "")
    if phrases:
        parts.append(Replays(*map(np.array, zip(*phrases, strict=True))))
    return Replays.join(parts)
