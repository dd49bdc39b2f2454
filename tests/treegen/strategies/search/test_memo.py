"""The memo: what it gives back, and what it must not."""

import numpy as np

from treegen.core.jit import kernel
from treegen.strategies.search.memo import copy_entries, largest_sets, new_memo, recall, remember
from treegen.strategies.search.nodes import UNKNOWN, Node, records


@kernel
def store(memo, nodes, width):
    for at in range(len(nodes)):
        remember(memo, nodes[at], width)


@kernel
def fill(memo, nodes, width):
    for at in range(len(nodes)):
        recall(memo, nodes[at], width)


def random_nodes(count):
    rng, nodes = np.random.default_rng(count), records(Node, count)
    nodes["key"], nodes["check"] = rng.integers(-(2**63), 2**63, (2, count))
    nodes["lower"], nodes["upper"] = np.sort(rng.integers(1, 2**62, (2, count)), axis=0)
    nodes["letter"], nodes["size"] = rng.integers(0, 64, count), 3
    return nodes


def fetch(memo, nodes, width=64, **changes):
    asked = nodes.copy()
    for name, value in {"lower": 0, "upper": UNKNOWN, "letter": 0, **changes}.items():
        asked[name] = value
    fill(memo, asked, width)
    return asked


def test_entries_come_back_even_from_a_copy():
    memo, larger, nodes = new_memo(1 << 16), new_memo(1 << 18), random_nodes(50)
    store(memo, nodes, 64)
    copy_entries(memo, larger, np.zeros(1, np.bool_))
    assert np.array_equal(fetch(memo, nodes), nodes)
    assert np.array_equal(fetch(larger, nodes), nodes)


def test_the_largest_sets_are_the_ones_to_save():
    memo, kept, nodes = new_memo(1 << 18), new_memo(1 << 18), random_nodes(200)
    nodes["size"][:20] = 100
    store(memo, nodes, 64)
    assert len(largest_sets(memo, 200)) == len(largest_sets(memo, 10**6)) == 200
    copy_entries(largest_sets(memo, 50), kept, np.zeros(1, np.bool_))
    assert np.flatnonzero(fetch(kept, nodes)["upper"] < UNKNOWN).tolist() == list(range(20))


def test_a_narrow_search_lends_a_wider_one_its_tree_but_not_its_lower_bound():
    memo, nodes = new_memo(1 << 16), random_nodes(50)
    store(memo, nodes, 3)
    assert np.array_equal(fetch(memo, nodes, 2), nodes)
    wider = fetch(memo, nodes, 4)
    assert np.array_equal(wider["upper"], nodes["upper"])
    assert not wider["lower"].any()


def test_both_halves_of_the_key_and_the_lives_must_match():
    memo, nodes = new_memo(1 << 16), random_nodes(50)
    store(memo, nodes, 64)
    for change in ({"key": nodes["key"] ^ 1 << 20}, {"check": nodes["check"] ^ 1 << 20}):
        assert (fetch(memo, nodes, **change)["upper"] == UNKNOWN).all()
    assert (fetch(memo, nodes, lives=1)["upper"] == UNKNOWN).all()


def test_an_entry_torn_between_two_writes_is_whole_or_absent():
    old = random_nodes(1)
    new = old.copy()
    new["lower"] += 1
    new["upper"] -= 1
    new["letter"] ^= 1
    memos = new_memo(0), new_memo(0)
    store(memos[0], old, 64)
    store(memos[1], new, 64)
    for fields in range(1, 15):
        torn = np.where([fields >> bit & 1 for bit in range(4)], *memos)
        assert fetch(torn, old)["upper"] == UNKNOWN


def test_a_full_memo_keeps_the_largest_sets():
    memo, nodes = new_memo(0), random_nodes(100)
    nodes["size"][[5, 40, 70]] = 1000
    store(memo, nodes, 64)
    assert np.flatnonzero(fetch(memo, nodes)["upper"] < UNKNOWN).tolist() == [5, 40, 70, 99]
