"""A list becomes a Lexicon. `forms` finds a file's entries, and `words` cleans them."""

from importlib import import_module
from typing import Any, NamedTuple

from treegen.core.lexicon import Lexicon
from treegen.wordlist.entries import Source as Source  # STUB: these are in treegen.weighing


class Secrets(NamedTuple):
    weights: dict[str, int]  # each distinct secret, in alphabetical order, spelt in the alphabet
    notes: tuple[str, ...]
    skipped: int = 0  # the entries that cannot be played


def as_lexicon(*given: Any, **options: Any) -> Lexicon:
    return import_module("treegen.weighing").as_lexicon(*given, **options)  # type: ignore


def read_secrets(*given: Any, **options: Any) -> Secrets:
    return import_module("treegen.weighing").read_secrets(*given, **options)  # type: ignore


def read_words(*given: Any, **options: Any) -> Lexicon:
    return import_module("treegen.weighing").read_words(*given, **options)  # type: ignore
