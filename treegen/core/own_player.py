"""The names of the `player` package, which treegen takes only through this module.

A game's folder is likely to hold a `player.py` of its own. That one keeps the name, and ours is
then loaded under another.
"""

import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from typing import TYPE_CHECKING

PLAYER_FOLDER = Path(__file__).parents[2] / "player"


def _package() -> str:
    source = PLAYER_FOLDER / "__init__.py"
    found = sys.modules["player"].__spec__ if "player" in sys.modules else find_spec("player")
    if found and found.origin and Path(found.origin).resolve() == source.resolve():
        return "player"
    spec = spec_from_file_location("_treegen_player", source)
    assert spec and spec.loader
    sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
    return spec.name


if TYPE_CHECKING:
    from player import *
    from player import files as files
    from player import hints as hints
    from player import treefile as treefile
    from player.boards import *
    from player.cursor import *
    from player.game import *
    from player.hints import hintfile as hintfile
    from player.hints.pairs import LIFTS as LIFTS
    from player.hints.pairs import UNLINKED as UNLINKED
    from player.hints.posterior import word_chances as word_chances
    from player.hints.solver import Hints as Hints
    from player.hints.solver import LetterChance as LetterChance
    from player.hints.solver import PhraseChance as PhraseChance
    from player.hints.solver import SlotAdvice as SlotAdvice
    from player.hints.vocabulary import *
    from player.table import *
    from player.terminal import *
    from player.treefile import *
else:
    _PACKAGE = _package()
    _MODULES = ("", ".cursor", ".table", ".terminal", ".treefile", ".game", ".boards", ".hints")
    _MODULES += (".hints.pairs", ".hints.posterior", ".hints.solver", ".hints.vocabulary")

    def __getattr__(name: str) -> object:
        for module in () if name.startswith("_") else _MODULES:
            if name in (names := vars(import_module(_PACKAGE + module))):
                return names[name]
        if name == "hints":  # importing it has just added it to the package
            return import_module(_PACKAGE + ".hints")
        raise AttributeError(name)
