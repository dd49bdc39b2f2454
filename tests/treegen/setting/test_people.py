"""The model of people who guess."""

from collections import Counter

import pytest

import treegen
from tests.plain import random_list
from treegen.format.opened import open_file
from treegen.setting import people


@pytest.mark.parametrize("seed", range(3))
def test_people_play_as_the_model_says(seed):
    secrets = list(random_list(seed, 40, lengths=(1, 3, 4, 7, 12)))
    orders = people.letter_orders(Counter("".join(secrets)))
    ranks = [1000 * at for at in range(len(secrets))]
    found = people.misses(secrets, orders, ranks)
    for secret, rank, row in zip(secrets, ranks, found, strict=True):
        for order, enough, known, missed in zip(
            orders, people.ENOUGH, people.VOCABULARIES, row, strict=True
        ):
            needed = min(1 + enough * len(secret), len(secret)) if rank <= known else len(secret)
            asked = ""
            while sum(letter in asked for letter in secret) < needed:
                asked += order[len(asked)]
            assert missed == len(set(asked) - set(secret))


def test_people_win_a_word_less_often_if_they_do_not_know_it():
    anagrams = ["triangle", "alerting", "glenitra"]
    chances = people.win_chances(treegen.read_words(lengths=[8]), [*anagrams, "a phrase"], 3)
    assert list(chances) == anagrams
    assert chances["triangle"] > chances["glenitra"] <= chances["alerting"]


@pytest.mark.parametrize("weights", ["chosen", "frequency"])
def test_a_file_of_one_length_has_only_words_familiar_among_all(weights):
    file = open_file(treegen.build(treegen.read_words(lengths=9, weights=weights), fallback=0))
    familiar = people.familiar_words(people.vocabulary_of(file), None).weights()
    assert len(familiar) > 300 and familiar.keys() <= treegen.read_words(top=7000).weights().keys()
