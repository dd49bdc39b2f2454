"""Play hangman by walking a tree file: `load().guess("_pp__", "pe")`."""

from .files import load
from .game import Game
from .guesser import Player
from .treefile import BoardError, TreeFileError

__all__ = ["BoardError", "Game", "Player", "TreeFileError", "load"]
