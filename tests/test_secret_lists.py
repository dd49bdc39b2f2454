"""What can be checked by rule in the built-in lists of secrets."""

import unicodedata

import pytest

from treegen.core.resources import DATA
from treegen.wordlist.languages import blocked_words, find_language
from treegen.wordlist.spelling import Spelling

CODES = ["de", "en", "es", "fr", "he", "it", "nl", "pl", "pt", "ru", "tr"]

each_language = pytest.mark.parametrize("code", CODES)


def text_of(code):
    return (DATA / "secrets" / f"{code}.txt").read_bytes().decode("utf-8")


def played(words, code):
    language = find_language(code)
    spelling = Spelling(language, language.fold_accents, built_in=True)
    return ["".join(map(spelling.play, word)) for word in words]


def test_every_list_is_checked():
    assert sorted(path.stem for path in (DATA / "secrets").glob("*.txt")) == CODES


@each_language
def test_a_list_is_at_least_1500_lines_of_one_word_in_nfc(code):
    text = text_of(code)
    assert text == "".join(f"{word}\n" for word in text.split())
    assert unicodedata.is_normalized("NFC", text)
    assert len(text.split()) >= 1500


@each_language
def test_a_secret_is_3_to_14_letters_of_its_language(code):
    language, secrets = find_language(code), text_of(code).split()
    written = {*language.letters, *language.accented, *language.folds}
    lowered = [word[0].lower() + word[1:] if code == "de" else word for word in secrets]
    assert [word for word in lowered if not set(word) <= written] == []
    assert [word for word in secrets + played(secrets, code) if not 3 <= len(word) <= 14] == []


@each_language
def test_no_two_secrets_play_alike(code):
    words = played(text_of(code).split(), code)
    assert len(set(words)) == len(words)


@each_language
def test_no_secret_is_blocked(code):
    blocked = set(played(blocked_words(code), code))
    assert blocked
    assert not blocked & set(played(text_of(code).split(), code))
