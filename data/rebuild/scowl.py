"""Read SCOWL's word lists as Debian's scowl installs them."""

import unicodedata
from pathlib import Path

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


def unaccented(text: str) -> str:
    """In lower case, as the English table spells words."""
    parts = unicodedata.normalize("NFD", text.lower())
    return parts if parts.isascii() else "".join(c for c in parts if not unicodedata.combining(c))
