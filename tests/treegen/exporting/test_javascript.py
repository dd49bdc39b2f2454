"""The JavaScript module."""

import json
import shutil

import pytest

import treegen
from benchmarks.embedding import gzipped_module, run
from tests.toolchains import tool
from tests.treegen.exporting.players import DRIVERS, GOLDEN, MIX
from treegen.format.container import unpack
from treegen.format.opened import words_in


def test_the_module_is_small():
    assert gzipped_module() < 5000


def evaluated(data, folder, expression):
    """Of a `player` of this export, or the message of its TreeFileError."""
    (folder / "asked.msgpack").write_bytes(data)
    script = f"""
        import {{ readFileSync }} from "node:fs";
        import {{ Player, TreeFileError }} from "./hangman.mjs";
        try {{
          const player = new Player(readFileSync("asked.msgpack"));
          console.log(JSON.stringify({expression}));
        }} catch (error) {{
          if (error instanceof TreeFileError) console.log(JSON.stringify(error.message));
        }}"""
    return json.loads(run(tool("node"), "--input-type=module", folder=folder, text=script))


def test_its_nodes_spell_every_word_in_any_order_of_visits(sample, tmp_path):
    walk = """(function words(node, board) {
      const fill = (cells) => board.replace(/_/g, () => cells.shift());
      if (node.rest) return [fill(node.rest)];
      return [...node.edges()].reverse().flatMap(([pattern, child]) =>
        words(child(), fill([...pattern].map((bit) => (+bit ? node.letter : "_")))));
    })"""
    treegen.export(sample.data, "js", tmp_path)
    contents = unpack(sample.data)
    every = f"{[*contents.trees]}.flatMap((n) => {walk}(player._file.root(n), '_'.repeat(n)))"
    assert sorted(evaluated(sample.data, tmp_path, every)) == sorted(words_in(contents).weights())


def test_a_file_that_it_cannot_play_is_refused_with_advice(samples, tmp_path):
    treegen.export(samples("one letter").data, "js", tmp_path)
    for data in (
        MIX,
        (GOLDEN / "english.msgpack").read_bytes(),
        (GOLDEN / "mix.msgpack").read_bytes(),
    ):
        assert "`treegen export`" in evaluated(data, tmp_path, "player.alphabet")


@pytest.mark.parametrize("name", ["pruned", "no odds", "cyrillic", "folded", "mix"])
def test_damaged_files_and_bad_answers_raise_only_its_own_errors(name, samples, tmp_path):
    treegen.export(MIX if name == "mix" else samples(name).data, "js", tmp_path)
    games, refused = map(
        int, run(tool("node"), shutil.copy(DRIVERS / "fuzz.mjs", tmp_path)).split()
    )
    assert games > 50 and refused > 50
