"""What a mix's file says about its floor, against games that the Python player plays."""

from collections import Counter
from functools import partial

import pytest

import player
import treegen
from player.mix import seed_for, trees_of
from tests import plain
from treegen.format.opened import open_file, own_words
from treegen.measuring.verification import verify_with_floor

WORDS = {w: n**3 for w, n in plain.random_list(3, 300, "abcdefghij", (3, 4), 99).items()}
LIVES = 3
built = partial(plain.built, effort=0.1, lives=LIVES)


def chances(data, words):
    """Of winning each word, out of DRAWS."""
    trees, view, won = player.load(data), open_file(data).view, Counter()
    for word in words:
        for chance, last, _ in trees_of(view, len(word)):
            game = trees.game(len(word), seed=seed_for(last, len(word)))
            while letter := game.guess():
                game.answer(plain.board_of(word, game.guessed + letter))
            won[word] += chance * (game.misses < LIVES)
    return won


def assert_true_floor(data, words):
    records = open_file(data).meta.mix
    assert records.keys() == {3, 4}
    for length, record in records.items():
        known = [w for w in words if len(w) == length and words[w] >= record["least_weight"]]
        assert len(known) == record["known"]
        assert 0 < min(chances(data, known).values()) == record["floor"] <= record["upper_bound"]


@pytest.fixture
def summary(treegen_cli):
    command = ["build", "--words", "-", "--mix", "2", "--effort", "0.02", "--out", "t"]
    return lambda *options: treegen_cli(*command, *options, stdin="\n".join(WORDS)).stdout


@pytest.mark.smoke
def test_the_stated_floor_is_that_of_real_games_on_the_files_own_words():
    data = built(WORDS, mix=6, known=200)
    assert_true_floor(data, own_words(open_file(data)).weights())
    assert treegen.verify(data).in_tree == len(WORDS)


def test_a_budget_covers_as_many_words_as_fit_and_keeps_a_true_floor():
    data = built(WORDS, mix=4, max_bytes=1700)
    assert len(data) <= 1700 and open_file(data).view.is_mix
    assert_true_floor(data, WORDS)


def test_a_budget_with_no_room_for_a_floor_says_so(summary):
    assert "no room for a mix" in summary("--max-bytes", 600)
    assert not open_file("t").view.is_mix and len(open_file("t").data) <= 600


def test_a_budget_that_halves_the_trees_says_so(summary):
    output = summary("--mix", 8, "--lives", LIVES, "--known", 300, "--max-bytes", 1650)
    assert "more bytes may hold more" in output
    assert 1 < max(map(len, open_file("t").contents.mixes.values())) <= 4


def test_a_mix_that_comes_to_one_tree_is_summed_up(summary):
    assert "at least 0.0%" in summary("--mix", 1, "--lives", 1)
    view = open_file("t").view
    assert not view.is_mix and trees_of(view, 3) == [(65536, 65535, view.tree_at(3))]


def test_a_length_that_is_always_won_stores_no_host():
    record = open_file(built(["cat", "bat"], mix=2)).meta.mix[3]
    assert (record["floor"], record["host"]) == (65536, {})


def test_a_floor_that_cannot_be_reached_is_reported(summary):
    assert "short of --floor" in summary("--floor", "99%", "--lives", 2)


@pytest.mark.parametrize("options", [{"floor": 0.2}, {"mix": 2, "strategy": "entropy"}], ids=str)
def test_options_that_do_not_go_together_are_refused(options):
    with pytest.raises(treegen.TreegenError, match="--mix"):
        built(WORDS, **options)


@pytest.mark.slow
@pytest.mark.parametrize("budget", [{}, {"max_bytes": 1_500_000}])
def test_the_english_floor_covers_everyday_words_that_few_would_set(budget):
    words = treegen.read_words(lengths=[6])
    data = treegen.build(words, mix=8, effort=0.05, **budget)
    record, weights = open_file(data).meta.mix[6], words.weights()
    everyday = ["gulped", "wafted", "junked", "goofed"]
    assert all(weights[word] < record["least_weight"] for word in everyday)
    rows = treegen.rate(data, everyday)["words"]
    assert min(row["win_chance"] for row in rows) >= record["floor"] / 65536 - 1e-6 > 0
    assert verify_with_floor(open_file(data), None)[1] == record["floor"] / 65536


def test_a_floor_over_scowls_words_credits_it():
    words = treegen.read_words(lengths=[3], top=30, weights="frequency")
    assert "SCOWL" in open_file(treegen.build(words, mix=2, fallback=0)).meta.credit
    assert "SCOWL" not in open_file(treegen.build(words, fallback=0)).meta.credit
