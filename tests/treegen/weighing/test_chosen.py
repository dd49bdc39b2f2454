"""Weights for chosen secrets."""

import math
import tomllib
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest

from treegen import TreegenError, read_words
from treegen.core import centibels
from treegen.core.credit import DICTIONARIES, MEANINGS, TRANSLATIONS, WORDFREQ
from treegen.core.resources import DATA
from treegen.weighing.chosen import SHIPPED, load_prior
from treegen.weighing.traits import Dictionary, features
from treegen.wordlist.languages import find_language

LANGUAGES = tomllib.loads((DATA / "languages.toml").read_text(encoding="utf-8"))["languages"]

EARLIER = DATA / "chosen-prior-2.0.0.json"


def chosen(source=None, **options):
    return read_words(source, weights="chosen", **options)


def traits_of(word, language, **options):
    listed = read_words([word], language=language, **options)
    [words] = listed.by_length.values()
    return Dictionary(find_language(language), listed.alphabet, language == "en").look_up(
        words.letters
    )


def test_powers_and_logarithms_agree_with_exact_arithmetic():
    steps = np.arange(1800)
    assert centibels.power(steps).tolist() == [round(10 ** (Decimal(n) / 100)) for n in range(1800)]
    assert (centibels.logarithm(centibels.power(steps[200:])) == steps[200:]).all()


@pytest.mark.parametrize(
    ("language", "word", "has", "lacks"),
    [
        ("en", "giraffe", "animal noun known tangible scowl_35", "name plant plural unlisted"),
        ("en", "tulips", "plant plural known", "lemma"),
        ("en", "lasagna", "food", "animal"),
        ("en", "jumped", "inflected", "lemma plural"),
        ("en", "nairobi", "name place city country_or_capital", "english_city scowl_70"),
        ("en", "leeds", "name english_city", "country_or_capital"),
        ("en", "mozart", "name", "place"),
        ("en", "qzxv", "unlisted", "name noun scowl_80"),
        ("de", "Fuß", "noun universal emoji_name", "verb unlisted"),
        ("de", "schwimmen", "verb wiktionary", "animal"),
        ("fr", "œuf", "noun food", "unlisted"),
        ("pl", "żyrafa", "animal emoji_name", "stem"),
        ("pl", "żyrafą", "unlisted", "animal unchecked noun_ending"),
        ("pl", "agonistyka", "noun_ending stem", "unlisted"),
        ("es", "zorblación", "unlisted unchecked noun_ending", "translated"),
        ("ru", "ёж", "animal", "unlisted"),
    ],
)
def test_the_tables_know_what_a_word_is(language, word, has, lacks):
    found = traits_of(word, language)
    assert all(found[name][0] for name in has.split())
    assert not any(found[name][0] for name in lacks.split())


CATS = """ar قطة bg котка ca gat cs kočka da kat de Katze el γάτα en cat es gato fa گربه fi kissa
fil pusa fr chat he חתול hu macska id kucing is köttur it gatto lt katė lv kaķis mk мачка ms kucing
nb katt nl kat pl kot pt gato ro pisică ru кошка sh mačka sk mačka sl mačka sv katt tr kedi uk кіт
ur بلی vi mèo""".split()  # noqa: SIM905


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_knows_that_a_cat_is_an_animal_and_has_a_model(language):
    found = traits_of(dict(zip(CATS[::2], CATS[1::2], strict=True))[language], language)
    assert found["animal"][0]
    model = load_prior(None)["en" if language == "en" else "others"]
    assert model.keys() == {"base", "least", *features(3, np.zeros(1, np.int64), found)}


def test_a_weight_is_the_documented_sum_of_coefficients():
    model = load_prior(None)["en"]
    zipf = math.log10(read_words(lengths=6, weights="frequency").weights()["jumped"]) - 3
    assert 3.5 < zipf < 4.5
    full = "base zipf_0.5_to_1.5 zipf_1.5_to_2.5 zipf_2.5_to_3.5 length_2_to_3 length_3_to_4"
    full += " length_4_to_6 scowl_20 scowl_35 scowl_50 scowl_70 scowl_80 inflected"
    total = sum(model[name] for name in full.split()) + (zipf - 3.5) * model["zipf_3.5_to_4.5"]
    total += model["meaning"] * int(traits_of("jumped", "en")["meaning"][0]) / 100
    weight = chosen(lengths=6).weights()["jumped"]
    assert 100 * math.log10(weight) == pytest.approx(total, abs=1.5)


