"""The model of people who guess."""

import numpy as np
import pytest

import treegen
from tests.plain import board_of, misses, random_list
from treegen.format.opened import open_file
from treegen.setting import people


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


@pytest.mark.parametrize("weights", ["chosen", "frequency"])
def test_a_file_of_one_length_has_only_words_familiar_among_all(weights):
    file = open_file(treegen.build(treegen.read_words(lengths=9, weights=weights), fallback=0))
    familiar = people.familiar_words(people.vocabulary_of(file), None).weights()
    assert len(familiar) > 300 and familiar.keys() <= treegen.read_words(top=7000).weights().keys()
