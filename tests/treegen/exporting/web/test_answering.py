"""Taps and keys on the play page: each answers once, and none goes astray."""

import pytest
from selenium.webdriver import Keys

pytestmark = pytest.mark.slow
_AXES = [("x", "width"), ("y", "height")]


def test_a_double_tap_counts_once_on_every_button(visit):
    person = visit(by_touch=True)
    page = person.page

    def tap_twice(target):
        person.hold_the_pause()
        page.tap(target, times=2)
        seen = page.text("main")
        person.reload()  # which ends the pause
        return seen

    page.fill("#lengths", "5")
    assert "Missed" not in tap_twice("#proceed")
    first = person.letter()
    assert f"Missed: {first}\n" in tap_twice("#proceed")
    assert "Yes, at 1" in tap_twice("#board button")
    page.press(Keys.BACKSPACE, Keys.ENTER)
    assert f"Missed: {first}\n" in tap_twice("#undo")


def test_a_tap_on_a_place_counts_however_soon_it_follows_an_answer(visit):
    person = visit(by_touch=True)
    page = person.page
    page.fill("#lengths", "20")
    person.hold_the_pause()
    page.tap("#proceed")
    for tiles in ([0, 1], [2], [4, 3]):
        letter = page.wait(person.letter)
        person.mark([at + 1 for at in tiles])
        page.tap("#proceed")
        page.wait(lambda: person.letter() != letter)  # noqa: B023
        assert [at for at, shown in enumerate(person.board()) if shown == letter] == sorted(tiles)


def test_a_double_tap_on_start_picks_no_letter_that_takes_its_spot(visit):
    person = visit(by_touch=True)
    page = person.page
    person.use("#swap")
    start = page.box("#proceed")
    person.use("#proceed")
    key = page.box("#letters button")
    shift = [start[at] + start[size] / 2 - key[at] - 20 for at, size in _AXES]
    page.run("letters.style.translate = `${arguments[0]}px ${arguments[1]}px`", *shift)
    person.use("#new-game")
    person.hold_the_pause()
    page.tap("#proceed", times=2)
    assert page.find("#letters") and not page.all("#letters [aria-disabled=true]")


def test_the_pause_outlasts_a_double_tap_and_a_held_key_does_not_repeat(visit):
    person = visit()
    page = person.page
    page.fill("#lengths", "5")
    page.run("window.setTimeout = (_, ms) => (window.pause = ms)")
    page.click("#proceed")
    pause = page.run("return pause")
    before = person.sees()
    held = {"key": "Enter", "repeat": True, "bubbles": True, "cancelable": True}
    send = "return document.activeElement.dispatchEvent(new KeyboardEvent('keydown', arguments[0]))"
    assert pause > 400 and not page.run(send, held) and person.sees() == before


def test_enter_answers_wherever_the_last_click_was_and_however_soon(visit, exported, hints):
    person = visit(exported(hints=hints))
    page = person.page
    person.start("a" * 8)
    clicks = ["#undo", "#thinking summary", "h1", "#board :enabled"]
    page.press(Keys.ENTER)
    for target in clicks:
        person.wait()
        page.click(target)
        letter = person.letter()
        page.press(Keys.ENTER)
        assert letter in page.text("#missed .letters") + person.board(), target
    person.hold_the_pause()
    for keys in ([Keys.RIGHT, " "], ["8"]):
        letter = person.letter()
        page.press(*keys, Keys.ENTER)
        assert letter in person.board() and person.letter() != letter


def test_numbers_and_arrows_mark_places(visit):
    person = visit()
    page = person.page
    person.start("a" * 9)
    page.press("25")
    assert page.text("#proceed") == "Yes, at 2, 5"
    person.use("#new-game")
    person.start("a" * 13)
    erase = Keys.BACKSPACE
    for keys, marked in (
        ("1 2", "1, 2"),
        ("12", "12"),
        ("10, 3 3", "3, 10"),
        (f"12{erase}3", "13"),
    ):
        page.press(keys)
        assert page.text("#proceed") == f"Yes, at {marked}"
        page.press(erase * len(keys))
    page.press(Keys.RIGHT, Keys.RIGHT, " ", Keys.LEFT, " ", Keys.TAB)
    assert page.focused().text == "Yes, at 1, 2"


def test_a_number_that_is_no_open_place_stops_the_answer(visit):
    person = visit()
    page = person.page
    person.start("a" * 13)
    page.press("1", Keys.ENTER)
    question = person.sees()
    for number in ("14", "0", "1"):
        page.press(number, Keys.ENTER)
        assert page.text("#problem") == f"Place {number} cannot be marked."
        assert person.sees() == question
        page.press(Keys.BACKSPACE * len(number))
    page.press("1")
    assert not page.text("#problem")
    page.press("2")
    assert page.text("#proceed") == "Yes, at 12"


def test_backspace_stays_within_the_game(visit):
    person = visit()
    person.start("cat")
    person.play("cat")
    person.use("#proceed")
    person.page.click("h1")
    person.page.press(Keys.BACKSPACE * 2)
    assert person.heading() == "Think of a word"
    person.start("lemon")
    first = person.sees()
    person.page.press(Keys.ENTER, Keys.ENTER, Keys.BACKSPACE * 6)
    assert person.sees() == first
