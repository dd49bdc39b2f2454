"""Each exported player as a program that answers lines of text."""

import shutil
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import player
import treegen
from benchmarks.embedding import run
from tests.toolchains import tool
from treegen.format.container import coded_in, pack
from treegen.format.opened import open_file
from treegen.playing.referee import TreeGuesser, play

DRIVERS = Path(__file__).with_name("drivers")
TREES = Path(__file__).parents[3] / "trees"
GOLDEN = TREES.parent / "tests/golden"
STEP = 2654435761
STRICT = ["-Wall", "-Wextra", "-Werror", "-pedantic"]


@cache
def converted(path):
    """A file of any version, as an export carries it."""
    file = open_file(path)
    return file.repacked(file.contents.meta, dict.fromkeys(file.contents.trees))


MIX = converted(GOLDEN / "mix.msgpack")


class Driver:
    def __init__(self, target, file, folder, flags=()):
        treegen.export(file, target, folder)
        self.folder = folder
        if target == "c":
            sources = [DRIVERS / "driver.c", "hangman.c"]
            run(tool("gcc"), "-O1", "-I.", *flags, *sources, "-o", "driver", folder=folder)
            self.command = [folder / "driver"]
        elif target == "js":
            self.command = [tool("node"), shutil.copy(DRIVERS / "driver.mjs", folder)]
        else:
            # -S leaves out site-packages, so the export has to stand alone.
            python = [sys.executable, "-S"] if target == "python" else [tool("micropython")]
            self.command = [*python, shutil.copy(DRIVERS / "driver.py", folder)]

    def ask(self, data, mode, lines, alphabet=None, seed="", step=STEP):
        """A seed is the first line's, and rises by `step` with each."""
        path = self.folder / "asked.msgpack"
        path.write_bytes(data)
        alphabet = alphabet or player.Player(data).alphabet
        text = "".join(line + "\n" for line in lines)
        return run(*self.command, path, alphabet, mode, str(seed), str(step), text=text).split(
            "\n"
        )[:-1]


def seed_of(line):
    return line * STEP % 2**32


def padded(data, size):
    """Zeros after the first tree push the others towards the end of a file of this size."""
    file = open_file(data)
    coded = coded_in(file.view)
    length, first = min(coded.lengths.items())

    def packed(zeros):
        lengths = {**coded.lengths, length: first._replace(streams=first.streams + bytes(zeros))}
        return pack(replace(file.contents, meta={}), coded._replace(lengths=lengths))

    guess = size - len(packed(0))
    return packed(guess + size - len(packed(guess)))


def reference_guesses(data, secrets):
    guesser = TreeGuesser(player.load(data))
    return [play(guesser, secret).guesses for secret in secrets]


def console_games(data, secrets):
    """What a user types into an example for these games, and the guesses that it should make."""
    typed, guesses = [], reference_guesses(data, secrets)
    for secret, letters in zip(secrets, guesses, strict=True):
        for turn in range(len(letters) + 1):
            board = "".join(char if char in " " + letters[:turn] else "_" for char in secret)
            typed.append("" if turn and letters[turn - 1] not in secret else board)
    return "".join(line + "\n" for line in typed), "".join(guesses)


def guesses_in(output):
    return "".join(line.split("Guess: ")[1] for line in output.splitlines() if "Guess: " in line)
