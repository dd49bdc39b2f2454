"""Letter case, accents and alphabets."""

from string import ascii_lowercase

import pytest

import player
import treegen
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Alphabet
from treegen.weighing import read_words
from treegen.wordlist.corpus import read_corpus


@pytest.mark.parametrize(
    ("words", "options", "expected"),
    [
        ("Buße BUSSE GROẞ", {}, "buße busse groß"),
        ("Buße GROẞ Käse Café", {"language": "de"}, "busse gross käse cafe"),
        ("Buße", {"language": "de", "fold_accents": False}, "buße"),
        ("Año pingüino Camión", {"language": "es"}, "año pinguino camion"),
        ("Œuf été Façade", {"language": "fr"}, "oeuf ete facade"),
        ("été", {"language": "fr", "fold_accents": False}, "été"),
        ("città", {"language": "it"}, "citta"),
        ("ideeën", {"language": "nl"}, "ideeen"),
        ("żółć quiz", {"language": "pl"}, "żółć quiz"),
        ("Maçã", {"language": "pt"}, "maca"),
        ("Ёж край", {"language": "ru"}, "еж край"),
        ("Șeker şeker kâğıt", {"language": "tr"}, "şeker kağıt"),
        ("dům", {"language": "cs"}, "dům"),
        ("ILIK İNCİ", {"language": "tr"}, "ılık inci"),
        ("ΦΩΣ φως", {}, "φωσ"),
        ("Ήλιος", {"language": "el"}, "ηλιοσ"),
        ("Ήλιος", {"language": "el", "fold_accents": False}, "ήλιοσ"),
        ("Œuf été", {}, "œuf été"),
        ("Œuf été niño", {"fold_accents": True}, "oeuf ete niño"),
        ("niño", {"language": "en"}, "nino"),
        ("Ñandú", {"language": "es-MX", "fold_accents": True}, "ñandu"),
        ("ЁЖ край ре\u0301ка", {"fold_accents": True}, "еж край река"),
        ("Việt", {"language": "vi", "fold_accents": True}, "viêt"),
        ("é ñ", {"alphabet": "e, n, Ñ", "fold_accents": True}, "e ñ"),
        ("cab cad", {"alphabet": "ABC"}, "cab"),
        ("ﬁn ｆｉｔ", {}, "fin fit"),
        ("\ufee7\ufeec\ufeae نهر \ufefb", {}, "نهر لا"),
        ("\xb5άτι μάτι", {}, "μάτι"),
        ("𝐛𝐨𝐥𝐝 น้ำ", {}, "bold น้ำ"),
        ("पानी", {}, "पानी"),
    ],
)
def test_spellings(words, options, expected):
    assert set(read_words(words.split(), **options).weights()) == set(expected.split())


@pytest.mark.parametrize(
    ("word", "options", "letters"),
    [
        ("Cab", {}, ascii_lowercase),
        ("käse", {}, ascii_lowercase + "ä"),
        ("ab", {"language": "es"}, ascii_lowercase + "ñ"),
        ("ab", {"language": "it", "fold_accents": False}, ascii_lowercase + "àèéìòù"),
        ("кот", {}, "абвгдежзийклмнопрстуфхцчшщъыьэюя"),
        ("ab", {"alphabet": "abc"}, "abc"),
        ("აბ", {}, "აბ"),
    ],
)
def test_a_small_list_has_every_letter_of_its_language(word, options, letters):
    assert read_words([word], **options).alphabet.letters == letters


def test_a_list_without_z_plays_pizza():
    trees = player.load(treegen.build(["otter", "heron"], fallback=0))
    assert trees.guess(trees.board("pizza", "piz"), "piz") not in "piz"


def test_capitals_and_folds_cover_what_a_board_may_show():
    assert read_words(["ıi"], language="tr").alphabet.play("İI") == "iı"
    assert read_words(["ıi"]).alphabet.play("Iı") == "iı"
    assert read_words(["ß"]).alphabet == Alphabet("ß", "ß", {"ẞ": "ß"})
    assert read_words(["Σ"]).alphabet.folds == {"ς": "σ"}
    assert read_words(["ab"], language="de").alphabet.play("ßẞÄ") == "ssssä"
    assert not read_words(["ab"]).alphabet.folds
    folds = read_words(["œ"], language="fr", fold_accents=True).alphabet.folds
    assert (folds["Œ"], folds["œ"], folds["É"], folds["ô"]) == ("oe", "oe", "e", "o")


