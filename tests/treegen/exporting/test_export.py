"""`treegen export`: what it writes, and what it refuses."""

import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner

import player
import treegen
from benchmarks.embedding import run
from tests.plain import ROOT, built
from tests.toolchains import tool
from tests.treegen.exporting.players import STRICT, TREES, console_games, guesses_in
from treegen.cli import main
from treegen.format.container import pack, unpack
from treegen.format.opened import words_in

MIX = ROOT / "tests/golden/mix.msgpack"
SHIPPED = TREES / "en-24k.msgpack"
AWKWARD = 'Zoë */ #error /* ??/\n\\\n""" </script> {{ 7 * 7 }} \x1b[2J\u2028 coding: none \\'


def _export(*arguments):
    return CliRunner().invoke(main, ["export", *map(str, arguments)])


def _tree(folder):
    return {path: path.read_bytes() for path in folder.rglob("[!.]*") if path.is_file()}


def _example(target, name, folder):
    if target == "c":
        sources = [f"{name}.c", f"{name}_data.c", f"{name}_example.c"]
        run(tool("gcc"), "-std=c99", *STRICT, *sources, "-o", "play", folder=folder)
        return [folder / "play"]
    if target == "js":
        return [tool("node"), folder / f"{name}_example.mjs"]
    python = [sys.executable, "-S"] if target == "python" else [tool("micropython")]
    return [*python, folder / f"{name}_example.py"]


@pytest.mark.smoke
@pytest.mark.parametrize("target", ["c", "js", "python", "micropython"])
def test_the_example_plays_whatever_the_credit_says(target, samples, tmp_path):
    data = pack(replace(unpack(samples("plain").data), meta={"credit": AWKWARD * 5}))
    treegen.export(data, target, tmp_path, name="bot")
    typed, expected = console_games(data, ["brown otter"])
    output = run(*_example(target, "bot", tmp_path), text="?\n" + typed)
    assert "not possible" in output and output.endswith("Solved.\n")
    assert guesses_in(output) == expected
    texts = [text for path, text in _tree(tmp_path).items() if path.suffix in (".html", ".txt")]
    assert not any(b"\x1b" in text for text in texts)


@pytest.mark.parametrize("target", ["c", "js", "python", "micropython"])
def test_the_example_plays_a_mix_and_only_a_mix_brings_its_code(target, tmp_path):
    """It draws its own seed, so it is asked only for a first guess that some tree makes."""
    treegen.export(MIX, target, tmp_path, name="bot")
    firsts = {player.load(MIX).guess("_____", "", seed) for seed in range(300)}
    assert guesses_in(run(*_example(target, "bot", tmp_path), text="_____\n")) in firsts
    assert any(b"mix" in text for text in _tree(tmp_path).values())
    single = min(unpack(MIX.read_bytes()).trees.keys() - unpack(MIX.read_bytes()).mixes.keys())
    written = treegen.export(MIX, target, tmp_path, name="bot", lengths=[single])
    assert not [path for path in written if "mix" in path.name]
    assert not any(b"define BOT_MIX 1" in path.read_bytes() for path in written)
    assert guesses_in(run(*_example(target, "bot", tmp_path), text="_____\n"))


def test_on_a_teensy_4_the_data_is_in_the_section_that_stays_in_flash(tmp_path):
    treegen.export(SHIPPED, "c", tmp_path)
    flags = ["-c", "-mcpu=cortex-m7", "-D__IMXRT1062__", *STRICT]
    run(tool("arm-none-eabi-gcc"), *flags, "hangman_data.c", folder=tmp_path)
    sizes = run(tool("arm-none-eabi-size"), "-A", "hangman_data.o", folder=tmp_path)
    sections = dict(line.split()[:2] for line in sizes.splitlines() if line.startswith("."))
    assert int(sections[".progmem.hangman_data"]) == (tmp_path / "hangman.msgpack").stat().st_size
    assert ".rodata" not in sections


def test_an_older_micropython_is_told_what_is_needed(tmp_path):
    assert "1.21" in _export(SHIPPED, "--to", "micropython", "--out", tmp_path).output
    script = """import sys
sys.implementation.name, sys.implementation.version = "micropython", (1, 20, 0)
try:
    import hangman
except ImportError as error:
    print(error)"""
    assert "MicroPython 1.21" in run(sys.executable, "-S", "-c", script, folder=tmp_path)


