"""Expand a hangman solver into decision trees. docs/api.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING

import player

if not hasattr(player, "TreeFileError"):  # a game's folder is likely to hold a player.py
    raise ImportError(f"{player.__file__} hides the `player` package that treegen needs: rename it")

if TYPE_CHECKING:
    from treegen.building.driver import BuildInterrupted as BuildInterrupted
    from treegen.building.driver import build as build
    from treegen.core.errors import TreegenError as TreegenError
    from treegen.core.saving import save as save
    from treegen.exporting import export as export
    from treegen.hinting import build_hints as build_hints
    from treegen.inspecting.explanation import explain as explain
    from treegen.inspecting.page.report import report as report
    from treegen.inspecting.scoring import compare as compare
    from treegen.inspecting.scoring import evaluate as evaluate
    from treegen.inspecting.scoring import rate as rate
    from treegen.inspecting.subtree import to_networkx as to_networkx
    from treegen.measuring.statistics import stats as stats
    from treegen.measuring.verification import verify as verify
    from treegen.playing.advice import hint as hint
    from treegen.setting import draw as draw
    from treegen.weighing import Part as Part
    from treegen.weighing import read_words as read_words

# Each name is imported on first use, since numpy and numba take most of a short command's time.
_HOMES = {
    "BuildInterrupted": "building.driver",
    "Part": "weighing",
    "TreegenError": "core.errors",
    "build": "building.driver",
    "build_hints": "hinting",
    "compare": "inspecting.scoring",
    "draw": "setting",
    "evaluate": "inspecting.scoring",
    "explain": "inspecting.explanation",
    "export": "exporting",
    "hint": "playing.advice",
    "rate": "inspecting.scoring",
    "read_words": "weighing",
    "report": "inspecting.page.report",
    "save": "core.saving",
    "stats": "measuring.statistics",
    "to_networkx": "inspecting.subtree",
    "verify": "measuring.verification",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'treegen' has no attribute {name!r}")
    return getattr(import_module(f"treegen.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
