"""Undo, saving, copies and pickles. tests/treegen/exporting compares the other players."""

import copy
import pickle
import random
from functools import partial

import numpy
import pytest

import player
from tests import plain

WORDS = plain.random_list(3, 200, lengths=(3, 4, 5))
TREES = player.load(plain.built(WORDS, fallback=600))
RUSSIAN = player.load(plain.ROOT / "tests/golden/russian.msgpack")
MIX = player.load(plain.ROOT / "tests/golden/mix.msgpack")


def _seen(game):
    return game.board, game.guessed, game.misses, game.turns, game.word, game.guess()


def test_undo_goes_back_through_every_turn_even_after_a_resume():
    rng, words = random.Random(0), [*WORDS, *plain.random_list(5, 100, lengths=(2, 4, 7))]
    for _ in range(150):
        secret, given = " ".join(rng.sample(words, rng.randint(1, 3))), rng.choice(["", "ca"])
        game, before = TREES.game(plain.board_of(secret, given), given), []
        while letter := game.guess():
            before.append(_seen(game))
            game.answer(plain.board_of(secret, game.guessed + letter))
        game = rng.choice([game, TREES.resume(game.save()), TREES.resume(game.save().encode())])
        while before:
            game.undo()
            assert _seen(game) == before.pop()
        with pytest.raises(player.BoardError, match="no answer to take back"):
            game.undo()


def test_a_game_that_ran_out_of_letters_is_saved_and_taken_back():
    game = TREES.game(3)
    for _ in TREES.alphabet:
        game.answer("___")
    last, game = game.guessed[-1], TREES.resume(game.save())
    game.undo()
    assert game.guess() == last


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda state: "", "not a saved game"),
        (lambda state: "3" + state[1:], "has version 3, and this player reads up to 2"),
        (lambda state: state.encode() + b"\xff", "damaged"),
        (lambda state: state[:-1], "damaged"),
        (lambda state: state.replace("_", "\ud800"), "damaged"),
        (lambda state: RUSSIAN.game("_о_").save(), "'о' is not in this file's alphabet"),
        (lambda state: RUSSIAN.game("___", "о").save(), "letters that this file lacks"),
    ],
)
def test_a_state_that_cannot_be_resumed_says_why(change, cause):
    with pytest.raises(player.BoardError, match=cause):
        TREES.resume(change(TREES.game(4).save()))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy])
def test_a_copy_is_a_game_of_its_own(clone):
    game = player.load().game(5)
    game.answer("_____")
    before, twin = _seen(game), clone(game)
    assert _seen(twin) == before
    twin.answer("_____")
    assert _seen(game) == before != _seen(twin)


def test_a_large_pickle_works_and_names_the_small_way():
    game = player.load().game(5)
    game.answer("_____")
    with pytest.warns(UserWarning, match=r"game\.save\(\)"):
        assert _seen(pickle.loads(pickle.dumps(game))) == _seen(game)
    assert len(game.save()) < 30


def test_a_game_of_a_mix_keeps_its_seed_when_copied_and_pickled():
    game = MIX.game(4)
    for twin in copy.copy(game), pickle.loads(pickle.dumps(game)), MIX.resume(game.save()):
        assert (twin.seed, _seen(twin)) == (game.seed, _seen(game))
    assert (MIX.game(4, seed=numpy.uint32(7)).seed, TREES.game(4, seed=7).seed) == (7, None)
    assert [MIX.walk(4, seed=n) for n in range(30)] == [MIX.guess("____", "", n) for n in range(30)]


@pytest.mark.parametrize("seed", [-1, 2**32, 1.5, True, "seven"])
def test_a_seed_has_32_bits(seed):
    with pytest.raises(ValueError, match="whole number from 0 to 4294967295"):
        MIX.guess("____", seed=seed)


def test_a_mix_finds_its_tree_from_letters_in_any_order():
    for seed in range(40):
        game = MIX.game(5, seed=seed)
        for _ in range(4):
            game.answer(MIX.board("brush", game.guessed + game.guess()))
        found = MIX.game(game.board, game.guessed[::-1]).seed
        guesses = plain.guesses(partial(MIX.guess, seed=found), "brush")
        assert set(guesses[:4]) == set(game.guessed)


def test_a_mix_draws_on_a_device_with_no_urandom(monkeypatch):
    monkeypatch.delattr("os.urandom")
    assert len({MIX.game(5).seed for _ in range(40)}) > 1


def test_a_modifier_letter_apostrophe_parts_words_as_any_other_does():
    assert RUSSIAN.guess("_\u02bc__") == RUSSIAN.guess("_'__")
