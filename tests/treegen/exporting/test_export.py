"""`treegen export`: what it writes, and what it refuses."""

import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner

import treegen
from benchmarks.embedding import run
from tests.plain import built
from tests.toolchains import tool
from tests.treegen.exporting.players import STRICT, TREES, console_games, guesses_in
from treegen.cli import main
from treegen.format.container import pack, unpack

TARGETS = ["c", "arduino", "js", "python", "micropython"]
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


@pytest.mark.parametrize("target", TARGETS)
def test_every_target_carries_the_credit_and_repeats_itself(target, tmp_path):
    result = _export(SHIPPED, "--to", target, "--out", tmp_path)
    first = _tree(tmp_path)
    assert result.exit_code == 0 and all(str(path) in result.output for path in first)
    (notice,) = (text.decode() for path, text in first.items() if "NOTICE" in path.name)
    for words in ("Robyn Speer", "Brysbaert", "OpenSubtitles", "licenses/by-sa/4.0", "MIT License"):
        assert words in " ".join(notice.split())
    assert _export(SHIPPED, "--to", target, "--out", tmp_path).exit_code == 0
    assert _tree(tmp_path) == first


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--to", "c", "--name", "../up"], "must start with a letter"),
        (["--to", "js", "--name", "a\x1b[2J"], "must start with a letter"),
        (["--to", "arduino", "--name", "stdint"], "standard header"),
        (["--to", "python", "--name", "class"], "keyword"),
        (["--to", "micropython", "--name", "machine"], "standard module"),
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
    treegen.export(SHIPPED, "js", tmp_path, lengths=[2, 12, 63])
    whole, part = (unpack(path.read_bytes()) for path in (SHIPPED, tmp_path / "hangman.msgpack"))
    assert part.trees == {length: whole.trees[length] for length in (2, 12)}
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


def test_micropython_plays_from_precompiled_bytes(samples, tmp_path):
    data = pack(replace(unpack(samples("pruned").data), meta={"credit": AWKWARD}))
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
