"""Lists become the chance of each secret."""

from treegen.wordlist import read_words

__all__ = ["read_words"]
