"""The play page in other languages: its boards, and its texts."""

import json
import re

import pytest
from selenium.webdriver import Keys

import player
import treegen
from tests.browsers import PHONE
from tests.plain import ROOT, built
from treegen.wordlist.languages import find_language

WEB = ROOT / "treegen/exporting/web"
ENGLISH = json.loads((WEB / "texts/en.json").read_bytes())
LANGUAGES = ["de", "es", "fr", "it", "nl", "pl", "pt", "ru", "tr", "he"]
RELEASED = ROOT / "tests/golden/page/texts-1.json"


def _in(language, words, **reading):
    return treegen.build(treegen.read_words(words, language=language, **reading))


def _texts(path):
    return json.loads(path.with_name("hangman_texts.json").read_bytes())


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_translation_is_whole(language):
    texts = json.loads((WEB / f"texts/{language}.json").read_bytes())
    assert list(texts) == list(ENGLISH) and texts["language"] == language
    assert texts["direction"] == find_language(language).direction
    for key, text in ENGLISH.items():
        assert {*re.findall("{.*?}", text)} == {*re.findall("{.*?}", texts[key])}, key
    alike = {key for key, text in ENGLISH.items() if texts[key] == text}
    assert alike <= {"direction", "add_apostrophe"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "words", "convention"),
    [
        ("de", ["käse", "kuchen", "küche", "hose"], "ä ö ü"),
        ("ru", ["чайник", "кошка", "собака", "молоко"], "й"),
        ("he", ["שלום", "ילדה", "חלון", "שולחן"], "ך ם ן ף ץ"),
    ],
)
def test_a_page_plays_both_roles_with_no_english(language, words, convention, visit, exported):
    data = _in(language, words)
    person, spell = visit(exported(data), size=PHONE), player.load(data).board
    page, secret = person.page, spell(words[0], words[0])
    root = page.run("return [document.documentElement.lang, document.dir]")
    assert root == [language, "rtl" if language == "he" else "ltr"]
    assert convention in page.text("#alphabet")
    shown = [page.driver.title, page.text("body")]
    person.start(secret)
    while person.letter():
        shown.append(page.text("body"))
        person.answer(secret)
    assert person.board() == words[0] == page.text("#advice .word")
    for button in ("#proceed", "#swap", "#proceed"):
        shown.append(page.text("body"))
        person.use(button)
    page.run("for (const key of letters.children) key.click()")
    assert page.text("#advice .word") in words and not page.violations()
    seen = {*re.findall("[a-z]{2,}", " ".join([*shown, page.text("body")]).lower())}
    english = {*re.findall("[a-z]+", " ".join(ENGLISH.values()).lower())}
    assert seen & english <= {"in", "an", "also"} if language == "de" else not seen


def test_a_language_with_no_table_gets_english_and_texts_may_choose_another(exported):
    assert _texts(exported(_in("el", ["οδός", "νερό"]))) == ENGLISH
    texts = _texts(exported(texts={"language": "pt-PT", "undo": "Anular"}))
    assert (texts["language"], texts["undo"], texts["start"]) == ("pt-PT", "Anular", "Começar")


def test_texts_follow_the_trees_language_unless_they_were_edited(exported):
    exported()
    path = exported(german := _in("de", ["hose", "käse"]))
    assert _texts(path)["undo"] == "Zurück"
    edited = _texts(path) | {"title": "Galgenraten"}
    path.with_name("hangman_texts.json").write_text(json.dumps(edited), "utf-8")
    assert _texts(exported(german)) == edited
    assert _texts(exported()) == ENGLISH | {"title": "Galgenraten"}


