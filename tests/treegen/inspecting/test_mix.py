"""A mix's figures, against its trees played one by one as plain files."""

import json

import pytest

import player
import treegen
from tests.plain import guesses, misses
from treegen.format.container import unpack


@pytest.fixture(scope="module")
def games(mix, words):
    """By word, each tree's chance and misses."""
    return {w: [(chance, misses(tree.guess, w)) for chance, tree in mix.players] for w in words}


def won(games, lives=6):
    return sum(chance for chance, missed in games if missed < lives)


@pytest.mark.smoke
def test_every_rate_is_a_mean_over_the_trees(mix, trees, words, games):
    total = sum(words.values())
    expected = {
        "win_rate": sum(words[w] * won(games[w], 4) for w in words) / total,
        "share_of_words_won": sum(won(each, 4) for each in games.values()) / len(words),
        "mean_misses": sum(words[w] * c * n for w in words for c, n in games[w]) / total,
        "worst_misses": max(n for each in games.values() for _, n in each),
    }
    compared = treegen.compare([mix.path, trees.entropy], words, lives=4)
    for found in (
        treegen.stats(mix.path, lives=4)["all"],
        treegen.evaluate(mix.path, words, lives=4),
        compared["all"]["results"][0],
    ):
        assert {key: found[key] for key in expected} == pytest.approx(expected, abs=1e-6)
    rated = treegen.rate(mix.path, words, lives=4)["words"]
    assert {r["word"]: r["win_chance"] for r in rated} == {w: won(games[w], 4) for w in words}
    assert all(row["win_chances"][0] == won(games[row["word"]], 4) for row in compared["changed"])


def test_a_phrase_is_played_on_each_tree_too(mix):
    each = [(chance, misses(tree.guess, "a fade cab")) for chance, tree in mix.players]
    found = treegen.evaluate(mix.path, ["a fade cab"])
    assert found["mean_misses"] == sum(chance * missed for chance, missed in each)


def test_explain_and_show_take_one_tree_and_give_the_chance(mix, games, treegen_cli):
    word = next(word for word in games if 0 < won(games[word]) < 1)
    for rank, (_, tree) in enumerate(mix.players, 1):
        found = treegen.explain(mix.path, word, tree=rank)
        assert "".join(step["guess"] for step in found["guesses"]) == guesses(tree.guess, word)
        assert [(each["chance"], each["misses"]) for each in found["trees"]] == games[word]
        shown = treegen_cli("show", mix.path, "--length", 4, "--tree", rank, "--json").stdout
        assert json.loads(shown)["root"]["guess"] == tree.guess("____")
    text = " ".join(treegen_cli("explain", mix.path, word).stdout.split())
    assert f"wins this word with a chance of {won(games[word]):.1%}" in text
    text = treegen_cli("show", mix.path, "--length", 4, "--tree", 2).stdout
    assert text.endswith("Tree 2 of a mix of 3, drawn in 37.5% of games.\n")
    assert "--tree" in treegen_cli("explain", mix.path, word, "--tree", 4, code=1).stderr


def test_a_bound_is_called_proven_only_when_the_best_reply_is(mix, with_meta, treegen_cli):
    text = " ".join(treegen_cli("stats", mix.path).stdout.split())
    assert f"at least {mix.floor:.1%} of games" in text
    assert "wins 99.2%" in text and text.count("proven") == text.count("not proven") == 1
    meta = unpack(data := mix.path.read_bytes()).meta
    meta["mix"]["4"]["upper_bound"] = 65000
    treegen.save(with_meta(data, meta), "t")
    assert "pass 99.2%: that is proven" in " ".join(treegen_cli("stats", "t").stdout.split())


def test_verify_replays_the_floor(mix, trees, with_meta, treegen_cli):
    listed = ["--words", trees.list]
    assert f"wins at least {mix.floor:.1%}" in treegen_cli("verify", mix.path, *listed).stdout
    assert "not checked" in treegen_cli("verify", mix.path, *listed, "--length", 3).stdout
    meta = unpack(data := mix.path.read_bytes()).meta
    meta["mix"]["4"]["floor"] += 1
    with pytest.raises(player.TreeFileError, match="do not reach the floor"):
        treegen.verify(with_meta(data, meta), trees.list)


@pytest.mark.parametrize("name", ["en-mix", "fixture"])
def test_the_curve_falls_through_the_files_own_floor_and_wins(mix, name):
    found = treegen.stats(mix.path if name == "fixture" else name)
    rows = [row for row in [found["all"], *found["lengths"].values()] if row["floor"] is not None]
    assert len(rows) > 1
    for row in rows:
        assert dict(row["curve"])[row["floor"]] == pytest.approx(row["win_rate"], abs=1e-6)
        wins = [won for _, won in row["curve"]]
        assert wins == sorted(wins, reverse=True)


def test_a_pruned_mix_has_no_curve_since_that_is_of_the_whole_trees(mix, with_meta):
    meta = unpack(data := mix.path.read_bytes()).meta
    meta["stats"]["4"]["in_tree"] -= 1
    found = treegen.stats(with_meta(data, meta))["all"]
    assert found["curve"] is None and found["floor"] is not None
