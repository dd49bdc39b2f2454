"""The play page in other languages: its boards, and its texts."""

import json
import re

import pytest
from selenium.webdriver import Keys

import treegen
from tests.plain import ROOT, built

WEB = ROOT / "treegen/exporting/web"
ENGLISH = json.loads((WEB / "texts.en.json").read_bytes())


@pytest.mark.slow
@pytest.mark.parametrize(
    "words", [["שלום", "ילדה", "אב"], ["كتاب", "مدرس", "من"]], ids=["he", "ar"]
)
def test_a_board_runs_right_to_left_if_its_letters_do(words, visit, exported):
    person = visit(exported(built(words)), by_touch=False)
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
    assert "Count œ as oe." in person.page.text("#alphabet")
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
    assert named <= ENGLISH.keys() <= named | {*re.findall(r'"(\w+)"', scripts)}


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
