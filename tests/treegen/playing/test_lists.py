"""Every command plays a file on its own words, language and weights."""

import json
from dataclasses import replace

import pytest

import treegen
from tests.plain import built
from treegen.core.credit import WORDFREQ
from treegen.format.container import pack, unpack
from treegen.format.opened import open_file
from treegen.playing.solvers import hints_for
from treegen.wordlist.languages import blocked_words


def hinted(data, board):
    """The words that a file's hints offer for a board, with their chances."""
    (slot,) = hints_for(open_file(data)).advise(board)["slots"]
    return {row["word"]: row["probability"] for row in slot["words"]}


@pytest.fixture(scope="module")
def icelandic(tmp_path_factory):
    """Files of the built-in list, and what `stats` should say of each."""
    folder, files = tmp_path_factory.mktemp("icelandic"), {}
    for weights, size in (("chosen", 2000), ("frequency", None)):
        words = treegen.read_words(language="is", lengths=[3], weights=weights)
        treegen.save(
            treegen.build(words, strategy="entropy", max_bytes=size), path := folder / weights
        )
        files[weights] = path, treegen.stats(path, words=words)["all"]
    return files


@pytest.mark.parametrize("weights", ["chosen", "frequency"])
@pytest.mark.parametrize("options", [[], ["--words", "default", "--length", 3]])
def test_the_built_in_list_is_the_files(icelandic, treegen_cli, weights, options):
    path, expected = icelandic[weights]
    assert json.loads(treegen_cli("stats", path, *options, "--json").stdout)["all"] == expected
    verified = treegen_cli("verify", path, *options).stdout
    assert f"{expected['in_tree']:,} words replay" in verified
    if left := expected["words"] - expected["in_tree"]:
        assert f"the other {left:,}" in verified


def test_a_live_solver_searches_the_whole_list_of_a_pruned_file(icelandic):
    path, _ = icelandic["chosen"]
    words = treegen.read_words(language="is", lengths=[3])
    secrets, whole = words.heaviest(60), treegen.build(words, fallback=0)
    live = treegen.evaluate(path, secrets, solver="entropy")
    assert live == treegen.evaluate(whole, secrets) | {"solver": "entropy"}


def test_a_saved_list_keeps_its_language(treegen_cli, tmp_path):
    listed = treegen_cli("words", "--language", "de", "--length", 5, "--top", 40).stdout
    (tmp_path / "list").write_text(listed, "utf-8")
    treegen_cli("build", "--words", "list", "--fallback", 0, "--out", "t")
    for options in (["--solver", "entropy"], ["--hints"]):
        found = json.loads(treegen_cli("eval", "t", "list", "--json", *options).stdout)
        assert (found["share_of_words_won"], found["games"]) == (1, 40)
    assert found["solver"] == "hint"


def test_hints_keep_the_weights_of_a_users_list():
    chances = hinted(built({"cat": 1000, "cot": 1, "cut": 1}), "c_t")
    assert chances == pytest.approx({"cat": 0.998, "cot": 0.001, "cut": 0.001}, abs=0.001)


def test_hints_keep_a_files_exclusions_and_its_screening():
    data = treegen.build(treegen.read_words(lengths=[4], exclude=["lamb"]), fallback=0)
    assert "lamp" in hinted(data, "lam_") and "lamb" not in hinted(data, "lam_")
    solver = hints_for(open_file(data))
    blocked = [word for word in blocked_words("en") if len(word) == 4 and word.isalpha()]
    assert blocked and not any(solver.advise(word)["slots"][0]["candidates"] for word in blocked)


def test_a_credit_says_nothing_about_the_words():
    contents = unpack(built(["cat", "cot"]))
    data = pack(replace(contents, meta=contents.meta | {"credit": WORDFREQ.full, "language": "en"}))
    assert hinted(data, "c_t").keys() == {"cat", "cot"}


def test_a_file_with_no_provenance_keeps_its_language_and_weighting(icelandic):
    path, expected = icelandic["frequency"]
    data = pack(replace(unpack(path.read_bytes()), meta={"language": "is"}))
    found = treegen.stats(data, words=[treegen.Part()], lengths=[3])["all"]
    assert found["win_rate"] == expected["win_rate"]
