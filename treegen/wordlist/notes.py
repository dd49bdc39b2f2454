"""Put users' text and counts into notes and errors."""

from collections.abc import Sequence

from treegen.core.own_player import printable
from treegen.core.wording import counted

EXAMPLES = 3


def quote(text: str) -> str:
    return f'"{printable(text[:40])}{"..." if len(text) > 40 else ""}"'


def examples(texts: Sequence[str], count: int) -> str:
    """The first few of `count` texts."""
    return ", ".join(map(quote, texts[:EXAMPLES])) + (", ..." if count > EXAMPLES else "")


def skipped(count: int, noun: str, reason: str, texts: Sequence[str]) -> tuple[str, ...]:
    """A note on what was skipped, if anything was."""
    if not count:
        return ()
    return (f"skipped {counted(count, noun)} {reason}: {examples(texts, count)}",)
