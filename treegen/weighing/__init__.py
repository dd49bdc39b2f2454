"""Lists become the chance of each secret."""

from treegen.wordlist import read_secrets, read_words

__all__ = ["read_secrets", "read_words"]
