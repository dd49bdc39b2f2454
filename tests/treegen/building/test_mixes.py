"""What a mix's file says about its floor, against games that the Python player plays."""

from collections import Counter
from functools import partial

import pytest

import player
import treegen
from player.mix import DRAWS, seed_for, trees_of
from tests import plain
from treegen.format.opened import open_file, own_words

WORDS = {w: n**3 for w, n in plain.random_list(3, 300, "abcdefghijkl", (3, 4), 99).items()}
LIVES = 4
built = partial(plain.built, effort=0.05)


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


@pytest.mark.smoke
def test_the_stated_floor_is_that_of_real_games_on_the_files_own_words():
    data = built(WORDS, mix=6, known=150, lives=LIVES)
    assert data[10] == 2 and treegen.verify(data).in_tree == len(WORDS)
    assert_true_floor(data, own_words(open_file(data)).weights())


def test_a_lower_floor_buys_wins():
    highest, lower = (built(WORDS, mix=6, lives=LIVES, floor=floor) for floor in (None, 0.1))
    assert min(chances(lower, WORDS).values()) >= 0.1 * DRAWS
    assert treegen.stats(lower)["all"]["win_rate"] > treegen.stats(highest)["all"]["win_rate"]


@pytest.mark.parametrize("limit", [1500, 3000])
def test_a_budget_keeps_a_true_floor(limit):
    data = built(WORDS, mix=8, known=60, lives=LIVES, max_bytes=limit)
    assert len(data) <= limit
    assert_true_floor(data, WORDS)


def test_a_budget_with_no_room_for_a_floor_says_so(treegen_cli):
    words = "\n".join(WORDS)
    options = f"--words - --mix 4 --floor 10% --lives {LIVES} --max-bytes 600 --effort 0.05 --out t".split()
    assert "no room for a mix" in treegen_cli("build", *options, stdin=words).stdout
    assert open_file("t").view.version == 1 and len(open_file("t").data) <= 600


def test_a_floor_that_cannot_be_reached_is_reported(treegen_cli):
    options = [
        "--words",
        "-",
        "--mix",
        "2",
        "--floor",
        "99%",
        "--lives",
        "2",
        "--effort",
        "0.05",
        "--out",
        "t",
    ]
    assert "short of --floor" in treegen_cli("build", *options, stdin="\n".join(WORDS)).stdout


@pytest.mark.parametrize("options", [{"floor": 0.2}, {"mix": 2, "strategy": "entropy"}], ids=str)
def test_options_that_do_not_go_together_are_refused(options):
    with pytest.raises(treegen.TreegenError, match="--mix"):
        built(WORDS, **options)
