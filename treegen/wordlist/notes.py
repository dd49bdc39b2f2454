"""Put users' text and counts into notes and errors."""

from collections.abc import Sequence

from player.terminal import printable
from treegen.core.wording import counted

EXAMPLES = 3


def quote(text: str) -> str:
    return f'"{printable(text[:40])}{"..." if len(text) > 40 else ""}"'


def examples(texts: Sequence[str], count: int = 0, most: int = EXAMPLES) -> str:
    """The first few texts. `count` is how many there are, if these are not all."""
    return ", ".join(map(quote, texts[:most])) + (", ..." if (count or len(texts)) > most else "")


def skipped(noun: str, reason: str, texts: Sequence[str], count: int = 0) -> tuple[str, ...]:
    """A note on what was skipped, if anything was."""
    note = f"skipped {counted(count or len(texts), noun)} {reason}: {examples(texts, count)}"
    return (note,) if texts else ()
