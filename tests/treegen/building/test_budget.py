import itertools
import re
from functools import cache

import numpy as np
import pytest

import player
import treegen
from tests import plain
from treegen.building.contents import assemble
from treegen.building.options import Options
from treegen.building.pruning.prune import Pruner
from treegen.building.pruning.worth import Appraisal, Appraised
from treegen.core.tree import LEAF
from treegen.fallback.play import new_model
from treegen.fallback.scores import Fallback, letter_order
from treegen.format.container import pack, unpack
from treegen.strategies import grow


@cache
def english():
    return treegen.read_words(lengths=[4, 6], top=3000)


def test_files_fit_and_play_better_with_more_room():
    misses = []
    for limit in (400, 1000, 3000, 8000):
        data = treegen.build(english(), max_bytes=limit)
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
    commonest = treegen.build(treegen.read_words(lengths=[4, 6], top=300))
    fitted = treegen.build(english(), max_bytes=len(commonest))
    baseline = treegen.stats(commonest, words=english())["all"]["mean_misses"]
    assert treegen.stats(fitted)["all"]["mean_misses"] < baseline


def test_nothing_is_kept_past_the_last_life():
    words = plain.random_list(6, 500, "abcdefghijklm", (3,))
    data = plain.built(words, strategy="most-wins", lives=2, max_bytes=900)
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
    assert len(treegen.build(english(), max_bytes=least, fallback=fallback)) <= least
    with pytest.raises(treegen.TreegenError, match="minimum"):
        treegen.build(english(), max_bytes=least - 1, fallback=fallback)


def test_statistics_go_before_any_word_does():
    whole = treegen.build(english())
    assert treegen.build(english(), max_bytes=len(whole)) == whole
    assert unpack(treegen.build(english(), max_bytes=len(whole) - 1)).trees == unpack(whole).trees


def test_fallback_0_keeps_the_table_out():
    assert not unpack(treegen.build(english(), max_bytes=4000, fallback=0)).fallback.scores.size


@pytest.mark.parametrize("seed", range(8))
def test_free_bits_buy_the_best_of_all_prunings(seed):
    words = plain.random_list(seed, 6, "abcde", (3,))
    lexicon = treegen.read_words(words)
    tree, fallback = grow.entropy(lexicon.by_length[3]), Fallback(letter_order(lexicon))

    def cost(pruned):
        trees = {} if pruned is None else {3: pruned}
        guess = player.load(pack(assemble(lexicon, trees, fallback, Options(jobs=1)))).guess
        return sum(weight * plain.misses(guess, word) for word, weight in words.items())

    def prunings(node):
        """Each way to treat a node's subtree, as {kept node: whether it is a leaf}."""
        yield {}
        yield {node: True}
        if tree.letter[node] != LEAF:
            children = np.flatnonzero(tree.parent == node)
            for parts in itertools.product(*map(prunings, children)):
                yield {node: False} | {k: v for part in parts for k, v in part.items()}

    def apply(kept):
        nodes = np.arange(len(tree.letter))
        letter = np.where([kept.get(node, False) for node in nodes], np.int8(LEAF), tree.letter)
        return tree._replace(letter=letter).only(np.isin(nodes, list(kept))) if kept else None

    worth = Appraisal(tree, lexicon.by_length[3], new_model(fallback), None).worth(0)
    best = Pruner({3: Appraised(tree, worth)}, len(fallback.order)).prune(1e-6).get(3)
    assert cost(best) == min(cost(apply(kept)) for kept in prunings(0))


def wins(data):
    return treegen.stats(data)["all"]["win_rate"]


@pytest.mark.slow
def test_letters_chosen_for_the_cut_beat_the_best_whole_tree_cut_back(monkeypatch):
    options = {"strategy": "most-wins", "lives": 4, "max_bytes": 1500}
    planned = treegen.build(english(), **options)
    assert treegen.verify(planned, english()).in_tree > 100
    monkeypatch.setattr(Options, "plans_letters", False)
    assert wins(planned) > wins(treegen.build(english(), effort=0.1, **options))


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
