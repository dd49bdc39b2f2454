"""Write a Lexicon out as a plain list."""

from collections.abc import Iterator

import numpy as np

from treegen.core.lexicon import Lexicon
from treegen.wordlist.entries import CREDIT_LINE
from treegen.wordlist.grouping import strings

_BLOCK = 20_000


def listing(lexicon: Lexicon) -> Iterator[bytes]:
    """UTF-8: any credit, then `word<TAB>weight` lines, heaviest first and then alphabetical."""
    if lexicon.credit.full:
        yield f"{CREDIT_LINE}{lexicon.credit.full}\n".encode()
    words = np.concatenate([strings(words.letters) for words in lexicon.by_length.values()])
    weights = np.concatenate([words.weights for words in lexicon.by_length.values()])
    order = np.argsort(words, kind="stable")  # which merges the lengths, each already in order
    order = order[np.argsort(-weights[order], kind="stable")]
    letters = np.array([b"", *map(str.encode, lexicon.alphabet.letters)])
    for start in range(0, len(order), _BLOCK):
        block = order[start : start + _BLOCK]
        distinct, which = np.unique(weights[block], return_inverse=True)
        ends = np.array([b"\t%d\n" % weight for weight in distinct.tolist()])
        cells = letters.take(words.take(block).view(np.uint8)), ends.take(which)
        padded = np.hstack([cell.view(np.uint8).reshape(len(block), -1) for cell in cells])
        yield padded.tobytes().translate(None, b"\0")
