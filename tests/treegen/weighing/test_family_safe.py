"""--family-safe leaves out the block list, with its inflections, and no innocent word."""

import codecs

import pytest

from treegen import Part, read_words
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


@pytest.mark.smoke
def test_a_built_in_list_is_clean_unless_all_words_are_asked_for(treegen_cli):
    options = ("words", "--length", 4, "--weights", "frequency", "--top", 3000)
    clean = treegen_cli(*options).stdout.splitlines()
    assert len([line for line in clean if not line.startswith("#")]) == 3000
    assert not any(line.startswith(RUDE[0]) for line in clean)
    assert f"\n{RUDE[0]}\t" in treegen_cli(*options, "--all-words").stdout


def test_an_own_list_is_filtered_only_on_request():
    assert len(read_words(RUDE)) == len(RUDE)
    rude = codecs.decode("yhqre", "rot13")
    assert rude not in read_words([Part(), Part(["hus"])], language="da").weights()
    assert rude in read_words([Part(), Part([rude])], language="da").weights()


def test_a_phrase_goes_for_one_word():
    secrets = ["hot dog", f"oh {RUDE[0]}"]
    alphabet = read_words(secrets, split_phrases=True).alphabet
    assert list(read_secrets(secrets, alphabet, family_safe=True).weights) == ["hot dog"]


def test_each_language_has_its_own_list():
    words = ["dick", "Haus", codecs.decode("Nefpuybpu", "rot13")]
    assert set(read_words(words, language="de", family_safe=True).weights()) == {"dick", "haus"}


@pytest.mark.parametrize(
    ("language", "rude", "innocent"),
    [
        ("de", "Scheiß gefickt Nutten", "haarschnitt tischlampe sandwich vögel"),
        ("es", "puto putas joder cabron", "martillo computadora pollo"),
        ("fr", "enculés pédé putain", "salopette culture violon"),
        ("it", "cazzate stronzi fottuto", "pesce regina cazzuola"),
        ("nl", "geneukt hoeren klootzakken", "asbak schoenen kanker"),
        ("pl", "kurwą jebanego gowno", "odporny jajko pieprz"),
        ("pt", "fodendo putas caralhos", "coco cerveja computador"),
        ("ru", "пизды ёбаный ебаный шлюхами", "хлеб ребенок трахея"),
        ("tr", "SİKTİR orospunun götü", "sık götürmek penisilin"),
        ("he", "אונס הזונות", "שלומ"),
    ],
)
def test_forms_are_blocked_as_they_are_played(language, rude, innocent):
    lexicon = read_words(f"{rude} {innocent}".split(), language=language, family_safe=True)
    assert set(lexicon.weights()) == set(innocent.split())


def test_a_language_with_no_block_list_says_so_in_one_line():
    lexicon = read_words(language="is", lengths=4)
    assert lexicon.notes == (
        "Icelandic has no block list, so obscenities stay: --exclude takes one",
    )
    assert not lexicon.provenance.family_safe