def test_a_heavy_page_is_mentioned_with_its_remedy(tmp_path):
    light = _export("en-256k", "--to", "js", "--out", tmp_path).output
    assert "a phone" not in light and (tmp_path / "hangman.html").stat().st_size < 1_000_000
    heavy = _export("en-256k", "--to=js", "--out", tmp_path, "--hints", TREES / "en.hints").output
    assert "heavy for a phone" in heavy and "--max-bytes 256K, and leave out --hints" in heavy


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--to", "c", "--name", "../up"], "must start with a letter"),
        (["--to", "js", "--name", "a\x1b[2J"], "must start with a letter"),
        (["--to", "arduino", "--name", "stdint"], "standard header"),
        (["--to", "python", "--name", "class"], "keyword"),
        (["--to", "micropython", "--name", "machine"], "standard module"),
        (["--to", "arduino", "--url", "https://a.example/\nname=x"], "home page"),
        (["--to", "c", "--url", "https://a.example/"], "home page"),
        (["--to", "c", "--length", "60-64"], "no tree for length 60-64"),
    ],
)
def test_bad_requests_name_the_cause(arguments, cause, tmp_path):
    result = _export(SHIPPED, "--out", tmp_path / "out", *arguments)
    assert result.exit_code == 1 and cause in result.output and "\x1b" not in result.output
    assert not (tmp_path / "out").exists()


def test_a_damaged_file_or_unknown_target_is_refused(tmp_path):
    (tmp_path / "cut").write_bytes(SHIPPED.read_bytes()[:-1])
    assert "damaged" in _export(tmp_path / "cut", "--to", "c", "--out", tmp_path).output
    with pytest.raises(treegen.TreegenError, match="choose from"):
        treegen.export(SHIPPED, "cobol", tmp_path)


def test_an_export_tells_nothing_of_the_lists_weights(tmp_path):
    """The two lists give the same trees, so whatever differs would come from their counts."""
    exports = []
    for count in (1_000_003, 77_777):
        data = built({"cat": count, "cot": 2, "dot": 1, "horse": count // 3}, fallback=0, lives=4)
        treegen.export(data, "c", tmp_path)
        exports.append(_tree(tmp_path))
    exported = exports[0][tmp_path / "hangman.msgpack"]
    assert exports[0] == exports[1] and len(exported) < len(data)
    assert unpack(exported).meta["lives"] == 4


def test_length_keeps_those_trees_the_table_and_the_credit(tmp_path):
    treegen.export(SHIPPED, "c", tmp_path, lengths=[2, 12, 63])
    whole, part = (unpack(path.read_bytes()) for path in (SHIPPED, tmp_path / "hangman.msgpack"))
    assert words_in(part).weights() == words_in(whole, (2, 12)).weights()
    assert list(part.trees) == [2, 12]
    assert part.fallback.packed() == whole.fallback.packed()
    assert part.meta["credit"] == whole.meta["credit"]
    assert treegen.verify(tmp_path / "hangman.msgpack").in_tree > 0


def test_micropython_plays_a_file_larger_than_its_heap(tmp_path):
    treegen.export(TREES / "en-best.msgpack", "python", tmp_path, name="reference")
    treegen.export(SHIPPED, "micropython", tmp_path)
    script = "import {}; p = {}; p.check(); print(p.guess('_pp__', 'e'), p.guess('q_z_ ___', 'e'))"
    small = script.format("hangman", "hangman.load('reference/trees.msgpack')")
    answer = run(tool("micropython"), "-X", "heapsize=128K", "-c", small, folder=tmp_path)
    reference = script.format("reference", "reference.load()")
    assert answer == run(sys.executable, "-S", "-c", reference, folder=tmp_path)


def test_micropython_plays_from_precompiled_bytes(tmp_path):
    data = pack(replace(unpack(SHIPPED.read_bytes()), meta={"credit": AWKWARD}))
    treegen.export(data, "micropython", tmp_path)
    for source in list(tmp_path.rglob("*.py")):
        run(tool("mpy-cross"), source)
        source.unlink()
    script = """import hangman, hangman_data
p = hangman.load(hangman_data.DATA)
p.check()
print(p.guess('____'), hangman.load().guess('____'))"""
    first = console_games(data, ["bear"])[1][0]
    assert run(tool("micropython"), "-c", script, folder=tmp_path).split() == [first, first]
