"""The default lists, from the wordfreq package."""

import gzip
from decimal import Context, Decimal
from functools import cache, partial
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from unicodedata import normalize

import msgpack
import numpy as np

from treegen.core.errors import TreegenError
from treegen.wordlist.entries import Entries
from treegen.wordlist.languages import Language

_CONTEXT = Context(prec=28)


def read_corpus(language: Language) -> Entries:
    """Every entry, weighted by its uses in 10**12 words."""
    # wordfreq documents this layout in read_cBpack: a header, then the words at 0, -1, -2...
    # centibels. Reading it here saves importing the tokenisers, and the version is pinned.
    buckets = msgpack.unpackb(gzip.decompress(_path(language).read_bytes()))[1:]
    weights = np.array([_weight(centibels) for centibels in range(len(buckets))], dtype=np.int64)
    # Case folding left Greek ΐ decomposed. Word by word, most need only a quick check.
    text = "\n".join(map(partial(normalize, "NFC"), chain.from_iterable(buckets))) + "\n"
    counts = np.repeat(weights, [len(bucket) for bucket in buckets])
    return Entries(text, counts, (f"read the {language.name} list of wordfreq (CC BY-SA 4.0)",))


def _path(language: Language) -> Path:
    spec = find_spec("wordfreq")
    if spec is not None and spec.origin is not None:
        for size in "large", "small":
            path = Path(spec.origin).parent / "data" / f"{size}_{language.code}.msgpack.gz"
            if path.exists():
                return path
    raise TreegenError(f"wordfreq's {language.name} list is missing: install wordfreq==3.1.1")


def _weight(centibels: int) -> int:
    tens, rest = divmod(centibels, 100)
    return round(_fraction(rest).scaleb(12 - tens, _CONTEXT))


@cache
def _fraction(centibels: int) -> Decimal:
    """In decimal arithmetic, since the last bit of a float's power depends on the C library."""
    return _CONTEXT.power(10, _CONTEXT.divide(-centibels, 100))
