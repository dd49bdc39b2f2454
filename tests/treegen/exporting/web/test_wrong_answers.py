"""False answers and damaged saved games: the page says so, helps to mend them, and never hangs."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from selenium.webdriver import Keys

import treegen
from tests.plain import ROOT, board_of, random_list
from tests.treegen.exporting.web.person import WORDS
from treegen.format.container import pack, unpack
from treegen.hinting import build_hints

pytestmark = pytest.mark.slow
with_and_without_hints = pytest.mark.parametrize("hinted", [False, True], ids=["trees", "hints"])
_SAVE = """const key = sessionStorage.key(0)
  ?? `hangman 1 ${location.pathname} ${letters.textContent}`;
for (const store of [localStorage, sessionStorage]) store.setItem(key, arguments[0])"""


@with_and_without_hints
def test_one_wrong_no_ends_in_a_check_that_mends_it(hinted, visit, exported, english, hints):
    patient = pack(replace(unpack(english), meta={"lives": 26}))
    person = visit(exported(patient, hints=hinted and hints))
    page, secret = person.page, "elephant"
    person.start(secret)
    denied = person.deny_a_letter_of(secret)
    person.play(secret)
    person.reload()
    assert "every letter" in person.sees() and "No word" in page.text("#suspected")
    person.use("#check")
    page.press("Elephant")
    at = ", ".join(str(at) for at, letter in enumerate(secret, 1) if letter == denied)
    assert page.text("#faults") == f"{denied}: you said no, but it is at {at}."
    assert not page.violations()
    person.use("#proceed")
    assert person.heading() == "I win!" and person.board() == secret


def test_the_check_names_exactly_the_answers_that_disagree(visit):
    person = visit()
    page = person.page
    page.run(_SAVE, json.dumps([{"board": "_e_x_a__", "draft": "", "guessed": "etxaz"}]))
    person.reload()
    person.use("#check")
    for typed, problem in (("lemon", "must be 8."), ("elephanж", "ж is not one of my letters.")):
        page.fill("#claim", typed + Keys.ENTER)
        assert page.text("#problem").endswith(problem)
    page.fill("#claim", "weoxoaoo")
    assert page.text("#faults") == "All your answers are right."
    page.fill("#claim", "elephant")
    assert page.texts("#faults > span") == [
        "e: you marked 2, but it is at 1, 3.",
        "t: you said no, but it is at 8.",
        "x: you marked 4, but your word does not have it.",
    ]
    person.use("#proceed")
    assert person.board() == board_of("elephant", "etxaz") and page.text("#missed bdi") == "x z"


def test_a_check_can_be_left_while_the_typed_word_does_not_fit(visit):
    person = visit(by_touch=True)
    page = person.page
    person.start("internationalization")
    person.use("#proceed")
    game = person.sees()
    for leave in (lambda: person.use("#back"), lambda: page.press(Keys.ESCAPE)):
        person.use("#check")
        page.fill("#claim", "nation" + Keys.ENTER)
        assert page.text("#problem") and not page.violations()
        leave()
        assert person.sees() == game and not page.all("#back")


def test_a_letter_that_takes_two_places_is_named_and_its_count_is_mended(visit, exported):
    german = treegen.read_words(["straße", "garten", "kuchen"], language="de")
    person = visit(exported(treegen.build(german)), by_touch=True)
    page = person.page
    page.fill("#lengths", "6")
    page.fill("#board input", "ß" + Keys.ENTER)
    assert page.text("#problem") == "ß zählt als ss."
    page.run(_SAVE, json.dumps([{"board": "s____e", "guessed": "seaz"}]))
    person.reload()
    person.use("#check")
    page.fill("#claim", "Straßen" + Keys.ENTER)
    assert page.text("#problem").endswith("Buchstaben: 6. ß zählt als ss.")
    page.fill("#claim", "Straße")
    assert [text[:2] for text in page.texts("#faults > span")] == ["ß ", "s:", "a:"]
    person.use("#proceed")
    assert person.board() == "s__asse"


def test_in_hebrew_a_check_gives_the_lengths_in_the_order_of_the_board(visit, exported):
    hebrew = treegen.read_words(["שלום", "ילדה", "אב", "חלון"], language="he")
    person = visit(exported(treegen.build(hebrew)), by_touch=True)
    page = person.page
    page.fill("#lengths", "4 2-12")
    person.use("#proceed")
    person.use("#proceed")
    person.use("#check")
    page.fill("#claim", "אב" + Keys.ENTER)
    numbers = sorted(page.all("#problem .lengths bdi"), key=lambda each: -page.box(each)["left"])
    assert [number.text for number in numbers] == ["4", "2", "12"]


def test_games_that_the_first_release_saved_resume(visit, exported):
    """One with a mark, one in the middle of its recheck, and one that had frozen it."""
    lexicon = treegen.read_words(WORDS, alphabet="".join(sorted({*"".join(WORDS)})))
    person = visit(exported(treegen.build(lexicon), hints=build_hints(lexicon)))
    golden = json.loads((ROOT / "tests/golden/page/saved-games-1.json").read_bytes())
    expected = [("o__a___e", "6 of 6"), ("________", "5 of 6"), ("________", "0 of 6")]
    for games, (board, lives) in zip(golden, expected, strict=True):
        person.page.run(_SAVE, json.dumps(games))
        person.reload()
        assert person.board() == board and lives in person.page.text("#lives")
        assert person.page.find("#undo").get_attribute("aria-disabled") == "false"
    person.use("#proceed")
    assert person.heading() == "Think of a word"


def test_a_saved_check_and_a_saved_game_with_the_roles_swapped_resume(visit):
    person = visit()
    golden = json.loads((ROOT / "tests/golden/page/saved-games-2.json").read_bytes())
    expected = [("l____", "Check answers"), ("_a___", "Pick a letter")]
    for games, seen in zip(golden, expected, strict=True):
        person.page.run(_SAVE, json.dumps(games))
        person.reload()
        assert (person.board(), person.heading()) == seen


def test_saved_free_letters_and_a_saved_secret_as_it_is_written_resume(visit):
    person = visit()
    page = person.page
    free, secret = json.loads((ROOT / "tests/golden/page/saved-games-3.json").read_bytes())
    for games in (free, [{"lengths": "3 5", "given": {"1": "o", "4": "l"}}]):  # then by offsets
        page.run(_SAVE, json.dumps(games))
        person.reload()
        person.use("#proceed")
        assert person.board() == "_o_l____"
    page.run(_SAVE, json.dumps(secret))
    person.reload()
    assert person.board() == "Ma______" and page.texts("#board span") == [",", ".", "2"]


def test_a_damaged_saved_game_or_no_storage_still_lets_one_play(visit):
    person = visit()
    boards = ["ж_", "", "_ " * 500, "_" * 65, "<_>", 5]
    damaged = [json.dumps([{"board": board, "guessed": ""}]) for board in boards]
    for saved in ("{", "[]", "[null]", '[{"secret": "_", "guessed": ""}]', *damaged):
        person.page.run(_SAVE, saved)
        person.reload()
        assert person.heading() == "Think of a word", saved
    person.page.run("Storage.prototype.setItem = () => { throw new Error('full') }")
    person.start("cat")
    assert person.letter()


@with_and_without_hints
def test_a_thousand_random_games_never_hang(hinted, visit, exported):
    """With few letters, so that many games use them all, as the page that froze did."""
    words = random_list(1, words=150, letters="abcdefgh", lengths=(3, 4, 5))
    lexicon = treegen.read_words(words, alphabet="abcdefgh")
    path = exported(treegen.build(lexicon, lives=3), hints=hinted and build_hints(lexicon))
    page = visit(path).page
    page.run(Path(__file__).with_name("random_play.js").read_text("utf-8"), path.read_text("utf-8"))
    for first in range(0, 1000, 100):  # in parts, each within a script's time limit
        counts = page.run("return playGames(...arguments)", first, 100, list(words))
    assert counts["games"] == 1000
    for event in ("lie", "undo", "reload", "lost", "stuck", "found", "checking", "guessing"):
        assert counts[event] >= 20, counts
