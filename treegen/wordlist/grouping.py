"""Sort words of one length, merge repeats, and choose among them."""

import numpy as np
from numpy.typing import NDArray

from treegen.core.lexicon import Words

Rows = NDArray[np.uint8]


def distinct(words: Words, add: bool) -> Words:
    """In alphabetical order. A repeated word adds its weights, or else keeps the greatest."""
    keys = _keys(words.letters)
    order = np.argsort(keys[0]) if len(keys) == 1 else np.lexsort(keys[::-1])
    keys = keys[:, order]
    firsts = np.flatnonzero(np.concatenate(([True], (keys[:, 1:] != keys[:, :-1]).any(axis=0))))
    merge = np.add if add else np.maximum
    return Words(words.letters.take(order[firsts], 0), merge.reduceat(words.weights[order], firsts))


def _keys(rows: Rows) -> NDArray[np.uint64]:
    """Eight letters to an integer, which sorts much faster than a string."""
    padded = np.zeros((len(rows), -(-rows.shape[1] // 8) * 8), dtype=np.uint8)
    padded[:, : rows.shape[1]] = rows
    return np.ascontiguousarray(padded.view(">u8").T, dtype=np.uint64)


def without(words: Words, rows: Rows) -> Words:
    return words.take(~np.isin(strings(words.letters), strings(rows)))


def strings(rows: Rows) -> NDArray[np.bytes_]:
    """Rows as byte strings. Indices are raised by one, since numpy pads strings with zeros."""
    return np.ravel((rows + np.uint8(1)).view(f"S{rows.shape[1]}"))


def heaviest(by_length: dict[int, Words], count: int) -> dict[int, Words]:
    """The `count` heaviest words of all the lengths, with ties broken alphabetically."""
    weights = np.concatenate([words.weights for words in by_length.values()])
    if count >= len(weights):
        return by_length
    least = np.partition(weights, -count)[-count]
    tied = [strings(words.letters[words.weights == least]) for words in by_length.values()]
    last = np.sort(np.concatenate(tied))[count - (weights > least).sum() - 1]
    kept = {n: w.weights >= least + (strings(w.letters) > last) for n, w in by_length.items()}
    return {n: words.take(kept[n]) for n, words in by_length.items() if kept[n].any()}
