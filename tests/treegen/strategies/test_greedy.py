import random
from concurrent.futures import CancelledError
from functools import partial

import pytest

import player
import treegen
from tests import plain
from tests.treegen.strategies.search.brute import random_words
from treegen.core.jit import in_parallel, stop_flag
from treegen.strategies import grow


@pytest.mark.parametrize("strategy", ["entropy", "likeliest"])
@pytest.mark.parametrize("seed", range(6))
def test_the_tree_plays_as_the_live_solver_does(strategy, seed):
    words = plain.random_list(seed, heaviest=[1, 3, 10**12][seed % 3], lengths=(1, 3, 5))
    trees = player.load(plain.built(words, strategy=strategy))
    live = partial(plain.live_guess, words, strategy=strategy)
    for word in words:
        assert plain.guesses(trees.guess, word) == plain.guesses(live, word)


def test_64_letters_and_64_positions():
    letters = "abcdefghijklmnopqrstuvwxyzабвгдежзийклмнопрстуфхцчшщъыьэюяαβγδεζ"
    words = plain.random_list(1, 30, letters, (63, 64)) | {"ζ" * 64: 9, "ζ" * 63 + "a": 2}
    data = plain.built(words, fallback=4000)
    trees = player.load(data)
    assert len(trees.alphabet) == 64
    assert treegen.verify(data) == (len(words), len(words))
    for word in list(words)[-6:]:
        assert plain.guesses(trees.guess, word) == plain.guesses(
            partial(plain.live_guess, words), word
        )


@pytest.mark.parametrize("words", [{"a": 1}, {"a": 1, "aa": 2}, {"ab": 1, "ba": 1}])
def test_the_smallest_lists(words):
    trees = player.load(plain.built(words))
    assert [plain.misses(trees.guess, word) for word in words] == [0] * len(words)


@pytest.mark.parametrize(
    "options",
    [{}, {"strategy": "most-wins", "lives": 2}, {"fallback": 500}, {"max_bytes": 600}],
    ids=str,
)
def test_bytes_do_not_depend_on_row_order_or_jobs(options):
    rows = list(plain.random_list(3, 300, lengths=(3, 4, 5, 6)).items())
    first = plain.built(dict(rows), jobs=1, **options)
    random.Random(0).shuffle(rows)
    assert plain.built(dict(rows), jobs=3, **options) == first


@pytest.mark.parametrize("strategy", ["fewest-misses", "most-wins", "safest"])
def test_a_proof_records_the_value_that_the_player_scores(strategy):
    words = plain.random_list(5, 40, lengths=(4,))
    data = plain.built(words, strategy=strategy, lives=2, prove=True)
    misses = {word: plain.misses(player.load(data).guess, word) for word in words}
    value = {
        "fewest-misses": sum(words[word] * misses[word] for word in words),
        "most-wins": sum(words[word] for word in words if misses[word] >= 2),
        "safest": max(misses.values()),
    }[strategy]
    found = treegen.stats(data)["lengths"]["4"]
    assert (found["value"], found["lower_bound"], found["proven"]) == (value, value, True)


def test_safest_falls_back_on_the_likeliest_safe_letter_by_weight():
    words = {"meet": 186, "with": 7079, "lago": 1, "crib": 3, "mean": 339, "mold": 6}
    trees = player.load(plain.built(words, strategy="safest", prove=True))
    misses = {word: plain.misses(trees.guess, word) for word in words}
    assert (max(misses.values()), misses["with"]) == (2, 0)


def test_growth_that_nobody_waits_for_gives_no_tree():
    def unwanted(words):
        stop_flag()[0] = True
        return grow.entropy(words)

    with pytest.raises(CancelledError):
        in_parallel(unwanted, [random_words(1)], 1)