def test_things_outweigh_the_glue_of_sentences_and_non_words_are_gone():
    lexicon = chosen(lengths=[1, 2, 3, 4], fold_accents=True)
    found = lexicon.weights()
    assert min(found["cat"], found["cow"]) > max(found["the"], found["was"])
    assert found["lion"] > found["that"]
    assert not found.keys() & {"z", "qq", "yyy", "zzzz"}
    assert {"a", "ox", "psst", "cafe", "peru"} <= found.keys()
    assert lexicon.credit.full == f"{WORDFREQ.full} {DICTIONARIES.full} {MEANINGS.full}"


@pytest.mark.parametrize("lengths", [None, [3, 7]])
def test_the_stored_list_is_what_the_prior_and_the_block_list_give(lengths, monkeypatch):
    worked_out = read_words(lengths=lengths, prior=SHIPPED)
    monkeypatch.setattr("treegen.weighing.reading.read_corpus", None)
    stored = read_words(lengths=lengths)
    assert stored.fingerprint() == worked_out.fingerprint()
    assert all(words.letters.flags.c_contiguous for words in stored.by_length.values())
    assert replace(stored, by_length={}) == replace(
        worked_out, by_length={}, provenance=replace(worked_out.provenance, own_prior=False)
    )


def test_meaning_lifts_what_games_are_about_and_lets_in_well_known_initials():
    found, plain = (chosen(lengths=[3, 4, 6], prior=path).weights() for path in (None, EARLIER))
    assert found["tennis"] > found["male"] and plain["tennis"] < plain["male"]
    assert {"bmw", "dna", "usb", "html"} <= found.keys() - plain.keys()
    assert not found.keys() & {"qzx", "zzz", "www"}


def test_a_word_weighs_the_same_in_any_build_and_on_any_machine():
    options = {"fold_accents": False, "family_safe": False, "prior": EARLIER}
    alone, among = (chosen(lengths=n, **options).only([12]) for n in (12, [11, 12]))
    assert alone.fingerprint() == among.fingerprint()
    assert alone.fingerprint().hex() == "cb58076c"


def test_top_and_exclude_go_by_the_chosen_weights_and_reach_the_added_words():
    whole = chosen(lengths=14).weights()
    added = min(whole.keys() - read_words(lengths=14, weights="frequency").weights().keys())
    heaviest = sorted(whole, key=lambda word: (-whole[word], word))
    assert added not in chosen(lengths=14, exclude=[added.upper()]).weights()
    assert set(chosen(lengths=14, top=5, exclude=heaviest[:1]).weights()) == set(heaviest[1:6])


def test_an_alphabet_limits_the_added_words_too():
    assert set("".join(chosen(lengths=5, alphabet="aeinrst").weights())) == set("aeinrst")


def test_a_bare_list_takes_the_default_frequencies_and_its_own_words_are_trusted():
    lexicon = chosen(["Tiger", "which", "aback", "zorblax", "café"])
    found, usual = lexicon.weights(), chosen(lengths=5).weights()
    assert all(found[word] == usual[word] for word in ("tiger", "which", "aback"))
    assert found["zorblax"] > found["aback"]
    assert "have 4 of its 5 words" in lexicon.notes[-1]


def test_a_lists_counts_matter_and_their_unit_does_not():
    counts = {"tiger": 9000, "table": 70_000, "aback": 800, "qwrty": 800}
    found = chosen(counts).weights()
    assert found == chosen({word: 1000 * count for word, count in counts.items()}).weights()
    assert found["aback"] > found["qwrty"]
    assert chosen(counts | {"aback": 8000}).weights()["aback"] > found["aback"]


def test_in_another_language_headwords_get_in_and_slips_stay_out():
    lexicon = read_words(language="pl", lengths=[4, 6, 15])
    found = lexicon.weights()
    text = read_words(language="pl", lengths=[4, 6, 15], weights="frequency").weights()
    assert sum(word.endswith("ość") for word in found.keys() - text.keys()) > 200
    assert {"aaaa", "xddd"} <= text.keys() - found.keys()
    assert min(found.values()) >= 10**4
    assert text["żyrafa"] < text["której"] and found["żyrafa"] > found["której"]
    assert lexicon.credit.full == f"{WORDFREQ.full} {TRANSLATIONS.full}"


def test_a_word_is_looked_up_however_the_alphabet_spells_it():
    assert traits_of("cœur", "fr", fold_accents=False)["noun"][0]
    assert traits_of("elephant", "fr", fold_accents=False)["animal"][0]
    assert traits_of("Kühlschrank", "de", alphabet="abcdefghijklmnopqrstuvwxyz")["artifact"][0]


def test_a_list_in_a_script_that_the_default_list_lacks_is_weighed():
    assert len(set(chosen(["ձուկ", "կատու", "շուն"]).weights().values())) == 2


def test_unknown_weights_name_the_choices():
    with pytest.raises(TreegenError, match="chosen.*uniform|uniform.*chosen"):
        read_words(["cat"], weights="picked")
