"""Lists become the chance of each secret. `reading.py` is the whole way, and the place to start."""

from treegen.weighing.mixing import Lists, Part
from treegen.weighing.reading import Secrets, as_lexicon, read_secrets, read_words, reread
from treegen.wordlist.entries import Source

__all__ = [
    "Lists",
    "Part",
    "Secrets",
    "Source",
    "as_lexicon",
    "read_secrets",
    "read_words",
    "reread",
]
