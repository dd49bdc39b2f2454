"""Weights for chosen secrets."""

import json
import math
from decimal import Decimal

import numpy as np
import pytest

from treegen import TreegenError, read_words
from treegen.core import centibels
from treegen.core.credit import DICTIONARIES, WORDFREQ
from treegen.weighing import traits
from treegen.weighing.chosen import SHIPPED


def chosen(source=None, **options):
    return read_words(source, weights="chosen", **options)


def test_powers_and_logarithms_agree_with_exact_arithmetic():
    steps = np.arange(1800)
    assert centibels.power(steps).tolist() == [round(10 ** (Decimal(n) / 100)) for n in range(1800)]
    assert (centibels.logarithm(centibels.power(steps[200:])) == steps[200:]).all()


@pytest.mark.parametrize(
    ("word", "has", "lacks"),
    [
        ("giraffe", "animal noun known tangible scowl_35", "name plant plural"),
        ("tulips", "plant plural known", "lemma"),
        ("lasagna", "food", "animal"),
        ("jumped", "inflected", "lemma plural"),
        ("nairobi", "name place city country_or_capital", "english_city scowl_70"),
        ("leeds", "name english_city", "country_or_capital"),
        ("mozart", "name", "place"),
        ("qzxv", "", " ".join(traits.TRAITS)),
    ],
)
def test_the_table_knows_what_a_word_is(word, has, lacks):
    found = traits.listed(len(word)).look_up(traits.ascii_of(word)[None])
    held = {name for name, value in found.items() if value[0]}
    assert held >= set(has.split())
    assert held.isdisjoint(lacks.split())


def test_a_weight_is_the_documented_sum_of_coefficients():
    model = json.loads(SHIPPED.read_text(encoding="utf-8"))["english"]
    zipf = math.log10(read_words(lengths=6).weights()["jumped"]) - 3
    assert 3.5 < zipf < 4.5
    full = "base zipf_0.5_to_1.5 zipf_1.5_to_2.5 zipf_2.5_to_3.5 length_2_to_3 length_3_to_4"
    full += " length_4_to_6 scowl_20 scowl_35 scowl_50 scowl_70 scowl_80 inflected"
    total = sum(model[name] for name in full.split()) + (zipf - 3.5) * model["zipf_3.5_to_4.5"]
    weight = chosen(lengths=6).weights()["jumped"]
    assert 100 * math.log10(weight) == pytest.approx(total, abs=1.5)


def test_things_outweigh_the_glue_of_sentences_and_non_words_are_gone():
    lexicon = chosen(lengths=[1, 2, 3, 4], fold_accents=True)
    found = lexicon.weights()
    assert min(found["cat"], found["cow"]) > max(found["the"], found["was"])
    assert found["lion"] > found["that"]
    assert not found.keys() & {"z", "qq", "yyy", "zzzz"}
    assert {"a", "ox", "psst", "cafe", "peru"} <= found.keys()
    assert (lexicon.provenance.weighting, lexicon.credit.full) == (
        "chosen",
        f"{WORDFREQ.full} {DICTIONARIES.full}",
    )
    assert traits.in_dictionary(["z", "qq", "yyy", "fuzes", "café", "", "мир"]) == {"fuzes", "café"}


def test_a_word_weighs_the_same_in_any_build_and_on_any_machine():
    alone, among = chosen(lengths=12), chosen(lengths=[11, 12]).only([12])
    assert alone.fingerprint() == among.fingerprint()
    assert alone.fingerprint().hex() == "cb58076c"
    assert len(alone.weights().keys() - read_words(lengths=12).weights().keys()) > 10_000


def test_top_and_exclude_go_by_the_chosen_weights_and_reach_the_added_words():
    whole = chosen(lengths=14).weights()
    added = min(whole.keys() - read_words(lengths=14).weights().keys())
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


def test_other_languages_get_the_frequency_part_and_are_told():
    lexicon, plain = chosen(language="is", lengths=6), read_words(language="is", lengths=6)
    assert "by frequency and length alone" in lexicon.notes[-1]
    assert lexicon.credit == WORDFREQ
    weights, counts = lexicon.by_length[6].weights, plain.by_length[6].weights
    assert (np.diff(weights[np.argsort(counts)]) >= 0).all()
    assert 1 < weights.max() / weights.min() < counts.max() / counts.min()


def test_a_list_in_a_script_that_the_default_list_lacks_is_weighed():
    assert len(set(chosen(["ձուկ", "կատու", "շուն"]).weights().values())) == 2


def test_unknown_weights_name_the_choices():
    with pytest.raises(TreegenError, match="uniform, chosen"):
        read_words(["cat"], weights="picked")
