"""`--hints` and `--texts`. test_manifests.py plays the hints that an export carries."""

import pytest
from click.testing import CliRunner

import player
import treegen
from player import hints
from tests import plain
from treegen.cli import main
from treegen.hinting import build_hints


def _export(*arguments):
    return CliRunner().invoke(main, ["export", *map(str, arguments)])


def _exported_hints(data, folder):
    treegen.export(data, "js", folder, hints=True)
    return hints.load(folder / "hangman.hints")


def _words(solver, board):
    return {each["word"]: each["probability"] for each in solver.advise(board)["slots"][0]["words"]}


@pytest.mark.parametrize("target", ["js", "python"])
def test_hints_come_only_when_asked_and_the_file_may_follow_the_option(target, tmp_path):
    (trees := tmp_path / "trees").write_bytes(plain.built(["cat", "dog"]))
    (given := tmp_path / "given").write_bytes(build_hints(["cow"]))
    cases = [
        ([trees], None),
        (["--hints", trees], "cat"),
        ([trees, "--hints"], "cat"),
        ([trees, "--hints", given], "cow"),
        (["--hints", given, trees], "cow"),
    ]
    for arguments, word in cases:
        assert _export(*arguments, "--to", target, "--out", tmp_path / "out").exit_code == 0
        carried = list((tmp_path / "out").rglob("*.hints"))
        assert [list(_words(hints.load(path), "c__")) for path in carried] == [[word]] * bool(word)
    assert "Missing argument" in _export("--to", target, "--out", tmp_path, "--hints").output


def test_hints_keep_the_weights_of_your_list(tmp_path):
    chances = _words(
        _exported_hints(plain.built({"cat": 1000, "cot": 1, "cut": 1}), tmp_path), "c_t"
    )
    assert chances["cat"] > 0.99 and chances.keys() == {"cat", "cot", "cut"}


def test_hints_win_the_words_that_your_trees_win(tmp_path):
    words = {word: 1 for word in plain.EXAMPLE_WORDS.read_text("utf-8").split() if word.isalpha()}
    favourites = sorted(word for word in words if len(word) == 4)[:30]
    data = plain.built(words | dict.fromkeys(favourites, 1000))
    guessers = player.load(data), _exported_hints(data, tmp_path)
    by_trees, by_hints = (
        sum(plain.misses(guesser.guess, word) < 6 for word in favourites) for guesser in guessers
    )
    assert by_hints >= by_trees - 1 > 20


@pytest.mark.parametrize(("language", "absent"), [("de", ["arsch", "nicht"]), ("en", ["house"])])
def test_hints_keep_out_what_the_trees_left_out(language, absent, tmp_path):
    """The last word is excluded, and any other is blocked."""
    words = treegen.read_words(language=language, lengths=[5], exclude=absent[-1:], top=3000)
    solver = _exported_hints(treegen.build(words, fallback=0), tmp_path)
    for word in absent:
        assert word not in _words(solver, word[:-1] + "_")
    assert _words(solver, "_____")


def test_the_hints_of_your_own_trees_know_their_words(tmp_path):
    treegen.export(plain.built(["жук", "кот", "кит"]), "js", tmp_path, hints=True)
    assert hints.load(tmp_path / "hangman.hints").guess("_ук") == "ж"


def test_hints_that_cannot_go_with_the_trees_are_refused(tmp_path):
    with pytest.raises(treegen.TreegenError, match="build-hints"):
        treegen.export(plain.ROOT / "tests/golden/pruned.msgpack", "python", tmp_path, hints=True)
    narrow, wide = (treegen.read_words(["cat"], alphabet=letters) for letters in ("act", "abct"))
    with pytest.raises(treegen.TreegenError, match="lacks b"):
        treegen.export(treegen.build(wide), "python", tmp_path, hints=build_hints(narrow))
    with pytest.raises(treegen.TreegenError, match="lack b"):
        treegen.export(treegen.build(narrow), "js", tmp_path, hints=build_hints(wide))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("target", "flag", "content", "cause"),
    [
        ("c", "--hints", b"", "only the js and python exports"),
        ("micropython", "--hints", b"", "only the js and python exports"),
        ("js", "--hints", b"words", "not a hangman hint file"),
        ("python", "--hints", None, "No such file"),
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
