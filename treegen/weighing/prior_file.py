"""Moved to chosen.py."""

from treegen.weighing.chosen import Prior, load_prior

__all__ = ["Prior", "load_prior"]
