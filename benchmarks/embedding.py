"""Measure the embedded players: code, state and stack sizes, and the speed of C guesses.

Run `python benchmarks/embedding.py`. It needs the toolchains of .ci/toolchains and the `bench`
dependency group.
"""

import gzip
import random
import re
import subprocess
import tempfile
import time
from heapq import nlargest
from pathlib import Path
from typing import NamedTuple

import player
import treegen
from treegen.playing.referee import play

HERE = Path(__file__).parent
ROOT = HERE.parent
C_PLAYER = ROOT / "player" / "c"
BUILDS = {
    "words only": ["-DHANGMAN_PHRASES=0", "-DHANGMAN_TABLE=0"],
    "words and table": ["-DHANGMAN_PHRASES=0"],
    "words and phrases": ["-DHANGMAN_TABLE=0"],
    "full": [],
}
EXTRAS = ["-DHANGMAN_MIX=1", "-DHANGMAN_MARKS=1"]
CORTEX_M0 = ["arm-none-eabi-gcc", "-mcpu=cortex-m0", "-mthumb", "-Os"]
ATMEGA328P = ["avr-gcc", "-mmcu=atmega328p", "-Os"]
SPEED_WORDS = 500
AVR_HERTZ = 16_000_000


class Footprint(NamedTuple):
    code: int  # with the helpers that it takes from libgcc and libc
    globals: int
    state: int


class Sketch(NamedTuple):
    elf: Path
    flash: int
    code: int  # the flash without the file
    flash_limit: int  # what the bootloader leaves
    globals: int


