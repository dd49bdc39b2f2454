"""--family-safe leaves out the block list, with its inflections, and no innocent word."""

import codecs

import pytest

import player
import treegen
from treegen import TreegenError, read_words
from treegen.weighing import read_secrets

# In ROT13, so that nobody has to read them.
RUDE = codecs.decode(
    "shpx shpxrq shpxvat zbgureshpxref ovgpurf fyhgf encrf avttref xvxrf snttbgf gjngf cbeabtencul",
    "rot13",
).split()
INNOCENT = """
    assess assassin class grass butter button spice spices spicy scunthorpe cocktail cockatoo
    title titan shiitake sussex analysis therapist grape raccoon japan kumquat swallow nigeria
    peacock cumin snigger rapped hello pansy homosexual jewish
""".split()  # noqa: SIM905


@pytest.mark.parametrize("weights", ["frequency", "chosen"])
def test_only_the_rude_words_go(weights):
    lexicon = read_words([*INNOCENT, *map(str.upper, RUDE)], family_safe=True, weights=weights)
    assert sorted(lexicon.weights()) == sorted(INNOCENT)
    assert "no list is complete" in lexicon.notes[-1]


def test_a_blocked_word_is_never_named_and_is_still_played():
    words = read_words(lengths=4, top=3000, family_safe=True)
    assert len(words) == 3000
    game, secret = player.load(treegen.build(words, fallback=4096)).game("____"), RUDE[0]
    while letter := game.guess():
        assert game.word != secret
        game.answer("".join(c if c in game.guessed + letter else "_" for c in secret))
    assert game.board == secret


def test_a_phrase_goes_for_one_word():
    secrets = ["hot dog", f"oh {RUDE[0]}"]
    alphabet = read_words(secrets, split_phrases=True).alphabet
    assert list(read_secrets(secrets, alphabet, family_safe=True).weights) == ["hot dog"]


def test_each_language_has_its_own_list_or_a_refusal():
    words = ["dick", "Haus", codecs.decode("Nefpuybpu", "rot13")]
    assert set(read_words(words, language="de", family_safe=True).weights()) == {"dick", "haus"}
    with pytest.raises(TreegenError, match="no block list for Icelandic.*--exclude"):
        read_words(words, language="is", family_safe=True)
