"""How hard each word is for a tree file."""

from collections.abc import Collection
from typing import Any

from player import files
from treegen.format.container import Source, unpack
from treegen.format.metadata import read_metadata
from treegen.playing.secrets import of_lengths, play_all
from treegen.wordlist import Secrets


def rate(
    file: Source,
    secrets: Secrets,
    *,
    lives: int | None = None,
    lengths: Collection[int] | None = None,
) -> dict[str, Any]:
    """What `treegen rate --json` prints: by misses, then by depth, then alphabetically."""
    contents = unpack(data := files.read(file))
    lives = read_metadata(contents.meta).choose_lives(lives)
    words = of_lengths(secrets.weights, contents.alphabet.letters, lengths)
    games = zip(words, *(column.tolist() for column in play_all(data, words)), strict=True)
    rows = [
        {"word": word, "misses": misses, "depth": depth, "won": misses < lives, "in_tree": in_tree}
        for word, misses, depth, in_tree in games
    ]
    rows.sort(key=lambda row: (-row["misses"], -row["depth"], row["word"]))
    return {"lives": lives, "words": rows}