def test_changes_are_noted():
    assert "played é as e" in read_words(["É"], fold_accents=True).notes
    assert "--language tr" in read_words(["İNCİ"]).notes[-1]


def test_a_tree_files_alphabet_spells_as_its_player_does():
    alphabet = Alphabet("eioı", "EİOI", {"œ": "oe"})
    lexicon = read_words(["œI", "İ", "é", "Œ"], alphabet=alphabet, fold_accents=True)
    assert lexicon.alphabet is alphabet
    assert set(lexicon.weights()) == {"oeı", "i"}
    assert lexicon.notes[0].startswith("skipped 2 entries with letters outside")


def test_rare_letters_give_way_to_the_limit_in_any_order():
    common = [chr(0x4E00 + i) for i in range(62)]
    words = [a + b for a in common for b in common] + list("wxyz")
    for ordered in words, words[::-1]:
        lexicon = read_words(ordered)
        assert lexicon.alphabet.letters == "wx" + "".join(common)
        assert len(lexicon) == len(words) - 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "100 different letters.*--alphabet"),
        ({"alphabet": "a-z"}, '"-", which is no letter'),
        ({"alphabet": ""}, "1 to 64 letters"),
        ({"alphabet": "abc"}, "no words"),
        ({"language": "xx"}, "choose from.* de "),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(TreegenError, match=cause):
        read_words([chr(0x4E00 + i) for i in range(100)], **options)


@pytest.mark.parametrize(
    ("word", "language", "played"),
    [("می\u200cشود", "fa", "میشود"), ("col·legi", "ca", "collegi"), ("vrĳ", "nl", "vrij")],
)
def test_joiners_take_no_cell_and_a_ligature_takes_two(word, language, played):
    own = read_words([word.upper()])
    assert list(own.weights()) == [played]
    assert list(read_words([word], alphabet=own.alphabet).weights()) == [played]
    assert played in read_corpus(language, lengths=[len(played)]).weights()


@pytest.mark.parametrize(
    ("words", "options", "note"),
    [
        (["पानी"], {}, '"◌ा", "◌ी") takes a cell'),
        (["ilé", "ọ̀rẹ́"], {}, "as nothing"),
        (["chata"], {"alphabet": "a, c, ch, h, t"}, '"ch" takes several'),
        (["Maße"], {}, "--language de plays it as ss"),
    ],
)
def test_cells_that_would_surprise_are_pointed_out(words, options, note):
    assert note in " ".join(read_words(words, **options).notes)


@pytest.mark.parametrize(
    ("text", "language"),
    [("οδος", "el"), ("ο σοφος μας", None), ("שלום מלך", None), ("cats", "en")],
)
def test_words_are_shown_as_they_are_written(text, language):
    alphabet = read_words([text], language=language).alphabet
    assert alphabet.written(alphabet.play(text)) == text


def test_only_the_last_cell_of_a_board_shows_a_final_letter():
    assert read_words(["σοσ"]).alphabet.written("σ_σ _σ_ σ") == "σ_ς _σ_ σ"


@pytest.mark.parametrize("stated", [True, False])
@pytest.mark.parametrize(
    ("word", "language", "cells"),
    [
        ("за́мок", "ru", 5),
        ("col·legi", "ca", 7),
        ("Was\xadser", "de", 6),
        ("שָׁלוֹם", "he", 4),
        ("كِتَـاب", "ar", 4),
    ],
)
def test_a_board_is_cleaned_as_the_list_was(word, language, cells, stated):
    lexicon = read_words([word], language=language if stated else None)
    [played] = lexicon.weights()
    assert len(played) == cells
    trees = player.load(treegen.build(lexicon, fallback=0))
    assert trees.board(word, trees.alphabet) == played
