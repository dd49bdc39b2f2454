"""The ESP8266's rules for flash and yielding, against a stand-in for its Arduino core."""

import re

import pytest

import treegen
from benchmarks.embedding import run
from tests.toolchains import tool
from tests.treegen.exporting.players import DRIVERS, STRICT, console_games, guesses_in, padded

CORE = ["-DARDUINO_ARCH_ESP8266", f"-I{DRIVERS / 'esp8266'}"]


@pytest.mark.parametrize("size", [9_001, 100_001, 400_001])  # the three forms of the data's source
def test_its_compiler_puts_nothing_in_ram(size, samples, tmp_path):
    treegen.export(padded(samples("pruned").data, size), "c", tmp_path)
    compiler = [tool("xtensa-lx106-elf-gcc"), "-ffreestanding", "-std=gnu99", "-Os", "-mlongcalls"]
    sources = ["-DHANGMAN_MARKS=1", "hangman.c", "hangman_data.c"]
    run(*compiler, *CORE, *STRICT, "-c", *sources, folder=tmp_path)
    report = run(tool("xtensa-lx106-elf-size"), "-A", *sorted(tmp_path.glob("*.o")))
    sections = {name: int(n) for name, n in re.findall(r"(?m)^(\.\S+) +([1-9]\d*)", report)}
    assert size <= sections[".irom.text"] <= size + 4
    assert not [name for name in sections if name.startswith((".data", ".rodata", ".bss"))]


@pytest.mark.parametrize("optimise", ["-Os", "-O2"])
def test_the_sketch_reads_through_pgm_read_byte_and_yields(optimise, samples, tmp_path):
    data = padded(samples("pruned").data, 100_000)
    treegen.export(data, "arduino", tmp_path)
    (tmp_path / "flash").write_bytes(data)
    run(tool("gcc"), optimise, *CORE, "-c", "hangman/src/hangman.c", folder=tmp_path)
    sketch = ["-Ihangman/src", "-Ihangman/examples/Console", DRIVERS / "esp8266/watchdog.cpp"]
    run(tool("g++"), *sketch, "hangman.o", "-o", "sketch", folder=tmp_path)
    typed, expected = console_games(data, ["otter", "zyzzyva " * 15 + "bear"])
    assert guesses_in(run(tmp_path / "sketch", tmp_path / "flash", text=typed)) == expected