def run(*command: str | Path, folder: Path | None = None, text: str = "") -> str:
    done = subprocess.run(command, cwd=folder, input=text, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise RuntimeError(f"{command[0]} ended with {done.returncode}:\n{done.stderr}")
    return done.stdout


def footprint(compiler: list[str], flags: list[str], folder: Path) -> Footprint:
    """The whole player, linked with nothing discarded."""
    gcc = [*compiler, "-std=c99", f"-I{C_PLAYER}", *flags]
    link = ["-nostartfiles", "-Wl,-e,hangman_open", "-o", "player.elf"]
    run(*gcc, C_PLAYER / "hangman.c", *link, folder=folder)
    (folder / "state.c").write_text('#include "hangman.h"\nhangman_player state = {0};\n', "utf-8")
    run(*gcc, "-c", "state.c", folder=folder)
    size = compiler[0].replace("gcc", "size")
    code, data, bss = map(int, run(size, folder / "player.elf").splitlines()[1].split()[:3])
    state = int(run(size, folder / "state.o").splitlines()[1].split()[3])
    return Footprint(code, data + bss, state)


def cortex_stack(flags: list[str], folder: Path) -> int:
    """The deepest chain of frames in GCC's call graph."""
    run(*CORTEX_M0, *flags, "-fcallgraph-info=su", "-c", C_PLAYER / "hangman.c", folder=folder)
    graph = (folder / "hangman.ci").read_text("utf-8")
    frames = dict(re.findall(r'title: "([^"]+)" label: "[^"]*?(\d+) bytes \(static\)', graph))
    calls = re.findall(r'sourcename: "([^"]+)" targetname: "([^"]+)"', graph)

    def depth(function: str) -> int:
        below = (depth(callee) for caller, callee in calls if caller == function)
        return int(frames.get(function, 0)) + max(below, default=0)

    return max(map(depth, frames))


def build_sketch(
    file: Path | bytes, folder: Path, board: str = "uno", name: str = "Console"
) -> Sketch:
    """Export for Arduino, and compile the example with Debian's core."""
    treegen.export(file, "arduino", folder / "libraries")
    (folder / "build").mkdir()
    report = run(
        *("arduino-builder", "-compile", "-fqbn", f"arduino:avr:{board}", "-tools", "/usr/bin"),
        *("-hardware", "/usr/share/arduino/hardware", "-hardware", "/usr/share/arduino-builder"),
        # The core's WString.cpp needs this macro, which Debian's avr-g++ 5 defines only for C.
        "-prefs=compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__",
        *("-libraries", folder / "libraries", "-build-path", folder / "build"),
        folder / f"libraries/hangman/examples/{name}/{name}.ino",
    )
    flash, limit, variables = map(int, re.findall(r"(\d+) bytes", report)[:3])
    header = (folder / "libraries/hangman/src/hangman.h").read_text("utf-8")
    data = int(re.findall(r"DATA_SIZE (\d+)", header)[0])
    return Sketch(folder / f"build/{name}.ino.elf", flash, flash - data, limit, variables)


def simulate(chip: str, elf: Path, typed: str) -> str:
    """What firmware writes to its serial port in simavr, each line after "> "."""
    simulator, image = elf.with_name("simulator"), elf.with_suffix(".bin")
    run("gcc", "-O2", HERE / "embedding_simulator.c", "-lsimavr", "-o", simulator)
    run("avr-objcopy", "-O", "binary", elf, image)
    return run(simulator, chip, image, text=typed)


def slowest_on_avr(
    file: Path | bytes, secrets: list[str], folder: Path, timed: int = 20
) -> tuple[float, float]:
    """Seconds for the slowest guess at 16 MHz: in a running game, and from a board alone.

    The host plays every game, and simavr times those whose guesses read the most bytes.
    """
    treegen.export(file, "c", folder)
    sources = ["-I.", str(HERE / "embedding_slowest.c"), "hangman.c", "hangman_data.c"]
    run("gcc", "-O2", "-DHANGMAN_READ=counted_read", *sources, "-o", "count", folder=folder)
    lines = run(folder / "count", text="\n".join(secrets)).splitlines()
    reads = dict(zip(secrets, ([*map(int, line.split())] for line in lines), strict=True))
    worst = {s for way in (0, 1) for s in nlargest(timed, reads, key=lambda s: reads[s][way])}
    # The ATmega644 has the 328P's core, and room for printf.
    run("avr-gcc", "-mmcu=atmega644", "-Os", *sources, "-o", "time.elf", folder=folder)
    output = simulate("atmega644", folder / "time.elf", "".join(s + "\n" for s in worst))
    ticks = zip(*re.findall(r"> (\d+) (\d+)", output), strict=True)
    running, stateless = (max(map(int, way)) * 1024 / AVR_HERTZ for way in ticks)
    return running, stateless


def flash_for_words(file: Path | bytes, folder: Path) -> int:
    """What a file and the player of running games, with its table, take of an ATmega328P."""
    treegen.export(file, "c", folder)
    data = (folder / "hangman.msgpack").stat().st_size
    return data + footprint(ATMEGA328P, BUILDS["words and table"], folder).code


def built_in_words() -> list[str]:
    listed = treegen.read_words(None)
    return [
        word for own in listed.by_length.values() for word in listed.alphabet.decode(own.letters)
    ]


def gzipped_module() -> int:
    return len(gzip.compress((ROOT / "player/js/hangman.js").read_bytes()))


def boards_of(guesser: player.Player, secret: str) -> list[tuple[str, list[str]]]:
    """The board and the missed letters before each guess of a game."""
    guesses = play(guesser, secret).guesses
    return [
        (
            "".join(char if char in guesses[:turn] else "_" for char in secret),
            [letter for letter in guesses[:turn] if letter not in secret],
        )
        for turn in range(len(guesses))
    ]


def seconds_per_guess(file: Path, folder: Path) -> tuple[float, float]:
    """For C and for `hangman_solver.solve`, on the boards of the same games, in CPU time."""
    import hangman_solver

    secrets = random.Random(0).sample(built_in_words(), SPEED_WORDS)
    guesser = player.load(file)
    boards = [board for secret in secrets for board in boards_of(guesser, secret)]

    treegen.export(file, "c", folder)
    sources = [str(HERE / "embedding_speed.c"), "hangman.c", "hangman_data.c"]
    run("gcc", "-O2", "-I.", *sources, "-o", "speed", folder=folder)
    guesses, seconds = run(folder / "speed", "100", text="\n".join(secrets)).split()
    if int(guesses) != len(boards):
        raise RuntimeError("the C player did not play the same games")

    start = time.process_time()
    for board, missed in boards:
        hangman_solver.solve(board, missed, hangman_solver.Language.En, 0)
    return float(seconds), (time.process_time() - start) / len(boards)


def main(folder: Path) -> None:
    print(f"{'bytes':18} {'M0 code':>8} {'state':>6} {'stack':>6} {'AVR code':>9} {'state':>6}")
    for name, flags in (BUILDS | {flag: [flag] for flag in EXTRAS}).items():
        arm, avr = footprint(CORTEX_M0, flags, folder), footprint(ATMEGA328P, flags, folder)
        stack = cortex_stack(flags, folder)
        print(f"{name:18} {arm.code:8} {arm.state:6} {stack:6} {avr.code:9} {avr.state:6}")
    sketch = build_sketch(ROOT / "trees/en-24k.msgpack", folder)
    print(
        f"Uno sketch: {sketch.flash} of {sketch.flash_limit} bytes of flash, "
        f"{sketch.code} without the file; {sketch.globals} of globals"
    )
    left = sketch.flash_limit - flash_for_words(ROOT / "trees/en-16k.msgpack", folder / "16k")
    print(f"An Uno with en-16k, running games and the table: {left} bytes of flash are left")
    words = built_in_words()
    secrets = words + [word[::-1] for word in words[::10]]  # few of these are words
    running, stateless = slowest_on_avr(ROOT / "trees/en-24k.msgpack", secrets, folder / "24k")
    print(
        f"Slowest AVR guess of en-24k, in {len(secrets):,} games: {running * 1e3:.0f} ms running, "
        f"{stateless * 1e3:.0f} ms from a board"
    )
    print(f"JavaScript module: {gzipped_module()} bytes gzipped")
    ours, theirs = seconds_per_guess(ROOT / "trees/en.msgpack", folder / "c")
    print(f"C guess {ours * 1e9:.0f} ns, solve {theirs * 1e6:.0f} us: {theirs / ours:,.0f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
