"""Hints from the whole board: `load().guess("hot _og")`. docs/hints.md describes the model.

Unlike the player, this searches a word list, so nothing imports it unless a user asks for hints.
"""

from .hintfile import HintFileError
from .solver import Advice, Doubt, Hints, load

__all__ = ["Advice", "Doubt", "HintFileError", "Hints", "load"]
