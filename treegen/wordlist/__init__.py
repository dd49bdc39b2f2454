"""A list becomes a Lexicon. `forms` finds a file's entries, and `words` cleans them."""

from typing import Any

from treegen.wordlist.entries import Columns as Columns  # STUB
from treegen.wordlist.entries import Source as Source


def __getattr__(name: str) -> Any:  # STUB
    if name not in ("Secrets", "as_lexicon", "read_secrets", "read_words"):
        raise AttributeError(name)
    from functools import partial

    from treegen import weighing

    if name == "read_words":
        return partial(weighing.read_words, weights="frequency", family_safe=False)
    return getattr(weighing, name)
