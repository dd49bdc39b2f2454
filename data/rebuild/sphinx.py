"""Read the words and pairs of the US English language model that pocketsphinx installs.

Its own ARPA writer crashes, and asking it for every pair would take days. So this reads the trie
that its lm_trie.c lays out, and checks a sample against the package's answers.
"""

import math
import struct
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pocketsphinx

from treegen.hinting.model import Floats, WordPairs

_HEAD = struct.Struct("<19sB3I4x")  # a title, the order, the counts of words, pairs and triples
_CODES = 1 << 16  # of each table: pairs' chances, pairs' back-off weights, triples' chances
_WORD = np.dtype([("chance", "<f4"), ("backoff", "<f4"), ("pairs_at", "<u4")])
_NATS = math.log(1.0001)  # in one unit of its logarithms


class Bigrams(NamedTuple):
    words: list[str]  # with <s> and </s>, the edges of a sentence
    chances: Floats
    backoffs: Floats  # what scales the chance of a word that is not listed after this one
    pairs: WordPairs  # the chance of the second, given the first


def read() -> Bigrams:
    path = pocketsphinx.get_model_path("en-us/en-us.lm.bin")
    data = Path(path).read_bytes()
    _, _, count, _, triples = _HEAD.unpack_from(data)
    tables = np.frombuffer(data, "<f4", 3 * _CODES, _HEAD.size)
    rows = np.frombuffer(data, _WORD, count + 1, _HEAD.size + tables.nbytes)
    words = [word.decode() for word in data[:-1].rsplit(b"\0", count)[1:]]
    # A pair is filed under its second word: the first, two codes, and where its triples start.
    second = np.arange(count).repeat(np.diff(rows["pairs_at"]))
    width = count.bit_length()
    bits = np.arange(len(second)) * (width + 32 + triples.bit_length())
    packed = np.frombuffer(data, np.uint8, offset=_HEAD.size + tables.nbytes + rows.nbytes)
    windows = np.lib.stride_tricks.sliding_window_view(packed, 8)
    fields = windows[bits >> 3].view("<i8").ravel() >> (bits & 7)
    first, logs = fields & (1 << width) - 1, tables[fields >> width + 16 & _CODES - 1]

    maths = pocketsphinx.LogMath()  # it must outlive the model
    model = pocketsphinx.NGramModel(pocketsphinx.Config(), maths, path)
    for at in range(0, len(first), 1000):
        assert abs(model.prob([words[second[at]], words[first[at]]]) - logs[at]) <= 1

    chances, backoffs, after = (
        np.exp(values.astype(np.float64) * _NATS)
        for values in (rows["chance"][:-1], rows["backoff"][:-1], logs)
    )
    return Bigrams(words, chances, backoffs, WordPairs(first, second, after))
