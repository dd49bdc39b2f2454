"""The shipped files open by their short names, from any folder."""

from pathlib import Path

import pytest
from click.testing import CliRunner

import player
from player import files
from treegen.cli import main

TREES = Path(__file__).parents[2] / "trees"


@pytest.mark.parametrize("name", ["en-24k", "en-24k.msgpack", Path("en-24k")])
def test_a_short_name_is_the_shipped_file(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert files.read(name) == (TREES / "en-24k.msgpack").read_bytes()
    assert player.load(name).guess("___", "")


def test_a_real_file_of_that_name_wins_and_a_folder_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("en-best").write_bytes((TREES / "en-24k.msgpack").read_bytes())
    assert files.read("en-best") == (TREES / "en-24k.msgpack").read_bytes()
    assert files.read(None) == (TREES / "en-best.msgpack").read_bytes()
    Path("en-24k").mkdir()
    assert CliRunner().invoke(main, ["stats", "en-24k"]).exit_code == 0


@pytest.mark.parametrize("name", ["en-25k", "elsewhere/en-24k"])
def test_any_other_name_is_a_path(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError, match="en-2"):
        player.load(name)
