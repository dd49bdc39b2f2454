from dataclasses import replace

import pytest

import player
import treegen
from tests import plain
from treegen.format.container import pack, unpack

WORDS = plain.random_list(2, 200)


def test_every_word_of_a_real_list_replays():
    words = treegen.read_words(plain.EXAMPLE_WORDS)
    data = treegen.build(words)
    assert treegen.verify(data, words) == (len(words), len(words))
    trees = player.load(data)
    for word in words.weights():
        guessed = plain.guesses(trees.guess, word)
        rivals = plain.fitting(words.weights(), plain.board_of(word, guessed[:-1]), guessed[:-1])
        named = word if len(rivals) == 1 else None
        assert trees.game(plain.board_of(word, guessed[:-1]), guessed[:-1]).word == named


def test_a_word_that_the_trees_lack_is_named():
    with pytest.raises(treegen.TreegenError, match="lack 1 of .* words: gggg"):
        treegen.verify(plain.built(WORDS), treegen.read_words(WORDS | {"gggg": 1}))


def test_other_lengths_are_left_out():
    data = treegen.build(treegen.read_words(WORDS, lengths=[3]))
    threes = sum(len(word) == 3 for word in WORDS)
    assert treegen.verify(data, treegen.read_words(WORDS)) == (threes, threes)


def test_a_pruned_file_verifies_against_its_own_list_only():
    data = plain.built(WORDS, strategy="entropy", max_bytes=600)
    words, in_tree = treegen.verify(data, treegen.read_words(WORDS))
    assert 0 < in_tree < words == len(WORDS)
    with pytest.raises(treegen.TreegenError, match="the list lacks"):
        treegen.verify(data, treegen.read_words(["abc", "defg"]))


def test_an_intact_file_with_the_wrong_tree_fails():
    contents = unpack(plain.built(WORDS))
    other = unpack(plain.built({"abc": 1, "def": 1, "gab": 1}))
    with pytest.raises(player.TreeFileError, match="statistics count"):
        treegen.verify(pack(replace(contents, trees={**contents.trees, **other.trees})))


def test_a_word_that_the_alphabet_cannot_spell_is_missing_too(treegen_cli):
    treegen.save(treegen.build(["cat", "dog"]), "t")
    with pytest.raises(treegen.TreegenError, match="1 of 3 .* fox"):
        treegen.verify("t", treegen.read_words(["cat", "dog", "fox", "horse"]))
    listed = ["verify", "t", "--words", "-"]
    assert "fox" in treegen_cli(*listed, stdin="cat\ndog\nfox\n", code=1).stderr
    treegen_cli(*listed, "--alphabet", "catdog", stdin="cat\ndog\nfox\n")
    assert "give --words" in treegen_cli("verify", "t", "--top", 1, code=2).stderr


def test_one_length_of_a_pruned_file_verifies():
    data = plain.built(WORDS, strategy="entropy", max_bytes=600)
    assert treegen.verify(data, treegen.read_words(WORDS, lengths=3)).in_tree > 0


def test_a_pruned_file_answers_only_for_the_lengths_that_it_was_built_for():
    threes, more = (treegen.read_words(language="is", lengths=n) for n in ([3], [3, 4]))
    data = treegen.build(threes, strategy="entropy", max_bytes=1200)
    assert treegen.verify(data, more).words == len(threes)
