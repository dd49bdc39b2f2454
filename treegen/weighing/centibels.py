"""Moved to core/."""

from treegen.core.centibels import Integers

__all__ = ["Integers"]
