"""Read one path down an arithmetic-coded tree. docs/format.md is the specification."""

from .treefile import ASK, CERTAIN, TreeFile, damaged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# The model's rows of 16 + 4 weights, and after them its other groups.
MISS, MORE, INNER, FAR, LINK, DIGIT, ODDS, SINGLE, PLACE = 0, 20, 40, 100, 120, 140, 160, 180, 228
EVEN = 24  # the score of an even chance
MOST_NEAR = 32  # nodes in a subtree that is read to be passed
MOST_DIGITS = 27
USUAL_ODDS = 9  # of every question, in a file that stores none
_RARE = [(8192 - 2048 * (gap & 1)) >> (gap >> 1) for gap in range(EVEN + 1)]
NO = [16384 - _RARE[EVEN - s] if s < EVEN else max(_RARE[s - EVEN], 64) for s in range(46)]
"""By score, the chance of a no, in 14 bits."""
_LEAF, _NEAR = -1, -2  # in place of where a far question starts


class Reader:
    """At a question it has a `letter` and its `odds`; at a leaf, a `word`. All are indices."""

    def __init__(self, file: TreeFile, start: int, length: int) -> None:
        self._file, self._weights, self._blank = file, file.weights(), len(file.letters)
        self._asking = self._weights[ASK : ASK + self._blank]
        self._spelling = self._weights[ASK + self._blank : ASK + 2 * self._blank]
        self._cells = [self._blank + 1] + [self._blank] * length + [self._blank + 1]
        self._free = file.order  # the letters not yet asked
        self._start(start)
        self._arrive(self._flag(INNER, 0, 0), 1)

    def follow(self, wanted: list[int]) -> bool:
        """Go to the child whose letter shows in these places, from 1. False if there is none."""
        waiting, passed = [self._edges(self.letter, self.odds, self._far, self._free)], 0
        while waiting:
            for places, start, free in waiting[-1]:
                if len(waiting) == 1 and places == wanted:
                    self._free = free
                    if start >= 0:
                        self._start(start)
                    self._arrive(start != _LEAF, start >= 0)
                    return True
                passed = passed + 1 if len(waiting) > 1 else 1
                if passed > MOST_NEAR:
                    raise damaged("a subtree is too large to pass")
                if start == _LEAF:
                    self._spell(free)
                elif start == _NEAR:
                    letter, odds = self._ask(0, free)
                    waiting.append(self._edges(letter, odds, 0, free))
                    break
            else:
                waiting.pop()
        return False

    def _start(self, start: int) -> None:
        self._at = self._back = start
        self._span, self._code = 1, 0

    def _arrive(self, is_question: bool, far: int) -> None:
        self._far = far
        self.word = [] if is_question else self._spell(self._free)
        self.letter, self.odds = self._ask(far, self._free) if is_question else (0, CERTAIN)

    def _spell(self, free: list[int]) -> list[int]:
        cells, blank, own = self._cells[:], self._blank, self._spelling
        for at, cell in enumerate(cells):
            if cell == blank:
                cells[at] = self._letter(own, cells[at - 1], cells[at + 1], free)
        return cells[1:-1]

    def _ask(self, far: int, free: list[int]) -> tuple[int, int]:
        letter, odds = self._letter(self._asking, self._blank, self._blank, free), 1
        while odds < 16 and self._file.has_odds:
            odds += odds + self._flag(ODDS, odds, far)
        return letter, odds & 15 if odds > 1 else USUAL_ODDS

    def _edges(
        self, letter: int, odds: int, far: int, free: list[int]
    ) -> "Iterator[tuple[list[int], int, list[int]]]":
        """Each edge's places, node and free letters. Its letter is in the cells meanwhile."""
        cells, count, free = self._cells, 0, free[:]
        free.remove(letter)
        weights, decide, blank = self._weights, self._decide, self._blank
        after, before = self._file.before[letter], self._file.after[letter]  # by the neighbour
        blanks = [at for at, cell in enumerate(cells) if cell == blank]
        shape = 8 * far + min(len(blanks), 7)
        if self._flag(MISS, shape, odds == CERTAIN):
            yield [], self._node(0, shape, 0), free
            count = 1
        for at in blanks:
            own = weights[SINGLE + 16 * count + shape]
            if decide(own + after[cells[at - 1]] + before[cells[at + 1]]):
                cells[at] = letter
                yield [at], self._node(1, shape, count), free
                cells[at], count = blank, 2 if count else 1
        while self._flag(MORE, shape, count):
            places: list[int] = []
            group, left = PLACE, len(blanks)
            for at in blanks:
                own, left = weights[group + (left if left < 7 else 7)], left - 1
                if decide(own + after[cells[at - 1]] + before[cells[at + 1]]):
                    cells[at], group = letter, PLACE + (16 if places else 8)
                    places.append(at)
            yield places, self._node(2, shape, count), free
            for at in places:
                cells[at] = blank
            count = 3

    def _node(self, kind: int, shape: int, count: int) -> int:
        """What an edge leads to."""
        if not self._flag(INNER + 20 * kind, shape, count):
            return _LEAF
        if not self._flag(FAR, shape, kind):
            return _NEAR
        is_link = self._flag(LINK, shape, kind)
        digits, distance = 0, 1
        while self._flag(DIGIT, min(digits, 15), is_link):
            digits += 1
            if digits > MOST_DIGITS:
                raise damaged("a distance is too long")
        for _ in range(digits):
            distance += distance + self._decide(EVEN)
        start = self._back - distance
        if start < 0:
            raise damaged("a subtree lies before its start")
        if not is_link:
            self._back = start
        return start

    def _flag(self, row: int, first: int, second: int) -> bool:
        return self._decide(self._weights[row + first] + self._weights[row + 16 + second] + 8)

    def _letter(self, own: bytes, left: int, right: int, free: list[int]) -> int:
        """The first free letter to get a yes. This is the hot spot, so `_decide` is written out."""
        after, before = self._file.after[left], self._file.before[right]
        span, code = self._span, self._code
        for letter in free:
            if span < 256:
                span, code = span << 8, code << 8 | self._byte()
            no = span * NO[own[letter] + after[letter] + before[letter]] >> 14
            if code >= no:
                self._span, self._code = span - no, code - no
                return letter
            span = no
        raise damaged("a tree names no letter")

    def _decide(self, score: int) -> bool:
        span = self._span
        if span < 256:
            span, self._code = span << 8, self._code << 8 | self._byte()
        self._span = no = span * NO[score] >> 14
        if self._code < no:
            return False
        self._span, self._code = span - no, self._code - no
        return True

    def _byte(self) -> int:
        self._at = end = self._at + 1
        if end > self._file.size:
            raise damaged("a tree runs past its end")
        return self._file.data[end - 1 : end][0]
