"""Expand a hangman solver into decision trees. docs/api.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from treegen.building import BuildInterrupted as BuildInterrupted
    from treegen.building import build as build
    from treegen.errors import TreegenError as TreegenError
    from treegen.evaluation import evaluate as evaluate
    from treegen.exporting import export as export
    from treegen.figures import stats as stats
    from treegen.inspection.graph import to_networkx as to_networkx
    from treegen.live.hints import hint as hint
    from treegen.saving import save as save
    from treegen.verification import verify as verify
    from treegen.wordlist import read_words as read_words

# Each name is imported on first use, since numpy and numba take most of a short command's time.
_HOMES = {
    "BuildInterrupted": "building",
    "TreegenError": "errors",
    "build": "building",
    "evaluate": "evaluation",
    "export": "exporting",
    "hint": "live.hints",
    "read_words": "wordlist",
    "save": "saving",
    "stats": "figures",
    "to_networkx": "inspection.graph",
    "verify": "verification",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'treegen' has no attribute {name!r}")
    return getattr(import_module(f"treegen.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
