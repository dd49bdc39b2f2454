"""Entries as spans of one array of characters, so that millions are cleaned and sorted at once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from treegen.wordlist.entries import check_limit

_CHUNK = 1 << 16  # numpy widens indices to 8 bytes, so long arrays are looked up in pieces
_NEWLINE = ord("\n")

Codes = NDArray[Any]  # code points, of one byte or four
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Spans:
    codes: Codes  # of all the entries, each followed by a character that is no part of it
    chars: str  # the distinct characters among those
    starts: NDArray[np.intp]
    sizes: NDArray[np.intp]
    origins: NDArray[np.intp]  # the index of the entry that each span is, or is a word of

    def __len__(self) -> int:
        return len(self.starts)

    def take(self, chosen: Mask) -> "Spans":
        kept = (column[chosen] for column in (self.starts, self.sizes, self.origins))
        return self if chosen.all() else Spans(self.codes, self.chars, *kept)

    def texts(self, chosen: Mask, most: int) -> list[str]:
        """The beginnings of the first few chosen spans."""
        found = np.flatnonzero(chosen)[:most]
        pieces = (self.codes[self.starts[i] :][: min(self.sizes[i], 100)] for i in found)
        return ["".join(map(chr, piece.tolist())) for piece in pieces]

    def mapped(self, value: Callable[[str], int]) -> NDArray[np.uint8]:
        """A byte for each character."""
        table = np.zeros(ord(max(self.chars, default="\0")) + 1, dtype=np.uint8)
        table[[ord(char) for char in self.chars]] = [value(char) for char in self.chars]
        return _look_up(table, self.codes)

    def holding(self, test: Callable[[str], bool]) -> Mask:
        """Which spans have a character that passes the test."""
        passed = {char for char in self.chars if char != "\n" and test(char)}
        found = np.zeros(len(self), dtype=np.bool_)
        if not passed or not len(self):
            return found
        places = np.flatnonzero(self.mapped(passed.__contains__).view(np.bool_))
        spans = np.searchsorted(self.starts, places, side="right") - 1
        found[spans[(spans >= 0) & (places < self.starts[spans] + self.sizes[spans])]] = True
        return found

    @property
    def complete(self) -> bool:
        """Whether every character but those that end the spans is in one."""
        return int(self.sizes.sum()) + len(self) == len(self.codes)

    def char_counts(self) -> dict[str, int]:
        """How often each character occurs within the spans."""
        edges = np.zeros(len(self.codes) + 1, dtype=np.int8)
        edges[self.starts] = 1
        edges[self.starts + self.sizes] = -1
        return _char_counts(self.codes[np.cumsum(edges[:-1], dtype=np.int8).view(np.bool_)])

    def split(self, parts: Callable[[str], bool]) -> "Spans":
        """The words of these entries."""
        breaks = self.mapped(lambda char: char == "\n" or parts(char)).view(np.bool_)
        check_limit(int(np.count_nonzero(breaks)), "cells", "words and spaces")
        words = _between(self.codes, self.chars, np.flatnonzero(breaks))
        return words.take(np.isin(words.origins, self.origins, kind="table"))

    def rows(self, letters: str) -> Iterator[tuple[NDArray[np.uint8], NDArray[np.intp]]]:
        """For each length, the spans as rows of letter indices, and which those are."""
        indices = self.mapped(lambda char: max(letters.find(char), 0))
        sizes = self.sizes.astype(np.min_scalar_type(self.sizes.max(initial=0)))
        order = np.argsort(sizes, kind="stable")  # a radix sort, with a pass for each byte
        for length, chosen in enumerate(np.split(order, np.cumsum(np.bincount(self.sizes)))):
            if len(chosen):
                yield sliding_window_view(indices, length)[self.starts[chosen]], chosen


def played_lines(text: str, play: Callable[[str], str]) -> tuple[Spans, str]:
    """A text's lines with each letter as it plays, and the characters that were there before."""
    codes = _codes(text)
    seen = "".join(_char_counts(codes))
    plays = {char: play(char) for char in seen if play(char) != char}
    codes = _translate(text, codes, plays) if plays else codes
    chars = "".join(sorted({*"".join(plays.get(char, char) for char in seen)}))
    return _between(codes, chars, np.flatnonzero(codes == _NEWLINE)), seen


def distinct_chars(text: str) -> str:
    """`set(text)` would take longer than the rest of the reading."""
    return "".join(_char_counts(_codes(text)))


def _codes(text: str) -> Codes:
    encoding, width = ("ascii", "u1") if text.isascii() else ("utf-32-le", "<u4")
    return np.frombuffer(text.encode(encoding, "surrogatepass"), dtype=width)


def _char_counts(codes: Codes) -> dict[str, int]:
    counts = np.zeros(int(codes.max(initial=0)) + 1, dtype=np.int64)
    for at in range(0, len(codes), _CHUNK):
        found = np.bincount(codes[at : at + _CHUNK])
        counts[: len(found)] += found
    return {chr(code): int(counts[code]) for code in np.flatnonzero(counts)}


def _translate(text: str, codes: Codes, plays: dict[str, str]) -> Codes:
    """As str.translate, which is slow outside ASCII. What a character plays as is final."""
    uneven = {char: play for char, play in plays.items() if len(play) != 1}
    for char, play in uneven.items():
        text = text.replace(char, play)
    codes = _codes(text) if uneven else codes
    table = np.arange(max(ord(max(plays)), int(codes.max())) + 1, dtype=np.uint32)
    for char in plays.keys() - uneven.keys():
        table[ord(char)] = ord(plays[char])
    return _look_up(table, codes)


def _look_up(table: NDArray[Any], codes: Codes) -> NDArray[Any]:
    result = np.empty(len(codes), dtype=table.dtype)
    for at in range(0, len(codes), _CHUNK):
        table.take(codes[at : at + _CHUNK], out=result[at : at + _CHUNK], mode="clip")
    return result


def _between(codes: Codes, chars: str, ends: NDArray[np.intp]) -> Spans:
    """The spans, other than empty ones, that end at these places."""
    starts = np.concatenate(([0], ends + 1))[:-1]
    last = codes[ends] == _NEWLINE
    spans = Spans(codes, chars, starts, ends - starts, np.cumsum(last) - last)
    return spans.take(spans.sizes > 0)
