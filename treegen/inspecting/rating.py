"""How hard each word is for a tree file."""

from collections.abc import Collection
from typing import TypedDict

from treegen.format.opened import FileSource, open_file
from treegen.playing.secrets import of_lengths, play_all
from treegen.wordlist import Secrets


class Rated(TypedDict):
    word: str
    misses: int
    depth: int
    won: bool
    in_tree: bool


class Rating(TypedDict):
    lives: int
    words: list[Rated]


def rate(
    file: FileSource,
    secrets: Secrets,
    *,
    lives: int | None = None,
    lengths: Collection[int] | None = None,
) -> Rating:
    """What `treegen rate --json` prints: by misses, then by depth, then alphabetically."""
    file = open_file(file)
    lives = file.meta.choose_lives(lives)
    words = of_lengths(secrets.weights, file.alphabet.letters, lengths)
    games = zip(words, *(column.tolist() for column in play_all(file, words)), strict=True)
    rows = [Rated(word=w, misses=m, depth=d, won=m < lives, in_tree=t) for w, m, d, t in games]
    rows.sort(key=lambda row: (-row["misses"], -row["depth"], row["word"]))
    return {"lives": lives, "words": rows}
