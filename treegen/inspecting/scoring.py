"""How files play a list of secrets: the results of `treegen eval`, `rate` and `compare`."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from operator import call
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from treegen.core.errors import TreegenError
from treegen.core.jit import in_parallel
from treegen.core.lexicon import Lexicon
from treegen.core.progress import Progress, no_progress
from treegen.format.opened import FileSource, OpenFile, open_file
from treegen.measuring.histograms import Histogram, Score
from treegen.playing.lists import (
    PHRASE,
    known_words,
    lengths_of,
    of_lengths,
    open_files,
    secrets_for,
    widest,
)
from treegen.playing.referee import play
from treegen.playing.replay import Replays, play_all
from treegen.playing.solvers import HintChoice, live_solver
from treegen.setting.people import familiar_words, has_own_list, vocabulary_of, win_chances
from treegen.weighing import Part, Secrets, Source, combine

MAX_FILES = 26  # each is shown as a letter
MOSTLY = 0.5
"""A mix is said to win a secret that it wins with at least this chance."""


class Evaluation(Score):
    solver: str
    lives: int
    games: int
    skipped: int


def evaluate(
    file: FileSource,
    secrets: Source | Secrets | None,
    *,
    lives: int | None = None,
    solver: str = "tree",
    words: Lexicon | Source | None = None,
    hints: HintChoice = None,
    progress: Progress | None = None,
) -> Evaluation:
    """The figures of `treegen eval --json`.

    `words` is the list that a live solver searches, and `hints` a hint file for the hint solver.
    """
    if hints is not None and solver != "hint":
        raise TreegenError("--hints is for --solver hint")
    file, progress = open_file(file), progress or no_progress
    lives = file.meta.choose_lives(lives)
    weights, _, skipped = secrets_for(file, known_words(file) if secrets is None else secrets)
    if solver == "tree":
        if words is not None:
            raise TreegenError("--words is the list for a live solver: choose one with --solver")
        games = play_all(file, list(weights), progress)
        rows, chances, misses = games.secret, games.chance, games.misses
    else:
        guesser, rows = live_solver(solver, file, words, hints), np.arange(len(weights))
        chances, misses = np.ones_like(rows), np.zeros(len(rows), np.uint8)
        for at, secret in enumerate(weights):
            misses[at] = play(guesser, secret).misses
            progress("playing", (at + 1) / len(weights), "")
    score = Histogram.of(misses, np.array([*weights.values()])[rows], chances).score(lives)
    return {"solver": solver, "lives": lives, "games": len(weights), "skipped": skipped, **score}


class Rated(TypedDict):
    word: str
    misses: float
    depth: float
    won: bool
    in_tree: bool
    length: int
    weight: int
    win_chance: float
    human_win_chance: float | None


class Rating(TypedDict):
    lives: int
    skipped: int
    part: str | None
    words: list[Rated]


def rate(
    file: FileSource,
    secrets: Secrets | Lexicon | Source | None = None,
    *,
    lives: int | None = None,
    lengths: Iterable[int] | None = None,
) -> Rating:
    """What `treegen rate --json` prints, the hardest first. By default, the file's own words."""
    file = open_file(file)
    lives = file.meta.choose_lives(lives)
    wanted = None if lengths is None else set(lengths)
    vocabulary, part, origin = vocabulary_of(file), None, file.meta.provenance
    if secrets is None and vocabulary and (has_own_list(file) or (origin and origin.top)):
        secrets = known_words(file)
        part = "in_tree" if file.meta.is_pruned() and not (origin and origin.can_reread) else None
    elif secrets is None:  # most of a whole built-in list's entries are words that nobody would set
        secrets, part = familiar_words(vocabulary, wanted), "familiar"
    secrets = secrets_for(file, secrets)
    words = list(of_lengths(secrets.weights, file.alphabet.letters, wanted))
    games, human = play_all(file, words), win_chances(vocabulary, words, lives)
    means = map(games.mean, (games.misses, games.depth, games.in_tree, games.misses < lives))
    rows = [
        Rated(
            word=word,
            misses=misses,
            depth=depth,
            won=chance >= MOSTLY,
            in_tree=bool(in_tree),
            length=len(word),
            weight=secrets.weights[word],
            win_chance=chance,
            human_win_chance=human.get(word),
        )
        for word, misses, depth, in_tree, chance in zip(words, *map(_rounded, means), strict=True)
    ]
    rows.sort(key=lambda row: (row["win_chance"], -row["misses"], -row["depth"], row["word"]))
    return {"lives": lives, "skipped": secrets.skipped, "part": part, "words": rows}