def test_the_first_releases_table_still_works(exported, tmp_path):
    released = json.loads(RELEASED.read_bytes())
    assert _texts(exported(texts=RELEASED)) == ENGLISH
    (out := tmp_path / "released").mkdir()
    french = released | {"language": "fr", "undo": "Oups", "recheck": "Sûr de {letter} ?"}
    (out / "hangman_texts.json").write_text(json.dumps(french), "utf-8")
    treegen.export(built(["cat"]), "js", out, force=True)
    texts = _texts(out / "hangman.html")
    assert (texts["undo"], texts["swap"]) == ("Oups", "Inverser les rôles")


@pytest.mark.slow
@pytest.mark.parametrize(
    "words", [["שדרה", "ילדה", "אב"], ["كتاب", "مدرس", "من"]], ids=["he", "ar"]
)
def test_a_board_runs_right_to_left_if_its_letters_do(words, visit, exported):
    person = visit(exported(built(words)))
    page, secret = person.page, f"{words[0]} {words[2]}"
    person.start(secret)
    lefts = [page.box(tile)["left"] for tile in page.all("#board button")]
    assert lefts == sorted(lefts, reverse=True)
    page.press(Keys.LEFT, Keys.LEFT)
    assert page.focused().accessible_name == "Place 2: blank"
    page.press(Keys.TAB)
    person.play(secret)
    assert secret in page.text("#advice")


@pytest.mark.slow
def test_it_says_which_letters_are_played_as_others(visit, exported, samples):
    person = visit(exported(samples("folded").data))
    assert "é compte comme e." in person.page.text("#alphabet")
    assert "œ compte comme oe." in person.page.text("#alphabet")
    person.start("ete")
    while person.letter() != "e":
        person.answer("ete")
    assert {*"éèê"} <= {*person.page.text("#advice .letters")} <= {*"éèêë "}


@pytest.mark.slow
def test_every_text_can_be_replaced_and_stays_text(visit, exported):
    markup = '"></title></script><img src=1>&#38;{'
    texts = {
        key: f"א{' '.join(re.findall('{.*?}', text))}{markup}" for key, text in ENGLISH.items()
    }
    person = visit(exported(texts=texts | {"language": "he", "direction": "rtl"}))
    page = person.page
    assert page.driver.title == page.text("h1") == page.text("#question") == f"א{markup}"
    assert page.run("return [document.documentElement.lang, document.dir]") == ["he", "rtl"]
    shown = page.text("main")
    person.start("cat")
    first, last = map(page.box, page.all("#board button")[::2])
    assert first["left"] < last["left"] and not page.overflows()
    shown += page.text("main")
    assert not re.search("[A-Za-z]{2}", shown.replace(markup, "").replace("cat", ""))


def test_the_table_holds_just_the_texts_that_the_page_uses():
    folder = WEB
    scripts = "".join(path.read_text("utf-8") for path in folder.glob("scripts/*.js"))
    sources = scripts + (folder / "page.html.j2").read_text("utf-8")
    named = {*re.findall(r"texts\.(\w+)", sources), *re.findall(r'say\("(\w+)"', sources)}
    quoted = {*re.findall(r'"(\w+)"', sources)}
    assert named <= ENGLISH.keys() <= named | quoted


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ({"you_won": "x"}, "no text named 'you_won'; did you mean 'you_win'"),
        ({"zzz": "x"}, "its texts are language, direction, title"),
        ({"undo": 5}, "'undo' must be a string"),
        ({"undo": " "}, "not blank"),
        ({"undo": "\ud83d"}, "surrogate"),
        ({"question": "Y a-t-il un {lettre} ?"}, "cannot use {lettre}; in English .*{letter}"),
        ({"lives": "Vies : {left}"}, "'lives' lacks {lives}"),
        ({"language": "French"}, "language tag"),
        ({"language": "fr_FR"}, "language tag"),
        ({"direction": "right"}, '"ltr" or "rtl"'),
    ],
)
def test_wrong_texts_are_refused_and_nothing_is_written(texts, message, exported, tmp_path):
    with pytest.raises(treegen.TreegenError, match=message):
        exported(texts=texts)
    assert not any(tmp_path.iterdir())
