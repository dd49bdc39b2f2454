"""The referee, the compiled replay, the live solvers, and advice for a person."""

SOLVERS = ("tree", "entropy", "hint", "word-attack")
