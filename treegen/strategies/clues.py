"""Moved to grow."""

from treegen.strategies.grow import REPEAT, find_clues

__all__ = ["REPEAT", "find_clues"]
