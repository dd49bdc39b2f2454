"""A mix's file against its trees, each packed and played alone."""

import gzip
import random
from dataclasses import replace

import pytest

import player
import treegen
from player.mix import DRAWS, seed_for
from tests import plain
from tests.treegen.format.test_format import resealed
from treegen.format.container import pack, unpack

CHANCES = (30_000, 20_000, 15_535, 1)


def mixed(seed, words=200):
    """Whole trees, one twice, and a pruned one. Length 2 has one tree."""
    listed = plain.random_list(seed, words, "abcdefgh", (2, 4, 6))
    heavier = listed | dict.fromkeys(sorted(listed)[:: words // 4], 200)
    files = [plain.built(one, fallback=0) for one in (listed, heavier, listed)]
    files.append(plain.built(listed, fallback=0, strategy="likeliest", max_bytes=500 + words // 2))
    each = [unpack(file) for file in files]
    mixes = {n: list(zip(CHANCES, [one.trees[n] for one in each], strict=True)) for n in (4, 6)}
    return listed, replace(each[0], mixes=mixes)


def shape(chance_and_tree):
    chance, tree = chance_and_tree
    return chance, tree.by_depth(), sorted(map(bytes, tree.named())), sorted(tree.odds)


@pytest.mark.parametrize("seed", range(3))
def test_every_tree_comes_back_and_plays_as_it_does_alone(seed):
    words, contents = mixed(seed)
    data = pack(contents)
    for length, mix in contents.mixes.items():
        assert [*map(shape, unpack(data).mixes[length])] == [*map(shape, mix)]
    trees = player.load(data)
    for length, mix in contents.mixes.items():
        draw = 0
        for chance, tree in mix:
            alone = player.load(pack(replace(contents, trees={length: tree}, mixes={})))
            for word in (word for word in words if len(word) == length):
                game = trees.game(length, seed=seed_for(draw, length))
                while letter := game.guess():
                    game.answer(plain.board_of(word, game.guessed + letter))
                assert game.guessed == plain.guesses(alone.guess, word)
            draw += chance


def test_equal_subtrees_are_stored_once():
    contents = mixed(1, 1000)[1]
    tree = contents.trees[6]
    twice = replace(contents, mixes={6: [(DRAWS // 2, tree)] * 2})
    one = len(pack(replace(contents, mixes={})))
    assert len(pack(twice)) < one + 40
    alike = replace(contents, mixes={6: [(DRAWS // 2, tree) for _, tree in contents.mixes[6][:2]]})
    assert len(pack(alike)) < one + 0.8 * len(
        plain.tree_bytes(pack(replace(contents, mixes={})))["6"]
    )


def test_lengths_with_one_tree_make_a_file_that_is_no_mix():
    contents = mixed(1)[1]
    short = replace(unpack(pack(contents)), trees={2: contents.trees[2]})
    assert (
        pack(short) == pack(replace(short, mixes={})) and not player.load(pack(short))._file.is_mix
    )


def test_damage_under_a_good_checksum_gives_only_clear_errors():
    data, rng, refused = pack(replace(mixed(2, 60)[1], meta={})), random.Random(7), 0
    for _ in range(300):
        damaged = bytearray(data)
        damaged[rng.randrange(20, len(data))] = rng.randrange(256)
        try:
            dict(unpack(resealed(damaged)).mixes)
        except player.TreeFileError:
            refused += 1
    assert refused > 30


def test_english_trees_take_less_than_the_gzipped_list():
    words = treegen.read_words(lengths=[8], weights="frequency")
    stored = plain.tree_bytes(treegen.build(words, fallback=0))["8"]
    assert len(stored) < 0.9 * len(gzip.compress("\n".join(words.weights()).encode()))


def test_the_bytes_do_not_depend_on_the_threads():
    words = treegen.read_words(lengths=[5, 6], weights="frequency")
    assert treegen.build(words, jobs=1, fallback=0) == treegen.build(words, jobs=3, fallback=0)
