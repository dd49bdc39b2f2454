"""How hard each word is for a tree file."""

from collections.abc import Iterable
from typing import TypedDict

from treegen.core.lexicon import Lexicon
from treegen.format.opened import FileSource, open_file
from treegen.inspecting.inputs import as_secrets
from treegen.playing.secrets import of_lengths, play_all
from treegen.wordlist import Secrets, Source


class Rated(TypedDict):
    word: str
    misses: int
    depth: int
    won: bool
    in_tree: bool


class Rating(TypedDict):
    lives: int
    skipped: int
    words: list[Rated]


def rate(
    file: FileSource,
    secrets: Secrets | Lexicon | Source,
    *,
    lives: int | None = None,
    lengths: Iterable[int] | None = None,
) -> Rating:
    """What `treegen rate --json` prints: by misses, then by depth, then alphabetically."""
    file = open_file(file)
    lives, secrets = file.meta.choose_lives(lives), as_secrets(secrets, [file])
    words = of_lengths(
        secrets.weights, file.alphabet.letters, None if lengths is None else set(lengths)
    )
    games = zip(words, *(column.tolist() for column in play_all(file, words)), strict=True)
    rows = [Rated(word=w, misses=m, depth=d, won=m < lives, in_tree=t) for w, m, d, t in games]
    rows.sort(key=lambda row: (-row["misses"], -row["depth"], row["word"]))
    return {"lives": lives, "skipped": secrets.skipped, "words": rows}
