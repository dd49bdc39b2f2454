"""Whole games on simulated AVRs, over the serial port."""

import random
import re
from pathlib import Path

import pytest

import treegen
from benchmarks import embedding
from benchmarks.embedding import ATMEGA328P, BUILDS, build_sketch, footprint, run
from tests.toolchains import missing, tool
from tests.treegen.exporting.players import (
    DRIVERS,
    GOLDEN,
    TREES,
    console_games,
    guesses_in,
    padded,
    reference_guesses,
)
from treegen.exporting.firmware import UNO_FLASH

SHIPPED = TREES / "en-24k.msgpack"
RAM = 2048


@pytest.fixture(scope="module")
def simulate():
    if not Path("/usr/include/simavr/sim_avr.h").exists():
        missing("simavr", "apt-get install libsimavr-dev")
    tool("avr-gcc")
    return embedding.simulate


def test_the_sketch_plays_the_shipped_file_on_an_uno(simulate, samples, tmp_path):
    tool("arduino-builder")
    sketch = build_sketch(SHIPPED, tmp_path)
    assert sketch.code + 24 * 1024 <= sketch.flash_limit
    secrets = random.Random(0).sample(samples("plain").words, 3) + ["zyzzyva", "hello old world"]
    typed, expected = console_games(SHIPPED.read_bytes(), secrets)
    output = simulate("atmega328p", sketch.elf, "?\n" + "_" * 200 + "\n___\n!\n" + typed)
    assert output.count("not possible") == 2
    assert guesses_in(output)[1:] == expected
    assert output.count("Solved.") == len(secrets)
    assert sketch.globals + int(output.split()[-1]) < RAM


def test_the_host_sketch_sets_listed_words_on_an_uno(simulate, tmp_path):
    tool("arduino-builder")
    sketch = build_sketch(SHIPPED, tmp_path, name="Host")
    assert sketch.code + 24 * 1024 <= sketch.flash_limit
    output = simulate("atmega328p", sketch.elf, "".join(f"{c}\n" for c in "-qzxjvwkyfbghm" * 4))
    secrets = re.findall(r"I win: (\S+)", output)
    listed = (TREES.parent / "data/secrets/en.txt").read_text("utf-8").split()
    assert len(set(secrets)) > 1 and set(secrets) < set(listed)
    assert f"> {'_' * len(secrets[0])}  Lives: 6" in output
    assert sketch.globals + int(output.split()[-1]) < RAM


@pytest.mark.slow
def test_a_mega_reads_a_file_beyond_64_kb(simulate, samples, tmp_path):
    tool("arduino-builder")
    sample = samples("wide")
    data = padded(sample.data, 140_001)
    sketch = build_sketch(data, tmp_path, "mega:cpu=atmega2560")
    secrets = [
        "я𐐨",
        "あ д",
        "a" * 15 + "ba",
    ]
    typed, expected = console_games(data, secrets)
    assert guesses_in(simulate("atmega2560", sketch.elf, typed)) == expected


@pytest.mark.parametrize(("chip", "size"), [("atmega328p", 24_576), ("atmega644", 50_001)])
def test_running_games_with_the_words_only_player(chip, size, simulate, samples, tmp_path):
    sample = samples("plain")
    treegen.export(padded(sample.data, size), "c", tmp_path)
    sources = [DRIVERS / "avr_game.c", "hangman.c", "hangman_data.c", *BUILDS["words only"]]
    run("avr-gcc", f"-mmcu={chip}", "-Os", "-I.", *sources, "-o", "game.elf", folder=tmp_path)
    secrets = random.Random(1).sample(sample.words, 30) + ["tattletale", "e" * 64]
    output = simulate(chip, tmp_path / "game.elf", "".join(word + "\n" for word in secrets))
    lines = [line[2:] for line in output.splitlines() if line.startswith("> ")]
    assert lines == ["", *reference_guesses(sample.data, secrets)]


def test_a_file_too_large_for_any_avr_says_so(tmp_path):
    tool("avr-gcc")
    treegen.export(TREES / "en.msgpack", "c", tmp_path)
    with pytest.raises(RuntimeError, match="--max-bytes"):
        run(*ATMEGA328P, "-E", "hangman_data.c", "-o", "data.i", folder=tmp_path)


def test_the_sketch_for_another_language_leaves_room_for_24_kib(tmp_path):
    tool("arduino-builder")
    sketch = build_sketch(GOLDEN / "russian.msgpack", tmp_path)
    assert sketch.code + 24 * 1024 <= sketch.flash_limit == UNO_FLASH


@pytest.mark.parametrize(("build", "most"), [*zip(BUILDS, (3778, 5572, 6478, 7868), strict=True)])
def test_the_size_of_each_build(build, most, tmp_path):
    tool("avr-gcc")
    found = footprint(ATMEGA328P, BUILDS[build], tmp_path)
    assert found.code <= most and not found.globals


def test_an_uno_holds_16_kib_and_running_games_beside_8_kib_of_other_code(samples, tmp_path):
    tool("avr-gcc")
    data = padded(samples("plain").data, 16 * 1024)
    assert 16 * 1024 < embedding.flash_for_words(data, tmp_path) <= UNO_FLASH - 8 * 1024


@pytest.mark.slow
def test_the_slowest_guess_takes_a_tenth_of_a_second_at_most(simulate, tmp_path):
    """In simulated cycles, so the load on the machine does not count."""
    words = embedding.built_in_words()
    secrets = words[::20] + [word[::-1] for word in words[::100]]
    assert 0 < max(embedding.slowest_on_avr(SHIPPED, secrets, tmp_path, timed=3)) <= 0.1
