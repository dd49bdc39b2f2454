"""Replay of trees whose questions have very many edges, and long work that must stop."""

import random
import threading

import pytest

import player
import treegen
from tests import plain
from treegen.core.jit import batches, in_parallel, stop_flag
from treegen.format.container import unpack
from treegen.playing import descent
from treegen.playing.replay import replay


def wide_list(count, seed=1):
    rng = random.Random(seed)
    return treegen.read_words(["".join(rng.choices("ab", k=64)) for _ in range(count)])


def test_replay_passes_few_edges_however_many_there_are(monkeypatch):
    lexicon, calls, descend = wide_list(3000), [], descent._descend
    data = treegen.build(lexicon, fallback=0)
    monkeypatch.setattr(descent, "_descend", lambda *given: (calls.append(given), descend(*given)))
    assert replay(unpack(data), lexicon.by_length[64].letters).in_tree.all()
    tree, edges, chains = calls[0][:3]
    for _ in range(8):
        edges = chains[edges]
    assert len(tree.letter) > 3000 and not edges.any()


def test_words_that_leave_a_wide_tree_play_as_the_player_does():
    data, others = treegen.build(wide_list(50), fallback=0), wide_list(20, seed=2)
    expected = [plain.misses(player.load(data).guess, word) for word in others.weights()]
    games = replay(unpack(data), others.by_length[64].letters)
    assert games.misses.tolist() == expected and not games.in_tree.any()


def test_an_interruption_ends_other_threads_at_their_next_batch():
    begun, done = threading.Event(), []

    def work(item):
        if item == "interrupt":
            begun.wait()
            raise KeyboardInterrupt
        for batch in batches(1000, 1):
            begun.set()
            while not stop_flag()[0]:
                begun.wait()
            done.append(batch)

    with pytest.raises(KeyboardInterrupt):
        in_parallel(work, ["interrupt", "long"], 2)
    assert len(done) == 1
