"""Play a list of secrets with the tree or a live solver."""

import numpy as np

from treegen.core.errors import TreegenError
from treegen.core.lexicon import Lexicon
from treegen.core.progress import Progress, no_progress
from treegen.format.opened import FileSource, open_file
from treegen.hinting import HintSource
from treegen.measuring.histograms import Histogram, Score
from treegen.playing.referee import play
from treegen.playing.solvers import live_solver
from treegen.wordlist import Secrets, Source, read_secrets


class Evaluation(Score):
    solver: str
    lives: int
    games: int
    skipped: int


def evaluate(
    file: FileSource,
    secrets: Source | Secrets,
    *,
    lives: int | None = None,
    solver: str = "tree",
    words: Lexicon | Source | None = None,
    hints: HintSource | None = None,
    progress: Progress | None = None,
) -> Evaluation:
    """The figures of `treegen eval --json`.

    `words` is the list that a live solver searches, and `hints` a hint file for the hint solver.
    """
    if hints is not None and solver != "hint":
        raise TreegenError("--hints is for --solver hint")
    file, progress = open_file(file), progress or no_progress
    lives = file.meta.choose_lives(lives)
    if not isinstance(secrets, Secrets):
        secrets = read_secrets(secrets, file.alphabet)
    weights = secrets.weights
    if solver == "tree":
        from treegen.playing.replay import play_all

        if words is not None:
            raise TreegenError("--words is the list for a live solver: choose one with --solver")
        misses = play_all(file, list(weights), progress).misses
    else:
        guesser, misses = live_solver(solver, file, words, hints), np.zeros(len(weights), np.uint8)
        for at, secret in enumerate(weights):
            misses[at] = play(guesser, secret).misses
            progress("playing", (at + 1) / len(weights), "")
    score = Histogram.of(misses, np.array(list(weights.values()), np.int64)).score(lives)
    games, skipped = len(weights), secrets.skipped
    return {"solver": solver, "lives": lives, "games": games, "skipped": skipped, **score}
