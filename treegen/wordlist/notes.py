"""Put users' text and counts into notes and errors."""

from collections.abc import Sequence

from player.terminal import printable

EXAMPLES = 3


def ranges(numbers: Sequence[int]) -> list[str]:
    """Rising numbers, with runs as ranges: 3, 5-8."""
    starts = [n for n in numbers if n - 1 not in numbers]
    ends = [n for n in numbers if n + 1 not in numbers]
    return [f"{a}" if a == b else f"{a}-{b}" for a, b in zip(starts, ends, strict=True)]


def quote(text: str) -> str:
    return f'"{printable(text[:40])}{"..." if len(text) > 40 else ""}"'


def number_of(count: int, noun: str) -> str:
    plural = noun[:-1] + "ies" if noun.endswith("ry") else noun + "s"
    return f"{count:,} {noun if count == 1 else plural}"


def examples(texts: Sequence[str], count: int) -> str:
    """The first few of `count` texts."""
    return ", ".join(map(quote, texts[:EXAMPLES])) + (", ..." if count > EXAMPLES else "")


def skipped(count: int, noun: str, reason: str, texts: Sequence[str]) -> tuple[str, ...]:
    """A note on what was skipped, if anything was."""
    if not count:
        return ()
    return (f"skipped {number_of(count, noun)} {reason}: {examples(texts, count)}",)
