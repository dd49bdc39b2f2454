"""The memo: what it gives back, and what it must not."""

import numpy as np

from treegen.core.jit import kernel
from treegen.strategies.search.memo import copy_entries, largest_sets, new_memo, recall, remember
from treegen.strategies.search.state import UNKNOWN, Part, records


@kernel
def store(memo, parts, width):
    for at in range(len(parts)):
        remember(memo, parts[at], width)


@kernel
def fill(memo, parts, width):
    for at in range(len(parts)):
        recall(memo, parts[at], width)


def random_parts(count):
    rng, parts = np.random.default_rng(count), records(Part, count)
    parts["key"], parts["check"] = rng.integers(-(2**63), 2**63, (2, count))
    parts["lower"], parts["upper"] = np.sort(rng.integers(1, 2**62, (2, count)), axis=0)
    parts["letter"], parts["size"] = rng.integers(0, 64, count), 3
    return parts


def fetch(memo, parts, width=64, **changes):
    asked = parts.copy()
    for name, value in {"lower": 0, "upper": UNKNOWN, "letter": 0, **changes}.items():
        asked[name] = value
    fill(memo, asked, width)
    return asked


def test_entries_come_back_even_from_a_copy():
    memo, larger, parts = new_memo(1 << 16), new_memo(1 << 18), random_parts(50)
    store(memo, parts, 64)
    copy_entries(memo, larger, np.zeros(1, np.bool_))
    assert np.array_equal(fetch(memo, parts), parts)
    assert np.array_equal(fetch(larger, parts), parts)


def test_the_largest_sets_are_the_ones_to_save():
    memo, kept, parts = new_memo(1 << 18), new_memo(1 << 18), random_parts(200)
    parts["size"][:20] = 100
    store(memo, parts, 64)
    assert len(largest_sets(memo, 200)) == len(largest_sets(memo, 10**6)) == 200
    copy_entries(largest_sets(memo, 50), kept, np.zeros(1, np.bool_))
    assert np.flatnonzero(fetch(kept, parts)["upper"] < UNKNOWN).tolist() == list(range(20))


def test_a_narrow_search_lends_a_wider_one_its_tree_but_not_its_lower_bound():
    memo, parts = new_memo(1 << 16), random_parts(50)
    store(memo, parts, 3)
    assert np.array_equal(fetch(memo, parts, 2), parts)
    wider = fetch(memo, parts, 4)
    assert np.array_equal(wider["upper"], parts["upper"])
    assert not wider["lower"].any()


def test_both_halves_of_the_key_and_the_lives_must_match():
    memo, parts = new_memo(1 << 16), random_parts(50)
    store(memo, parts, 64)
    for change in ({"key": parts["key"] ^ 1 << 20}, {"check": parts["check"] ^ 1 << 20}):
        assert (fetch(memo, parts, **change)["upper"] == UNKNOWN).all()
    assert (fetch(memo, parts, lives=1)["upper"] == UNKNOWN).all()


def test_an_entry_torn_between_two_writes_is_whole_or_absent():
    old = random_parts(1)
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
    memo, parts = new_memo(0), random_parts(100)
    parts["size"][[5, 40, 70]] = 1000
    store(memo, parts, 64)
    assert np.flatnonzero(fetch(memo, parts)["upper"] < UNKNOWN).tolist() == [5, 40, 70, 99]
