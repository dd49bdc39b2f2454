"""Play a list of secrets with the tree or a live solver."""

from typing import Any

import player
from player import files
from player.treefile import TreeFile
from treegen.building.options import SOLVERS, Progress, no_progress
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Lexicon
from treegen.format.container import Contents, Source, unpack
from treegen.format.metadata import read_metadata
from treegen.playing.live.dictionary import Dictionary
from treegen.playing.live.entropy import EntropySolver
from treegen.playing.live.likeliest import HintSolver
from treegen.playing.live.word_attack import WordAttack
from treegen.playing.referee import Guesser, TreeGuesser, play
from treegen.wordlist import Secrets, as_lexicon, read_secrets, read_words
from treegen.wordlist import Source as ListSource


def evaluate(
    file: Source,
    secrets: ListSource | Secrets,
    *,
    lives: int | None = None,
    solver: str = "tree",
    words: Lexicon | ListSource | None = None,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """The figures of `treegen eval --json`. `words` is the list that a live solver searches."""
    data = files.read(file)
    contents = unpack(data)
    lives = read_metadata(contents.meta).choose_lives(lives)
    if not isinstance(secrets, Secrets):
        secrets = read_secrets(secrets, contents.alphabet)
    guesser, weights = _guesser(solver, data, contents, words), secrets.weights
    misses = {}
    for secret in weights:
        misses[secret] = play(guesser, secret).misses
        (progress or no_progress)("playing", len(misses) / len(weights), "")
    won = [secret for secret in weights if misses[secret] < lives]
    total = sum(weights.values())
    return {
        "solver": solver,
        "lives": lives,
        "games": len(weights),
        "skipped": secrets.skipped,
        "win_rate": round(sum(weights[secret] for secret in won) / total, 6),
        "share_of_words_won": round(len(won) / len(weights), 6),
        "mean_misses": round(
            sum(weights[secret] * misses[secret] for secret in weights) / total, 6
        ),
        "worst_misses": max(misses.values()),
    }


def _guesser(
    solver: str, data: bytes, contents: Contents, words: Lexicon | ListSource | None
) -> Guesser:
    if solver not in SOLVERS:
        raise TreegenError(f"unknown solver {solver!r}; choose from {', '.join(SOLVERS)}")
    if solver == "tree":
        if words is not None:
            raise TreegenError("--words is the list for a live solver: choose one with --solver")
        return TreeGuesser(player.load(data))
    lexicon = _list_of(contents, solver) if words is None else words
    dictionary = Dictionary(as_lexicon(lexicon, contents.alphabet))
    if solver == "hint":
        return HintSolver(dictionary, TreeFile(data))
    return EntropySolver(dictionary) if solver == "entropy" else WordAttack(dictionary)


def _list_of(contents: Contents, solver: str) -> Lexicon:
    """The default list if the file came from it, as its credit shows; else the file's own words."""
    meta = read_metadata(contents.meta)
    if meta.credit:
        return read_words(
            language=meta.language,
            alphabet=contents.alphabet,
            split_phrases=solver != "entropy",
        )
    if meta.is_pruned():
        raise TreegenError("a pruned file lacks some of its words: give the solver --words LIST")
    from treegen.playing.replay import words_in

    return words_in(contents)
