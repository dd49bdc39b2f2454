"""Cutting branches out of a tree and grafting them back."""

import numpy as np

from tests.treegen.strategies.search.brute import play, random_words
from treegen.strategies import grow
from treegen.strategies.search.branches import costliest, graft, script_of


def test_a_tree_regrows_from_its_script():
    for seed in range(30):
        words = random_words(seed)
        tree = grow.entropy(words)
        assert all(map(np.array_equal, tree, grow.scripted(words, script_of(tree))))


def test_a_graft_changes_the_games_of_its_own_words_only():
    words = random_words(1, count=900, letters=12, length=4)
    tree = grow.entropy(words)
    branches = costliest(words, tree, tree.missed, 100)
    before = np.array(play(tree, words))
    expected, better = before.copy(), []
    for branch in branches:
        own = words.take(branch.rows)
        assert len(branch.rows) <= 100
        assert (before[branch.rows] == branch.misses + np.array(play(branch.tree, own))).all()
        better.append(branch._replace(tree=grow.likeliest(own)))
        expected[branch.rows] = branch.misses + np.array(play(better[-1].tree, own))
    assert (expected != before).any()
    assert play(graft(words, tree, better), words) == expected.tolist()
