"""Solvers that search a word list during the game, which the player never does."""

SOLVERS = ("tree", "entropy", "hint", "word-attack")
