"""Read SCOWL's word lists as Debian's scowl installs them."""

from pathlib import Path

from treegen.weighing.traits import unaccented

FOLDER = Path("/usr/share/dict/scowl")
_VARIANT = 60  # a variant spelling is no commoner than this


def sizes(*kinds: str) -> dict[str, int]:
    """The size of the smallest dictionary that holds each word: 10 is the smallest, 95 the most."""
    found: dict[str, int] = {}
    for path in FOLDER.iterdir():
        if path.stem.endswith(kinds):
            size = max(int(path.suffix[1:]), _VARIANT if "variant" in path.stem else 0)
            for word in unaccented(path.read_text(encoding="utf-8")).split():
                found[word] = min(size, found.get(word, size))
    return found
