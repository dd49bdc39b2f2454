"""Drawing secrets, and the model of people that grades them."""

import json
from dataclasses import replace

import numpy as np
import pytest

import treegen
from tests.plain import EXAMPLE_WORDS, ROOT, board_of, built, misses, random_list
from treegen.format.container import pack
from treegen.format.opened import open_file
from treegen.setting import people, secret_pool
from treegen.wordlist.languages import blocked_words

RHYMES = [f"{first}at" for first in "bcfhmprsv"]


def plain_guess(order, vocabulary, board, guessed):
    fits = [word for word in vocabulary if board_of(word, guessed) == board]
    if fits and 2 * board.count("_") <= len(board):
        return fits[0][board.index("_")]
    return next(letter for letter in order if letter not in guessed)


@pytest.mark.parametrize("seed", range(3))
def test_people_play_as_the_model_says(seed, monkeypatch):
    monkeypatch.setattr(people, "VOCABULARY", 30)
    lexicon = treegen.read_words(random_list(seed, lengths=(4, 5)))
    secrets, missed = list(random_list(seed + 10, 20, lengths=(4, 5, 6))), []
    for person in people.modelled_people(lexicon):
        order = [lexicon.alphabet.letters[at] for at in person.letters]
        known = [w for rows in person.vocabulary.values() for w in lexicon.alphabet.decode(rows)]
        assert len(known) == 30

        def guess(board, guessed, order=order, known=known):
            return plain_guess(order, known, board, guessed)

        missed.append([misses(guess, secret) for secret in secrets])
    found = people.human_misses(lexicon, [*secrets, "a phrase"])
    assert found.keys() == set(secrets)
    assert np.array_equal([found[secret] for secret in secrets], np.transpose(missed))


def test_the_difficulties_part_the_words_and_grow_harder():
    words = treegen.read_words(EXAMPLE_WORDS, lengths=[5, 6])
    data, third = treegen.build(words), len(words) // 3
    chances = {row["word"]: row["human_win_chance"] for row in treegen.rate(data)["words"]}
    drawn = [treegen.draw(data, difficulty=d, count=third) for d in ("easy", "medium", "hard")]
    assert len({word for some in drawn for word in some}) == 3 * third
    easy, medium, hard = (np.mean([chances[word] for word in some]) for some in drawn)
    assert easy > medium > hard


@pytest.mark.parametrize("lives", [2, 20])  # with 20, one tree wins every word
def test_hardest_draws_the_words_that_no_tree_can_all_win(lives):
    data = built([*RHYMES, "dog", "elk", "owl"], lives=lives)
    drawn = [treegen.draw(data, difficulty="hardest", seed=seed)[0] for seed in range(12)]
    assert set(drawn) <= set(RHYMES) and len(set(drawn)) > 3


@pytest.mark.smoke
def test_a_seed_repeats_a_draw_of_the_asked_lengths(treegen_cli):
    treegen_cli("build", "--words", EXAMPLE_WORDS, "--out", "t")
    first, again, other = (
        treegen_cli("draw", "t", "--length", "4-5", "--count", 5, "--seed", seed).stdout.split()
        for seed in (1, 1, 2)
    )
    assert first == again != other
    assert len(set(first)) == 5 and set(map(len, first)) <= {4, 5}


def test_a_built_in_list_gives_clean_familiar_words_however_it_was_built():
    words = treegen.read_words(lengths=4, weights="frequency", family_safe=False, top=3000)
    blocked, data = set(blocked_words("en")), treegen.build(words)
    assert blocked & words.weights().keys()
    pools = secret_pool(open_file(data))
    drawn = {word for pool in pools.values() for word in pool}
    assert len(drawn) > 800 and not drawn & blocked
    graded = pools["easy"] | pools["medium"] | pools["hard"]
    assert "frog" in graded and "http" not in graded


def test_a_file_with_no_record_and_a_tiny_one_give_their_words():
    golden = ROOT / "tests" / "golden" / "three-words.msgpack"
    for difficulty in ("easy", "medium", "hard", "hardest"):
        assert treegen.draw(golden, difficulty=difficulty)[0] in ("cat", "cot", "dot")
        assert treegen.draw(built(["ox"]), difficulty=difficulty) == ["ox"]
    assert json.dumps(secret_pool(open_file(built(["ox"])))["easy"]) == '{"ox": 1}'


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"length": 9}, "no familiar word of length 9; its lengths are 3"),
        ({"length": 3.0}, "a length"),
        ({"count": 4}, "3 words are medium"),
        ({"difficulty": "cruel"}, "easy, medium, hard, hardest"),
    ],
)
def test_what_cannot_be_drawn_is_named(options, cause):
    with pytest.raises(treegen.TreegenError, match=cause):
        treegen.draw(built(RHYMES), **options)


def test_hardest_passes_over_lengths_that_any_guesser_wins():
    rhymes = [f"{first}atter" for first in "bfhlmnpr"]
    data = built(["cat", "frog", "zebra", *rhymes], lives=3)
    assert set(treegen.draw(data, difficulty="hardest", count=8)) == set(rhymes)


@pytest.mark.parametrize("recorded", [True, False])
def test_a_file_of_one_length_gives_only_words_familiar_among_all(recorded):
    contents = open_file(treegen.build(treegen.read_words(lengths=9), fallback=0)).contents
    meta = {key: kept for key, kept in contents.meta.items() if recorded or key != "provenance"}
    pools = secret_pool(open_file(pack(replace(contents, meta=meta))))
    drawn = {word for pool in pools.values() for word in pool}
    assert len(drawn) > 300 and drawn <= treegen.read_words(top=7000).weights().keys()
