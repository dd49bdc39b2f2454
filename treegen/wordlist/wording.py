"""Put users' text and counts into notes and errors."""

from collections.abc import Sequence

EXAMPLES = 3


def printable(text: str) -> str:
    """The text with anything that a terminal might act on escaped."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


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
