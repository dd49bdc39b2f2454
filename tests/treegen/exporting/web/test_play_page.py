"""Games on the play page."""

import json
from dataclasses import replace
from itertools import combinations

import pytest
from selenium.webdriver import Keys

from tests.browsers import PHONE, SHORT_PHONE
from tests.plain import ROOT
from tests.treegen.exporting.players import reference_guesses
from treegen import build, read_words
from treegen.format.container import pack, unpack

pytestmark = pytest.mark.slow
SECRET = "don't x-ray"


def with_meta(data, **meta):
    return pack(replace(unpack(data), meta=meta))


def test_a_phrase_is_won_by_touch_as_in_python_and_nothing_moves(visit, english, exported):
    person = visit(exported(with_meta(english, lives=26)), by_touch=True)
    page, guesses, layouts = person.page, "", []
    person.start(SECRET)
    while person.letter():
        layouts.append([page.box(each) for each in ("#board", "#proceed")])
        assert page.focused().get_attribute("id") == "proceed"
        guesses += person.answer(SECRET)
        person.should_see(SECRET, guesses)
    assert [guesses] == reference_guesses(english, [SECRET])
    assert person.heading() == "I win!" and f"“{SECRET}”" in page.text("#advice")
    assert all(layout == layouts[0] for layout in layouts) and page.box("#proceed") == layouts[0][1]


@pytest.mark.smoke
def test_firefox_plays_by_keyboard_and_resumes(visit, english):
    person = visit(browser="firefox")
    person.start("lemon")
    guesses = person.answer("lemon")
    person.reload()
    assert [guesses + person.play("lemon")] == reference_guesses(english, ["lemon"])
    assert person.heading() == "I win!"


def test_undo_takes_back_marks_answers_a_win_and_a_new_game(visit):
    person = visit()
    page, seen = person.page, []
    person.start("apple")
    while not page.all("#accept") or len(seen) < 2:
        seen.append(person.sees())
        person.answer("apple")
    assert page.text("#suspected") == "I think it is “apple”."
    for button in ("#accept", "#new-game"):
        seen.append(person.sees())
        person.use(button)
    assert "I win!" in seen[-1] and person.heading() == "Think of a word"

    person.use("#undo")
    assert person.sees() == seen[-1]
    page.press(Keys.BACKSPACE, Keys.BACKSPACE)
    assert person.sees() == seen[-3]
    board = person.board()
    person.mark([board.index("_") + 1])
    page.wait(lambda: person.board() != board)
    page.tap("#undo")
    page.wait(lambda: person.board() == board)
    assert person.sees() == seen[-3]


def test_a_game_of_a_mix_stays_on_its_tree_and_the_next_draws_anew(visit, exported):
    golden = ROOT / "tests/golden/mix.msgpack"
    games = list(json.loads(golden.with_suffix(".json").read_bytes())["games"].items())
    (first, ones), (second, others) = next(
        pair for pair in combinations(games, 2) if pair[0][1] != pair[1][1]
    )
    secret = min((word for word in ones if ones[word][:4] != others[word][:4]), key=len)
    person = visit(exported(with_meta(golden.read_bytes(), lives=26)))
    for seed, expected in ((first, ones[secret]), (second, others[secret])):
        person.page.run(f"Math.random = () => {seed} / 2 ** 32")
        person.start(secret)
        played = person.answer(secret) + person.answer(secret)
        person.reload()
        person.page.press(Keys.BACKSPACE)
        assert played[0] + person.play(secret) == expected
        person.use("#proceed")


def test_a_reload_resumes_the_game_with_its_marks_and_its_undo(visit):
    person = visit()
    person.start("elephant")
    first = person.sees()
    person.answer("elephant")
    person.mark([person.board().index("_") + 1])
    before = person.page.text("main")
    person.reload()
    assert person.page.text("main") == before
    person.page.run("sessionStorage.clear()")  # as in a new tab
    person.reload()
    assert person.page.text("main") == before
    person.page.press(Keys.BACKSPACE, Keys.BACKSPACE)
    assert person.sees() == first


def test_a_loss_is_plain_and_it_can_go_on_guessing(visit, english, exported):
    person = visit(exported(with_meta(english, lives=2)))
    page = person.page
    drawn = "return [...robot.children].map((part) => +getComputedStyle(part).strokeOpacity)"
    person.start("internationalization")
    assert page.run(drawn) == [0] * 6
    person.use("#proceed")
    assert page.run(drawn) == [1, 1, 1, 0, 0, 0] and page.text("#lives") == "My lives: 1 of 2"
    person.use("#proceed")
    assert page.run(drawn) == [1] * 6 and page.all("#frown") and person.heading() == "You win!"
    assert not page.all("#board :enabled") and not page.violations()
    person.use("#proceed")
    assert person.letter() and "You have won" in person.sees()


