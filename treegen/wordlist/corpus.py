"""The built-in lists, from the wordfreq package."""

import gzip
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from unicodedata import normalize

import msgpack
import numpy as np

from treegen.core.centibels import power
from treegen.core.credit import WORDFREQ
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Alphabet, Lexicon
from treegen.wordlist.entries import Entries
from treegen.wordlist.languages import Language, find_language
from treegen.wordlist.words import Cleaning, clean

_EVERY_USE = 1200  # in centibels: a weight counts the uses in 10**12 words


def read_corpus(
    language: str | None = None,
    alphabet: str | Alphabet | None = None,
    lengths: Collection[int] | None = None,
    fold_accents: bool | None = None,
    split_phrases: bool = False,
) -> Lexicon:
    """A language's words, by default English ones, weighted by their uses in 10**12 words."""
    profile = find_language("en" if language is None else language)
    # wordfreq documents this layout in read_cBpack: a header, then the words at 0, -1, -2...
    # centibels. Reading it here saves importing the tokenisers, and the version is pinned.
    buckets = msgpack.unpackb(gzip.decompress(_path(profile).read_bytes()))[1:]
    weights = power(_EVERY_USE - np.arange(len(buckets)))
    if lengths is not None and not split_phrases:  # cleaning never changes the length of ASCII
        wanted = set(lengths)
        buckets = [[w for w in words if len(w) in wanted or not w.isascii()] for words in buckets]
    # Case folding left Greek ΐ decomposed. Word by word, most need only a quick check.
    text = "\n".join(map(partial(normalize, "NFC"), chain.from_iterable(buckets))) + "\n"
    entries = Entries(text, np.repeat(weights, [len(bucket) for bucket in buckets]))
    cleaning = Cleaning(profile.code, alphabet, fold_accents, split_phrases, built_in=True)
    # What was skipped is nothing that a user can mend, or that a tree file is at fault for.
    return replace(clean(entries, cleaning, lengths), credit=WORDFREQ, notes=(), unplayable=())


def _path(language: Language) -> Path:
    spec = find_spec("wordfreq")
    if spec is not None and spec.origin is not None:
        for size in "large", "small":
            path = Path(spec.origin).parent / "data" / f"{size}_{language.code}.msgpack.gz"
            if path.exists():
                return path
    raise TreegenError(f"wordfreq's {language.name} list is missing: install wordfreq==3.1.1")
