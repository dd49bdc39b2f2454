"""Moved."""

from .game import Player as Player
