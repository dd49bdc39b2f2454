"""The JavaScript module."""

import shutil

import pytest

import treegen
from benchmarks.embedding import gzipped_module, run
from tests.toolchains import tool
from tests.treegen.exporting.players import DRIVERS, MIX


def test_the_module_is_small():
    assert gzipped_module() < 3488


@pytest.mark.parametrize("name", ["pruned", "folded", "mix"])
def test_damaged_files_and_bad_answers_raise_only_its_own_errors(name, samples, tmp_path):
    treegen.export(MIX if name == "mix" else samples(name).data, "js", tmp_path)
    games, refused = map(
        int, run(tool("node"), shutil.copy(DRIVERS / "fuzz.mjs", tmp_path)).split()
    )
    assert games > 50 and refused > 50
