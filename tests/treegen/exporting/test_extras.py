"""`--hints` and `--texts`. test_manifests.py plays the hints that an export carries."""

import pytest
from click.testing import CliRunner

import treegen
from player import hints
from tests import plain
from treegen.cli import main
from treegen.hinting import build_hints


def _export(*arguments):
    return CliRunner().invoke(main, ["export", *map(str, arguments)])


@pytest.mark.parametrize("target", ["js", "python"])
def test_hints_come_only_when_asked_and_with_their_credit(target, tmp_path):
    assert _export("en-24k", "--to", target, "--out", tmp_path / "plain").exit_code == 0
    assert not list((tmp_path / "plain").rglob("*hints*"))
    assert _export("--hints", "en-24k", "--to", target, "--out", tmp_path / "hinted").exit_code == 0
    (carried,), (notice,) = (tmp_path.glob(f"hinted/**/*{end}") for end in (".hints", "NOTICE.txt"))
    assert carried.read_bytes() == hints.load().data
    assert " ".join(hints.load().credit.split()) in " ".join(notice.read_text("utf-8").split())


def test_the_hints_of_your_own_trees_know_their_words(tmp_path):
    treegen.export(plain.built(["жук", "кот", "кит"]), "js", tmp_path, hints=True)
    assert hints.load(tmp_path / "hangman.hints").guess("_ук") == "ж"


def test_hints_that_cannot_go_with_the_trees_are_refused(samples, tmp_path):
    with pytest.raises(treegen.TreegenError, match="pruned"):
        treegen.export(samples("pruned").data, "python", tmp_path, hints=True)
    trees = plain.built(["cat"])
    with pytest.raises(treegen.TreegenError, match="lacks t"):
        treegen.export(trees, "python", tmp_path, hints=build_hints(["cab"]))
    with pytest.raises(treegen.TreegenError, match="lack b"):
        treegen.export(trees, "js", tmp_path, hints=build_hints(["cat", "cab"]))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("target", "flag", "content", "cause"),
    [
        ("c", "--hint-file", b"", "only the js and python exports"),
        ("micropython", "--hints", b"", "only the js and python exports"),
        ("js", "--hint-file", b"words", "not a hangman hint file"),
        ("python", "--hint-file", None, "No such file"),
        ("python", "--texts", b"{}", "for the play page"),
        ("js", "--texts", None, "No such file"),
        ("js", "--texts", b'{"undo": "a",}', "line 1 column"),
        ("js", "--texts", b'{"undo": "\xe9"}', "not JSON in UTF-8"),
        ("js", "--texts", b"[" * 100_000, "not JSON"),
        ("js", "--texts", b"[]", "one JSON object"),
        ("js", "--texts", b" " * (2**20 + 1), "at most 1 MiB"),
        ("js", "--texts", b'{"nonsense": "a"}', "no text named 'nonsense'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_extras_name_the_cause(target, flag, content, cause, tmp_path):
    if content is not None:
        (tmp_path / "given").write_bytes(content)
    result = _export("en-24k", "--to", target, "--out", tmp_path / "out", flag, tmp_path / "given")
    assert result.exit_code == 1 and cause in result.output
    assert not (tmp_path / "out").exists()
