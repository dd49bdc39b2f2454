"""Games on the play page, in each browser."""

from dataclasses import replace

import pytest
from selenium.webdriver import Keys

from tests.plain import board_of, built
from tests.treegen.exporting.players import reference_guesses
from tests.treegen.exporting.web.person import places
from treegen.format.container import pack, unpack

pytestmark = pytest.mark.slow
by_touch_and_by_keyboard = pytest.mark.parametrize("by_touch", [True, False], ids=["touch", "keys"])
SECRET = "don't x-ray a cat"


def with_meta(data, **meta):
    return pack(replace(unpack(data), meta=meta))


@by_touch_and_by_keyboard
def test_a_phrase_is_won_as_in_python_and_nothing_moves(visit, english, exported, by_touch):
    person = visit(exported(with_meta(english, lives=26)), by_touch)
    page, guesses, layouts = person.page, "", []
    person.start(SECRET)
    while person.letter():
        layouts.append([page.box(each) for each in ("#undo", "#new-game", "#board", "#proceed")])
        assert page.focused().get_attribute("id") == "proceed"
        guesses += person.answer(SECRET)
        person.should_see(SECRET, guesses)
    assert [guesses] == reference_guesses(english, [SECRET])
    assert person.heading() == "I win!" and f"“{SECRET}”" in page.text("#advice")
    assert all(layout == layouts[0] for layout in layouts) and page.box("#proceed") == layouts[0][3]


def test_a_second_tap_or_key_answers_no_unseen_question(visit):
    person = visit()
    page = person.page
    page.fill("#lengths", "5")
    person.hold_the_pause()
    page.tap("#proceed", times=2)
    page.tap("#board button")
    page.press(Keys.ENTER)
    assert person.letter() and person.board() == "_____" and not page.text("#missed")

    person.reload()
    missed = person.letter()
    person.hold_the_pause()
    page.tap("#proceed", times=2)
    page.press(Keys.ENTER)
    assert page.text("#missed") == f"Missed: {missed}"


def test_the_pause_outlasts_a_double_tap_and_a_held_enter_does_not_repeat(visit):
    page = visit(by_touch=False).page
    page.fill("#lengths", "5")
    pause = page.run(
        """const start = performance.now(), button = document.getElementById("proceed");
        window.slowness = 1;
        button.click();
        return new Promise((done) => new MutationObserver(() => {
          if (button.ariaDisabled == "false") done(performance.now() - start);
        }).observe(button, { attributes: true }))"""
    )
    assert pause > 400
    held = {"key": "Enter", "repeat": True, "bubbles": True, "cancelable": True}
    send = "return document.activeElement.dispatchEvent(new KeyboardEvent('keydown', arguments[0]))"
    assert not page.run(send, held)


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
    page.tap("#undo", times=2)
    page.wait(lambda: person.sees() == seen[-3])
    board = person.board()
    person.mark([board.index("_") + 1])
    page.wait(lambda: person.board() != board)
    page.tap("#undo")
    page.wait(lambda: person.board() == board)
    assert person.sees() == seen[-3]


def test_a_reload_resumes_the_game_with_its_marks_and_its_undo(visit):
    person = visit(by_touch=False)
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


def test_a_damaged_saved_game_or_no_storage_still_lets_one_play(visit):
    person = visit()
    foreign = '[{"board": "ж_", "draft": "ж_", "guessed": "", "confirmed": ""}]'
    for saved in ("{", "[]", '[{"board": 5}]', foreign):
        person.start("cat")
        spoil = "for (const s of [localStorage, sessionStorage]) s.setItem(s.key(0), arguments[0])"
        person.page.run(spoil, saved)
        person.reload()
        assert person.heading() == "Think of a word"
    person.page.run("Storage.prototype.setItem = () => { throw new Error('full') }")
    person.start("cat")
    assert person.letter()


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


@pytest.mark.parametrize("secret", ["fizz", "fizz-a-fuzz"])
def test_a_loss_names_the_likeliest_word_and_finding_it_is_no_win(visit, exported, secret):
    words = {"a": 99, "belt": 90, "melt": 80, "felt": 70, "fizz": 1, "fuzz": 2, "buzz": 3}
    person = visit(exported(with_meta(built(words), lives=1)), by_touch=False)
    person.start(secret)
    guessed = person.play(secret)
    likeliest = "-".join(
        max((w for w in words if board_of(w, guessed) == board_of(part, guessed)), key=words.get)
        for part in secret.split("-")
    )
    assert person.heading() == "You win!" and likeliest != secret
    assert person.page.text("#suspected") == f"I think it is “{likeliest}”."
    person.use("#accept")
    assert person.heading() == "You win!" and person.board() == places(likeliest)


def test_it_gives_up_when_no_letter_is_left(visit, exported, samples):
    person = visit(exported(samples("one letter").data))
    person.start("bb")
    person.use("#proceed")
    assert person.heading() == "You win!" and "every letter" in person.sees()
    person.use("#proceed")
    assert person.heading() == "Think of a word"


def test_numbers_and_arrows_mark_places(visit):
    person = visit(by_touch=False)
    page = person.page
    person.start("a" * 13)
    for keys, marked in (("25", "2, 5"), ("1 2", "1, 2"), ("12", "12"), ("10,14", "1, 4, 10")):
        page.press(keys)
        assert page.text("#proceed") == f"Yes, at {marked}"
        page.press(Keys.BACKSPACE)
    page.press(Keys.RIGHT, Keys.RIGHT, " ", Keys.LEFT, Keys.ENTER, Keys.TAB)
    assert page.focused().text == "Yes, at 1, 2"


def test_a_screen_reader_hears_each_question_once(visit):
    person = visit(by_touch=False)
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
    person = visit()
    page = person.page
    for length, rows in ((9, 1), (20, 1), (21, 2), (64, 4)):
        person.start("a" * length)
        boxes = page.run(
            "return arguments[0].map((each) => each.getBoundingClientRect().toJSON())",
            page.all("#board button"),
        )
        assert len({box["top"] for box in boxes}) == rows and not page.overflows()
        assert all(box["width"] > 17 and box["height"] > 44 for box in boxes)
        person.use("#new-game")
    person.start("cat")
    for size in ((320, 568), (740, 360)):
        page.resize(size)
        assert not page.overflows() and not page.violations()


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


def test_the_credit_is_text_with_links(visit, english, exported):
    credit = "</footer><script>throw 1</script><img src=x> &amp; (https://example.org/a?b&c); B."
    page = visit(exported(with_meta(english, credit=credit))).page
    assert page.text("footer") == credit
    assert [a.get_attribute("href") for a in page.all("a")] == ["https://example.org/a?b&c"]
