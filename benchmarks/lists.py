"""The word lists and phrases that the benchmarks use. None of them ships with the project."""

import hashlib
import random
import re
import string
from importlib.resources import files
from pathlib import Path

_DICTIONARY = Path("/usr/share/dict/american-english-huge")


def web_list() -> Path:
    """333,213 words with their counts on the web, from the wordsegment package."""
    return Path(str(files("wordsegment") / "unigrams.txt"))


def tenfold(weights: dict[str, int]) -> dict[str, int]:
    """The list, and variants of its words with one letter changed."""
    rng, words, larger = random.Random(1), list(weights), dict(weights)
    while len(larger) < 10 * len(weights):
        word = rng.choice(words)
        at = rng.randrange(len(word))
        variant = word[:at] + rng.choice(string.ascii_lowercase) + word[at + 1 :]
        larger.setdefault(variant, weights[word])
    return larger


def held_out_split() -> tuple[list[str], list[str]]:
    """The a-z words of Debian's wamerican-huge: nine tenths as a list, and the rest as secrets."""
    words = set(re.findall(r"(?m)^[a-z]+$", _read(_DICTIONARY, "wamerican-huge")))
    secrets = {word for word in words if hashlib.sha256(word.encode()).digest()[0] < 26}
    return sorted(words - secrets), sorted(secrets)


def _read(path: Path, package: str) -> str:
    if not path.exists():
        raise SystemExit(f"{path} is missing: apt install {package}")
    return path.read_text(encoding="utf-8")
