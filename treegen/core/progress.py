"""How long work tells its caller where it has got to."""

from collections.abc import Callable

Progress = Callable[[str, float | None, str], None]
"""Told the stage of the work, the share of it done if that is known, and a remark."""


def no_progress(stage: str, done: float | None, remark: str) -> None:
    """The Progress of a caller who wants none."""


compile_listeners: list[Callable[[], None]] = []
"""The last is called, from any thread, before a kernel is compiled."""
