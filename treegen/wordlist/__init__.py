"""Read the word lists that people have.

    file -> text -> entries -> spans of letters -> Lexicon

`sources` picks the reader for a file's form: `clean`, `lines` or `json_lists`. `spelling` says
what each character plays as, `screening` which entries are words, and `grouping` sorts them.
"""

from treegen.wordlist.entries import Source
from treegen.wordlist.phrases import Secrets, read_secrets
from treegen.wordlist.words import as_lexicon, read_words

__all__ = ["Secrets", "Source", "as_lexicon", "read_secrets", "read_words"]
