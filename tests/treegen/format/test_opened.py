"""A file gives back the words and weights that it was built from, or says that it cannot."""

from dataclasses import replace

import pytest

import treegen
from tests import plain
from treegen.format.container import pack, unpack
from treegen.format.opened import UnknownWords, open_file, own_words

GOLDEN_WORDS = ["bat", "bet", "bit", "cat", "cot", "cut", "hat", "hit", "hot"]


def again(data, lengths=None):
    return own_words(open_file(data), lengths)


@pytest.mark.parametrize("budget", [{}, {"max_bytes": 1500, "effort": 1}], ids=str)
def test_a_built_in_list_comes_back_exactly_with_its_filters(budget):
    words = treegen.read_words(
        language="de", lengths=[3, 4], top=2000, exclude=["und"], weights="frequency"
    )
    data = treegen.build(words, **budget)
    assert again(data).weights() == words.weights()
    assert again(data, [3]).weights() == words.only([3]).weights()
    assert "und" not in again(data).weights() and again(data).language == "de"


def test_a_built_in_list_with_more_exclusions_than_a_record_holds_comes_back_from_the_trees():
    excluded = [*plain.random_list(1, 1500, "abcdefgh", (9,))]
    words = treegen.read_words(
        language="da", lengths=3, top=200, exclude=excluded, weights="frequency"
    )
    assert again(treegen.build(words)).weights() == pytest.approx(words.weights(), rel=0.26)


def test_a_few_distinct_weights_come_back_exactly():
    for words in {"cat": 1000, "cot": 1, "cut": 1, "horse": 3}, {"cat": 1, "dog": 1}:
        assert again(plain.built(words)).weights() == words


def test_any_own_weights_come_back_within_a_quarter():
    words = {word: weight**5 for word, weight in plain.random_list(1, 300, heaviest=999).items()}
    assert again(plain.built(words)).weights() == pytest.approx(words, rel=0.26)


def test_a_file_that_cannot_know_asks_for_the_list():
    pruned = plain.built(plain.random_list(1, 300), max_bytes=400, effort=1)
    older = plain.ROOT / "tests" / "golden" / "english.msgpack"
    built_in = unpack(treegen.build(treegen.read_words(lengths=[2], weights="frequency")))
    other_edition = pack(replace(built_in, meta={**built_in.meta, "list": b"1234"}))
    for file in pruned, older, other_edition:
        with pytest.raises(UnknownWords, match="--words"):
            again(file)


def test_a_budget_that_holds_every_word_keeps_their_weights_before_its_table():
    words = plain.random_list(1, 100, heaviest=4)
    assert again(plain.built(words, max_bytes=1000, strategy="entropy")).weights() == words


def test_the_golden_mix_knows_its_words_and_keeps_its_floor():
    file = open_file(plain.ROOT / "tests" / "golden" / "mix-floor.msgpack")
    assert own_words(file).weights() == {word: 1 + 9 * (word < "c") for word in GOLDEN_WORDS}
    assert {n: (r["known"], r["floor"]) for n, r in file.meta.mix.items()} == {3: (9, 21845)}
    assert treegen.verify(file).in_tree == len(GOLDEN_WORDS)


@pytest.mark.parametrize("call", [treegen.stats, treegen.rate, treegen.verify, treegen.to_networkx])
def test_none_is_not_a_file(call):
    with pytest.raises(treegen.TreegenError, match="not NoneType"):
        call(None)
