"""The built-in lists."""

import re
import tomllib

import pytest
import wordfreq

from treegen import Part, TreegenError, read_words
from treegen.core.resources import DATA
from treegen.wordlist import languages
from treegen.wordlist.corpus import read_corpus

CODES = list(tomllib.loads((DATA / "languages.toml").read_text("utf-8"))["languages"])


def test_frequency_weights_are_wordfreqs():
    lexicon = read_words(
        lengths=[4, 12], weights="frequency", family_safe=False, fold_accents=False
    )
    found, shares = lexicon.weights(), wordfreq.get_frequency_dict("en")
    assert found.keys() == set(filter(re.compile("[a-z]{4}|[a-z]{12}").fullmatch, shares))
    assert all(abs(weight - shares[word] * 1e12) <= 0.501 for word, weight in found.items())
    assert (lexicon.language, lexicon.alphabet.folds) == ("en", {})
    assert "SUBTLEX" in lexicon.credit.full
    assert "CC BY-SA 4.0" in lexicon.credit.short
    assert len(lexicon.credit.short.encode()) < 60


@pytest.mark.smoke
def test_by_default_it_is_english_as_people_choose_words():
    lexicon = read_words(lengths=5)
    weights = lexicon.weights()
    assert weights["tiger"] > weights["which"]
    assert lexicon.alphabet.play("Café") == "cafe"
    assert lexicon.provenance.to_record() == {"language": "en", "meaning": True}


@pytest.mark.parametrize("code", ["da", "el"])
def test_a_word_weighs_the_same_whatever_lengths_are_read(code):
    whole = read_words(language=code)
    assert (
        read_words(language=code, lengths=[3, 7]).fingerprint() == whole.only([3, 7]).fingerprint()
    )


def test_phrases_add_running_text_and_the_parts_of_words_with_an_apostrophe():
    lexicon = read_words(language="tr", phrases=True)
    halves = [Part(weights="chosen"), Part(weights="frequency")]
    same = read_words(halves, language="tr", split_phrases=True)
    assert lexicon.fingerprint() == same.fingerprint()
    assert lexicon.provenance.phrases
    assert lexicon.provenance.weighting == "chosen 50%, frequency 50%"
    whole = read_corpus("tr", lengths=[3]).weights()
    split = read_corpus("tr", lengths=[3], split_phrases=True).weights()
    assert split["nin"] - whole["nin"] >= wordfreq.get_frequency_dict("tr")["türkiye'nin"] * 1e12


@pytest.mark.parametrize(
    ("code", "board", "word"),
    [("el", "ΚΌΣΜΟς", "κοσμοσ"), ("tr", "IȘIK", "ışık"), ("fa", "آسمان", "اسمان")],
)
def test_a_board_is_spelt_like_the_list(code, board, word):
    lexicon = read_corpus(code, lengths=[len(word)])
    assert word in lexicon.weights()
    assert lexicon.alphabet.play(board) == word


@pytest.mark.parametrize("code", ["is", "bg"])
def test_words_come_out_as_wordfreq_has_them(code):
    found = read_corpus(code, fold_accents=False).weights()
    listed = wordfreq.get_frequency_dict(code)
    assert found.keys() <= listed.keys()
    assert len(found) > 0.9 * len(listed)


def test_every_language_of_wordfreq_has_a_profile_or_a_refusal():
    for code in wordfreq.available_languages().keys() - set(CODES):
        with pytest.raises(TreegenError, match="not written in an alphabet"):
            read_words(language=code)
    for code in CODES:
        profile = languages.find_language(code)
        letters = profile.letters + profile.accented
        assert len(set(letters)) == len(letters)
        assert set(profile.vowels) <= set(profile.letters)
        common = "".join(filter(str.isalpha, "".join(wordfreq.top_n_list(code, 300, "small"))))
        assert sum(c not in letters and c not in profile.folds for c in common) < len(common) / 100


@pytest.mark.parametrize("code", CODES)
def test_every_accented_letter_folds_into_the_languages_own(code):
    profile = languages.find_language(code)
    words = list(profile.letters + profile.accented)
    assert set(read_words(words, language=code, fold_accents=True).alphabet.letters) == set(
        profile.letters
    )


def test_vietnamese_fits_only_without_its_tones():
    with pytest.raises(TreegenError, match="leave out --no-fold-accents"):
        read_words(language="vi", fold_accents=False)
    assert "viêt" in read_corpus("vi").weights()
