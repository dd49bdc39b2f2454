"""Play many secrets: single words in compiled code, and phrases through the player."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from player import Player
from treegen.core.errors import TreegenError
from treegen.core.progress import Progress, no_progress
from treegen.format.opened import OpenFile
from treegen.playing.referee import TreeGuesser, play
from treegen.playing.replay import Games, replay

PHRASE = 0


def lengths_of(secrets: Iterable[str], letters: str) -> list[int]:
    """Each word's length, and PHRASE for a secret that holds anything but letters."""
    return [PHRASE if secret.strip(letters) else len(secret) for secret in secrets]


def of_lengths(secrets: Collection[str], letters: str, wanted: Collection[int] | None) -> list[str]:
    if wanted is None:
        return list(secrets)
    lengths = lengths_of(secrets, letters)
    kept = [secret for secret, length in zip(secrets, lengths, strict=True) if length in wanted]
    if not kept:
        raise TreegenError("no word has a length that --length allows")
    return kept


def play_all(file: OpenFile, secrets: Sequence[str], progress: Progress = no_progress) -> Games:
    """The games in order. A phrase has no leaf of its own, so its depth is its whole game."""
    contents, count = file.contents, len(secrets)
    games = Games(np.zeros(count, np.uint8), np.zeros(count, np.uint8), np.zeros(count, bool))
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
