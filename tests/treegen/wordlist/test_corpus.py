"""The default lists."""

import re
import tomllib

import pytest
import wordfreq

from treegen.core.errors import TreegenError
from treegen.core.lexicon import MAX_LETTERS
from treegen.core.resources import DATA
from treegen.wordlist import languages, read_words

CODES = list(tomllib.loads((DATA / "languages.toml").read_text("utf-8"))["languages"])


def test_english_is_wordfreqs_words_of_a_to_z():
    lexicon = read_words()
    found = lexicon.weights()
    shares = wordfreq.get_frequency_dict("en")
    assert found.keys() == set(filter(re.compile("[a-z]+").fullmatch, shares))
    assert len(found) == 289_023
    assert all(abs(weight - shares[word] * 1e12) <= 0.501 for word, weight in found.items())
    assert (lexicon.language, lexicon.alphabet.folds) == ("en", {})
    assert "SUBTLEX" in lexicon.credit.full
    assert "CC BY-SA 4.0" in lexicon.credit.short
    assert len(lexicon.credit.short.encode()) < 60


def test_entries_with_an_apostrophe_lend_their_weights():
    whole = read_words(lengths=[3]).weights()
    split = read_words(lengths=[3], split_phrases=True).weights()
    assert split["don"] - whole["don"] >= wordfreq.get_frequency_dict("en")["don't"] * 1e12 - 1


@pytest.mark.parametrize(
    ("code", "board", "word"),
    [("de", "GRÖßE", "grösse"), ("el", "ΚΌΣΜΟς", "κοσμοσ"), ("tr", "ILIK", "ılık")],
)
def test_a_board_is_spelt_like_the_list(code, board, word):
    lexicon = read_words(language=code, lengths=[len(word)])
    assert word in lexicon.weights()
    assert list(read_words([board], alphabet=lexicon.alphabet).weights()) == [word]
    assert len(lexicon.alphabet.folds) < 24


@pytest.mark.parametrize("code", ["is", "da", "tr", "bg"])
def test_words_come_out_as_wordfreq_has_them(code):
    found = read_words(language=code).weights()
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
        assert len(profile.letters) <= MAX_LETTERS
        common = "".join(filter(str.isalpha, "".join(wordfreq.top_n_list(code, 300, "small"))))
        assert sum(c not in letters and c not in profile.folds for c in common) < len(common) / 100


def test_vietnamese_fits_only_without_its_tones():
    with pytest.raises(TreegenError, match="--fold-accents"):
        read_words(language="vi")
    assert "viêt" in read_words(language="vi", fold_accents=True).weights()
