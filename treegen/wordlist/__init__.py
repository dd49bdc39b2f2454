"""Read word lists. `forms` finds a file's entries; the rest spells, screens and weighs them."""

from treegen.wordlist.entries import Columns, Source
from treegen.wordlist.phrases import Secrets, read_secrets
from treegen.wordlist.words import as_lexicon, read_words

__all__ = ["Columns", "Secrets", "Source", "as_lexicon", "read_secrets", "read_words"]