def test_it_gives_up_when_no_letter_is_left(visit, exported):
    person = visit(exported(build(read_words(["a", "aaa"], alphabet="a"))))
    person.start("bb")
    person.use("#proceed")
    assert person.heading() == "You win!" and "every letter" in person.sees()
    person.use("#proceed")
    assert person.heading() == "Think of a word"


def test_a_screen_reader_hears_each_question_once(visit):
    person = visit()
    page = person.page
    assert not page.violations()
    page.run(
        """const region = document.querySelector("[aria-live]");
        window.heard = [];
        new MutationObserver(() => heard.push(region.textContent))
          .observe(region, { childList: true, subtree: true })"""
    )
    person.start("cat")
    guesses = person.answer("cat")
    person.mark([person.board().index("_") + 1])
    assert not page.violations()
    page.press(Keys.BACKSPACE)
    guesses += person.play("cat")
    *questions, result = page.run("return heard")
    assert len(questions) == len(guesses) and "I win!" in result
    assert all(f"letter {letter}?" in said for letter, said in zip(guesses, questions, strict=True))
    assert "blank, blank, blank" in questions[0] and "6 of 6" in questions[0]


def test_long_words_fit_a_phone(visit):
    person = visit(size=PHONE)
    page = person.page
    for length, rows in ((20, 1), (21, 2), (64, 4)):
        person.start("a" * length)
        boxes = page.run(
            "return arguments[0].map((each) => each.getBoundingClientRect().toJSON())",
            page.all("#board button"),
        )
        assert len({box["top"] for box in boxes}) == rows and not page.overflows()
        assert all(box["width"] > 17 and box["height"] > 44 for box in boxes)
        person.use("#new-game")
    person.start("cat")
    page.resize((740, 360))
    assert not page.overflows()


def test_it_is_legible_in_the_dark(visit, exported):
    path = exported()
    path.write_text(path.read_text("utf-8").replace("(prefers-color-scheme: dark)", "all"), "utf-8")
    person = visit(path)
    person.start("internationalization")
    person.mark([1])
    assert person.page.run("return getComputedStyle(document.body).color") == "rgb(236, 234, 228)"
    assert not person.page.violations()
    person.use("#accept")
    assert not person.page.violations()


def test_the_notice_is_text_with_links(visit, english, exported):
    credit = "</footer><script>throw 1</script> &amp; (https://example.org/a?b&c); \x1b[2J."
    page = visit(exported(with_meta(english, credit=credit))).page
    page.click("footer summary")
    assert credit.replace("\x1b", r"\x1b") in " ".join(page.text("#notice").split())
    assert [a.get_attribute("href") for a in page.all("a")] == ["https://example.org/a?b&c"]


# The elements whose text does not fit in them, or that stand out of the window.
_CLIPPED = """return [...document.querySelectorAll("#app :not(svg *, .unseen, .unseen *, input)")]
  .filter((each) => each.checkVisibility() && each.clientWidth)
  .filter((each) => each.scrollWidth > each.clientWidth + 2
    || (each.scrollHeight > each.clientHeight + 6 && !each.closest("#board"))
    || each.getBoundingClientRect().right > innerWidth)
  .map((each) => each.id || each.outerHTML)"""


@pytest.mark.parametrize("language", ["de", "ru"])
def test_large_text_on_a_small_phone_is_not_cut_off(language, visit, english, exported):
    path = exported(with_meta(english, lives=2), texts={"language": language})
    person = visit(path, size=SHORT_PHONE)
    page = person.page
    page.run("document.documentElement.style.fontSize = '200%'")
    steps = [
        lambda: page.fill("#lengths", "0" + Keys.ENTER),
        lambda: person.start("elephant"),
        lambda: person.mark(range(1, 8)),
        lambda: page.press(Keys.ENTER * 3),
        lambda: (person.use("#check"), page.fill("#claim", "elephant")),
        lambda: (person.use("#new-game"), person.use("#swap")),
        lambda: person.use("#proceed"),
    ]
    for step in steps:
        step()
        assert not page.run(_CLIPPED) and not page.overflows()
