"""Read the word lists that people have: file -> entries -> spans of letters -> Lexicon.

`forms` finds a file's entries. `spelling` says what each character plays as, `screening` which
entries are words, and `grouping` sorts them.
"""

from treegen.wordlist.entries import Columns, Source
from treegen.wordlist.phrases import Secrets, read_secrets
from treegen.wordlist.words import as_lexicon, read_words

__all__ = ["Columns", "Secrets", "Source", "as_lexicon", "read_secrets", "read_words"]
