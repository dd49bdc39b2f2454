import re
from functools import cache, partial

import numpy as np
import pytest

import player
import treegen
from tests import plain
from treegen.building.fitting import sample
from treegen.format.container import unpack
from treegen.format.opened import open_file


@cache
def english():
    return treegen.read_words(lengths=[4, 6], top=2000, weights="frequency")


def test_files_fit_and_play_better_with_more_room():
    misses = []
    for limit in (900, 1500, 4000):
        data = treegen.build(english(), max_bytes=limit, strategy="entropy")
        assert 0.9 * limit < len(data) <= limit
        assert "CC BY-SA" in unpack(data).meta["credit"]
        misses.append(treegen.stats(data)["all"]["mean_misses"])
    assert misses == sorted(misses, reverse=True)


def test_the_stored_figures_are_those_of_real_games():
    words = plain.random_list(4, 400, "abcdefghijk", (3, 4, 5))
    data = plain.built(words, strategy="most-wins", lives=3, max_bytes=700)
    misses = {word: plain.misses(player.load(data).guess, word) for word in words}
    won = [word for word in words if misses[word] < 3]
    found = treegen.stats(data)["all"]
    assert found["win_rate"] == round(sum(map(words.get, won)) / sum(words.values()), 6)
    assert found["share_of_words_won"] == round(len(won) / len(words), 6)
    assert found["worst_misses"] == max(misses.values())


def test_it_beats_keeping_the_commonest_words():
    commonest = treegen.build(treegen.read_words(lengths=[4, 6], top=300), fallback=0)
    fitted = treegen.build(english(), max_bytes=len(commonest), strategy="entropy")
    baseline = treegen.stats(commonest, words=english())["all"]["mean_misses"]
    assert treegen.stats(fitted)["all"]["mean_misses"] < baseline


def test_nothing_is_kept_past_the_last_life():
    words = plain.random_list(6, 500, "abcdefghijklm", (3,))
    data = plain.built(words, strategy="most-wins", lives=2, max_bytes=750)
    trees = player.load(data)
    for word in words:
        guessed = plain.guesses(trees.guess, word)
        for turn in range(len(guessed)):
            game = trees.game(plain.board_of(word, guessed[:turn]), guessed[:turn])
            assert game.misses < 2 or game.word is None


@pytest.mark.parametrize("fallback", [None, 300])
def test_the_stated_minimum_is_the_least_that_works(fallback):
    with pytest.raises(treegen.TreegenError, match="minimum") as refusal:
        treegen.build(english(), max_bytes=50, fallback=fallback)
    least = int(re.search(r"is (\d+) bytes", str(refusal.value))[1])
    assert len(treegen.build(english(), max_bytes=least, fallback=fallback, effort=1)) <= least
    with pytest.raises(treegen.TreegenError, match="minimum"):
        treegen.build(english(), max_bytes=least - 1, fallback=fallback)


def test_statistics_and_the_table_go_before_any_word_does():
    whole = treegen.build(english())
    within = partial(treegen.build, english(), strategy="entropy")
    assert within(max_bytes=len(whole)) == whole
    bare = treegen.build(english(), fallback=0)
    for limit in len(whole) - 1, len(bare) - 1:
        assert plain.tree_bytes(data := within(max_bytes=limit)) == plain.tree_bytes(whole)
        assert len(data) <= limit


def test_fallback_0_keeps_the_table_out():
    assert not unpack(
        treegen.build(english(), max_bytes=4000, fallback=0, effort=1)
    ).fallback.scores.size


def wins(data):
    return treegen.stats(data)["all"]["win_rate"]


def test_a_budget_beats_entropy_and_naming_its_own_strategy_changes_nothing():
    build = partial(treegen.build, treegen.read_words(lengths=[5], top=600), max_bytes=1200)
    assert build() == build(strategy="most-wins") == build(strategy="most-wins", effort=1)
    assert wins(build()) > wins(build(strategy="entropy"))


@pytest.mark.parametrize("limit", [*range(330, 700, 37), 2500])
def test_every_limit_ends_in_a_file_that_fits(limit):
    data = plain.built(plain.random_list(2, 400, "abcdefghij"), max_bytes=limit)
    assert len(data) <= limit and treegen.verify(data)


def test_odds_are_left_out_unless_the_file_is_for_phrases():
    for phrases in False, True:
        words = treegen.read_words(lengths=[4], top=2000, phrases=phrases)
        assert open_file(treegen.build(words, max_bytes=1500)).view.has_odds == phrases


def test_a_tight_file_of_phrases_still_sets_whole_entries():
    films = [f"Kung {word.title()} 2" for word in plain.random_list(1, 900)]
    drawn = treegen.draw(treegen.build(films, max_bytes=2000), difficulty="any", count=2)
    assert len(drawn) == 2 and set(drawn) <= set(films)


def test_a_tight_budget_searches_no_whole_tree_and_ignores_the_threads():
    stages, options = set(), {"strategy": "most-wins", "max_bytes": 2000}
    data = treegen.build(english(), jobs=1, progress=lambda s, *_: stages.add(s), **options)
    assert "searching" not in stages
    assert data == treegen.build(english(), jobs=3, **options)


def test_ctrl_c_and_the_time_limit_keep_the_best_file_so_far():
    def interrupt(_stage, _done, remark):
        if remark == "choosing letters":
            raise KeyboardInterrupt

    options = {"strategy": "most-wins", "max_bytes": 2000}
    with pytest.raises(treegen.BuildInterrupted) as stop:
        treegen.build(english(), progress=interrupt, **options)
    hasty = treegen.build(english(), time_limit=0, **options)
    assert len(stop.value.data) <= 2000 and len(hasty) <= 2000
    assert wins(stop.value.data) <= wins(hasty) < wins(treegen.build(english(), **options))


def test_a_sample_keeps_the_heavy_words_and_the_weight_of_each_length():
    drawn = sample(english(), 1000)
    assert 950 < sum(np.count_nonzero(words.weights) for words in drawn.values()) < 1050
    for length, words in english().by_length.items():
        assert drawn[length].weights.max() == words.weights.max()
        assert np.isclose(drawn[length].weights.sum(), words.weights.sum(), rtol=2e-3)


def test_room_that_no_listed_word_can_use_goes_to_a_table():
    words = plain.random_list(6, 2000, "abcdefghijklm", (4,))
    assert unpack(plain.built(words, lives=1, max_bytes=2000)).fallback.scores.size


def test_a_budget_too_small_for_any_tree_still_gets_a_table():
    data = treegen.build(treegen.read_words(plain.EXAMPLE_WORDS), max_bytes=450)
    assert unpack(data).fallback.scores.size and not unpack(data).trees


def test_any_effort_ends_at_its_time_limit():
    assert len(treegen.build(english(), max_bytes=2000, effort=1e300, time_limit=0.3)) <= 2000
