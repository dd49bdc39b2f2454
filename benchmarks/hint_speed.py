"""The hint solver's speed, as ratios to hangman-solver-rs and to the plain player.

Run by itself, it times only advice on long blank boards.
"""

import json
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence

import hangman_solver

import player
from player.hints import load
from player.hints.slots import MAX_BLANK_WORDS

_FIRST_BOARDS = (
    "_angaroo",
    "________",
    "_eanut butter",
    "_____ _______",
    "___ _____ __ ____ ______",
)
_HALF_WAY = "eatoinsr"
_STARTS = 5
# A child's peak memory starts from its parent's, so a small parent starts the command.
_TIMER = """import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""

State = tuple[str, str]  # a board, and the guessed letters


def print_speeds(words: Sequence[str], phrases: Sequence[str]) -> None:
    """`phrases` have five words each."""
    hints = load()
    lone, several = _states(words), _states(phrases)

    def rival(board: str, guessed: str) -> object:
        missed = [letter for letter in guessed if letter not in board]
        return hangman_solver.solve(board, missed, hangman_solver.Language.En, 1)

    theirs = _seconds(rival, lone)
    print(
        "Boards", "Count", "Median, µs", "Mean, µs", "Times the rival's median, and mean", sep="\t"
    )
    for name, seconds in {
        "hangman-solver-rs, a word": theirs,
        "hints, a word": _seconds(hints.guess, lone),
        "hints, five words": _seconds(hints.guess, several),
    }.items():
        averages = statistics.median, statistics.mean
        micros = (f"{average(seconds) * 1e6:.0f}" for average in averages)
        ratios = (f"{average(seconds) / average(theirs):.2f}" for average in averages)
        print(name, len(seconds), *micros, *ratios, sep="\t")

    print("Words on the board", "Median µs for each word", sep="\t")
    for count in 1, 2, 4, 8, 16:
        secrets = [" ".join(random.Random(n).choices(phrases, k=count)) for n in range(15)]
        longer = [(player.load().board(secret, _HALF_WAY), _HALF_WAY) for secret in secrets]
        _seconds(hints.guess, longer)
        each = statistics.median(_seconds(hints.guess, longer)) / (5 * count)
        print(5 * count, f"{each * 1e6:.0f}", sep="\t")

    print("First answer to", "ms", "Times the plain player's", "MB", sep="\t")
    for board in _FIRST_BOARDS:
        runs = [(_first(board), _first(board, "--hints")) for _ in range(_STARTS)]
        (plain, _), (taken, megabytes) = map(min, zip(*runs, strict=True))
        print(board, f"{taken * 1e3:.0f}", f"{taken / plain:.1f}", f"{megabytes:.0f}", sep="\t")


def _states(secrets: Iterable[str]) -> list[State]:
    """Every board of the games that a second solver plays for these secrets."""
    hints, referee, states = load(), player.load(), []
    for secret in secrets:
        guessed = ""
        while letter := hints.guess(board := referee.board(secret, guessed), guessed):
            states.append((board, guessed))
            guessed += letter
    return states


def _seconds(solve: Callable[[str, str], object], states: Iterable[State]) -> list[float]:
    """Each board is solved once, so the time to read and index the file is in there too."""
    found = []
    for state in states:
        started = time.perf_counter()
        solve(*state)
        found.append(time.perf_counter() - started)
    return found


def _first(board: str, *options: str) -> tuple[float, float]:
    """The seconds and megabytes that a new process takes to answer."""
    command = [sys.executable, "-m", "player", "--json", *options]
    request = json.dumps({"state": board, "guessed": ""})
    output = subprocess.check_output(
        [sys.executable, "-c", _TIMER, *command], input=request, text=True
    )
    seconds, peak = map(float, output.split())
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e3)


def print_blank_boards() -> None:
    print("Advice, from a new solver, for blank words", "ms", sep="\t")
    for lengths in [7] * 10, [3, 5, 4, 7, 2, 3, 6, 8, 4, 5], [7] * MAX_BLANK_WORDS:
        (seconds,) = _seconds(load().advise, [(" ".join("_" * n for n in lengths), "")])
        print(lengths, f"{seconds * 1e3:.0f}", sep="\t")


if __name__ == "__main__":
    print_blank_boards()
