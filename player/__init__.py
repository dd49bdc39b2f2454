"""Play hangman by walking a tree file: `load().guess("_pp__", "pe")`."""

from .core import Player
from .errors import BoardError, TreeFileError
from .files import load
from .game import Game

__all__ = ["BoardError", "Game", "Player", "TreeFileError", "load"]