class Compared(TypedDict):
    file: str
    file_bytes: int
    strategy: str | None


class Result(Score):
    in_tree: int


class Group(TypedDict):
    secrets: int
    results: list[Result]


class Change(TypedDict):
    word: str
    weight: int
    misses: list[float]
    win_chances: list[float]


class Comparison(TypedDict):
    lives: int
    files: list[Compared]
    own_words: bool
    weighted: bool
    skipped: int
    lengths: dict[str, Group]
    all: Group
    changed: list[Change]


def compare(
    files: Iterable[FileSource],
    secrets: Secrets | Lexicon | Source | None = None,
    *,
    lives: int | None = None,
    lengths: Iterable[int] | None = None,
) -> Comparison:
    """What `treegen compare --json` prints. The secrets are by default the files' own words."""
    files = open_files(files, 2, MAX_FILES)
    lives, own = files[0].meta.choose_lives(lives), secrets is None
    secrets = secrets_for(widest(files), _own_secrets(files) if secrets is None else secrets)
    letters = "".join({letter for file in files for letter in file.alphabet.letters})
    weights = asked = of_lengths(secrets.weights, letters, lengths)
    if foreign := {char for char in letters for file in files if char not in file.view.plays_as}:
        weights = {secret: n for secret, n in asked.items() if foreign.isdisjoint(secret)}
    if not (words := list(weights)):
        raise TreegenError("no secret can be spelt in the alphabet of every file")
    weight, sizes = np.fromiter(weights.values(), np.int64), np.array(lengths_of(words, letters))
    games = in_parallel(lambda file: play_all(file, _respelt(words, letters, file)), files, None)

    def group(rows: NDArray[np.bool_]) -> Group:
        results = []
        for some in (played.take(rows[played.secret]) for played in games):
            score = Histogram.of(some.misses, weight[some.secret], some.chance).score(lives)
            results.append(Result(**score, in_tree=int(some.in_tree.sum())))
        return {"secrets": int(rows.sum()), "results": results}

    present = np.flatnonzero(np.bincount(sizes)).tolist()
    return {
        "lives": lives,
        "files": [
            {"file": file.path, "file_bytes": len(file.data), "strategy": file.meta.strategy}
            for file in files
        ],
        "own_words": own,
        "weighted": bool(weight.min() < weight.max()),
        "skipped": secrets.skipped + len(asked) - len(words),
        "lengths": {"phrases" if n == PHRASE else str(n): group(sizes == n) for n in present},
        "all": group(np.full(len(words), True)),
        "changed": _changed(words, weight, games, lives),
    }


def _respelt(words: list[str], letters: str, file: OpenFile) -> list[str]:
    """In the letters of a file that folds some of another's."""
    folds = {ord(c): file.view.plays_as.get(c) for c in letters if c not in file.view.index}
    return "\n".join(words).translate(folds).split("\n") if folds else words


def _changed(
    words: Sequence[str], weights: NDArray[np.int64], games: Sequence[Replays], lives: int
) -> list[Change]:
    """The secrets that one file wins and another loses: the heaviest, then the widest swing."""
    misses = np.stack([played.mean(played.misses) for played in games], axis=1)
    chances = np.stack([played.mean(played.misses < lives) for played in games], axis=1)
    rows = np.flatnonzero((chances.min(axis=1) < MOSTLY) & (chances.max(axis=1) >= MOSTLY))
    rows = rows[np.lexsort((-np.ptp(misses[rows], axis=1), -weights[rows]))]
    columns = map(_rounded, (rows, weights[rows], misses[rows], chances[rows]))
    return [
        Change(word=words[row], weight=weight, misses=each, win_chances=chance)
        for row, weight, each, chance in zip(*columns, strict=True)
    ]


def _rounded(values: NDArray[Any]) -> Any:
    return values.round(6).tolist()


def _own_secrets(files: Sequence[OpenFile]) -> Lexicon:
    """The files' own lists in equal shares, each read from the file that knows it best."""
    rising = sorted(files, key=lambda file: (bool(file.meta.provenance), file.meta.in_tree() or 0))
    one_each = {file.meta.fingerprint or file.data: file for file in rising}.values()
    work: list[Callable[[], Any]] = [partial(known_words, file) for file in one_each]
    work += [partial(dict, file.contents.trees) for file in files]  # decode for the games meanwhile
    if not (lists := [words for words in in_parallel(call, work, None)[: len(one_each)] if words]):
        raise TreegenError("there is no word in the trees, so give a list of secrets")
    return lists[0] if len(lists) == 1 else combine([Part()] * len(lists), lists)
