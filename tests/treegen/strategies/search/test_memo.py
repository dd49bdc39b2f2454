"""The memo: what it gives back, and what it must not."""

import numpy as np

from treegen.core.jit import kernel
from treegen.strategies.search.memo import make_room, new_memo, recall, remember
from treegen.strategies.search.state import UNKNOWN, Part, Status, records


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


@kernel
def review(memo, status):
    status[0]["limit"] = 1
    make_room(memo, status[0])


def test_entries_come_back_after_the_memo_has_grown():
    memo, parts = new_memo(1 << 20, grows=True), random_parts(5000)
    store(memo, parts, 64)
    before = fetch(memo, parts)
    review(memo, records(Status, 1))
    assert np.array_equal(fetch(memo, parts), before)
    store(memo, parts, 64)
    assert (before == parts).mean() < 0.95 < 0.99 < (fetch(memo, parts) == parts).mean()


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
