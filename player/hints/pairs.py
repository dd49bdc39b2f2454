"""The listed pairs of neighbours, for one length of word followed by another."""

from array import array
from bisect import bisect_left
from itertools import accumulate, chain

from .hintfile import HintFile, damaged

UNLINKED = 16
"""What any two neighbours multiply a phrase's weight by. A listed pair adds its lift to this."""
LIFTS = [4 + code % 4 << code // 4 for code in range(96)]
_SCAN = 8  # reading this many pairs costs about as much as one bisection

Links = dict[int, dict[int, int]]
"""For a word, the words that may come before it, each with the pair's lift."""


class Pairs:
    def __init__(self, file: HintFile, first: int, second: int) -> None:
        name = f"{first} {second}"
        self._starts = starts = [0, *accumulate(file.numbers("counts " + name))]
        self._codes, gaps = file.section("lifts " + name), file.numbers("gaps " + name)
        unknown_codes = self._codes.translate(None, bytes(range(len(LIFTS))))
        if unknown_codes or not starts[-1] == len(gaps) == len(self._codes):
            raise damaged(f"its pairs {name!r} do not add up")
        rows = [gaps[at:end] for at, end in zip(starts, starts[1:], strict=False) if end > at]
        try:
            self._firsts = array("I", [*chain.from_iterable(map(accumulate, rows))])
        except OverflowError:
            raise damaged(f"its pairs {name!r} are out of range") from None

    def among(self, firsts: list[int], seconds: list[int]) -> Links:
        """The pairs between two rising lists of words."""
        starts, listed, codes = self._starts, self._firsts, self._codes
        wanted, many = set(firsts), _SCAN * len(firsts)
        links = {}
        for second in seconds[: bisect_left(seconds, len(starts) - 1)]:
            start, end = starts[second], starts[second + 1]
            if start == end:
                continue
            if end - start == 1:  # as a third of the rows are
                if listed[start] in wanted:
                    links[second] = {listed[start]: LIFTS[codes[start]]}
                continue
            if end - start > many:
                row = {
                    first: LIFTS[codes[at]]
                    for first in firsts
                    if listed[at := bisect_left(listed, first, start, end - 1)] == first
                }
            elif wanted.isdisjoint(before := listed[start:end]):
                continue
            else:
                row = {}
                for at, first in enumerate(before, start):
                    if first in wanted:
                        row[first] = LIFTS[codes[at]]
            if row:
                links[second] = row
        return links
