"""The play page with the roles swapped: it sets a word, and the person guesses."""

import json

import pytest
from selenium.webdriver import Keys

import treegen
from tests.plain import EXAMPLE_WORDS, board_of, built
from treegen.format.opened import open_file
from treegen.setting import secret_pool

pytestmark = pytest.mark.slow
_SECRET = "return JSON.parse(sessionStorage.getItem(sessionStorage.key(0))).at(-1).secret"


def test_the_person_wins_by_keys_and_loses_by_taps(visit, exported):
    person = visit(exported(lengths=[5]))
    page = person.page
    person.use("#swap")
    person.use("#proceed")
    secret = page.run(_SECRET)
    wrong = [letter for letter in "bcfjkqvwxyz" if letter not in secret]
    page.press(secret[0].upper(), wrong[0], wrong[0], "7", Keys.BACKSPACE, Keys.ENTER)
    person.reload()
    assert person.board() == board_of(secret, secret[0]) and not page.violations()
    assert page.text("#lives") == "Your lives: 5 of 6"
    page.press(secret)
    assert person.heading() == "You win!" and secret in page.text("#advice")

    page.press(Keys.ENTER, Keys.ENTER)
    secret = page.run(_SECRET)
    person.wait()
    for letter in [letter for letter in "qxjvkbwfyzc" if letter not in secret][:6]:
        page.tap(f"#letters [value={letter}]")
    page.wait(lambda: person.heading() == "I win!")
    assert person.board() == secret and not page.violations()


def test_each_difficulty_sets_its_own_words_and_seldom_the_same(visit, exported):
    data = built(EXAMPLE_WORDS)
    person = visit(exported(data))
    person.use("#swap")
    draw = f"""document.querySelector(`[value=${{arguments[0]}}]`).click();
        return Array.from({{ length: 5 }}, () => {{
          proceed.click();
          const secret = (() => {{ {_SECRET} }})();
          document.getElementById("new-game").click();
          return secret;
        }})"""
    for difficulty, words in secret_pool(open_file(data)).items():
        drawn = person.page.run(draw, difficulty)
        assert set(drawn) <= words.keys() and (len(set(drawn)) == 5 or len(words) < 20)


def test_it_sets_only_words_of_the_lengths_that_were_exported(exported):
    page = exported(lengths=[4]).read_text("utf-8")
    assert '"wolf"' in page and '"lemon"' not in page


def _sets(person, entry):
    """Start a game in which the page has set this entry, by starting again until it has."""
    person.use("#swap")
    person.use("#proceed")
    while person.page.run(_SECRET) != entry:
        person.use("#new-game")
        person.use("#proceed")


def test_an_entry_is_set_and_shown_as_it_is_written_and_stays_text(visit, exported):
    entry = "Große <b>Käfer</b> 20, & Co."
    data = treegen.build(treegen.read_words([entry, "Straße", "Haus"], language="de"))
    person = visit(exported(data), by_touch=True)
    page = person.page
    _sets(person, entry)
    assert person.board() == "_" * 14 and "20," in page.texts("#board span")
    for letter in "gs":
        page.tap(f"#letters [value={letter}]")
    page.wait(lambda: person.board() == "G__ß" + "_" * 10)
    assert not page.text("#missed") and not page.violations() and not page.overflows()
    page.press("roebkäfc")
    assert page.text("#advice .word") == entry and not page.all("#advice b")
    assert "".join(page.texts("#board :is(b, span)")) == entry.replace(" ", "")


def test_a_ligature_shows_each_of_its_letters_once_that_is_guessed(visit, exported):
    person = visit(exported(treegen.build(treegen.read_words(["cœur", "élève"], language="fr"))))
    _sets(person, "cœur")
    for letter, shown in (("o", "o_"), ("e", "œ")):
        person.page.press(letter)
        assert person.page.texts("#board b") == ["", shown, "", ""]


@pytest.mark.parametrize(
    ("language", "entries", "played", "spelt"),
    [
        ("de", ["Straße", "Garten"], "strasse", "Straße"),
        ("de", ["Maße", "Masse", "Haus"], "masse", "Masse / Maße"),
        ("fr", ["élève", "bon"], "bon eleve", "bon élève"),
        ("en", ["Kung Fu Panda 2", "Up"], "kung fu panda", "Kung Fu Panda 2"),
    ],
)
def test_a_guessed_word_is_shown_as_it_is_spelt(language, entries, played, spelt, visit, exported):
    data = treegen.build(treegen.read_words(entries, language=language), lives=26)
    person = visit(exported(data), by_touch=True)
    person.start(played)
    person.play(played)
    assert person.page.text("#advice .word") == spelt
    shown = "".join(person.page.texts("#board :is(b, span)"))
    assert shown == (played if "/" in spelt else spelt).replace(" ", "")


def test_any_difficulty_draws_by_the_odds_that_the_lists_have(visit, exported, monkeypatch):
    words = [one + other for one in "cdhm" for other in ("at", "og", "ox")]
    pools = {"easy": {"lemon": 3.0}, "hard": dict.fromkeys(words, 1 / 12)}
    monkeypatch.setattr("treegen.exporting.payload.secret_pool", lambda *_: pools)
    person = visit(by_touch=True)
    person.use("#swap")
    assert person.page.texts("#difficulty label") == ["Any", "Easy", "Hard"]
    drawn = []
    for chance in (0.01, 0.74, 0.76):
        person.page.run("sessionStorage.clear(); localStorage.clear()")
        person.reload()
        person.page.run(f"Math.random = () => {chance}")
        person.use("#swap")
        person.use("#proceed")
        drawn.append(person.page.run(_SECRET))
    assert drawn == ["lemon", "lemon", "cat"]


def test_a_language_with_no_list_of_secrets_offers_only_the_other_game(visit, exported):
    icelandic = treegen.read_words(language="is", top=300)
    person = visit(exported(treegen.build(icelandic)))
    saved = [{"lengths": "", "given": {}, "difficulty": "any"}]
    person.page.fill("#lengths", "4")
    person.page.run(
        "sessionStorage.setItem(sessionStorage.key(0), arguments[0])", json.dumps(saved)
    )
    person.reload()
    assert person.heading() == "Think of a word" and not person.page.all("#swap")


def test_a_lists_page_guesses_and_sets_its_entries(visit, exported):
    films = ["Finding Nemo", "The Lion King", "Amélie", "WALL-E"]
    person = visit(exported(films), by_touch=True)
    person.start("the lion king")
    assert set(person.play("the lion king")) == set("thelionkg")
    assert person.page.text("#advice .word") == "The Lion King"
    person.use("#proceed")
    _sets(person, "WALL-E")
    assert person.board() == "_____" and not person.page.violations()
