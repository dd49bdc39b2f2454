"""A proof that stops, or is killed, and goes on."""

import os
import shutil
import subprocess
import sys
import time
import zlib

import numpy as np
import pytest

import treegen
from tests.plain import ROOT
from tests.treegen.strategies.search.brute import (
    OBJECTIVES,
    Brute,
    as_words,
    optimise,
    random_words,
    replayed,
)
from treegen.core.errors import TreegenError
from treegen.strategies.options import Options
from treegen.strategies.search.checkpoint import MAGIC, Checkpoint
from treegen.strategies.search.searcher import Searcher

GOLDEN = ROOT / "tests" / "golden" / "proof.checkpoint"
# Written out, so that the golden file's list owes nothing to a random generator.
SPELT = [(n % 9, n // 9 % 9, n // 81) for n in range(729) if n * n % 11 < 2]
LISTS = {
    1: as_words({(letter,): letter + 1 for letter in range(5)}),
    3: as_words({word: 1 + place % 7 for place, word in enumerate(SPELT)}),
}
LONG = {4: random_words(4, count=1500, letters=16, length=4)}
PROOF = {"prove": True, "effort": 1e-12, "lives": 3}


def stop_midway(monkeypatch, path, objective="most-wins"):
    """Prove LISTS, stopping as Ctrl-C would once the memo has something in it."""
    batch = Searcher._batch

    def short(searcher, lives, goal, width, work):
        if len(searcher.spaces[0].words) == len(SPELT) and searcher.spent > 5000:
            searcher.stop[0] = True
        return batch(searcher, lives, goal, width, work)

    with monkeypatch.context() as patch:
        patch.setattr(Searcher, "_batch", short)
        return optimise(LISTS, objective, checkpoint=path, jobs=1, **PROOF)


def saved(path, lists=LISTS, objective="most-wins"):
    return Checkpoint(path, lists, Options(strategy=objective, lives=3)).read()


def assert_optimal(found, objective="most-wins"):
    for length, words in LISTS.items():
        optimum = Brute(words).optimum(objective, 3)
        assert replayed(found.trees[length], words, objective, 3) == optimum
        assert found.lower_bounds[length] == optimum


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_a_stopped_proof_goes_on_to_the_optimum(objective, tmp_path, monkeypatch):
    path = tmp_path / "new folder" / "proof"
    stopped = stop_midway(monkeypatch, path, objective)
    assert stopped.lower_bounds[3] < replayed(stopped.trees[3], LISTS[3], objective, 3)
    assert len(saved(path, objective=objective).memo.entries)
    assert_optimal(optimise(LISTS, objective, checkpoint=path, **PROOF), objective)
    monkeypatch.delattr(Searcher, "search")  # a finished proof needs no more
    assert_optimal(optimise(LISTS, objective, checkpoint=path, **PROOF), objective)
    assert os.listdir(path.parent) == ["proof"]


def test_the_golden_checkpoint_goes_on_and_its_memo_still_matches(tmp_path, monkeypatch):
    path = shutil.copy(GOLDEN, tmp_path / "proof")
    stop_midway(monkeypatch, tmp_path / "today")
    old, new = (saved(one).memo.entries for one in (path, tmp_path / "today"))
    assert len(np.intersect1d(old[:, 1], new[:, 1])) > 10
    assert_optimal(optimise(LISTS, "most-wins", checkpoint=path, **PROOF))


def test_a_killed_proof_reaches_the_same_value_with_less_work(tmp_path, monkeypatch):
    work, batch = [], Searcher._batch

    def counted(searcher, *arguments):
        before, bounds = searcher.spent, batch(searcher, *arguments)
        work[-1] += searcher.spent - before
        return bounds

    def prove(**options):
        work.append(0)
        found = optimise(LONG, "most-wins", jobs=1, **PROOF, **options)
        return found.lower_bounds[4], replayed(found.trees[4], LONG[4], "most-wins", 3)

    monkeypatch.setattr(Searcher, "_batch", counted)
    unbroken, path = prove(), tmp_path / "proof"
    program = (
        "import sys, time\n"
        "from tests.treegen.strategies.search.test_checkpoint import *\n"
        "treegen.strategies.search.SAVE_SECONDS, batch = 0, Searcher._batch\n"
        "def hang(searcher, *arguments):\n"
        f"    time.sleep(600 * (searcher.spent > {work[0] // 3}))\n"
        "    return batch(searcher, *arguments[:3], min(arguments[3], 200_000))\n"
        "Searcher._batch = hang\n"
        "def tell(*_):\n"
        "    memo = os.path.exists(sys.argv[1]) and os.path.getsize(sys.argv[1]) > 60_000\n"
        "    print('saved' if memo else '', end='', flush=True)\n"
        "optimise(LONG, 'most-wins', tell, checkpoint=sys.argv[1], jobs=1, **PROOF)\n"
    )
    command = [sys.executable, "-c", program, path]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
        assert process.stdout.read(5) == b"saved"
        time.sleep(0.3)
        process.kill()
    assert prove(checkpoint=path) == unbroken == (unbroken[0],) * 2
    assert work[1] < work[0]


def test_a_full_disk_costs_neither_the_search_nor_the_last_checkpoint(
    tmp_path, monkeypatch, caplog
):
    path = shutil.copy(GOLDEN, tmp_path / "proof")

    def full(descriptor):
        if os.fstat(descriptor).st_size:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert_optimal(optimise(LISTS, "most-wins", checkpoint=path, **PROOF))
    (warning,) = caplog.messages
    assert "not saved" in warning and "No space" in warning and "proof" in warning
    assert path.read_bytes() == GOLDEN.read_bytes()
    assert os.listdir(tmp_path) == ["proof"]


def later_version(data):
    data = MAGIC + b"\2" + data[len(MAGIC) + 1 : -4]
    return data + zlib.crc32(data).to_bytes(4, "big")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"lists": {3: LISTS[3]}}, "other words"),
        ({"lists": LISTS | {1: LISTS[1]._replace(weights=LISTS[1].weights[::-1])}}, "or weights"),
        ({"objective": "safest"}, "--strategy most-wins"),
        ({"lives": 4}, "--lives 3"),
        ({"edit": lambda data: data[:-100]}, "damaged"),
        ({"edit": lambda data: data[:200] + bytes([data[200] ^ 1]) + data[201:]}, "damaged"),
        ({"edit": lambda _: b"apple\npear\n"}, "not a checkpoint"),
        ({"edit": later_version}, "is version 2"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_and_left_alone(change, cause, tmp_path):
    options, path = {"lists": LISTS, "objective": "most-wins"} | PROOF | change, tmp_path / "proof"
    data = options.pop("edit", bytes)(GOLDEN.read_bytes())
    path.write_bytes(data)
    with pytest.raises(TreegenError, match=cause):
        optimise(checkpoint=path, **options)
    assert path.read_bytes() == data


def test_build_takes_a_checkpoint_and_gives_the_same_file_from_it(tmp_path):
    words, options = ["bat", "cat", "hat", "mat", "cot"], {"strategy": "most-wins", **PROOF}
    built = [treegen.build(words, checkpoint=tmp_path / "proof", **options) for _ in range(2)]
    assert built == [treegen.build(words, **options)] * 2
    with pytest.raises(TreegenError, match="cannot write"):
        treegen.build(words, checkpoint=tmp_path / "proof" / "within", **options)


def test_a_checkpoint_of_the_earlier_english_weights_goes_on_as_its_refusal_says(tmp_path):
    """2.0.0 wrote it, with these options."""
    golden = GOLDEN.with_name("english.checkpoint")
    path = shutil.copy(golden, tmp_path / "proof")

    def prove(**reading):
        words = treegen.read_words(top=60, lengths=5, **reading)
        treegen.build(words, strategy="most-wins", prove=True, lives=2, checkpoint=path, jobs=1)
        return Checkpoint(path, words.by_length, Options(strategy="most-wins", lives=2)).read()

    with pytest.raises(TreegenError, match="add --prior") as refusal:
        prove()
    assert path.read_bytes() == golden.read_bytes()
    assert len(prove(prior=str(refusal.value).split('"')[1]).trees[5].order) == 60
