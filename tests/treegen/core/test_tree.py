"""Cutting subtrees out of a tree and grafting them back."""

import numpy as np

from tests.treegen.strategies.search.brute import play, random_words
from treegen.strategies import grow


def test_a_subtree_is_the_tree_of_its_own_words():
    words = random_words(1, count=300, letters=12, length=4)
    tree = grow.entropy(words)
    for node in range(0, len(tree.letter), 7):
        subtree = tree.subtree(node)
        assert all(map(np.array_equal, subtree.tree, grow.entropy(words.take(subtree.rows))))


def test_a_graft_changes_the_games_of_its_own_words_only():
    words = random_words(1, count=900, letters=12, length=4)
    tree = grow.entropy(words)
    before = play(tree, words)
    expected, others = np.array(before), []
    for node in np.flatnonzero(tree.depth == 2)[::2]:
        subtree = tree.subtree(node)
        own = words.take(subtree.rows)
        others.append(subtree._replace(tree=grow.likeliest(own)))
        expected[subtree.rows] = tree.misses[node] + np.array(play(others[-1].tree, own))
    grafted = tree.grafted(others)
    assert play(grafted, words) == expected.tolist() != before
    restored = grafted.grafted(tree.subtree(other.node) for other in others)
    assert all(map(np.array_equal, restored, tree))
