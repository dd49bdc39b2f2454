"""Counts, shares and lengths, as every message and view writes them."""

from collections.abc import Iterable

UNKNOWN = "?"
_PLURALS = {"entry": "entries", "guess": "guesses", "life": "lives", "miss": "misses"}


def counted(count: int, one: str, many: str = "") -> str:
    """Such as 1 word and 1,000 lives. `many` is for the plural of a phrase."""
    return f"{count:,} {one if count == 1 else many or _PLURALS.get(one, one + 's')}"


def percent(share: float | None) -> str:
    """Rounding never turns some into none, or most into all."""
    if share is None:
        return UNKNOWN
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"


def ranges(numbers: Iterable[int], between: str = ", ") -> str:
    """The numbers in order, with runs as ranges: 3, 5-8."""
    rising = sorted(numbers)
    starts = [n for n in rising if n - 1 not in rising]
    ends = [n for n in rising if n + 1 not in rising]
    return between.join(f"{a}" if a == b else f"{a}-{b}" for a, b in zip(starts, ends, strict=True))
