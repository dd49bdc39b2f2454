"""How hard each word is for a tree file."""

from collections.abc import Collection
from typing import Any

from treegen.format.opened import FileSource, open_file
from treegen.playing.secrets import of_lengths, play_all
from treegen.wordlist import Secrets


def rate(
    file: FileSource,
    secrets: Secrets,
    *,
    lives: int | None = None,
    lengths: Collection[int] | None = None,
) -> dict[str, Any]:
    """What `treegen rate --json` prints: by misses, then by depth, then alphabetically."""
    file = open_file(file)
    lives = file.meta.choose_lives(lives)
    words = of_lengths(secrets.weights, file.alphabet.letters, lengths)
    games = zip(words, *(column.tolist() for column in play_all(file, words)), strict=True)
    rows = [
        {"word": word, "misses": misses, "depth": depth, "won": misses < lives, "in_tree": in_tree}
        for word, misses, depth, in_tree in games
    ]
    rows.sort(key=lambda row: (-row["misses"], -row["depth"], row["word"]))
    return {"lives": lives, "words": rows}
