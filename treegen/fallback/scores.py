"""A file's fallback, as arrays: a letter order, and a letter-context table if it has one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from player.treefile import TreeFile
from treegen.core.lexicon import Lexicon


class Fallback(NamedTuple):
    order: bytes
    """The letters, commonest first. It settles ties in the table, and plays where there is none."""
    scores: NDArray[np.uint8] = np.zeros((0, 0), np.uint8)
    """[row, letter], from 0 to 15."""
    span: int = 0
    """The most neighbours in a window."""

    def packed(self) -> bytes:
        even = np.pad(self.scores, ((0, 0), (0, self.scores.shape[1] % 2)))
        return (even[:, ::2] | even[:, 1::2] << 4).astype(np.uint8).tobytes()


def fallback_of(file: TreeFile) -> Fallback:
    packed = file.data[file.table_at : file.table_at + file.table_rows * file.row_bytes]
    pairs = np.frombuffer(packed, np.uint8).reshape(file.table_rows, file.row_bytes)
    scores = np.stack([pairs & 15, pairs >> 4], axis=2).reshape(len(pairs), 2 * file.row_bytes)
    return Fallback(bytes(file.order), scores[:, : len(file.letters)], file.table_span)


def letter_order(lexicon: Lexicon) -> bytes:
    """The letters by how often they occur. Unlisted words are rare ones, so weights are ignored."""
    letters = len(lexicon.alphabet.letters)
    counts = np.zeros(letters, np.int64)
    for words in lexicon.by_length.values():
        counts += np.bincount(words.letters.ravel(), minlength=letters)
    return np.argsort(-counts, kind="stable").astype(np.uint8).tobytes()
